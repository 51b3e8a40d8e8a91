"""Notes and abilities, which in a source are prose as often as anything a rule could use."""

import re
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from souboj.abilities.lore import Lore
from souboj.errors import InputError
from souboj.formats.notation.records import ABILITY, CONDITION, read_record, written_records
from souboj.formats.notation.values import Value, Values
from souboj.formats.notebook import Notebook, Setting, key_types, quoted
from souboj.formats.reading import Data
from souboj.language.values import read_value
from souboj.language.writing import write_table
from souboj.limits import ITEMS_IN_LIST, NOTE_CHARACTERS
from souboj.messages import Message, msg
from souboj.text import clean_text, fold

REMARKS = ("abilities", "unsettled", "notes")


def read_remarks(notes: Notebook, values: Values) -> Values:
    """Read the remarks but the notes, which `write_notes` takes last. Returns the other values."""
    if "abilities" in values:
        _take_abilities(notes, values["abilities"])
    if value := values.get("unsettled"):
        notes.take("unsettled", value.text, value.words)
    return {key: value for key, value in values.items() if key not in REMARKS}


def write_notes(notes: Notebook, values: Values, description: str) -> None:
    """Put the notes together.

    Only a description is searched for abilities, so an export gains none on its way back.
    """
    own = values["notes"].text if "notes" in values else ""
    text = clean_text("\n".join(filter(None, (own, *notes.kept, description))))
    if len(text) > NOTE_CHARACTERS:
        notes.warn(msg("Only the first {n} characters of the notes are kept.", n=NOTE_CHARACTERS))
    if text:
        notes.take("notes", text[:NOTE_CHARACTERS], values["notes"].words if own else "")
    if description:
        notes.described.insert(0, description[:NOTE_CHARACTERS])


def written_remarks(profile: Any, world: Lore) -> dict[str, str]:
    texts = (written_records(profile.abilities, world), profile.unsettled, profile.notes)
    return {key: text for key, text in zip(REMARKS, texts, strict=True) if text}


def with_conditions(
    setting: Setting, abilities: Iterable[str]
) -> tuple[Setting, Data, list[Message]]:
    """The setting with the conditions that these values define, and those as a file has them."""
    world, added, warnings = setting.world, [], []
    lines = dict.fromkeys(line for text in abilities for line in CONDITION.findall(text))
    known = {fold(condition.name): condition for condition in world.conditions}
    kind = next(field.type for field in fields(world) if field.name == "conditions")
    for line in list(lines)[:ITEMS_IN_LIST]:
        try:
            (own,) = read_value([read_record(line)], kind)
        except InputError as error:
            warnings.append(msg("“{text}” is not read: {error}", text=quoted(line), error=error))
            continue
        if fold(own.name) not in known:
            added.append(own)
        if known.setdefault(fold(own.name), own) != own:
            warnings.append(msg("“{name}” is defined twice, and the first holds.", name=own.name))
    if not added:
        return setting, {}, warnings
    world = replace(world, conditions=(*world.conditions, *added))
    world.check()
    return replace(setting, world=world), {"conditions": list(map(write_table, added))}, warnings


def _take_abilities(notes: Notebook, value: Value) -> None:
    """Take records, and names that the world defines. Anything else is a description."""
    defined = notes.setting.world.abilities
    entries, others = list[object](), list[str]()
    for line in CONDITION.sub("", value.text).split("\n"):
        if ABILITY.match(line):
            entries += _written_out(notes, line.strip())
            continue
        for name in filter(None, map(str.strip, re.split("[,;]", line))):
            if any(own.is_called(name) for own in defined):
                entries.append(name)
            else:
                others.append(name)
    if entries:
        notes.take("abilities", entries, value.words)
    if others:
        notes.keep(value.words)
    if re.search("[0-9]", text := ", ".join(others)):
        notes.described.append(text)
    elif others:
        notes.warn(
            msg(
                "No such ability is defined, so this is only kept in the notes: {text}",
                text=quoted(text),
            )
        )


def _written_out(notes: Notebook, line: str) -> list[object]:
    """The ability that a line spells out; just its name if the world has the very same."""
    try:
        raw = read_record(line)
        (record,) = read_value([raw], key_types(notes.setting.edition)["abilities"])
        notes.setting.world.programs_of([record])
    except InputError as error:
        notes.refuse("abilities", line, error)
        return []
    return [record.name if record in notes.setting.world.abilities else raw]
