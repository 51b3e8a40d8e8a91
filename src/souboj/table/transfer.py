"""Imported fighters into the library, and its fighters, parties and encounters out again."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from souboj.core.fight import Encounter
from souboj.errors import located
from souboj.formats.encounter import AnyEncounter, from_data, to_data
from souboj.language.speaker import Speaker
from souboj.language.values import read_table
from souboj.language.writing import write_table
from souboj.messages import msg
from souboj.store.entries import Entry
from souboj.table import plans
from souboj.table.library import Library
from souboj.text import fold

_OF_ONE_ENCOUNTER = ("side", "count", "surprised")


def frame_of(library: Library) -> AnyEncounter:
    """The library's rules and gear, as an encounter that a source may join."""
    return Encounter(edition=library.edition, name="", world=library.world(), profiles=())


def own_keys(keys: Mapping[str, Any]) -> dict[str, Any]:
    """What a fighter takes along to any encounter."""
    return {key: value for key, value in keys.items() if key not in _OF_ONE_ENCOUNTER}


def arrivals(
    library: Library, own: Any, fighters: list[Entry], world: Any, party: str = ""
) -> list[Entry]:
    """For `Library.put_all`: the gear of `world` that the fighters use, they, and their party.

    `own` is the library's world. No saved data is read, so another thread may do this.
    """
    kept = write_table(own)
    gear = []
    for kind, pieces in _gear_in_use(write_table(world), (f.data for f in fighters)).items():
        known = {fold(piece["name"]) for piece in kept.get(kind, ())}
        new = [piece for piece in pieces if fold(piece["name"]) not in known]
        gear += [library.cleaned(Entry(library.edition, kind, piece)) for piece in new]
        kept[kind] = [*kept.get(kind, ()), *new]
    joined, people = read_table(kept, library.sheets.world), []
    for fighter in fighters:
        with located(msg("fighter {name}", name=fighter.name)):
            people.append(library.cleaned(fighter, joined))
    if party:
        blank = Entry(library.edition, "party", {})
        members = (entry.id for entry in people if entry.kind == "character")
        data = plans.party_data(blank, party, members, rested=True)
        people.append(library.cleaned(replace(blank, data=data)))
    return [*gear, *people]


def encounter_of(library: Library, entry: Entry, speaker: Speaker) -> AnyEncounter:
    """A fighter, a party or an encounter, with no more of the library's gear than it uses."""
    if entry.kind == "encounter":
        data = to_data(plans.encounter_of(library, entry.data, speaker))
    else:
        fighters = plans.members_of(library, entry) if entry.kind == "party" else [entry.data]
        top = {"edition": library.edition, "name": entry.name}
        data = {**top, **library.world_data(), "fighters": fighters}
    gear = {kind: data.get(kind, []) for kind in library.gear_kinds}
    return from_data(data | _gear_in_use(gear, data["fighters"]))


def _gear_in_use(
    world: Mapping[str, Any], fighters: Iterable[Mapping[str, Any]]
) -> dict[str, list[dict[str, Any]]]:
    gear = {kind: pieces for kind, pieces in world.items() if kind != "rules"}
    models = (piece.get("like") for pieces in gear.values() for piece in pieces)
    named = set(map(fold, _texts([*models, *(list(keys.values()) for keys in fighters)])))
    return {kind: [p for p in pieces if fold(p["name"]) in named] for kind, pieces in gear.items()}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
