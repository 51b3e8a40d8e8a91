"""The logarithmic scales of DrD+: +6 doubles, and +20 multiplies by ten."""

import math
import re
from bisect import bisect_left

from souboj.core.catalog import read_rows
from souboj.core.views import Meters
from souboj.errors import InputError
from souboj.messages import msg
from souboj.text import excerpt, plain

_DISTANCES = read_rows("plus", "distance")
_CENTIMETERS = tuple(round(100 * float(row["meters"])) for row in _DISTANCES)
_LOWEST_DISTANCE = int(_DISTANCES[0]["bonus"])
_ROUNDS = tuple(int(row["rounds"]) for row in read_rows("plus", "time"))
LONGEST_TIME = len(_ROUNDS) - 1

# Wounds for the bonuses from -10 to 29; each further 20 multiply the last twenty by ten.
_WOUNDS = (
    *(1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9),
    *(10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 32, 36, 40, 45, 50, 56, 63, 70, 80, 90),
)
_TENS = (1, 10, 100, 1000)
# For the bonuses from -20 to -11: the highest k6 that still gives one wound.
_SCRATCH = (2, 2, 2, 3, 3, 3, 4, 4, 5, 5)
_LAST_TABLED_BONUS = 79
_HIGHEST_BONUS = 200


def parse_meters(text: str) -> Meters:
    match = re.fullmatch(r"([0-9]{1,6})(?:[.,]([0-9]{1,2}))? ?m?", plain(text))
    if not match:
        raise InputError(msg("“{text}” is not a distance in meters.", text=excerpt(text)))
    return Meters(100 * int(match[1]) + int((match[2] or "").ljust(2, "0")))


def half(value: int) -> int:
    """Half, rounded up, for negative numbers too."""
    return (value + 1) // 2


def distance_bonus(centimeters: int) -> int:
    """The bonus of the nearest row: the higher of two equally near, the lowest of several alike."""
    above = min(bisect_left(_CENTIMETERS, centimeters), len(_CENTIMETERS) - 1)
    below = _CENTIMETERS[max(0, above - 1)]
    nearest = (
        below if centimeters - below < _CENTIMETERS[above] - centimeters else _CENTIMETERS[above]
    )
    return _LOWEST_DISTANCE + bisect_left(_CENTIMETERS, nearest)


def distance_of(bonus: int) -> Meters:
    return Meters(_CENTIMETERS[min(max(bonus - _LOWEST_DISTANCE, 0), len(_CENTIMETERS) - 1)])


def rounds_of(time_bonus: int) -> int:
    """The rounds that a time bonus stands for, at least one."""
    return _ROUNDS[max(0, time_bonus)]


def needs_die(bonus: int) -> bool:
    """Whether a blow is so weak that it wounds only by chance."""
    return -20 <= bonus <= -11


def wounds_of(bonus: int, die: int) -> int:
    """The table of wounds; `die` is a k6, looked at only where `needs_die`."""
    if bonus < -10:
        return int(needs_die(bonus) and die <= _SCRATCH[bonus + 20])
    if bonus < 10:
        return _WOUNDS[bonus + 10]
    if bonus > _LAST_TABLED_BONUS:
        return round(math.pow(10, min(bonus, _HIGHEST_BONUS) / 20 + 0.5))
    return _WOUNDS[20 + (bonus - 10) % 20] * _TENS[(bonus - 10) // 20]


def combine(strength: int, wounds: int) -> int:
    """The table of the base of wounds, all of whose cells this formula gives."""
    return round(20 * math.log10(math.pow(10, strength / 20) + math.pow(10, wounds / 20))) - 5
