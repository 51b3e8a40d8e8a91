"""Finding the phrases of `grammar.txt` among tokens.

No rule is recursive or repeats, so the work at each token is bounded and the whole is linear.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from souboj.formats.lore.tokens import Token

Slots = Mapping[str, Sequence[Token]]
_Match = tuple[int, Slots]
"""Where it ends, and what it keeps."""

_ELEMENT = re.compile(r"(?:(?P<slot>[a-z]+):)?(?P<peek>>)?(?P<symbols>.+?)(?P<optional>\?)?")
_GAP, _LONGEST_GAP = "...", 3


class Phrase(NamedTuple):
    fact: str
    """Empty for a lone token that is in no phrase."""
    slots: Slots
    tokens: Sequence[Token]


class _Element(NamedTuple):
    symbols: tuple[str, ...]
    slot: str | None
    is_optional: bool
    only_looks: bool


_Rule = tuple[_Element, ...]
_Needs = list[set[str]]
"""A rule cannot fit without a symbol of each of these sets."""


def phrases_of(tokens: Sequence[Token], present: set[str]) -> Iterator[Phrase]:
    """`present` are the symbols of all the tokens."""
    at = 0
    while at < len(tokens):
        fact, (end, slots) = _phrase_at(tokens, at, present)
        yield Phrase(fact, slots, tokens[at:end])
        at = end


def may_state(facts: tuple[str, ...], present: set[str]) -> bool:
    """A quick test that spares most sentences the search for phrases."""
    return not all(any(map(present.isdisjoint, needs)) for needs in _needs_of(facts))


def _phrase_at(tokens: Sequence[Token], at: int, present: set[str]) -> tuple[str, _Match]:
    """A rule is tried only if all that it cannot do without is `present` somewhere."""
    text, roles, _, _ = tokens[at]
    for fact, rule, needs in _rules_from(text if text in _words() else "", *roles):
        if not any(map(present.isdisjoint, needs)):
            for match in _matches(rule, tokens, at):
                return fact, match
    return "", (at + 1, {})


def _matches(rule: _Rule, tokens: Sequence[Token], at: int) -> Iterator[_Match]:
    """Every way in which the rule fits, the fullest first."""
    if not rule:
        yield at, {}
        return
    element, rest = rule[0], rule[1:]
    for symbol in element.symbols:
        for end, inner in _symbol_matches(symbol, tokens, at):
            kept = {element.slot: tokens[at:end]} if element.slot else {}
            for last, others in _matches(rest, tokens, at if element.only_looks else end):
                yield last, {**inner, **kept, **others}
    if element.is_optional:
        yield from _matches(rest, tokens, at)


def _symbol_matches(symbol: str, tokens: Sequence[Token], at: int) -> Iterator[_Match]:
    if symbol in _parts():
        for rule in _parts()[symbol]:
            yield from _matches(rule, tokens, at)
    elif symbol == _GAP:
        yield at, {}
        for end, token in enumerate(tokens[at : at + _LONGEST_GAP], at + 1):
            if token.roles or not token.text.isalpha():
                return
            yield end, {}
    elif at < len(tokens) and tokens[at].fits(symbol):
        yield at + 1, {}


@cache
def _rules_from(*symbols: str) -> list[tuple[str, _Rule, _Needs]]:
    """The rules that can begin with a token of these symbols. Most words begin none."""
    facts = ((name, rule) for name, rule in _grammar() if name not in _parts())
    begun = ((name, rule) for name, rule in facts if not _openers(rule).isdisjoint(symbols))
    return [(name, rule, _needs(rule)) for name, rule in begun]


@cache
def _needs_of(facts: tuple[str, ...]) -> list[_Needs]:
    return [_needs(rule) for name, rule in _grammar() if name in facts]


def _needs(rule: _Rule) -> _Needs:
    required = (each for each in rule if not each.is_optional and _GAP not in each.symbols)
    return [_openers((element,)) for element in required]


def _openers(rule: _Rule) -> set[str]:
    found: set[str] = set()
    for element in rule:
        for symbol in element.symbols:
            found = found.union([symbol], *map(_openers, _parts().get(symbol, ())))
        if not element.is_optional and element.symbols != (_GAP,):
            break
    return found


@cache
def _words() -> set[str]:
    return {symbol for _, rule in _grammar() for element in rule for symbol in element.symbols}


@cache
def _parts() -> dict[str, list[_Rule]]:
    names = {name for name, _ in _grammar() if name.startswith("<")}
    return {name: [rule for own, rule in _grammar() if own == name] for name in names}


@cache
def _grammar() -> list[tuple[str, _Rule]]:
    lines = Path(__file__).with_name("grammar.txt").read_text(encoding="utf-8").splitlines()
    rules = (line.split() for line in lines if line and not line.startswith("#"))
    return [(name, tuple(map(_element, elements))) for name, _, *elements in rules]


def _element(text: str) -> _Element:
    match = _ELEMENT.fullmatch(text)
    assert match
    symbols = tuple(match["symbols"].split("|"))
    return _Element(symbols, match["slot"], bool(match["optional"]), bool(match["peek"]))
