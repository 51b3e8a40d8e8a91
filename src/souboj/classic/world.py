"""A group's classic game: its rule options, and the gear, spells and abilities that exist in it."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Annotated

from souboj.abilities import record
from souboj.abilities.lore import Lore
from souboj.abilities.program import Program, Purpose
from souboj.abilities.record import Outcome
from souboj.abilities.rows import SpellRow
from souboj.classic.magic.listed import CONDITIONS, ITEMS, SPELLS
from souboj.classic.magic.records import Ability, Condition, Item, Spell
from souboj.classic.options import DEFAULT_OPTIONS, Options
from souboj.classic.sheet.enchantment import (
    MOST_PLUS,
    GearCatalog,
    magic_armor,
    magic_weapon,
    split_plus,
)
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
from souboj.classic.sheet.kinds import Kind
from souboj.classic.sheet.vulnerability import Harm
from souboj.core.catalog import Catalog
from souboj.core.frozen import changed
from souboj.core.schema import Between, Count, Modifier
from souboj.errors import InputError, located
from souboj.messages import Name, Word, msg

EXTRA_WEAPONS = Catalog(
    msg("extra weapon"), (w for w in WEAPONS.values() if Trait.EXTRA in w.traits)
)
_LISTED = Catalog(msg("weapon"), WEAPONS.values())
_OF_THE_LIST = {Trait.EXTRA, Trait.RARE}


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
    plus: Annotated[int, Between(0, MOST_PLUS)] = 0
    bane: tuple[Kind, ...] = ()
    abilities: tuple[str | Ability, ...] = ()

    def weapon(self) -> Weapon:
        name = Name(self.name, self.name)
        if self.like is None and self.strength is None:
            cause = msg(
                "Give {strength}, or a listed weapon as {like}.",
                strength=Word("strength"),
                like=Word("like"),
            )
            raise InputError(cause)
        like, plus = split_plus(self.like or "")
        model = _LISTED.find(like) if self.like else Weapon(id=self.name, name=name)
        if self.bane and not (self.plus or plus):
            with located(Word("bane")):
                raise InputError(msg("This needs {key} beside it.", key=Word("plus", "key")))
        copied = {f.name for f in fields(Weapon)} - {"name", "traits", "plus"}
        given = {
            key: value for key, value in vars(self).items() if key in copied and value is not None
        }
        traits = frozenset(model.traits if self.traits is None else self.traits) - _OF_THE_LIST
        weapon = replace(model, id=self.name, name=name, harm=self.type, traits=traits, **given)
        if self.range and not model.ranged:
            weapon = replace(weapon, kind=WeaponKind.LAUNCHER, missile="arrow", twin="")
        if weapon.ranged:
            weapon = replace(weapon, reach=self.range or model.reach)
        if list(weapon.reach) != sorted(weapon.reach):
            raise InputError(msg("Distances go from the shortest to the longest."))
        return magic_weapon(weapon, self.plus or plus) if self.plus or plus else weapon


@dataclass(frozen=True, kw_only=True)
class CustomArmor:
    name: str
    quality: Annotated[int, Between(0, 999)]
    weight: Count = 0
    abilities: tuple[str | Ability, ...] = ()

    def armor(self) -> Armor:
        name, weights = Name(self.name, self.name), (self.weight,) * 3
        return Armor(self.name, name, self.quality, weights, self.abilities)


@dataclass(frozen=True, kw_only=True)
class World(Lore):
    rules: Options = DEFAULT_OPTIONS
    weapons: tuple[CustomWeapon, ...] = ()
    armors: tuple[CustomArmor, ...] = ()
    spells: tuple[Spell, ...] = ()
    abilities: tuple[Ability, ...] = ()
    conditions: tuple[Condition, ...] = ()

    listed_conditions = CONDITIONS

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
        # The book and Zbíral each have a palcát. His gets the name if the group allows it.
        mace = "mace" if "mace" in self.extra_weapons else "light_mace"
        aliases = {"palcát": mace, "žádná": "unarmed", "none": "unarmed"}
        return GearCatalog(msg("weapon"), WEAPONS.values(), magic_weapon, aliases, own)

    @cached_property
    def armor_catalog(self) -> Catalog[Armor]:
        own = (custom.armor() for custom in self.armors)
        return GearCatalog(msg("armor"), ARMORS.values(), magic_armor, ARMOR_ALIASES, own)

    @cached_property
    def spell_catalog(self) -> Catalog[SpellRow]:
        listed, own = map(SpellRow.of, SPELLS.values()), map(SpellRow.of, self.spells)
        return Catalog(msg("spell"), listed, own=own)

    @cached_property
    def _items(self) -> dict[str, tuple[Program, ...]]:
        return {}

    def item(self, name: str) -> tuple[Program, ...]:
        """What the item does under these rules."""
        if name not in self._items:
            rules, parts = vars(self.rules), ITEMS.get(name, ())
            in_force = (part for part in parts if not part.needs_rule or rules[part.needs_rule])
            self._items[name] = tuple(map(self.program, in_force))
        return self._items[name]

    def check(self) -> None:
        super().check()
        for spell in self.spells:
            with located(Word("spells")), located(spell.name):
                self.program(spell)
        self.check_gear("weapons", self.weapons)
        self.check_gear("armors", self.armors)

    def ability_of(self, name: Name, outcome: Outcome | None) -> Ability:
        return Ability(name=name.en, name_cs=name.cs, **vars(outcome) if outcome else {})

    def program(self, ability: record.Ability) -> Program:
        if isinstance(ability, Spell):
            # The outcomes in a spell's save are told, and only its own damage is dealt.
            grace = int(not self.rules.casting_round_counts)
            program = changed(self._compiled(ability), is_spell=True, grace=grace)
            # tactics cannot give such figures, and act only on turn
            if ability.asks or not ability.time:
                program = changed(program, purpose=Purpose.NOTHING)
        else:
            program = super().program(ability)
        if isinstance(ability, Item):
            return replace(program, is_item=True, only_heals=False)
        fires = (Harm.FIRE_SPELL,) if Harm.FIRE in program.feared else ()
        return replace(program, feared=(*program.feared, *fires))
