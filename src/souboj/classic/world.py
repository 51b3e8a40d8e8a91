"""One group's classic game: its rule options, and the gear and spells that exist in it."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Annotated

from souboj.classic.magic.spells import SPELLS, Spell
from souboj.classic.options import DEFAULT_OPTIONS, Options
from souboj.classic.sheet.gear import (
    ARMOR_ALIASES,
    ARMORS,
    WEAPONS,
    Armor,
    Trait,
    Weapon,
    WeaponKind,
    WeightClass,
)
from souboj.classic.sheet.vulnerability import Harm
from souboj.core.catalog import Catalog
from souboj.core.effects import Effect, Scope
from souboj.core.schema import Between, Count, Modifier, Parsed
from souboj.dice.expression import Dice
from souboj.dice.notation import parse_dice
from souboj.dice.traps import Trap, parse_trap
from souboj.errors import InputError, located
from souboj.messages import Name, Word, msg

AnyDice = Annotated[Dice, Parsed(parse_dice)]
EXTRA_WEAPONS = Catalog(
    msg("extra weapon"), (w for w in WEAPONS.values() if Trait.EXTRA in w.traits)
)
_LISTED = Catalog(msg("weapon"), WEAPONS.values())


@dataclass(frozen=True, kw_only=True)
class CustomWeapon:
    name: str
    like: str | None = None
    strength: Modifier | None = None
    damage_bonus: Modifier | None = None
    parry: Modifier | None = None
    hands: Annotated[int, Between(1, 2)] | None = None
    weight_class: WeightClass | None = None
    weight: Count | None = None
    reach: tuple[Count, Count] | None = None
    range: tuple[Count, Count, Count] | None = None
    traits: tuple[Trait, ...] | None = None
    type: Harm = Harm.WEAPON

    def weapon(self) -> Weapon:
        name = Name(self.name, self.name)
        if self.like is None and self.strength is None:
            cause = msg(
                "Give {strength}, or a listed weapon as {like}.",
                strength=Word("strength"),
                like=Word("like"),
            )
            raise InputError(cause)
        model = _LISTED.find(self.like) if self.like else Weapon(id=self.name, name=name)
        copied = {f.name for f in fields(Weapon)} - {"name", "traits"}
        given = {
            key: value for key, value in vars(self).items() if key in copied and value is not None
        }
        traits = frozenset(model.traits if self.traits is None else self.traits) - {Trait.EXTRA}
        weapon = replace(model, id=self.name, name=name, harm=self.type, traits=traits, **given)
        if self.range and not model.ranged:
            weapon = replace(weapon, kind=WeaponKind.LAUNCHER, missile="arrow", twin="")
        if weapon.ranged:
            weapon = replace(weapon, reach=self.range or model.reach)
        if list(weapon.reach) != sorted(weapon.reach):
            raise InputError(msg("Distances go from the shortest to the longest."))
        return weapon


@dataclass(frozen=True, kw_only=True)
class CustomArmor:
    name: str
    quality: Annotated[int, Between(0, 999)]
    weight: Count = 0

    def armor(self) -> Armor:
        return Armor(self.name, Name(self.name, self.name), self.quality, (self.weight,) * 3)


@dataclass(frozen=True, kw_only=True)
class CustomSpell:
    name: str
    mana: Count = 0
    time: Annotated[int, Between(1, 1000)] = 1
    range: Count | None = None
    damage: AnyDice | None = None
    healing: AnyDice | None = None
    rounds: AnyDice | None = None
    attack: Modifier = 0
    defense: Modifier = 0
    initiative: Modifier = 0
    save: Annotated[Trap, Parsed(parse_trap)] | None = None
    type: Harm | None = None
    concentration: bool = False

    def spell(self) -> Spell:
        scopes = {
            Scope.ATTACK: self.attack,
            Scope.DEFENSE: self.defense,
            Scope.INITIATIVE: self.initiative,
        }
        modifiers = tuple((scope, value) for scope, value in scopes.items() if value)
        return Spell(
            id=self.name,
            name=Name(self.name, self.name),
            mana=self.mana,
            casting_rounds=self.time,
            range=self.range,
            damage=self.damage,
            healing=self.healing,
            effect=Effect(self.name, None, modifiers) if self.rounds or modifiers else None,
            duration=self.rounds,
            save=self.save,
            harm=self.type,
            concentration=self.concentration,
        )


@dataclass(frozen=True, kw_only=True)
class World:
    rules: Options = DEFAULT_OPTIONS
    weapons: tuple[CustomWeapon, ...] = ()
    armors: tuple[CustomArmor, ...] = ()
    spells: tuple[CustomSpell, ...] = ()

    def __post_init__(self) -> None:
        _ = self.weapon_catalog  # a bad name is an error of the file, not of its first user

    @cached_property
    def extra_weapons(self) -> frozenset[str]:
        allowed = self.rules.extra_weapons
        if isinstance(allowed, bool):
            return frozenset(EXTRA_WEAPONS.rows if allowed else ())
        with located(Word("rules")), located(Word("extra_weapons")):
            return frozenset(EXTRA_WEAPONS.find(name).id for name in allowed)

    @cached_property
    def weapon_catalog(self) -> Catalog[Weapon]:
        own = []
        for custom in self.weapons:
            with located(Word("weapons")), located(custom.name):
                own.append(custom.weapon())
        # The book and the article each have a palcát. His takes the name where it exists.
        mace = "mace" if "mace" in self.extra_weapons else "light_mace"
        aliases = {"palcát": mace, "žádná": "unarmed", "none": "unarmed"}
        return Catalog(msg("weapon"), WEAPONS.values(), aliases, own)

    @cached_property
    def armor_catalog(self) -> Catalog[Armor]:
        own = (custom.armor() for custom in self.armors)
        return Catalog(msg("armor"), ARMORS.values(), ARMOR_ALIASES, own)

    @cached_property
    def spell_catalog(self) -> Catalog[Spell]:
        return Catalog(msg("spell"), SPELLS.values(), own=(own.spell() for own in self.spells))
