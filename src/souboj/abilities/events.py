"""What abilities do, in every edition. Their names come with them, and are in no catalog."""

from dataclasses import dataclass
from enum import StrEnum

from souboj.abilities.record import Trigger
from souboj.core.events import Event
from souboj.core.explained import Explained
from souboj.dice.traps import Trap
from souboj.messages import Name, Word


class Fate(StrEnum):
    """What became of an ability at its target, told in one short sentence."""

    UNAFFECTED = "unaffected"
    REBOUNDED = "rebounded"
    TURNED_BACK = "turned_back"
    """Like `REBOUNDED`, for an ability that is not a spell."""


class Means(StrEnum):
    ABILITY = "ability"
    SPELL = "spell"
    ITEM = "item"


@dataclass(frozen=True, kw_only=True)
class Invoked(Event):
    who: str
    ability: Name
    when: Trigger
    targets: tuple[str, ...] = ()
    means: Means = Means.ABILITY


@dataclass(frozen=True)
class Felt(Event):
    """A condition or a delayed effect is about to act on its bearer."""

    who: str
    ability: Name
    secret: bool = False


@dataclass(frozen=True)
class Reminded(Event):
    """Reminds the game master of what an ability does that no rule here plays."""

    who: str
    text: Name


@dataclass(frozen=True)
class ExtraRolled(Event):
    who: str
    ability: Name
    roll: Explained


@dataclass(frozen=True)
class LevelsRolled(Event):
    who: str
    roll: Explained


@dataclass(frozen=True)
class Postponed(Event):
    who: str
    ability: Name
    rounds: int


@dataclass(frozen=True)
class Prepared(Event):
    who: str
    ability: Name
    left: int


@dataclass(frozen=True)
class Tried(Event):
    who: str
    ability: Name
    roll: int
    percent: int


@dataclass(frozen=True)
class Offered(Event):
    """The ability depends on the dice, but only a total was called, so the game master decides."""

    who: str
    ability: Name
    target: str


@dataclass(frozen=True, kw_only=True)
class Shot(Event):
    who: str
    target: str
    attack: Explained
    defense: Explained
    hit: bool


@dataclass(frozen=True)
class Saved(Event):
    who: str
    trap: Trap
    roll: Explained
    success: bool


@dataclass(frozen=True)
class Lowered(Event):
    who: str
    key: str
    before: int
    after: int


@dataclass(frozen=True)
class Regained(Event):
    """Tells of mana regained by a rest. A separate event changes the fighter."""

    who: str
    supply: Name | Word
    left: int
