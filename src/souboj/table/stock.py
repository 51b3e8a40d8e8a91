"""The ready characters, creatures, party and encounters that a new library starts with."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from souboj.messages import msg
from souboj.store.database import Database
from souboj.store.entries import Entries, Entry
from souboj.text import fold


def stock_entries(edition: str, lang: str) -> Iterator[Entry]:
    text = (Path(__file__).with_name("data") / f"{edition}.toml").read_text(encoding="utf-8")
    tables = tomllib.loads(text)

    def key(name: str) -> str:
        """The same on every laptop, so that a restored library doubles nothing."""
        return f"{edition}-{fold(_worded(name, 'en'))}"

    def entry(kind: str, table: dict[str, Any]) -> Entry:
        return Entry(edition, kind, _worded(table, lang), key(table["name"]))

    yield from (entry("character", table) for table in tables["characters"])
    yield from (entry("creature", table) for table in tables["creatures"])
    (party,) = tables["parties"]
    yield entry("party", {**party, "members": [key(name) for name in party["members"]]})
    for table in tables["encounters"]:
        enemies = [{"id": key(row["name"]), "count": row["count"]} for row in table["enemies"]]
        yield entry("encounter", {**table, "party": key(party["name"]), "enemies": enemies})


def with_sizes_back(entries: Iterable[Entry]) -> list[Entry]:
    """The ready classic creatures that have no size, with it. Version 0.1.0 erased it on saving."""
    bare = [e for e in entries if e.id.startswith("classic-") and "size" not in e.data]
    ready = stock_entries("classic", "en") if bare else ()
    sizes = {entry.id: entry.data["size"] for entry in ready if "size" in entry.data}
    return [replace(e, data={**e.data, "size": sizes[e.id]}) for e in bare if e.id in sizes]


def give_sizes_back(database: Database) -> None:
    """Once, since from then on a creature without a size is meant so."""
    if database.setting("sized"):
        return
    entries = Entries(database)
    with database.transaction():
        mended = with_sizes_back(entries.of("classic", "creature"))
        for entry in mended:
            entries.put(entry)
        database.set("sized", True)
    if mended:
        database.notices["sizes"] = msg(
            "These ready creatures had lost their size, and have it back: {names}.",
            names=tuple(entry.name for entry in mended),
        )


def _worded(value: Any, lang: str) -> Any:
    """Of each text written as `English|Czech`, one half."""
    if isinstance(value, dict):
        return {key: _worded(item, lang) for key, item in value.items()}
    if isinstance(value, list):
        return [_worded(item, lang) for item in value]
    return value.split("|")[-1 if lang == "cs" else 0] if isinstance(value, str) else value
