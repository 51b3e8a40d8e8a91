"""A classic number with its working: `(+2 + 3/+1) = 5/+1`, `(+1)+3=4`, `8/-2`, `+1 + zbraň`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from souboj.formats.notation.typed import INTEGER, integer

_DIGITS = r"(?:[+-]\s?)?[0-9]{1,3}(?![0-9])"
_FIGURE = rf"{_DIGITS}(?:(?:\s?/\s?|\+/){_DIGITS})?"  # `10+/1` is a scanner's `10/+1`
_TERM = rf"\s?[+-]\s?{_FIGURE}"
_WORKING = re.compile(
    rf"\(\s?(?P<a>{_DIGITS})(?P<a_terms>(?:{_TERM}){{1,5}}(?:\s?,\s?{_FIGURE}){{0,11}})\s?\)"
    rf"|\(\s?(?P<b>{_DIGITS})\s?\)(?P<b_terms>(?:{_TERM}){{1,5}})"
    rf"|(?P<c>{_DIGITS})(?P<c_terms>(?:{_TERM}){{1,5}}(?=\s?=)|\s?\+\s?{_FIGURE})"
)
_TOTAL = re.compile(rf"(?={INTEGER}){_FIGURE}")
_EQUALS, _COMMA = re.compile(r"\s?=\s?"), re.compile(r"\s?,\s?")
_PARTS = re.compile(rf"((?:[+-]\s?){{0,2}})([0-9]+)(?:(?:\s?/\s?|\+/)({_DIGITS}))?")
_WITH_GEAR = re.compile(
    rf"(?:\(?\s?(?P<bonus>{_DIGITS})\s?\)?\s?\+\s?|podle\s|dle\s)"
    r"(?:sila\szbrane|kvalita\szbroje|zbra[nň]e?|zbroje?|brneni|sz|kz)\b\)?"
    r"(?:\s?\((?P<gear>[^()0-9]{1,80}(?:\+\s?[0-9]{1,2})?)\))?"
)
_WITH_NAMED_GEAR = re.compile(
    rf"\(?\s?(?P<bonus>{_DIGITS})\s?\)?\s?\+\s?"
    r"(?P<gear>[a-z]{2,20}(?:\s(?!nebo\b)[a-z]{1,20}){0,3}(?:\s?\+\s?[1-9](?![0-9/]))?)\)?"
)
_WORDS = r"[a-z][a-z. ]{0,30}"
_PIECE = re.compile(
    rf"\s?(?:(?P<figure>{_FIGURE})|\(\s?(?P<bracketed>{_DIGITS})\s?\)|(?P<word>{_WORDS}))"
    rf"(?P<remark>\s?\({_WORDS}\)|\s(?!zvl){_WORDS})?\s?"
)
_MOST_PIECES = 6


class Figure(NamedTuple):
    number: int
    damage: int | None


@dataclass(frozen=True)
class Sum:
    figures: tuple[Figure, ...]
    """One for each attack that shares the bracket; none while gear is still to be added."""
    end: int
    bonus: int | None = None
    """The first term: that of strength or dexterity."""
    worked_out: tuple[Figure, ...] = ()
    """What the bracket gives, where that is not what stands after it."""
    gear: tuple[int, int] | None = None
    """Where the gear to be added is named; an empty span if it is not."""


def read_sum(text: str, start: int, is_gear: Callable[[str], bool]) -> Sum | None:
    """Read the sum at `start`, if there is one. `text` must have been through `shadow`."""
    named = _WITH_NAMED_GEAR.match(text, start)
    if open_sum := _WITH_GEAR.match(text, start) or (named and is_gear(named["gear"]) and named):
        totals, end = _totals_after(text, open_sum.end(), 1)
        bonus = integer(open_sum["bonus"]) if open_sum["bonus"] else None
        return Sum(totals, end, bonus, gear=open_sum.span("gear"))
    if worded := _worded(text, start):
        return worded
    if working := _WORKING.match(text, start):
        first, terms = filter(None, working.groups())
        parts = tuple(_added(integer(first), part) for part in terms.split(","))
        totals, end = _totals_after(text, working.end(), len(parts))
        figures = tuple(_completed(totals, parts))
        pairs = zip(figures, parts, strict=True)
        agrees = all(a.number == b.number and b.damage in (None, a.damage) for a, b in pairs)
        return Sum(figures, end, integer(first), () if agrees else parts)
    if total := _TOTAL.match(text, start):
        return Sum((_added(0, total[0]),), total.end())
    return None


def _worded(text: str, start: int) -> Sum | None:
    """A sum with words in it and a result: `(0 + 2 + štít) = 3`, `6 (krunýř) + (+5) = 11`."""
    opened = text.startswith("(", start) and not _PIECE.match(text, start)
    pieces, at = list[re.Match[str]](), start + opened
    while len(pieces) < _MOST_PIECES and (piece := _PIECE.match(text, at)):
        pieces.append(piece)
        at = piece.end() + text.startswith("+", piece.end())
        if at == piece.end():
            break
    totals, end = _totals_after(text, at + (opened and text.startswith(")", at)), 1)
    numbers = [piece for piece in pieces if not piece["word"]]
    has_unknown = len(numbers) < len(pieces)
    if not (totals and numbers and (has_unknown or any(piece["remark"] for piece in pieces))):
        return None
    terms = [piece["figure"] or piece["bracketed"] for piece in numbers]
    worked = _added(0, " ".join(terms))
    agrees = has_unknown or worked.number == totals[0].number
    if not agrees and _WORKING.match(text, pieces[-1 - (len(pieces) > 2)].start() + 1):
        return None  # `5 (tlama) + 2 + 1 = 3 (ocas)` is two attacks
    first = next((term for term in terms if term[0] in "+-"), terms[0])
    bonus = None if first[0] not in "+-" and numbers[0]["remark"] else _added(0, first).number
    return Sum(tuple(_completed(totals, (worked,))), end, bonus, () if agrees else (worked,))


def _added(first: int, terms: str) -> Figure:
    parts = _PARTS.findall(terms)
    number = first + sum((-1) ** signs.count("-") * int(digits) for signs, digits, _ in parts)
    damages = [integer(damage) for _, _, damage in parts if damage]
    return Figure(number, sum(damages) if damages else None)


def _totals_after(text: str, end: int, count: int) -> tuple[tuple[Figure, ...], int]:
    totals = []
    for mark in (_EQUALS, *[_COMMA] * (count - 1)):
        before = mark.match(text, end)
        if not (total := before and _TOTAL.match(text, before.end())):
            break
        totals.append(_added(0, total[0]))
        end = total.end()
    return tuple(totals), end


def _completed(totals: tuple[Figure, ...], parts: tuple[Figure, ...]) -> Iterator[Figure]:
    """What the author wrote as the result, and the bracket's own where that leaves off."""
    for total, part in zip_longest(totals, parts):
        yield (
            Figure(total.number, part.damage if total.damage is None else total.damage)
            if total
            else part
        )


def written(figure: Figure) -> str:
    damage = "" if figure.damage is None else f"/{figure.damage:+}" if figure.damage else "/0"
    return f"{figure.number}{damage}"
