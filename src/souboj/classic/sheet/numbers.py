"""The numbers on a character sheet: ÚČ, OČ and OZ."""

from souboj.classic.sheet.attributes import bonus
from souboj.classic.sheet.build import Build
from souboj.classic.sheet.gear import UNARMED, Weapon
from souboj.core.explained import Explained


def attack_number(build: Build, weapon: Weapon) -> Explained:
    if weapon.attack_number is not None:
        return Explained.of("given", weapon.attack_number)
    attribute = "dexterity" if weapon.ranged else "strength"
    is_ancestral = build.race is not None and build.race.ancestral_weapon in (
        weapon.id,
        weapon.twin,
    )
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


def uses_shield(build: Build, weapon: Weapon) -> bool:
    return build.profile.shield and weapon.hands == 1


def parry_number(build: Build, weapon: Weapon) -> int:
    """Empty hands parry with the shield, if there is one."""
    empty_handed = weapon.id == UNARMED.id and weapon.parry == UNARMED.parry
    return 0 if empty_handed and build.profile.shield else weapon.parry
