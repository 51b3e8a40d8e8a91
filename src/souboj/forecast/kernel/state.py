"""The records that both editions' kernels build on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated

from souboj.abilities.program import ROLLS
from souboj.forecast.kernel.lore import ByScope, Lore
from souboj.forecast.kernel.records import Kept
from souboj.limits import AUTOMATIC_ROUNDS, DELAYED_EFFECTS, FIGHTERS_IN_FIGHT

NONE = -1
"""No fighter, no number, no limit."""
MOST_USAGES = MOST_LASTINGS = 8192
PerFighter = Annotated[list[int], FIGHTERS_IN_FIGHT]


def at(index: int) -> int:
    """Wrap an index in hot code. Compiled, it is unsigned, and so needs no test for a negative."""
    return index


class Status(IntEnum):
    """`core.fight.Status` as numbers."""

    FIGHTING = 0
    OUT = 1
    DYING = 2
    DEAD = 3
    FLED = 4


class Scope(IntEnum):
    """`core.effects.Scope` as numbers."""

    ATTACK = 0
    DEFENSE = 1
    DAMAGE = 2
    INITIATIVE = 3
    SAVE = 4
    PROTECTION = 5


@dataclass
class Lasting:
    """One family of effects on one fighter. Valid while the fighter has the family's bit."""

    row: int = 0
    rounds: int = NONE
    source: int = NONE


@dataclass(kw_only=True)
class Usage:
    times: int
    round: int
    work: int
    worked_in: int
    times_before: int
    """What `times` was when the forecast began."""


@dataclass(kw_only=True)
class Delayed:
    program: int = 0
    rounds: int = 0
    source: int = NONE
    divisor: int = 1
    power: int = 1
    is_saved: bool = False


@dataclass
class Scratch(Kept):
    """The kernel's `abilities.primitives.Scratch`: the working values of an ability in use."""

    count: int = 0
    targets: PerFighter = field(default_factory=list)
    verdicts: PerFighter = field(default_factory=list)
    amounts: Annotated[list[int], ROLLS] = field(default_factory=list)
    rolled: int = 0
    power: int = 0
    has_roll: bool = False
    roll: int = 0
    wound: int = 0
    amended: int = 0
    source: int = NONE
    is_saved: bool = False
    divisor: int = 1


@dataclass(kw_only=True)
class Fighter:
    index: int
    side: int
    status: int
    is_free: bool
    """Fighting, and not held."""
    model: int
    place: int
    will_be_surprised: bool
    at_stake: bool
    """A death of this fighter counts as the party's."""
    first_enemy: int
    past_last_enemy: int
    """All enemies have indexes from `first_enemy` up to this one."""
    foes: int
    """The side of the first enemy."""
    picks_from_line: bool
    """Whether all enemies are of one side and the weakest is the target, so `line` finds it."""
    near_enemy: int
    """Who was nearest the last time, and so is worth a look first."""
    targeting: int
    fleeing: int
    healing: int

    # Effects, and what they add up to. All but the modifiers are bits.
    families: int
    states: int
    modifiers: ByScope
    one_off_scopes: int
    is_held: bool

    # Abilities
    has_traits: bool
    """Whether a blow by or at this fighter must consult abilities."""
    first_usage: int
    delayed_count: int
    hurt_by: int
    ran_in: int
    has_fallen: bool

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
    used: Annotated[list[int], MOST_USAGES] = field(default_factory=list)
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
    cursor: int = 0
    order_size: int
    order: PerFighter
    """Fighters in the order of their turns. Those before the cursor have had theirs."""
    standing: PerFighter
    """How many still fight on each side."""
    line: PerFighter
    line_starts: PerFighter
    """Where each side's stretch of `line` starts."""
    lastings: Annotated[list[Lasting], MOST_LASTINGS]
    """By family, and then by fighter."""
    usage_count: int
    usages: Annotated[list[Usage], MOST_USAGES]
    delayed: Annotated[list[Delayed], FIGHTERS_IN_FIGHT * DELAYED_EFFECTS]
    """Room for `DELAYED_EFFECTS` delayed effects for each fighter."""
    lore: Lore
    use: Scratch = field(default_factory=Scratch)
    keys: PerFighter = field(default_factory=list)
    """Room for sorting."""
    counts: Counts = field(default_factory=Counts)
    fighters: Sequence[Fighter]
