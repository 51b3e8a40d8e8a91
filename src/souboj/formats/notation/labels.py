"""What the label of a line or the header of a column means in each edition.

Every spelling of a fighter's key is a label. `labels.csv` adds those of bestiaries, ranks them,
and lists the ones that say nothing about a fight.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from souboj.editions.registry import DEFAULT_EDITION, EDITIONS
from souboj.errors import InputError
from souboj.formats.notebook import key_types
from souboj.language import words
from souboj.language.values import key_word
from souboj.messages import Message, Word, msg
from souboj.text import plain

_SHORTEST_MISSPELLED = 7
"""The fewest letters in which a typo is forgiven. Shorter words are too much alike."""
_LETTERS_PER_TYPO = 6
_WITH_A_DOT = {"boj": "bojovnost"}
"""Abbreviations that without their dot are another label."""


class Rank(IntEnum):
    KEY = 0
    """Too common a word to be a label without a colon."""
    USUAL = 1
    CORE = 2
    """Makes a text a stat block."""
    ANCHOR = 3
    """Stands once in a creature's block."""


@dataclass(frozen=True)
class Label:
    classic: str = ""
    plus: str = ""
    rank: Rank = Rank.KEY

    def key(self, edition: str) -> str:
        key: str = getattr(self, edition)
        return key

    def means(self, *keys: str) -> bool:
        return self.classic in keys or self.plus in keys

    @property
    def is_used(self) -> bool:
        return bool(self.classic or self.plus)


def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", plain(text)))


@cache
def _labels() -> dict[tuple[str, ...], Label]:
    meanings: dict[tuple[str, ...], dict[str, str]] = {}
    for edition in EDITIONS:
        # The present state has no place in a table or a stat block.
        for key in (key for key in key_types(edition) if key != "now"):
            for spelling in words.spellings(key_word(key)):
                meanings.setdefault(words_of(spelling), {})[edition] = key
    labels = {
        spelling: Label(keys.get("classic", ""), keys.get("plus", ""))
        for spelling, keys in meanings.items()
    }
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            label = Label(row["classic"], row["plus"], Rank[row["rank"].upper()])
            for spelling in words.spellings(key_word(label.plus or label.classic)):
                labels[words_of(spelling)] = label
            labels |= dict.fromkeys(map(words_of, row["spellings"].split("|")), label)
    return {spelling: label for spelling, label in labels.items() if spelling}


@cache
def _run_together() -> dict[str, Label]:
    return {"".join(spelling): label for spelling, label in _labels().items()}


@cache
def _long_spellings() -> list[str]:
    return [text for text in _run_together() if len(text) >= _SHORTEST_MISSPELLED]


def exact_label(spelling: Iterable[str], *, abbreviated: bool = False) -> Label | None:
    text = "".join(spelling)
    return _run_together().get(_WITH_A_DOT.get(text, text) if abbreviated else text)


@lru_cache(maxsize=4096)
def likely_label(spelling: tuple[str, ...], *, abbreviated: bool) -> Label | None:
    """The label for a misspelling (`Životashcopnost`) or an abbreviation (`Životaschop.`)."""
    text = "".join(spelling)
    if not text.isalpha():
        return None
    if abbreviated and len(text) >= 3 and (label := _expanded(spelling)):
        return label
    if len(text) + 1 < _SHORTEST_MISSPELLED:
        return None
    typos = min(2, len(text) // _LETTERS_PER_TYPO)
    near = process.extractOne(text, _long_spellings(), scorer=OSA.distance, score_cutoff=typos)
    return _run_together()[near[0]] if near else None


def _expanded(spelling: tuple[str, ...]) -> Label | None:
    """The label that an abbreviation such as `Zran.` stands for, if no edition has two that fit."""
    found = {
        label
        for full, label in _labels().items()
        if label.rank > Rank.KEY
        and len(full) == len(spelling)
        and all(map(str.startswith, full, spelling))
    }
    classic, plus = (
        {label.key(edition) for label in found} - {""} for edition in ("classic", "plus")
    )
    if not found or len(classic) > 1 or len(plus) > 1:
        return None
    return Label("".join(classic), "".join(plus), min(label.rank for label in found))


def edition_of(labels: Iterable[Label], expected: str | None) -> tuple[str, Message | None]:
    """The edition whose own labels weigh more, and a warning if that is a guess."""
    votes = Counter[str]()
    for label in set(labels):
        owners = [edition for edition in EDITIONS if label.key(edition)]
        if len(owners) == 1:
            votes[owners[0]] += 1 + label.rank**2
    (best, most), (_, fewer) = [*votes.most_common(), ("", 0), ("", 0)][:2]
    if expected:
        if most > votes[expected] + 1:  # one stray column, such as a height, proves nothing
            raise other_edition(best, expected)
        return expected, None
    if most > fewer:
        return best, None
    return DEFAULT_EDITION, msg(
        "The labels fit both editions, so the edition is taken to be {edition}.",
        edition=Word(DEFAULT_EDITION),
    )


def other_edition(found: str, expected: str) -> InputError:
    return InputError(
        msg(
            "This is for the edition {found}, not {expected}.",
            found=Word(found),
            expected=Word(expected),
        )
    )
