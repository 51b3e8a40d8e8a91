"""A day as the kernel's records."""

from collections.abc import Iterator
from typing import Any

from souboj.abilities.either import AnyFight
from souboj.abilities.program import ENDLESS
from souboj.abilities.record import Ending
from souboj.core.present import ROUNDS_IN_MINUTE
from souboj.forecast.day.plan import Day
from souboj.forecast.day.readable import muster, nows_in
from souboj.forecast.kernel.day.state import Limit, Stop
from souboj.forecast.kernel.lore_packing import LoreMaker
from souboj.forecast.kernel.sources import part_of
from souboj.forecast.kernel.state import NONE
from souboj.forecast.unused import abilities_of


def pack(day: Day, fights: list[AnyFight]) -> Iterator[tuple[Any, Stop]]:
    """Each battle with its stop. `fights` are the day's `openings`."""
    packing, first = part_of(day.edition, "packing"), fights[0]
    party = [first.fighters[who] for who in day.sheets]
    limits = [
        Limit(
            uses=program.uses if program.uses != ENDLESS and counter == program.id else NONE,
            is_consumed=program.is_consumed,
        )
        for member in party
        for counter, program in abilities_of(first, member).items()
    ]
    sleepers = [packing.sleeper_of(first, member) for member in party]
    before: LoreMaker | None = None
    for fight, has_night in _in_turn(day, fights):
        lore = packing.lore_of(fight)
        programs = lore.inherit(before) if before else []
        battle, before = packing.pack(fight.encounter, fight, lore), lore
        stop = Stop(
            members=len(party),
            usage_count=len(limits),
            limits=limits,
            sleepers=sleepers,
            programs=programs,
            pause=fight.world.rules.pause_minutes * ROUNDS_IN_MINUTE,
            care=day.care,
            has_night=has_night,
            unpaused=lore.marked() | packing.afflicting(battle),
            ended_by_fight=lore.ending_on(Ending.FIGHT) | lore.one_offs(),
            ended_by_rest=lore.ending_on(Ending.REST),
        )
        yield battle, stop


def _in_turn(day: Day, fights: list[AnyFight]) -> Iterator[tuple[AnyFight, bool]]:
    """Fights and camps, and whether a night is spent there."""
    camp = muster(day.camp, nows_in(day, fights[0]), 0)
    yield fights[0], False
    for leg, fight in zip(day.legs[1:], fights[1:], strict=True):
        yield camp, leg.after_night
        yield fight, False
