"""Hexes as SVG. The sizes are whole numbers in almost the true ratio; map.js has the same two."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from souboj.core.hexmap.board import COVERS, WALL, Board
from souboj.core.hexmap.geometry import Hex

_HALF_WIDTH = 26
_QUARTER_HEIGHT = 15
_BASELINE = 9
_OVER = f"l{_HALF_WIDTH}-{_QUARTER_HEIGHT} {_HALF_WIDTH} {_QUARTER_HEIGHT}"
_UNDER = f"l-{_HALF_WIDTH} {_QUARTER_HEIGHT}-{_HALF_WIDTH}-{_QUARTER_HEIGHT}"


def center(at: Hex) -> tuple[int, int]:
    return _HALF_WIDTH * (2 * at[0] + at[1]), 3 * _QUARTER_HEIGHT * at[1]


def outline(hexes: Iterable[Hex]) -> str:
    """One SVG path for the hexes, with one shape for each unbroken run in a row."""
    in_rows = enumerate(sorted((r, q) for q, r in hexes))
    shapes = []
    for _, run in groupby(in_rows, lambda item: (item[1][0], item[1][1] - item[0])):
        (_, (r, q)), *rest = run
        (x, y), length = center((q, r)), len(rest) + 1
        start = f"M{x - _HALF_WIDTH} {y - _QUARTER_HEIGHT}"
        shapes.append(f"{start}{_OVER * length}v{2 * _QUARTER_HEIGHT}{_UNDER * length}z")
    return "".join(shapes)


def numbers(hexes: Iterable[tuple[Hex, int]]) -> Markup:
    """SVG text for each number on its hex. A template would be slower than the rest of the map."""
    places = ((*center(at), n) for at, n in hexes)
    return Markup("".join(f'<text x="{x}" y="{y + _BASELINE}">{n:d}</text>' for x, y, n in places))


class Ground(NamedTuple):
    box: str
    floor: str
    walls: str
    covers: tuple[tuple[int, str], ...]
    """The outline of each strength of cover."""


@lru_cache(maxsize=8)
def ground_of(board: Board) -> Ground:
    def marked(mark: str) -> str:
        return outline(at for at, own in board.marks.items() if own == mark)

    x, y = center(board.origin)
    width, height = (2 * board.width + 1) * _HALF_WIDTH, (3 * board.height + 1) * _QUARTER_HEIGHT
    across, down = width - 2 * _HALF_WIDTH, height - 4 * _QUARTER_HEIGHT
    return Ground(
        box=f"{x - _HALF_WIDTH} {y - 2 * _QUARTER_HEIGHT} {width} {height}",
        floor=f"{outline(set(board.edge()))}M{x} {y}h{across}v{down}h-{across}z",
        walls=marked(WALL),
        covers=tuple((int(mark), path) for mark in COVERS if (path := marked(mark))),
    )
