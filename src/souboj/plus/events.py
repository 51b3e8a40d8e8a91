"""What happens in a DrD+ fight."""

from dataclasses import dataclass
from enum import StrEnum
from typing import cast

from souboj.core.encounter import W
from souboj.core.events import Event
from souboj.core.explained import Explained
from souboj.core.fight import F, Fight
from souboj.core.views import Meters
from souboj.messages import Name
from souboj.plus.commands import Pace, Part
from souboj.plus.fighter import Fighter
from souboj.plus.harm.wound_grid import Wounds
from souboj.plus.round.actions import Action
from souboj.plus.sheet.gear import Weapon
from souboj.plus.sheet.hands import Hands
from souboj.plus.sheet.wound_types import WoundType


@dataclass(frozen=True)
class Declared(Event):
    fighters: tuple[str, ...]
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class FightRolled(Event):
    who: str
    total: Explained


class Deed(StrEnum):
    DRANK = "drank"
    GAVE_UP = "gave_up"
    LOST_ATTACK = "lost_attack"
    TREATED = "treated"
    RESTED = "rested"
    COVERED = "covered"
    LAST_SHOT = "last_shot"
    GROUNDED = "grounded"
    DISTURBED = "disturbed"


class Response(StrEnum):
    DODGE = "dodge"
    PARRY = "parry"
    BLOCK = "block"
    PASSIVE = "passive"
    NONE = "none"


@dataclass(frozen=True, kw_only=True)
class Attacked(Event):
    who: str
    target: str
    weapon: Name
    distance: Meters | None
    response: Response
    attack: Explained
    defense: Explained
    hit: bool


@dataclass(frozen=True, kw_only=True)
class Struck(Event):
    exposure: int | None
    """None for a swarm, which needs no roll to hit."""
    who: str
    target: str
    part: Part
    wound_type: WoundType
    power: Explained


@dataclass(frozen=True, kw_only=True)
class Regridded(Event):
    who: str
    points: Explained
    wounds: Wounds
    limit: int

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, wounds=self.wounds)


@dataclass(frozen=True, kw_only=True)
class Wounded(Regridded):
    serious: bool = False
    bled: bool = False
    by: str | None = None


class Healed(Regridded):
    pass


@dataclass(frozen=True)
class PainRolled(Event):
    who: str
    roll: Explained
    pain: int

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, pain=self.pain)


@dataclass(frozen=True)
class Armed(Event):
    who: str
    hands: Hands
    spare: tuple[Weapon, ...]
    numbers: tuple[int, int, int]
    """BČ, ÚČ and ZZ with the new weapon."""

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, hands=self.hands, spare=self.spare)


@dataclass(frozen=True)
class Loosed(Event):
    who: str
    missile: Name


@dataclass(frozen=True)
class Wrestled(Event):
    who: str
    target: str
    push: Explained
    resistance: Explained


@dataclass(frozen=True)
class PowerRolled(Event):
    """The power of an ability's wound was rolled."""

    who: str
    power: Explained


@dataclass(frozen=True)
class CastRolled(Event):
    who: str
    roll: Explained
    difficulty: int
    """The difficulty of the highest tier that the roll reached, or else of the first."""


@dataclass(frozen=True)
class ManaSpent(Event):
    who: str
    supply: str
    """The word that this profession has for mana."""
    mana: int
    left: int

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        spent = cast(Fighter, fight.fighters[self.who]).mana_spent
        return fight.change(self.who, mana_spent=spent + self.mana)


@dataclass(frozen=True)
class BrokenOff(Event):
    who: str
    ability: Name


@dataclass(frozen=True)
class Afflicted(Event):
    """An affliction has begun, or its size has changed."""

    who: str
    affliction: Name
    size: int
    onset: int = 0


@dataclass(frozen=True)
class Weakened(Event):
    """An affliction has taken from these properties, or given back."""

    who: str
    scores: tuple[tuple[str, int], ...]


@dataclass(frozen=True, kw_only=True)
class Tired(Event):
    who: str
    points: Explained
    fatigue: int
    limit: int
    eases: bool

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, fatigue=self.fatigue)


@dataclass(frozen=True)
class FatigueRolled(Event):
    who: str
    roll: Explained
    penalty: int

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, fatigue_penalty=self.penalty)


@dataclass(frozen=True)
class Spent(Event):
    who: str
    minutes: int
    pace: Pace | None = None
    speed: int = 0
