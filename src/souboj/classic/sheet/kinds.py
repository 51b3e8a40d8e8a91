"""The kinds of creature."""

from enum import StrEnum


class Kind(StrEnum):
    HUMANOID = "humanoid"
    ANIMAL = "animal"
    MONSTER = "monster"
    MAGICAL = "magical"
    UNDEAD = "undead"
    BODILESS = "bodiless"
