"""Dice as people write them: `2k6+`, `1k6+1`, `k%`, `4–24`, `-4 + 1k6`, `k6 × 100`."""

import re
from dataclasses import dataclass, replace

from souboj.dice.expression import PERCENT, Dice, Pool, Style, simple
from souboj.errors import InputError, LimitError
from souboj.limits import DICE_IN_EXPRESSION, LARGEST_NUMBER
from souboj.messages import msg
from souboj.text import check_length, excerpt, plain, too_large, whole_number

# One group's own signs, published with its adventures.
_PRIVATE_SIGNS = {"%(0)": "k%", "(0)": "k10", "()": "k6"}
_ATTRIBUTE = "sil|obr|odl|int|chr|zrc|vol|str|dex|con|cha"
_RANGE = re.compile(r"([0-9]+) ?- ?([0-9]+)")
_PERCENT_BAND = re.compile(r"(?:2 ?[kd] ?10|1? ?[kd] ?(?:%|100)) ([0-9]{2}) ?- ?([0-9]{2,3})")
_ALTERNATIVES = re.compile(r" az |/(?!2(?![0-9kd]| ?- ?[0-9]))")
_SIGNED_TERM = re.compile(r"(?<=[0-9%] )\+ ?(?=[+-])")
"""The plus of `1k6 + -1`. Only one that touches the dice, as in `1k6+ -1`, opens them."""
_TERM = re.compile(
    rf"""\ ?(?P<sign>[+-])?\ ?
    (?:(?P<before>[0-9]+)\ ?[x×*]\ ?)?
    (?:
        (?P<count>[0-9]+|l)?\ ?[kd]\ ?(?P<sides>[0-9]+|%)
        # A plus opens the dice only if no term follows it.
        (?P<mark>±|/2|\ ?\+(?!\ ?(?:[0-9]|l?[kd]\ ?[0-9%]|(?:{_ATTRIBUTE})\b)))?
      | (?P<number>[0-9]+)
      | (?P<attribute>{_ATTRIBUTE})\b
    )
    (?:\ ?[x×*]\ ?(?P<after>[0-9]+))?""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Reading:
    """An expression, with whatever stood around it that is not dice."""

    dice: Dice
    attributes: tuple[str, ...] = ()
    """The attributes that are still to be added, as in `Int + 2k6+`."""
    ignored: str = ""
    """Words glued to an open roll, as in `2k6+proti`."""
    band: tuple[int, int] | None = None
    """The results that succeed, as in `2k10 01-33`."""


def parse_dice(text: str, open_pair: Style = Style.EXPLODING) -> Dice:
    """One expression and nothing else. `open_pair` is what the edition means by `2k6+`."""
    first, *others = read_dice(text, open_pair)
    if others or first != Reading(first.dice):
        raise _not_dice(text)
    return first.dice


def read_dice(text: str, open_pair: Style = Style.EXPLODING) -> tuple[Reading, ...]:
    """Every expression in the text: `1-6/4-24` and `2k10 až 3k10` hold two."""
    check_length(text)
    source = plain(text).replace("+/-", "±")
    source = _SIGNED_TERM.sub("", source)
    for sign, meaning in _PRIVATE_SIGNS.items():
        source = source.replace(sign, meaning)
    readings = tuple(_read(part.strip(), text, open_pair) for part in _ALTERNATIVES.split(source))
    if sum(pool.count for r in readings for pool in r.dice.pools) > DICE_IN_EXPRESSION:
        raise LimitError(msg("An expression may have at most {n} dice.", n=DICE_IN_EXPRESSION))
    return readings


def dice_of_range(low: int, high: int) -> Dice:
    """The dice that the book means by a range: 4-14 is 2k6+2, never a uniform draw."""
    span = high - low
    if (low, high) == (1, 100):
        return PERCENT
    if span in (2, 4):
        return simple(1, 2 * span + 2, low - 1, Style.HALVED)
    fits = [
        simple(span // (s - 1), s, low - span // (s - 1)) for s in (6, 10) if not span % (s - 1)
    ]
    if fits:
        return min(fits, key=lambda dice: abs(dice.constant))
    if low == 1:
        return simple(1, high)
    raise InputError(
        msg("No k6 or k10 give the range {low}–{high}; write the dice out.", low=low, high=high)
    )


def _read(source: str, typed: str, open_pair: Style) -> Reading:
    if band := _PERCENT_BAND.fullmatch(source):
        return Reading(PERCENT, band=(int(band[1]), int(band[2]) or 100))
    if (span := _RANGE.fullmatch(source)) and whole_number(span[1]) < whole_number(span[2]):
        return Reading(dice_of_range(whole_number(span[1]), whole_number(span[2])))

    reading, position, is_open = Reading(Dice()), 0, False
    while position < len(source) or position == 0:
        term = _TERM.match(source, position)
        if not term or (position and not term["sign"]):
            rest = source[position:].strip()
            if is_open and rest.replace(" ", "").isalpha():
                return replace(reading, ignored=rest)
            raise _not_dice(typed)
        reading = _add(reading, term, typed, open_pair)
        position, is_open = term.end(), bool(term["mark"])
    return reading


def _add(reading: Reading, term: re.Match[str], typed: str, open_pair: Style) -> Reading:
    factor = whole_number(term["before"] or "1") * whole_number(term["after"] or "1")
    if factor > LARGEST_NUMBER:
        raise too_large()
    factor *= -1 if term["sign"] == "-" else 1
    dice = reading.dice
    if term["number"]:
        constant = dice.constant + factor * whole_number(term["number"])
        return replace(reading, dice=replace(dice, constant=constant))
    if term["attribute"]:
        if factor != 1:
            raise _not_dice(typed)
        return replace(reading, attributes=(*reading.attributes, term["attribute"].title()))
    pool = replace(_pool(term, open_pair), factor=factor)
    return replace(reading, dice=replace(dice, pools=(*dice.pools, pool)))


def _pool(term: re.Match[str], open_pair: Style) -> Pool:
    # Scanned books have the letter l for the digit 1.
    count = 1 if term["count"] in (None, "l") else whole_number(term["count"])
    sides = 100 if term["sides"] == "%" else whole_number(term["sides"])
    if count < 1 or sides < 2:
        raise InputError(msg("A roll needs at least one die, with at least two sides."))
    styles = {
        "": Style.PLAIN,
        "+": open_pair if (count, sides) == (2, 6) else Style.EXPLODING,
        "±": Style.TWO_WAY,
        "/2": Style.HALVED,
    }
    return Pool(count, sides, styles[(term["mark"] or "").strip()])


def _not_dice(text: str) -> InputError:
    cause = msg("“{text}” is not dice. Write, say, 1k6+, 2k6+3, k% or 2–7.", text=excerpt(text))
    return InputError(cause)
