"""From a hit to wounds: where it lands, how hard, and what protection takes off."""

from souboj.abilities.at_table import Blow
from souboj.core.effects import Scope
from souboj.core.explained import NOTHING, Explained
from souboj.dice.expression import D6
from souboj.plus.commands import Part, Strike
from souboj.plus.events import Struck
from souboj.plus.fighter import Draft, Fighter
from souboj.plus.harm import wounds
from souboj.plus.round.actions import Action
from souboj.plus.sheet import numbers
from souboj.plus.sheet.hands import Held
from souboj.plus.sheet.profile import Aiming, Situation
from souboj.plus.sheet.scales import wounds_of
from souboj.plus.sheet.wound_types import WoundType

LEAST_EXPOSURE = {Part.BODY: 1, Part.LIMBS: 6, Part.NECK: 10, Part.HEAD: 10}
HEAD_POWER = 2


def head_is_better(base_of_wounds: int, helmet: int, armor: int) -> bool:
    """Over all six faces of the die."""
    gain = 0
    for die in range(1, 7):
        gain += max(0, wounds_of(base_of_wounds + die + HEAD_POWER, 1) - helmet)
        gain -= max(0, wounds_of(base_of_wounds + die, 1) - armor)
    return gain > 0


def stopped_of_swarm(points: int, flying: bool, armor: int, helmet: int) -> tuple[int, int]:
    """On the body and on the head, where a swarm that flies puts a quarter of its wounds."""
    on_head = points // 4 if flying else 0
    return min(points - on_head, armor), min(on_head, helmet) if on_head else 0


def protection_of(fighter: Fighter, part: Part) -> int:
    """The helmet or the armor, never both; and whatever nature gave."""
    worn = fighter.build.helmet if part is Part.HEAD else fighter.build.armor
    return worn.protection + fighter.profile.protection


def land(
    draft: Draft, command: Strike, held: Held, situation: Situation, exposure: int, blow: Blow
) -> None:
    target = draft[command.target]
    base = _base(draft, command, held, situation)
    part = _part(draft, command, exposure, base.value)
    power = draft.roll(
        "damage", command.who, D6, base.plus("head", HEAD_POWER * (part is Part.HEAD))
    )
    wound_type = _announce(draft, command, held, part, power, exposure)
    protection = NOTHING.plus("protection", -protection_of(target, part)) + blow.protection()
    if draft.fight.world.rules.protection_off_power:
        points = wounds.look_up(draft, command.who, power.value + protection.value)
    else:
        points = wounds.look_up(draft, command.who, power.value) + protection
    _wound(draft, command, points, wound_type, blow)


def swarm_over(draft: Draft, command: Strike, held: Held, situation: Situation, blow: Blow) -> None:
    """A swarm never misses."""
    target = draft[command.target]
    power = draft.roll("damage", command.who, D6, _base(draft, command, held, situation))
    wound_type = _announce(draft, command, held, Part.BODY, power, None)
    points = wounds.look_up(draft, command.who, power.value)
    worn = protection_of(target, Part.BODY), protection_of(target, Part.HEAD)
    on_body, on_head = stopped_of_swarm(points.value, draft[command.who].profile.flying, *worn)
    points = points.plus("protection", -on_body).plus("head_protection", -on_head)
    _wound(draft, command, points + blow.protection(), wound_type, blow)


def _base(draft: Draft, command: Strike, held: Held, situation: Situation) -> Explained:
    base = numbers.base_of_wounds(draft[command.who].build, held, situation)
    return base.folded("base_of_wounds", numbers.SITUATION_KEYS) + draft.modifiers(
        command.who, Scope.DAMAGE
    )


def _part(draft: Draft, command: Strike, exposure: int, base: int) -> Part:
    reached = [part for part in Part if exposure >= LEAST_EXPOSURE[part]]
    target, aim = draft[command.target], command.aim
    if aim is None and draft[command.who].profile.tactics.aiming is Aiming.ASK and len(reached) > 1:
        aim = draft.choose("aim", command.who, reached, Part.BODY)
    elif (
        aim is None
        and command.aim_best
        and head_is_better(base, protection_of(target, Part.HEAD), protection_of(target, Part.BODY))
    ):
        aim = Part.HEAD
    return aim if aim and aim in reached else Part.BODY


def _announce(
    draft: Draft, command: Strike, held: Held, part: Part, power: Explained, exposure: int | None
) -> WoundType:
    attacker = draft[command.who]
    usual = (
        WoundType.CRUSH
        if Action.FLAT_ATTACK in attacker.actions
        else attacker.build.loaded(held.weapon).wound_type
    )
    wound_type = command.wound_type or usual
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
    return wound_type


def _wound(
    draft: Draft, command: Strike, points: Explained, wound_type: WoundType, blow: Blow
) -> None:
    points = points.then("minimum", max(draft.fight.world.rules.minimum_wound, points.value))
    points = blow.amended(points)
    points = points.then("minimum", max(0, points.value))
    points = wounds.through_immunity(points, draft[command.target], wound_type)
    wounds.hurt(draft, command.target, points, command.who)
    blow.ended(is_hit=True, wound=points.value, harm=wound_type)
