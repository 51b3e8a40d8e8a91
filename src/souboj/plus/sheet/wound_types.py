"""The types of wound."""

from enum import StrEnum


class WoundType(StrEnum):
    CUT = "cut"
    STAB = "stab"
    CRUSH = "crush"
    PSYCHIC = "psychic"
    ELEMENT = "element"
    """An unnamed element. As an immunity or a test, it stands for all eight."""
    FIRE_EXCESS = "fire_excess"
    FIRE_LACK = "fire_lack"
    WATER_EXCESS = "water_excess"
    WATER_LACK = "water_lack"
    AIR_EXCESS = "air_excess"
    AIR_LACK = "air_lack"
    EARTH_EXCESS = "earth_excess"
    EARTH_LACK = "earth_lack"


PHYSICAL = (WoundType.CUT, WoundType.STAB, WoundType.CRUSH)
ELEMENTS = tuple(kind for kind in WoundType if kind.endswith(("_excess", "_lack")))
INTANGIBLE = (WoundType.PSYCHIC, *ELEMENTS)
"""No armor stops these, and they draw no blood."""
