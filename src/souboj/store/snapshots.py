"""What spares replaying a long fight. It is only a cache: any of it may be missing or torn."""

import hashlib
import sys
import zlib
from array import array
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from souboj.abilities.either import AnyFight
from souboj.store import codec
from souboj.store.database import Database
from souboj.version import __version__

_OUTLINE = -1
"""The step index under which the outline is stored."""
_WORD = "I"


@cache
def kinds() -> list[type]:
    """An outline names a command's class by its place here."""
    return list(codec.stored_classes().values())


@cache
def release() -> str:
    """A digest that marks this release's snapshots, since another's may have other fields."""
    shapes = [
        (tag, getattr(kind, "__annotations__", {}).keys())
        for tag, kind in codec.stored_classes().items()
    ]
    return hashlib.sha256(repr((__version__, sys.byteorder, shapes)).encode()).hexdigest()[:16]


@dataclass
class Outline:
    """Which records make which step, at a few bytes each."""

    versions: "array[int]" = field(default_factory=lambda: array(_WORD))
    """The versions of all the steps' records, in order."""
    ends: "array[int]" = field(default_factory=lambda: array(_WORD))
    """Where each step's versions end."""
    kinds: "array[int]" = field(default_factory=lambda: array(_WORD))
    """The class of each step's command, as its place in `kinds()`."""

    def of(self, index: int) -> "array[int]":
        return self.versions[self.ends[index - 1] if index else 0 : self.ends[index]]

    def last_of(self, index: int) -> int:
        """The version of the step's last record, which no other step ever ends with."""
        return self.versions[self.ends[index] - 1]

    def put(self, index: int, version: int, kind: type, *, amends: bool) -> None:
        kept = index + amends
        del self.versions[self.ends[kept - 1] if kept else 0 :]
        del self.ends[index:], self.kinds[index:]
        self.versions.append(version)
        self.ends.append(len(self.versions))
        self.kinds.append(kinds().index(kind))

    def copy(self) -> "Outline":
        return Outline(self.versions[:], self.ends[:], self.kinds[:])


class Snapshots:
    """The cached outline and states of one fight."""

    def __init__(self, database: Database, fight: int) -> None:
        self._database, self._fight = database, fight

    def outline(self, newest: int) -> tuple[Outline, int, int]:
        """The outline, the version at which it was made, and the number of steps then done."""
        words = array(_WORD, self._get(_OUTLINE, 0) or b"")
        if not words or words[0] > newest:
            return Outline(), 0, 0
        (version, done, n), rest = words[:3], words[3:]
        return Outline(rest[2 * n :], rest[:n], rest[n : 2 * n]), version, done

    def keep_outline(self, outline: Outline, version: int, done: int) -> None:
        head = array(_WORD, (version, done, len(outline.ends)))
        self._put(_OUTLINE, 0, (head + outline.ends + outline.kinds + outline.versions).tobytes())

    def fight(self, index: int, version: int) -> AnyFight | None:
        """The cached fight after that step, if the step still ends with that record."""
        data = self._get(index, version)
        return codec.loads(data.decode()) if data else None

    def keep_fight(self, index: int, version: int, fight: AnyFight) -> None:
        if not self._get(index, version):
            self._put(index, version, codec.dumps(fight).encode())

    def _get(self, index: int, version: int) -> bytes | None:
        query = (
            "SELECT data FROM snapshots "
            "WHERE fight = ? AND step = ? AND version = ? AND release = ?"
        )
        for (data,) in self._database.run(query, [self._fight, index, version, release()]):
            with suppress(zlib.error, TypeError):  # zlib has a checksum
                return zlib.decompress(data)
        return None

    def _put(self, index: int, version: int, data: bytes) -> None:
        self._database.run(
            "INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?, ?)",
            [self._fight, index, version, release(), zlib.compress(data, 1)],
        )
