"""The records that both editions' kernels build on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated

from souboj.forecast.kernel.records import Kept
from souboj.limits import AUTOMATIC_ROUNDS, FIGHTERS_IN_FIGHT

NONE = -1
"""No fighter, no number, no limit."""
MOST_POOLS = 4
MOST_MODIFIERS = 256
PerFighter = Annotated[list[int], FIGHTERS_IN_FIGHT]


def at(index: int) -> int:
    """For an index in hot code. Compiled, it is unsigned, and so needs no test for a negative."""
    return index


class Status(IntEnum):
    """That of `core.fight`, as numbers."""

    FIGHTING = 0
    OUT = 1
    DYING = 2
    DEAD = 3
    FLED = 4


class Mark(IntEnum):
    """The conditions of either edition that the kernel knows."""

    HASTE = 0
    SLOW = 1
    MAGIC_SHIELD = 2
    BOUND = 3
    ASLEEP = 4
    DOSED = 5
    ROUTED = 6
    PRONE = 7


class Scope(IntEnum):
    """That of `core.effects`, as numbers."""

    ATTACK = 0
    DEFENSE = 1
    DAMAGE = 2
    INITIATIVE = 3
    SAVE = 4


@dataclass(kw_only=True)
class Pool:
    count: int
    sides: int
    factor: int
    explodes: bool
    two_way: bool
    halved: bool


@dataclass(kw_only=True)
class Dice:
    size: int
    pools: Annotated[list[Pool], MOST_POOLS]
    constant: int


@dataclass(kw_only=True)
class Modifier:
    """An effect on one fighter's rolls."""

    who: int
    rounds: int
    """Round ends left: 0 once it is over, and NONE if it lasts."""
    values: Annotated[list[int], len(Scope)]
    once: bool


@dataclass(kw_only=True)
class Fighter:
    index: int
    side: int
    status: int
    is_free: bool
    """Fighting, and not bound."""
    place: int
    marks: Annotated[list[int], len(Mark)]
    """Round ends left for each condition, counted like a modifier's."""
    has_effects: bool
    will_be_surprised: bool
    at_stake: bool
    """A death of this fighter counts as the party's."""
    first_enemy: int
    past_last_enemy: int
    """With `first_enemy`, the stretch of the file that holds all enemies."""
    foes: int
    """The side of the first enemy."""
    picks_from_line: bool
    """All enemies are of that side, and the weakest is the target."""
    near_enemy: int
    """Who was nearest the last time, and so is worth a look first."""
    targeting: int
    fleeing: int
    healing: int

    # This round
    has_initiative: bool
    initiative: int
    surprised: bool
    up: bool
    done: bool
    in_clash: bool
    attackers: int


@dataclass
class Counts(Kept):
    """A `Tally` in the making."""

    rounds: Annotated[list[int], AUTOMATIC_ROUNDS + 1] = field(default_factory=list)
    wins: PerFighter = field(default_factory=list)
    out: PerFighter = field(default_factory=list)
    dead: PerFighter = field(default_factory=list)
    fled: PerFighter = field(default_factory=list)
    life_left: PerFighter = field(default_factory=list)
    full_life: PerFighter = field(default_factory=list)
    party_deaths: int = 0
    dice: int = 0


@dataclass(kw_only=True)
class Battle:
    key: int = 0
    drawn: int = 0
    size: int
    round: int
    last_contested: int
    """The last round that began with enemies standing."""
    round_open: bool
    turn: int
    sides_standing: int
    all_standing: int
    modifier_count: int
    cursor: int = 0
    order_size: int
    order: PerFighter
    """Fighters in the order of their turns. Those before the cursor have had theirs."""
    standing: PerFighter
    """How many still fight on each side."""
    line: PerFighter
    line_starts: PerFighter
    """By side."""
    modifiers: Annotated[list[Modifier], MOST_MODIFIERS]
    keys: PerFighter = field(default_factory=list)
    """Room for sorting."""
    counts: Counts = field(default_factory=Counts)
    fighters: Sequence[Fighter]
