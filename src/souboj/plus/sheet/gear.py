"""Weapons, shields, armor and projectiles. A shield is a weapon too."""

from dataclasses import dataclass, replace
from enum import StrEnum

from souboj.core.catalog import Row, name_of, read_rows
from souboj.messages import Name
from souboj.plus.magic.records import Ability
from souboj.plus.sheet.wound_types import WoundType


class Category(StrEnum):
    """Each has a skill of the same name."""

    UNARMED = "unarmed"
    KNIVES_AND_DAGGERS = "knives_and_daggers"
    AXES = "axes"
    SABERS_AND_BOWIE_KNIVES = "sabers_and_bowie_knives"
    SWORDS = "swords"
    MACES_AND_CLUBS = "maces_and_clubs"
    MORNINGSTARS_AND_MORGENSTERNS = "morningstars_and_morgensterns"
    STAFFS_AND_SPEARS = "staffs_and_spears"
    VOULGES_AND_TRIDENTS = "voulges_and_tridents"
    SHIELD_BASH = "shield_bash"
    BOWS = "bows"
    CROSSBOWS = "crossbows"
    THROWING_WEAPONS = "throwing_weapons"


class Grip(StrEnum):
    MAIN_HAND = "main_hand"
    OFFHAND = "offhand"
    TWO_HANDS = "two_hands"


GRIPS = {
    "one_handed": (Grip.MAIN_HAND, Grip.OFFHAND),
    "one_or_two_handed": tuple(Grip),
    "two_handed": (Grip.TWO_HANDS,),
}
_ATTACK_KINDS = {
    Category.BOWS: "shooting",
    Category.CROSSBOWS: "shooting",
    Category.THROWING_WEAPONS: "throwing",
}


@dataclass(frozen=True, kw_only=True, slots=True)
class Weapon:
    id: str
    name: Name
    category: Category
    grips: tuple[Grip, ...] = GRIPS["one_handed"]
    required_strength: int | None = None
    """None if any strength is enough."""
    maximal_strength: int | None = None
    length: int = 0
    offensiveness: int = 0
    wounds: int = 0
    wound_type: WoundType = WoundType.CRUSH
    cover: int = 0
    restriction: int = 0
    range_bonus: int = 0
    projectile_kind: str = ""
    natural: bool = False
    """A creature's own: no skill, no strength needed, and it cannot parry."""
    own_numbers: tuple[tuple[str, int], ...] = ()
    """Numbers of the sheet that are given outright for one fighter's weapon."""
    abilities: tuple[str | Ability, ...] = ()

    @property
    def attack_kind(self) -> str:
        return _ATTACK_KINDS.get(self.category, "melee")

    @property
    def ranged(self) -> bool:
        return self.category in _ATTACK_KINDS

    @property
    def is_staff(self) -> bool:
        return self.category is Category.STAFFS_AND_SPEARS and self.wound_type is WoundType.CRUSH

    @property
    def is_shield(self) -> bool:
        return self.category is Category.SHIELD_BASH


@dataclass(frozen=True, kw_only=True, slots=True)
class Armor:
    """Body armor or a helmet."""

    id: str
    name: Name
    required_strength: int | None = None
    restriction: int = 0
    protection: int = 0
    abilities: tuple[str | Ability, ...] = ()


@dataclass(frozen=True, kw_only=True, slots=True)
class Projectile:
    id: str
    name: Name
    kind: str
    offensiveness: int
    wounds: int
    wound_type: WoundType
    range_bonus: int

    def load_into(self, weapon: Weapon) -> Weapon:
        if weapon.projectile_kind != self.kind:
            return weapon
        return replace(
            weapon,
            offensiveness=weapon.offensiveness + self.offensiveness,
            wounds=weapon.wounds + self.wounds,
            range_bonus=weapon.range_bonus + self.range_bonus,
            wound_type=self.wound_type,
        )


def _optional(cell: str) -> int | None:
    return int(cell) if cell else None


def _weapon(row: Row) -> Weapon:
    return Weapon(
        id=row["id"],
        name=name_of(row),
        category=Category(row["category"]),
        grips=GRIPS[row["grip"]],
        required_strength=_optional(row["required_strength"]),
        maximal_strength=_optional(row["maximal_strength"]),
        length=int(row["length"] or 0),
        offensiveness=int(row["offensiveness"]),
        wounds=int(row["wounds"]),
        wound_type=WoundType(row["wound_type"]),
        cover=int(row["cover"]),
        restriction=int(row["restriction"] or 0),
        range_bonus=int(row["range_bonus"] or 0),
        projectile_kind=row["projectile_kind"],
    )


def _armors(part: str) -> dict[str, Armor]:
    return {
        row["id"]: Armor(
            id=row["id"],
            name=name_of(row),
            required_strength=_optional(row["required_strength"]),
            restriction=int(row["restriction"]),
            protection=int(row["protection"]),
        )
        for row in read_rows("plus", "armors")
        if row["part"] == part
    }


WEAPONS = {row["id"]: _weapon(row) for row in read_rows("plus", "weapons")}
ARMORS, HELMETS = _armors("body"), _armors("head")
PROJECTILES = {
    row["id"]: Projectile(
        id=row["id"],
        name=name_of(row),
        kind=row["kind"],
        offensiveness=int(row["offensiveness"]),
        wounds=int(row["wounds"]),
        wound_type=WoundType(row["wound_type"]),
        range_bonus=int(row["range_bonus"]),
    )
    for row in read_rows("plus", "projectiles")
}
HAND = WEAPONS["hand"]
NO_ARMOR, NO_HELMET = ARMORS["without_armor"], HELMETS["without_helm"]
NO_SHIELD = Weapon(
    id="without_shield", name=Name("no shield", "bez štítu"), category=Category.SHIELD_BASH
)
SOME_SHIELD = replace(NO_SHIELD, id="shield", name=Name("shield", "štít"))
"""Stands for the unnamed shield of a sheet that gives only the OČ with it."""
