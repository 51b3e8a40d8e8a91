"""What a shot needs and uses up: range, loading and ammunition."""

from souboj.core.events import Did
from souboj.core.ground import gap
from souboj.core.rules import out_of_range
from souboj.core.views import Meters
from souboj.messages import msg
from souboj.plus.combat import equipment
from souboj.plus.events import Deed, Loosed
from souboj.plus.fighter import Draft, Fight, Fighter
from souboj.plus.sheet import ranges
from souboj.plus.sheet.hands import Held
from souboj.plus.sheet.profile import Situation
from souboj.plus.sheet.scales import distance_of


def shot_distance(fight: Fight, shooter: Fighter, target: Fighter) -> Meters:
    """The distance of a shot. Within a melee it is the one that the rules option assumes."""
    meters = gap(shooter, target)
    return Meters(100 * (meters if meters > 1 else fight.world.rules.shot_distance))


def check_shot(draft: Draft, shooter: Fighter, held: Held, situation: Situation) -> None:
    who, ready = shooter.name, shooter.ready_round.get(held.weapon.id, 0)
    draft.require(
        shooter.ammunition.get(held.weapon.id) != 0, msg("{who} is out of ammunition.", who=who)
    )
    draft.require(
        ready <= draft.fight.round,
        msg("{who} is still loading, until round {n}.", who=who, n=ready),
    )
    if situation.distance:
        most = distance_of(ranges.maximal_range(shooter.build, held))
        draft.require(
            ranges.in_range(shooter.build, held, situation.distance),
            out_of_range(situation.distance, held.weapon.name, most),
        )


def spend_shot(draft: Draft, who: str, held: Held) -> None:
    shooter, weapon = draft[who], held.weapon
    projectile = shooter.build.projectile
    draft.emit(
        Loosed(
            who,
            projectile.name
            if projectile and projectile.kind == weapon.projectile_kind
            else weapon.name,
        )
    )
    ready = draft.fight.round + max(1, ranges.loading_rounds(shooter.build, held))
    draft.note(who, ready_round={**shooter.ready_round, weapon.id: ready})
    if left := shooter.ammunition.get(weapon.id):
        draft.note(who, ammunition={**shooter.ammunition, weapon.id: left - 1})
    if left == 1:
        draft.emit(Did(who, Deed.LAST_SHOT))
        if not weapon.projectile_kind:
            equipment.lose(draft, who, held)
