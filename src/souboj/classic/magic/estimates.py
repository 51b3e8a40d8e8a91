"""What tactics expect of a blow and of an ability, from the two sheets alone."""

from functools import cache

from souboj.abilities.program import NONE, Op, Program, Scaling, Step
from souboj.abilities.tactics import ROUNDS_WANTED, expected
from souboj.classic.combat.contest import OPEN_D6, blow_damage
from souboj.classic.fighter import Fight, Fighter
from souboj.classic.harm.saving_throws import saving_bonus, saving_chance
from souboj.classic.magic.spells import success_percent
from souboj.classic.options import Options
from souboj.classic.sheet.build import Build
from souboj.classic.sheet.features import Feature
from souboj.classic.sheet.numbers import attack_number, defense_number
from souboj.classic.sheet.size import poison_factor
from souboj.classic.sheet.vulnerability import Harm
from souboj.core.effects import State
from souboj.core.explained import Explained
from souboj.dice.exact import difference, distribution
from souboj.dice.expression import Dice, mean_of
from souboj.dice.traps import Trap

_USUAL_DEFENSE = 5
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


def bonus_against(program: Program, save: Trap, source: Build, target: Build) -> Explained:
    """A mage raises the danger of his mind spells by 1."""
    harm = program.record.type
    is_subtle = program.is_spell and harm is Harm.MIND_SPELL
    terms = saving_bonus(target, save, source.level, harm)
    return terms.plus("mages_spell", -source.rank(Feature.MIND_MAGIC), when=is_subtle)


def scaling_of(program: Program, target: Build) -> tuple[int, int]:
    """The factor by which the target's size scales the damage, as numerator and denominator."""
    if program.scaling == Scaling.SIZE:
        return poison_factor(target.size)
    return target.hexes if program.scaling == Scaling.HEXES else 1, 1


def spell_percent(rules: Options, caster: Build) -> int | None:
    """The caster's chance of success, or None if their spells never fail."""
    may_fail = rules.spell_success and caster.has(Feature.WIZARDRY)
    return success_percent(caster.profile.intelligence, 0) if may_fail else None


def worth_of(fight: Fight, program: Program, user: Build, target: Build) -> int:
    """The ability's expected worth. For a breath, it is per point of the breather's life."""
    if is_immune(program, target) or _is_in_vain(fight, program, target):
        return 0
    record, margin = program.record, float(program.is_breath)
    reaching = 1.0 if program.hit_percent == NONE else program.hit_percent / 100
    if program.is_spell:
        reaching *= (spell_percent(fight.world.rules, user) or 100) / 100
    if record.attack_number is not None:
        chance, mean = _blow(record.attack_number - defense_number(target).value, 0)
        reaching *= chance
        margin = mean / chance if chance and program.by_margin else 0
    saving = 0.0
    if save := record.save:
        saving = float(saving_chance(save, bonus_against(program, save, user, target).value))

    def damage(step: Step, mean: float) -> float:
        times, per = target.vulnerability.factor(step.what) if step.what else (1, 1)
        more, less = scaling_of(program, target)
        return (margin if program.is_breath else margin + mean) * times * more / per / less

    return expected(program, reaching, saving, damage)


def breath_worth(worth: int, life: int) -> int:
    return worth * max(0, life - _USUAL_DEFENSE)


def _is_in_vain(fight: Fight, program: Program, target: Build) -> bool:
    """Whether the spell has too few levels for the target, or wards off a breath nobody has."""
    if program.has_levels:
        power = ROUNDS_WANTED if program.mana_further else 1
        return target.level > mean_of(program.levels.dice or Dice()) * power
    states = [state for s in program.steps if s.op == Op.BEGIN for state in s.what.states]
    everyone = map(fight.world.repertoire, fight.fighters.values())
    return states == [State.BREATHPROOF] and not any(p.is_breath for own in everyone for p in own)


def blow_worth(attacker: Fighter, target: Build) -> int:
    weapon = attacker.wielded
    lead = attack_number(attacker.build, weapon).value - defense_number(target).value
    times, per = weapon.factor_for(target.vulnerability)
    return round(100 * _blow(lead, weapon.damage_bonus)[1] * times / per)


def blows_forgone(time: int, rate: int) -> int:
    """The blows given up for an ability that takes `time` rounds, or with NONE one attack."""
    return 1 if time == NONE else -(-time * rate // 2)


@cache
def _blow(lead: int, damage_bonus: int) -> tuple[float, float]:
    """The chance of a hit, and the mean damage."""
    luck = distribution(difference(OPEN_D6, OPEN_D6))
    hits = [(float(luck.exactly(n)), lead + n) for n in _LUCK if lead + n > 0]
    mean = sum(chance * blow_damage(margin, damage_bonus) for chance, margin in hits)
    return sum(chance for chance, _ in hits), mean
