"""The types of wound."""

from enum import StrEnum


class WoundType(StrEnum):
    CUT = "cut"
    STAB = "stab"
    CRUSH = "crush"
    PSYCHIC = "psychic"
    ELEMENT = "element"
