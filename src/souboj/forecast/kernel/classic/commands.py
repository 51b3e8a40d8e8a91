"""The commands that tactics give: whether the rules allow one, and carrying it out."""

from enum import IntEnum

from souboj.classic.combat.missiles import LEAST_RANGE
from souboj.classic.moving.movement import (
    DOUBLE_STEP,
    FLIGHT_DISTANCE,
    gets_away,
    meters_per_action,
)
from souboj.core.effects import State
from souboj.forecast.kernel.classic import blows, long_actions, using
from souboj.forecast.kernel.classic.acting import (
    NO_OTHER,
    act,
    allotment_for,
    attacks_left,
    fits,
    may_act,
    spend,
)
from souboj.forecast.kernel.classic.state import Activity, Battle, Fighter, Work, arm_of, model_of
from souboj.forecast.kernel.effects import has
from souboj.forecast.kernel.field import gap, is_enemy, move, nearest_enemy, set_fled
from souboj.forecast.kernel.inlining import merged, not_inlined
from souboj.forecast.kernel.state import NONE

_FLEEING_ALSO = 1 << Activity.RUN | 1 << Activity.MOVE
_MOVING_ALSO = 1 << Activity.FLEE
_ON_GUARD = _MOVING_ALSO | 1 << Activity.MELEE | 1 << Activity.SHOOT
_STEPPING_IN = 1 << Activity.MOVE


class Plan(IntEnum):
    """What tactics may do. Similar plans are adjacent, since code compares them by order.

    The details are in `battle.choice`, where 0 meters means a full run.
    """

    NOTHING = 0
    ATTACK = 1
    SHOOT = 2
    AIM = 3
    RELOAD = 4
    STEP = 5
    DOUBLE_STEP = 6
    BACK_OFF = 7
    RUN = 8
    RUN_AWAY = 9
    FLEE = 10
    CAST = 11
    DRINK = 12
    EQUIP = 13
    CONTINUE = 14
    USE = 15


def declared_for(plan: Plan) -> Activity:
    if plan == Plan.CAST:
        return Activity.CAST
    if plan == Plan.DRINK:
        return Activity.DRINK
    if plan == Plan.EQUIP:
        return Activity.OTHER
    if plan == Plan.RUN:
        return Activity.RUN
    if plan == Plan.DOUBLE_STEP:
        return Activity.MOVE
    return Activity.FLEE if plan == Plan.FLEE else Activity.UNDECLARED


def running_distance(battle: Battle, runner: Fighter, allotment: int) -> int:
    hasted, slowed = has(runner, State.HASTED), has(runner, State.SLOWED)
    return meters_per_action(model_of(battle, runner).meters_per_round, hasted, slowed, allotment)


def may_attack(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    return (
        not arm_of(battle, fighter).ranged
        and may_act(battle, fighter, Activity.MELEE, _attacking_also(battle, fighter, target))
        and (not battle.rules.basic or attacks_left(battle, fighter) > 0)
    )


@not_inlined
def is_legal(battle: Battle, fighter: Fighter, plan: Plan) -> bool:
    """Whether the rules allow the plan. A melee attack is tested by `may_attack` instead."""
    if plan <= Plan.RELOAD:
        return _may_handle_missile(battle, fighter, plan)
    if plan <= Plan.BACK_OFF:
        also = _stepping_also(battle, fighter, plan)
        needs_moving = plan != Plan.STEP and also != _ON_GUARD
        if needs_moving and not battle.rules.switching:
            return fits(fighter, Activity.MOVE, also)
        return may_act(battle, fighter, Activity.MOVE, also)
    if plan <= Plan.RUN_AWAY:
        return _may_run(battle, fighter)
    if plan == Plan.FLEE:
        return _may_flee(battle, fighter)
    if plan == Plan.USE:
        return using.may_use(battle, fighter)
    is_empty_handed = plan == Plan.EQUIP and arm_of(battle, fighter).empty
    if is_empty_handed and battle.tables.arms[fighter.sidearm].empty:
        return False
    return long_actions.may_begin(battle, fighter, _work_of(plan))


@merged
def carry_out_attack(battle: Battle, fighter: Fighter, target: Fighter) -> None:
    act(battle, fighter, Activity.MELEE, _attacking_also(battle, fighter, target), True)
    blows.attack(battle, fighter, target)


@not_inlined
def carry_out(battle: Battle, fighter: Fighter, plan: Plan) -> None:
    """Carry out the plan. A melee attack goes through `carry_out_attack` instead."""
    if plan <= Plan.RELOAD:
        aimed = fighter.aimed
        act(battle, fighter, Activity.SHOOT, NO_OTHER, plan == Plan.SHOOT)
        if plan == Plan.SHOOT:
            blows.shoot(battle, fighter, battle.fighters[battle.choice.target], aimed)
        elif plan == Plan.AIM:
            fighter.aimed = aimed + 1
        else:
            fighter.loaded = True
    elif plan <= Plan.BACK_OFF:
        act(battle, fighter, Activity.MOVE, _stepping_also(battle, fighter, plan), False)
        meters = battle.rules.step_length if plan == Plan.STEP else DOUBLE_STEP
        move(battle, fighter, meters, plan == Plan.BACK_OFF)
    elif plan <= Plan.RUN_AWAY:
        act(battle, fighter, Activity.RUN, _MOVING_ALSO, False)
        fighter.running, fighter.ran_in = True, battle.round
        meters = battle.choice.meters or running_distance(battle, fighter, fighter.allotment)
        move(battle, fighter, meters, plan == Plan.RUN_AWAY)
    elif plan == Plan.FLEE:
        _flee(battle, fighter)
    elif plan == Plan.USE:
        using.use(battle, fighter)
    else:
        if plan == Plan.CONTINUE:
            spend(battle, fighter, False)
        if plan == Plan.CONTINUE or long_actions.begin(battle, fighter, _work_of(plan)):
            long_actions.go_on(battle, fighter)


def _work_of(plan: Plan) -> Work:
    if plan == Plan.CAST:
        return Work.CASTING
    return Work.DRINKING if plan == Plan.DRINK else Work.EQUIPPING


def _attacking_also(battle: Battle, fighter: Fighter, target: Fighter) -> int:
    steps_in = not battle.rules.basic and gap(fighter, target) > arm_of(battle, fighter).reach
    return _STEPPING_IN if steps_in else NO_OTHER


def _stepping_also(battle: Battle, fighter: Fighter, plan: Plan) -> int:
    rules = battle.rules
    is_free = plan == Plan.STEP and fighter.activity_bonus <= 0
    return _ON_GUARD if rules.combat_steps or rules.basic or is_free else _MOVING_ALSO


def _may_handle_missile(battle: Battle, fighter: Fighter, plan: Plan) -> bool:
    rules = battle.rules
    if not may_act(battle, fighter, Activity.SHOOT, NO_OTHER):
        return False
    if plan == Plan.RELOAD:
        return (rules.reloading or rules.basic) and not fighter.loaded
    if plan == Plan.AIM:
        return True
    if arm_of(battle, fighter).reach < LEAST_RANGE:
        return False
    return (
        attacks_left(battle, fighter) > 0 if rules.basic else fighter.loaded or not rules.reloading
    )


def _may_run(battle: Battle, fighter: Fighter) -> bool:
    if model_of(battle, fighter).meters_per_round == NONE:
        return False
    allotment = allotment_for(battle, fighter, Activity.RUN, _MOVING_ALSO)
    is_in_reach = battle.choice.meters <= running_distance(battle, fighter, allotment)
    return is_in_reach and may_act(battle, fighter, Activity.RUN, _MOVING_ALSO)


def _may_flee(battle: Battle, fighter: Fighter) -> bool:
    enemy = nearest_enemy(battle, fighter, False, 0)
    lead = FLIGHT_DISTANCE if enemy == NONE else gap(fighter, battle.fighters[enemy])
    is_clear = battle.rules.basic or gets_away(lead, fighter.turn_actions, fighter.moved_rounds)
    return is_clear and may_act(battle, fighter, Activity.FLEE, _FLEEING_ALSO)


def _flee(battle: Battle, fighter: Fighter) -> None:
    act(battle, fighter, Activity.FLEE, _FLEEING_ALSO, False)
    if not battle.rules.basic:
        set_fled(battle, fighter)
        return
    is_sudden = False
    for index in range(battle.size):
        enemy = battle.fighters[index]
        is_sudden |= is_enemy(fighter, enemy, False) & enemy.begun
    fighter.gone_after = battle.round + int(is_sudden and fighter.activity != Activity.FLEE)
