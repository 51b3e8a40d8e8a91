"""Simulated days in the readable engine, by the camp's own rules. The kernel must match it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from itertools import compress
from typing import Any, NamedTuple

from souboj.abilities import on_draft
from souboj.abilities.bearer import AnyBearer
from souboj.abilities.carrying import can_help
from souboj.abilities.either import AnyDraft, AnyFight
from souboj.abilities.lore import AnyEncounter
from souboj.abilities.on_draft import AnyStage
from souboj.abilities.program import ENDLESS
from souboj.core.commands import Command
from souboj.core.decide import begin
from souboj.core.draft import Draft
from souboj.core.encounter import Profile
from souboj.core.present import Now
from souboj.dice.generator import stream_key
from souboj.editions import between
from souboj.editions.registry import EDITIONS
from souboj.forecast.day import care
from souboj.forecast.day.plan import Day
from souboj.forecast.day.results import Arrivals, DayTally, Stock
from souboj.forecast.readable import at_stake, no_fights, play_to_end
from souboj.forecast.results import Tally, added, emptied
from souboj.forecast.unused import abilities_of, times_used
from souboj.limits import SIMULATED_FIGHTS

Nows = Mapping[str, Now]
"""Each member's present state. One who is missing is as the sheet says."""


def stream_of(day_number: int, stop: int) -> int:
    """The dice stream of a stop. Fights are even stops, camps odd; stop 0 is a plain forecast's."""
    return day_number + stop * SIMULATED_FIGHTS


def means_of(edition: str) -> Any:
    return import_module(f"{__package__}.{EDITIONS[edition].package}")


@cache
def _tending(edition: str) -> Callable[[AnyStage, int], None]:
    means = means_of(edition)
    own = means.ABILITIES
    return care.bind(
        on_draft, own.rules, own.interpreter, own.triggers, means, lambda w, who: can_help(w[who])
    )


def muster(encounter: AnyEncounter, nows: Nows, dice_key: int) -> AnyFight:
    """Begin a fight in which each copy of a member has a state of its own."""
    rules = EDITIONS[encounter.edition].rules

    def spawn(draft: AnyDraft, profile: Profile, name: str) -> AnyBearer:
        return rules.spawn(draft, replace(profile, now=nows.get(name, profile.now)), name)

    return begin(replace(rules, spawn=spawn), encounter, dice_key)


def nows_in(day: Day, fight: AnyFight) -> Nows:
    """The members' states. The kernel carries no broken weapon on, so neither does this."""
    return {
        who: replace(between.now_of(fight, who, sheet), lost=(sheet.now or Now()).lost)
        for who, sheet in day.sheets.items()
    }


class Visit(NamedTuple):
    """One fight of one day."""

    opening: AnyFight
    end: AnyFight
    tally: Tally
    cures: tuple[int, ...]
    """The cures used in the camp before the fight. `dice` counts that camp's dice."""
    dice: int


def visits(day: Day, seed: int, number: int, stop: Callable[[], bool] = bool) -> Iterator[Visit]:
    """Play the day's fights in turn, until the party fails to win one or `stop` says so."""
    last: AnyFight | None = None
    for place, leg in enumerate(day.legs):
        nows, cures, dice = dict[str, Now](), tuple[int, ...](), 0
        if last:
            key = stream_key(seed, stream_of(number, 2 * place - 1))
            resting = muster(day.camp, _on_leaving(day, last), key)
            camp = Draft(resting, Command(), None, at_leisure=True)
            cures, dice = _stay(day, camp, leg.after_night), camp.generator.position
            nows = dict(nows_in(day, camp.fight))
        opening = muster(leg.encounter, nows, stream_key(seed, stream_of(number, 2 * place)))
        if (played := play_to_end(leg.encounter, opening, stop)) is None:
            return
        tally, last = played
        yield Visit(opening, last, tally, cures, dice)
        if last.winner != last.party:
            return


def _on_leaving(day: Day, fight: AnyFight) -> Nows:
    draft: AnyDraft = Draft(fight, Command(), None)
    for who in day.sheets:
        between.leave(draft, who)
    return nows_in(day, draft.fight)


def _stay(day: Day, camp: AnyDraft, has_night: bool) -> tuple[int, ...]:
    """The wounded are tended, and after a night once more. Returns the cures that were used."""

    def tend(draft: AnyDraft) -> None:
        _tending(day.edition)(AnyStage(draft), day.care)

    def cures_in(act: Callable[[AnyDraft], None]) -> tuple[int, ...]:
        before = camp.fight
        act(camp)
        return tuple(int(times > 0) for times in times_used(before, camp.fight))

    cures = cures_in(tend)
    if not has_night:
        return cures
    cures = added(cures, cures_in(between.calm_down))
    for who in day.sheets:
        # The table would have its rounds played first. Here it waits for those of the next fight.
        pending = camp[who].delayed
        camp.note(who, delayed=())
        means_of(day.edition).sleep(camp, who)
        camp.note(who, delayed=pending)
    return added(cures, cures_in(tend))


def stocks_in(day: Day, fight: AnyFight) -> dict[str, tuple[Stock, ...]]:
    """By member: mana, potions and shots, and then the uses of each ability."""
    stock_of = means_of(day.edition).stock_of
    return {who: (*stock_of(fight.fighters[who]), *_uses(fight, who)) for who in day.sheets}


def _uses(fight: AnyFight, who: str) -> Iterator[Stock]:
    times = {counter: usage.times for counter, usage in fight.fighters[who].usage}
    for counter, program in abilities_of(fight, fight.fighters[who]).items():
        is_limited = program.uses != ENDLESS and counter == program.id
        left = max(0, program.uses - times.get(counter, 0))
        yield Stock(program.id, program.name, left if is_limited else None)


def _arrivals(day: Day, fight: AnyFight) -> Arrivals:
    party = [fight.fighters[who] for who in day.sheets]
    lefts = [[int(stock.left or 0) for stock in own] for own in stocks_in(day, fight).values()]
    mana, potions, shots = zip(*(own[:3] for own in lefts), strict=True)
    life_left, full_life = zip(*(member.vitality for member in party), strict=True)
    return Arrivals(
        standing=tuple(int(member.fighting) for member in party),
        dead=tuple(int(member.dead) for member in party),
        life_left=life_left,
        full_life=full_life,
        mana=mana,
        potions=potions,
        shots=shots,
        uses=tuple(left for own in lefts for left in own[3:]),
    )


def openings(day: Day) -> list[AnyFight]:
    """Each fight as the party would enter it if the earlier ones cost nothing."""
    first = muster(day.legs[0].encounter, {}, 0)
    nows = nows_in(day, first)
    return [first, *(muster(leg.encounter, nows, 0) for leg in day.legs[1:])]


def no_days(day: Day, fights: list[AnyFight]) -> DayTally:
    nobody = emptied(_arrivals(day, fights[0]))
    legs = tuple(map(no_fights, fights))
    return DayTally(legs, (nobody,) * len(legs), nobody.uses, nobody.dead, party_deaths=0, dice=0)


@dataclass(frozen=True)
class ReadableDays:
    day: Day
    stop: Callable[[], bool] = bool

    def play(self, seed: int, numbers: range) -> DayTally:
        tally = empty = no_days(self.day, openings(self.day))
        for number in numbers:
            played = list(visits(self.day, seed, number, self.stop))
            if self.stop():
                break
            tally = tally.plus(self._count(played, empty))
        return tally

    def _count(self, played: list[Visit], empty: DayTally) -> DayTally:
        day, reached, cures = self.day, len(played), empty.cures
        for visit in played[1:]:
            cures = added(cures, visit.cures)
        dead = tuple(int(played[-1].end.fighters[who].dead) for who in day.sheets)
        stakes = at_stake(day.legs[0].encounter, played[0].opening)
        return DayTally(
            legs=(*(visit.tally for visit in played), *empty.legs[reached:]),
            arrivals=(*(_arrivals(day, v.opening) for v in played), *empty.arrivals[reached:]),
            cures=cures,
            dead=dead,
            party_deaths=int(any(compress(dead, stakes))),
            dice=sum(visit.dice for visit in played),
        )
