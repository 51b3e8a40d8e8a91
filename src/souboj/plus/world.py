"""One group's DrD+: its rule options, and the gear and abilities that exist in it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from souboj.abilities.lore import Lore
from souboj.abilities.record import Outcome
from souboj.abilities.rows import condition_rows
from souboj.core.catalog import Catalog
from souboj.core.schema import Between
from souboj.errors import InputError, located
from souboj.messages import Name, Word, msg
from souboj.plus.magic.records import Ability, Condition
from souboj.plus.options import DEFAULT_OPTIONS, Length, Options
from souboj.plus.sheet import gear
from souboj.plus.sheet.gear import GRIPS, Armor, Category, Projectile, Weapon
from souboj.plus.sheet.profile import Bonus, Distance
from souboj.plus.sheet.scales import distance_bonus
from souboj.plus.sheet.wound_types import WoundType

Restriction = Annotated[int, Between(-99, 0)]
_LISTED = Catalog(msg("weapon"), gear.WEAPONS.values())
_COPIED = (
    "required_strength",
    "maximal_strength",
    "length",
    "offensiveness",
    "wounds",
    "wound_type",
    "cover",
    "restriction",
    "abilities",
)
_PROJECTILE_KINDS = {Category.BOWS: "arrow", Category.CROSSBOWS: "bolt"}


@dataclass(frozen=True, kw_only=True)
class CustomWeapon:
    name: str
    like: str | None = None
    category: Category | None = None
    two_handed: bool | None = None
    required_strength: Bonus | None = None
    maximal_strength: Bonus | None = None
    length: Length | None = None
    offensiveness: Bonus | None = None
    wounds: Bonus | None = None
    wound_type: WoundType | None = None
    cover: Bonus | None = None
    restriction: Restriction | None = None
    range: Distance | None = None
    abilities: tuple[str | Ability, ...] = ()

    def weapon(self, usual: Category | None = None) -> Weapon:
        name = Name(self.name, self.name)
        model = _LISTED.find(self.like) if self.like else None
        category = self.category or (model.category if model else usual)
        if category is None:
            raise InputError(
                msg(
                    "Give {strength}, or a listed weapon as {like}.",
                    strength=Word("category"),
                    like=Word("like"),
                )
            )
        model = model or Weapon(
            id=self.name,
            name=name,
            category=category,
            projectile_kind=_PROJECTILE_KINDS.get(category, ""),
        )
        given = {key: getattr(self, key) for key in _COPIED if getattr(self, key) is not None}
        weapon = replace(model, id=self.name, name=name, category=category, **given)
        if weapon.ranged and not (self.range or model.range_bonus):
            raise InputError(msg("The key {key} is missing.", key=Word("range")))
        two_handed = (
            model.grips == GRIPS["two_handed"] or category is Category.BOWS
            if self.two_handed is None
            else self.two_handed
        )
        length = 0 if weapon.ranged else weapon.length
        return replace(
            weapon,
            length=length,
            grips=GRIPS[
                "two_handed" if two_handed else "one_or_two_handed" if length else "one_handed"
            ],
            range_bonus=distance_bonus(self.range.centimeters) if self.range else model.range_bonus,
        )


@dataclass(frozen=True, kw_only=True)
class CustomArmor:
    name: str
    protection: Bonus
    required_strength: Bonus | None = None
    restriction: Restriction = 0
    abilities: tuple[str | Ability, ...] = ()

    def armor(self) -> Armor:
        numbers = {key: value for key, value in vars(self).items() if key != "name"}
        return Armor(id=self.name, name=Name(self.name, self.name), **numbers)


@dataclass(frozen=True, kw_only=True)
class World(Lore):
    rules: Options = DEFAULT_OPTIONS
    weapons: tuple[CustomWeapon, ...] = ()
    shields: tuple[CustomWeapon, ...] = ()
    armors: tuple[CustomArmor, ...] = ()
    helmets: tuple[CustomArmor, ...] = ()
    abilities: tuple[Ability, ...] = ()
    conditions: tuple[Condition, ...] = ()

    listed_conditions = condition_rows("plus", Condition)

    def __post_init__(self) -> None:
        _ = self.weapon_catalog  # a bad entry is an error of the file, not of its first user

    @cached_property
    def weapon_catalog(self) -> Catalog[Weapon]:
        own = []
        for key, usual in (("weapons", None), ("shields", Category.SHIELD_BASH)):
            for custom in getattr(self, key):
                with located(Word(key)), located(custom.name):
                    own.append(custom.weapon(usual))
        aliases = dict.fromkeys(("unarmed", "none", "beze zbraně", "žádná", "pěst"), "hand")
        return Catalog(msg("weapon"), gear.WEAPONS.values(), aliases, own)

    @cached_property
    def shield_catalog(self) -> Catalog[Weapon]:
        shields = [weapon for weapon in self.weapon_catalog.rows.values() if weapon.is_shield]
        return Catalog(msg("shield"), (gear.NO_SHIELD, *shields), _nothing(gear.NO_SHIELD.id))

    @cached_property
    def armor_catalog(self) -> Catalog[Armor]:
        own = (custom.armor() for custom in self.armors)
        # "kožená" is enough for "kožená zbroj".
        short = {
            n.rpartition(" ")[0]: a.id
            for a in gear.ARMORS.values()
            for n in (a.name.en, a.name.cs)
            if a.protection
        }
        return Catalog(msg("armor"), gear.ARMORS.values(), short | _nothing(gear.NO_ARMOR.id), own)

    @cached_property
    def helmet_catalog(self) -> Catalog[Armor]:
        own = (custom.armor() for custom in self.helmets)
        return Catalog(msg("helmet"), gear.HELMETS.values(), _nothing(gear.NO_HELMET.id), own)

    @cached_property
    def projectile_catalog(self) -> Catalog[Projectile]:
        return Catalog(msg("projectile"), gear.PROJECTILES.values())

    def check(self) -> None:
        super().check()
        for kind in ("weapons", "shields", "armors", "helmets"):
            self.check_gear(kind, getattr(self, kind))

    def ability_of(self, name: Name, outcome: Outcome | None) -> Ability:
        return Ability(name=name.en, name_cs=name.cs, **vars(outcome) if outcome else {})


def _nothing(row: str) -> dict[str, str]:
    return dict.fromkeys(("none", "no", "ne", "žádný", "žádná"), row)
