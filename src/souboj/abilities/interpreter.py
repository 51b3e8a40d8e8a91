"""The one interpreter of abilities, in the subset of Python that the simulator can compile.

Dice are drawn in this order: the chance; the levels; each target's hit; each target's save; and
then, target by target, the steps. What an ability deals sets off no other, except by a fall.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Generic

from souboj.abilities.primitives import Amount, Engine, Rules, Who, World
from souboj.abilities.program import NONE, Op, Power, Program, Scaling, Step
from souboj.abilities.record import Trigger, Whom
from souboj.core.effects import Scope

_DEFENSE = list(Scope).index(Scope.DEFENSE)


class Verdict(IntEnum):
    UNTOUCHED = 0
    TAKEN = 1
    SAVED = 2


@dataclass(frozen=True)
class Interpreter(Generic[World, Who, Amount]):
    suits: Callable[[World, Program, Who, Who], bool]
    holds: Callable[[World, Program, Who], bool]
    is_in_force: Callable[[World, Who, int], bool]
    standing: Callable[[World, Who, Who, int, int], Amount]
    gather: Callable[[World, Program, Who, Who, bool], bool]
    sift: Callable[[World, Program, Who], None]
    affect: Callable[[World, Program, Who], None]
    run: Callable[[World, Program, Who], None]
    unleash: Callable[[World, Program, Who], None]


def bind(  # noqa: C901 - a factory, whose functions are each simple
    engine: Engine[World, Who, Amount], rules: Rules[World, Who, Amount]
) -> Interpreter[World, Who, Amount]:
    nobody = engine.NOBODY

    def suits(w: World, program: Program, who: Who, other: Who) -> bool:
        """Whether the other fighter passes the ability's tests."""
        if other == nobody:
            return not program.tests_other
        return (
            rules.is_of_sort(w, program, other)
            and rules.advantage(w, who, other) >= program.advantage
            and (not program.needs_condition or engine.is_under(w, other, program.under))
            and not engine.is_under(w, other, program.unless_under)
        )

    def holds(w: World, program: Program, who: Who) -> bool:
        """Whether the bearer passes the ability's tests."""
        is_charging = not program.charging or engine.ran_in(w, who) >= w.round - 1
        return is_charging and not engine.was_hurt(w, who, program)

    def is_in_force(w: World, who: Who, slot: int) -> bool:
        when = engine.program_of(w, who, slot).when
        is_declared = when == Trigger.DECLARED and engine.usage_of(w, who, slot).round == w.round
        return is_declared or when == Trigger.ALWAYS

    def standing(w: World, who: Who, other: Who, scope: int, slots: int) -> Amount:
        total = engine.given(0)
        for slot in range(engine.slots_of(w, who)):
            program = engine.program_of(w, who, slot)
            if (
                program.standing[scope]
                and slots >> slot & 1
                and is_in_force(w, who, slot)
                and holds(w, program, who)
                and suits(w, program, who, other)
            ):
                total = engine.added(total, program, program.standing[scope])
                if engine.usage_of(w, who, slot).round != w.round:  # for a forecast to count
                    engine.note_use(w, who, slot, w.round)
        return total

    def is_there(w: World, program: Program, who: Who, target: Who) -> bool:
        if engine.has_fled(w, target):
            return False
        rises = target == who and program.revives
        return program.is_rider or rises or not engine.is_dead(w, target)

    def belongs(w: World, program: Program, who: Who, aim: Who, each: Who) -> bool:
        if program.whom == Whom.SELF:
            return each == who
        if program.whom == Whom.OTHER:
            return each == aim
        if program.whom == Whom.ENEMIES:
            is_meant = not engine.are_allies(w, who, each) and engine.is_on_feet(w, each)
        elif program.whom == Whom.ALLIES:
            is_meant = engine.are_allies(w, who, each)
        else:
            is_meant = each != who or program.is_thrown
        return is_meant and engine.is_reached(w, program, who, aim, each)

    def take_in(w: World, program: Program, who: Who, aim: Who, each: Who, tests: bool) -> None:
        use = w.use
        if (
            use.count < program.most
            and belongs(w, program, who, aim, each)
            and is_there(w, program, who, each)
            and (not tests or suits(w, program, who, each))
            and not (program.only_heals and rules.life_of(w, each) >= rules.full_life_of(w, each))
        ):
            use.targets[use.count] = each
            use.count += 1

    def gather(w: World, program: Program, who: Who, aim: Who, tests: bool) -> bool:
        """Find the targets, the one aimed at first. With `tests`, only those that suit."""
        w.use.count = 0
        first = who if program.whom == Whom.SELF else aim
        if first != nobody:
            take_in(w, program, who, aim, first, tests)
        if program.whom >= Whom.ENEMIES:
            for each in engine.everyone(w):
                if each != first:
                    take_in(w, program, who, aim, each, tests)
        return w.use.count > 0

    def sift(w: World, program: Program, who: Who) -> None:
        """Of targets that were named, keep those that suit."""
        use, kept = w.use, 0
        for place in range(use.count):
            if suits(w, program, who, use.targets[place]):
                use.targets[kept] = use.targets[place]
                kept += 1
            else:
                engine.spare(w, use.targets[place])
        use.count = kept

    def begin(w: World, step: Step, target: Who, rounds: int) -> None:
        """Begin the step's effect, without shortening one that the target already has."""
        left = engine.rounds_left(w, target, step)
        is_lasting = min(left, rounds) == NONE
        rules.begin(w, step, target, NONE if is_lasting else max(left, rounds))

    def times_of(w: World, program: Program, step: Step) -> int:
        """How many times over the step's dice are thrown."""
        is_stronger = step.op <= Op.SUBDUE and program.power_adds == Power.STRENGTH
        is_longer = step.op == Op.BEGIN and program.power_adds == Power.DURATION
        return w.use.power if is_stronger or is_longer else 1

    def stretch_of(w: World, program: Program) -> int:
        is_stretched = program.lasts_per_level and w.use.source != nobody
        return rules.level_of(w, w.use.source) if is_stretched else 1

    def run(w: World, program: Program, target: Who) -> None:
        """Run the steps on one target, with the source, the save and the divisor in `w.use`."""
        use, who, dealt = w.use, w.use.source, NONE
        roller = target if who == nobody or program.is_ongoing else who
        first, last = (program.split, program.size) if use.is_saved else (0, program.split)
        for index in range(first, last):
            step = program.steps[index]
            if step.op == Op.END:
                rules.end(w, target, step.what)
            elif step.op == Op.LOWER:
                rules.lower(w, step, target)
            elif step.op == Op.DRAIN:
                regained = (use.wound if dealt == NONE else dealt) * step.number // 100
                if regained and who != nobody and not engine.is_dead(w, who):
                    rules.heal(w, program, who, engine.given(regained))
            elif step.op == Op.BEGIN and not step.number:
                is_bought = program.mana_further and program.power_adds == Power.STRENGTH
                begin(w, step, target, use.power + program.grace if is_bought else NONE)
            else:
                if not use.rolled >> step.roll & 1:
                    use.rolled |= 1 << step.roll
                    if step.op == Op.HURT_BY_POWER:
                        use.amounts[step.roll] = rules.roll_power(w, step, roller)
                    else:
                        times = times_of(w, program, step)
                        use.amounts[step.roll] = engine.throw(w, program, step, roller, times)
                amount: Amount = engine.divided(use.amounts[step.roll], use.divisor)
                if step.op == Op.BEGIN:
                    rounds = engine.value_of(amount) * step.number * stretch_of(w, program)
                    begin(w, step, target, max(1, rounds) + program.grace)
                elif step.op != Op.HEAL:
                    dealt = max(0, dealt) + rules.hurt(w, program, step, target, amount)
                elif program.revives or not engine.is_dead(w, target):
                    rules.heal(w, program, target, amount)

    def misses(w: World, program: Program, who: Who, target: Who) -> bool:
        if program.is_shot:
            guard = standing(w, target, who, _DEFENSE, rules.at_hand(w, target))
            if rules.evades(w, program, who, target, guard):
                return True
        return program.hit_percent != NONE and rules.goes_astray(w, program, who, target)

    def keep_weakest(w: World, program: Program, who: Who) -> None:
        """Keep the weakest targets that the rolled levels cover, even those who will save."""
        use, kept = w.use, 0
        times = times_of(w, program, program.levels)
        left = engine.value_of(engine.throw(w, program, program.levels, who, times))
        for place in range(1, use.count):  # a stable sort, in what numba can compile
            each, to = use.targets[place], place
            while to and rules.level_of(w, use.targets[to - 1]) > rules.level_of(w, each):
                use.targets[to] = use.targets[to - 1]
                to -= 1
            use.targets[to] = each
        for place in range(use.count):
            each = use.targets[place]
            if rules.level_of(w, each) <= left and not rules.is_immune(w, program, each):
                left -= rules.level_of(w, each)
                use.targets[kept] = each
                kept += 1
            else:
                engine.spare(w, each)
        use.count = kept

    def affect(w: World, program: Program, who: Who) -> None:
        """Resolve the ability against the targets in `w.use`."""
        use = w.use
        use.source, use.rolled = who, 0
        if program.has_levels:
            keep_weakest(w, program, who)
        for place in range(use.count):
            target, verdict = use.targets[place], Verdict.UNTOUCHED
            if not program.is_rider and (
                not is_there(w, program, who, target) or rules.is_immune(w, program, target)
            ):
                engine.spare(w, target)
            elif not misses(w, program, who, target):
                verdict = Verdict.TAKEN
            use.verdicts[place] = verdict.value
        engine.gather_questions(w)
        for place in range(use.count if program.has_save else 0):
            if use.verdicts[place] == Verdict.TAKEN and rules.saves(w, program, use.targets[place]):
                use.verdicts[place] = Verdict.SAVED.value
        engine.ask_questions(w)
        use.rolled = 0
        for place in range(use.count):
            target, has_saved = use.targets[place], use.verdicts[place] == Verdict.SAVED
            if program.whom < Whom.ENEMIES and program.scaling != Scaling.SHARED:
                use.rolled = 0  # only an area has one roll for all
            if has_saved and program.rebounds:
                engine.rebound(w, program, who)
                target, has_saved = who, False
                if rules.is_immune(w, program, who):
                    engine.spare(w, who)
                    continue
            use.divisor = max(1, program.saved_divisor) if has_saved else 1
            use.is_saved = has_saved and not program.saved_divisor
            steps = program.size - program.split if use.is_saved else program.split
            if steps and use.verdicts[place] != Verdict.UNTOUCHED:
                delay = program.saved_delay if use.is_saved else program.delay
                if not (delay and engine.postpone(w, program, target, delay)):
                    run(w, program, target)

    def unleash(w: World, program: Program, who: Who) -> None:
        """Resolve a successfully cast spell, with the targets and the power in `w.use`."""
        sift(w, program, who)
        for _ in range(w.use.power if program.power_adds == Power.VOLLEY else 1):
            affect(w, program, who)

    return Interpreter(suits, holds, is_in_force, standing, gather, sift, affect, run, unleash)
