"""Prose as words, numbers and signs, each with the roles that it can play.

`vocabulary.csv` gives the roles of words, which it spells without diacritics. `ochrom*` is a stem.
"""

import csv
import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from souboj.formats.notation.typed import shadow

Roles = Mapping[str, str]
"""What a token means in each of its roles."""

_TOKEN = re.compile(
    r"(?P<DIE>[0-9]{0,3}[kd](?:[0-9]{1,3}(?![0-9])|%))"
    r"|(?P<SHARE>[½¼]|1/[24](?![0-9kd]|\s?-\s?[0-9]))"
    r"|(?P<FIGURE>[0-9]{5,}|[0-9]+[.,][0-9]+(?![0-9/kd-]))"
    r"|(?P<NUMBER>[0-9]+)"
    r"|(?:(?<=[0-9])|(?<=[0-9] ))x"  # of `2×denně`
    r"|[a-z]+|\S"
)
_TILDES = re.compile("[∼˜≈]")
_LONGEST_STEM = 20


class Token(NamedTuple):
    text: str
    """In lower case, without diacritics."""
    roles: Roles
    start: int
    end: int

    def fits(self, *symbols: str) -> bool:
        """Whether any of the symbols is one of the token's roles, or its very text."""
        return self.text in symbols or not self.roles.keys().isdisjoint(symbols)


def symbols_of(tokens: Iterable[Token]) -> set[str]:
    """All that one or another of the tokens fits."""
    return {symbol for token in tokens for symbol in (token.text, *token.roles)}


def tokens_of(text: str) -> list[Token]:
    return [
        Token(m[0], {m.lastgroup: m[0]} if m.lastgroup else _roles_of(m[0]), *m.span())
        for m in _TOKEN.finditer(_TILDES.sub("~", shadow(text)))
    ]


@lru_cache(maxsize=16_384)
def _roles_of(word: str) -> Roles:
    stems = (f"{word[:length]}*" for length in range(1, min(len(word), _LONGEST_STEM) + 1))
    return {role: value for key in (*stems, word) for role, value in _vocabulary().get(key, ())}


@cache
def _vocabulary() -> dict[str, list[tuple[str, str]]]:
    known: dict[str, list[tuple[str, str]]] = {}
    with Path(__file__).with_name("vocabulary.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            for word in row["words"].split():
                known.setdefault(word, []).append((row["role"], row["value"]))
    return known
