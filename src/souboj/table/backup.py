"""A fight, or everything, as a file that comes back the same."""

import base64
import hashlib
import json
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from souboj.editions.registry import EDITIONS
from souboj.errors import InputError, LimitError, SoubojError, StoreError
from souboj.limits import (
    BACKUP_BYTES,
    DAMAGED_IN_BACKUP,
    TABLES_IN_BACKUP,
    UNPACKED_FIGHTS_BYTES,
    VALUES_IN_BACKUP,
)
from souboj.messages import msg
from souboj.store.database import FORMAT_VERSION, Database, too_new
from souboj.store.entries import Entries, Entry
from souboj.store.fights import Fights, Heading, is_damage, reading
from souboj.store.soundness import is_name, is_sound_setting
from souboj.store.states import moved_from_parties
from souboj.table.stock import with_sizes_back
from souboj.table.vetting import require, vetted_entry, vetted_fight
from souboj.text import excerpt

_KINDS = ("fight", "library", "all")
"""The kinds of backup file. Only version 0.1.0 wrote `library`."""


@dataclass(frozen=True)
class BackedFight:
    heading: Heading
    start: str
    records: list[str]


@dataclass
class Backup:
    """What a file holds, tried out and fit to be stored."""

    edition: str | None = None
    rules: dict[str, dict[str, Any]] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    fights: list[BackedFight] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)
    """The names of what cannot be brought back."""

    @contextmanager
    def leaving_out(self, name: object) -> Iterator[None]:
        try:
            yield
        except Exception:  # made-up contents can fail in any way
            self.leave_out(name)

    def leave_out(self, name: object) -> None:
        if len(self.damaged) == DAMAGED_IN_BACKUP:
            raise _not_a_backup()
        self.damaged.append(excerpt(str(name)))


def export_fight(fights: Fights, number: int) -> bytes:
    heading = fights.heading(number)
    with reading():
        content = {
            "seed": heading.seed,
            "party": heading.party,
            "start": json.loads(fights.start_text(number)),
            "records": [json.loads(text) for text in fights.record_texts(number)],
        }
    return _packed("fight", content)


def export_all(database: Database) -> bytes:
    """A backup of everything.

    Each fight is compressed, or a few years of play would not fit in a file that opens.
    """
    entries, fights = Entries(database), Fights(database)
    damaged, packed = [*entries.damaged().values(), *fights.damaged().values()], []
    for heading in sorted(fights.headings(), key=lambda heading: heading.id):
        try:
            file = base64.b64encode(zlib.compress(export_fight(fights, heading.id))).decode()
        except StoreError as error:
            if not is_damage(error):
                raise
            damaged.append(heading.name)
        else:
            about = {"name": heading.name, "source": heading.source, "played": heading.played}
            packed.append({**about, "file": file})
    content = {
        "edition": database.setting("edition"),
        "rules": {edition: database.setting(f"rules.{edition}") for edition in EDITIONS},
        "entries": list(map(vars, entries.all())),
        "fights": packed,
        "damaged": damaged,
    }
    return _packed("all", content)


def read_backup(data: bytes) -> Backup:
    """Read and vet a backup. It touches no saved data, so it may run in another thread."""
    kind, content = _unpacked(data)
    backup = Backup()
    with backup.leaving_out(""):
        if kind == "fight":
            backup.fights.append(_fight(content, "", time.time()))
        else:
            _read_library(backup, content)
            _read_fights(backup, content["fights"] if kind == "all" else [])
            if kind == "library":
                mended = {entry.id: entry for entry in with_sizes_back(backup.entries)}
                backup.entries = [mended.get(entry.id, entry) for entry in backup.entries]
            moved = (*backup.entries, *moved_from_parties(backup.entries))
            backup.entries = list({entry.id: entry for entry in moved}.values())
            if backup.damaged and not (backup.entries or backup.fights):
                raise _not_a_backup()
            for name in content.get("damaged", ()):
                backup.leave_out(name)
        return backup
    raise _not_a_backup()


def _read_library(backup: Backup, content: dict[str, Any]) -> None:
    if is_sound_setting("edition", content["edition"]):
        backup.edition = content["edition"]
    backup.rules = {key: rules for key, rules in content["rules"].items() if rules is not None}
    require(all(is_sound_setting(f"rules.{key}", rules) for key, rules in backup.rules.items()))
    for row in content["entries"]:
        with backup.leaving_out(row["data"].get("name", row["id"])):
            backup.entries.append(vetted_entry(row))
    require(len({entry.id for entry in backup.entries}) == len(backup.entries))


def _read_fights(backup: Backup, rows: list[dict[str, Any]]) -> None:
    room = UNPACKED_FIGHTS_BYTES
    for row in rows:
        with backup.leaving_out(row["name"]):
            file = zlib.decompressobj().decompress(base64.b64decode(row["file"]), BACKUP_BYTES + 1)
            if (room := room - len(file)) > 0:
                backup.fights.append(_fight(_unpacked(file)[1], row["source"], row["played"]))
        require(room > 0)


def _fight(content: dict[str, Any], source: str, played: float) -> BackedFight:
    start, *records = (
        json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        for value in (content["start"], *content["records"])
    )
    fight, seed = vetted_fight(start, records), str(int(content["seed"]))
    name, edition = fight.encounter.name, fight.encounter.edition
    heading = Heading(0, name, edition, source, content["party"], seed, played, 0, False)
    require(heading.is_sound and is_name(source + heading.party) and fight.round.bit_length() < 64)
    return BackedFight(replace(heading, round=fight.round, decided=fight.decided), start, records)


def _checksum(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _packed(kind: str, content: object) -> bytes:
    head = {"souboj": kind, "format": FORMAT_VERSION, "sha256": _checksum(content)}
    return json.dumps({**head, "content": content}, separators=(",", ":")).encode()


def _unpacked(data: bytes) -> tuple[str, Any]:
    if len(data) > BACKUP_BYTES:
        raise LimitError(msg("A file may have at most {n} MB.", n=BACKUP_BYTES // 2**20))
    # Once read, each takes up to 30 times its size.
    if (
        data.count(b"[") + data.count(b"{") > TABLES_IN_BACKUP
        or data.count(b",") > VALUES_IN_BACKUP
    ):
        raise _not_a_backup()
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        file = json.loads(data)
        if file["format"] > FORMAT_VERSION:
            raise InputError(too_new())
        if file["souboj"] in _KINDS and file["sha256"] == _checksum(file["content"]):
            return file["souboj"], file["content"]
    raise _not_a_backup()


def _not_a_backup() -> SoubojError:
    return InputError(
        msg("This is not a backup of a fight or of the library, or it has been changed since.")
    )
