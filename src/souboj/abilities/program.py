"""A record as the interpreter takes it: plain numbers, and a short flat list of steps."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from souboj.abilities.record import Ability, Trigger
from souboj.dice.expression import Dice
from souboj.messages import Name

NONE = -1
ENDLESS = 2**40
MOST_STEPS = 16
"""Each key of an effect is one step at most, for a failed save and for a successful one."""
ROLLS = 8
ROUNDS_IN_SHIFT = 60


class Op(IntEnum):
    HURT = 0
    HURT_BY_POWER = 1
    SUBDUE = 2
    DRAIN = 3
    HEAL = 4
    END = 5
    BEGIN = 6
    LOWER = 7
    KILL = 8


class Purpose(IntEnum):
    """What tactics take an ability to be for."""

    NOTHING = 0
    HARM = 1
    HINDER = 2
    HEAL = 3
    HELP = 4


class Pricing(IntEnum):
    """What the mana is paid for."""

    USE = 0
    TARGET = 1
    LEVEL = 2
    ALL = 3
    """Whatever the caster has left."""


class Power(IntEnum):
    """What each further point of a spell's power adds."""

    STRENGTH = 0
    """The damage or the levels once more, or else one more round."""
    DURATION = 1
    VOLLEY = 2
    """The whole spell once more, with saves of its own."""
    OTHER = 3
    """Something that the game master keeps track of, such as meters."""


class Scaling(IntEnum):
    """How the damage depends on its targets."""

    NONE = 0
    HEXES = 1
    SIZE = 2
    SHARED = 3


@dataclass(frozen=True)
class Step:
    op: int
    what: Any = None
    """A type of harm, an effect or its name, or what is lowered."""
    dice: Dice | None = None
    number: int = 0
    """A power, a percent, or the rounds in one point of the dice."""
    roll: int = 0
    """Steps of the same number share one roll."""


@dataclass(frozen=True, kw_only=True)
class Numbers:
    """The part of a program that both engines keep alike. Most fields are keys of the record."""

    when: int
    whom: int
    roll_at_least: int
    roll_at_most: int
    wound_at_least: int
    advantage: int
    chance: int
    most: int
    reach: int
    """How far off it may be aimed."""
    radius: int
    cone: int
    uses: int
    every: int
    time: int
    mana: int
    mana_further: int
    pricing: int
    hit_percent: int
    saved_divisor: int
    split: int
    """The steps before this one follow a failed save, and the rest a successful one."""
    size: int
    delay: int
    saved_delay: int
    multiply: int
    grace: int = 0
    """Rounds added to each duration."""
    purpose: int
    worth: int
    prefers: int
    dice_per_power: int
    tests_roll: bool
    tests_other: bool
    needs_condition: bool
    charging: bool
    when_down: bool
    is_thrown: bool
    """Its radius is about the target, and not about the bearer."""
    spreads: bool
    """It may name several targets for the price of one."""
    is_shot: bool
    has_save: bool
    rebounds: bool
    amends: bool
    """It changes the wound of a blow."""
    follows_hits: bool
    is_rider: bool
    """Damage that is dealt as the blow's own is, even to the dead and the immune."""
    only_heals: bool
    revives: bool
    """The bearer is a target even when dead."""
    is_ongoing: bool = False
    """It is what a condition does at a round's end."""
    is_spell: bool = False
    is_item: bool = False
    # Only classic DrD has the keys of the rest.
    mana_per_level: int = 0
    power_adds: int = Power.STRENGTH
    most_power: int = ENDLESS
    scaling: int = Scaling.NONE
    has_levels: bool = False
    lasts_per_level: bool = False
    by_margin: bool = False
    is_breath: bool = False
    is_consumed: bool = False


@dataclass(frozen=True, kw_only=True)
class Program(Numbers):
    record: Ability
    steps: tuple[Step, ...]
    extra: Step
    levels: Step
    standing: tuple[int, ...]
    """By `Scope`, what it adds while it holds."""
    under: str
    unless_under: str
    mark: str
    """The name of the effect that it begins, by which tactics know who is already under it."""
    feared: tuple[Any, ...]

    @property
    def id(self) -> str:
        return self.record.name

    @property
    def counter(self) -> str:
        """The key under which uses are counted. Namesakes share one, but `always` has its own."""
        return f"{self.id}+" if self.when == Trigger.ALWAYS else self.id

    @property
    def name(self) -> Name:
        return self.record.title


def cost_of_power(power: int, first: int, further: int) -> int:
    return first + further * (power - 1)


def affordable_power(mana: int, first: int, further: int) -> int:
    if mana < first:
        return 0
    return 1 + (mana - first) // further if further else 1


def power_limit(program: Numbers, level: int) -> int:
    """One casting holds no more balls or clouds than the caster has levels."""
    is_bounded = program.power_adds == Power.VOLLEY or program.has_levels
    return min(program.most_power, level if is_bounded else ENDLESS)
