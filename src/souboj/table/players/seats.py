"""Which phone has which character, and asking that phone for dice and defenses."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from typing import Any, NamedTuple

from souboj.abilities.either import AnyEdition, AnyFight
from souboj.abilities.lore import AnyEncounter
from souboj.core.encounter import DiceMode
from souboj.core.settings import with_setting
from souboj.editions.registry import EDITIONS
from souboj.errors import DeniedError, InputError
from souboj.messages import msg
from souboj.store.database import Database
from souboj.table.saved import SavedSession


class Seats:
    """A claim lasts from fight to fight."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.claims: dict[str, str] = database.setting("claims", {})

    def holders(self, fight: AnyFight) -> dict[str, str]:
        """The seat of each claimed character, by the name that it has now."""
        party = (f for f in fight.fighters.values() if f.side == fight.party)
        return {f.name: self.claims[f.first_name] for f in party if f.first_name in self.claims}

    def offered(self, fight: AnyFight) -> dict[str, bool]:
        """Each character that players can see, and whether it is free."""
        party = (f for f in fight.fighters.values() if f.side == fight.party)
        return {f.name: f.first_name not in self.claims for f in party if not f.profile.hidden}

    def free(self, fight: AnyFight) -> list[str]:
        return [name for name, is_free in self.offered(fight).items() if is_free]

    def of(self, seat: str, fight: AnyFight) -> list[str]:
        return [name for name, holder in self.holders(fight).items() if holder == seat]

    def claim(self, seat: str, name: str, fight: AnyFight) -> None:
        if name not in (*self.free(fight), *self.of(seat, fight)):
            raise DeniedError(msg("That character is not free. The game master can release it."))
        self._keep({**self.claims, fight.fighters[name].first_name: seat})

    def release(self, name: str) -> None:
        self._keep({other: seat for other, seat in self.claims.items() if other != name})

    def _keep(self, claims: dict[str, str]) -> None:
        self._database.set("claims", claims)
        self.claims = claims


class Asking(NamedTuple):
    """The tactic that chooses a defense: its key, its value for asking, and its default's name."""

    key: str
    ask: Enum
    usual: str

    @classmethod
    def of(cls, edition: AnyEdition) -> "Asking":
        key = next(key for key in ("parrying", "defending") if key in edition.settings)
        policy: Any = edition.settings[key]
        return cls(key, policy.ASK, policy(0).name)

    @property
    def settings(self) -> dict[str, Enum]:
        """The settings under which a player is asked for dice and for the defense."""
        return {"dice": DiceMode.TYPED, self.key: self.ask}

    def present(self, profile: Any) -> dict[str, Enum]:
        """What the profile has in their place."""
        return {"dice": profile.dice, self.key: getattr(profile.tactics, self.key)}


def _as_typed(settings: dict[str, Enum]) -> list[str]:
    return [f"{key} {value.name}" for key, value in settings.items()]


Before = dict[str, list[str]]
"""The settings that each character had until it was claimed, by its first name."""


def seated(encounter: AnyEncounter, claimed: Container[str]) -> tuple[AnyEncounter, Before]:
    """The encounter with claimed characters set to be asked, and their earlier settings."""
    asking, party = Asking.of(EDITIONS[encounter.edition].rules), encounter.profiles[0].side
    before, profiles = {}, []
    for profile in encounter.profiles:
        asked = profile
        if profile.side == party and profile.name in claimed:
            before[profile.name] = _as_typed(asking.present(profile))
            for key, value in asking.settings.items():
                asked = with_setting(asked, key, value)
        profiles.append(asked)
    return replace(encounter, profiles=tuple(profiles)), before


class Seating:
    """Keeps one fight in step with the claims, which may change while it cannot."""

    def __init__(self, database: Database, session: SavedSession) -> None:
        self._database, self._session = database, session
        self._claims = Seats(database).claims
        self._stored: Before = database.setting(self.key(session.history.id), {})
        self._before = dict(self._stored)

    @staticmethod
    def key(fight: int) -> str:
        return f"seated.{fight}"

    def follow(self) -> None:
        """Ask those who were claimed, and give the released their settings back."""
        session = self._session
        for name, setting in () if session.fight.waiting else self._changes():
            with suppress(InputError):  # a damaged setting must not stop the fight
                session.submit(session.fill("set", fighters=[name], setting=[setting]))

    def keep(self) -> None:
        """Store the earlier settings. Call it once the fight's commands are saved."""
        if self._before != self._stored:
            self._database.set(self.key(self._session.history.id), self._before)

    def _changes(self) -> Iterator[tuple[str, str]]:
        fight, asking = self._session.fight, Asking.of(self._session.edition)
        for fighter in fight.fighters.values():
            is_claimed = fighter.side == fight.party and fighter.first_name in self._claims
            if is_claimed == (fighter.first_name in self._before):
                continue
            present = _as_typed(asking.present(fighter.profile))
            if is_claimed:
                self._before[fighter.first_name], wanted = present, _as_typed(asking.settings)
            else:
                wanted = self._before.pop(fighter.first_name)
            yield from ((fighter.name, setting) for setting in wanted if setting not in present)
