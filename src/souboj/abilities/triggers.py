"""When abilities fire and what they cost. Like the interpreter, this serves both engines.

`slots` has a bit for each ability that the weapon of a blow allows.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from souboj.abilities.interpreter import Interpreter
from souboj.abilities.primitives import Amount, Engine, Rules, Who, World
from souboj.abilities.program import ENDLESS, NONE, Pricing, Program, cost_of_power
from souboj.abilities.record import Trigger, Whom

_HITS, _MISSES, _WOUNDED = Trigger.HITS.value, Trigger.MISSES.value, Trigger.WOUNDED.value
_FALLS, _START, _END = Trigger.FALLS.value, Trigger.ROUND_START.value, Trigger.ROUND_END.value


@dataclass(frozen=True)
class Triggers(Generic[World, Who, Amount]):
    is_ready: Callable[[World, Who, int], bool]
    shares_of: Callable[[World, Program], int]
    surcharge_of: Callable[[World, Program], int]
    price_of: Callable[[World, Program, Who, int], int]
    work_on: Callable[[World, Who, int, int], int]
    use_now: Callable[[World, Who, int], None]
    amend: Callable[[World, Who, Who, int, Amount], Amount]
    after_blow: Callable[[World, Who, Who, int, bool], None]
    start_round: Callable[[World], None]
    end_round: Callable[[World], None]
    take_hold: Callable[[World], None]
    settle_falls: Callable[[World], None]
    is_unsettled: Callable[[World], bool]


def bind(  # noqa: C901 - a factory, whose functions are each simple
    engine: Engine[World, Who, Amount],
    rules: Rules[World, Who, Amount],
    interpreter: Interpreter[World, Who, Amount],
) -> Triggers[World, Who, Amount]:
    nobody, suits, gather = engine.NOBODY, interpreter.suits, interpreter.gather
    affect, run = interpreter.affect, interpreter.run
    holds, is_in_force = interpreter.holds, interpreter.is_in_force

    def round_of(w: World, program: Program) -> int:
        """Between rounds, what is used or declared belongs to the next."""
        is_chosen = program.when == Trigger.USED or program.when == Trigger.DECLARED
        return w.round + int(is_chosen and not w.round_open)

    def is_ready(w: World, who: Who, slot: int) -> bool:
        program, usage = engine.program_of(w, who, slot), engine.usage_of(w, who, slot)
        mana = rules.mana_of(w, who)
        return (
            usage.times < program.uses
            and round_of(w, program) >= usage.round + program.every
            and (mana == NONE or mana >= program.mana)
        )

    def levels_of(w: World) -> int:
        levels = 0
        for place in range(w.use.count):
            levels += rules.level_of(w, w.use.targets[place])
        return levels

    def shares_of(w: World, program: Program) -> int:
        """How many times over the mana is paid, for the targets in `w.use`."""
        if program.pricing != Pricing.LEVEL:
            return w.use.count if program.pricing == Pricing.TARGET else 1
        return 1 + levels_of(w)

    def surcharge_of(w: World, program: Program) -> int:
        return program.mana_per_level * levels_of(w) if program.mana_per_level else 0

    def price_of(w: World, program: Program, who: Who, power: int) -> int:
        """The mana that a spell costs, for the targets in `w.use`."""
        mana = cost_of_power(power, program.mana, program.mana_further) * shares_of(w, program)
        mana += surcharge_of(w, program)
        return max(mana, rules.mana_of(w, who)) if program.pricing == Pricing.ALL else mana

    def spend(w: World, who: Who, slot: int) -> None:
        program = engine.program_of(w, who, slot)
        engine.note_use(w, who, slot, round_of(w, program))
        if program.mana:
            rules.pay_mana(w, who, program.mana)

    def is_lucky(w: World, program: Program, who: Who) -> bool:
        return program.chance >= 100 or engine.tries(w, who, program)

    def work_on(w: World, who: Who, slot: int, needed: int) -> int:
        """Give one action to a use, and return how many it still needs. An idle round resets it."""
        usage = engine.usage_of(w, who, slot)
        work = 1 + (usage.work if usage.worked_in >= w.round - 1 else 0)
        engine.note_work(w, who, slot, work if work < needed else 0)
        return max(0, needed - work)

    def use_now(w: World, who: Who, slot: int) -> None:
        """Use the ability on the targets in `w.use`. One that waits for a hit is only declared."""
        program = engine.program_of(w, who, slot)
        w.use.power, w.use.wound = 1, 0
        spend(w, who, slot)
        engine.announce(w, who, slot)
        if program.when != Trigger.DECLARED:
            if program.when != Trigger.USED or is_lucky(w, program, who):
                affect(w, program, who)
        elif program.whom == Whom.SELF and (program.size or program.has_save):
            affect(w, program, who)

    def is_set_off(w: World, who: Who, slot: int, other: Who) -> bool:
        """Whether every test but the chance passes. `other` is the opponent in a blow, if any."""
        program, use = engine.program_of(w, who, slot), w.use
        is_paid = program.when >= Trigger.DECLARED
        is_up = engine.is_on_feet(w, who) or (program.when_down and not engine.has_fled(w, who))
        if not (is_in_force(w, who, slot) if is_paid else is_ready(w, who, slot)):
            return False
        if not (is_up and holds(w, program, who)):
            return False
        if other == nobody:
            return True
        if use.wound < program.wound_at_least or not suits(w, program, who, other):
            return False
        has_range = program.whom <= Whom.OTHER and program.reach < ENDLESS
        if has_range and not engine.can_aim(w, program, who, other):
            return False
        if program.tests_roll and not use.has_roll:
            engine.offer(w, who, program, other)
            return False
        return not program.tests_roll or program.roll_at_least <= use.roll <= program.roll_at_most

    def amend(w: World, who: Who, other: Who, slots: int, wound: Amount) -> Amount:
        """Apply the abilities that change a blow's wound, after the hit and before it is dealt."""
        use = w.use
        use.amended = 0
        for slot in range(engine.slots_of(w, who)):
            program = engine.program_of(w, who, slot)
            if program.amends and slots >> slot & 1:
                use.wound = engine.value_of(wound)
                if is_set_off(w, who, slot, other) and is_lucky(w, program, who):
                    use.amended |= 1 << slot
                    if program.when != Trigger.DECLARED:
                        spend(w, who, slot)
                    extra = engine.value_of(engine.throw(w, program, program.extra, who, 1))
                    wound = engine.multiplied(engine.added(wound, program, extra), program)
        return wound

    def fire(w: World, who: Who, when: int, other: Who, slots: int) -> None:
        for slot in range(engine.slots_of(w, who)):
            program = engine.program_of(w, who, slot)
            if not (program.follows_hits if when == _HITS else program.when == when):
                continue
            if program.amends:
                if not w.use.amended >> slot & 1:
                    continue
                gather(w, program, who, other, False)
            elif (
                slots >> slot & 1
                and is_set_off(w, who, slot, other)
                and gather(w, program, who, other, other == nobody)
                and is_lucky(w, program, who)
            ):
                if program.when != Trigger.DECLARED:
                    spend(w, who, slot)
            else:
                continue
            w.use.power = 1
            engine.announce(w, who, slot)
            if program.size or program.has_save:
                affect(w, program, who)

    def after_blow(w: World, who: Who, other: Who, slots: int, is_hit: bool) -> None:
        """Fire the abilities that follow a blow, whose roll and wound are in `w.use`."""
        fire(w, who, _HITS if is_hit else _MISSES, other, slots)
        if w.use.wound > 0:
            fire(w, other, _WOUNDED, who, rules.at_hand(w, other))
        engine.end_charge(w, who)

    def fire_all(w: World, when: int) -> None:
        w.use.wound = 0
        for who in engine.everyone(w):
            if engine.slots_of(w, who):
                fire(w, who, when, nobody, rules.at_hand(w, who))

    def start_round(w: World) -> None:
        fire_all(w, _START)

    def suffers(w: World, who: Who, program: Program) -> bool:
        return engine.is_under(w, who, program.mark) and not engine.is_dead(w, who)

    def end_round(w: World) -> None:
        """Before bleeding: conditions act, saves shake them off, and `round_end` abilities fire."""
        use = w.use
        for who in engine.everyone(w):
            for number in range(engine.ongoing_count(w)):
                program = engine.ongoing(w, number)
                if program.split and suffers(w, who, program):
                    use.source = engine.source_of(w, who, program.mark)
                    use.is_saved, use.divisor, use.power, use.rolled = False, 1, 1, 0
                    engine.announce_effect(w, who, program)
                    run(w, program, who)
        for who in engine.everyone(w):
            for number in range(engine.ongoing_count(w)):
                program = engine.ongoing(w, number)
                if program.has_save and suffers(w, who, program):
                    use.source = nobody
                    engine.announce_effect(w, who, program)
                    if rules.saves(w, program, who):
                        rules.end(w, who, program.mark)
        fire_all(w, _END)

    def take_hold(w: World) -> None:
        """Run the delayed effects that are due. This comes last of all in a round."""
        for who in engine.everyone(w):
            engine.forget_harm(w, who)
            for _ in range(engine.age_delayed(w, who)):
                program = engine.take_due(w, who)
                w.use.rolled = 0
                if program.revives or not engine.is_dead(w, who):
                    engine.announce_effect(w, who, program)
                    run(w, program, who)

    def settle_falls(w: World) -> None:
        """Fire the abilities of the newly fallen, until one fall causes no other."""
        is_settled = False
        while not is_settled:
            is_settled = True
            for who in engine.everyone(w):
                if engine.slots_of(w, who) and engine.is_down(w, who) != engine.has_fallen(w, who):
                    engine.note_fall(w, who, engine.is_down(w, who))
                    if engine.has_fallen(w, who):
                        w.use.wound, is_settled = 0, False
                        fire(w, who, _FALLS, nobody, rules.at_hand(w, who))

    def is_unsettled(w: World) -> bool:
        """Whether a delayed effect or a harmful condition has yet to run its course."""
        for who in engine.everyone(w):
            if engine.has_delayed(w, who) and not engine.is_dead(w, who):
                return True
            for number in range(engine.ongoing_count(w)):
                program = engine.ongoing(w, number)
                is_harmful = program.is_rider and suffers(w, who, program)
                if is_harmful and not rules.is_immune(w, program, who):
                    return True
        return False

    return Triggers(
        is_ready,
        shares_of,
        surcharge_of,
        price_of,
        work_on,
        use_now,
        amend,
        after_blow,
        start_round,
        end_round,
        take_hold,
        settle_falls,
        is_unsettled,
    )
