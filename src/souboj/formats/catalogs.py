"""The keys of a fighter whose values are names from a table."""

from dataclasses import replace
from typing import Any

from souboj.classic.sheet.professions import PROFESSIONS
from souboj.classic.sheet.races import RACES
from souboj.core.catalog import Catalog, Named
from souboj.core.encounter import P
from souboj.plus.sheet import people

_PEOPLE: dict[tuple[str, str], Catalog[Named]] = {
    ("classic", "race"): RACES,
    ("classic", "profession"): PROFESSIONS,
    ("plus", "race"): people.RACES,
    ("plus", "profession"): people.PROFESSIONS,
}
_GEAR = {"second_weapon": "weapon", "spare_weapons": "weapon", "spells": "spell"}


def catalog_of(edition: str, world: object, key: str) -> Catalog[Named] | None:
    return _PEOPLE.get((edition, key)) or getattr(world, f"{_GEAR.get(key, key)}_catalog", None)


def in_language(profile: P, edition: str, world: object, lang: str) -> P:
    """The same fighter, with gear, race and profession called as `lang` calls them."""
    renamed: dict[str, Any] = {}
    for key, value in vars(profile).items():
        if value and (catalog := catalog_of(edition, world, key)):
            renamed[key] = (
                _called(value, catalog, lang)
                if isinstance(value, str)
                else tuple(_called(name, catalog, lang) for name in value)
            )
    return replace(profile, **renamed)


def _called(name: str, catalog: Catalog[Named], lang: str) -> str:
    """The row's name in `lang`, or its id if that name would find another row."""
    row = catalog.find(name)
    called: str = getattr(row.name, lang)
    return called if catalog.find(called) is row else str(row.id)
