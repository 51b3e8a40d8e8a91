"""What tactics expect of a blow and of an ability, from the two sheets alone."""

from functools import cache

from souboj.abilities.program import NONE, Program, Step
from souboj.abilities.tactics import expected
from souboj.classic.combat.contest import OPEN_D6, blow_damage
from souboj.classic.fighter import Fighter
from souboj.classic.harm.saving_throws import saving_bonus, saving_chance
from souboj.classic.magic.spells import success_percent
from souboj.classic.options import Options
from souboj.classic.sheet.build import Build
from souboj.classic.sheet.numbers import attack_number, defense_number
from souboj.classic.sheet.vulnerability import Harm
from souboj.dice.exact import difference, distribution
from souboj.dice.traps import Trap

_LUCK = range(-24, 25)
"""The difference of two open dice, without what is too rare to matter."""


def is_immune(program: Program, target: Build) -> bool:
    harm, save = program.record.type, program.record.save
    is_poison = harm is Harm.POISON and save is not None and "constitution" in save.attributes
    if is_poison and target.constitution is None:
        return True
    return harm is not None and not target.vulnerability.affected_by(harm)


def is_of_sort(program: Program, other: Build) -> bool:
    sorts = program.record.against
    return not sorts or any(sort is other.kind or sort is other.size for sort in sorts)


def bonus_against(program: Program, save: Trap, level: int, target: Build) -> int:
    return saving_bonus(target, save, level, poison=program.record.type is Harm.POISON).value


def spell_percent(rules: Options, caster: Build) -> int | None:
    """None for one whose spells never fail."""
    may_fail = rules.spell_success and caster.is_a("wizard")
    return success_percent(caster.profile.intelligence, 0) if may_fail else None


def worth_of(rules: Options, program: Program, user: Build, target: Build) -> int:
    if is_immune(program, target):
        return 0
    record = program.record
    reaching = 1.0 if program.hit_percent == NONE else program.hit_percent / 100
    if program.is_spell:
        reaching *= (spell_percent(rules, user) or 100) / 100
    if record.attack_number is not None:
        reaching *= _blow(record.attack_number - defense_number(target).value, 0)[0]
    saving = 0.0
    if save := record.save:
        saving = float(saving_chance(save, bonus_against(program, save, user.level, target)))

    def damage(step: Step, mean: float) -> float:
        times, per = target.vulnerability.factor(step.what) if step.what else (1, 1)
        return mean * times / per

    return expected(program, reaching, saving, damage)


def blow_worth(attacker: Fighter, target: Build) -> int:
    weapon = attacker.wielded
    lead = attack_number(attacker.build, weapon).value - defense_number(target).value
    times, per = target.vulnerability.factor(weapon.harm)
    return round(100 * _blow(lead, weapon.damage_bonus)[1] * times / per)


def blows_forgone(time: int, rate: int) -> int:
    """For an ability that takes `time` rounds, or with NONE one attack."""
    return 1 if time == NONE else -(-time * rate // 2)


@cache
def _blow(lead: int, damage_bonus: int) -> tuple[float, float]:
    """The chance of a hit, and the mean damage."""
    luck = distribution(difference(OPEN_D6, OPEN_D6))
    hits = [(float(luck.exactly(n)), lead + n) for n in _LUCK if lead + n > 0]
    mean = sum(chance * blow_damage(margin, damage_bonus) for chance, margin in hits)
    return sum(chance for chance, _ in hits), mean
