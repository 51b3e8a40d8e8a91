"""The three rows of the wound grid: pain, unconsciousness, death. And serious wounds."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from souboj.plus.sheet.scales import half

ROWS = 3
FATAL_SERIOUS_WOUNDS = 6


class Mending(IntEnum):
    """Which serious wounds a healing reaches beside the ordinary ones."""

    ALL = 0
    PHYSICAL = 1
    ORDINARY = 2


def is_mended(mending: int, physical: bool) -> bool:
    return mending == Mending.ALL or (mending == Mending.PHYSICAL and physical)


class Serious(NamedTuple):
    points: int
    fresh: bool = True
    bleeding: int | None = None
    """The size of its bleeding."""
    cracked: int = 0
    """The size of the cracked bones that came with it."""
    physical: bool = True


@dataclass(frozen=True, slots=True)
class Wounds:
    """Treatment reaches a wound only while it is fresh, and leaves it old."""

    fresh: int = 0
    old: int = 0
    serious: tuple[Serious, ...] = ()

    @property
    def bleeding(self) -> tuple[int, ...]:
        return tuple(wound.bleeding for wound in self.serious if wound.bleeding is not None)

    @property
    def total(self) -> int:
        return self.fresh + self.old + sum(wound.points for wound in self.serious)

    def minus(self, points: int, mending: Mending = Mending.ALL) -> "Wounds":
        """Ordinary wounds heal first, and then serious ones from the oldest."""
        sizes = ((w.points, is_mended(mending, w.physical)) for w in self.serious)
        left = []
        for size, is_reached in ((self.old, True), (self.fresh, True), *sizes):
            taken = min(size, points) if is_reached else 0
            left.append(size - taken)
            points -= taken
        old, fresh, *rest = left
        serious = tuple(w._replace(points=n) for w, n in zip(self.serious, rest, strict=True) if n)
        return Wounds(fresh, old, serious)


def is_serious(points: int, limit: int) -> bool:
    return points >= half(limit)


def is_in_pain(total: int, limit: int) -> bool:
    return total >= limit


def is_dead(total: int, serious_wounds: int, limit: int) -> bool:
    return total >= ROWS * limit or serious_wounds >= FATAL_SERIOUS_WOUNDS


def pain_of(roll: int) -> int:
    """The penalty for a roll of will + 2k6+: -3 up to 4, and one better for every five more."""
    return min(max(roll // 5, 0), 3) - 3


def half_rows(points: int, limit: int) -> int:
    """The half rows of the grid that a wound fills. An odd row's first half is the larger."""
    return 2 * (points // limit) + int(points % limit >= half(limit))


def bleeding_size(points: int, limit: int) -> int:
    return half_rows(points, limit) - 1


def crack_size(points: int, limit: int) -> int:
    return 2 * half_rows(points, limit)
