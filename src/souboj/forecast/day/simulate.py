"""Many days played by tactics. As with fights, the seed and their number decide the result."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, repeat

from souboj.abilities.either import AnyFight
from souboj.abilities.program import Purpose
from souboj.abilities.record import Trigger
from souboj.forecast.day.plan import Day
from souboj.forecast.day.readable import ReadableDays, means_of, no_days, openings, stocks_in
from souboj.forecast.day.results import Arrivals, DayForecast, DayTally, LegForecast, Member
from souboj.forecast.results import Estimate, speed_note, summarize
from souboj.forecast.run import can_compile
from souboj.forecast.settings import Settings
from souboj.forecast.simulate import map_ignored, run_of
from souboj.forecast.unused import merged, parts_played
from souboj.limits import AUTOMATIC_ROUNDS
from souboj.messages import Message, msg

_EACH_ROUND = (Trigger.ROUND_START, Trigger.ROUND_END)
_LONG_DELAY = AUTOMATIC_ROUNDS // 2
"""A delayed effect that is due within this many rounds is played out with its fight."""


def simulate_day(day: Day, settings: Settings) -> DayForecast:
    # The kernel needs numpy, which a command that simulates nothing should not wait for.
    from souboj.forecast.kernel.day.engine import prepare  # noqa: PLC0415

    fights = openings(day)
    kernel = prepare(day, fights)
    fallback = kernel if isinstance(kernel, Message) else None
    run = run_of(settings, no_days(day, fights), kernel, partial(ReadableDays, day))
    tally, days = run.tally, run.tally.fights
    legs = tuple(_legs(day, fights, tally, settings.seed))
    cured = parts_played(fights[0], chain(tally.cures, repeat(0)))
    runs = [{part: True for part, is_played in cured.items() if is_played}]
    runs += (dict(leg.forecast.parts) for leg in legs)
    speed = speed_note(fallback, has_compiler=can_compile())
    return DayForecast(
        fights=days,
        seed=settings.seed,
        seconds=run.seconds,
        through=Estimate.of(tally.legs[-1].wins[0], days),
        party_death=Estimate.of(tally.party_deaths, days),
        dead={who: n / max(1, days) for who, n in zip(day.sheets, tally.dead, strict=True)},
        legs=legs,
        care=day.care,
        fallback=fallback,
        has_compiler=can_compile(),
        notes=(*day.notes, *_left_out(day, fights), *([speed] if speed else [])),
        parts=merged(pair for parts in runs for pair in parts.items()),
    )


def _left_out(day: Day, fights: list[AnyFight]) -> Iterator[Message]:
    for leg, fight in zip(day.legs, fights, strict=True):
        if leg.is_mapped:
            yield msg("{who}: {warning}", who=leg.title, warning=map_ignored(fight))
    if len(fights) > 1 and any(map(_may_linger, fights)):
        yield msg("No rounds pass between fights, so bleeding and slow poisons wait.")
    if _regenerates(fights[0]) and not all(leg.after_night for leg in day.legs[1:]):
        yield msg("Between fights, regeneration works only when a night comes.")
    first, breakable = fights[0], means_of(day.edition).breakable
    fragile = dict.fromkeys(w for who in day.sheets for w in breakable(first, first.fighters[who]))
    if len(fights) > 1 and fragile:
        yield msg(
            "A weapon that breaks is whole again in the next fight: {names}.", names=[*fragile]
        )


def _may_linger(fight: AnyFight) -> bool:
    """Whether the party may leave the fight with harm that only more rounds would settle."""
    for fighter in fight.fighters.values():
        delays = [each.rounds for each in fighter.delayed]
        delays += (max(p.delay, p.saved_delay) for p in fight.world.repertoire(fighter))
        if any(delay > _LONG_DELAY for delay in delays):
            return True
    return bool(getattr(fight.world.rules, "bleeding", False))


def _regenerates(fight: AnyFight) -> bool:
    party = (fighter for fighter in fight.fighters.values() if fighter.side == fight.party)
    programs = chain.from_iterable(map(fight.world.repertoire, party))
    return any(p.when in _EACH_ROUND and p.purpose == Purpose.HEAL for p in programs)


def _legs(day: Day, fights: list[AnyFight], tally: DayTally, seed: int) -> Iterator[LegForecast]:
    days = max(1, tally.fights)
    for leg, fight, own, arrivals in zip(day.legs, fights, tally.legs, tally.arrivals, strict=True):
        entering = _entering(day, fights[0], arrivals, own.fights) if own.fights else {}
        gone = sum(m.dead for who, m in entering.items() if not day.sheets[who].companion)
        forecast = summarize(fight, own, seed, 0, None)
        yield LegForecast(
            title=leg.title,
            after_night=leg.after_night,
            reached=own.fights / days,
            lost=(own.fights - own.wins[0]) / days,
            party_death=own.party_deaths / days,
            entering=entering,
            forecast=replace(forecast, dead_before=gone),
        )


def _entering(day: Day, first: AnyFight, sums: Arrivals, days: int) -> dict[str, Member]:
    """Each member's mean state on entering a fight, without supplies that they never had."""
    uses, members = iter(sums.uses), {}
    for index, (who, stocks) in enumerate(stocks_in(day, first).items()):
        lefts = [sums.mana[index], sums.potions[index], sums.shots[index]]
        lefts += (next(uses) for _ in stocks[len(lefts) :])
        members[who] = Member(
            down=(days - sums.standing[index]) / days,
            dead=sums.dead[index] / days,
            life_left=sums.life_left[index] / days,
            full_life=sums.full_life[index] / days,
            supplies=tuple(
                stock._replace(left=left / days)
                for stock, left in zip(stocks, lefts, strict=True)
                if stock.left or left
            ),
        )
    return members
