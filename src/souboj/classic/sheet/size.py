"""Size classes and what they do to an attack."""

from enum import IntEnum


class Size(IntEnum):
    A0 = 0
    A = 1
    B = 2
    C = 3
    D = 4
    E = 5


USUAL_HEXES = (1, 1, 1, 1, 3, 7)
"""By size, how many a body covers: a man one, a horse three, and a giant beast a whole ring."""
# A row for the attacker, a column for the defender. It is not a difference.
_MELEE = (
    (0, -2, -3, -4, -5, -7),
    (2, 0, -1, -2, -3, -4),
    (3, 1, 0, -1, -2, -3),
    (4, 2, 1, 0, -1, -2),
    (0, 0, 2, 1, 0, -1),
    (-2, -1, 0, 2, 1, 0),
)


def melee_size_modifier(attacker: int, defender: int) -> int:
    return _MELEE[attacker][defender]


def missile_size_modifier(target: int, tiny_penalty: int) -> int:
    if target == Size.A0:
        return -tiny_penalty
    return 1 if target >= Size.D else 0


def poison_factor(size: int) -> tuple[int, int]:
    """The factor of poison for a size, as numerator and denominator. A dose is for sizes A to C."""
    return 1 + int(size == Size.A0), 2 ** max(0, size - Size.C)


def table_column(size: int) -> int:
    """Gear and brawling are listed for sizes A, B and C; others take the nearest."""
    return min(max(size, Size.A), Size.C) - Size.A
