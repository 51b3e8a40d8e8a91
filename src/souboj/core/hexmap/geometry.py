"""Hexes in axial coordinates, in whole numbers throughout. Facings run counterclockwise."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

Hex = tuple[int, int]
DIRECTIONS: tuple[Hex, ...] = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))
FACINGS = range(6)
ARROWS = "→↗↖←↙↘"
ABOUT_FACE = 3


class Pose(NamedTuple):
    at: Hex
    facing: int


def written(at: Hex) -> str:
    """The hex as it is typed in a command."""
    return f"{at[0]},{at[1]}"


def offset(start: Hex, end: Hex) -> Hex:
    return end[0] - start[0], end[1] - start[1]


def ahead(at: Hex, facing: int, steps: int = 1) -> Hex:
    q, r = DIRECTIONS[facing % 6]
    return at[0] + steps * q, at[1] + steps * r


def distance(one: Hex, other: Hex) -> int:
    q, r = other[0] - one[0], other[1] - one[1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def ring(center: Hex, radius: int) -> Iterator[Hex]:
    for side in FACINGS:
        corner = ahead(center, side, radius)
        yield from (ahead(corner, side + 2, steps) for steps in range(radius))


def _along(one: Hex, other: Hex) -> int:
    """Twice the dot product."""
    return 2 * one[0] * other[0] + 2 * one[1] * other[1] + one[0] * other[1] + one[1] * other[0]


def _across(one: Hex, other: Hex) -> int:
    """Proportional to the cross product."""
    return one[0] * other[1] - one[1] * other[0]


def detour(start: Hex, end: Hex, at: Hex) -> int:
    """Grows with the distance of `at` from the straight line."""
    return abs(_across(offset(start, end), offset(start, at)))


def turn_between(one: int, other: int) -> int:
    """The turn from one facing to the other, in sixths of a circle, the shorter way."""
    return min((one - other) % 6, (other - one) % 6)


def turned(facing: int, wanted: int, most: int) -> int:
    """As near to the wanted facing as a turn of `most` sixths gets."""
    allowed = (new for new in FACINGS if turn_between(facing, new) <= most)
    return min(allowed, key=lambda new: turn_between(new, wanted))


def facing_toward(pose: Pose, goal: Hex) -> int:
    """The facing that points best at the goal. A tie goes to the one with less turning."""
    way = offset(pose.at, goal)
    return max(FACINGS, key=lambda f: (_along(way, DIRECTIONS[f]), -turn_between(pose.facing, f)))


def is_in_front(pose: Pose, at: Hex) -> bool:
    """Whether the hex is in the 120-degree wedge ahead, its edges included."""
    way = offset(pose.at, at)
    left, right = (DIRECTIONS[(pose.facing + side) % 6] for side in (1, -1))
    return _across(left, way) >= 0 >= _across(right, way)


def is_in_cone(start: Hex, aim: Hex, at: Hex) -> bool:
    """Whether the hex is in the 60-degree wedge around the aim, its edges included."""
    axis, way = offset(start, aim), offset(start, at)
    along = _along(axis, way)
    return along >= 0 and 4 * along**2 >= 3 * _along(axis, axis) * _along(way, way)


def is_straight_behind(pose: Pose, at: Hex) -> bool:
    """Whether the hex is in the 60-degree wedge at the back, its edges included."""
    way = offset(pose.at, at)
    alongs = [_along(way, direction) for direction in DIRECTIONS]
    return at != pose.at and alongs[pose.facing] == min(alongs)


def between(start: Hex, end: Hex) -> Iterator[tuple[Hex, ...]]:
    """What the straight line between two centers has to pass, without its ends.

    Each is one hex that it crosses, or the two hexes along whose common edge it runs.
    """
    for gate in _gates(offset(start, end)):
        yield tuple((start[0] + q, start[1] + r) for q, r in gate)


@lru_cache(maxsize=4096)
def _gates(way: Hex) -> tuple[tuple[Hex, ...], ...]:
    length = distance((0, 0), way)
    if length < 2:
        return ()
    # A corner lies a third of the way to a diagonal neighbor, hence the factor of three.
    corners = sorted(abs(_across(way, diagonal)) for diagonal in ((2, -1), (1, 1), (1, -2)))
    half_width, follows_edges = corners[-1], corners[0] == 0
    gates: list[tuple[Hex, ...]] = []
    for steps in range(1, length):
        q, r = way[0] * steps // length, way[1] * steps // length
        around = ((q, r), (q + 1, r), (q, r + 1), (q + 1, r + 1))
        off = {at: 3 * abs(_across(way, at)) for at in around if distance((0, 0), at) == steps}
        gates += ((at,) for at in off if off[at] < half_width)
        if follows_edges and (grazed := tuple(at for at in off if off[at] == half_width)):
            gates.append(grazed)
    return tuple(gates)
