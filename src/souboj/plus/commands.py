"""The commands of a DrD+ fight."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from souboj.core.commands import Command, Defense, FighterCommand, Move, Remedy, Resting, Targeted
from souboj.core.hexmap.geometry import Hex
from souboj.core.views import Meters
from souboj.dice.expression import Dice
from souboj.dice.traps import Trap
from souboj.plus.round.actions import Action
from souboj.plus.sheet.gear import Grip
from souboj.plus.sheet.wound_types import WoundType

BREAK_PERCENT = 50


class Part(StrEnum):
    BODY = "body"
    LIMBS = "limbs"
    NECK = "neck"
    HEAD = "head"
    WINGS = "wings"
    TAIL = "tail"


class Exertion(IntEnum):
    """What a day's activity does to natural healing."""

    SLEEP = 0
    LOUNGING = -2
    LIGHT = -4
    NORMAL = -6
    TOILSOME = -8
    VERY_HARD = -10


class Night(IntEnum):
    """How much of the night is slept. The value modifies the recovery from fatigue."""

    WHOLE = 0
    HALF = -6
    QUARTER = -12


class Pace(StrEnum):
    WALK = "walk"
    RUSH = "rush"
    RUN = "run"
    SPRINT = "sprint"


@dataclass(frozen=True, kw_only=True)
class Declare(Command):
    declarations: tuple[tuple[str, tuple[Action, ...]], ...]


@dataclass(frozen=True, kw_only=True)
class Strike(Targeted):
    defense: Defense | None = None
    aim: Part | None = None
    aim_best: bool = False
    """Tactics choose among the parts that the blow reaches."""
    rear: bool = False
    front: bool = False
    """The attack is from the front, whatever a map shows."""
    unaware: bool = False
    cover: int | None = None
    step: bool = False
    via: Hex | None = None
    """Where the move before the attack goes."""
    distance: Meters | None = None
    bonus: int = 0
    weapon: str | None = None
    """The second weapon, the shield, a fist or a foot, or another natural attack."""
    wound_type: WoundType | None = None
    protector: str | None = None
    chance: int = BREAK_PERCENT
    """The chance in percent that parrying with a ranged weapon destroys it."""


class Attack(Strike):
    pass


class Shoot(Strike):
    pass


class KnockDown(Targeted):
    pass


@dataclass(frozen=True, kw_only=True)
class Run(Move):
    meters: int | None = None


@dataclass(frozen=True, kw_only=True)
class Equip(FighterCommand):
    weapon: str
    grip: Grip | None = None


@dataclass(frozen=True, kw_only=True)
class Drink(FighterCommand):
    potion: str | None = None


@dataclass(frozen=True, kw_only=True)
class Save(FighterCommand):
    trap: Trap


@dataclass(frozen=True, kw_only=True)
class Damage(FighterCommand):
    amount: Dice
    wound_type: WoundType | None = None
    by: str | None = None


@dataclass(frozen=True, kw_only=True)
class Heal(FighterCommand):
    amount: Dice
    remedy: Remedy | None = None


@dataclass(frozen=True, kw_only=True)
class Treat(Targeted):
    power: int | None = None
    """The power of the healing, if it is not first aid."""
    serious: bool = False


@dataclass(frozen=True, kw_only=True)
class Rest(Resting):
    exertion: Exertion = Exertion.SLEEP
    conditions: int = 0
    night: Night = Night.WHOLE


@dataclass(frozen=True, kw_only=True)
class Spend(FighterCommand):
    minutes: int
    pace: Pace | None = None


@dataclass(frozen=True, kw_only=True)
class Tire(FighterCommand):
    amount: Dice


@dataclass(frozen=True, kw_only=True)
class Afflict(FighterCommand):
    name: str
    size: int | None = None
