"""Polynomials with exact coefficients and any whole exponents, kept as {exponent: coefficient}."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction

from souboj.errors import LimitError
from souboj.limits import EXACT_DIGITS
from souboj.messages import msg

Polynomial = Mapping[int, int | Fraction]
ONE: Polynomial = {0: 1}
_TOO_LONG = 10**EXACT_DIGITS


def check_digits(number: int | Fraction) -> None:
    """Refuse fractions that are too long, since the work grows with their length."""
    if max(abs(number.numerator), number.denominator) >= _TOO_LONG:
        raise LimitError(
            msg("These exact odds need fractions of more than {n} digits.", n=EXACT_DIGITS)
        )


def add(*terms: Polynomial) -> Polynomial:
    result = defaultdict[int, int | Fraction](int)
    for term in terms:
        for exponent, coefficient in term.items():
            result[exponent] += coefficient
    return {exponent: coefficient for exponent, coefficient in result.items() if coefficient}


def multiply(*factors: Polynomial) -> Polynomial:
    result = ONE
    for factor in factors:
        product = defaultdict[int, int | Fraction](int)
        for shift, scale in factor.items():
            for exponent, coefficient in result.items():
                product[exponent + shift] += coefficient * scale
        result = add(product)
    return result


def stretch(polynomial: Polynomial, factor: int) -> Polynomial:
    """With x to the power of `factor` in place of x."""
    return {exponent * factor: coefficient for exponent, coefficient in polynomial.items()}


def bezout(a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial]:
    """u and v with u·a + v·b = 1, by Euclid. The two share no root and have no negative powers."""
    larger: tuple[Polynomial, ...] = (a, ONE, {})
    smaller: tuple[Polynomial, ...] = (b, {}, ONE)
    while smaller[0]:
        smaller = _monic(smaller)  # or the fractions would grow far faster
        while larger[0] and (high := max(larger[0])) >= (low := max(smaller[0])):
            step = {high - low: -larger[0][high]}
            check_digits(step[high - low])
            larger = tuple(add(x, multiply(y, step)) for x, y in zip(larger, smaller, strict=True))
        larger, smaller = smaller, larger
    _, u, v = larger
    return u, v


def _monic(row: tuple[Polynomial, ...]) -> tuple[Polynomial, ...]:
    """The polynomials, each divided by the leading coefficient of the first."""
    inverse = {0: 1 / Fraction(row[0][max(row[0])])}
    return tuple(multiply(polynomial, inverse) for polynomial in row)
