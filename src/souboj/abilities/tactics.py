"""Whether an ability is worth using now, and on whom. Both engines run this code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from souboj.abilities.interpreter import Interpreter
from souboj.abilities.primitives import Amount, Engine, Rules, Who, World
from souboj.abilities.program import (
    ENDLESS,
    NONE,
    Op,
    Power,
    Program,
    Purpose,
    Scaling,
    affordable_power,
    power_limit,
)
from souboj.abilities.record import Pick, Trigger, Whom, Worth
from souboj.abilities.triggers import Triggers
from souboj.core.tactics import is_time
from souboj.dice.expression import mean_of

ROUNDS_WANTED = 4
"""The power that tactics buy for a spell that neither harms nor heals, and lasts by its power."""


@dataclass(frozen=True)
class Tactics(Generic[World, Who]):
    wishes: Callable[[World, Who, int], bool]
    stance_of: Callable[[World, Who], int]


def bolts_wanted(life: int, dice: int) -> int:
    """How many bolts fell the target with average dice."""
    return max(1, -(-2 * life // (7 * dice)))


def cures_of(repertoire: Sequence[Program]) -> list[int]:
    """The slots of the healing abilities, the one that costs the most mana first."""
    slots = _used(repertoire, Purpose.HEAL)
    return sorted(slots, key=lambda slot: -repertoire[slot].mana)


def arts_of(repertoire: Sequence[Program], *, casting: bool) -> list[int]:
    """The slots of the abilities that harm, hinder or help; spells only with `casting`."""
    slots = _used(repertoire, Purpose.HARM, Purpose.HINDER, Purpose.HELP)
    return [slot for slot in slots if casting or not repertoire[slot].is_spell]


def _used(repertoire: Sequence[Program], *purposes: Purpose) -> list[int]:
    kinds = ((program.when, program.purpose) for program in repertoire)
    return [n for n, (when, aim) in enumerate(kinds) if when == Trigger.USED and aim in purposes]


def expected(program: Program, reaching: float, saving: float, damage: Callable[..., float]) -> int:
    """The ability's worth in hundredths: its mean damage, or else its chance to take hold.

    `damage` gives the mean of a step, from the step and the mean of its dice.
    """
    reaching *= program.chance / 100
    if program.purpose != Purpose.HARM:
        return round(100 * reaching * (1 if program.saved_divisor else 1 - saving))
    means = [
        damage(step, mean_of(step.dice)) if step.dice and step.op <= Op.SUBDUE else 0
        for step in program.steps
    ]
    failed, saved = sum(means[: program.split]), sum(means[program.split :])
    saved = failed / program.saved_divisor if program.saved_divisor else saved
    return max(0, min(ENDLESS, round(100 * reaching * ((1 - saving) * failed + saving * saved))))


def bind(  # noqa: C901 - a factory, whose functions are each simple
    engine: Engine[World, Who, Amount],
    rules: Rules[World, Who, Amount],
    interpreter: Interpreter[World, Who, Amount],
    triggers: Triggers[World, Who, Amount],
) -> Tactics[World, Who]:
    nobody, suits, gather = engine.NOBODY, interpreter.suits, interpreter.gather
    is_ready, holds, shares_of = triggers.is_ready, interpreter.holds, triggers.shares_of
    surcharge_of = triggers.surcharge_of

    def needs_it(w: World, worth: int, who: Who) -> bool:
        life, full = rules.life_of(w, who), rules.full_life_of(w, who)
        return is_time(worth, life, full) if worth < Worth.ALWAYS else life < full

    def is_due(w: World, who: Who, slot: int) -> bool:
        program, usage = engine.program_of(w, who, slot), engine.usage_of(w, who, slot)
        if not (rules.at_hand(w, who) >> slot & 1 and is_ready(w, who, slot)):
            return False
        if program.worth == Worth.ONCE:
            return usage.times == 0
        is_for_need = program.worth != NONE and program.worth < Worth.ALWAYS
        return program.purpose == Purpose.HEAL or not is_for_need or needs_it(w, program.worth, who)

    def is_mark(w: World, program: Program, who: Who, each: Who) -> bool:
        is_friendly = program.purpose >= Purpose.HEAL
        is_for_self = program.whom == Whom.SELF or program.prefers == Pick.SELF
        if engine.are_allies(w, who, each) != is_friendly or (is_for_self and each != who):
            return False
        if program.purpose == Purpose.HEAL:
            worth = engine.healing_policy(w, who) if program.worth == NONE else program.worth
            is_gone = engine.is_dead(w, each) or engine.has_fled(w, each)
            if is_gone or not needs_it(w, worth, each):
                return False
        elif not engine.is_fighting(w, each):
            return False
        return (
            (program.purpose == Purpose.HARM or not engine.is_under(w, each, program.mark))
            and engine.can_aim(w, program, who, each)
            and suits(w, program, who, each)
            and rules.worth_of(w, program, who, each) > 0
        )

    def best_aim(w: World, program: Program, who: Who) -> Who:
        """The best target, or nobody. A helpful effect is kept on only one friend at a time."""
        best, least = nobody, ENDLESS
        for each in engine.everyone(w):
            is_helped = engine.are_allies(w, who, each) and engine.is_under(w, each, program.mark)
            if is_helped and program.purpose == Purpose.HELP and program.whom != Whom.SELF:
                return nobody
            if is_mark(w, program, who, each):
                rank = engine.rank_of(w, program, who, each, rules.life_of(w, each))
                if rank < least:
                    best, least = each, rank
        return best

    def add_marks(w: World, program: Program, who: Who, aim: Who) -> None:
        for each in engine.everyone(w):
            if w.use.count < program.most and each != aim and is_mark(w, program, who, each):
                w.use.targets[w.use.count] = each
                w.use.count += 1

    def power_for(w: World, program: Program, who: Who, aim: Who) -> int:
        """The power to cast with: 0 if the mana is not enough, and 1 if it is not counted."""
        mana = rules.mana_of(w, who)
        if mana == NONE or not program.is_spell:
            return 1
        mana = (mana - surcharge_of(w, program)) // shares_of(w, program)
        most = affordable_power(mana, program.mana, program.mana_further)
        most = min(most, power_limit(program, rules.level_of(w, who)))
        if program.power_adds == Power.DURATION or program.power_adds == Power.OTHER:
            return min(most, 1)
        if program.purpose == Purpose.HARM:
            return min(most, bolts_wanted(rules.life_of(w, aim), program.dice_per_power))
        return min(most, 1 if program.purpose == Purpose.HEAL else ROUNDS_WANTED)

    def gain(w: World, program: Program, who: Who) -> int:
        """What it does to the enemies among the targets, less twice what it does to friends."""
        total = 0
        for place in range(w.use.count):
            each = w.use.targets[place]
            if each == who and program.is_spell:  # no caster stands in his own fireball
                return 0
            worth = rules.worth_of(w, program, who, each) * w.use.power
            if engine.are_allies(w, who, each):
                total -= 2 * worth
            elif engine.is_fighting(w, each):
                total += worth
        return total // w.use.count if program.scaling == Scaling.SHARED else total

    def wishes(w: World, who: Who, slot: int) -> bool:
        """Whether to use the ability now. If so, `w.use` has the targets and the power."""
        program = engine.program_of(w, who, slot)
        if not (is_due(w, who, slot) and holds(w, program, who)):
            return False
        # Wait a round between uses, or one who can hold or bless without end would never strike.
        lasts = program.purpose == Purpose.HINDER or program.purpose == Purpose.HELP
        rested = w.round + int(not w.round_open) - engine.usage_of(w, who, slot).round
        if lasts and rested < 2 and program.worth != Worth.ALWAYS:
            return False
        aim = best_aim(w, program, who)
        if aim == nobody or not gather(w, program, who, aim, True):
            return False
        if program.spreads:
            add_marks(w, program, who, aim)
        w.use.power = power_for(w, program, who, aim)
        if w.use.power == 0 or program.purpose >= Purpose.HEAL:
            return w.use.power > 0
        is_weighed = program.purpose == Purpose.HARM and program.worth == NONE
        return gain(w, program, who) > (rules.forgone(w, program, who, aim) if is_weighed else 0)

    def stance_of(w: World, who: Who) -> int:
        """The slot to declare for the next round, or NONE. Only one, and with an enemy at hand."""
        chosen = NONE
        for slot in range(engine.slots_of(w, who)):
            program = engine.program_of(w, who, slot)
            if program.when != Trigger.DECLARED:
                continue
            if engine.usage_of(w, who, slot).round > w.round:
                return NONE
            if chosen == NONE and program.purpose == Purpose.HELP and is_due(w, who, slot):
                for each in engine.everyone(w):
                    is_enemy = engine.is_fighting(w, each) and not engine.are_allies(w, who, each)
                    if is_enemy and rules.forgone(w, program, who, each) > 0:
                        chosen = slot
                        break
        return chosen

    return Tactics(wishes, stance_of)
