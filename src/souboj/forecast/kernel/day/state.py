"""The records of what a day adds to its battles."""

from dataclasses import dataclass, field
from typing import Annotated

from souboj.forecast.kernel.lore import MOST_PROGRAMS
from souboj.forecast.kernel.records import Kept
from souboj.forecast.kernel.state import MOST_USAGES, NONE, PerFighter
from souboj.limits import FIGHTERS_IN_FIGHT

PerUsage = Annotated[list[int], MOST_USAGES]


@dataclass(kw_only=True)
class Sleeper:
    """What a night does for one member."""

    healing: int
    """Life, or in DrD+ the power of natural healing."""
    mana: int
    """The mana after the night, or NONE to leave it as it is."""
    endurance: int = 0
    fatigue_limit: int = NONE


@dataclass(kw_only=True)
class Limit:
    """The limit on one ability of one member."""

    uses: int
    """The uses allowed, or NONE if they are not counted from fight to fight."""
    is_consumed: bool


@dataclass
class Sums(Kept):
    """A part of a `DayTally` in the making: the `Arrivals` here, and the days that end here."""

    standing: PerFighter = field(default_factory=list)
    dead: PerFighter = field(default_factory=list)
    life_left: PerFighter = field(default_factory=list)
    full_life: PerFighter = field(default_factory=list)
    mana: PerFighter = field(default_factory=list)
    potions: PerFighter = field(default_factory=list)
    shots: PerFighter = field(default_factory=list)
    uses: PerUsage = field(default_factory=list)
    dead_at_end: PerFighter = field(default_factory=list)
    party_deaths: int = 0


@dataclass(kw_only=True)
class Stop:
    """What a day adds to one of its battles.

    In each battle the members, their usages and the rows of effects have the same numbers.
    """

    members: int
    usage_count: int
    limits: Annotated[list[Limit], MOST_USAGES]
    sleepers: Annotated[list[Sleeper], FIGHTERS_IN_FIGHT]
    programs: Annotated[list[int], MOST_PROGRAMS]
    """For a program of the battle before, its number in this one, if it can be pending."""
    pause: int
    care: int
    has_night: bool

    # A bit for each family
    unpaused: int
    ended_by_fight: int
    ended_by_rest: int

    lives: PerFighter = field(default_factory=list)
    """Scratch: each member's life before a round in camp."""
    sums: Sums = field(default_factory=Sums)
