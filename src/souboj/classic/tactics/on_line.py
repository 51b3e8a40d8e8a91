"""What a fighter does when nobody says. docs/classic.md lists what these tactics assume."""

from collections.abc import Callable, Iterator
from heapq import nsmallest

from souboj.classic import commands as c
from souboj.classic.combat.melee import is_crowded
from souboj.classic.combat.missiles import LEAST_RANGE
from souboj.classic.fighter import Activity, Condition, Fight, Fighter, Potion, Preparing
from souboj.classic.magic.spells import Spell, affordable_power
from souboj.classic.moving.movement import can_run, running_distance, step_length
from souboj.classic.options import Options
from souboj.classic.round import acting
from souboj.classic.round.initiative import usual_activity
from souboj.classic.sheet.gear import UNARMED, Weapon
from souboj.classic.sheet.load import Fatigue
from souboj.classic.sheet.numbers import attack_number
from souboj.core.commands import (
    Aim,
    Command,
    EndRound,
    EndTurn,
    Flee,
    Reload,
    StartRound,
    Step,
)
from souboj.core.ground import gap
from souboj.core.tactics import TARGETS_TRIED, is_time, target_rank
from souboj.dice.expression import Dice

Plans = Callable[[Fight, Fighter], Iterator[Command]]
_RUN_FROM = 10
_RUN_TO = 5
"""A runner is a motionless target, so the last meters are stepped."""
_ACTIVITIES: dict[type[Command], Activity] = {
    c.Cast: Activity.CAST,
    c.Drink: Activity.DRINK,
    c.Pour: Activity.DRINK,
    c.Equip: Activity.OTHER,
    c.Run: Activity.RUN,
    c.DoubleStep: Activity.MOVE,
    Flee: Activity.FLEE,
}


def bolts_wanted(life: int, dice: int) -> int:
    """Enough to fell the target with average dice."""
    return max(1, -(-2 * life // (7 * dice)))


def meters_to_run(nearest: int, reach: int) -> int:
    """Toward an enemy that far off, or 0 if it is not worth running."""
    meters = nearest - max(_RUN_TO, reach)
    return meters if meters > _RUN_FROM - _RUN_TO else 0


def has_attacked_enough(attacks: int, allotment: int) -> bool:
    """A creature that never pays for a parry attacks with only half of its actions."""
    return 2 * attacks >= allotment


def dice_per_bolt(damage: Dice) -> int:
    return max(1, sum(pool.count for pool in damage.pools))


def best_sidearm(fighter: Fighter) -> Weapon | None:
    melee = (weapon for weapon in fighter.spare if not weapon.ranged)
    return max(melee, key=lambda weapon: _worth(fighter, weapon), default=None)


def preferences(fight: Fight, plans: Plans | None = None) -> Iterator[Command]:
    """The first of these that the rules allow is done. A map brings `plans` of its own."""
    plans = plans or _plans
    if not fight.round_open:
        if declarations := tuple(_declarations(fight, plans)):
            yield c.Declare(declarations=declarations)
        yield StartRound()
    elif fight.turn is None or _is_all_done(fight, plans):
        yield EndRound()
    else:
        yield from plans(fight, fight.fighters[fight.turn])
        yield EndTurn()


def _is_all_done(fight: Fight, plans: Plans) -> bool:
    """Once the fight is decided, nobody needs to wait the round out."""
    if len(fight.standing_sides) > 1:
        return False
    busy = (f for f in fight.fighters.values() if acting.system(fight).actions_left(fight, f))
    return not any(any(plans(fight, fighter)) for fighter in busy)


def _declarations(fight: Fight, plans: Plans) -> Iterator[tuple[str, Activity]]:
    for fighter in fight.fighters.values():
        if fighter.able and fighter.tempo.activity is None:
            activity = _ACTIVITIES.get(type(next(plans(fight, fighter), EndTurn())))
            if activity and activity is not usual_activity(fighter):
                yield fighter.name, activity


def _plans(fight: Fight, fighter: Fighter) -> Iterator[Command]:
    who, tactics = fighter.name, fighter.profile.tactics
    if fighter.task:
        yield c.Continue(who=who)
        return
    enemies = enemies_of(fight, fighter)
    if enemies and wants_to_flee(fighter):
        yield Flee(who=who)
        if fight.world.rules.running:
            yield c.Run(who=who, away=True)
        yield c.DoubleStep(who=who, away=True)
    yield from first_aid(fight, fighter)
    if enemies and tactics.casting:
        yield from spells(fighter, enemies)
    if enemies:
        yield from _weapons(fight, fighter, enemies)


def enemies_of(fight: Fight, fighter: Fighter) -> list[Fighter]:
    side = fighter.side
    enemies = [f for f in fight.fighters.values() if f.side != side and f.on_feet]
    if fighter.fighting or any(enemy.fighting for enemy in enemies):
        # Only one who fell in the same clash still strikes at the fallen.
        return [enemy for enemy in enemies if enemy.fighting]
    return enemies


def wants_to_flee(fighter: Fighter) -> bool:
    when = fighter.profile.tactics.fleeing
    return fighter.has(Condition.ROUTED) or is_time(when, fighter.life, fighter.max_life)


def castable(fighter: Fighter) -> Iterator[tuple[Spell, int]]:
    """Known spells, each with the greatest power that the mana allows."""
    for spell in fighter.build.spells if fighter.build.fatigue < Fatigue.EXHAUSTED else ():
        mana = fighter.stock.get("mana", spell.mana)
        if power := affordable_power(mana, spell.mana, spell.mana_further):
            yield spell, power


def first_aid(fight: Fight, fighter: Fighter) -> Iterator[Command]:
    who, tactics = fighter.name, fighter.profile.tactics
    has_potion = fighter.stock.get("potions", 0) > 0
    cures = [spell for spell, _ in castable(fighter) if spell.healing]
    if has_potion or cures:
        patients = [
            ally
            for ally in fight.allies(fighter)
            if ally.present and is_time(tactics.healing, ally.life, ally.max_life)
        ]
        for patient in nsmallest(TARGETS_TRIED, patients, key=lambda ally: ally.life):
            if has_potion and not patient.fighting and not patient.has(Condition.DOSED):
                yield c.Pour(who=who, target=patient.name)
            for spell in sorted(cures, key=lambda spell: -spell.mana):
                yield c.Cast(who=who, spell=spell.id, targets=(patient.name,))
    if (
        has_potion
        and not fighter.has(Condition.DOSED)
        and is_time(tactics.drinking, fighter.life, fighter.max_life)
    ):
        yield c.Drink(who=who, potion=Potion.HEALING)


def by_choice(fighter: Fighter, enemies: list[Fighter]) -> list[Fighter]:
    policy = fighter.profile.tactics.target
    return nsmallest(
        TARGETS_TRIED, enemies, key=lambda e: target_rank(policy, e.life, len(e.tempo.attackers))
    )


def spells(fighter: Fighter, enemies: list[Fighter]) -> Iterator[Command]:
    for spell, most in castable(fighter):
        if spell.damage is None:
            continue
        open_to_it = [
            enemy
            for enemy in enemies
            if (spell.range is None or gap(fighter, enemy) <= max(1, spell.range))
            and (spell.harm is None or enemy.build.vulnerability.affected_by(spell.harm))
        ]
        for target in by_choice(fighter, open_to_it):
            power = min(most, bolts_wanted(target.life, dice_per_bolt(spell.damage)))
            yield c.Cast(who=fighter.name, spell=spell.id, targets=(target.name,), power=power)


def _weapons(fight: Fight, fighter: Fighter, enemies: list[Fighter]) -> Iterator[Command]:
    who, held = fighter.name, fighter.wielded
    nearest = min(gap(fighter, enemy) for enemy in enemies)
    shoots = can_shoot(fighter)
    yield from change_of_weapon(fighter, nearest)

    reach = held.reach[-1] if shoots else held.reach[-1] + step_length(fight.world.rules)
    near = [enemy for enemy in enemies if gap(fighter, enemy) <= reach]
    targets = vulnerable(fighter, near)
    if not near:
        yield from _advance(fight, fighter, meters_to_run(nearest, reach))
    elif shoots:
        yield from shots(fight, fighter, by_choice(fighter, targets))
    elif not holds_back(fight, fighter):
        for target in by_choice(fighter, [e for e in targets if not is_crowded(fight, fighter, e)]):
            yield c.Attack(who=who, target=target.name, step=gap(fighter, target) > held.reach[-1])


def can_shoot(fighter: Fighter) -> bool:
    held = fighter.wielded
    return held.ranged and fighter.has_left(held.missile)


def change_of_weapon(fighter: Fighter, nearest: int) -> Iterator[Command]:
    held, sidearm = fighter.wielded, best_sidearm(fighter)
    is_spent = held.ranged and not can_shoot(fighter)
    needs_sidearm = held.id == UNARMED.id or (held.ranged and nearest < LEAST_RANGE)
    if is_spent or (needs_sidearm and sidearm):
        yield c.Equip(who=fighter.name, weapon=(sidearm or UNARMED).id)


def vulnerable(fighter: Fighter, enemies: list[Fighter]) -> list[Fighter]:
    """Those whom the weapon can harm, or all if it harms none."""
    harm = fighter.wielded.harm
    return [enemy for enemy in enemies if enemy.build.vulnerability.affected_by(harm)] or enemies


def _worth(fighter: Fighter, weapon: Weapon) -> int:
    return attack_number(fighter.build, weapon).value + weapon.damage_bonus


def defends_for_free(rules: Options, fighter: Fighter) -> bool:
    return fighter.fights_naturally and not rules.natural_parry and not rules.basic


def holds_back(fight: Fight, fighter: Fighter) -> bool:
    tempo, is_free = fighter.tempo, defends_for_free(fight.world.rules, fighter)
    return is_free and fight.round_open and has_attacked_enough(tempo.attacks, tempo.allotment)


def _advance(fight: Fight, fighter: Fighter, meters: int) -> Iterator[Command]:
    if fight.world.rules.running and meters and can_run(fighter, c.Pace.RUN):
        is_far = meters >= running_distance(fighter, c.Pace.RUN)
        yield c.Run(who=fighter.name, meters=None if is_far else meters)
    yield c.DoubleStep(who=fighter.name)
    yield Step(who=fighter.name)


def shots(fight: Fight, fighter: Fighter, targets: list[Fighter]) -> Iterator[Command]:
    who, rules = fighter.name, fight.world.rules
    if not rules.basic and not rules.reloading and not fighter.prepared(Preparing.AIM):
        yield Aim(who=who)
    for target in targets:
        yield c.Shoot(who=who, target=target.name)
    yield Reload(who=who)
