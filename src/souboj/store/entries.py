"""The rows of the library, as plain data in the shape of an encounter file."""

import json
import re
import secrets
from dataclasses import dataclass, field
from typing import Any

from souboj.errors import NotFoundError, StoreError
from souboj.messages import msg
from souboj.store.database import Database
from souboj.store.soundness import is_name, is_sound_entry, parsed
from souboj.text import excerpt

_NAME = re.compile(r'"name": ("[^"]*")')


def fresh_id() -> str:
    """A random id, so that entries from two laptops never collide."""
    return secrets.token_hex(8)


@dataclass(frozen=True)
class Entry:
    edition: str
    kind: str
    """`character`, `creature`, `party`, `encounter`, or a world's key such as `weapons`."""
    data: dict[str, Any]
    id: str = field(default_factory=fresh_id)

    @property
    def name(self) -> str:
        return str(self.data.get("name", ""))


class Entries:
    """A damaged row stays as it is, and only `damaged` lists it."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def all(self) -> list[Entry]:
        """The entries in the order in which they were first saved."""
        return self._where("1")

    def of(self, edition: str, *kinds: str) -> list[Entry]:
        marks = ", ".join("?" * len(kinds))
        return self._where(f"edition = ? AND kind IN ({marks})", edition, *kinds)

    def find(self, entry_id: str) -> Entry | None:
        return next(iter(self._where("id = ?", entry_id)), None)

    def get(self, entry_id: str) -> Entry:
        if entry := self.find(entry_id):
            return entry
        for (text,) in self.database.run("SELECT data FROM library WHERE id = ?", [entry_id]):
            cause = msg("The library's entry “{name}” is damaged.", name=_name_in(text, entry_id))
            raise StoreError(cause)
        raise NotFoundError(msg("The library has no such entry."))

    def put(self, entry: Entry) -> None:
        self.database.run(
            "INSERT INTO library VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE "
            "SET edition = excluded.edition, kind = excluded.kind, data = excluded.data",
            [entry.id, entry.edition, entry.kind, json.dumps(entry.data)],
        )

    def delete(self, entry_id: str) -> None:
        self.database.run("DELETE FROM library WHERE id = ?", [entry_id])

    def ids(self) -> set[str]:
        """The ids of all entries, damaged ones included."""
        return {key for (key,) in self.database.run("SELECT id FROM library")}

    def damaged(self) -> dict[int, str]:
        """What can be made out of the name of each, by its row."""
        rows = self.database.run("SELECT rowid, edition, kind, data, id FROM library")
        return {row[0]: _name_in(*row[3:]) for row in rows if _entry(*row[1:]) is None}

    def delete_row(self, row: int) -> None:
        self.database.run("DELETE FROM library WHERE rowid = ?", [row])

    def _where(self, condition: str, *values: str) -> list[Entry]:
        query = f"SELECT edition, kind, data, id FROM library WHERE {condition} ORDER BY rowid"
        return [entry for row in self.database.run(query, values) if (entry := _entry(*row))]


def _entry(edition: str, kind: str, text: str, key: str) -> Entry | None:
    data = parsed(text)
    is_sound = is_name(key) and is_sound_entry(edition, kind, data)
    return Entry(edition, kind, data, key) if is_sound else None


def _name_in(text: object, key: object) -> str:
    found = _NAME.search(text.decode(errors="replace") if isinstance(text, bytes) else str(text))
    return excerpt(str((found and parsed(found[1])) or key))
