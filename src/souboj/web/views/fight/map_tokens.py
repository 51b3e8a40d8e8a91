"""The fighters on the map, as the game master and as the players see them."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha1

from markupsafe import Markup

from souboj.abilities.either import AnyFight
from souboj.core.fight import AnyFighter, Status
from souboj.core.hexmap.geometry import Pose
from souboj.core.hexmap.scene import pose_of
from souboj.core.views import Gauge, Grid
from souboj.table.secrecy import Health, Seen, health_in, is_on_players_map, left_and_full
from souboj.table.session import Session
from souboj.table.tokens import initials, on_map
from souboj.web.rendering import fragment
from souboj.web.views.fight.hex_drawing import center, ground_of

_ENEMY_COLORS = 3
_PERCENT_OF_WORD = {Health.UNHURT: 100, Health.HURT: 75, Health.WOUNDED: 50, Health.FAILING: 20}


@dataclass(frozen=True, kw_only=True)
class Token:
    """All that is drawn of a fighter, so that an unchanged token is not rendered again."""

    name: str
    label: str
    pose: Pose
    side: int
    """The number of the side, for its color. 0 is the party."""
    status: Status
    health: Gauge | Grid | Health | None
    on_turn: bool
    is_unseen: bool = False
    is_selected: bool = False
    is_target: bool = False

    @property
    def key(self) -> str:
        return sha1(self.name.encode(), usedforsecurity=False).hexdigest()[:10]

    @property
    def percent(self) -> int | None:
        if isinstance(self.health, Health | None):
            return None if self.health is None else _PERCENT_OF_WORD[self.health]
        left, full = left_and_full(self.health)
        return max(0, 100 * left // max(1, full))


@lru_cache(maxsize=4096)
def _rendered(token: Token, lang: str) -> Markup:
    return fragment("map/token.html", lang, token=token, center=center(token.pose.at))


def _side_numbers(sides: Iterable[str]) -> dict[str, int]:
    return {side: 1 + n % _ENEMY_COLORS for n, side in enumerate(dict.fromkeys(sides))}


def all_tokens(session: Session, selected: str, targets: Container[str]) -> list[Markup]:
    fight, fighters = session.fight, on_map(session.fight)
    labels = initials(fighter.name for fighter in fighters)
    sides = _side_numbers(side for side in fight.sides if side != fight.party)
    health = {row["name"]: health_in(row) for row in session.status_rows()}

    def token(fighter: AnyFighter) -> Token:
        return Token(
            name=fighter.name,
            label=labels[fighter.name],
            pose=pose_of(fighter),
            side=sides.get(fighter.side, 0),
            status=fighter.status,
            health=health[fighter.name],
            on_turn=fighter.name == fight.turn,
            is_unseen=not fighter.in_sight,
            is_selected=fighter.name == selected,
            is_target=fighter.name in targets,
        )

    # A target's chance is written over its neighbors.
    in_layers = sorted(fighters, key=lambda fighter: fighter.name in targets)
    return [_rendered(token(fighter), session.speaker.lang) for fighter in in_layers]


def public_map(fight: AnyFight, rows: Sequence[Seen], lang: str, **drawn: object) -> Markup | None:
    """The players' map.

    Even letters and colors are chosen among those in sight. `drawn` is what lies on the ground.
    """
    if fight.board is None:
        return None
    known = {row.fighter.name: row for row in rows if is_on_players_map(row.fighter, row.face)}
    shown = [known[fighter.name] for fighter in on_map(fight) if fighter.name in known]
    labels = initials(row.name for row in shown)
    in_sight = (fighter for name, fighter in fight.fighters.items() if name in known)
    sides = _side_numbers(fighter.side for fighter in in_sight if fighter.side != fight.party)
    tokens = (
        Token(
            name=row.name,
            label=labels[row.name],
            pose=pose_of(row.fighter),
            side=sides.get(row.fighter.side, 0),
            status=row.fighter.status,
            health=row.health,
            on_turn=row.fighter.name == fight.turn,
        )
        for row in shown
    )
    pieces = [_rendered(token, lang) for token in tokens]
    return fragment("map/public.html", lang, ground=ground_of(fight.board), tokens=pieces, **drawn)
