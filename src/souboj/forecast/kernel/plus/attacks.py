"""One attack, with its dice in the order of `plus.combat.attacks`."""

from souboj.forecast.kernel.dice import die
from souboj.forecast.kernel.effects import modifiers
from souboj.forecast.kernel.field import close_in, gap, is_able, is_near
from souboj.forecast.kernel.inlining import merged, not_inlined
from souboj.forecast.kernel.on_battle import note_harm
from souboj.forecast.kernel.plus import finty
from souboj.forecast.kernel.plus.actions import terms_of
from souboj.forecast.kernel.plus.bound import ABILITIES
from souboj.forecast.kernel.plus.defense import respond, when_defenseless
from souboj.forecast.kernel.plus.state import (
    Battle,
    Fighter,
    Strike,
    distance_bonus,
    model_of,
    stance_of,
)
from souboj.forecast.kernel.plus.wounds import end_effects, hindrance, hurt, look_up, open_2d6
from souboj.forecast.kernel.state import NONE, Scope, at
from souboj.plus.combat.hits import HEAD_POWER, LEAST_EXPOSURE, head_is_better, stopped_of_swarm
from souboj.plus.commands import BREAK_PERCENT, Part
from souboj.plus.harm.wounds import after_immunity
from souboj.plus.sheet.ranges import coarse_modifier, fine_modifier, past_range

_EXPOSES_HEAD = LEAST_EXPOSURE[Part.HEAD]


def shot_meters(battle: Battle, shooter: Fighter, target: Fighter) -> int:
    return gap(shooter, target) if gap(shooter, target) > 1 else battle.rules.shot_distance


@merged
def strike(battle: Battle, attacker: Fighter, target: Fighter, weapon: Strike) -> None:
    if not weapon.ranged:
        close_in(attacker, target, weapon.reach)
    attacker.done, attacker.struck_with = True, weapon.grip
    target.attackers += 1
    _, on_attack, on_wounds, _ = terms_of(battle, attacker)
    quarry = model_of(battle, target).quarry
    base = weapon.base_of_wounds[quarry] + on_wounds
    is_hit, risks_bow, points = True, False, 0
    if model_of(battle, attacker).swarm:
        battle.use.has_roll = False
        points = _swarm_over(battle, attacker, target, weapon, base)
    else:
        offense = weapon.attack_number[quarry] + on_attack
        exposure, risks_bow = _contest(battle, attacker, target, weapon, offense)
        is_hit = exposure > 0
        if is_hit:
            points = _land(battle, attacker, target, weapon, base, exposure)
    if is_hit:
        points = _wound(battle, attacker, target, weapon, points)
    if attacker.has_traits | target.has_traits:
        _after_blow(battle, attacker, target, weapon, points if is_hit else NONE)
    if model_of(battle, attacker).surrounds > 1:
        _surround(battle, attacker, target, weapon, on_wounds)
    if attacker.has_traits:
        end_effects(battle, attacker, battle.lore.ended_by_attack)
    if risks_bow and die(battle, 100) <= BREAK_PERCENT:
        target.stance = stance_of(battle, target).after_loss
        battle.cursor = 0  # empty hands may have an attack where the bow had none
    if battle.lore.has_stances:
        finty.follow_through(battle, attacker.index, target.index, weapon)
    if weapon.ranged:
        _spend_shot(battle, attacker)


def _contest(
    battle: Battle, attacker: Fighter, target: Fighter, weapon: Strike, offense: int
) -> tuple[int, bool]:
    shot = weapon.ranged
    if shot:
        offense += _range_terms(battle, attacker, target)
    thrown = open_2d6(battle)
    offense += hindrance(attacker) + modifiers(battle, attacker, Scope.ATTACK) + thrown
    _, _, _, defense = terms_of(battle, target)
    defense += _on_guard(battle, target, attacker, Scope.DEFENSE)
    battle.use.has_roll, battle.use.roll = True, thrown
    if attacker.has_traits:
        who, other = attacker.index, target.index
        offense += ABILITIES.standing(battle, who, other, Scope.ATTACK, weapon.slots)
    if not is_able(target):
        return offense - when_defenseless(battle, target, defense), False
    guard, risks_bow = respond(battle, attacker, target, shot)
    return offense - defense - guard - hindrance(target) - open_2d6(battle), risks_bow


def _on_guard(battle: Battle, target: Fighter, attacker: Fighter, scope: int) -> int:
    """What effects and abilities add for the target."""
    total = modifiers(battle, target, scope)
    if target.has_traits:
        slots = stance_of(battle, target).at_hand
        total += ABILITIES.standing(battle, target.index, attacker.index, scope, slots)
    return total


def _on_power(battle: Battle, attacker: Fighter, target: Fighter, weapon: Strike) -> int:
    total = modifiers(battle, attacker, Scope.DAMAGE)
    if attacker.has_traits:
        total += ABILITIES.standing(
            battle, attacker.index, target.index, Scope.DAMAGE, weapon.slots
        )
    return total


@not_inlined
def _range_terms(battle: Battle, shooter: Fighter, target: Fighter) -> int:
    meters = shot_meters(battle, shooter, target)
    bonus = distance_bonus(battle, meters)
    return (
        (coarse_modifier(100 * meters) if battle.rules.simple_distance else fine_modifier(bonus))
        + past_range(bonus, stance_of(battle, shooter).encounter_range)
        + model_of(battle, target).size_modifier
    )


def _land(
    battle: Battle, attacker: Fighter, target: Fighter, weapon: Strike, base: int, exposure: int
) -> int:
    model, power = model_of(battle, target), base + _on_power(battle, attacker, target, weapon)
    helmet = model.head_protection * weapon.is_tangible
    protection = model.body_protection * weapon.is_tangible
    battle.struck_head = (
        exposure >= _EXPOSES_HEAD
        and model_of(battle, attacker).aims
        and head_is_better(power, helmet, protection)
    )
    if battle.struck_head:
        power, protection = power + HEAD_POWER, helmet
    if weapon.is_tangible:
        protection += _on_guard(battle, target, attacker, Scope.PROTECTION)
    off_power = protection * battle.rules.protection_off_power
    return look_up(battle, power + die(battle, 6) - off_power) - (protection - off_power)


@not_inlined
def _swarm_over(battle: Battle, swarm: Fighter, target: Fighter, weapon: Strike, base: int) -> int:
    model, battle.struck_head = model_of(battle, target), False
    points = look_up(battle, base + _on_power(battle, swarm, target, weapon) + die(battle, 6))
    if not weapon.is_tangible:
        return points
    flying = model_of(battle, swarm).flying
    on_body, on_head = stopped_of_swarm(
        points, flying, model.body_protection, model.head_protection
    )
    return points - on_body - on_head - _on_guard(battle, target, swarm, Scope.PROTECTION)


@not_inlined
def _surround(
    battle: Battle, swarm: Fighter, first: Fighter, weapon: Strike, on_wounds: int
) -> None:
    """A swarm attacks its other neighbors, who are chosen before any of them is wounded."""
    count, most = 0, model_of(battle, swarm).surrounds - 1
    for index in range(battle.size):
        if (
            count < most
            and index != first.index
            and is_near(swarm, battle.fighters[at(index)], 1, False)
        ):
            battle.keys[count] = index
            count += 1
    for place in range(count):
        target = battle.fighters[at(battle.keys[place])]
        base = weapon.base_of_wounds[model_of(battle, target).quarry] + on_wounds
        points = _swarm_over(battle, swarm, target, weapon, base)
        _after_blow(battle, swarm, target, weapon, _wound(battle, swarm, target, weapon, points))


def _wound(battle: Battle, attacker: Fighter, target: Fighter, weapon: Strike, points: int) -> int:
    points = max(battle.rules.minimum_wound, points)
    if attacker.has_traits:
        points = max(0, ABILITIES.amend(battle, attacker.index, target.index, weapon.slots, points))
    points = after_immunity(points, model_of(battle, target).immunities[weapon.wound_type])
    hurt(battle, target, points, weapon.wound_type)
    return points


def _after_blow(
    battle: Battle, attacker: Fighter, target: Fighter, weapon: Strike, wound: int
) -> None:
    """The `wound` of a miss is NONE."""
    battle.use.wound = max(0, wound)
    if wound > 0:
        note_harm(target, weapon.wound_type)
    ABILITIES.after_blow(battle, attacker.index, target.index, weapon.slots, wound != NONE)


def _spend_shot(battle: Battle, shooter: Fighter) -> None:
    stance = stance_of(battle, shooter)
    shooter.ready_round = battle.round + max(1, stance.loading_rounds)
    if shooter.shots != NONE:
        shooter.shots -= 1
        if shooter.shots == 0 and stance.thrown:
            shooter.stance = stance.after_loss
