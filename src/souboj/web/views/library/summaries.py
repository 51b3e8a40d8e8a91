"""One of the library's abilities, spells or conditions, in words."""

from contextlib import suppress

from souboj.abilities.lore import Lore
from souboj.abilities.record import Ability, Condition
from souboj.errors import SoubojError
from souboj.language.descriptions import describe, describe_condition
from souboj.language.speaker import Speaker
from souboj.language.values import read_table
from souboj.store.entries import Entry
from souboj.table.library import Library


def summary_of(library: Library, entry: Entry, world: Lore, speaker: Speaker) -> str:
    """An ability or a condition in words. Empty for other kinds, or if it cannot be read."""
    kind = library.gear_kinds.get(entry.kind, object)
    with suppress(SoubojError):
        if issubclass(kind, Ability):
            return describe(world.program(read_table(entry.data, kind)), world, speaker)
        if issubclass(kind, Condition):
            return describe_condition(read_table(entry.data, kind), world, speaker)
    return ""
