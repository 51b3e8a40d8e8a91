"""What a page is looking at. It is part of each address, so tabs are independent."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Self
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from souboj.abilities.either import AnyFight, AnyHistory
from souboj.core.commands import Command
from souboj.core.fight import AnyFighter

_FOLDED_FROM = 4


@dataclass(frozen=True)
class Screen:
    fight: int | None
    """The fight's number; None on a phone, which shows the open fight."""
    selected: str = ""
    opened: str = ""
    """The verb whose form is shown."""
    picked: str = ""
    """The ability, the spell or the key that the form is for."""
    flipped: tuple[str, ...] = ()
    """Small groups that are folded, and large ones that are not."""
    draft: str = ""
    """What the open form holds so far, which decides the rest of it. It is in no address."""
    moment: str = ""
    """Goes into the ids of forms whose fight has no history to make them from."""

    @classmethod
    def read(cls, fight: int | None, query: QueryParams) -> Self:
        given = {key: query.get(key, "") for key in ("selected", "opened", "picked", "draft")}
        return cls(fight, flipped=tuple(query.getlist("flipped")), **given)

    def drafted(self, form: str) -> QueryParams:
        """The fields typed so far; empty unless the draft is of this form."""
        draft = QueryParams(self.draft)
        return draft if draft.get("form") == form else QueryParams()

    @property
    def at_rest(self) -> "Screen":
        return Screen(self.fight, flipped=self.flipped)

    def url(self, resource: str = "table", **changes: object) -> str:
        state = {key: getattr(self, key) for key in ("selected", "opened", "picked", "flipped")}
        return _url(self.fight, resource, **(state | changes))

    def flipping(self, group: str) -> str:
        return self.url(flipped=tuple(sorted({group} ^ set(self.flipped))))

    def groups(self, fight: AnyFight) -> list[tuple[list[AnyFighter], bool]]:
        """The copies of each fighter, and whether they are folded."""
        groups: dict[tuple[str, str], list[AnyFighter]] = {}
        for fighter in fight.fighters.values():
            groups.setdefault(fighter.group, []).append(fighter)
        return [
            (members, len(members) > 1 and (len(members) >= _FOLDED_FROM) != (name in self.flipped))
            for (_, name), members in groups.items()
        ]


@lru_cache(maxsize=1024)
def _url(fight: int | None, resource: str, **state: object) -> str:
    given = {key: value for key, value in state.items() if value}
    root = "/play" if fight is None else f"/fights/{fight}"
    return f"{root}/{resource}?{urlencode(given, doseq=True)}"


def form_id(history: AnyHistory, name: str, ended_by: tuple[type[Command], ...]) -> str:
    """It lasts until one of these commands, and so does whatever is typed into the form.

    An undo of that command brings the id back, and the typed dice with it.
    """
    return f"{id_of(name)}-{history.steps_through(*ended_by)}"


def id_of(name: str) -> str:
    """A name, fit for an id and for the selectors that scripts make of ids."""
    return re.sub(r"[^a-zA-Z0-9_-]", lambda sign: f"_{ord(sign[0]):x}", name)
