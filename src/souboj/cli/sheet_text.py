"""A sheet as plain lines, which print well and need no terminal library."""

import shutil
from collections.abc import Iterable, Iterator

from souboj.core.fight import Profile
from souboj.core.views import Row, Sheet
from souboj.language.labels import label
from souboj.language.speaker import Speaker
from souboj.messages import msg


def sheet_lines(profile: Profile, sheet: Sheet, speaker: Speaker) -> Iterator[str]:
    width = shutil.get_terminal_size().columns
    copies = f" ×{profile.count}" if profile.count != 1 else ""
    yield f"{profile.name}{copies} ({speaker.say((*sheet.about, profile.side))})"
    of_weapons = {key for row in sheet.weapons for key in row}
    own = {
        key: sheet.terms.get(key, value)
        for key, value in sheet.numbers.items()
        if key not in of_weapons
    }
    yield from wrapped("  ", _cells(own, speaker), width)
    for row in sheet.weapons:
        weapon, *numbers = row
        yield from wrapped(
            f"  {speaker.say(row[weapon])}: ",
            _cells({key: row[key] for key in numbers}, speaker),
            width,
        )
    for warning in sheet.warnings:
        yield "  " + speaker.say(msg("Warning: {text}", text=warning))


def _cells(row: Row, speaker: Speaker) -> Iterator[str]:
    for key, value in row.items():
        if value is True:
            yield speaker.say(label(key))
        elif value is not None and value is not False:
            yield f"{speaker.say(label(key))} {speaker.say(value)}"


def wrapped(lead: str, cells: Iterable[str], width: int, separator: str = " · ") -> Iterator[str]:
    """Lines break between cells, never inside one."""
    line, is_empty = lead, True
    for cell in cells:
        if not is_empty and len(line + separator + cell) > width:
            yield line
            line, is_empty = " " * min(len(lead), 6), True
        line, is_empty = line + ("" if is_empty else separator) + cell, False
    yield line
