"""What a new ability or house rule begins as."""

from typing import Any

from souboj.core.catalog import read_toml
from souboj.store.entries import Entry
from souboj.table.gear_names import gear_in_use
from souboj.table.library import Library
from souboj.table.stock import worded
from souboj.text import fold

Pattern = dict[str, Any]
_BEGUN_FROM = ("abilities", "professions", "spells", "house_rules")


def patterns(edition: str, kind: str, lang: str) -> dict[str, Pattern]:
    """The ready patterns by English name. `kind` is `house_rules` or a kind of library entry."""
    rows = read_toml("table", "patterns")[edition].get(kind, ())
    return {worded(row["name"], "en"): worded(row, lang) for row in rows}


def begin_from(library: Library, name: str, lang: str) -> Pattern:
    """A condition that the pattern needs goes into the library, unless one of its name is there."""
    edition = library.edition
    known = (patterns(edition, kind, lang) for kind in _BEGUN_FROM)
    pattern = next((own[name] for own in known if name in own), {"name": ""})
    offered = {"conditions": list(patterns(edition, "conditions", lang).values())}
    present = {fold(entry.name) for entry in library.of("conditions")}
    for condition in gear_in_use(edition, offered, [pattern])["conditions"]:
        if fold(condition["name"]) not in present:
            library.save(Entry(edition, "conditions", dict(condition)))
    return pattern
