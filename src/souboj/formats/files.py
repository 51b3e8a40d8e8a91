"""Encounters on disk. Only here does a path in a file lead to another file."""

from pathlib import Path

from souboj.abilities.lore import AnyEncounter
from souboj.errors import located
from souboj.formats.encoding import read_text
from souboj.formats.encounter import (
    ENCOUNTER_SUFFIXES,
    Entry,
    entries_of,
    has_sources,
    parse,
    without_errors,
)


def load(path: str | Path) -> AnyEncounter:
    """Read an encounter, stat blocks or a spreadsheet, with the fighters that it pulls in."""
    with located(str(path)):
        return without_errors(*load_entries(Path(path)))


def load_entries(path: Path) -> tuple[AnyEncounter, list[Entry]]:
    raw = parse(read_text(path)) if path.suffix.lower() in ENCOUNTER_SUFFIXES else None
    if raw is not None and not has_sources(raw):
        return entries_of(raw)

    from souboj.formats import inclusion  # noqa: PLC0415 - a plain encounter needs no importer

    return inclusion.imported(path) if raw is None else inclusion.with_sources(raw, path.parent)
