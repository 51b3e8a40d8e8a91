"""The interpreter's `Engine` in the kernel. It mirrors `abilities.on_draft`, but tells nothing.

At its end are the `Rules` that are alike in both editions, since the lore has their answers.
"""

from souboj.abilities.program import ENDLESS
from souboj.abilities.reach import is_reached_on_line
from souboj.core.tactics import target_rank
from souboj.forecast.kernel import effects, field
from souboj.forecast.kernel.dice import die, roll
from souboj.forecast.kernel.lore import Program, Reception, Step
from souboj.forecast.kernel.state import NONE, Battle, Delayed, Fighter, Status, Usage, at
from souboj.limits import DELAYED_EFFECTS

NOBODY = NONE

# Fighters


def fighter_of(w: Battle, who: int) -> Fighter:
    return w.fighters[at(who)]


def everyone(w: Battle) -> range:
    return range(w.size)


def are_allies(w: Battle, who: int, other: int) -> bool:
    return fighter_of(w, who).side == fighter_of(w, other).side


def is_on_feet(w: Battle, who: int) -> bool:
    return field.is_fighting(fighter_of(w, who)) | fighter_of(w, who).in_clash


def is_fighting(w: Battle, who: int) -> bool:
    return field.is_fighting(fighter_of(w, who))


def is_dead(w: Battle, who: int) -> bool:
    return field.is_dead(fighter_of(w, who))


def has_fled(w: Battle, who: int) -> bool:
    return fighter_of(w, who).status == Status.FLED


def is_down(w: Battle, who: int) -> bool:
    return field.is_felled(fighter_of(w, who))


def can_aim(w: Battle, program: Program, who: int, aim: int) -> bool:
    is_near = field.gap(fighter_of(w, who), fighter_of(w, aim)) <= program.reach
    return is_near | are_allies(w, who, aim)


def is_reached(w: Battle, program: Program, who: int, aim: int, each: int) -> bool:
    own, other = fighter_of(w, who), fighter_of(w, each)
    mark = fighter_of(w, who if aim == NOBODY else aim)
    return is_reached_on_line(program, own.place, mark.place, other.place, own.side == other.side)


def rank_of(w: Battle, program: Program, who: int, target: int, life: int) -> int:
    policy = fighter_of(w, who).targeting if program.prefers == NONE else program.prefers
    return target_rank(policy, life, fighter_of(w, target).attackers)


def healing_policy(w: Battle, who: int) -> int:
    return fighter_of(w, who).healing


# What they have and remember


def slots_of(w: Battle, who: int) -> int:
    return w.lore.repertoires[at(fighter_of(w, who).model)].size


def program_of(w: Battle, who: int, slot: int) -> Program:
    first = w.lore.repertoires[at(fighter_of(w, who).model)].first_program
    return w.lore.programs[at(first + slot)]


def usage_of(w: Battle, who: int, slot: int) -> Usage:
    return w.usages[at(fighter_of(w, who).first_usage + program_of(w, who, slot).usage)]


def note_use(w: Battle, who: int, slot: int, now: int) -> None:
    if not program_of(w, who, slot).is_item:
        usage = usage_of(w, who, slot)
        usage.times, usage.round = usage.times + 1, now


def note_work(w: Battle, who: int, slot: int, work: int) -> None:
    usage = usage_of(w, who, slot)
    usage.work, usage.worked_in = work, w.round


def note_harm(fighter: Fighter, harm: int) -> None:
    if harm != NONE:
        fighter.hurt_by |= 1 << harm


def was_hurt(w: Battle, who: int, program: Program) -> bool:
    return fighter_of(w, who).hurt_by & program.feared != 0


def forget_harm(w: Battle, who: int) -> None:
    fighter_of(w, who).hurt_by = 0


def ran_in(w: Battle, who: int) -> int:
    return fighter_of(w, who).ran_in


def end_charge(w: Battle, who: int) -> None:
    fighter_of(w, who).ran_in = -ENDLESS


def has_fallen(w: Battle, who: int) -> bool:
    return fighter_of(w, who).has_fallen


def note_fall(w: Battle, who: int, is_down: bool) -> None:
    fighter_of(w, who).has_fallen = is_down


# Conditions and delayed effects


def is_under(w: Battle, who: int, name: int) -> bool:
    return effects.is_under(fighter_of(w, who), name)


def rounds_left(w: Battle, who: int, step: Step) -> int:
    family = w.lore.rows[at(step.what)].family
    return effects.lasting_of(w, fighter_of(w, who), family).rounds * is_under(w, who, family)


def source_of(w: Battle, who: int, name: int) -> int:
    return effects.lasting_of(w, fighter_of(w, who), name).source


def ongoing_count(w: Battle) -> int:
    return w.lore.ongoing_count


def ongoing(w: Battle, number: int) -> Program:
    return w.lore.programs[at(w.lore.ongoing[at(number)])]


def _delayed(w: Battle, who: int, place: int) -> Delayed:
    return w.delayed[at(who * DELAYED_EFFECTS + place)]


def postpone(w: Battle, program: Program, target: int, rounds: int) -> bool:
    fighter, use = fighter_of(w, target), w.use
    if fighter.delayed_count >= DELAYED_EFFECTS:
        return False
    delayed = _delayed(w, target, fighter.delayed_count)
    delayed.program, delayed.rounds, delayed.source = program.number, rounds, use.source
    delayed.is_saved, delayed.divisor, delayed.power = use.is_saved, use.divisor, use.power
    fighter.delayed_count += 1
    return True


def has_delayed(w: Battle, who: int) -> bool:
    return fighter_of(w, who).delayed_count > 0


def age_delayed(w: Battle, who: int) -> int:
    due = 0
    for place in range(fighter_of(w, who).delayed_count):
        _delayed(w, who, place).rounds -= 1
        due += _delayed(w, who, place).rounds == 0
    return due


def take_due(w: Battle, who: int) -> Program:
    fighter, use, first = fighter_of(w, who), w.use, 0
    while _delayed(w, who, first).rounds:
        first += 1
    due = _delayed(w, who, first)
    number, use.source, use.is_saved = due.program, due.source, due.is_saved
    use.divisor, use.power = due.divisor, due.power
    fighter.delayed_count -= 1
    for place in range(first, fighter.delayed_count):
        to, later = _delayed(w, who, place), _delayed(w, who, place + 1)
        to.program, to.rounds, to.source = later.program, later.rounds, later.source
        to.is_saved, to.divisor, to.power = later.is_saved, later.divisor, later.power
    return w.lore.programs[at(number)]


# Amounts


def given(value: int) -> int:
    return value


value_of = given


def added(amount: int, _program: Program, value: int) -> int:
    return amount + value


def multiplied(amount: int, program: Program) -> int:
    return amount * program.multiply


def divided(amount: int, divisor: int) -> int:
    return -(-amount // divisor)


def throw(w: Battle, _program: Program, step: Step, _who: int, times: int) -> int:
    return roll(w, step.dice, times)


def tries(w: Battle, _who: int, program: Program) -> bool:
    return die(w, 100) <= program.chance


# What only the table hears of


def announce(_w: Battle, _who: int, _slot: int) -> None: ...
def announce_effect(_w: Battle, _who: int, _program: Program) -> None: ...
def offer(_w: Battle, _who: int, _program: Program, _other: int) -> None: ...
def spare(_w: Battle, _who: int) -> None: ...
def rebound(_w: Battle, _program: Program, _who: int) -> None: ...
def gather_questions(_w: Battle) -> None: ...


ask_questions = gather_questions

# Rules


def reception_of(w: Battle, program: Program, who: int) -> Reception:
    return w.lore.receptions[at(program.first_reception + fighter_of(w, who).model)]


def is_of_sort(w: Battle, program: Program, who: int) -> bool:
    return reception_of(w, program, who).is_of_sort


def is_immune(w: Battle, program: Program, who: int) -> bool:
    return reception_of(w, program, who).is_immune


def worth_of(w: Battle, program: Program, _who: int, target: int) -> int:
    return reception_of(w, program, target).worth
