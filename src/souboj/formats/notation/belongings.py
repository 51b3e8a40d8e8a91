"""A classic fighter's things, listed with no label for each: `šavle +2, kožená zbroj, štít`."""

import re
from typing import Any

from souboj.classic.magic.carried import carried
from souboj.classic.sheet.enchantment import split_plus
from souboj.classic.world import World
from souboj.errors import InputError
from souboj.formats.catalogs import catalog_of
from souboj.formats.notation.values import Value
from souboj.formats.notebook import Notebook
from souboj.text import fold, has_word

_COMMA = re.compile(r"[,;\n](?![^()]{0,80}\))")
_AND = re.compile(r" (?:a|and) ")


def gear_named(notes: Notebook, key: str, name: str) -> Any:
    """The weapon or armor of just this name, magic or not; or None."""
    catalog = catalog_of(notes.setting.edition, notes.setting.world, key)
    spellings = (fold(name), fold(split_plus(name)[0]))
    if catalog and any(spelling in catalog.by_spelling for spelling in spellings):
        return catalog.find(name)
    return None


def is_gear(notes: Notebook, key: str, name: str) -> bool:
    """Whether the name is of gear. An ambiguous word such as `meč` counts, and is asked about."""
    catalog = catalog_of(notes.setting.edition, notes.setting.world, key)
    rows, stem = catalog.rows.values() if catalog else (), split_plus(name)[0]
    return gear_named(notes, key, name) is not None or (
        len(stem) > 2 and any(has_word(row.name.cs, stem) for row in rows)
    )


def read_belongings(notes: Notebook, rest: str, value: Value) -> None:
    """What follows a value in a sentence. Only a person has gear, so a creature's is left."""
    is_equipped = notes.has("race", "profession", "level") and rest.lstrip().startswith((",", ";"))
    notes.leave(", ".join(_others(notes, rest, value)) if is_equipped else rest, value.words)


def read_items(notes: Notebook, _: str, value: Value) -> None:
    """Read a list of belongings. What has no rule, such as a rope, stays in the notes."""
    if others := _others(notes, value.text, value):
        notes.skip(", ".join(others), value.words)


def _others(notes: Notebook, text: str, value: Value) -> list[str]:
    """Takes each thing that the tables have, and returns the rest."""
    others = []
    for piece in filter(None, map(str.strip, _COMMA.split(text))):
        if not _take(notes, piece, value.words):
            others += [part for part in _AND.split(piece) if not _take(notes, part, value.words)]
    return others


def _take(notes: Notebook, name: str, words: str) -> bool:
    stem, plus = split_plus(name)
    if _is_item(notes, name):
        return _add(notes, "items", name, words)
    if fold(stem) in ("stit", "shield"):
        return notes.has("shield") or notes.take("shield", f"+{plus}" if plus else True, words)
    if gear_named(notes, "armor", name) and not notes.has("armor"):
        return notes.take("armor", name, words)
    if not notes.has("weapon") and not notes.strict and is_gear(notes, "weapon", name):
        return notes.take("weapon", name, words)
    if not gear_named(notes, "weapon", name):
        return False
    if not notes.has("weapon"):
        return notes.take("weapon", name, words)
    return fold(name) == fold(notes.keys["weapon"]) or _add(notes, "spare_weapons", name, words)


def _add(notes: Notebook, key: str, name: str, words: str) -> bool:
    return notes.take(key, [*notes.keys.get(key, ()), name], words)


def _is_item(notes: Notebook, name: str) -> bool:
    world = notes.setting.world
    try:
        return isinstance(world, World) and bool(carried([name], world))
    except InputError:
        return False
