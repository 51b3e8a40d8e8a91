"""The numbers on a character sheet: ÚČ, OČ and OZ."""

from souboj.classic.sheet.attributes import bonus
from souboj.classic.sheet.build import Build
from souboj.classic.sheet.enchantment import MagicShield
from souboj.classic.sheet.gear import SHIELD_BONUS, UNARMED, Weapon
from souboj.core.explained import Explained


def attack_number(build: Build, weapon: Weapon) -> Explained:
    if weapon.attack_number is not None:
        return Explained.of("given", weapon.attack_number)
    attribute = "dexterity" if weapon.ranged else "strength"
    is_ancestral = build.race is not None and weapon.is_a(build.race.ancestral_weapon)
    number = (
        Explained.of("weapon", weapon.strength)
        .plus(attribute, bonus(getattr(build.profile, attribute)))
        .plus("ancestral_weapon", int(is_ancestral))
    )
    return number.then("minimum", max(0, number.value))


def defense_number(build: Build) -> Explained:
    if build.profile.defense_number is not None:
        return Explained.of("given", build.profile.defense_number)
    number = Explained.of("armor", build.armor_quality).plus(
        "dexterity", bonus(build.profile.dexterity)
    )
    return number.then("minimum", max(0, number.value))


def shield_bonus(build: Build, weapon: Weapon) -> int:
    """What the shield adds to defense: 0 without one, or without a hand for it."""
    shield = build.profile.shield
    plus = shield.plus if isinstance(shield, MagicShield) else 0
    return SHIELD_BONUS + plus if shield and weapon.hands == 1 else 0


def parry_number(build: Build, weapon: Weapon) -> int:
    """Empty hands parry with the shield, if there is one."""
    empty_handed = weapon.id == UNARMED.id and weapon.parry == UNARMED.parry
    return 0 if empty_handed and build.profile.shield else weapon.parry


def flight_bonus(flier: Build, opponent: Build) -> int:
    """What a flier adds to attack and defense when the opponent is in the air too."""
    own = flier.profile.maneuverability
    return bonus(own) if own and opponent.profile.maneuverability else 0


def saddle_penalty(build: Build) -> int:
    """What takes the dexterity bonus out of a rider's defense in melee."""
    if not build.profile.mounted:
        return 0
    return build.armor_quality - defense_number(build).value
