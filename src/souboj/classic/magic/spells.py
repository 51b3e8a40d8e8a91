"""The chances of a spell, and a mage's helpers."""

from enum import IntEnum

# The least intelligence of each band, and a wizard's chance in percent.
_SUCCESS = ((21, 99), (19, 95), (17, 85), (15, 74), (13, 61), (10, 47), (0, 32))


class Helper(IntEnum):
    """The helper spell through which a mage casts. The cheaper ones fail more often."""

    NONE = 0
    HATCH = 1
    DOOR = 2
    GATE = 3


HELPER_PERCENT = {Helper.HATCH: -50, Helper.DOOR: -25}


def helped_mana(mana: int, helper: Helper) -> int:
    return (mana, mana + 1, (3 * mana + 1) // 2, 2 * mana)[helper]


def success_percent(intelligence: int, omissions: int) -> int:
    """A wizard's chance; words and gestures that he leaves out cost a tenth each."""
    for least, percent in _SUCCESS:
        if intelligence >= least:
            return percent - 10 * omissions
    return 0


def bolt_percent(percent: int, targets: int, shielded: bool) -> int:
    chance = percent - (targets - 1)
    return chance // 2 if shielded else chance


def is_fatal_failure(roll: int, chance: int) -> bool:
    return roll % 10 == 0 and roll > chance


def is_total_success(roll: int, chance: int, level: int) -> bool:
    return roll % 10 == 0 and roll < chance and level >= 6
