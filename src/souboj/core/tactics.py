"""The choices of tactics that every edition has."""

from enum import IntEnum

from souboj.limits import LARGEST_NUMBER

TARGETS_TRIED = 3
"""How many of the best targets a fighter tries before thinking of something else."""


class Targeting(IntEnum):
    WEAKEST = 0
    STRONGEST = 1
    FIRST = 2
    SPREAD = 3


class When(IntEnum):
    """How bad it must be before a fighter drinks, heals or flees."""

    NEVER = 0
    DYING = 1
    THIRD = 2
    HALF = 3


def is_time(when: int, life: int, max_life: int) -> bool:
    if when == When.HALF:
        return 2 * life < max_life
    if when == When.THIRD:
        return 3 * life < max_life
    return when == When.DYING and life <= 0


def target_rank(policy: int, life: int, attackers: int) -> int:
    """A target's rank under the policy. The lowest is chosen; of equals, the first in the file."""
    if policy == Targeting.SPREAD:
        return attackers * LARGEST_NUMBER + life
    if policy == Targeting.FIRST:
        return 0
    return life if policy == Targeting.WEAKEST else -life
