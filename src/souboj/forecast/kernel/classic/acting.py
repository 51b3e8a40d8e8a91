"""Whether the fighter on turn may take an action, and paying for it, in either system.

An action belongs to the `wanted` activity, and to those whose bits are set in `also`.
"""

from souboj.classic.round.basic_system import attacks_allowed, parries_allowed
from souboj.classic.round.changing_activity import may_stray, shares_after_switch
from souboj.classic.round.shares import actions_in, allotment, share, turn_room
from souboj.core.effects import State
from souboj.forecast.kernel.classic.state import Activity, Battle, Fighter, arm_of
from souboj.forecast.kernel.effects import has
from souboj.forecast.kernel.field import is_able
from souboj.forecast.kernel.inlining import not_inlined

NO_OTHER = 0


def is_pending(fighter: Fighter) -> bool:
    """In the basic system, whether the fighter has yet to act in this round."""
    return (not fighter.done) & fighter.has_initiative & is_able(fighter)


def has_room(fighter: Fighter) -> bool:
    """In the extended system, whether the turn of the fighter on turn has room for an action."""
    room = turn_room(fighter.actions, fighter.allotment, fighter.turn_actions)
    return room > 0 and is_able(fighter)


def has_action(battle: Battle, fighter: Fighter) -> bool:
    if battle.rules.basic:
        return is_pending(fighter)
    return fighter.actions > 0 and is_able(fighter)


def attacks_left(battle: Battle, fighter: Fighter) -> int:
    """In the basic system, the attacks that the fighter has left in this round."""
    arm, just_shot = arm_of(battle, fighter), fighter.shot_round == battle.round - 1
    hasted, slowed = has(fighter, State.HASTED), has(fighter, State.SLOWED)
    allowed = attacks_allowed(arm.rate, arm.ranged, hasted, slowed, battle.round, just_shot)
    return allowed - fighter.attacks


def parries_left(battle: Battle, fighter: Fighter) -> int:
    if not battle.rules.basic:
        return fighter.actions
    if fighter.surprised:
        return 0
    arm, hasted, slowed = (
        arm_of(battle, fighter),
        has(fighter, State.HASTED),
        has(fighter, State.SLOWED),
    )
    return parries_allowed(arm.rate, arm.ranged, hasted, slowed, battle.round) - fighter.parries


def activity_bonus(battle: Battle, fighter: Fighter, activity: int) -> int:
    bonus = arm_of(battle, fighter).activities[activity]
    return bonus.carried if fighter.carried else bonus.usual


def fits(fighter: Fighter, wanted: int, also: int) -> bool:
    return fighter.activity == wanted or (also >> fighter.activity) & 1 == 1


def allotment_for(battle: Battle, fighter: Fighter, wanted: int, also: int) -> int:
    """The actions in the round, once the fighter has turned to this activity."""
    if fits(fighter, wanted, also) or not battle.rules.switching:
        return fighter.allotment
    bonus = activity_bonus(battle, fighter, wanted)
    return allotment(fighter.initiative - fighter.activity_bonus + bonus) * (1 + fighter.hastened)


def can_stray(fighter: Fighter, actions: int) -> bool:
    is_moving = fighter.activity == Activity.MOVE
    return may_stray(
        fighter.strayed + actions, fighter.allotment, fighter.activity_bonus, is_moving
    )


def may_act(battle: Battle, fighter: Fighter, wanted: int, also: int) -> bool:
    return fits(fighter, wanted, also) or _may_change(battle, fighter, wanted)


@not_inlined
def _may_change(battle: Battle, fighter: Fighter, wanted: int) -> bool:
    rules = battle.rules
    if rules.basic or not fighter.begun:
        return False
    if not rules.switching:
        return can_stray(fighter, 1)
    in_round = allotment_for(battle, fighter, wanted, NO_OTHER)
    left = shares_after_switch(fighter.left, fighter.spent, rules.switching_as_printed)
    return turn_room(actions_in(left, in_round), in_round, fighter.turn_actions) > 0


def act(battle: Battle, fighter: Fighter, wanted: int, also: int, attack: bool) -> None:
    if not fits(fighter, wanted, also):
        _change(battle, fighter, wanted)
    spend(battle, fighter, attack)


def spend(battle: Battle, fighter: Fighter, attack: bool) -> None:
    if battle.rules.basic:
        fighter.done = not attack or attacks_left(battle, fighter) <= 1
        fighter.begun = True
    else:
        pay(fighter)
        fighter.turn_actions += 1
    fighter.attacks += attack
    fighter.aimed = 0


@not_inlined
def spend_if_room(battle: Battle, fighter: Fighter) -> bool:
    is_free = not battle.rules.basic and has_room(fighter)
    if is_free:
        spend(battle, fighter, False)
    return is_free


def pay(fighter: Fighter) -> None:
    """Spend one action of the extended system. The fighter must have one."""
    fighter.left -= fighter.share
    fighter.spent += fighter.share
    fighter.actions -= 1
    fighter.begun = True


@not_inlined
def _change(battle: Battle, fighter: Fighter, wanted: int) -> None:
    rules = battle.rules
    if not rules.switching:
        fighter.strayed += 1
        return
    bonus = activity_bonus(battle, fighter, wanted)
    fighter.allotment = allotment_for(battle, fighter, wanted, NO_OTHER)
    fighter.initiative += bonus - fighter.activity_bonus
    fighter.activity, fighter.activity_bonus = wanted, bonus
    fighter.left = shares_after_switch(fighter.left, fighter.spent, rules.switching_as_printed)
    fighter.share = share(fighter.allotment)
    fighter.actions = actions_in(fighter.left, fighter.allotment)
