"""CSV and TSV, as spreadsheets save and copy them."""

import csv
import io
import re
from itertools import islice

from souboj.errors import InputError, located
from souboj.formats.spreadsheets.grid import NAME, Grid, Table, check_cells, find_table
from souboj.messages import msg

GUARD = "'"
"""Put before a text that a spreadsheet would take for a formula or a date."""

_GUARDED = re.compile(r"[=+\-@']|[0-9]")
_DELIMITERS = ";\t,|"
_SAMPLE_CHARACTERS = 50_000
_SAMPLE_LINES = 200
_END = "\0"


def guarded(text: str) -> str:
    return (
        GUARD + text
        if _GUARDED.match(text) and not re.fullmatch(r"[0-9]+(?:\+[0-9]+)?", text)
        else text
    )


def unguarded(cell: str) -> str:
    cell = cell.strip()
    if wrapped := re.fullmatch(r'="([^"]*)"', cell):  # the other way to keep a text
        return wrapped[1]
    return cell[1:] if cell.startswith(GUARD) and _GUARDED.match(cell, 1) else cell


def find_delimited(text: str, *, is_declared: bool) -> Table | None:
    """The table in a delimited text.

    Unless the file's name declares a table, the text has to be plainly no stat block.
    """
    sample = list(islice(_lines(text[:_SAMPLE_CHARACTERS]), _SAMPLE_LINES))
    tables = {
        delimiter: table
        for delimiter in _DELIMITERS
        if (
            table := find_table(
                Grid(
                    [
                        [*map(unguarded, row)][:_SAMPLE_LINES]
                        for row in csv.reader(sample, delimiter=delimiter)
                    ]
                )
            )
        )
        and (is_declared or _is_plainly_a_table(table))
    }
    if not tables:
        return None
    return find_table(_grid(text, max(tables, key=lambda delimiter: tables[delimiter].known)))


def _is_plainly_a_table(table: Table) -> bool:
    """No header has a value in it, and there are cells under them."""
    headers = [header for header in table.headers if header.text or header.label]
    if table.known < 2 or any(re.match(r"[^\w#]|[0-9]|.*:.", header.text) for header in headers):
        return False
    numbered = sum(bool(re.search("[0-9=]", header.text)) for header in headers)
    if not table.lines or 2 * numbered >= table.known:
        return False
    if table.by_rows:
        return 2 * sum(len(cells) > 1 for _, cells in table.lines) >= len(table.lines)
    is_named = any(header.label == NAME for header in headers[:3])
    return (
        is_named
        and 2 * table.known > len(headers)
        and (len(table.lines) > 1 or not any(h.text.endswith(":") for h in headers))
    )


def _lines(text: str) -> io.StringIO:
    return io.StringIO(text, newline=None)


def _grid(text: str, delimiter: str) -> Grid:
    check_cells(text.count(delimiter) // 2)
    rows: list[list[str]] = []
    try:
        for row in csv.reader(
            _lines(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True
        ):
            rows.append([*map(unguarded, row)])  # noqa: PERF401 - an error needs the count so far
    except csv.Error:
        with located(msg("row {n}", n=len(rows) + 1)):
            raise InputError(
                msg("A cell is far too long. Is a closing quotation mark missing?")
            ) from None
    if rows[-1] != [_END]:
        with located(msg("row {n}", n=len(rows))):
            raise InputError(msg("A quotation mark is not closed."))
    return Grid(rows[:-1])
