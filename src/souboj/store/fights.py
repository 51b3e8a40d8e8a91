"""Saved fights: how each began, and every record since."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from souboj.abilities.either import AnyFight
from souboj.core.commands import Command
from souboj.core.history import Record
from souboj.editions.registry import EDITIONS
from souboj.errors import NotFoundError, StaleError, StoreError
from souboj.messages import msg
from souboj.store import codec
from souboj.store.database import Database
from souboj.text import excerpt

_RECORDS_AT_ONCE = 500
_LATEST_TIME = 32e9
"""Windows knows no date after the year 3000."""
_COLUMNS = "id, name, edition, source, party, seed, played, round, decided"


@dataclass(frozen=True)
class Heading:
    id: int
    name: str
    edition: str
    source: str
    """What the fight was started from, so that starting it again resumes it."""
    party: str
    """The saved party that fights in it, if any."""
    seed: str
    played: float
    round: int
    decided: bool

    @property
    def is_sound(self) -> bool:
        texts = (self.name, self.edition, self.source, self.party, self.seed)
        return (
            all(isinstance(text, str) for text in texts)
            and all(isinstance(n, int | float) for n in (self.played, self.round, self.decided))
            and self.edition in EDITIONS
            and self.seed.removeprefix("-").isdecimal()
            and 0 <= self.played < _LATEST_TIME
        )


def stale() -> StaleError:
    return StaleError(msg("The fight has moved on, so this was not done. Look again and repeat."))


def written(record: Record) -> str:
    return codec.dumps((record.command, record.events))


def damaged_fight() -> StoreError:
    return StoreError(
        msg("This fight is damaged, or a newer Souboj saved it. It was left as it is.")
    )


def is_damage(error: StoreError) -> bool:
    """Whether the error is about one damaged fight, rather than the whole file."""
    return error.cause == damaged_fight().cause


@contextmanager
def reading() -> Iterator[None]:
    """Report a failure to decode or replay as a damaged fight.

    Neither consults a rule, so only the stored data can be at fault.
    """
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise damaged_fight() from error


def read(text: str) -> Any:
    with reading():
        return codec.loads(text)


def _record(text: str) -> Record:
    with reading():
        record = Record(*read(text))
    if not isinstance(record.command, Command):
        raise damaged_fight()
    return record


def _id(number: int) -> int | None:
    """The number, or None if it is too large for SQLite, as one from a URL may be."""
    return number if number.bit_length() < 64 else None


class Fights:
    def __init__(self, database: Database) -> None:
        self.database = database

    def headings(self) -> list[Heading]:
        """The one played last comes first."""
        return [heading for heading in self._headings() if heading.is_sound]

    def damaged(self) -> dict[int, str]:
        """The names of the fights too damaged to be listed, by number."""
        return {h.id: excerpt(str(h.name or h.id)) for h in self._headings() if not h.is_sound}

    def _headings(self) -> list[Heading]:
        rows = self.database.run(f"SELECT {_COLUMNS} FROM fights ORDER BY played DESC, id DESC")
        return [Heading(*row) for row in rows]

    def heading(self, number: int) -> Heading:
        for row in self.database.run(f"SELECT {_COLUMNS} FROM fights WHERE id = ?", [_id(number)]):
            if not (heading := Heading(*row)).is_sound:
                raise damaged_fight()
            return heading
        raise NotFoundError(msg("There is no such fight."))

    def unfinished(self, source: str) -> Heading | None:
        latest = next((h for h in self.headings() if h.source == source), None)
        return latest if latest and not latest.decided else None

    def create(self, start: AnyFight, seed: object, source: str = "", party: str = "") -> int:
        encounter = start.encounter
        stored = codec.dumps(replace(start, encounter=replace(encounter, warnings=())))
        now = time.time()
        return self.add(
            Heading(0, encounter.name, encounter.edition, source, party, str(seed), now, 0, False),
            stored,
        )

    def add(self, heading: Heading, start: str) -> int:
        """Store a new fight and return its number."""
        _, *values = vars(heading).values()
        self.database.run(
            "INSERT INTO fights VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", [*values, start]
        )
        return int(self.database.run("SELECT last_insert_rowid()")[0][0])

    def append(self, number: int, version: int, records: Sequence[Record], after: AnyFight) -> None:
        """Write records to the disk. `version` is how many records came before them."""
        with self.database.transaction():
            heading = replace(
                self.heading(number), played=time.time(), round=after.round, decided=after.decided
            )
            self.extend(heading, version, [written(record) for record in records])

    def extend(self, heading: Heading, version: int, texts: Sequence[str]) -> None:
        """Add records inside the caller's transaction. `heading` is as it will be after them."""
        if self.version(heading.id) != version:
            raise stale()
        self.database.run_each(
            "INSERT INTO records VALUES (?, ?, ?)",
            ((heading.id, position, text) for position, text in enumerate(texts, version + 1)),
        )
        self.database.run(
            "UPDATE fights SET played = ?, round = ?, decided = ? WHERE id = ?",
            [heading.played, heading.round, heading.decided, heading.id],
        )

    def touch(self, number: int) -> None:
        self.database.run("UPDATE fights SET played = ? WHERE id = ?", [time.time(), number])

    def delete(self, number: int) -> None:
        self.database.run("DELETE FROM fights WHERE id = ?", [_id(number)])

    def start_text(self, number: int) -> str:
        self.heading(number)
        return str(self.database.run("SELECT start FROM fights WHERE id = ?", [number])[0][0])

    def record_texts(self, number: int, after: int = 0) -> Iterator[str]:
        query = (
            "SELECT version, data FROM records WHERE fight = ? AND version > ? "
            f"ORDER BY version LIMIT {_RECORDS_AT_ONCE}"
        )
        while rows := self.database.run(query, [number, after]):
            for version, text in rows:
                if version != (after := after + 1):
                    raise damaged_fight()
                yield text

    def records(self, number: int, after: int = 0) -> Iterator[Record]:
        return map(_record, self.record_texts(number, after))

    def record(self, number: int, version: int) -> Record:
        query = "SELECT data FROM records WHERE fight = ? AND version = ?"
        with reading():
            return _record(self.database.run(query, [number, version])[0][0])

    def version(self, number: int) -> int:
        query = "SELECT coalesce(max(version), 0) FROM records WHERE fight = ?"
        return int(self.database.run(query, [number])[0][0])
