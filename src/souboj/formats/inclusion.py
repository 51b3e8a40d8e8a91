"""Fighters that an encounter pulls `from` other files."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from souboj.abilities.lore import AnyEncounter
from souboj.errors import InputError, LimitError, located
from souboj.formats.encoding import decode, read_bytes
from souboj.formats.encounter import (
    ENCOUNTER_SUFFIXES,
    SOURCE_KEY,
    Entry,
    check_count,
    entries_of,
    fighter_tables,
    has_sources,
    is_spelling,
    map_of,
    parse,
    peek,
    read_edition,
    read_frame,
    source_of,
    to_data,
)
from souboj.formats.notebook import Setting, answered_all
from souboj.formats.reading import Reading
from souboj.formats.sources import from_entries, is_address, is_encounter, read_source
from souboj.limits import SOURCES_IN_FILE
from souboj.messages import msg
from souboj.text import check_length, excerpt, fold, unknown


def read_file(path: Path, edition: str | None = None) -> Reading:
    """Read any source on disk. An encounter comes with the fighters that it pulls in."""
    data = read_bytes(path)
    if not _is_encounter_file(path, data):
        return read_source(data, name=path.name, edition=edition)
    setting = Setting.usual(read_edition(edition)) if edition else None
    reading = from_entries(
        *with_sources(parse(decode(data)), path.parent), setting, keeps_rules=False
    )
    if not reading.fighters:
        raise reading.rejected[0]
    return reading


def _is_encounter_file(path: Path, data: bytes) -> bool:
    try:
        return path.suffix.lower() in ENCOUNTER_SUFFIXES or is_encounter(decode(data))
    except InputError:
        return False


def imported(path: Path) -> tuple[AnyEncounter, list[Entry]]:
    reading = read_file(path)
    reading.require_complete()
    encounter, entries = entries_of(reading.data())
    errors = [Entry("?", error=error) for error in reading.rejected]
    return replace(encounter, warnings=tuple(reading.all_warnings())), entries + errors


def with_sources(raw: object, folder: Path) -> tuple[AnyEncounter, list[Entry]]:
    """The encounter with the fighters from its sources.

    Those pull in no more, so no cycle arises.
    """
    if not has_sources(raw):
        return entries_of(raw)
    tables = fighter_tables(raw)
    sources = list(dict.fromkeys(filter(None, map(source_of, tables))))
    _check_sources(len(sources))
    if not peek(raw, "edition"):
        raw = {**_others(raw, "edition"), "edition": _read(sources[0], folder, None).edition}
    frame, readings = read_frame(raw), {}
    for source in sources:
        readings[source] = _read(source, folder, frame)
        frame = replace(frame, world=readings[source].world)

    warnings = [warning for reading in readings.values() for warning in reading.warnings]
    fighters, errors = list[object](), list[Entry]()
    for table in tables:
        if source := source_of(table):
            with located(excerpt(source)):
                chosen = _chosen(replace(readings[source], world=frame.world, warnings=()), table)
            fighters += chosen.data()["fighters"]
            warnings += chosen.all_warnings()
            errors += (Entry("?", error=error) for error in chosen.rejected)
            check_count(len(fighters))
        else:
            fighters.append(table)
    encounter, entries = entries_of(to_data(frame) | {"map": map_of(raw), "fighters": fighters})
    return replace(encounter, warnings=(*warnings, *encounter.warnings)), entries + errors


def _check_sources(count: int) -> None:
    if count > SOURCES_IN_FILE:
        raise LimitError(msg("A file may pull from at most {n} sources.", n=SOURCES_IN_FILE))


def _read(source: str, folder: Path, frame: AnyEncounter | None) -> Reading:
    with located(excerpt(source)):
        if is_address(source):
            return read_source(source, joining=frame)
        check_length(source)
        path = folder / source.replace("\\", "/")
        reading = read_source(read_bytes(path), name=path.name, joining=frame)
    for error in reading.rejected:
        error.place = (excerpt(source), *error.place)
    return reading


def _others(table: Any, key: str) -> dict[str, object]:
    return {text: value for text, value in table.items() if not is_spelling(text, key)}


def _chosen(reading: Reading, table: object) -> Reading:
    """A name picks one of several fighters or renames a lone one. Other keys go to each."""
    name = peek(table, "name")
    if name and len(reading.fighters) + len(reading.rejected) > 1:
        named = {fold(fighter.name): fighter for fighter in reversed(reading.fighters)}
        if fighter := named.get(fold(excerpt(name))):
            reading = replace(reading, fighters=(fighter,), rejected=())
        elif reading.rejected:  # it may be one of those
            return replace(reading, fighters=())
        else:
            raise unknown(name, msg("fighter"), (fighter.name for fighter in reading.fighters))
    reading = answered_all(reading, _others(table, SOURCE_KEY))
    reading.require_complete()
    return reading
