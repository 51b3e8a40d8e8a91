"""Initiative and the order of turns in the basic system."""

from souboj.classic.round.basic_system import holds_back_the_slow, rank
from souboj.classic.sheet.profile import FirstStrike
from souboj.forecast.kernel.classic.acting import is_pending
from souboj.forecast.kernel.classic.blows import after_clash
from souboj.forecast.kernel.classic.state import Activity, Battle, Fighter, arm_of, model_of
from souboj.forecast.kernel.classic.using import on_initiative
from souboj.forecast.kernel.dice import die
from souboj.forecast.kernel.field import is_able, put_in_order
from souboj.forecast.kernel.line import FIRST_KEY, LAST_KEY, index_in, key_of
from souboj.forecast.kernel.state import NONE, at

_NOT_BEGUN = Activity.UNDECLARED.value
"""Added to the sort key of those who have not begun, so that the others go on first."""


def roll_initiative(battle: Battle) -> None:
    lowest, at_lowest, best_of_slow = LAST_KEY, 0, NONE
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        if not is_able(fighter):
            continue
        if battle.rolls[at(fighter.side)] == NONE:
            roll = battle.rolls[at(fighter.side)] = die(battle, 6)
            at_lowest = 1 if roll < lowest else at_lowest + int(roll == lowest)
            lowest = min(lowest, roll)
        if _first_strike(battle, fighter) == FirstStrike.NEVER:
            best_of_slow = max(best_of_slow, battle.rolls[at(fighter.side)])
    held_back = best_of_slow != NONE and holds_back_the_slow(best_of_slow, lowest, at_lowest)
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        if is_able(fighter):
            roll = battle.rolls[at(fighter.side)] + on_initiative(battle, fighter)
            fighter.has_initiative = True
            fighter.rank = rank(roll, _first_strike(battle, fighter), held_back)
            fighter.done = fighter.surprised or fighter.gone_after != NONE


def _first_strike(battle: Battle, fighter: Fighter) -> int:
    if fighter.activity == Activity.MELEE:
        return arm_of(battle, fighter).first_strike
    return model_of(battle, fighter).first_strike


def settle(battle: Battle) -> None:
    if battle.turn != NONE and is_pending(battle.fighters[at(battle.turn)]):
        return
    battle.turn = _first_pending(battle)
    if battle.turn == NONE:
        _next_rank(battle)
        battle.turn = _first_pending(battle)


def _first_pending(battle: Battle) -> int:
    for place in range(battle.cursor, battle.order_size):
        fighter = battle.fighters[at(battle.order[place])]
        if is_pending(fighter):
            return fighter.index
        battle.cursor += fighter.done and place == battle.cursor
    return NONE


def _next_rank(battle: Battle) -> None:
    """Call up the next rank of fighters. `battle.order` holds those who are up."""
    for place in range(battle.order_size):
        fighter = battle.fighters[at(battle.order[place])]
        fighter.in_clash = False
        after_clash(battle, fighter)
    top, size = FIRST_KEY, 0
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        own = fighter.rank if is_pending(fighter) else FIRST_KEY - 1
        size, top = size * (own <= top), max(top, own)
        battle.keys[at(size)] = key_of(fighter.activity + _NOT_BEGUN * (not fighter.begun), fighter)
        size += own == top
    side, last = battle.fighters[at(index_in(battle.keys[0]))].side, FIRST_KEY
    is_clash, is_sorted = False, True
    for place in range(size):
        key = battle.keys[at(place)]
        fighter = battle.fighters[at(index_in(key))]
        fighter.clash_life, fighter.clash_penalty = fighter.life, fighter.penalty
        battle.order[at(place)], fighter.running = fighter.index, False
        is_clash, is_sorted, last = is_clash | (fighter.side != side), is_sorted & (key > last), key
    battle.order_size, battle.cursor = size, 0
    if not is_sorted:
        put_in_order(battle, size)
    for place in range(size if is_clash else 0):
        battle.fighters[at(battle.order[at(place)])].in_clash = True
