"""Merged cells. A spreadsheet shows their value in all of them, but keeps it only in the first."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

Line = tuple[int, Sequence[str]]
"""A row or a column, with its number."""


class Merge(NamedTuple):
    """The numbers of the rows and columns that one cell spans."""

    rows: range
    columns: range


class Carried(NamedTuple):
    """A value that reaches into a line from an earlier one."""

    origin: int
    place: int
    text: str


def carried_values(
    lines: Iterable[Line], places: Sequence[int], spans: Iterable[tuple[range, int]]
) -> Mapping[int, Sequence[Carried]]:
    """The values that merged cells carry into each line, by the line's number.

    A span is the lines that a cell covers and its number across them, as in `places`.
    """
    cells = dict(lines)
    place_of = {number: place for place, number in enumerate(places)}
    carried = defaultdict(list)
    for numbers, across in spans:
        if numbers.start in cells and (place := place_of.get(across)) is not None:
            value = Carried(numbers.start, place, cells[numbers.start][place])
            for number in numbers[1:]:
                carried[number].append(value)
    return carried


def filled_in(cells: Sequence[str], values: Iterable[Carried]) -> Sequence[str]:
    texts = {value.place: value.text for value in values}
    return [cell or texts.get(place, "") for place, cell in enumerate(cells)] if texts else cells
