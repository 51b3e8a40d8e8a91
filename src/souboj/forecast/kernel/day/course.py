"""`day.readable` in the kernel: one day, from its first fight to its last or to a lost one."""

from collections.abc import Callable, Sequence
from typing import Any

from souboj.forecast.day import care
from souboj.forecast.day.readable import stream_of
from souboj.forecast.kernel import on_battle
from souboj.forecast.kernel.day.carrying import can_help, carry_uses, is_running
from souboj.forecast.kernel.day.state import Stop
from souboj.forecast.kernel.dice import seed_dice
from souboj.forecast.kernel.field import count_fight
from souboj.forecast.kernel.inlining import merged, not_inlined
from souboj.forecast.kernel.state import NONE, Battle, Status, at
from souboj.limits import ROUNDS_IN_CAMP

PlayDay = Callable[[Sequence[Battle], Sequence[Stop], int, int], None]


def bind(course: Any, primitives: Any, bound: Any, camp: Any) -> PlayDay:
    """Make the function that plays a day, from those modules of one edition's kernel."""
    engine: Any = on_battle
    tend = not_inlined(
        care.bind(engine, primitives, bound.ABILITIES, bound.ABILITIES, camp, can_help)
    )
    calm_down = _bind_calming(course, camp)

    @not_inlined
    def go_on(before: Battle, battle: Battle, stop: Stop) -> None:
        for member in range(stop.members):
            camp.carry(before, battle, stop, member)
        carry_uses(before, battle, stop)

    @not_inlined
    def stay(battle: Battle, stop: Stop) -> None:
        tend(battle, stop.care)
        _count_cures(battle)
        if stop.has_night:
            calm_down(battle, stop)
            _count_cures(battle)
            for member in range(stop.members):
                camp.sleep(battle, stop, member)
            tend(battle, stop.care)
            _count_cures(battle)
        battle.counts.dice += battle.drawn

    @not_inlined
    def enter(battle: Battle, stop: Stop) -> None:
        course.roll_lives(battle)
        for member in range(stop.members):
            camp.count_arrival(stop, battle.fighters[at(member)])
        _count_uses(battle, stop)

    @not_inlined
    def leave(battle: Battle, stop: Stop) -> None:
        for member in range(stop.members):
            camp.leave(battle, stop, battle.fighters[at(member)])

    @merged
    def play_day(battles: Sequence[Battle], stops: Sequence[Stop], seed: int, number: int) -> None:
        for place in range(len(battles)):
            battle, stop = battles[place], stops[place]
            seed_dice(battle, seed, stream_of(number, place))
            if place > 0:
                go_on(battles[place - 1], battle, stop)
            if place % 2 == 1:
                stay(battle, stop)
                continue
            enter(battle, stop)
            course.play(battle)
            count_fight(battle)
            is_won = battle.sides_standing == 1 and battle.standing[0] > 0
            if not is_won or place + 1 == len(battles):
                _count_end(battles[0], battle, stop)
                break
            leave(battle, stop)

    return play_day


def _bind_calming(course: Any, camp: Any) -> Callable[[Battle, Stop], None]:
    """`between.calm_down`."""

    @not_inlined
    def is_anyone_urgent(battle: Battle) -> bool:
        for member in range(battle.size):
            fighter = battle.fighters[at(member)]
            is_due = fighter.delayed_count > 0 or is_running(battle, fighter)
            if fighter.status != Status.DEAD and (is_due or camp.is_hurting(battle, fighter)):
                return True
        return False

    @not_inlined
    def calm_down(battle: Battle, stop: Stop) -> None:
        for _ in range(0 if is_anyone_urgent(battle) else ROUNDS_IN_CAMP):
            for member in range(battle.size):
                stop.lives[at(member)] = camp.life_left(battle.fighters[at(member)])
            course.pass_round(battle)
            is_calm, is_dying = not is_anyone_urgent(battle), False
            for member in range(battle.size):
                fighter = battle.fighters[at(member)]
                is_calm &= stop.lives[at(member)] == camp.life_left(fighter)
                is_dying |= camp.is_fading(fighter)
            if is_calm or is_dying:
                break

    return calm_down


def _count_uses(battle: Battle, stop: Stop) -> None:
    for index in range(stop.usage_count):
        most = stop.limits[at(index)].uses
        if most != NONE:
            stop.sums.uses[at(index)] += max(0, most - battle.usages[at(index)].times)


def _count_cures(battle: Battle) -> None:
    for index in range(battle.usage_count):
        usage = battle.usages[at(index)]
        battle.counts.used[at(index)] += usage.times > usage.times_before
        usage.times_before = usage.times


@not_inlined
def _count_end(first: Battle, last: Battle, stop: Stop) -> None:
    is_mourned = False
    for member in range(stop.members):
        is_dead = last.fighters[at(member)].status == Status.DEAD
        stop.sums.dead_at_end[at(member)] += is_dead
        is_mourned |= is_dead & first.fighters[at(member)].at_stake
    stop.sums.party_deaths += is_mourned
