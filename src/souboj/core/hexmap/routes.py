"""The cheapest ways over a board.

A set of hexes is one integer with a bit for each, so that a whole front of the search moves on
in a few shifts. That floods the largest map in about a millisecond.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import count, islice

from souboj.core.hexmap.board import Board
from souboj.core.hexmap.geometry import (
    ABOUT_FACE,
    DIRECTIONS,
    FACINGS,
    Hex,
    ahead,
    detour,
    offset,
)


class _Grid:
    """Numbers the hexes so that each direction is one shift. A gap keeps the rows apart."""

    def __init__(self, board: Board) -> None:
        stride = board.width + 2
        ways = {at: offset(board.origin, at) for at in board.marks}
        self.numbers = {at: q + r * stride for at, (q, r) in ways.items()}
        self.hexes = {number: at for at, number in self.numbers.items()}
        self.shifts = [q + r * stride for q, r in DIRECTIONS]
        self.open = self.bits(filter(board.is_open, board.marks))

    def bits(self, hexes: Iterable[Hex]) -> int:
        return sum(1 << self.numbers[at] for at in set(hexes) if at in self.numbers)

    def members(self, bits: int) -> Iterator[Hex]:
        while bits:
            lowest = bits & -bits
            yield self.hexes[lowest.bit_length() - 1]
            bits ^= lowest

    def moved(self, bits: int, facing: int) -> int:
        shift = self.shifts[facing]
        return bits << shift if shift > 0 else bits >> -shift


_grid = lru_cache(maxsize=8)(_Grid)


class Routes:
    """The cheapest ways from one hex to all others, in moves of one hex.

    Given the facing at the start, a move may also be a double step: two hexes straight ahead.
    """

    def __init__(
        self, board: Board, start: Hex, taken: Iterable[Hex] = (), facing: int | None = None
    ) -> None:
        self.start = start
        self._facing = facing
        self._grid = _grid(board)
        self._free = self._grid.open & ~self._grid.bits(taken)
        self._fronts = [self._seen] = [self._grid.bits([start])]

    def cost(self, goal: Hex) -> int | None:
        bit = self._grid.bits([goal])
        return next((cost for cost, front in enumerate(self._spread()) if front & bit), None)

    def within(self, most: int) -> dict[Hex, int]:
        """The cost of every hex that takes at most so many moves, the start included."""
        fronts = enumerate(islice(self._spread(), most + 1))
        return {at: cost for cost, front in fronts for at in self._grid.members(front)}

    def nearest(
        self, goals: Iterable[Hex], suits: Callable[[Hex], bool] = lambda _: True
    ) -> list[Hex]:
        """Those of the suitable goals that cost the least."""
        bits = self._grid.bits(goals)
        for front in self._spread():
            if found := list(filter(suits, self._grid.members(front & bits))):
                return found
        return []

    def to(self, goal: Hex) -> list[Hex]:
        """Where each move ends, on the straightest of the cheapest ways. Empty if there is none."""
        way = [goal]
        for cost in reversed(range(self.cost(goal) or 0)):
            before = (at for at in self._origins(way[-1], cost) if self._has(cost, at))
            way.append(min(before, key=lambda at: detour(self.start, goal, at)))
        return way[-2::-1]

    def _has(self, cost: int, at: Hex) -> bool:
        return bool(self._fronts[cost] & self._grid.bits([at]))

    def _origins(self, at: Hex, moves_made: int) -> Iterator[Hex]:
        """The hexes from which one move reaches `at`.

        A way is traced from its end, so listing single steps first puts double steps at its start.
        """
        yield from (ahead(at, facing, -1) for facing in FACINGS)
        for facing in self._doubles(moves_made):
            if self._free & self._grid.bits([ahead(at, facing, -1)]):
                yield ahead(at, facing, -2)

    def _doubles(self, moves_made: int) -> Iterable[int]:
        """The directions open to a double step after that many moves of up to 120 degrees' turn."""
        if self._facing is None:
            return ()
        if moves_made == 0:
            return (self._facing,)
        return [f for f in FACINGS if moves_made > 1 or f != (self._facing + ABOUT_FACE) % 6]

    def _spread(self) -> Iterator[int]:
        """The hexes of each cost in turn, searched only as far as they are asked for."""
        for cost in count():
            if cost == len(self._fronts):
                self._advance()
            if not self._fronts[cost]:
                return
            yield self._fronts[cost]

    def _advance(self) -> None:
        doubles, reached = self._doubles(len(self._fronts) - 1), 0
        for facing in FACINGS:
            stepped = self._grid.moved(self._fronts[-1], facing) & self._free
            reached |= stepped
            if facing in doubles:
                reached |= self._grid.moved(stepped, facing) & self._free
        self._fronts.append(reached & ~self._seen)
        self._seen |= reached
