"""Where a fighter of the library names a piece of gear."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from souboj.store.entries import Entry
from souboj.text import fold

GearName = tuple[str, str, str]
"""An edition, a kind of gear and a folded name."""

# A shield of DrD+ is a weapon too, and one catalog holds both.
_SAME_CATALOG = {"shields": "weapons"}
_KINDS = {
    "classic": {
        **dict.fromkeys(("weapon", "spare_weapons"), "weapons"),
        "armor": "armors",
        "spells": "spells",
    },
    "plus": {
        **dict.fromkeys(("weapon", "second_weapon", "spare_weapons", "shield"), "weapons"),
        "armor": "armors",
        "helmet": "helmets",
    },
}


def name_of_gear(gear: Entry) -> GearName:
    return gear.edition, _SAME_CATALOG.get(gear.kind, gear.kind), fold(gear.name)


def gear_named_by(fighter: Entry) -> set[GearName]:
    values = ((kind, fighter.data.get(key)) for key, kind in _KINDS[fighter.edition].items())
    return {
        (fighter.edition, kind, fold(name))
        for kind, value in values
        for name in (value if isinstance(value, list) else [value])
        if isinstance(name, str)
    }


def with_gear_renamed(fighter: Entry, names: Mapping[GearName, str]) -> Entry:
    def renamed(value: Any, kind: str) -> Any:
        if isinstance(value, list):
            return [renamed(item, kind) for item in value]
        return names.get((fighter.edition, kind, fold(str(value))), value)

    kinds = _KINDS[fighter.edition]
    data = {k: renamed(v, kinds[k]) if k in kinds else v for k, v in fighter.data.items()}
    return replace(fighter, data=data)
