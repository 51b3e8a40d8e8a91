"""The encounter file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any

from souboj.abilities.lore import AnyEncounter
from souboj.core.encounter import Encounter, Notes, Profile
from souboj.core.schema import Count
from souboj.core.views import Sheet
from souboj.editions.registry import DEFAULT_EDITION, EDITIONS
from souboj.errors import InputError, LimitError, SoubojError, located
from souboj.formats.backups import a_backup, is_backup
from souboj.formats.document import parse_document
from souboj.formats.encoding import check_size
from souboj.formats.map_table import map_data, with_map
from souboj.language import words
from souboj.language.values import english_keys, key_word, read_table, read_value
from souboj.language.writing import write_table
from souboj.limits import FIGHTERS_IN_FILE
from souboj.messages import Message, Word, msg
from souboj.text import excerpt, fold

ENCOUNTER_SUFFIXES = (".toml", ".json")
SOURCE_KEY = "from"
# What `souboj import --json` prints is an encounter too, so its warnings are passed over.
_COMMON_KEYS = ("edition", "name", "notes", "distance", "map", "fighters", "warnings")


@dataclass(frozen=True)
class Entry:
    """One fighter of the file: computed, or with the reason why not."""

    name: str
    profile: Profile | None = None
    sheet: Sheet | None = None
    error: SoubojError | None = None
    states_side: bool = False


def loads(text: str) -> AnyEncounter:
    """Read an encounter from TOML or JSON text."""
    return from_data(parse(text))


def from_data(raw: object) -> AnyEncounter:
    """Read an encounter from plain data in the shape of the file."""
    return without_errors(*entries_of(raw))


def without_errors(encounter: AnyEncounter, entries: list[Entry]) -> AnyEncounter:
    warnings = list(encounter.warnings)
    for entry in entries:
        if entry.error:
            raise entry.error
        own = entry.sheet.warnings if entry.sheet else ()
        warnings += (msg("{who}: {warning}", who=entry.name, warning=text) for text in own)
    return replace(encounter, warnings=tuple(warnings))


def to_data(encounter: AnyEncounter) -> dict[str, Any]:
    """Plain data that `from_data` reads back to the same encounter."""
    return {
        "edition": encounter.edition,
        **heading_data(encounter),
        **write_table(encounter.world),
        **map_data(encounter),
        "fighters": [{**write_table(p), "side": p.side} for p in encounter.profiles],
    }


def heading_data(encounter: AnyEncounter) -> dict[str, Any]:
    given = {"name": encounter.name, "notes": encounter.notes, "distance": encounter.distance}
    return {key: value for key, value in given.items() if value}


def read_entries(text: str) -> tuple[AnyEncounter, list[Entry]]:
    return entries_of(parse(text))


def parse(text: str) -> object:
    if is_backup(text):
        raise a_backup()
    check_size(len(text))
    return parse_document(text, words.lexicon((key_word(key), key) for key in _COMMON_KEYS))


def entries_of(raw: object) -> tuple[AnyEncounter, list[Entry]]:
    """The encounter with its good fighters, and an entry for every fighter, good or bad."""
    frame, tables = read_frame(raw), fighter_tables(raw)
    sheets = EDITIONS[frame.edition].sheets

    entries, sides = [], dict[str, str]()
    for position, table in enumerate(tables, 1):
        name = excerpt(str(peek(table, "name") or f"#{position}"))
        try:
            with located(msg("fighter {name}", name=name)):
                _refuse_source(table)
                profile = read_table(table, sheets.profile)
                # Two spellings of a side are one side.
                profile = replace(profile, side=sides.setdefault(fold(profile.side), profile.side))
                sheet, has_side = sheets.sheet(profile, frame.world), bool(peek(table, "side"))
                entries.append(Entry(profile.name, profile, sheet, states_side=has_side))
        except SoubojError as error:
            entries.append(Entry(name, error=error))
    profiles = tuple(entry.profile for entry in entries if entry.profile)
    check_count(sum(profile.count for profile in profiles))
    warnings = tuple(_file_warnings(tables, entries))
    return with_map(replace(frame, profiles=profiles, warnings=warnings), map_of(raw)), entries


def read_frame(raw: object) -> AnyEncounter:
    """The encounter without its fighters and its map."""
    edition = read_edition(peek(raw, "edition") or DEFAULT_EDITION)
    world = EDITIONS[edition].sheets.world
    keys = english_keys(raw, (*_COMMON_KEYS, *(field.name for field in fields(world))))
    return Encounter(
        edition=edition,
        world=read_value({key: keys[key] for key in keys if key not in _COMMON_KEYS}, world),
        name=_read_key(keys, "name", str, ""),
        notes=_read_key(keys, "notes", Notes, ""),
        distance=_read_key(keys, "distance", Count, 0),
        profiles=(),
    )


def map_of(raw: object) -> object:
    return _value_of(raw, "map")


def has_fighters(raw: object) -> bool:
    return bool(_value_of(raw, "fighters"))


def has_sources(raw: object) -> bool:
    return any(map(source_of, _as_list(_value_of(raw, "fighters"))))


def source_of(table: object) -> str:
    """The file or link that a fighter's table pulls from, if any."""
    source = _value_of(table, SOURCE_KEY) or ""
    with located(key_word(SOURCE_KEY)):
        return source if isinstance(source, str) else str(read_value(source, str))


def _refuse_source(table: object) -> None:
    if source_of(table):
        raise InputError(
            msg("Only the encounter file that a command opens may pull fighters from others.")
        )


def read_edition(raw: object) -> str:
    with located(key_word("edition")):
        text = read_value(raw, str)
        if edition := words.lexicon((Word(name), name) for name in EDITIONS).get(fold(text)):
            return edition
        raise InputError(
            msg("“{text}” is not one of the choices.", text=text),
            got=text,
            choices=map(Word, EDITIONS),
        )


def peek(raw: object, key: str) -> str | None:
    """One key's text, from a table that may be invalid. A value that is no text gives `?`."""
    value = _value_of(raw, key)
    return value if isinstance(value, str) else None if value is None else "?"


def is_spelling(text: str, key: str) -> bool:
    return fold(excerpt(text)) in _spellings(key)


@cache
def _spellings(key: str) -> dict[str, str]:
    return words.lexicon([(key_word(key), key)])


def _value_of(raw: object, key: str) -> object:
    items = raw.items() if isinstance(raw, Mapping) else ()
    return next((value for text, value in items if is_spelling(text, key)), None)


def _read_key(keys: Mapping[str, object], key: str, kind: object, default: object) -> Any:
    with located(key_word(key)):
        return read_value(keys[key], kind) if key in keys else default


def _as_list(raw: object) -> list[object]:
    return raw if isinstance(raw, list) else [raw]


def fighter_tables(raw: object) -> list[object]:
    tables = [
        table for table in _as_list(_value_of(raw, "fighters")) if table not in (None, {}, "")
    ]
    if not tables:
        raise InputError(msg("The file has no fighters. Begin each with a line [[fighters]]."))
    check_count(len(tables))
    return tables


def check_count(fighters: int) -> None:
    if fighters > FIGHTERS_IN_FILE:
        raise LimitError(msg("A file may have at most {n} fighters.", n=FIGHTERS_IN_FILE))


def _file_warnings(tables: list[object], entries: list[Entry]) -> Iterator[Message]:
    sideless = [e.name for table, e in zip(tables, entries, strict=True) if not peek(table, "side")]
    if 0 < len(sideless) < len(tables):
        yield msg(
            "With no {key} given, these are on the side “party”: {names}.",
            key=key_word("side"),
            names=tuple(sideless),
        )
