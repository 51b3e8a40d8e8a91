"""The order of play, as the game master and as the players see it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from souboj.core.fight import Fighter, Status
from souboj.core.views import Row
from souboj.table.secrecy import Seen, health_in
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
    """In a folded group."""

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


@lru_cache(maxsize=4096)
def _rendered(line: Line, lang: str) -> Markup:
    return fragment("fight/row.html", lang, line=line)


def _notes(row: Row, lang: str) -> tuple[str, ...]:
    word = environment(lang).filters["say"]
    notes: Any = row["notes"]
    gap = f"{row['gap']}\xa0m" if row.get("gap") else None
    return tuple(word(n) for n in (*notes, row.get("activity"), row.get("weapon"), gap) if n)


def full_order(session: Session, screen: Screen, claimed: set[str]) -> list[Block]:
    fight, lang = session.fight, session.speaker.lang
    groups = {members[0].group: (members, folded) for members, folded in screen.groups(fight)}
    select = screen.at_rest.url() + "&selected="
    blocks: list[Block] = []
    begun: dict[tuple[str, str], Block] = {}
    for row in session.status_rows():
        fighter = fight.fighters[str(row["name"])]
        members, is_folded = groups[fighter.group]
        line = Line(
            name=fighter.name,
            status=fighter.status,
            health=health_in(row),
            initiative=row["initiative"],
            actions=row["actions"],
            notes=_notes(row, lang),
            is_ours=fighter.side == fight.party,
            on_turn=fighter.name == fight.turn,
            select=select,
            is_selected=fighter.name == screen.selected,
            marks=_marks(fighter, claimed),
            short_name=(fighter.name.removeprefix(fighter.profile.name) or "1") * is_folded,
        )
        if is_folded and fighter.group in begun:
            begun[fighter.group].lines.append(_rendered(line, lang))
            continue
        leads = len(members) > 1 and fighter.group not in begun
        standing = sum(member.fighting for member in members) if leads else 0
        blocks.append(
            Block([_rendered(line, lang)], fighter.profile.name * leads, standing, is_folded)
        )
        begun[fighter.group] = blocks[-1]
    return blocks


def _marks(fighter: Fighter[Any], claimed: set[str]) -> tuple[str, ...]:
    profile = fighter.profile
    marks = {
        "hidden": profile.hidden,
        "typed": profile.dice == "typed",
        "phone": fighter.name in claimed,
    }
    return tuple(mark for mark, applies in marks.items() if applies)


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
