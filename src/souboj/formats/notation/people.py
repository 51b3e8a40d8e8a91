"""Races and professions as people say them: `elfka`, `kouzelnice`, `válečník na 5. úrovni`."""

import re

from souboj.editions.registry import EDITIONS
from souboj.formats.catalogs import catalog_of
from souboj.formats.notation.values import Value, read_plain
from souboj.formats.notebook import Notebook, key_types
from souboj.text import fold, plain

_LEVEL = re.compile(r"(?:na )?([0-9]{1,2})\. ?ur(?:ov(?:ne|ni|en))?\b\.?|uroven ([0-9]{1,2})")
_ENDINGS = (
    *(("", ""), ("ka", ""), ("ka", "a"), ("cka", "k"), ("ice", "ik"), ("ice", "")),
    *(("nice", ""), ("yne", ""), ("kyne", "ec")),
)
"""A feminine ending, and the masculine one that the tables have in its place."""
_WORDS = re.compile(r"[^\s,()]+")


def read_people(notes: Notebook, key: str, value: Value) -> None:
    """The value of a race or a profession."""
    keys = _named(notes.setting.edition, key, plain(value.text))
    if not keys or _is_listed(notes, key, value.text):
        read_plain(notes, key, value)
        return
    for own, word in keys.items():
        notes.take(own, word, value.words)


def read_epithet(edition: str, epithet: str) -> dict[str, str]:
    """The race, profession and level after a name.

    Empty unless every word is understood: `Bořek, postrach lesů` is all a name.
    """
    text, keys = plain(epithet), {}
    if "level" in key_types(edition) and (level := _LEVEL.search(text)):
        keys["level"] = level[1] or level[2]
        text = text.replace(level[0], " ")
    words = _WORDS.findall(text)
    while words:
        readings = (
            (size, _named(edition, key, " ".join(words[:size])))
            for size in (2, 1)
            for key in ("race", "profession")
            if key not in keys
        )
        size, found = next((reading for reading in readings if reading[1]), (0, {}))
        if not found:
            return {}
        keys, words = keys | found, words[size:]
    return keys


def is_epithet(text: str) -> bool:
    return any(read_epithet(edition, text) for edition in EDITIONS)


def _is_listed(notes: Notebook, key: str, text: str) -> bool:
    catalog = catalog_of(notes.setting.edition, None, key)
    return catalog is not None and fold(text) in catalog.by_spelling


def _named(edition: str, key: str, text: str) -> dict[str, str]:
    catalog = catalog_of(edition, None, key)
    for feminine, masculine in _ENDINGS:
        stem = re.sub(r"a(?= )", "y", text) if feminine else text  # `temná elfka`
        spelling = fold(stem.removesuffix(feminine) + masculine)
        if catalog and text.endswith(feminine) and (row := catalog.by_spelling.get(spelling)):
            is_told = feminine and "female" in key_types(edition)
            return {key: row.name.cs} | ({"female": "yes"} if is_told else {})
    return {}
