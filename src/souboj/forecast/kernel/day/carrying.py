"""`abilities.carrying` in the kernel: what any edition's member takes from battle to battle."""

from souboj.abilities.program import ENDLESS
from souboj.core.effects import State
from souboj.forecast.kernel import effects, field, on_battle
from souboj.forecast.kernel.day.state import Stop
from souboj.forecast.kernel.inlining import not_inlined
from souboj.forecast.kernel.state import NONE, Battle, Fighter, Status, at
from souboj.limits import DELAYED_EFFECTS


@not_inlined
def run_down(battle: Battle, fighter: Fighter, rounds: int, kept: int) -> int:
    """Age the effects, except the `kept` families. Returns the families that are over."""
    over = 0
    for family in range(battle.lore.family_count):
        lasting = effects.lasting_of(battle, fighter, family)
        if effects.is_under(fighter, family) and lasting.rounds > 0 and not kept >> family & 1:
            lasting.rounds -= rounds
            over |= int(lasting.rounds <= 0) << family
    return over


def carry_effects(before: Battle, battle: Battle, stop: Stop, member: int) -> None:
    """Copy a member's effects, delayed ones too, to the next battle, without their sources."""
    old, new = before.fighters[at(member)], battle.fighters[at(member)]
    if old.families | new.families:
        for family in range(before.lore.family_count):
            was, lasting = (
                effects.lasting_of(before, old, family),
                effects.lasting_of(battle, new, family),
            )
            lasting.row, lasting.rounds, lasting.source = was.row, was.rounds, NONE
        effects.keep(battle, new, old.families)
    new.delayed_count = old.delayed_count
    for place in range(member * DELAYED_EFFECTS, member * DELAYED_EFFECTS + old.delayed_count):
        due, delayed = before.delayed[at(place)], battle.delayed[at(place)]
        delayed.program, delayed.rounds = stop.programs[at(due.program)], due.rounds
        delayed.is_saved, delayed.divisor, delayed.power = due.is_saved, due.divisor, due.power
        delayed.source = NONE
    new.at_stake = old.at_stake and old.status != Status.DEAD


def carry_uses(before: Battle, battle: Battle, stop: Stop) -> None:
    for index in range(stop.usage_count):
        usage, most = battle.usages[at(index)], stop.limits[at(index)].uses
        usage.times = 0 if most == NONE else min(most, before.usages[at(index)].times)
        usage.times_before = usage.times


def renew_uses(battle: Battle, stop: Stop, member: int) -> None:
    is_last = member + 1 == battle.size
    past_last = battle.usage_count if is_last else battle.fighters[at(member + 1)].first_usage
    for index in range(battle.fighters[at(member)].first_usage, past_last):
        usage = battle.usages[at(index)]
        if not stop.limits[at(index)].is_consumed:
            usage.times = usage.times_before = 0
        usage.round = -ENDLESS


def can_help(battle: Battle, who: int) -> bool:
    fighter = battle.fighters[at(who)]
    return field.is_able(fighter) and not effects.has(fighter, State.FLEEING)


def is_running(battle: Battle, fighter: Fighter) -> bool:
    """Whether an effect on the fighter must have its rounds played one by one."""
    for number in range(battle.lore.ongoing_count):
        program = on_battle.ongoing(battle, number)
        if effects.is_under(fighter, program.mark):
            is_timed = effects.lasting_of(battle, fighter, program.mark).rounds > 0
            if is_timed or program.is_rider or program.has_save:
                return True
    return False


def count_member(stop: Stop, fighter: Fighter, life_left: int, full_life: int) -> None:
    sums, index = stop.sums, at(fighter.index)
    sums.standing[index] += fighter.status == Status.FIGHTING
    sums.dead[index] += fighter.status == Status.DEAD
    sums.life_left[index] += life_left
    sums.full_life[index] += full_life
