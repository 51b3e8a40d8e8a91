"""What a fighter does when nobody says. docs/classic.md lists what these tactics assume."""

from collections.abc import Callable, Iterator
from heapq import nsmallest

from souboj.abilities import tactics
from souboj.abilities.at_table import stage_of
from souboj.classic import commands as c
from souboj.classic.combat.melee import is_crowded
from souboj.classic.combat.missiles import LEAST_RANGE
from souboj.classic.fighter import Activity, Fight, Fighter, Potion, Preparing
from souboj.classic.magic.bound import ABILITIES
from souboj.classic.moving.movement import can_run, running_distance, step_length
from souboj.classic.options import Options
from souboj.classic.round import acting
from souboj.classic.round.initiative import usual_activity
from souboj.classic.sheet.gear import UNARMED, Weapon
from souboj.classic.sheet.load import Fatigue
from souboj.classic.sheet.numbers import attack_number
from souboj.classic.world import World
from souboj.core.commands import (
    Aim,
    Command,
    EndRound,
    EndTurn,
    Flee,
    Reload,
    StartRound,
    Step,
    Use,
)
from souboj.core.effects import State
from souboj.core.ground import gap
from souboj.core.tactics import TARGETS_TRIED, is_time, target_rank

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


def meters_to_run(nearest: int, reach: int) -> int:
    """The meters to run toward an enemy that far off, or 0 if it is not worth running."""
    meters = nearest - max(_RUN_TO, reach)
    return meters if meters > _RUN_FROM - _RUN_TO else 0


def has_attacked_enough(attacks: int, allotment: int) -> bool:
    """A creature that never pays for a parry attacks with only half of its actions."""
    return 2 * attacks >= allotment


def best_sidearm(fighter: Fighter) -> Weapon | None:
    melee = (weapon for weapon in fighter.spare if not weapon.ranged)
    return max(melee, key=lambda weapon: _worth(fighter, weapon), default=None)


def preferences(fight: Fight, plans: Plans | None = None) -> Iterator[Command]:
    """The first of these that the rules allow is done. A map brings `plans` of its own."""
    plans = plans or _plans
    if not fight.round_open:
        yield from ABILITIES.stances(fight)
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
    who = fighter.name
    if fighter.task:
        yield c.Continue(who=who)
        return
    enemies = enemies_of(fight, fighter)
    if enemies and wants_to_flee(fighter):
        yield Flee(who=who)
        if fight.world.rules.running:
            yield c.Run(who=who, away=True)
        yield c.DoubleStep(who=who, away=True)
    if fighter.has(State.FLEEING):
        return
    yield from first_aid(fight, fighter)
    if enemies:
        yield from arts(fight, fighter)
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
    return fighter.has(State.ROUTED, State.FLEEING) or is_time(when, fighter.life, fighter.max_life)


def cures_of(world: World, fighter: Fighter) -> list[int]:
    """The slots of the healing abilities and spells that the fighter can use."""
    repertoire, can_cast = world.repertoire(fighter), fighter.build.fatigue < Fatigue.EXHAUSTED
    return [n for n in tactics.cures_of(repertoire) if can_cast or not repertoire[n].is_spell]


def arts_of(world: World, fighter: Fighter) -> list[int]:
    casting = fighter.profile.tactics.casting and fighter.build.fatigue < Fatigue.EXHAUSTED
    return tactics.arts_of(world.repertoire(fighter), casting=casting)


def potion_bar(world: World) -> str:
    """The condition under which a healing potion does not heal."""
    return next(part.unless_under for part in world.item(Potion.HEALING) if part.record.healing)


def first_aid(fight: Fight, fighter: Fighter) -> Iterator[Command]:
    who, habits = fighter.name, fighter.profile.tactics
    bar = potion_bar(fight.world) if fighter.stock.get("potions", 0) > 0 else None
    if bar:
        patients = [
            ally
            for ally in fight.allies(fighter)
            if ally.present and is_time(habits.healing, ally.life, ally.max_life)
        ]
        for patient in nsmallest(TARGETS_TRIED, patients, key=lambda ally: ally.life):
            if not patient.fighting and not patient.effect(bar):
                yield c.Pour(who=who, target=patient.name)
    yield from _wishes(fight, who, cures_of(fight.world, fighter))
    if bar and not fighter.effect(bar) and is_time(habits.drinking, fighter.life, fighter.max_life):
        yield c.Drink(who=who, potion=Potion.HEALING)


def arts(fight: Fight, fighter: Fighter) -> Iterator[Command]:
    """Spells and abilities that do not heal."""
    if not holds_back(fight, fighter):
        yield from _wishes(fight, fighter.name, arts_of(fight.world, fighter))


def _wishes(fight: Fight, who: str, slots: list[int]) -> Iterator[Command]:
    if slots:
        w = stage_of(fight)
        for program in ABILITIES.wishes(w, who, slots):
            if program.is_spell:
                yield c.Cast(who=who, spell=program.id, targets=w.targets, power=w.use.power)
            else:
                yield Use(who=who, ability=program.id, targets=w.targets)


def by_choice(fighter: Fighter, enemies: list[Fighter]) -> list[Fighter]:
    policy = fighter.profile.tactics.target
    return nsmallest(
        TARGETS_TRIED, enemies, key=lambda e: target_rank(policy, e.life, len(e.tempo.attackers))
    )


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
    held = fighter.wielded
    return [enemy for enemy in enemies if held.factor_for(enemy.build.vulnerability)[0]] or enemies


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
