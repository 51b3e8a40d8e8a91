"""What is added to the initiative die in the extended system, and who wins a tie."""

from collections.abc import Callable

from souboj.classic.fighter import Activity, Draft, Fighter
from souboj.classic.options import Options
from souboj.classic.sheet.attack_rate import (
    attack_rate,
    loses_initiative,
    rate_initiative,
    speed_initiative,
)
from souboj.classic.sheet.attributes import divide_up
from souboj.classic.sheet.features import Feature
from souboj.classic.sheet.gear import WEAPONS, Weapon, WeaponKind
from souboj.classic.sheet.load import load_initiative
from souboj.classic.sheet.profile import FirstStrike
from souboj.core.effects import State
from souboj.core.explained import NOTHING, Explained

Modifiers = Callable[[Draft, str], Explained]
"""What effects and abilities add for a fighter."""
SURPRISED = -6
_BERSERK = 6
_FIRST_STRIKE = 3
_SLOW_WEAPON = -2
_INTIMIDATING = -3


def casting_initiative(level: int, is_wizard: bool) -> int:
    return min(8, divide_up(level, 5)) if is_wizard else 1


def usual_activity(fighter: Fighter) -> Activity:
    """What one who declares nothing is doing."""
    if fighter.task:
        return fighter.task.activity
    if fighter.gone_after is not None:
        return Activity.FLEE
    return Activity.SHOOT if fighter.wielded.ranged else Activity.MELEE


def _as_used(weapon: Weapon, *, ranged: bool) -> Weapon | None:
    return weapon if weapon.ranged == ranged else WEAPONS.get(weapon.twin)


def activity_terms(fighter: Fighter, activity: Activity, rules: Options) -> Explained:
    """The part of initiative that comes and goes with the activity."""
    build = fighter.build
    if activity is Activity.CAST:
        return Explained.of("casting", casting_initiative(build.level, build.has(Feature.WIZARDRY)))
    if activity is Activity.INTIMIDATE:
        return Explained.of("intimidating", _INTIMIDATING)
    on_guard = activity is Activity.MOVE and rules.combat_steps
    weapon = _as_used(fighter.wielded, ranged=activity is Activity.SHOOT)
    if weapon is None or not (on_guard or activity in (Activity.MELEE, Activity.SHOOT)):
        return NOTHING
    terms = NOTHING.plus("attack_rate", rate_initiative(attack_rate(build, weapon)))
    is_slow = (
        loses_initiative(build, weapon) and build.profile.first_strike is not FirstStrike.NEVER
    )
    terms = terms.plus("slow_weapon", _SLOW_WEAPON, when=is_slow)
    if weapon.kind is WeaponKind.THROWN:
        terms = terms.plus("thief", build.rank(Feature.QUICK_THROW))
    return bonuses_only(terms) if on_guard else terms


def standing_terms(fighter: Fighter, rules: Options) -> Explained:
    """The part that holds whatever the fighter does."""
    build, rate = fighter.build, attack_rate(fighter.build, fighter.wielded)
    return (
        NOTHING.plus("surprised", SURPRISED, when=fighter.surprised)
        .plus("haste", speed_initiative(rate, fighter.has(State.HASTED), False))
        .plus("slow", speed_initiative(rate, False, fighter.has(State.SLOWED)))
        .plus("berserk", _BERSERK, when=fighter.has(State.RAGING))
        .plus("first_strike", _FIRST_STRIKE * build.profile.first_strike)
        .plus("fatigue", -build.fatigue)
        .plus("load", load_initiative(build.encumbrance), when=rules.load_penalties)
        .plus("bonus", build.profile.initiative_bonus)
    )


def bonuses_only(terms: Explained) -> Explained:
    """The positive terms. A carried-over initiative takes the place of all penalties."""
    return Explained(tuple(term for term in terms.terms if term.value > 0))


def precedence(fighter: Fighter) -> tuple[int, ...]:
    """A sort key for the order of turns. Those who are still level keep the order of the file."""
    profile, build = fighter.profile, fighter.build
    return (
        -(fighter.tempo.initiative or 0),
        -profile.dexterity,
        build.armor_quality,
        fighter.max_life - fighter.life,
        build.encumbrance,
        -profile.strength,
        -profile.intelligence,
    )
