"""Using an ability, with the actions that `classic.magic.using` takes for it."""

from souboj.classic.magic.using import actions_after, actions_needed
from souboj.forecast.kernel.classic import acting
from souboj.forecast.kernel.classic.bound import ABILITIES
from souboj.forecast.kernel.classic.conditions import end_on_attack
from souboj.forecast.kernel.classic.state import Activity, Battle, Fighter, arm_of
from souboj.forecast.kernel.effects import modifiers
from souboj.forecast.kernel.inlining import merged
from souboj.forecast.kernel.lore import Program
from souboj.forecast.kernel.on_battle import program_of
from souboj.forecast.kernel.state import NONE, Scope

_STRIKING = 1 << Activity.MELEE | 1 << Activity.SHOOT


def on_initiative(battle: Battle, fighter: Fighter) -> int:
    """The modifiers to initiative, from the fighter's effects and abilities."""
    total = modifiers(battle, fighter, Scope.INITIATIVE)
    if fighter.has_traits:
        slots = arm_of(battle, fighter).at_hand
        total += ABILITIES.standing(battle, fighter.index, NONE, Scope.INITIATIVE, slots)
    return total


def _also(program: Program) -> int:
    return _STRIKING | int(program.is_consumed) << Activity.DRINK


def _is_attack(battle: Battle, fighter: Fighter, time: int) -> bool:
    return not battle.rules.basic or (time == NONE and _STRIKING >> fighter.activity & 1 != 0)


@merged
def may_use(battle: Battle, fighter: Fighter) -> bool:
    program = program_of(battle, fighter.index, battle.choice.slot)
    time = program.time
    if time == 0:
        return True
    has_acted = fighter.begun if battle.rules.basic else program.is_breath and fighter.attacks > 0
    if time != NONE and has_acted:
        return False
    is_counted = battle.rules.basic and _is_attack(battle, fighter, time)
    if is_counted and acting.attacks_left(battle, fighter) <= 0:
        return False
    return acting.may_act(battle, fighter, Activity.OTHER, _also(program))


@merged
def use(battle: Battle, fighter: Fighter) -> None:
    who, slot = fighter.index, battle.choice.slot
    program = program_of(battle, who, slot)
    if program.time == 0 or _take_time(battle, fighter, program) == 0:
        ABILITIES.sift(battle, program, who)
        ABILITIES.use_now(battle, who, slot)


def _take_time(battle: Battle, fighter: Fighter, program: Program) -> int:
    """Returns how many actions are still needed."""
    time = program.time
    acting.act(battle, fighter, Activity.OTHER, _also(program), _is_attack(battle, fighter, time))
    end_on_attack(battle, fighter)
    while True:
        needed = actions_needed(time, battle.rules.basic)
        left = ABILITIES.work_on(battle, fighter.index, battle.choice.slot, needed)
        if not (left and acting.spend_if_room(battle, fighter)):
            break
    if not (left or battle.rules.basic or time == NONE) and acting.has_action(battle, fighter):
        for _ in range(actions_after(fighter.actions, program.is_breath)):
            acting.pay(fighter)
    return left
