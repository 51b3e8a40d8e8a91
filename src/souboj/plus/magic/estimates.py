"""What tactics expect of a blow and of an ability, from the two sheets alone."""

from itertools import pairwise
from statistics import fmean

from souboj.abilities.program import Op, Program, Step
from souboj.abilities.tactics import expected
from souboj.dice.exact import difference, distribution
from souboj.plus.fighter import Fighter
from souboj.plus.harm.saving_throws import bounded, saving_bonus, saving_chance
from souboj.plus.harm.wounds import OPEN_2D6
from souboj.plus.magic.records import Sort, record_of
from souboj.plus.sheet import numbers
from souboj.plus.sheet.build import Build
from souboj.plus.sheet.gear import HAND
from souboj.plus.sheet.hands import hold
from souboj.plus.sheet.profile import EffectOf, Situation
from souboj.plus.sheet.scales import wounds_of
from souboj.plus.sheet.wound_types import INTANGIBLE, PHYSICAL
from souboj.plus.world import World

_CALM = Situation()
_EMPTY_HANDS = hold(HAND, None, None, None)


def is_immune(program: Program, target: Build) -> bool:
    return target.profile.immunities.to(program.record.type) is EffectOf.NONE


def is_of_sort(program: Program, other: Build) -> bool:
    profile, sorts = other.profile, program.record.against
    is_person = not (profile.animal or profile.swarm or profile.undead)
    return not sorts or any(is_person if s is Sort.PERSON else getattr(profile, s) for s in sorts)


def is_likely(lead: int, least_advantage: int) -> bool:
    """Whether this lead in BČ gives that advantage on the roll on Boj, about 3 times in 4."""
    return lead >= least_advantage + 2


def worth_of(world: World, program: Program, user: Build, target: Build) -> int:
    """With a difficulty, each tier counts by the chance that it is the one to act."""
    if record_of(program).difficulty is None:
        return _worth(program, target)
    tiers, rolls = world.tiers_of(program), distribution(OPEN_2D6)
    reaching = [float(rolls.at_least(bounded(least - user.profile.casting))) for least, _ in tiers]
    chances = (one - higher for one, higher in pairwise([*reaching, 0.0]))
    return round(sum(p * _worth(tier, target) for p, (_, tier) in zip(chances, tiers, strict=True)))


def _worth(program: Program, target: Build) -> int:
    """The worth of one tier. A power that falls off with distance counts in full."""
    if is_immune(program, target):
        return 0
    record, reaching, saving = program.record, 1.0, 0.0
    if record.attack_number is not None:
        reaching = _hit_chance(record.attack_number, target)
    if save := record.save:
        saving = float(saving_chance(save, saving_bonus(target, save).value))

    def damage(step: Step, mean: float) -> float:
        protection = target.protection() if step.what in PHYSICAL else 0
        points = _mean_wounds(step.number, protection) if step.op == Op.HURT_BY_POWER else mean
        return points * target.profile.immunities.to(step.what) / 2

    return expected(program, reaching, saving, damage)


def blow_worth(attacker: Fighter, target: Build) -> int:
    own, held = attacker.build, attacker.hands.main
    offense = numbers.attack_number(own, held, _CALM).value
    wound_type = own.loaded(held.weapon).wound_type
    protection = 0 if wound_type in INTANGIBLE else target.protection()
    points = _mean_wounds(numbers.base_of_wounds(own, held, _CALM).value, protection)
    points *= target.profile.immunities.to(wound_type) / 2
    return round(100 * points * (1 if own.profile.swarm else _hit_chance(offense, target)))


def _mean_wounds(power: int, protection: int) -> float:
    return fmean(max(0, wounds_of(power + die, die) - protection) for die in range(1, 7))


def _hit_chance(offense: int, target: Build) -> float:
    needed = numbers.dodge(target, _EMPTY_HANDS, _CALM).value - offense + 1
    return float(distribution(difference(OPEN_2D6, OPEN_2D6)).at_least(bounded(needed)))
