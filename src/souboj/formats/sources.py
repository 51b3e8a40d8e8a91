"""Fighters from whatever a user has. Nothing here touches a file or the network."""

import re
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from souboj.abilities.lore import AnyEncounter
from souboj.editions.registry import EDITIONS
from souboj.errors import InputError, SoubojError, located
from souboj.formats import calculator
from souboj.formats.encoding import check_size, decode
from souboj.formats.encounter import (
    ENCOUNTER_SUFFIXES,
    Entry,
    check_count,
    heading_data,
    read_edition,
    read_entries,
)
from souboj.formats.map_table import map_data
from souboj.formats.notation.cells import spoken
from souboj.formats.notation.labels import other_edition
from souboj.formats.notebook import Setting, answered, key_types
from souboj.formats.reading import Data, Quote, Reading, Recruit
from souboj.formats.spreadsheets.delimited import find_delimited
from souboj.formats.spreadsheets.grid import find_table
from souboj.formats.spreadsheets.reader import read_tables
from souboj.formats.spreadsheets.workbook import read_workbook, unreadable_workbook
from souboj.formats.statblocks.reader import find_blocks, read_stat_blocks
from souboj.formats.statblocks.verbatim import set_aside
from souboj.language.values import read_table
from souboj.language.writing import write_table
from souboj.limits import NAME_CHARACTERS
from souboj.messages import Message, msg
from souboj.text import fold, printable

_ZIP, _OLD_OFFICE, _DOCUMENTS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", (b"%PDF", b"{\\rtf")
_ENCOUNTER = re.compile(
    r"(?P<sign>^[ \t]{0,80}(?:\[\[[^\W\d]|\{\s{0,80}[\"„]|[^\W\d]{1,20} ?= ?\[))"
    r'|(?<![^;,\t|\n])"(?:[^"]|"")*+"(?![^;,\t|\r\n])',
    re.MULTILINE,
)
"""A sign of TOML or JSON; or a cell in quotation marks, which may hold any text."""
_ADDRESS = re.compile(r"(?:https?://|www\.|boj\.drdplus\.)\S+")


def read_source(
    source: bytes | str,
    *,
    name: str = "",
    edition: str | None = None,
    joining: AnyEncounter | None = None,
) -> Reading:
    """Read stat blocks, a spreadsheet, calculator links or an encounter; at least one fighter.

    `name` is the file's, if there is one. `edition` settles a source that fits both, and refuses
    one that does not fit. `joining` does the same for an encounter that the fighters are to join,
    and lets them use its gear under its rules.
    """
    check_size(len(source))
    setting = Setting.usual(read_edition(edition)) if edition else None
    if joining:
        setting = Setting(joining.edition, joining.world)
    path = PurePath(name.replace("\\", "/"))
    reading = _read(source, path.suffix.lower(), setting, keeps_rules=joining is not None)
    if not reading.fighters:
        raise reading.rejected[0] if reading.rejected else _no_table()
    check_count(sum(fighter.keys.get("count", 1) for fighter in reading.fighters))
    return _named_after(path.stem, reading)


def is_encounter(text: str) -> bool:
    """What a fighter's notes quote does not count."""
    return any(found["sign"] for found in _ENCOUNTER.finditer(set_aside(text)[0]))


def is_address(text: str) -> bool:
    return _ADDRESS.fullmatch(text.strip()) is not None


def _read(
    source: bytes | str, suffix: str, setting: Setting | None, *, keeps_rules: bool
) -> Reading:
    if isinstance(source, bytes):
        if source.startswith(_ZIP):
            return _from_workbook(source, setting)
        if source.startswith(_OLD_OFFICE):
            raise unreadable_workbook()
        if source.startswith(_DOCUMENTS):
            raise InputError(msg("A document cannot be read as it is. Copy the text out of it."))
        text = decode(source)
    else:  # without a mark, or half of a surrogate pair
        text = source.encode(errors="replace").decode("utf-8-sig")
    if suffix in ENCOUNTER_SUFFIXES or is_encounter(text):
        return from_entries(*read_entries(text), setting, keeps_rules=keeps_rules)
    is_declared = suffix in (".csv", ".tsv")
    if _is_links(text, is_declared=is_declared):
        return _from_links(text, setting, keeps_rules=keeps_rules)
    if is_address(text):
        raise InputError(
            msg(
                "Web pages are not fetched. Paste the page's text, or a link of boj.drdplus.info "
                "with a build in it."
            )
        )
    if table := find_delimited(text, is_declared=is_declared):
        reading = read_tables([table], setting)
        # Semicolons and line breaks can fall so that a stat block looks like a table.
        if reading.fighters or is_declared or not find_blocks(text):
            return reading
    return read_stat_blocks(text, setting)


def _is_links(text: str, *, is_declared: bool) -> bool:
    """Whether the text is calculator links, rather than fighters with a link in their notes."""
    if not calculator.LINK.search(text) or find_blocks(calculator.LINK.sub("", text)):
        return False
    table = find_delimited(text, is_declared=is_declared)
    return not (table and any(h.label and h.label.means("notes") for h in table.headers))


def _no_table() -> InputError:
    return InputError(
        msg(
            "No table of fighters is here. It needs headers such as jméno and síla, and a line "
            "for each fighter."
        )
    )


def _from_workbook(data: bytes, setting: Setting | None) -> Reading:
    grids, warnings = read_workbook(data)
    found = [(grid, find_table(grid)) for grid in grids if grid.rows]
    tables = [table for _, table in found if table]
    if not tables:
        raise _no_table()
    if others := tuple(grid.sheet for grid, table in found if not table):
        warnings.append(msg("These sheets have no table of fighters: {names}.", names=others))
    reading = read_tables(tables, setting)
    return replace(reading, warnings=(*warnings, *reading.warnings))


def from_entries(
    encounter: AnyEncounter, entries: list[Entry], setting: Setting | None, *, keeps_rules: bool
) -> Reading:
    own, types = write_table(encounter.world), key_types(encounter.edition)
    setting, warnings = _joined(encounter.edition, own, setting, keeps_rules=keeps_rules)
    fighters = []
    for entry in entries:
        if entry.profile and entry.sheet:
            # A place on the source's map means nothing in the encounter that it joins.
            placed = replace(entry.profile, at=None, facing=None) if keeps_rules else entry.profile
            keys = write_table(placed) | ({"side": placed.side} if entry.states_side else {})
            read = (Quote(key, spoken(getattr(entry.profile, key), types[key])) for key in keys)
            fighters.append(Recruit(keys=keys, read=tuple(read), sheet=entry.sheet))
    return Reading(
        edition=setting.edition,
        world=setting.world,
        shared=heading_data(encounter) | map_data(encounter) | own,
        fighters=tuple(fighters),
        warnings=(*encounter.warnings, *warnings),
        rejected=tuple(entry.error for entry in entries if entry.error),
    )


def _from_links(text: str, setting: Setting | None, *, keeps_rules: bool) -> Reading:
    """What stands before a link on its line is the fighter's name."""
    links = list(calculator.LINK.finditer(text))
    check_count(len(links))
    queries = [calculator.read_query(link[1]) for link in links]
    shared: Data = {"rules": calculator.RULES}
    warnings: list[Message] = []
    for query in queries:
        shared = _with_gear(shared, _checked("plus", calculator.own_gear(query)), warnings)
    setting, clashes = _joined("plus", shared, setting, keeps_rules=keeps_rules)
    fighters, rejected = [], list[SoubojError]()
    for position, (link, query) in enumerate(zip(links, queries, strict=True), 1):
        line = text[max(0, link.start() - 2 * NAME_CHARACTERS) : link.start()].rpartition("\n")[2]
        name = re.sub(r"(?:https?://)?(?:www\.)?$", "", line).strip(' \t\r:;,=-–<>()[]"')
        try:
            with located(msg("link {n}", n=position)):
                fighters.append(
                    calculator.read_build(
                        query, setting, name if len(name) <= NAME_CHARACTERS else ""
                    )
                )
        except InputError as error:
            rejected.append(error)
    return Reading(
        edition="plus",
        world=setting.world,
        shared=shared,
        fighters=tuple(fighters),
        warnings=(*warnings, *clashes),
        rejected=tuple(rejected),
    )


def _checked(edition: str, shared: Data) -> Data:
    return write_table(read_table(shared, EDITIONS[edition].sheets.world))


def _joined(
    edition: str, own: Data, setting: Setting | None, *, keeps_rules: bool
) -> tuple[Setting, list[Message]]:
    """A source's own rules and gear, within the encounter that it joins, if any."""
    if setting and setting.edition != edition:
        raise other_edition(edition, setting.edition)
    warnings: list[Message] = []
    if setting and keeps_rules:
        present = write_table(setting.world)
        if any(
            present.get("rules", {}).get(key) != value
            for key, value in own.get("rules", {}).items()
        ):
            warnings.append(
                msg(
                    "The source has rules of its own, but the encounter's hold, so its numbers "
                    "may differ."
                )
            )
        own = _with_gear(present, own, warnings)
    return Setting(edition, read_table(own, EDITIONS[edition].sheets.world)), warnings


def _with_gear(present: Data, added: Data, warnings: list[Message]) -> Data:
    merged: dict[str, Any] = dict(present)
    for key in (key for key in added if key != "rules"):
        pieces = {fold(piece["name"]): piece for piece in present.get(key, ())}
        warnings += [
            msg("“{name}” is defined twice, and the first holds.", name=piece["name"])
            for piece in added[key]
            if pieces.setdefault(fold(piece["name"]), piece) != piece
        ]
        merged[key] = list(pieces.values())
    return merged


def _named_after(stem: str, reading: Reading) -> Reading:
    """A lone fighter without a name takes the file's."""
    (first, *others), name = reading.fighters, stem.replace("_", " ")
    is_fit = fold(name) and len(name) <= NAME_CHARACTERS and printable(name) == name
    if others or "name" in first.keys or not is_fit:
        return reading
    (named,) = answered(reading, 0, {"name": name}).fighters
    quote = Quote("name", named.name, note=msg("the file's name"))
    return replace(reading, fighters=(replace(named, read=(quote, *first.read)),))
