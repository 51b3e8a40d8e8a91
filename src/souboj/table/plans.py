"""Saved parties and encounters, which name the library's fighters and never change them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Annotated, Any

from souboj.abilities.lore import AnyEncounter
from souboj.core.encounter import Notes
from souboj.core.hexmap.layouts import Layout
from souboj.core.schema import Between, Count
from souboj.errors import InputError
from souboj.formats.encounter import from_data
from souboj.language.speaker import Speaker
from souboj.language.values import read_table
from souboj.language.writing import write_table
from souboj.limits import FIGHTERS_IN_FIGHT
from souboj.messages import Message, msg
from souboj.store.entries import Entry
from souboj.table.camp.campsite import PARTY
from souboj.table.camp.members import cast_of, entries_in, tables_of
from souboj.table.library import Library
from souboj.text import fold

ENEMIES: Message = msg("enemies")


@dataclass(frozen=True, kw_only=True)
class Enemy:
    id: str
    count: Annotated[int, Between(0, FIGHTERS_IN_FIGHT)] = 1
    side: str | None = None
    hidden: bool = False
    surprised: bool = False


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str
    party: str | None = None
    surprised: bool = False
    distance: Count = 0
    map: Layout = Layout.NONE
    enemies: tuple[Enemy, ...] = ()
    notes: Notes | None = None


def read_plan(raw: Mapping[str, Any]) -> dict[str, Any]:
    return write_table(read_table(raw, Plan))


def named(library: Library, entry: Entry, raw: dict[str, Any]) -> dict[str, Any]:
    """An encounter that is given no name takes that of its first enemy."""
    if str(raw.get("name", "")).strip() or not raw["enemies"]:
        return raw
    enemy = library.entries.get(str(raw["enemies"][0].get("id"))).name
    taken = {fold(other.name) for other in library.of("encounter") if other.id != entry.id}
    numbered = chain([enemy], (f"{enemy} ({n})" for n in count(2)))
    return {**raw, "name": next(name for name in numbered if fold(name) not in taken)}


def encounter_of(
    library: Library,
    raw: Mapping[str, Any],
    speaker: Speaker,
    rules: Mapping[str, Any] | None = None,
) -> AnyEncounter:
    """The encounter for a saved plan, under the library's rule options unless others are given."""
    plan, get = read_table(raw, Plan), library.entries.get
    ours = {"side": speaker.say(PARTY), "surprised": plan.surprised}
    party = tables_in(library, get(plan.party)) if plan.party else []
    enemies = [
        {**get(enemy.id).data, "side": speaker.say(ENEMIES), **write_table(enemy)}
        for enemy in plan.enemies
    ]
    if not (plan.party and party):
        raise InputError(msg("Choose a party with at least one member."))
    fighters = [
        *({**member, **ours} for member in party),
        *({key: value for key, value in enemy.items() if key != "id"} for enemy in enemies),
    ]
    top = {"name": plan.name, "notes": plan.notes, "distance": plan.distance, "map": plan.map.value}
    world = library.world_data_for(fighters, rules)
    encounter = from_data({"edition": library.edition, **top, **world, "fighters": fighters})
    return replace(encounter, cast=cast_of(library, get(plan.party)))


def tables_in(library: Library, party: Entry) -> list[dict[str, Any]]:
    """The party's members in their present state, as an encounter file's tables."""
    return [table for entry in entries_in(library, party) for table in tables_of(library, entry)]


def party_data(before: Entry, name: str, members: Iterable[str]) -> dict[str, Any]:
    """A party's data after an edit. The members who stay keep their order."""
    chosen = dict.fromkeys(members)
    staying = (member for member in before.data.get("members", ()) if member in chosen)
    return {"name": name, "members": list(dict.fromkeys((*staying, *chosen)))}
