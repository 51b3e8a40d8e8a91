"""A character with one piece of gear changed, in every way that the character can use."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from souboj.abilities.lore import Lore
from souboj.classic import world as classic_world
from souboj.classic.sheet import build as classic_build
from souboj.classic.sheet import profile as classic
from souboj.classic.sheet import written as classic_sheet
from souboj.classic.sheet.gear import UNARMED, Trait
from souboj.core.encounter import Profile
from souboj.errors import InputError
from souboj.messages import Name
from souboj.plus import world as plus_world
from souboj.plus.sheet import build as plus_build
from souboj.plus.sheet import profile as plus
from souboj.plus.sheet.gear import NO_SHIELD, Grip


class Outfit(NamedTuple):
    slot: str
    id: str
    name: Name
    grip: Grip | None
    profile: Profile
    is_current: bool


def outfits(profile: Profile, world: Lore) -> list[Outfit]:
    """Each change of gear. Weapons keep to the sort in hand, melee or ranged.

    A weapon in two hands displaces the rest. Numbers that were given outright for the old piece do
    not carry over to the new.
    """
    if isinstance(profile, classic.Profile) and isinstance(world, classic_world.World):
        warned = _classic_warnings(profile, world)
        found = _classic(profile, world)
        return [o for o in found if o.is_current or _classic_warnings(o.profile, world) <= warned]
    assert isinstance(profile, plus.Profile)
    assert isinstance(world, plus_world.World)
    return [outfit for outfit in _plus(profile, world) if _can_bear(outfit.profile, world)]


def _classic_warnings(profile: Profile, world: classic_world.World) -> set[str]:
    """Gear that the sheet warns of is not for this character, or not of this world."""
    assert isinstance(profile, classic.Profile)
    return set(map(str, classic_sheet.sheet(profile, world).warnings))


def _classic(profile: classic.Profile, world: classic_world.World) -> Iterator[Outfit]:
    own, blank = classic_build.build(profile, world), classic.Profile(name="")
    bare = replace(profile, **{key: getattr(blank, key) for key in classic_build.WEAPON_NUMBERS})
    common = {k: w for k, w in world.weapon_catalog.rows.items() if Trait.RARE not in w.traits}
    for weapon in (common | {own.weapon.id: own.weapon}).values():
        if weapon.id == own.weapon.id:
            yield Outfit("weapon", weapon.id, own.weapon.name, None, profile, True)
        elif weapon.ranged == own.weapon.ranged and weapon.id != UNARMED.id:
            armed = replace(bare, weapon=weapon.id, shield=weapon.hands == 1 and profile.shield)
            yield Outfit("weapon", weapon.id, weapon.name, None, armed, False)
    for armor in (world.armor_catalog.rows | {own.armor.id: own.armor}).values():
        worn = replace(profile, armor=armor.id, armor_quality=None, defense_number=None)
        is_current = armor.id == own.armor.id
        yield Outfit(
            "armor", armor.id, armor.name, None, profile if is_current else worn, is_current
        )


def _plus(profile: plus.Profile, world: plus_world.World) -> Iterator[Outfit]:
    own, hands = plus_build.build(profile, world), plus_build.kit(profile, world).hands
    held = hands.main
    yield Outfit("weapon", held.weapon.id, held.weapon.name, held.grip, profile, True)
    bare = _without(profile, *plus_build.WEAPON_NUMBERS)
    for weapon in world.weapon_catalog.rows.values():
        for grip in weapon.grips:
            is_other = (weapon.id, grip) != (held.weapon.id, held.grip)
            is_alike = weapon.ranged == held.weapon.ranged and not weapon.is_shield
            if is_other and is_alike and grip is not Grip.OFFHAND:
                armed = replace(bare, weapon=weapon.id, grip=grip)
                if grip is Grip.TWO_HANDS:
                    armed = _without(armed, "shield", "second_weapon", "defense_number_with_shield")
                yield Outfit("weapon", weapon.id, weapon.name, grip, armed, False)

    unshielded = _without(profile, "defense_number_with_shield")
    pieces = (
        (
            "shield",
            world.shield_catalog,
            hands.shield.weapon if hands.shield else NO_SHIELD,
            unshielded,
        ),
        ("armor", world.armor_catalog, own.armor, _without(profile, "armor_agility_penalty")),
        ("helmet", world.helmet_catalog, own.helmet, profile),
    )
    for slot, catalog, current, base in pieces:
        yield Outfit(slot, current.id, current.name, None, profile, True)
        for piece in catalog.rows.values():
            if piece.id != current.id:
                change: dict[str, Any] = {slot: piece.id}
                yield Outfit(slot, piece.id, piece.name, None, replace(base, **change), False)


def _without(profile: plus.Profile, *keys: str) -> plus.Profile:
    blanks: dict[str, Any] = dict.fromkeys(keys)
    return replace(profile, **blanks)


def _can_bear(profile: Profile, world: plus_world.World) -> bool:
    assert isinstance(profile, plus.Profile)
    try:
        plus_build.build(profile, world)
        plus_build.kit(profile, world)
    except InputError:
        return False
    return True
