"""One attack, with its dice in the order of `plus.combat.attacks`."""

from souboj.forecast.kernel.dice import die
from souboj.forecast.kernel.effects import modifiers
from souboj.forecast.kernel.field import close_in, gap, is_able
from souboj.forecast.kernel.inlining import merged, not_inlined
from souboj.forecast.kernel.plus.actions import terms_of
from souboj.forecast.kernel.plus.defense import respond
from souboj.forecast.kernel.plus.state import Battle, Fighter, Strike, model_of, stance_of
from souboj.forecast.kernel.plus.wounds import felt_pain, hurt, look_up, open_2d6
from souboj.forecast.kernel.state import NONE, Scope
from souboj.plus.combat.hits import HEAD_POWER, LEAST_EXPOSURE, head_is_better, stopped_of_swarm
from souboj.plus.commands import BREAK_PERCENT, Part
from souboj.plus.harm.wounds import after_immunity
from souboj.plus.sheet.ranges import distance_modifier, past_range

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
    if model_of(battle, attacker).swarm:
        _wound(battle, target, weapon, _swarm_over(battle, attacker, target, base))
    else:
        offense = weapon.attack_number[quarry] + on_attack
        exposure, risks_bow = _contest(battle, attacker, target, weapon.ranged, offense)
        if exposure > 0:
            _wound(battle, target, weapon, _land(battle, attacker, target, base, exposure))
        if risks_bow and die(battle, 100) <= BREAK_PERCENT:
            target.stance = stance_of(battle, target).after_loss
            battle.cursor = 0  # empty hands may have an attack where the bow had none
    if weapon.ranged:
        _spend_shot(battle, attacker)


def _contest(
    battle: Battle, attacker: Fighter, target: Fighter, shot: bool, offense: int
) -> tuple[int, bool]:
    if shot:
        offense += _range_terms(battle, attacker, target)
    offense += felt_pain(attacker) + modifiers(battle, attacker, Scope.ATTACK) + open_2d6(battle)
    _, _, _, defense = terms_of(battle, target)
    defense += modifiers(battle, target, Scope.DEFENSE)
    if not is_able(target):
        return offense - defense - stance_of(battle, target).defenseless, False
    guard, risks_bow = respond(battle, attacker, target, shot)
    return offense - defense - guard - felt_pain(target) - open_2d6(battle), risks_bow


@not_inlined
def _range_terms(battle: Battle, shooter: Fighter, target: Fighter) -> int:
    meters, bonus = shot_meters(battle, shooter, target), 0
    while meters > battle.tables.farthest[bonus]:
        bonus += 1
    return (
        distance_modifier(bonus, battle.rules.simple_distance)
        + past_range(bonus, stance_of(battle, shooter).encounter_range)
        + model_of(battle, target).size_modifier
    )


def _land(battle: Battle, attacker: Fighter, target: Fighter, base: int, exposure: int) -> int:
    model = model_of(battle, target)
    power, protection = base + modifiers(battle, attacker, Scope.DAMAGE), model.body_protection
    if (
        exposure >= _EXPOSES_HEAD
        and model_of(battle, attacker).aims
        and head_is_better(power, model.head_protection, protection)
    ):
        power, protection = power + HEAD_POWER, model.head_protection
    off_power = protection * battle.rules.protection_off_power
    return look_up(battle, power + die(battle, 6) - off_power) - (protection - off_power)


@not_inlined
def _swarm_over(battle: Battle, swarm: Fighter, target: Fighter, base: int) -> int:
    model = model_of(battle, target)
    points = look_up(battle, base + modifiers(battle, swarm, Scope.DAMAGE) + die(battle, 6))
    flying = model_of(battle, swarm).flying
    on_body, on_head = stopped_of_swarm(
        points, flying, model.body_protection, model.head_protection
    )
    return points - on_body - on_head


def _wound(battle: Battle, target: Fighter, weapon: Strike, points: int) -> None:
    halves = model_of(battle, target).immunities[weapon.wound_type]
    hurt(battle, target, after_immunity(max(battle.rules.minimum_wound, points), halves))


def _spend_shot(battle: Battle, shooter: Fighter) -> None:
    stance = stance_of(battle, shooter)
    shooter.ready_round = battle.round + max(1, stance.loading_rounds)
    if shooter.shots != NONE:
        shooter.shots -= 1
        if shooter.shots == 0 and stance.thrown:
            shooter.stance = stance.after_loss
