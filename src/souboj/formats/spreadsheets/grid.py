"""Cells, and which of them are the headers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import islice, zip_longest
from typing import NamedTuple

from souboj.errors import LimitError
from souboj.formats.notation.labels import Label, exact_label, likely_label, words_of
from souboj.formats.spreadsheets.merged import Carried, Line, Merge, carried_values, filled_in
from souboj.language import words
from souboj.language.values import key_word
from souboj.limits import NAME_CHARACTERS, VALUES_IN_FILE
from souboj.messages import Message, msg
from souboj.plus.sheet.skills import Skills

LINES_ABOVE_HEADER = 30
NAME = Label("name", "name")


class Grid(NamedTuple):
    rows: Sequence[Sequence[str]]
    sheet: str = ""
    merges: Sequence[Merge] = ()


@dataclass(frozen=True)
class Header:
    text: str
    label: Label | None
    skill: str = ""


@dataclass(frozen=True)
class Table:
    headers: tuple[Header, ...]
    header_line: int
    lines: tuple[Line, ...]
    by_rows: bool
    sheet: str

    def place(self, number: int) -> tuple[Message, ...]:
        line = (
            msg("row {n}", n=number)
            if self.by_rows
            else msg("column {n}", n=column_letters(number))
        )
        return (msg("sheet {name}", name=self.sheet), line) if self.sheet else (line,)

    @property
    def known(self) -> int:
        return sum(header.label is not None for header in self.headers)


def check_cells(count: int) -> None:
    if count > VALUES_IN_FILE:
        raise LimitError(msg("A file may have at most {n} values.", n=VALUES_IN_FILE))


def column_letters(number: int) -> str:
    rest, last = divmod(number - 1, 26)
    return (column_letters(rest) if rest else "") + chr(ord("A") + last)


def find_table(grid: Grid) -> Table | None:
    """The table in a grid.

    Its headers are the row or column, near the edge, with the most labels.
    """
    rows = [(number, row) for number, row in enumerate(grid.rows, 1) if _is_filled(row)]
    width = max((len(row) for _, row in rows), default=0)
    check_cells(len(rows) * width)
    turned = enumerate(zip_longest(*(row for _, row in rows), fillvalue=""), 1)
    columns = [line for line in turned if _is_filled(line[1])]

    down = [(merge.rows[: len(grid.rows)], merge.columns.start) for merge in grid.merges]
    across = [(merge.columns[:width], merge.rows.start) for merge in grid.merges]
    check_cells(sum(len(numbers) - 1 for numbers, _ in down + across))
    into_rows = carried_values(rows, range(1, width + 1), down)
    into_columns = carried_values(columns, [number for number, _ in rows], across)
    tables = (
        *_tables(rows, into_rows, grid.sheet, by_rows=True),
        *_tables(columns, into_columns, grid.sheet, by_rows=False),
    )
    best = max(tables, key=lambda table: table.known, default=None)
    if best is None:
        return None
    carried = into_rows if best.by_rows else into_columns
    return replace(best, lines=tuple(_completed(best, line, carried) for line in best.lines))


def _is_filled(cells: Sequence[str]) -> bool:
    return any(cell.strip("-:") for cell in cells)


def _tables(
    lines: Sequence[Line], carried: Mapping[int, Sequence[Carried]], sheet: str, *, by_rows: bool
) -> Iterator[Table]:
    for position, (number, own_cells) in enumerate(islice(lines, LINES_ABOVE_HEADER)):
        cells = filled_in(own_cells, carried.get(number, ()))
        headers = list(map(_header, cells))
        known = [place for place, header in enumerate(headers) if header.label]
        if not known:
            continue
        below = tuple(lines[position + 1 :])
        # The corner above a line of names is often blank, or has a word of its own.
        corner = known[0] - 1
        if (
            corner >= 0
            and all(header.label != NAME for header in headers)
            and any(_has_names(line, corner) for line in below[:1])
        ):
            headers[corner] = Header(cells[corner], NAME)
        # Headers with nothing under them count too, or they would be read across as names.
        if len(known) > 1 or (below and any(header.label == NAME for header in headers)):
            yield Table(tuple(headers), number, below, by_rows, sheet)


def _completed(table: Table, line: Line, carried: Mapping[int, Sequence[Carried]]) -> Line:
    """The line with the values of merged cells filled in.

    If its name is merged from an earlier line, it is no new fighter and is left as it is.
    """
    number, cells = line
    values = [value for value in carried.get(number, ()) if value.origin > table.header_line]
    if any(table.headers[value.place].label == NAME for value in values):
        return line
    return number, filled_in(cells, values)


def _has_names(line: Line, place: int) -> bool:
    return any(re.search(r"[^\W\d]", cell) for cell in line[1][place : place + 1])


def _header(text: str) -> Header:
    if len(text) > NAME_CHARACTERS:
        return Header(text, None)
    spelling = words_of(re.sub(r"\((?:cm|m|mn|kg|max\.?)\)", "", text))
    if label := exact_label(spelling, abbreviated="." in text):
        return Header(text, label)
    if skill := _skills().get("".join(spelling)):
        return Header(text, Label(plus="skills"), skill)
    return Header(text, likely_label(spelling, abbreviated="." in text))


@cache
def _skills() -> dict[str, str]:
    """The skill for each header that may name one: `meče`, `dovednost štít`, `skills.armor`."""
    return {
        "".join(words_of(prefix + spelling)): skill.name
        for skill in fields(Skills)
        for spelling in words.spellings(key_word(skill.name))
        for prefix in ("", "skill", "skills", "dovednost", "dovednosti")
    }
