"""The switches of DrD+. docs/plus.md explains each."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Self

from souboj.core.encounter import SharedOptions
from souboj.core.presets import Preset, with_preset
from souboj.core.schema import Between, option
from souboj.messages import msg

Length = Annotated[int, Between(0, 20)]


class ShootingFrom(StrEnum):
    AGILITY = "agility"
    KNACK = "knack"


class HeavyArmor(StrEnum):
    NUMBERS = "numbers"
    AGILITY = "agility"


class HeavyWeapon(StrEnum):
    PARRY = "parry"
    DEFENSE = "defense"


class Defenseless(StrEnum):
    DODGE = "dodge"
    ZERO = "zero"


_DIFFERING = msg("Where the primer and the book differ")
_OPEN = msg("What the sources leave open")
_HOUSE = msg("House rules")

_BOOK = {"shooting_from": ShootingFrom.KNACK, "heavy_armor": HeavyArmor.AGILITY}


@dataclass(frozen=True, kw_only=True)
class Options(SharedOptions):
    preset: Preset = Preset.DEFAULT

    shooting_from: ShootingFrom = option(
        ShootingFrom.AGILITY,
        _DIFFERING,
        "střelba podle",
        msg("Which property Shooting is half of."),
    )
    heavy_armor: HeavyArmor = option(
        HeavyArmor.NUMBERS,
        _DIFFERING,
        "těžká zbroj",
        msg("Armor that is too heavy lowers the combat numbers, or agility itself."),
    )
    parry_after_attack: bool = option(
        True,
        _DIFFERING,
        "krytí po útoku",
        msg("A weapon that has attacked may still parry in that round."),
    )
    passive_shield: bool = option(
        True,
        _DIFFERING,
        "pasivní kryt štítu",
        msg("A shield that faces a shot covers without spending a block."),
    )
    tight_space: Length | None = option(
        None,
        _DIFFERING,
        "stísněný prostor",
        msg("The longest weapon that fits the place; a longer one lowers the fight number."),
    )

    parry_costs_attack: bool = option(
        True,
        _OPEN,
        "krytí stojí útok",
        msg("A parry before one's own turn forfeits that weapon's attack."),
    )
    heavy_weapon: HeavyWeapon = option(
        HeavyWeapon.PARRY,
        _OPEN,
        "těžká zbraň",
        msg("A weapon that is too heavy lowers only its own parry, or every defense."),
    )
    defenseless: Defenseless = option(
        Defenseless.DODGE,
        _OPEN,
        "bezbranný",
        msg("The helpless and those surprised from behind keep their dodge, or have a total of 0."),
    )
    bleeding: bool = option(
        False, _OPEN, "krvácení", msg("A serious wound bleeds at the end of each round.")
    )
    cracked_bones: bool = option(
        False,
        _OPEN,
        "naprasklé kosti",
        msg("A serious crushing wound cracks bones, which slows healing, and does not bleed."),
    )
    finta_costs_attack: bool = option(
        True,
        _OPEN,
        "finta stojí útok",
        msg("One who declares a finta and lacks its advantage has no attack."),
    )
    concentration_roll: Annotated[int, Between(1, 99)] | None = option(
        None,
        _OPEN,
        "hod na soustředění",
        msg(
            "What will + 2k6+ must reach to go on casting after a wound. Without it, the GM rules."
        ),
    )
    roll_fight_once: bool = option(
        False,
        _HOUSE,
        "jeden hod na boj",
        msg("The first roll on fight stands for the whole fight."),
    )
    simple_distance: bool = option(
        False,
        _OPEN,
        "zjednodušená vzdálenost",
        msg("Shots use the book's coarser table of distance."),
    )
    shot_distance: Annotated[int, Between(1, 1000)] = option(
        8, _OPEN, "obvyklá vzdálenost střelby", msg("The meters assumed for a shot within a melee.")
    )
    protection_off_power: bool = option(
        False,
        _HOUSE,
        "ochrana od síly zranění",
        msg("Protection comes off the wound power instead of off the wounds."),
    )
    minimum_wound: Annotated[int, Between(0, 10)] = option(
        0, _HOUSE, "nejmenší zranění", msg("What a hit deals through any armor.")
    )
    house_rules: tuple[str, ...] = option(
        (), _HOUSE, "domácí pravidla", msg("Abilities that every fighter has.")
    )

    @classmethod
    def from_keys(cls, **given: Any) -> Self:
        return cls(**with_preset(given, _BOOK))


DEFAULT_OPTIONS = Options()
