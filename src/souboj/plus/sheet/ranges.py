"""The encounter range, and what distance does to a shot. Ranges are distance bonuses."""

from souboj.core.explained import NOTHING, Explained
from souboj.core.views import Meters
from souboj.plus.sheet import missing_strength
from souboj.plus.sheet.build import Build
from souboj.plus.sheet.gear import Category
from souboj.plus.sheet.hands import Held
from souboj.plus.sheet.scales import distance_bonus, half

_FOUR_TIMES = 12
_COARSE_STEPS = (560, 1100, 2200, 4500, 9000)


def coarse_modifier(centimeters: int) -> int:
    """This table is looked up in meters, and not by the bonus that they round to."""
    modifier = 3
    for step in _COARSE_STEPS:
        modifier -= 3 if centimeters >= step else 0
    return modifier


def fine_modifier(bonus: int) -> int:
    # Below a meter, the table rounds its halves away from zero.
    return 9 - half(bonus) if bonus >= 0 else 9 + half(-bonus)


def past_range(bonus: int, encounter_range: int) -> int:
    return min(0, encounter_range - bonus)


def encounter_range(build: Build, held: Held) -> int:
    weapon, strength = build.loaded(held.weapon), build.profile.strength
    derived = weapon.range_bonus
    if weapon.category is not Category.CROSSBOWS:
        push = (
            held.wounding_strength(strength)
            if weapon.category is Category.BOWS
            else half(build.speed)
        )
        derived += push + missing_strength.on_encounter_range(held.lack(strength))
    return dict(weapon.own_numbers).get("encounter_range", derived)


def maximal_range(build: Build, held: Held) -> int:
    return dict(held.weapon.own_numbers).get(
        "maximal_range", encounter_range(build, held) + _FOUR_TIMES
    )


def loading_rounds(build: Build, held: Held) -> int:
    derived = missing_strength.loading_rounds(held.lack(build.profile.strength))
    return dict(held.weapon.own_numbers).get("loading_rounds", derived)


def in_range(build: Build, held: Held, distance: Meters) -> bool:
    return distance_bonus(distance.centimeters) <= maximal_range(build, held)


def distance_terms(build: Build, held: Held, distance: Meters) -> Explained:
    bonus, is_coarse = distance_bonus(distance.centimeters), build.rules.simple_distance
    modifier = coarse_modifier(distance.centimeters) if is_coarse else fine_modifier(bonus)
    terms = NOTHING.plus("distance", modifier)
    return terms.plus("past_range", past_range(bonus, encounter_range(build, held)))
