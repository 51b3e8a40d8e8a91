"""The exact chances of any dice expression. Open-ended dice are never cut short.

A die that may go on rolling has a geometric tail, so the generating function of an expression is
a ratio of polynomials: weights / (rising · falling). Partial fractions split it into one series
that runs up and one that runs down, and each has a finite sum on the side where it ends.
"""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import NamedTuple

from souboj.dice.expression import Dice, Pool, Style
from souboj.dice.polynomials import ONE, Polynomial, add, bezout, check_digits, multiply, stretch
from souboj.errors import LimitError
from souboj.limits import EXACT_DICE, EXACT_FACES, EXACT_OPEN_DICE, EXACT_STEPS
from souboj.messages import msg


class _Ratio(NamedTuple):
    weights: Polynomial
    rising: Polynomial = ONE
    falling: Polynomial = ONE


class _Series:
    """The expansion of a ratio in rising powers."""

    def __init__(self, numerator: Polynomial, denominator: Polynomial) -> None:
        self._numerator, self._denominator = numerator, denominator
        self._first = min(numerator, default=0)
        self._sums = {0: Fraction(0)}
        """Partial sums by length. A dict, since threads that share it may both add the same one."""
        self.ends = len(denominator) == 1
        self.total = Fraction(sum(numerator.values()), sum(denominator.values()))

    def below(self, exponent: int) -> Fraction:
        """The sum of all coefficients before this one."""
        index = max(0, exponent - self._first)
        if self.ends and exponent > max(self._numerator, default=0):
            return self.total
        sums = self._sums
        tail = [(lag, weight) for lag, weight in self._denominator.items() if lag]
        if index * len(tail) > EXACT_STEPS:
            raise LimitError(msg("Exact odds cannot follow these open-ended dice so far."))
        for n in range(len(sums) - 1, index):
            check_digits(sums[n])
            carried = sum(w * (sums[n - lag + 1] - sums[n - lag]) for lag, w in tail if lag <= n)
            own = self._numerator.get(self._first + n, 0)
            sums[n + 1] = sums[n] + Fraction(own - carried, self._denominator[0])
        return sums[index]


class Distribution:
    """What the total of an expression may be. Get one from `distribution`."""

    def __init__(self, dice: Dice) -> None:
        ratios = [_Ratio({dice.constant: 1}), *(_ratio(p) for p in dice.pools if p.factor)]
        weights, rising, falling = (multiply(*parts) for parts in zip(*ratios, strict=True))
        self.mean = _center(weights) - _center(rising) - _center(falling)
        lift = {-min(falling): 1}
        over_falling, over_rising = bezout(rising, multiply(falling, lift))
        self._up = _Series(multiply(weights, lift, over_rising), rising)
        self._down = _Series(stretch(multiply(weights, over_falling), -1), stretch(falling, -1))
        self.is_bounded = self._up.ends and self._down.ends

    def at_least(self, total: int) -> Fraction:
        up, down = self._up, self._down
        return (up.total - up.below(total) + down.below(1 - total)) / (up.total + down.total)

    def exactly(self, total: int) -> Fraction:
        return self.at_least(total) - self.at_least(total + 1)

    def likely(self, rare: float = 0) -> range:
        """The totals beyond which either tail holds `rare` or less. Open dice need it above 0."""
        low = high = floor(self.mean)
        while self.at_least(high + 1) > rare:
            high += 1
        while 1 - self.at_least(low) > rare:
            low -= 1
        return range(low, high + 1)


@lru_cache(maxsize=64)
def distribution(dice: Dice) -> Distribution:
    pools = dice.pools
    if (
        sum(pool.count for pool in pools) > EXACT_DICE
        or sum(pool.count * pool.sides * max(1, abs(pool.factor)) for pool in pools) > EXACT_FACES
        or sum(p.count for p in pools if p.style in (Style.EXPLODING, Style.TWO_WAY))
        > EXACT_OPEN_DICE
    ):
        raise LimitError(
            msg(
                "Exact odds take at most {dice} dice, {open} of them open-ended, "
                "whose top faces add up to {faces}.",
                dice=EXACT_DICE,
                open=EXACT_OPEN_DICE,
                faces=EXACT_FACES,
            )
        )
    return Distribution(dice)


def difference(one: Dice, other: Dice) -> Dice:
    opposed = (replace(pool, factor=-pool.factor) for pool in other.pools)
    return Dice((*one.pools, *opposed), one.constant - other.constant)


def _center(polynomial: Polynomial) -> Fraction:
    return Fraction(sum(n * weight for n, weight in polynomial.items()), sum(polynomial.values()))


def _ratio(pool: Pool) -> _Ratio:
    weights, rising, falling = (stretch(part, pool.factor) for part in _unscaled(pool))
    return _Ratio(weights, rising, falling) if pool.factor > 0 else _Ratio(weights, falling, rising)


def _unscaled(pool: Pool) -> _Ratio:
    count, sides = pool.count, pool.sides
    faces = range(1, sides + 1)
    if pool.style is Style.EXPLODING:
        last, again = dict.fromkeys(faces[:-1], 1), {0: sides, sides: -1}
        return _Ratio(multiply(*[last] * count), multiply(*[again] * count))
    die = add(*({(face + 1) // 2 if pool.style is Style.HALVED else face: 1} for face in faces))
    weights = multiply(*[die] * count)
    if pool.style is not Style.TWO_WAY:
        return _Ratio(weights)
    low_faces, high_faces = sides // 2, sides - sides // 2
    rising, falling = {0: sides, 1: -high_faces}, {0: sides, -1: -low_faces}
    closed = add(weights, {count: -1, count * sides: -1})
    spread = add(
        multiply(closed, rising, falling),
        multiply({count * sides: low_faces}, falling),
        multiply({count: high_faces}, rising),
    )
    return _Ratio(spread, rising, falling)
