"""What happens in a classic fight."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import cast

from souboj.classic.fighter import Activity, Fighter, Task, Work
from souboj.classic.sheet.gear import Weapon
from souboj.core.commands import Remedy
from souboj.core.encounter import W
from souboj.core.events import Event
from souboj.core.explained import Explained
from souboj.core.fight import F, Fight
from souboj.messages import Name


@dataclass(frozen=True)
class Declared(Event):
    fighters: tuple[str, ...]
    activity: Activity

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        for who in self.fighters:
            tempo = cast(Fighter, fight.fighters[who]).tempo
            fight = fight.change(who, tempo=replace(tempo, activity=self.activity))
        return fight


@dataclass(frozen=True)
class InitiativeRolled(Event):
    who: str
    """In the basic system this is a side, and `actions` is None."""
    initiative: Explained
    actions: int | None


@dataclass(frozen=True)
class Switched(Event):
    who: str
    activity: Activity
    before: int
    initiative: int
    allotment: int
    actions_left: int


class Deed(StrEnum):
    """Things that take one short sentence."""

    TURNED = "turned"
    FEINTED = "feinted"
    CIRCLED = "circled"
    FLEEING = "fleeing"
    DROPPED_POTION = "dropped_potion"
    STOPPED = "stopped"
    UNAFFECTED = "unaffected"
    REBOUNDED = "rebounded"
    """`UNAFFECTED` and `REBOUNDED` occur only in old logs."""


class Response(StrEnum):
    PARRY = "parry"
    NONE = "none"
    OPEN = "open"
    """Nothing to choose: natural weapons, or a missile."""
    MOTIONLESS = "motionless"
    HELPLESS = "helpless"
    DOWNED = "downed"


@dataclass(frozen=True, kw_only=True)
class Attacked(Event):
    who: str
    target: str
    weapon: Name
    distance: int | None
    """None in melee."""
    response: Response
    attack: Explained
    defense: Explained
    damage: Explained | None
    """None on a miss."""


@dataclass(frozen=True)
class Splashed(Event):
    who: str
    liquid: Name
    attack: int
    defense: int
    hit: bool


class Cause(StrEnum):
    BLOW = "blow"
    DIRECT = "direct"
    SPELL = "spell"
    FIRE = "fire"
    LIQUID = "liquid"
    TRAP = "trap"
    BLEEDING = "bleeding"
    BRUISES = "bruises"
    TRANSFER = "transfer"
    ABILITY = "ability"
    RIPOSTE = "riposte"


@dataclass(frozen=True, kw_only=True)
class Wounded(Event):
    who: str
    damage: Explained
    life: int
    max_life: int
    cause: Cause
    by: str | None = None

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, life=self.life)


@dataclass(frozen=True)
class Subdued(Event):
    who: str
    amount: int
    total: int
    life: int

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, subdual=self.total)


@dataclass(frozen=True, kw_only=True)
class Healed(Event):
    who: str
    amount: Explained
    life: int
    max_life: int
    remedy: Remedy | None

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, life=self.life)


@dataclass(frozen=True)
class Rested(Event):
    who: str
    hours: int


@dataclass(frozen=True)
class Used(Event):
    who: str
    supply: str
    name: Name
    amount: int
    left: int | None
    """None if it is not counted down."""
    recoverable: bool = False

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        if self.left is None:
            return fight
        stock = cast(Fighter, fight.fighters[self.who]).stock
        return fight.change(self.who, stock={**stock, self.supply: self.left})


@dataclass(frozen=True)
class Armed(Event):
    who: str
    weapon: Weapon
    spare: tuple[Weapon, ...]
    loaded: bool

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, weapon=self.weapon, spare=self.spare, loaded=self.loaded)


class Disarmed(Armed):
    """The weapon broke or was thrown."""


@dataclass(frozen=True)
class Worked(Event):
    who: str
    task: Task
    before: int
    """How much of it was done already."""

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, task=self.task if self.task.done < self.task.length else None)


@dataclass(frozen=True)
class Interrupted(Event):
    who: str
    work: Work
    willingly: bool

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, task=None)


class Luck(StrEnum):
    FATAL = "fatal"
    FAILURE = "failure"
    SUCCESS = "success"
    TOTAL = "total"


@dataclass(frozen=True)
class SpellTested(Event):
    roll: int
    percent: int
    luck: Luck


@dataclass(frozen=True)
class BoltAimed(Event):
    target: str
    roll: int
    percent: int
    hit: bool


@dataclass(frozen=True)
class MoraleChecked(Event):
    who: str
    roll: Explained
    morale: int
    holds: bool
    on_meeting: bool = False


@dataclass(frozen=True)
class Intimidated(Event):
    roll: Explained
    limit: Explained
    success: bool
