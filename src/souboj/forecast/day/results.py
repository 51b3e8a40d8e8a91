"""What many days came to: as whole counts, and as the forecast that they give."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from souboj.forecast.day.care import Care
from souboj.forecast.results import Estimate, Forecast, Tally, added
from souboj.forecast.unused import Parts, unused_note
from souboj.messages import Message, msg


class Stock(NamedTuple):
    id: str
    name: object
    left: float | None
    """None if it is not counted."""


class Arrivals(NamedTuple):
    """Sums, by member, of how the party has entered one fight."""

    standing: tuple[int, ...]
    dead: tuple[int, ...]
    life_left: tuple[int, ...]
    full_life: tuple[int, ...]
    mana: tuple[int, ...]
    potions: tuple[int, ...]
    shots: tuple[int, ...]
    uses: tuple[int, ...]
    """The uses left of each limited ability, by member and then by ability."""


class DayTally(NamedTuple):
    legs: tuple[Tally, ...]
    """For each fight, the tally of the days that reached it."""
    arrivals: tuple[Arrivals, ...]
    cures: tuple[int, ...]
    """By member and then by ability, how often it was used between fights."""
    dead: tuple[int, ...]
    """For each member, the days at whose end they are dead."""
    party_deaths: int
    """Days on which anyone of the party died."""
    dice: int
    """The dice drawn between the fights."""

    @property
    def fights(self) -> int:
        """The number of days, under the name by which a `Run` counts them."""
        return self.legs[0].fights

    @property
    def fighters(self) -> int:
        return sum(leg.fighters for leg in self.legs)

    def plus(self, other: "DayTally") -> "DayTally":
        return added(self, other)


@dataclass(frozen=True, kw_only=True)
class Member:
    """One of the party on entering a fight, as the mean of the days that get to it."""

    down: float
    """The share of days on which the member is down, alive or dead."""
    dead: float
    life_left: float
    full_life: float
    supplies: tuple[Stock, ...]


@dataclass(frozen=True, kw_only=True)
class LegForecast:
    """One fight of the day. Its shares are fractions of all days."""

    title: str
    after_night: bool
    reached: float
    lost: float
    """The day ends here: in a defeat, a flight or a draw."""
    party_death: float
    entering: Mapping[str, Member]
    forecast: Forecast
    """The forecast of this fight, from only the days that reach it."""


@dataclass(frozen=True, kw_only=True)
class DayForecast:
    fights: int
    """The days played."""
    seed: int
    seconds: float
    through: Estimate
    """The party wins every fight."""
    party_death: Estimate
    dead: Mapping[str, float]
    """For each member, the chance of being dead when the day is over."""
    legs: tuple[LegForecast, ...]
    care: Care
    fallback: Message | None
    has_compiler: bool
    notes: tuple[Message, ...]
    parts: Parts

    @property
    def not_counted(self) -> Message | None:
        return unused_note([self.parts])

    @property
    def worst(self) -> LegForecast | None:
        """The fight in which the most days end, or None if none does."""
        return max((leg for leg in self.legs if leg.lost), key=lambda leg: leg.lost, default=None)

    @property
    def assumed(self) -> Message:
        return {
            Care.NONE: msg("Between fights, nobody heals anyone."),
            Care.HALF: msg(
                "Between fights, healing spells and then potions go to anyone under half of life."
            ),
            Care.FULL: msg("Between fights, healing spells and then potions go to anyone hurt."),
        }[self.care]
