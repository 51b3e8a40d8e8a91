"""Races and professions. A sheet's properties are final, so a race adds nothing to them."""

from dataclasses import dataclass

from souboj.core.catalog import Catalog, name_of, read_rows
from souboj.messages import Name, msg


@dataclass(frozen=True, slots=True)
class Race:
    id: str
    name: Name
    toughness: int
    size: int
    female_size: int
    height: int
    senses: int
    regeneration: int


@dataclass(frozen=True, slots=True)
class Profession:
    id: str
    name: Name
    fight_with: str
    """The property that Boj averages with agility. A commoner has none, and a Boj of 0."""


_RACE_NUMBERS = ("toughness", "size", "female_size", "height", "senses", "regeneration")
RACES = Catalog(
    msg("race"),
    (
        Race(row["id"], name_of(row), *(int(row[key]) for key in _RACE_NUMBERS))
        for row in read_rows("plus", "races")
    ),
)
PROFESSIONS = Catalog(
    msg("profession"),
    (
        Profession(row["id"], name_of(row), row["fight_with"])
        for row in read_rows("plus", "professions")
    ),
)
