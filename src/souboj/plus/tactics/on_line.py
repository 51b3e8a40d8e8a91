"""What a fighter does when nobody says. docs/plus.md lists what these tactics assume."""

from collections.abc import Callable, Iterator

from souboj.abilities import tactics as abilities
from souboj.abilities.at_table import stage_of
from souboj.core import commands as common
from souboj.core.commands import Command
from souboj.core.effects import State
from souboj.core.fight import Status
from souboj.core.ground import gap
from souboj.core.tactics import TARGETS_TRIED, When, is_time, target_rank
from souboj.plus import commands as c
from souboj.plus.combat.shooting import shot_distance
from souboj.plus.fighter import Fight, Fighter
from souboj.plus.harm.healing import stems_bleeding
from souboj.plus.magic.bound import ABILITIES
from souboj.plus.magic.records import record_of
from souboj.plus.moving.movement import meters_in_round
from souboj.plus.round.actions import Action
from souboj.plus.round.turns import is_pending
from souboj.plus.sheet import numbers, ranges
from souboj.plus.sheet.gear import HAND, Weapon
from souboj.plus.sheet.hands import Held, reach, usual_grip
from souboj.plus.sheet.missing_strength import MOST_MISSING
from souboj.plus.sheet.profile import Aiming
from souboj.plus.world import World

Plans = Callable[[Fight, Fighter], Iterator[Command]]
_DECLARED_FOR: dict[type[Command], Action] = {
    c.Run: Action.RUN,
    common.Flee: Action.RUN,
    c.Equip: Action.SWAP_WEAPONS,
}


def needs_first_aid(when: int, to_fall: int, falls_at: int, is_decided: bool) -> bool:
    """Whether to treat one who bleeds. With no enemy left, there is time for everyone."""
    return is_time(when, to_fall, falls_at) or (is_decided and when != When.NEVER)


def is_worth_running(nearest: int, meters_moving: int) -> bool:
    return nearest > 2 * meters_moving


def preferences(fight: Fight, plans: Plans | None = None) -> Iterator[Command]:
    """The first of these that the rules allow is done. A map brings `plans` of its own."""
    plans = plans or _plans
    if not fight.round_open:
        yield from ABILITIES.stances(fight)
        wishes = (
            (f.name, _declaration(fight, f, plans))
            for f in fight.fighters.values()
            if f.able and not f.tempo.actions
        )
        if declarations := tuple((who, (action,)) for who, action in wishes if action):
            yield c.Declare(declarations=declarations)
        yield common.StartRound()
    elif fight.turn is None or _is_all_done(fight, fight.fighters[fight.turn]):
        yield common.EndRound()
    else:
        yield from plans(fight, fight.fighters[fight.turn])
        yield common.EndTurn()


def _is_all_done(fight: Fight, on_turn: Fighter) -> bool:
    """Once the fight is decided, only first aid keeps the round open."""
    if len(fight.standing_sides) > 1 or on_turn.in_clash:
        return False
    return not any(is_pending(f) and patient_of(fight, f) for f in fight.fighters.values())


def _declaration(fight: Fight, fighter: Fighter, plans: Plans) -> Action | None:
    if fighter.has(State.DOWNED):
        return Action.GETTING_UP
    wish = next(plans(fight, fighter), common.EndTurn())
    if isinstance(wish, common.Use):
        repertoire = fight.world.repertoire(fighter)
        return next(record_of(p).action for p in repertoire if p.id == wish.ability)
    return _DECLARED_FOR.get(type(wish))


def _plans(fight: Fight, fighter: Fighter) -> Iterator[Command]:
    who, held, enemies = fighter.name, fighter.hands.main, enemies_of(fight, fighter)
    if enemies and wants_to_flee(fighter):
        yield common.Flee(who=who)
    if fighter.has(State.FLEEING):
        return
    if patient := patient_of(fight, fighter):
        yield c.Treat(who=who, target=patient.name)
    if not enemies:
        return
    yield from arts(fight, fighter)
    nearest, shoots = min(gap(fighter, enemy) for enemy in enemies), can_shoot(fighter)
    yield from change_of_weapon(fighter, nearest)

    if shoots:
        near = [
            e
            for e in enemies
            if ranges.in_range(fighter.build, held, shot_distance(fight, fighter, e))
        ]
    else:
        near = [enemy for enemy in enemies if gap(fighter, enemy) <= reach(held.weapon.length)]
    if not near:
        if (
            is_worth_running(nearest, meters_in_round(fighter, Action.MOVE))
            or Action.RUN in fighter.actions
        ):
            yield c.Run(who=who)
        yield common.Step(who=who)
    yield from strikes(fighter, near)
    if shoots:
        yield common.Reload(who=who)


def enemies_of(fight: Fight, fighter: Fighter) -> list[Fighter]:
    return list(fight.enemies(fighter)) or [
        f for f in fight.fighters.values() if f.in_clash and f.side != fighter.side
    ]


def wants_to_flee(fighter: Fighter) -> bool:
    when = fighter.profile.tactics.fleeing
    return fighter.has(State.FLEEING) or is_time(when, fighter.to_fall, fighter.build.falls_at)


def arts_of(world: World, fighter: Fighter) -> list[int]:
    """The slots of the abilities that tactics may use, those that heal first."""
    repertoire = world.repertoire(fighter)
    return [*abilities.cures_of(repertoire), *abilities.arts_of(repertoire, casting=True)]


def arts(fight: Fight, fighter: Fighter) -> Iterator[Command]:
    if slots := arts_of(fight.world, fighter):
        w = stage_of(fight)
        for program in ABILITIES.wishes(w, fighter.name, slots):
            yield common.Use(who=fighter.name, ability=program.id, targets=w.targets)


def can_shoot(fighter: Fighter) -> bool:
    return fighter.hands.main.weapon.ranged and fighter.shots_left != 0


def change_of_weapon(fighter: Fighter, nearest: int) -> Iterator[Command]:
    held = fighter.hands.main.weapon
    is_spent = held.ranged and not can_shoot(fighter)
    if held == HAND or is_spent or (held.ranged and nearest <= 1):
        sidearm = best_sidearm(fighter)
        if sidearm or is_spent:
            yield c.Equip(who=fighter.name, weapon=(sidearm or HAND).id)


def strikes(fighter: Fighter, near: list[Fighter]) -> Iterator[c.Strike]:
    tactics, kind = fighter.profile.tactics, c.Shoot if can_shoot(fighter) else c.Attack
    ranked = sorted(near, key=lambda e: target_rank(tactics.target, e.to_fall, e.tempo.attackers))
    for target in ranked[:TARGETS_TRIED]:
        yield kind(
            who=fighter.name,
            target=target.name,
            aim_best=tactics.aiming is not Aiming.BODY,
            weapon=best_attack(fighter),
        )


def patient_of(fight: Fight, healer: Fighter) -> Fighter | None:
    """The worst off of the friends whose bleeding this fighter can lessen."""
    if not healer.fighting or not stems_bleeding(healer):
        return None
    when, is_decided = healer.profile.tactics.healing, len(fight.standing_sides) < 2
    patients = (
        ally
        for ally in fight.allies(healer)
        if ally.status in (Status.FIGHTING, Status.OUT)
        and any(wound.fresh and wound.bleeding is not None for wound in ally.wounds.serious)
        and needs_first_aid(when, ally.to_fall, ally.build.falls_at, is_decided)
    )
    return min(patients, key=lambda patient: patient.to_fall, default=None)


def _worth(fighter: Fighter, weapon: Weapon) -> int:
    held, situation = Held(weapon, usual_grip(weapon)), fighter.situation()
    return (
        numbers.attack_number(fighter.build, held, situation).value
        + numbers.base_of_wounds(fighter.build, held, situation).value
    )


def best_sidearm(fighter: Fighter) -> Weapon | None:
    usable = (
        weapon
        for weapon in fighter.spare
        if not weapon.ranged
        and not weapon.is_shield
        and Held(weapon, usual_grip(weapon)).lack(fighter.profile.strength) <= MOST_MISSING
    )
    return max(usable, key=lambda weapon: _worth(fighter, weapon), default=None)


def best_attack(fighter: Fighter) -> str | None:
    """The id of a creature's best natural attack, or None if it has no choice."""
    if len(fighter.natural) < 2 or not fighter.hands.main.weapon.natural:
        return None
    return max(fighter.natural, key=lambda weapon: _worth(fighter, weapon)).id
