"""Weapons, armor and supplies."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from fractions import Fraction

from souboj.classic.magic.records import Ability
from souboj.classic.sheet.kinds import Kind
from souboj.classic.sheet.vulnerability import Harm, Vulnerability
from souboj.core.catalog import Row, name_of, read_rows
from souboj.messages import Name

SHIELD_BONUS = 1
SHIELD_WEIGHTS = (35, 50, 60)
ARROW_WEIGHT = 2


class WeaponKind(StrEnum):
    MELEE = "melee"
    LAUNCHER = "launcher"
    THROWN = "thrown"
    NATURAL = "natural"


class WeightClass(IntEnum):
    LIGHT = 0
    MEDIUM = 1
    HEAVY = 2


class Trait(StrEnum):
    EDGED = "edged"
    """Can cut a plain staff through."""
    BLADE = "blade"
    """A fencer's weapon."""
    SLOW = "slow"
    """Loses initiative."""
    PAIR = "pair"
    BURNING = "burning"
    CUTTABLE = "cuttable"
    BRITTLE = "brittle"
    HEAVY_CROSSBOW = "heavy_crossbow"
    LARGE = "large"
    """Needs size B or more."""
    EXTRA = "extra"
    """One of the four weapons that Zbíral adds."""
    RARE = "rare"
    """Not to be had in a shop, so comparisons leave it out."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Weapon:
    id: str
    name: Name
    kind: WeaponKind = WeaponKind.MELEE
    hands: int = 1
    weight_class: WeightClass = WeightClass.LIGHT
    strength: int = 0
    damage_bonus: int = 0
    parry: int = 0
    reach: tuple[int, ...] = (1, 1)
    """Least and most meters in melee; the ends of short, medium and long range for a missile."""
    weight: int = 0
    price: int = 0
    traits: frozenset[Trait] = frozenset()
    harm: Harm = Harm.WEAPON
    twin: str = ""
    """The id of the thrown form of a held weapon, or the reverse."""
    missile: str = ""
    """The supply that a shot uses up."""
    attack_number: int | None = None
    """Given outright, for one fighter's own weapon."""
    precision: int = 0
    abilities: tuple[str | Ability, ...] = ()
    plus: int = 0
    """The magic bonus, which `strength` includes."""
    bane: tuple[Kind, ...] = ()
    base: str = ""
    """The id of the row that this is a magic piece of."""

    @property
    def ranged(self) -> bool:
        return self.kind in (WeaponKind.LAUNCHER, WeaponKind.THROWN)

    def is_a(self, *ids: str) -> bool:
        """Whether it is one of these weapons, magic or not, held or thrown."""
        return any(own in ids for own in (self.id, self.base, self.twin))

    def harm_to(self, vulnerability: Vulnerability) -> Harm:
        """A magic weapon of silver counts as whichever hurts more."""
        harms = (self.harm, Harm.MAGIC_WEAPON) if self.plus else (self.harm,)
        return max(harms, key=lambda harm: Fraction(*vulnerability.factor(harm)))

    def factor_for(self, vulnerability: Vulnerability) -> tuple[int, int]:
        return vulnerability.factor(self.harm_to(vulnerability))


@dataclass(frozen=True, slots=True)
class Armor:
    id: str
    name: Name
    quality: int
    weights: tuple[int, ...]
    """For sizes A, B and C."""
    abilities: tuple[str | Ability, ...] = ()
    plus: int = 0
    base: str = ""
    """The id of the row that this is a magic piece of."""


@dataclass(frozen=True, slots=True)
class Supply:
    name: Name
    price: int


def is_short_blade(weapon: Weapon) -> bool:
    """Whether it is one of the blades that a sicco (a kind of thief) has a bonus with."""
    return not weapon.ranged and weapon.is_a("dagger", "hunting_knife", "short_sword")


def _numbers(cell: str) -> tuple[int, ...]:
    return tuple(map(int, cell.split()))


def _weapon(row: Row) -> Weapon:
    return Weapon(
        id=row["id"],
        name=name_of(row),
        kind=WeaponKind(row["kind"]),
        hands=int(row["hands"]),
        weight_class=WeightClass[row["weight_class"].upper() or "LIGHT"],
        strength=int(row["strength"]),
        damage_bonus=int(row["damage_bonus"]),
        parry=int(row["parry"]),
        reach=_numbers(row["reach"]),
        weight=int(row["weight"]),
        price=int(row["price"]),
        traits=frozenset(map(Trait, row["traits"].split())),
        twin=row["twin"],
        missile=row["missile"],
    )


WEAPONS = {row["id"]: _weapon(row) for row in read_rows("classic", "weapons")}
_ARMOR_ROWS = read_rows("classic", "armors")
ARMOR_ALIASES = {alias: row["id"] for row in _ARMOR_ROWS for alias in row["aliases"].split("|")}
ARMORS = {
    row["id"]: Armor(
        row["id"],
        name_of(row),
        int(row["quality"]),
        _numbers(row["weights"]),
    )
    for row in _ARMOR_ROWS
}
_SUPPLY_ROWS = read_rows("classic", "supplies")
SUPPLIES = {row["id"]: Supply(name_of(row), int(row["price"])) for row in _SUPPLY_ROWS}
THROWN_AS = {row["id"]: WEAPONS[row["thrown_as"]] for row in _SUPPLY_ROWS if row["thrown_as"]}
"""For each kind of flask, the weapon that its glass counts as."""
UNARMED = WEAPONS["unarmed"]
NO_ARMOR = ARMORS["none"]
