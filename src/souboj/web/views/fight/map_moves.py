"""What the game master's map offers: where a click walks to, and whom it strikes."""

from dataclasses import dataclass
from math import inf

from markupsafe import Markup

from souboj.core.decide import is_legal
from souboj.core.hexmap.geometry import written
from souboj.core.hexmap.moves import Range, range_of
from souboj.core.hexmap.scene import Scene, pose_of
from souboj.table.session import Session
from souboj.web.editions import LAYOUTS
from souboj.web.views.fight.hex_drawing import Ground, center, ground_of, numbers, outline
from souboj.web.views.fight.map_tokens import all_tokens
from souboj.web.views.fight.offers import Strike
from souboj.web.views.screen import Screen

_MOST_COSTS_WRITTEN = 200
"""The most hexes that show their cost. Farther ones are only shaded."""


@dataclass(frozen=True)
class Going:
    """What a click on a hex does."""

    verb: str
    who: str
    now: str = ""
    """The outline of the hexes reached in this turn."""
    later: str = ""
    costs_now: Markup | None = None
    costs_later: Markup | None = None


@dataclass(frozen=True, kw_only=True)
class MapView:
    ground: Ground
    tokens: list[Markup]
    going: Going | None
    striking: str | None
    """The verb for a click on an enemy."""
    enemies: list[str]
    may_run: bool
    may_sidestep: str | None
    turning: tuple[str, str, tuple[int, int]] | None
    """The verb, the fighter and the place of the handles that turn a token."""


def map_view(session: Session, screen: Screen, strike: Strike | None) -> MapView | None:
    """The game master's map, if there is one. `strike` is the attack that the panel offers."""
    fight = session.fight
    if fight.board is None:
        return None
    who = None if fight.waiting else fight.turn
    may_sidestep = LAYOUTS[fight.encounter.edition].may_sidestep
    parried = (f.name for f in fight.fighters.values() if may_sidestep(f))
    sidestepper = None if fight.waiting else next(parried, None)
    going = None
    if sidestepper and screen.opened == "sidestep":
        step = range_of(Scene(fight, sidestepper), 1)
        going = _going(session, "sidestep", sidestepper, Range(dict.fromkeys(step.costs, 0)))
    elif who:
        going = going_of(session, who, is_running=screen.opened == "run")

    blow = session.edition.strike(fight.fighters[who], who) if who else None
    offered = strike if screen.selected in ("", who) else None
    verb = offered.verb if offered else blow and session.language.verb_for(blow)
    targets = {t.name for t in offered.targets if not t.is_down} if who and offered else set()
    return MapView(
        ground=ground_of(fight.board),
        tokens=all_tokens(session, screen.selected, targets),
        going=going,
        striking=verb.word if verb else None,
        enemies=[enemy.name for enemy in fight.enemies(fight.fighters[who])] if who else [],
        may_run=bool(who and may_go(session, "run", who)),
        may_sidestep=sidestepper,
        turning=_turning(session, screen),
    )


def may_go(session: Session, verb: str, who: str) -> bool:
    return _is_open(session, verb, who, range_of(Scene(session.fight, who), 1))


def going_of(session: Session, who: str, *, is_running: bool = False) -> Going:
    reach = session.edition.range(session.fight, session.fight.fighters[who], is_running)
    return _going(session, "run" if is_running else "walk", who, reach)


def _is_open(session: Session, verb: str, who: str, reach: Range) -> bool:
    """Whether the rules let the fighter move so at all, tried on the cheapest hex."""
    return any(
        is_legal(session.edition, session.fight, session.fill(verb, who=[who], to=[written(at)]))
        for at in list(reach.costs)[:1]
    )


def _going(session: Session, verb: str, who: str, reach: Range) -> Going:
    if not _is_open(session, verb, who, reach):
        return Going(verb, who)
    now = {at: cost for at, cost in reach.costs.items() if cost <= reach.in_turn}
    later = {at: cost for at, cost in reach.costs.items() if cost > reach.in_turn}
    too_dear = min(list(reach.costs.values())[_MOST_COSTS_WRITTEN:], default=inf)
    costs = (numbers((at, n) for at, n in part.items() if n < too_dear) for part in (now, later))
    return Going(verb, who, outline(now), outline(later), *costs)


def _turning(session: Session, screen: Screen) -> tuple[str, str, tuple[int, int]] | None:
    """The handles that turn a token. Turning costs an action only while its form is open."""
    is_action = screen.opened == "turn"
    who = screen.selected or (session.fight.turn if is_action else None)
    fighter = session.fight.fighters.get(who or "")
    if fighter is None:
        return None
    return "turn" if is_action else "place", fighter.name, center(pose_of(fighter).at)
