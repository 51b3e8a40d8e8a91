"""Imported fighters and gear into the library, and its entries out again."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from souboj.abilities.lore import AnyEncounter, Lore
from souboj.core.encounter import Encounter
from souboj.errors import located
from souboj.formats.encounter import from_data, to_data
from souboj.formats.gear_files import Gear
from souboj.language.speaker import Speaker
from souboj.language.values import read_table
from souboj.language.writing import write_table
from souboj.messages import msg
from souboj.store.entries import Entry
from souboj.table import plans
from souboj.table.camp.members import tables_of
from souboj.table.gear_names import GearName, gear_in_use, names_of_gear, with_gear_renamed
from souboj.table.library import Library, Names
from souboj.text import fold

_OF_ONE_ENCOUNTER = ("side", "count", "surprised")


def frame_of(library: Library) -> AnyEncounter:
    """The library's rules and gear, as an encounter that a source may join."""
    return Encounter(edition=library.edition, name="", world=library.world(), profiles=())


def own_keys(keys: Mapping[str, Any]) -> dict[str, Any]:
    """What a fighter takes along to any encounter."""
    return {key: value for key, value in keys.items() if key not in _OF_ONE_ENCOUNTER}


def arrivals(
    library: Library,
    own: Lore,
    fighters: list[Entry],
    world: Lore,
    party: str = "",
    rules: Mapping[str, Any] | None = None,
) -> list[Entry]:
    """For `Library.put_all`: the gear of `world` that the fighters use, they, and their party.

    `own` is the library's world. The source's `rules` do not come, but the abilities that they name
    do. No saved data is read, so another thread may do this.
    """
    kept = write_table(own)
    gear, users = [], [*(fighter.data for fighter in fighters), rules or {}]
    for kind, pieces in gear_in_use(library.edition, write_table(world), users).items():
        known = {fold(piece["name"]) for piece in kept.get(kind, ())}
        new = [piece for piece in pieces if fold(piece["name"]) not in known]
        gear += [library.cleaned(Entry(library.edition, kind, dict(piece))) for piece in new]
        kept[kind] = [*kept.get(kind, ()), *new]
    joined, people = read_table(kept, library.sheets.world), []
    for fighter in fighters:
        with located(msg("fighter {name}", name=fighter.name)):
            people.append(library.cleaned(fighter, joined))
    if party:
        blank = Entry(library.edition, "party", {})
        members = (entry.id for entry in people if entry.kind == "character")
        data = plans.party_data(blank, party, members)
        people.append(library.cleaned(replace(blank, data=data)))
    return [*gear, *people]


def encounter_of(library: Library, entry: Entry, speaker: Speaker) -> AnyEncounter:
    """A fighter, a party or an encounter, with no more of the library's gear than it uses."""
    if entry.kind == "encounter":
        data = to_data(plans.encounter_of(library, entry.data, speaker))
    else:
        fighters = (
            plans.tables_in(library, entry) if entry.kind == "party" else _alone(library, entry)
        )
        top = {"edition": library.edition, "name": entry.name}
        data = {**top, **library.world_data(), "fighters": fighters}
    gear = {kind: data.get(kind, []) for kind in library.gear_kinds}
    # The rules themselves name the listed conditions, which the group may have defined anew.
    listed = {"condition": [row.id for row in library.sheets.world.listed_conditions]}
    users = [*data["fighters"], data.get("rules", {}), listed]
    return from_data(data | gear_in_use(library.edition, gear, users))


def _alone(library: Library, entry: Entry) -> list[dict[str, Any]]:
    """The tables to export. A creature goes without its state, which is one companion's only."""
    return tables_of(library, entry) if entry.kind == "character" else [entry.data]


def gear_of(library: Library, entry: Entry) -> Gear:
    """An ability, a condition or a piece of gear, with all that it names."""
    data = library.cleaned(entry).data
    used = gear_in_use(library.edition, write_table(library.world()), [data])
    others = (piece for piece in used[entry.kind] if piece != data)
    return {**used, entry.kind: [*others, data]}


class Piece(NamedTuple):
    """A piece of another group's gear, as it would be saved."""

    entry: Entry
    is_known: bool
    is_renamed: bool


def pieces_of(library: Library, gear: Gear) -> list[Piece]:
    """The arriving gear.

    A piece that differs from our namesake gets a letter, and whatever names it is updated.
    """
    edition, own = library.edition, library.of(*library.gear_kinds)
    arriving = [Entry(edition, kind, data) for kind, pieces in gear.items() for data in pieces]
    saved, names = [(entry.kind, entry.data) for entry in own], Names([*own, *arriving])
    renamed: dict[GearName, str] = {}
    lettered: dict[str, Entry] = {}

    def followed(entry: Entry) -> Entry:
        data = lettered.get(entry.id, entry).data
        return replace(entry, data=with_gear_renamed(edition, data, renamed))

    def clashes(entry: Entry) -> bool:
        is_new = (entry.kind, followed(entry).data) not in saved
        is_taken = names.has_namesake(entry) or _is_listed(library, entry)
        return entry.id not in lettered and is_new and is_taken

    # An ability that is like ours differs from it once the condition that it begins is renamed.
    while entry := next(filter(clashes, arriving), None):
        names.take(new := names.lettered(entry))
        lettered[entry.id] = new
        renamed |= dict.fromkeys(names_of_gear(edition, entry.kind, entry.data), new.name)
    final = map(followed, arriving)
    return [Piece(e, (e.kind, e.data) in saved, e.id in lettered) for e in final]


def _is_listed(library: Library, entry: Entry) -> bool:
    """A condition or a spell of such a name would take the place of the book's."""
    catalog = {"conditions": "condition_catalog", "spells": "spell_catalog"}.get(entry.kind)
    listed = getattr(library.sheets.world(), catalog).by_spelling if catalog else ()
    return fold(entry.name) in listed
