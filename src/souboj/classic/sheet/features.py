"""What a profession can do, and from which level. Each rule says when its feature applies."""

from enum import StrEnum, auto

from souboj.core.catalog import read_rows


class Feature(StrEnum):
    ALCHEMY = auto()
    """Resists poison, and does not get mana back by sleep."""
    ANIMAL_LORE = auto()
    BACKSTAB = auto()
    BACKSTAB_SHOT = auto()
    BARE_PARRY = auto()
    BERSERK = auto()
    DIM_ANIMAL_LORE = auto()
    EVASION = auto()
    FENCING = auto()
    FIRM_MIND = auto()
    FULL_STANCE = auto()
    HEAVY_BLOWS = auto()
    INTIMIDATION = auto()
    MIND_MAGIC = auto()
    QUICK_CASTING = auto()
    QUICK_THROW = auto()
    RIPOSTE = auto()
    SELF_CARE = auto()
    SHORT_BLADES = auto()
    STANCE = auto()
    STRONG_BODY = auto()
    SWIFT_BLADE = auto()
    """A slow blade costs no initiative."""
    SWIFT_SWING = auto()
    """No slow weapon costs initiative."""
    TEAMWORK = auto()
    THROWING = auto()
    WIZARDRY = auto()
    """Casts in a wizard's way: sooner in the round, and with a roll for success."""


_ROWS = read_rows("classic", "features")
LEVELS = {
    feature: {
        row["profession"]: tuple(map(int, row["levels"].split()))
        for row in _ROWS
        if row["feature"] == feature
    }
    for feature in Feature
}
"""For each profession that has the feature, the levels at which it grows by 1."""
