"""Missing strength (chybějící síla): the penalties for gear that is too heavy."""

MOST_MISSING = 10
"""With more missing, the thing cannot be used at all."""
_ARMOR_AGILITY = (0, -2, -2, -2, -4, -4, -4, -8, -8, -12, -12)
_RANGED_SLOWS_AT = 7


def missing(required: int | None, strength: int) -> int:
    return 0 if required is None else max(0, required - strength)


def on_fight_number(lack: int, ranged: bool) -> int:
    if not ranged:
        return -((lack + 1) // 2)
    # From here on, loading takes two rounds and the penalty starts again.
    return -lack if lack < _RANGED_SLOWS_AT else _RANGED_SLOWS_AT - 1 - lack


def on_attack_number(lack: int) -> int:
    return -(lack // 2)


def on_defense_number(lack: int) -> int:
    return -(max(0, lack - 1) // 2)


def on_base_of_wounds(lack: int) -> int:
    return -(max(0, lack - 2) // 2)


def on_encounter_range(lack: int) -> int:
    return on_defense_number(lack)


def loading_rounds(lack: int) -> int:
    return int(lack > 0) + int(lack >= _RANGED_SLOWS_AT)


def on_agility(lack: int) -> int:
    return _ARMOR_AGILITY[min(lack, MOST_MISSING)]
