"""What abilities do, in every edition. Their names come with them, and are in no catalog."""

from dataclasses import dataclass
from enum import StrEnum

from souboj.abilities.record import Trigger
from souboj.core.events import Event
from souboj.core.explained import Explained
from souboj.dice.traps import Trap
from souboj.messages import Name, Word


class Fate(StrEnum):
    """Of a target, in one short sentence."""

    UNAFFECTED = "unaffected"
    REBOUNDED = "rebounded"
    TURNED_BACK = "turned_back"
    """The same of what is no spell."""


@dataclass(frozen=True, kw_only=True)
class Invoked(Event):
    who: str
    ability: Name
    when: Trigger
    targets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Felt(Event):
    """A condition or a delayed effect is about to act on its bearer."""

    who: str
    ability: Name
    secret: bool = False


@dataclass(frozen=True)
class Reminded(Event):
    """Of what an ability does that no rule here deals."""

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
    """A called total has no dice to test, so it is for the game master to say."""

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
    """Mana, by a rest. It is noted apart."""

    who: str
    supply: Name | Word
    left: int
