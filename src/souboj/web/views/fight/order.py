"""The order of play, as the game master and as the players see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from souboj.core.fight import AnyFighter, Status
from souboj.core.views import Row
from souboj.table.secrecy import Seen, faces_now, health_in
from souboj.table.session import Session
from souboj.web.rendering import environment, fragment
from souboj.web.views.screen import Screen


class Line(NamedTuple):
    """All that a row shows, already worded, so that an unchanged row is not rendered again."""

    name: str
    status: Status
    health: object
    initiative: object
    actions: object
    notes: tuple[str, ...]
    is_ours: bool
    on_turn: bool
    select: str = ""
    """The address that selects a fighter, but for the name."""
    is_selected: bool = False
    marks: tuple[str, ...] = ()
    short_name: str = ""
    """The name to show in a folded group."""
    known_as: str | None = None
    """What the players call one with an alias."""

    @property
    def url(self) -> str:
        return self.select and self.select + quote(self.name, safe="")


@dataclass(frozen=True)
class Block:
    """One fighter's row, or a folded group's."""

    lines: list[Markup]
    group: str = ""
    standing: int = 0
    is_folded: bool = False
    is_ours: bool = False


@lru_cache(maxsize=4096)
def _rendered(line: Line, lang: str) -> Markup:
    return fragment("fight/row.html", lang, line=line)


def _notes(row: Row, lang: str) -> tuple[str, ...]:
    word = environment(lang).filters["say"]
    notes: Any = row["notes"]
    gap = f"{row['gap']}\xa0m" if row.get("gap") else None
    return tuple(word(n) for n in (*notes, row.get("activity"), row.get("weapon"), gap) if n)


class _Listed(NamedTuple):
    """All that the game master's row of one fighter is made from."""

    row: Row
    fighter: AnyFighter
    is_ours: bool
    on_turn: bool
    select: str
    is_selected: bool
    is_connected: bool | None
    """Whether its player's phone is connected; None if no player has claimed it."""
    known_as: str | None
    is_folded: bool

    def __hash__(self) -> int:
        """The fighter's identity, which lasts until something happens to it. A row has no hash."""
        return id(self.fighter)


@lru_cache(maxsize=2048)
def _own_row(listed: _Listed, lang: str) -> Markup:
    row, fighter, profile = listed.row, listed.fighter, listed.fighter.profile
    marks = {
        "hidden": profile.hidden,
        "typed": profile.dice == "typed",
        "phone": listed.is_connected,
        "away": listed.is_connected is False,
    }
    line = Line(
        name=fighter.name,
        status=fighter.status,
        health=health_in(row),
        initiative=row["initiative"],
        actions=row["actions"],
        notes=_notes(row, lang),
        known_as=listed.known_as,
        is_ours=listed.is_ours,
        on_turn=listed.on_turn,
        select=listed.select,
        is_selected=listed.is_selected,
        marks=tuple(mark for mark, applies in marks.items() if applies),
        short_name=(fighter.name.removeprefix(profile.name) or "1") if listed.is_folded else "",
    )
    return _rendered(line, lang)


def full_order(
    session: Session, screen: Screen, connected: Mapping[str, bool]
) -> list[list[Block]]:
    """The order of play, in runs of the party and of the others.

    The others' give way when room is short.
    """
    blocks = _blocks(session, screen, connected)
    return [list(run) for _, run in groupby(blocks, lambda block: block.is_ours)]


def _blocks(session: Session, screen: Screen, connected: Mapping[str, bool]) -> list[Block]:
    fight, lang, party = session.fight, session.speaker.lang, session.fight.party
    groups = {members[0].group: (members, folded) for members, folded in screen.groups(fight)}
    select = screen.at_rest.url() + "&selected="
    has_aliases = any(fighter.profile.alias for fighter in fight.fighters.values())
    looks = faces_now(session.history) if has_aliases else {}
    blocks: list[Block] = []
    begun: dict[tuple[str, str], Block] = {}
    for row in session.status_rows():
        fighter = fight.fighters[name := str(row["name"])]
        members, is_folded = groups[group := fighter.group]
        listed = _Listed(
            row,
            fighter,
            is_ours=fighter.side == party,
            on_turn=name == fight.turn,
            select=select,
            is_selected=name == screen.selected,
            is_connected=connected.get(name),
            known_as=looks[name].name if fighter.profile.alias else None,
            is_folded=is_folded,
        )
        line = _own_row(listed, lang)
        if is_folded and group in begun:
            begun[group].lines.append(line)
            continue
        leads = len(members) > 1 and group not in begun
        standing = sum(member.fighting for member in members) if leads else 0
        begun[group] = Block(
            [line], fighter.profile.name if leads else "", standing, is_folded, listed.is_ours
        )
        blocks.append(begun[group])
    return blocks


def public_order(rows: list[Seen], turn: str | None, lang: str) -> list[Markup]:
    lines = (
        Line(
            name=seen.name,
            status=seen.fighter.status,
            health=seen.health,
            initiative=seen.row.get("initiative"),
            actions=seen.row.get("actions"),
            notes=_notes(seen.row, lang),
            is_ours=seen.face.is_ours,
            on_turn=seen.fighter.name == turn,
        )
        for seen in rows
    )
    return [_rendered(line, lang) for line in lines]
