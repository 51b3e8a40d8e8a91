"""Load, fatigue, and the mobility that they leave."""

from enum import IntEnum

from souboj.classic.sheet.attributes import divide_up

HUMAN_MOBILITY = 11
_LOAD_INITIATIVE = (0, -1, -3, -5)


class Encumbrance(IntEnum):
    NONE = 0
    LIGHT = 1
    MEDIUM = 2
    HEAVY = 3


class Fatigue(IntEnum):
    """The value is what it takes from initiative and from the strength and dexterity bonuses."""

    RESTED = 0
    TIRED = 1
    EXHAUSTED = 2
    SPENT = 3


def capacity(strength_bonus: int) -> int:
    return 360 + 30 * strength_bonus


def greatest_load(strength_bonus: int) -> int:
    return len(Encumbrance) * capacity(strength_bonus)


def encumbrance(load: int, strength_bonus: int) -> Encumbrance:
    multiples = divide_up(load, capacity(strength_bonus))
    return Encumbrance(min(max(multiples - 1, 0), Encumbrance.HEAVY))


def load_initiative(band: int) -> int:
    return _LOAD_INITIATIVE[band]


def load_penalty(band: int) -> int:
    """What the load takes from melee attacks and from every defense."""
    return -1 if band == Encumbrance.HEAVY else 0


def mobility(base: int, strength_bonus: int, dexterity_bonus: int, band: int) -> int:
    return max(1, divide_up((base + dexterity_bonus + 2 * strength_bonus) * (4 - band), 4))


def fatigue_penalty(number: int, fatigue: int) -> int:
    """Fatigue lowers the bonus inside ÚČ or OČ, which themselves never go below zero."""
    return -min(fatigue, max(number, 0))
