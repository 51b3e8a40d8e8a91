"""What a fight starts from: the fighters' profiles, and the world that they are in."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Generic, TypeVar

from souboj.core.hexmap.board import Board
from souboj.core.hexmap.options import MapOptions
from souboj.core.present import CampOptions, Now
from souboj.core.schema import Between, Modifier, Parsed
from souboj.limits import FIGHTERS_IN_FILE, NOTE_CHARACTERS
from souboj.messages import Message
from souboj.text import clean_remark, clean_text

Notes = Annotated[str, Parsed(clean_text, NOTE_CHARACTERS)]
Remark = Annotated[str, Parsed(clean_remark, NOTE_CHARACTERS)]
"""A note of the game master's, which players never see."""


class DiceMode(StrEnum):
    """Whether a roll left out of a command is rolled, or asked for."""

    ROLLED = "rolled"
    TYPED = "typed"


class Shown(StrEnum):
    """What players see of a fighter's health."""

    EXACT = "exact"
    WORD = "word"
    NOTHING = "nothing"


@dataclass(frozen=True, kw_only=True)
class Profile:
    """What an encounter file says of a fighter. Each edition adds its own keys."""

    name: str
    side: str = "party"
    count: Annotated[int, Between(0, FIGHTERS_IN_FILE)] = 1
    hidden: bool = False
    alias: str | None = None
    shown_health: Shown | None = None
    shown_defense: bool = False
    surprised: bool = False
    dice: DiceMode = DiceMode.ROLLED
    at: tuple[Modifier, Modifier] | None = None
    facing: Annotated[int, Between(0, 5)] | None = None
    companion: bool = False
    notes: Notes | None = None
    unsettled: Remark | None = None
    """What the fighter can do that no rule plays yet."""
    now: Now | None = None
    """The present state. Each edition narrows it."""

    def names(self) -> list[str]:
        if self.count == 1:
            return [self.name]
        return [f"{self.name} {number}" for number in range(1, self.count + 1)]


P = TypeVar("P", bound=Profile)
P_co = TypeVar("P_co", bound=Profile, covariant=True)


class SharedOptions(MapOptions, CampOptions):
    """The rule options that both editions have. Each edition's own inherit from it."""

    house_rules: tuple[str, ...]


class BaseWorld:
    """A group's game: its rule options, and all that exists in it. The core reads only options."""

    rules: SharedOptions


W = TypeVar("W", bound=BaseWorld)
W_co = TypeVar("W_co", bound=BaseWorld, covariant=True)


@dataclass(frozen=True, kw_only=True)
class Encounter(Generic[P_co, W_co]):
    edition: str
    name: str
    world: W_co
    """The edition's rule options and the gear that the file defines."""
    profiles: tuple[P_co, ...]
    distance: int = 0
    board: Board | None = None
    warnings: tuple[Message, ...] = ()
    notes: str = ""
    cast: tuple[tuple[str, str, str], ...] = ()
    """For each fighter from the library: the name, the library key and the state's revision."""
