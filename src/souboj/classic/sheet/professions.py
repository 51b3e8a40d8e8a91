"""The professions: what gear they may use, and their usual life and mana."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from souboj.classic.sheet.gear import Trait, Weapon, WeaponKind, WeightClass
from souboj.core.catalog import Catalog, Row, name_of, read_rows
from souboj.messages import Name, msg

SPECIALIST_LEVEL = 6
_LAST_ROLLED_LEVEL = 9


@dataclass(frozen=True, kw_only=True, slots=True)
class Profession:
    id: str
    name: Name
    base: str
    """The profession that this one grows out of at level 6, or its own id."""
    first_life: int
    life_per_two_levels: int
    life_from_level_10: int
    heaviest_melee: WeightClass
    heaviest_thrown: WeightClass
    launchers: str
    best_armor: int
    shield: bool

    def may_use(self, weapon: Weapon) -> bool:
        if weapon.kind is WeaponKind.LAUNCHER:
            is_light = Trait.HEAVY_CROSSBOW not in weapon.traits
            return self.launchers == "all" or (self.launchers == "light" and is_light)
        return weapon.weight_class <= (
            self.heaviest_thrown if weapon.ranged else self.heaviest_melee
        )

    def average_life(self, level: int, constitution_bonus: int) -> int:
        rolled = min(level, _LAST_ROLLED_LEVEL) - 1
        gained = max(rolled, rolled * self.life_per_two_levels // 2 + rolled * constitution_bonus)
        flat = max(0, level - _LAST_ROLLED_LEVEL) * self.life_from_level_10
        return max(1, self.first_life + constitution_bonus) + gained + flat


def _profession(row: Row, base: Row) -> Profession:
    return Profession(
        id=row["id"],
        name=name_of(row),
        base=base["id"],
        first_life=int(base["first_life"]),
        life_per_two_levels=int(base["life_per_two_levels"]),
        life_from_level_10=int(base["life_from_level_10"]),
        heaviest_melee=WeightClass[base["heaviest_melee"].upper()],
        heaviest_thrown=WeightClass[base["heaviest_thrown"].upper()],
        launchers=base["launchers"],
        best_armor=int(base["best_armor"]),
        shield=base["shield"] == "1",
    )


_ROWS = {row["id"]: row for row in read_rows("classic", "professions")}
PROFESSIONS = Catalog(msg("profession"), (_profession(r, _ROWS[r["base"]]) for r in _ROWS.values()))
_MANA = {
    profession: list(rows)
    for profession, rows in groupby(read_rows("classic", "mana"), itemgetter("profession"))
}
CASTERS = frozenset({"wizard", "ranger", "cleric", "alchemist"})


def table_mana(profession: Profession, level: int, intelligence: int) -> int | None:
    """The mana by the tables, or None where they have no figure, as above level 15."""
    rows = _MANA.get(profession.id) or _MANA.get(profession.base)
    if not rows:
        return None
    fitting = (row for row in reversed(rows) if int(row["intelligence_from"]) <= intelligence)
    by_level = next(fitting, rows[0])["mana_by_level"].split()
    return int(by_level[level - 1]) if level <= len(by_level) else None
