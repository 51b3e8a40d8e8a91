"""The ready entries of a library, and keeping them up to date without undoing anyone's work.

A library's ledger has the digest of each ready entry as it was last offered. One that is in the
ledger and not in the library was deleted, and one that no longer has its digest was edited.
"""

import csv
import json
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from souboj.language.speaker import LANGUAGES
from souboj.store.database import Database
from souboj.store.entries import Entries, Entry
from souboj.store.soundness import gear_kinds
from souboj.table.gear_names import gear_named_by, names_of_gear
from souboj.text import fold

DATA = Path(__file__).with_name("data")
_BEFORE_LEDGERS = DATA / "before_ledgers.csv"


def stock_entries(edition: str, lang: str) -> Iterator[Entry]:
    """The ready library's entries, each after what it names: conditions, abilities, other gear.

    Fighters and plans come last.
    """
    tables = tomllib.loads(_text_of(DATA / f"{edition}.toml"))

    def key(name: str) -> str:
        """An id that is the same on every laptop, so that a restore doubles nothing."""
        return f"{edition}-{fold(worded(name, 'en'))}"

    def entry(kind: str, table: dict[str, Any], prefix: str = "") -> Entry:
        return Entry(edition, kind, worded(table, lang), key(prefix + table["name"]))

    for kind in dict.fromkeys(("conditions", "abilities", *gear_kinds(edition))):
        yield from (entry(kind, table, f"{kind}.") for table in tables.get(kind, ()))
    yield from (entry("character", table) for table in tables["characters"])
    yield from (entry("creature", table) for table in tables["creatures"])
    for party in tables["parties"]:
        yield entry("party", {**party, "members": [key(name) for name in party["members"]]})
    for table in tables["encounters"]:
        party = key(table.get("party", tables["parties"][0]["name"]))
        enemies = [{"id": key(row["name"]), "count": row["count"]} for row in table["enemies"]]
        yield entry("encounter", {**table, "party": party, "enemies": enemies})


def is_up_to_date(database: Database, edition: str) -> bool:
    ledger = database.setting(f"ready.{edition}")
    return ledger is not None and ledger["version"] == _version_of(DATA / f"{edition}.toml")


def take_due(database: Database, edition: str, lang: str) -> list[Entry]:
    """The new entries and the improved ones, to be put in within the same transaction.

    They are in the language of the library's other ready entries, since gear goes by its name.
    """
    entries = Entries(database)
    own = {entry.id: entry for entry in entries.all() if entry.edition == edition}
    ledger = database.setting(f"ready.{edition}") or _first_ledger(database, edition, own, lang)
    offered, there = dict(ledger["offered"]), entries.ids()
    ready = list(stock_entries(edition, ledger["lang"]))
    gone = [entry for entry in ready if entry.id in offered and entry.id not in own]
    due = []
    for entry in ready:
        old = own.get(entry.id)
        is_new = entry.id not in offered and entry.id not in there
        is_untouched = old is not None and digest(old) in (offered.get(old.id), *_released(old.id))
        is_due = is_new or (is_untouched and old != entry)
        if is_due and _has_all_it_names(entry, own, gone):
            own[entry.id] = entry
            due.append(entry)
        elif entry.id not in own:
            gone.append(entry)
        if own.get(entry.id) == entry or entry.id not in offered:
            offered[entry.id] = digest(entry)
    version = _version_of(DATA / f"{edition}.toml")
    database.set(f"ready.{edition}", {**ledger, "version": version, "offered": offered})
    return due


def digest(entry: Entry) -> str:
    return _hashed(json.dumps(entry.data, sort_keys=True))


def _first_ledger(
    database: Database, edition: str, own: Mapping[str, Entry], lang: str
) -> dict[str, Any]:
    """The ledger for a library that has none: a new one, an old one or a restored one."""
    if not database.setting(f"stocked.{edition}"):
        return {"lang": lang, "offered": {}}
    ready = {each: list(stock_entries(edition, each)) for each in LANGUAGES}
    names = Counter(
        each for each in ready for e in ready[each] if e.id in own and own[e.id].name == e.name
    )
    ids = [entry.id for entry in ready["en"]]
    has_later_ones = any(key in own and not _released(key) for key in ids)
    return {
        "lang": max(ready, key=lambda each: (names[each], each == lang)),
        "offered": {key: "" for key in ids if has_later_ones or _released(key)},
    }


def _has_all_it_names(entry: Entry, own: Mapping[str, Entry], deleted: list[Entry]) -> bool:
    """Whether the entry names nothing that is missing from the library."""
    data, edition = entry.data, entry.edition
    enemies = (row["id"] for row in data.get("enemies", ()))
    ids = {*data.get("members", ()), *enemies, *filter(None, [data.get("party")])}
    kinds = gear_kinds(edition)

    def names_of(entries: Iterable[Entry]) -> set[Any]:
        gear = (e for e in entries if e.kind in kinds)
        return {name for e in gear for name in names_of_gear(edition, e.kind, e.data)}

    missing = names_of(deleted) - names_of(own.values())
    return ids <= own.keys() and missing.isdisjoint(gear_named_by(edition, data))


def _released(key: str) -> list[str]:
    """The digests that an entry had in the releases that kept no ledger."""
    return _before_ledgers().get(key, [])


@cache
def _before_ledgers() -> dict[str, list[str]]:
    with _BEFORE_LEDGERS.open(encoding="utf-8", newline="") as file:
        return {row["id"]: row["digests"].split() for row in csv.DictReader(file)}


@cache
def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@cache
def _version_of(path: Path) -> str:
    return _hashed(_text_of(path))


def _hashed(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def with_sizes_back(entries: Iterable[Entry]) -> list[Entry]:
    """The ready classic creatures with the size put back that version 0.1.0 erased on saving."""
    bare = [e for e in entries if e.id.startswith("classic-") and "size" not in e.data]
    ready = stock_entries("classic", "en") if bare else ()
    sizes = {entry.id: entry.data["size"] for entry in ready if "size" in entry.data}
    return [replace(e, data={**e.data, "size": sizes[e.id]}) for e in bare if e.id in sizes]


def worded(value: Any, lang: str) -> Any:
    """The value with each `English|Czech` text reduced to the half for `lang`."""
    if isinstance(value, dict):
        return {key: worded(item, lang) for key, item in value.items()}
    if isinstance(value, list):
        return [worded(item, lang) for item in value]
    return value.split("|")[-1 if lang == "cs" else 0] if isinstance(value, str) else value
