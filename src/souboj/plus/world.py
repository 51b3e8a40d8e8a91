"""One group's DrD+: its rule options, and the gear and abilities that exist in it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from souboj.abilities import record
from souboj.abilities.lore import Lore
from souboj.abilities.program import ENDLESS, Program
from souboj.abilities.record import Outcome, Trigger
from souboj.abilities.rows import condition_rows
from souboj.core.catalog import Catalog
from souboj.core.schema import Between
from souboj.errors import InputError, located
from souboj.messages import Name, Word, msg
from souboj.plus.magic.records import Ability, Affliction, Condition, record_of
from souboj.plus.options import DEFAULT_OPTIONS, Length, Options
from souboj.plus.sheet import gear
from souboj.plus.sheet.gear import GRIPS, Armor, Category, Projectile, Weapon
from souboj.plus.sheet.profile import Bonus, Distance
from souboj.plus.sheet.scales import distance_bonus
from souboj.plus.sheet.wound_types import ELEMENTS, WoundType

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

    @cached_property
    def afflictions(self) -> dict[str, Affliction]:
        """The afflictions, by the names of their conditions."""
        records = (row.record for row in self.condition_catalog.rows.values())
        return {r.name: r.affliction for r in records if isinstance(r, Condition) and r.affliction}

    def tiers_of(self, program: Program) -> list[tuple[int, Program]]:
        """A spell's tiers, as pairs of difficulty and program, the easiest first."""
        tiers = (program, *map(self._part, record_of(program).higher_tiers))
        return [(record_of(tier).difficulty or 0, tier) for tier in tiers]

    def aftermath_of(self, program: Program) -> Program | None:
        aftermath = record_of(program).aftermath
        return self._part(aftermath) if aftermath else None

    def least_advantage(self, program: Program) -> int:
        """The advantage without which one who has declared this finta has no attack."""
        least, is_finta = record_of(program).advantage, program.when == Trigger.DECLARED
        return (
            least if least is not None and is_finta and self.rules.finta_costs_attack else -ENDLESS
        )

    def _part(self, part: Ability) -> Program:
        if part not in self._parts:
            self._parts[part] = self.program(part)
        return self._parts[part]

    @cached_property
    def _parts(self) -> dict[Ability, Program]:
        return {}

    def _compiled(self, ability: record.Ability) -> Program:
        assert isinstance(ability, Ability)
        program = replace(super()._compiled(ability.plain()), record=ability)
        # Compile the parts now, so that a misnamed condition in one is an error of the file.
        with located(Word("tiers")):
            self.tiers_of(program)
        with located(Word("afterwards")):
            self.aftermath_of(program)
        if WoundType.ELEMENT in program.feared:
            program = replace(program, feared=(*program.feared, *ELEMENTS))
        is_gated = self.least_advantage(program) != -ENDLESS
        return replace(program, advantage=-ENDLESS) if is_gated else program

    def ability_of(self, name: Name, outcome: Outcome | None) -> Ability:
        return Ability(name=name.en, name_cs=name.cs, **vars(outcome) if outcome else {})


def _nothing(row: str) -> dict[str, str]:
    return dict.fromkeys(("none", "no", "ne", "žádný", "žádná"), row)
