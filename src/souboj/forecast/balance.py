"""How many of one creature the party can take on."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from souboj.abilities.lore import AnyEncounter
from souboj.core.encounter import Profile
from souboj.errors import InputError
from souboj.forecast.pairs import entry_of
from souboj.forecast.results import Estimate, Forecast
from souboj.forecast.settings import Settings
from souboj.forecast.simulate import simulate
from souboj.forecast.unused import unused_note
from souboj.limits import FIGHTERS_IN_FIGHT, NAME_CHARACTERS
from souboj.messages import Message, msg
from souboj.text import plain

USUAL_WIN = 0.9
FIGHTS_FOR_BALANCE = 20_000
_GLANCE = 500
"""Fights enough to rule out a number that is far off."""


@dataclass(frozen=True)
class Goal:
    win: float | None = None
    """The least chance that the party wins."""
    death: float | None = None
    """The chance of a death in the party stays under this, and so does that of a defeat."""

    @classmethod
    def of(cls, win: float | None, death: float | None) -> "Goal":
        if not all(0 < share < 1 for share in (win, death) if share is not None):
            raise _not_a_goal()
        return cls(USUAL_WIN if win is None and death is None else win, death)

    @property
    def least_win(self) -> float:
        """Tactics spare the fallen and real victors may not, so a defeat is as bad as a death."""
        return max(self.win or 0, 1 - (self.death or 1))

    def is_met(self, forecast: Forecast) -> bool:
        wins_enough = forecast.party_wins.share >= self.least_win
        return wins_enough and (self.death is None or forecast.party_death.share < self.death)

    def is_close(self, forecast: Forecast) -> bool:
        """Whether more fights might still change the verdict."""
        is_win_near = _is_near(forecast.party_wins, self.least_win)
        return is_win_near or _is_near(forecast.party_death, self.death)


def read_share(text: str) -> float:
    """Read a percentage, such as `5` or `2,5 %`, as a fraction of 1."""
    match = re.fullmatch(r"([0-9]{1,2}(?:[.,][0-9]{1,4})?) ?%?", plain(text[:NAME_CHARACTERS]))
    if not (share := match and float(match[1].replace(",", ".")) / 100):
        raise _not_a_goal()
    return share


def _not_a_goal() -> InputError:
    return InputError(msg("A chance to aim at is more than 0 % and less than 100 %."))


def _is_near(estimate: Estimate, limit: float | None) -> bool:
    return limit is not None and abs(estimate.share - limit) < estimate.high - estimate.low


@dataclass(frozen=True, kw_only=True)
class Balance:
    creature: str
    goal: Goal
    count: int
    """The most creatures that meet the goal: 0 if even one is too many."""
    is_capped: bool
    """Whether the search stopped because a fight has no room for more."""
    trials: Mapping[int, Forecast]
    """The forecast for each count that was tried, in rising order."""

    @property
    def not_counted(self) -> Message | None:
        return unused_note(trial.parts for trial in self.trials.values())

    @property
    def verdict(self) -> Message:
        if self.is_capped:
            return msg(
                "{who}: as many as a fight has room for, {n}.", who=self.creature, n=self.count
            )
        if self.count:
            return msg("{who}: at most {n}.", who=self.creature, n=self.count)
        return msg("{who}: even one is too many.", who=self.creature)


def balance(encounter: AnyEncounter, name: str, goal: Goal, settings: Settings) -> Balance:
    """Search by doubling and then halving, assuming that one more enemy never helps the party."""
    creature = entry_of(encounter, name)
    if creature.side == encounter.profiles[0].side:
        cause = msg("{who} is of the party. Name one of its enemies.", who=creature.name)
        raise InputError(
            cause, choices=(p.name for p in encounter.profiles if p.side != creature.side)
        )
    room = FIGHTERS_IN_FIGHT - sum(p.count for p in encounter.profiles if p is not creature)
    trials: dict[int, Forecast] = {}

    def is_bearable(count: int) -> bool:
        trials[count] = simulate(_with_count(encounter, creature, count), settings, at_most=_GLANCE)
        if goal.is_close(trials[count]):
            trials[count] = simulate(_with_count(encounter, creature, count), settings)
        return goal.is_met(trials[count])

    good, bad = 0, max(1, room) + 1
    while bad - good > 1:
        count = (good + bad) // 2 if bad in trials else min(max(1, 2 * good), bad - 1)
        good, bad = (count, bad) if is_bearable(count) else (good, count)
    return Balance(
        creature=creature.name,
        goal=goal,
        count=good,
        is_capped=good == room,
        trials=dict(sorted(trials.items())),
    )


def _with_count(encounter: AnyEncounter, creature: Profile, n: int) -> AnyEncounter:
    profiles = (replace(p, count=n) if p is creature else p for p in encounter.profiles)
    return replace(encounter, profiles=tuple(profiles))
