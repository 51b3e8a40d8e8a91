"""Picking any number of targets: a fighter, a group or a side with a click each."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from souboj.language.figures import percent
from souboj.language.narration.areas import CROWD
from souboj.table.secrecy import health_in
from souboj.table.session import Session
from souboj.web.views.fight.aiming import Aiming
from souboj.web.views.screen import id_of

_NUMBERED = 9


class Choice(NamedTuple):
    name: str
    caption: str
    """The fighter's name; in a crowd, only the part that tells it from the others."""
    health: object
    chance: str
    is_chosen: bool
    is_down: bool
    key: int | None

    @property
    def id(self) -> str:
        return id_of(self.name)


class Group(NamedTuple):
    name: str
    """The crowd's name; empty for fighters who are listed one by one."""
    choices: list[Choice]


@dataclass(frozen=True)
class Picker:
    sides: dict[str, list[Group]]
    is_single: bool


def picker(session: Session, chosen: Collection[str], aiming: Aiming | None = None) -> Picker:
    """The targets to choose from, led by the sides that the ability is meant for."""
    fight, is_single = session.fight, bool(aiming and aiming.is_single)
    meant = aiming.meant if aiming else []
    first = {fight.fighters[name].side for name in meant}
    present = sorted(
        (fighter for fighter in fight.fighters.values() if fighter.present),
        key=lambda fighter: (fighter.side not in first, fight.sides.index(fighter.side)),
    )
    chances = aiming.chances((f.name for f in present), chosen) if aiming else {}
    health = {row["name"]: health_in(row) for row in session.status_rows()}
    sizes = Counter(fighter.group for fighter in present)
    sides: dict[str, dict[str, Group]] = {}
    for number, fighter in enumerate(present, 1):
        name = fighter.name
        crowd = fighter.profile.name if sizes[fighter.group] >= CROWD else ""
        choice = Choice(
            name=name,
            caption=name.removeprefix(crowd).strip() or "1",
            health=health[name],
            chance=percent(chances[name], session.speaker, 0) if name in chances else "",
            is_chosen=name in chosen,
            is_down=not fighter.on_feet,
            key=number if is_single and number <= _NUMBERED and name in meant else None,
        )
        groups = sides.setdefault(fighter.side, {})
        groups.setdefault(crowd, Group(crowd, [])).choices.append(choice)
    return Picker({side: list(groups.values()) for side, groups in sides.items()}, is_single)
