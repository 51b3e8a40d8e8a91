"""Abilities written out in a cell or a block, one to a line, with the conditions that they need.

{ name = "web", range = 5, save = "Obr ~ 6", condition = "webbed" }
condition { name = "webbed", attack = -3 }
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from souboj.abilities.lore import Lore
from souboj.abilities.record import Ability, Condition, Entry
from souboj.formats.document import parse_document
from souboj.language.writing import write_table
from souboj.text import fold, has_word

ABILITY = re.compile(r"^[ \t]?(\{.*)", re.MULTILINE)
CONDITION = re.compile(r"^[ \t]?(?:condition|stav) ?(\{.*)", re.MULTILINE)


def read_record(text: str) -> object:
    document: Any = parse_document(f"record = {text}")
    return document["record"]


def written_records(entries: Iterable[Entry], world: Lore) -> str:
    return "\n".join(
        ("condition " if isinstance(record, Condition) else "") + _inline(write_table(record))
        for record in records_of(entries, world)
    )


def records_of(entries: Iterable[Entry], world: Lore) -> list[Ability | Condition]:
    """The abilities in full, and the world's own conditions that they lead to."""
    records: list[Ability | Condition] = [
        next(own for own in world.abilities if own.is_called(entry))
        if isinstance(entry, str)
        else entry
        for entry in entries
    ]
    for record in records:  # it grows, since a condition may begin another
        texts = list(_texts(write_table(record)))
        records += [
            condition
            for condition in world.conditions
            if condition not in records and any(_names(text, condition) for text in texts)
        ]
    return records


def _names(text: str, condition: Condition) -> bool:
    """Whether the text is the condition's name, or a save with it: `Odl ~ 7 ~ nic/ochromení`."""
    return fold(text) == fold(condition.name) or (
        "~" in text and has_word(re.sub("[~/]", " ", text), condition.name)
    )


def _texts(data: Mapping[str, object]) -> Iterator[str]:
    for key, value in data.items():
        if isinstance(value, Mapping):
            yield from _texts(value)
        elif isinstance(value, str) and not key.startswith("name"):
            yield value


def _inline(value: object) -> str:
    """TOML on one line, whose strings, numbers and truths are those of JSON."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_inline(own)}" for key, own in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False)
