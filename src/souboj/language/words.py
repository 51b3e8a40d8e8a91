"""The vocabulary that users type: keys, verbs, keywords and values, in both languages at once.

A row of `words.csv` is an id, perhaps with a context before a dot, and its spellings; the first
is the one shown. A blank English cell means the id itself. A rule option and a condition have no
row here: their spellings stand where they are declared.
"""

import csv
from collections.abc import Iterable
from enum import Enum
from functools import cache
from pathlib import Path
from typing import TypeVar

from souboj.core.catalog import read_toml
from souboj.core.encounter import SharedOptions
from souboj.core.schema import option_of
from souboj.editions.registry import EDITIONS
from souboj.messages import Word
from souboj.text import fold

T = TypeVar("T")


@cache
def _rows() -> dict[str, dict[str, list[str]]]:
    with Path(__file__).with_name("words.csv").open(encoding="utf-8", newline="") as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    for entry in EDITIONS.values():
        rows |= read_toml(entry.package, "conditions")
    return {
        key: {"en": (row.get("en") or key).split("|"), "cs": row["cs"].split("|")}
        for key, row in rows.items()
    }


def word_of(member: Enum) -> Word:
    return Word(member.name.lower(), type(member).__name__.lower())


def is_listed(word: Word) -> bool:
    return _listed(word) is not None


def _listed(word: Word) -> dict[str, list[str]] | None:
    return _rows().get(f"{word.context}.{word.id}") or _rows().get(word.id) or _option(word.id)


def _option(key: str) -> dict[str, list[str]] | None:
    """A rule option's spellings by language. Only the editions already loaded are searched."""
    for rules in (SharedOptions, *SharedOptions.__subclasses__()):
        if option := option_of(rules, key):
            return {"en": [key], "cs": list(option.czech)}
    return None


def _row(word: Word) -> dict[str, list[str]]:
    return _listed(word) or {"en": [word.id], "cs": [word.id]}


def shown(word: Word, lang: str) -> str:
    return _row(word)[lang][0]


def spellings(word: Word) -> list[str]:
    row = _row(word)
    return [word.id, *row["en"], *row["cs"]]


def lexicon(entries: Iterable[tuple[Word, T]]) -> dict[str, T]:
    """What each folded spelling stands for."""
    return {fold(spelling): meaning for word, meaning in entries for spelling in spellings(word)}


@cache
def enum_lexicon(kind: type[Enum]) -> dict[str, Enum]:
    by_value = {fold(member.value): member for member in kind if isinstance(member.value, str)}
    return by_value | lexicon((word_of(member), member) for member in kind)
