"""The commands of a classic fight."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from souboj.classic.fighter import Activity, Potion
from souboj.classic.magic.spells import Helper
from souboj.classic.sheet.vulnerability import Harm
from souboj.core.commands import (
    Aimed,
    Command,
    Defense,
    FighterCommand,
    Move,
    Remedy,
    Resting,
    Targeted,
)
from souboj.core.hexmap.geometry import Hex
from souboj.dice.expression import Dice
from souboj.dice.traps import Trap


class Brawl(StrEnum):
    PUNCH = "punch"
    KICK = "kick"


class Flask(StrEnum):
    HOLY_WATER = "holy_water"
    WOLFSBANE = "wolfsbane"
    OIL = "oil"
    FIRE_CLAY = "fire_clay"
    EXPLODING_PEAR = "exploding_pear"


class Pace(IntEnum):
    JOG = 0
    RUN = 1
    SPRINT = 2


@dataclass(frozen=True, kw_only=True)
class Declare(Command):
    declarations: tuple[tuple[str, Activity], ...]


@dataclass(frozen=True, kw_only=True)
class Switch(FighterCommand):
    activity: Activity


@dataclass(frozen=True, kw_only=True)
class Strike(Targeted):
    """Any attack, with its situation: by default face to face and within reach."""

    defense: Defense | None = None
    rear: bool = False
    front: bool = False
    """The attack is from the front, whatever a map shows."""
    distance: int | None = None
    cover: int | None = None
    bonus: int = 0
    chances: tuple[int, ...] = ()
    """Percent chances of breaking for this exchange, the attacker's weapon first."""


@dataclass(frozen=True, kw_only=True)
class Attack(Strike):
    weapon: str | None = None
    """One of a creature's natural attacks, out of rotation."""
    flat: bool = False
    backstab: bool = False
    feint: bool = False
    step: bool = False
    via: Hex | None = None
    """Where the step goes."""
    brawl: Brawl | None = None


@dataclass(frozen=True, kw_only=True)
class Shoot(Strike):
    backstab: bool = False


@dataclass(frozen=True, kw_only=True)
class Throw(Strike):
    flask: Flask


class Feint(Targeted):
    pass


class Circle(Targeted):
    """Work round to an enemy's back, in the basic system."""


@dataclass(frozen=True, kw_only=True)
class Turn(FighterCommand):
    toward: str | None = None
    face: int | None = None


class Sidestep(Move):
    """A free step right after a parry."""


class DoubleStep(Move):
    pass


@dataclass(frozen=True, kw_only=True)
class Run(Move):
    meters: int | None = None
    pace: Pace = Pace.RUN
    terrain: int = 10


@dataclass(frozen=True, kw_only=True)
class Equip(FighterCommand):
    weapon: str


@dataclass(frozen=True, kw_only=True)
class Drink(FighterCommand):
    potion: Potion = Potion.PLAIN


@dataclass(frozen=True, kw_only=True)
class Pour(Targeted):
    potion: Potion = Potion.HEALING


@dataclass(frozen=True, kw_only=True)
class Cast(Aimed):
    """The figures from `mana` on replace a listed spell's, or make up an unlisted one."""

    spell: str
    power: int = 1
    silent: bool = False
    still: bool = False
    item: bool = False
    rear: bool = False
    helper: Helper | None = None
    stake: int | None = None
    """The most that the caster will pay, not knowing the target's level."""
    mana: int | None = None
    chance: int | None = None
    time: int | None = None
    damage: Dice | None = None
    healing: Dice | None = None
    rounds: Dice | None = None
    save: Trap | None = None
    harm: Harm | None = None


class Continue(FighterCommand):
    pass


class Intimidate(FighterCommand):
    pass


class CheckMorale(FighterCommand):
    pass


@dataclass(frozen=True, kw_only=True)
class Berserk(FighterCommand):
    danger: int


@dataclass(frozen=True, kw_only=True)
class Save(FighterCommand):
    trap: Trap
    level: int | None = None
    """The level of whatever is saved against."""
    poison: bool = False


@dataclass(frozen=True, kw_only=True)
class Damage(FighterCommand):
    amount: Dice
    harm: Harm | None = None
    by: str | None = None


@dataclass(frozen=True, kw_only=True)
class Heal(FighterCommand):
    amount: Dice
    remedy: Remedy | None = None
    divisor: int | None = None
    donor: str | None = None


class Ignite(FighterCommand):
    pass


class Rest(Resting):
    pass
