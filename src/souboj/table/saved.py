"""A fight whose every command is on the disk before anyone hears of it."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from souboj.abilities.either import AnyEdition, AnyFight, AnyHistory
from souboj.abilities.lore import AnyEncounter
from souboj.core.commands import Answer, Command
from souboj.core.decide import apply, begin
from souboj.core.history import Record
from souboj.dice.generator import seed_or_fresh, stream_key
from souboj.editions.registry import EDITIONS
from souboj.formats.encounter import to_data
from souboj.store.fights import Fights, damaged_fight, read, reading, stale
from souboj.store.line import StoredLine
from souboj.table.session import Session

_SPELL_KEYS = (
    *("name", "mana", "time", "range", "damage", "healing", "rounds"),
    *("attack", "defense", "initiative", "save", "type", "concentration"),
)
"""A source is stored, so the order of keys that goes into it must stay as it was released."""


def source_of(origin: Path | str, encounter: AnyEncounter) -> str:
    """A digest of a file or entry and its contents, so that an edited encounter starts anew."""
    place = str(origin.resolve()) if isinstance(origin, Path) else origin
    data = to_data(encounter)
    if spells := data.get("spells"):
        data["spells"] = [{k: own[k] for k in _SPELL_KEYS if k in own} | own for own in spells]
    # Nor is a fight resumed once its party has gone on to the camp.
    revisions = [revision for _, _, revision in encounter.cast if revision]
    return hashlib.sha256(json.dumps([place, data, *revisions]).encode()).hexdigest()


class SavedHistory(AnyHistory):
    def __init__(self, fights: Fights, number: int) -> None:
        self.id = number
        self.heading = fights.heading(number)
        self._fights = fights
        self._is_saving = False
        with reading():
            super().__init__(read(fights.start_text(number)))
            if self.start.encounter.edition not in EDITIONS:
                raise damaged_fight()
        self._line = self._stored = StoredLine(fights, number, self.start)
        self._done = self._stored.done_at_first
        self.fight = self.before(self._done)
        self.catch_up()

    @classmethod
    def create(
        cls,
        fights: Fights,
        encounter: AnyEncounter,
        source: str,
        *,
        seed: int | None = None,
        party: str = "",
    ) -> Self:
        seed = seed_or_fresh(seed)
        start = begin(EDITIONS[encounter.edition].rules, encounter, stream_key(seed))
        return cls(fights, fights.create(start, seed, source, party))

    def catch_up(self) -> bool:
        """Take in what another process has added to the same fight. True if there was any."""
        version = self.version
        if self._is_saving:
            return False
        if self._fights.version(self.id) > version:
            with reading():
                for record in self._fights.records(self.id, version):
                    self.append(record)
                    self._stored.saved()
        self._stored.keep_snapshots(self._done)
        return self.version > version

    def as_seen(self, version: int | None) -> AnyFight:
        """The fight that a command was meant for, if nothing but answers have come since."""
        if version is None or version == self.version:
            return self.fight
        if not (0 <= version < self.version and self.fight.waiting):
            raise stale()
        records, unseen = self.records, 0
        for index in reversed(range(version, self.version)):
            if not isinstance((record := records[index]).command, Answer):
                raise stale()
            unseen += len(record.events)
        return apply(self.before(len(self.steps) - 1), self.steps[-1].events[:-unseen])

    @contextmanager
    def saving(self) -> Iterator[None]:
        """The commands inside are saved together, or else none of them has happened."""
        if self._is_saving:
            yield
            return
        version, self._is_saving = self.version, True
        try:
            with self.atomic():
                yield
                self._fights.append(self.id, version, self.records[version:], self.fight)
        finally:
            self._is_saving = False
        self._stored.saved()
        self._stored.keep_snapshots(self._done)

    def do(self, edition: AnyEdition, command: Command, *, ask: bool = False) -> Record:
        with self.saving():
            return super().do(edition, command, ask=ask)


class SavedSession(Session):
    """A session of a saved fight. Several sessions may share one history."""

    history: SavedHistory

    def __init__(self, history: SavedHistory, *, lang: str | None, ask: bool) -> None:
        super().__init__(history, int(history.heading.seed), lang=lang, ask=ask)

    def catch_up(self) -> bool:
        return self.history.catch_up()
