"""Initiative and the order of turns in the extended system."""

from souboj.classic.round.initiative import SURPRISED
from souboj.classic.round.shares import WHOLE_ROUND, allotment, share
from souboj.classic.sheet.attack_rate import speed_initiative
from souboj.core.effects import State
from souboj.forecast.kernel.classic.acting import activity_bonus, has_room
from souboj.forecast.kernel.classic.state import Battle, Fighter, arm_of
from souboj.forecast.kernel.classic.using import on_initiative
from souboj.forecast.kernel.dice import die
from souboj.forecast.kernel.effects import has
from souboj.forecast.kernel.field import is_able, put_in_order
from souboj.forecast.kernel.line import INDEX_BITS, key_of
from souboj.forecast.kernel.state import NONE, at
from souboj.limits import LARGEST_NUMBER

# One who can still act, or be healed to, has lost less than twice the greatest life.
_WOUND_BITS = (2 * LARGEST_NUMBER).bit_length()


def roll_initiative(battle: Battle) -> None:
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        if not is_able(fighter):
            continue
        if battle.rolls[at(fighter.group)] == NONE:
            battle.rolls[at(fighter.group)] = die(battle, 6)
        fighter.carried = fighter.has_carry
        fighter.activity_bonus = activity_bonus(battle, fighter, fighter.activity)
        total = (
            battle.rolls[at(fighter.group)] + fighter.activity_bonus + _standing(battle, fighter)
        )
        total += on_initiative(battle, fighter)
        fighter.has_initiative, fighter.initiative = True, total
        fighter.actions = fighter.allotment = allotment(total)
        fighter.left, fighter.share = WHOLE_ROUND, share(fighter.allotment)
        fighter.has_carry, fighter.carry = total <= 0, total


def _standing(battle: Battle, fighter: Fighter) -> int:
    arm, hasted = arm_of(battle, fighter), has(fighter, State.HASTED)
    if fighter.carried:
        return arm.standing.carried + speed_initiative(arm.rate, hasted, False) + fighter.carry
    speed = speed_initiative(arm.rate, hasted, has(fighter, State.SLOWED))
    return arm.standing.usual + speed + SURPRISED * fighter.surprised


def settle(battle: Battle) -> None:
    if battle.turn != NONE and has_room(battle.fighters[at(battle.turn)]):
        return
    if not _pass_turn(battle):
        _begin_pass(battle)
        _pass_turn(battle)


def _pass_turn(battle: Battle) -> bool:
    battle.turn = NONE
    while battle.cursor < battle.order_size:
        fighter = battle.fighters[at(battle.order[at(battle.cursor)])]
        battle.cursor += 1
        if fighter.actions > 0 and is_able(fighter):
            battle.turn, fighter.turn_actions, fighter.running = fighter.index, 0, False
            return True
    return False


def _begin_pass(battle: Battle) -> None:
    """Order the turns as `initiative.precedence` does, with its parts packed into one number."""
    size = 0
    for index in range(battle.size):
        battle.keys[at(size)] = index
        size += battle.fighters[at(index)].actions > 0
    for place in range(size):
        fighter = battle.fighters[at(battle.keys[at(place)])]
        lost = min(fighter.max_life - fighter.life, (1 << _WOUND_BITS) - 1)
        rank = (-fighter.initiative << INDEX_BITS) + fighter.before_wounds
        rank = (((rank << _WOUND_BITS) + lost) << INDEX_BITS) + fighter.after_wounds
        battle.keys[at(place)] = key_of(rank, fighter)
    put_in_order(battle, size)
