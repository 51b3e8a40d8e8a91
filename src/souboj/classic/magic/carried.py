"""The counted things in a fighter's `items`: `bomba 2`, `kurare`, `svitek ohnivá koule`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from souboj.abilities.record import Trigger
from souboj.abilities.rows import record_of
from souboj.classic.magic.records import Ability
from souboj.classic.world import World
from souboj.core.catalog import Catalog, name_of, read_toml
from souboj.messages import Name, msg
from souboj.text import counted_names, fold, plain

_MOST_OF_A_KIND = 999
_SCROLL = re.compile(r"(?:scroll(?: of)?|svitek):? \(?(?P<spell>[^()]+)\)?")


@dataclass(frozen=True, kw_only=True)
class Carried:
    """A carried item: it is used as an ability, or it casts spells, or it is a flask to throw."""

    id: str
    name: Name
    count: int = 1
    ability: Ability | None = None
    spells: tuple[str, ...] = ()
    mana: int = 0
    """What a ring has for its spells each day. A scroll has none, and works once."""

    @property
    def stock(self) -> int:
        """The starting stock of an item that is not an ability: its count, or a ring's mana."""
        return self.count * (self.mana or 1)

    def price_of(self, mana: int) -> int:
        """What a spell of that cost takes from its stock."""
        return mana if self.mana else 1


@cache
def listed_items() -> Catalog[Carried]:
    tables, aliases = read_toml("classic", "carried"), dict[str, str]()
    for name, row in (pair for table in tables.values() for pair in table.items()):
        aliases |= dict.fromkeys(row.pop("aliases", ()), name)
    rows = (_listed(kind, name, row) for kind in tables for name, row in tables[kind].items())
    return Catalog(msg("item"), rows, aliases)


def _listed(kind: str, name: str, row: dict[str, Any]) -> Carried:
    item = Carried(id=name, name=name_of(row))
    if kind in ("flasks", "sources"):
        return replace(item, spells=tuple(row.get("spells", ())), mana=row.get("mana", 0))
    # Anyone at hand can be given a potion, which works on those whom poison does.
    potion = {"range": 0, "type": "poison", "prefers": "self"} if kind == "potions" else {}
    return replace(item, ability=record_of({"name": name, **potion, **row}, Ability))


def carried(texts: Iterable[str], world: World) -> tuple[Carried, ...]:
    """The items of a profile's list. An item that is named twice has its counts added up."""
    found: dict[str, Carried] = {}
    for text in texts:
        item = _read(text, world)
        found[item.id] = replace(
            item, count=item.count + (found[item.id].count if item.id in found else 0)
        )
    return tuple(_made_ready(item, world) for item in found.values())


def _read(text: str, world: World) -> Carried:
    # The name of a rocket ends in a number, so a whole name holds, and then a count in front.
    is_whole = fold(text) in listed_items().by_spelling
    readings = [] if is_whole else counted_names(text, _MOST_OF_A_KIND)
    name, count = readings[-1] if readings else (text, 1)
    if scroll := _SCROLL.fullmatch(plain(name)):
        spell = world.spell_catalog.find(scroll["spell"])
        title = Name(f"scroll ({spell.name.en})", f"svitek ({spell.name.cs})")
        return Carried(id=f"scroll {spell.id}", name=title, count=count, spells=(spell.id,))
    return replace(listed_items().find(name), count=count)


def _made_ready(item: Carried, world: World) -> Carried:
    ability, rules = item.ability, world.rules
    if ability is None or ability.when is Trigger.ALWAYS:
        return item
    is_slow = ability.when is Trigger.USED and (rules.basic or rules.drink_actions > 1)
    time = ability.time or (1 if is_slow else None)
    return replace(item, ability=replace(ability, uses=item.count, consumed=True, time=time))
