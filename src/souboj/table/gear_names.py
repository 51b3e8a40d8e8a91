"""Where the library names its gear, which here includes spells, abilities and conditions."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from souboj.classic.sheet.enchantment import split_plus
from souboj.text import fold

Data = Mapping[str, Any]
"""A fighter, a piece of gear or the rule options, as a file has it, with English keys."""
GearName = tuple[str, str, str]
"""An edition, a kind of gear and a folded name."""

OTHER_NAMES = ("name_en", "name_cs")
# A shield of DrD+ is a weapon too, and one catalog holds both.
_SAME_CATALOG = {"shields": "weapons"}
_EVERYWHERE = {
    **dict.fromkeys(("weapon", "spare_weapons", "with"), "weapons"),
    **dict.fromkeys(("abilities", "house_rules"), "abilities"),
    **dict.fromkeys(("condition", "ends", "under", "unless_under"), "conditions"),
    "armor": "armors",
}
_KINDS = {
    "classic": {**_EVERYWHERE, "spells": "spells"},
    "plus": {**_EVERYWHERE, "second_weapon": "weapons", "shield": "weapons", "helmet": "helmets"},
}


def names_of_gear(edition: str, kind: str, gear: Data) -> set[GearName]:
    """An ability also answers to its English and its Czech name."""
    keys = ("name", *OTHER_NAMES) if kind == "abilities" else ("name",)
    catalog = _SAME_CATALOG.get(kind, kind)
    return {(edition, catalog, fold(str(gear[key]))) for key in keys if gear.get(key)}


def gear_named_by(edition: str, data: Data) -> set[GearName]:
    found = set()

    def note(name: GearName, text: str) -> str:
        found.add(name)
        return text

    _with_names(edition, data, note)
    return found


def with_gear_renamed(edition: str, data: Data, names: Mapping[GearName, str]) -> dict[str, Any]:
    return _with_names(edition, data, names.get)


def gear_in_use(edition: str, world: Data, users: Iterable[Data]) -> dict[str, list[Data]]:
    """The world's gear that the `users` name, directly or through other gear, by kind."""
    lists = {kind: pieces for kind, pieces in world.items() if kind != "rules"}
    named: set[GearName] = set()
    while True:
        before = len(named)
        named.update(*(gear_named_by(edition, user) for user in users))
        used = {
            kind: [piece for piece in pieces if named & names_of_gear(edition, kind, piece)]
            for kind, pieces in lists.items()
        }
        if len(named) == before:
            return used
        users = [piece for pieces in used.values() for piece in pieces]


def _with_names(edition: str, data: Data, call: Callable[[GearName, str], str]) -> dict[str, Any]:
    """The data with each name of gear passed through `call`.

    A key names the same kind of gear wherever it is, so all depths are walked alike.
    """

    def walked(value: Any, kind: str | None) -> Any:
        if isinstance(value, list):
            return [walked(item, kind) for item in value]
        if isinstance(value, dict):
            return _with_names(edition, value, call)
        if not (kind and isinstance(value, str)):
            return value
        stem, plus = split_plus(value)
        whole = call((edition, kind, fold(value)), value)
        if whole != value or not plus:
            return whole
        renamed = call((edition, kind, fold(stem)), stem)
        return value if renamed == stem else f"{renamed} +{plus}"

    def of_state(now: Data) -> dict[str, Any]:
        """Walk a present state, where a condition is a table and a supply has a count."""
        named = dict(now)
        items = {"conditions": condition, "left": supply, "lost": weapon, "pending": pending}
        for key, each in items.items():
            if isinstance(named.get(key), list):
                named[key] = list(map(each, named[key]))
        return named

    def condition(item: Any) -> Any:
        if isinstance(item, dict):
            return item if item.get("custom") else {**item, "name": condition(item.get("name"))}
        return walked(item, "conditions")

    def supply(text: Any) -> str:
        name, _, count = str(text).rpartition(" ")
        return f"{walked(walked(name, 'abilities'), 'weapons')} {count}"

    def weapon(name: object) -> object:
        return walked(name, "weapons")

    def pending(item: Any) -> Any:
        if not isinstance(item, dict):
            return item
        return {**item, "ability": walked(walked(item.get("ability"), "spells"), "abilities")}

    return {
        key: of_state(value)
        if key == "now" and isinstance(value, dict)
        else walked(value, _KINDS[edition].get(key))
        for key, value in data.items()
    }
