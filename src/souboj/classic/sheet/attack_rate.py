"""How often a fighter attacks, counted per two rounds so that 3/2 is a whole number."""

from collections.abc import Callable

from souboj.classic.sheet.attributes import divide_up
from souboj.classic.sheet.build import Build
from souboj.classic.sheet.features import Feature
from souboj.classic.sheet.gear import Trait, Weapon, WeaponKind, WeightClass, is_short_blade
from souboj.classic.sheet.profile import MOST_ATTACKS
from souboj.core.catalog import read_rows

ONCE_A_ROUND = 2


def _is_two_hander(weapon: Weapon) -> bool:
    return not weapon.ranged and weapon.hands == 2 and Trait.PAIR not in weapon.traits


_GROUPS: dict[str, Callable[[Weapon], bool]] = {
    "any_melee": lambda w: not w.ranged,
    "two_handed": _is_two_hander,
    "one_handed_or_pair": lambda w: not w.ranged and not _is_two_hander(w),
    "one_handed_or_blade_pair": lambda w: (
        not w.ranged and (w.hands == 1 or {Trait.PAIR, Trait.BLADE} <= w.traits)
    ),
    "light_or_medium_two_handed_or_two_handed_sword": lambda w: (
        _is_two_hander(w) and (w.weight_class < WeightClass.HEAVY or Trait.BLADE in w.traits)
    ),
    "ranged": lambda w: w.ranged and Trait.HEAVY_CROSSBOW not in w.traits,
    "bow": lambda w: w.is_a("short_bow", "long_bow"),
    "druid_staff": lambda w: w.is_a("druid_staff"),
    "short_blade": is_short_blade,
    "heavy_crossbow": lambda w: Trait.HEAVY_CROSSBOW in w.traits,
}
_RATES = [
    (
        row["profession"],
        int(row["from_level"]),
        _GROUPS[row["weapons"]],
        int(row["attacks_per_two_rounds"]),
    )
    for row in read_rows("classic", "attack_rates")
]


def attack_rate(build: Build, weapon: Weapon) -> int:
    """Attacks per two rounds.

    A rate given outright holds for weapons of the starting weapon's sort, melee or ranged.
    """
    given = build.profile.attacks_per_round
    if given and weapon.ranged == build.weapon.ranged:
        return given.per_two_rounds
    if weapon.kind is WeaponKind.NATURAL:
        return ONCE_A_ROUND * min(len(build.natural), MOST_ATTACKS)
    earned = (
        rate
        for profession, level, fits, rate in _RATES
        if build.level >= level and build.is_a(profession) and fits(weapon)
    )
    return max(earned, default=1 if Trait.HEAVY_CROSSBOW in weapon.traits else ONCE_A_ROUND)


def rate_initiative(rate: int) -> int:
    """The extended system turns a rate into initiative: +6 for each attack a round beyond one."""
    return 3 * (rate - ONCE_A_ROUND)


def speed_initiative(rate: int, hasted: bool, slowed: bool) -> int:
    return 3 * rate * int(hasted) - 3 * rate // 2 * int(slowed)


def attacks_in_round(rate: int, hasted: bool, slowed: bool, round_number: int) -> int:
    """The basic system spreads a rate such as 3/2 over the rounds, the larger share first."""
    if rate == ONCE_A_ROUND and hasted == slowed:
        return 1
    per_four_rounds = rate * (2 - int(slowed)) * (1 + int(hasted))
    by_now = divide_up(per_four_rounds * round_number, 4)
    return by_now - divide_up(per_four_rounds * (round_number - 1), 4)


def loses_initiative(build: Build, weapon: Weapon) -> bool:
    is_swordsman = build.has(Feature.SWIFT_BLADE) and Trait.BLADE in weapon.traits
    return Trait.SLOW in weapon.traits and not (build.has(Feature.SWIFT_SWING) or is_swordsman)
