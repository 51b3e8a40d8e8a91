"""From a hit to wounds: where it lands, how hard, and what protection takes off."""

from souboj.abilities.at_table import Blow
from souboj.core.events import Did
from souboj.core.explained import NOTHING, Explained
from souboj.dice.expression import D6
from souboj.plus.commands import Part, Strike
from souboj.plus.events import Deed, Struck
from souboj.plus.fighter import Draft, Fighter
from souboj.plus.harm import wounds
from souboj.plus.harm.wound_grid import is_serious
from souboj.plus.round import turns
from souboj.plus.round.actions import Action
from souboj.plus.sheet import numbers
from souboj.plus.sheet.hands import Held
from souboj.plus.sheet.profile import Aiming, Situation
from souboj.plus.sheet.scales import wounds_of
from souboj.plus.sheet.wound_types import INTANGIBLE, WoundType

LEAST_EXPOSURE = {
    Part.BODY: 1,
    Part.LIMBS: 6,
    Part.NECK: 10,
    Part.HEAD: 10,
    Part.WINGS: 1,
    Part.TAIL: 6,
}
HEAD_POWER = 2


def head_is_better(base_of_wounds: int, helmet: int, armor: int) -> bool:
    """Whether a hit to the head wounds more than one to the body, over all faces of the die."""
    gain = 0
    for die in range(1, 7):
        gain += max(0, wounds_of(base_of_wounds + die + HEAD_POWER, 1) - helmet)
        gain -= max(0, wounds_of(base_of_wounds + die, 1) - armor)
    return gain > 0


def stopped_of_swarm(points: int, flying: bool, armor: int, helmet: int) -> tuple[int, int]:
    """The wounds that armor and helmet stop. A flying swarm puts a quarter on the head."""
    on_head = points // 4 if flying else 0
    return min(points - on_head, armor), min(on_head, helmet) if on_head else 0


def parts_of(fighter: Fighter) -> list[Part]:
    profile = fighter.profile
    has = {Part.WINGS: profile.flying and not profile.swarm, Part.TAIL: profile.tailed}
    return [part for part in Part if has.get(part, True)]


def land(
    draft: Draft, command: Strike, held: Held, situation: Situation, exposure: int, blow: Blow
) -> None:
    base, wound_type = _base(draft, command, held, situation, blow), _type_of(draft, command, held)
    helmet, armor = _protections(draft[command.target], wound_type)
    part = _part(draft, command, exposure, head_is_better(base.value, helmet, armor))
    power = draft.roll(
        "damage", command.who, D6, base.plus("head", HEAD_POWER, when=part is Part.HEAD)
    )
    _announce(draft, command, part, wound_type, power, exposure)
    protection = NOTHING.plus("protection", -(helmet if part is Part.HEAD else armor))
    protection += NOTHING if wound_type in INTANGIBLE else blow.protection()
    if draft.fight.world.rules.protection_off_power:
        points = wounds.look_up(draft, command.who, power.value + protection.value)
    else:
        points = wounds.look_up(draft, command.who, power.value) + protection
    wound = _wound(draft, command, points, wound_type, blow)
    if part is Part.WINGS and is_serious(wound, draft[command.target].build.wound_limit):
        _ground(draft, command.target)


def swarm_over(draft: Draft, command: Strike, held: Held, situation: Situation, blow: Blow) -> None:
    """A swarm never misses. One on the ground goes for the legs."""
    flying, wound_type = draft[command.who].profile.flying, _type_of(draft, command, held)
    power = draft.roll("damage", command.who, D6, _base(draft, command, held, situation, blow))
    _announce(draft, command, Part.BODY if flying else Part.LIMBS, wound_type, power, None)
    points = wounds.look_up(draft, command.who, power.value)
    helmet, armor = _protections(draft[command.target], wound_type)
    on_body, on_head = stopped_of_swarm(points.value, flying, armor, helmet)
    points = points.plus("protection", -on_body).plus("head_protection", -on_head)
    points += NOTHING if wound_type in INTANGIBLE else blow.protection()
    _wound(draft, command, points, wound_type, blow)


def _protections(target: Fighter, wound_type: WoundType) -> tuple[int, int]:
    """The protection of the head, and that of the rest of the body."""
    if wound_type in INTANGIBLE:
        return 0, 0
    return target.build.protection(on_head=True), target.build.protection()


def _ground(draft: Draft, who: str) -> None:
    fighter = draft[who]
    draft.note(who, **fighter.reprofiled(flying=False))
    turns.pace(draft, who, actions=tuple(a for a in fighter.tempo.actions if a is not Action.DIVE))
    draft.emit(Did(who, Deed.GROUNDED))


def _base(draft: Draft, command: Strike, held: Held, situation: Situation, blow: Blow) -> Explained:
    base = numbers.base_of_wounds(draft[command.who].build, held, situation)
    return base.folded("base_of_wounds", numbers.SITUATION_KEYS) + blow.on_wound_power()


def _part(draft: Draft, command: Strike, exposure: int, prefers_head: bool) -> Part:
    reached = [part for part in parts_of(draft[command.target]) if exposure >= LEAST_EXPOSURE[part]]
    aim = command.aim
    if aim is None and draft[command.who].profile.tactics.aiming is Aiming.ASK and len(reached) > 1:
        aim = draft.choose("aim", command.who, reached, Part.BODY)
    elif aim is None and command.aim_best and prefers_head:
        aim = Part.HEAD
    return aim if aim and aim in reached else Part.BODY


def _type_of(draft: Draft, command: Strike, held: Held) -> WoundType:
    attacker = draft[command.who]
    is_flat = Action.FLAT_ATTACK in attacker.actions
    usual = WoundType.CRUSH if is_flat else attacker.build.loaded(held.weapon).wound_type
    return command.wound_type or usual


def _announce(
    draft: Draft,
    command: Strike,
    part: Part,
    wound_type: WoundType,
    power: Explained,
    exposure: int | None,
) -> None:
    draft.emit(
        Struck(
            who=command.who,
            target=command.target,
            exposure=exposure,
            part=part,
            wound_type=wound_type,
            power=power,
        )
    )


def _wound(
    draft: Draft, command: Strike, points: Explained, wound_type: WoundType, blow: Blow
) -> int:
    points = points.then("minimum", max(draft.fight.world.rules.minimum_wound, points.value))
    points = blow.amended(points)
    blow.name_amendments()
    points = points.then("minimum", max(0, points.value))
    points = wounds.through_immunity(points, draft[command.target], wound_type)
    wounds.hurt(draft, command.target, points, command.who, wound_type)
    blow.ended(is_hit=True, wound=points.value, harm=wound_type)
    return points.value
