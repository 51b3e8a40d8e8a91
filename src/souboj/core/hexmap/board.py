"""The ground of a map: a rectangle of hexes, each of them open, a wall or cover."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from souboj.core.hexmap.geometry import Hex, between, distance, offset, written
from souboj.messages import Message, msg

OPEN = "."
WALL = "#"
COVERS = "1234"
"""The mark of cover is what it adds to the defense against a shot."""


@dataclass(frozen=True)
class Board:
    rows: tuple[str, ...]
    """A mark for each hex. The second row, the fourth and so on lie half a hex to the right."""
    origin: Hex = (0, 0)
    """The first hex of the first row."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def hex_at(self, column: int, row: int) -> Hex:
        return self.origin[0] + column - row // 2, self.origin[1] + row

    def cell_of(self, at: Hex) -> tuple[int, int]:
        """The column and the row of a hex."""
        q, row = offset(self.origin, at)
        return q + row // 2, row

    @cached_property
    def marks(self) -> Mapping[Hex, str]:
        return {
            self.hex_at(column, row): mark
            for row, marks in enumerate(self.rows)
            for column, mark in enumerate(marks)
        }

    def walls_off(self, start: Hex, end: Hex) -> bool:
        return any(all(map(self.is_wall, gate)) for gate in between(start, end))

    def is_wall(self, at: Hex) -> bool:
        return self.marks.get(at) == WALL

    def is_open(self, at: Hex) -> bool:
        """Whether one can stand there: on the map and not in a wall. Cover counts as open."""
        return self.marks.get(at, WALL) != WALL

    def cover(self, at: Hex) -> int:
        return COVERS.find(self.marks.get(at, OPEN)) + 1

    def open_around(self, at: Hex) -> list[Hex]:
        """Every open hex, the nearest first."""
        return sorted(filter(self.is_open, self.marks), key=lambda other: distance(at, other))

    def edge(self) -> Iterator[Hex]:
        for row in range(self.height):
            is_outer = row in (0, self.height - 1)
            columns = range(self.width) if is_outer else (0, self.width - 1)
            yield from (self.hex_at(column, row) for column in columns)

    def painted(self, hexes: Iterable[Hex], mark: str) -> Self:
        rows = [list(row) for row in self.rows]
        for column, row in map(self.cell_of, hexes):
            rows[row][column] = mark
        return replace(self, rows=tuple(map("".join, rows)))


def no_ground(board: Board, at: Hex) -> Message | None:
    """Why nobody can stand on that hex, or None if one can."""
    if board.is_open(at):
        return None
    nearest = next(map(written, board.open_around(at)), None)
    if board.is_wall(at):
        return msg(
            "{hex} is a wall; the nearest open hex is {near}.", hex=written(at), near=nearest
        )
    return msg(
        "{hex} is off the map; the nearest open hex is {near}.", hex=written(at), near=nearest
    )
