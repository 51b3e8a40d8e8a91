"""The knockout threshold (mez vyřazení), and the penalty for being badly wounded."""

from souboj.classic.options import Options, Rounding
from souboj.classic.sheet.build import Build

_DIVISORS = (4, 6, 8)
_HARDIEST = 3


def constitution_band(constitution: int) -> int:
    """0 for scores up to 5, then 1 up to 11, 2 up to 16, and 3 above."""
    return int(constitution > 5) + int(constitution > 11) + int(constitution > 16)


def knockout_threshold(max_life: int, constitution: int, to_nearest: bool) -> int:
    band = constitution_band(constitution)
    if band == _HARDIEST:
        return 1
    divisor = _DIVISORS[band]
    return max(1, (2 * max_life + divisor * int(to_nearest)) // (2 * divisor))


def is_knocked_out(life: int, max_life: int, threshold: int) -> bool:
    # A rat with a life of 1 would otherwise be out before the first blow.
    return life <= threshold and life < max_life


def is_badly_wounded(life: int, max_life: int) -> bool:
    return 3 * life < max_life


def wound_penalty(life: int, max_life: int, constitution: int) -> int:
    return constitution_band(constitution) - _HARDIEST if is_badly_wounded(life, max_life) else 0


def threshold_of(build: Build, max_life: int, rules: Options) -> int:
    if build.profile.knockout_threshold is not None:
        return build.profile.knockout_threshold
    if build.constitution is None:
        return 0
    return knockout_threshold(
        max_life, build.constitution, rules.knockout_rounding is Rounding.NEAREST
    )
