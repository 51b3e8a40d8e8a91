"""A sheet as plain lines, which print well and need no terminal library."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from souboj.core.encounter import Profile
from souboj.core.views import Row, Sheet
from souboj.language.labels import label
from souboj.language.speaker import Speaker
from souboj.language.values import key_word
from souboj.messages import msg

_TITLE = ("weapon", "grip")
_INDENT = "  "


def sheet_lines(profile: Profile, sheet: Sheet, speaker: Speaker) -> Iterator[str]:
    """The fighter's own numbers, a table of weapons, and how the present numbers add up."""
    width = shutil.get_terminal_size((100, 24)).columns
    copies = f" ×{profile.count}" if profile.count != 1 else ""
    yield f"{profile.name}{copies} ({speaker.say((*sheet.about, profile.side))})"
    elsewhere = {*sheet.unprinted, *(key for row in sheet.weapons for key in row)}
    own = {key: value for key, value in sheet.numbers.items() if key not in elsewhere}
    yield from wrapped(_cells(own, speaker), width, " · ", _INDENT)
    yield from _weapon_table(sheet, speaker, width)
    sums = {
        key: number
        for key, number in sheet.terms.items()
        if len(number.terms) > 1 and key not in sheet.unprinted
    }
    yield from wrapped(_cells(sums, speaker), width, " · ", _INDENT)
    if abilities := tuple(map(str, getattr(profile, "abilities", ()))):
        listed = f"{speaker.say(key_word('abilities'))}: {speaker.say(abilities)}"
        yield from textwrap.wrap(listed, width, initial_indent=_INDENT, subsequent_indent=_INDENT)
    for warning in sheet.warnings:
        yield _INDENT + speaker.say(msg("Warning: {text}", text=warning))


def _cells(row: Row, speaker: Speaker) -> Iterator[str]:
    for key, value in row.items():
        if value is True:
            yield speaker.say(label(key))
        elif value is not None and value is not False:
            yield f"{speaker.say(label(key))} {speaker.say(value)}"


def _weapon_table(sheet: Sheet, speaker: Speaker, width: int) -> Iterator[str]:
    rows = sheet.weapons
    columns = dict.fromkeys(key for row in rows for key in row)
    filled = (key for key in columns if any(r.get(key) is not None for r in rows))
    keys = [key for key in filled if key not in (*_TITLE, "notes", *sheet.unprinted)]
    cells = [[speaker.say(row.get(key)) for key in keys] for row in rows]
    headings = [
        textwrap.wrap(speaker.say(label(key)), 7, break_long_words=False)[::-1] for key in keys
    ]
    head = [list(line) for line in zip_longest(*headings, fillvalue="")][::-1]
    titles = [""] * len(head) + [
        speaker.say(tuple(row[k] for k in _TITLE if row.get(k))) for row in rows
    ]
    notes = [""] * len(head) + [speaker.say(row.get("notes", ())) for row in rows]
    widths = [max(map(len, column)) for column in zip(*head, *cells, strict=True)]
    for title, line, note in zip(titles, head + cells, notes, strict=True):
        numbers = (cell.rjust(size) for cell, size in zip(line, widths, strict=True))
        text = "  ".join((title.ljust(max(map(len, titles))), *numbers)).rstrip()
        yield from wrapped(filter(None, (text, note)), width, "  ", _INDENT * 2)


def wrapped(cells: Iterable[str], width: int, separator: str, indent: str = "") -> Iterator[str]:
    """The cells joined into lines, which break between cells and never inside one."""
    line = ""
    for cell in cells:
        if line and len(indent + line + separator + cell) > width:
            yield indent + line
            line = ""
        line += separator + cell if line else cell
    if line:
        yield indent + line
