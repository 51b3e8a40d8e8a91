"""How a fighter is now, beside the sheet. docs/camp.md explains each key.

It holds only what differs from a fighter fresh from the sheet. Each edition adds its own keys.
"""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from souboj.core.schema import Between, Count, Modifier, Parsed, Positive, option
from souboj.errors import InputError
from souboj.messages import Name, msg
from souboj.text import clean_name, counted_names, excerpt

ROUNDS_IN_MINUTE = 6
ROUNDS_IN_DAY = 24 * 60 * ROUNDS_IN_MINUTE


class Supply(NamedTuple):
    """A kind of ammunition, an item, or the uses of an ability."""

    id: str
    name: Name
    left: int | None
    """None if it is not counted."""
    is_shot: bool = False
    """It goes by the name of the weapon that shoots it."""

    @property
    def caption(self) -> object:
        return msg("ammunition ({weapon})", weapon=self.name) if self.is_shot else self.name


@dataclass(frozen=True)
class Dial:
    """A number of the state, as the game master sees and changes it."""

    key: str
    """Its path in the state's table."""
    caption: object
    value: int | None
    of: int | None = None
    is_rare: bool = False
    """The value is the usual one, so the dial need not be in sight."""
    is_vital: bool = False
    """A change of it decides anew whether the fighter is dead."""
    is_penalty: bool = False
    is_weapon: bool = False
    """It counts the whole pieces of one of the sheet's weapons."""


def name_and_count(text: str) -> tuple[str, int]:
    """The count comes last when we write it, so a name may begin with a number."""
    for name, count in counted_names(text):
        return clean_name(name), count
    raise InputError(
        msg("“{text}” needs a name and a count, as in “arrows 14”.", text=excerpt(text))
    )


def _counted(text: str) -> str:
    return "{} {}".format(*name_and_count(text))


@dataclass(frozen=True, kw_only=True)
class Lasting:
    """A condition. A modifier that is given replaces the condition's own."""

    name: str
    rounds: Positive | None = None
    custom: bool = False
    """Whether it is only a name, and neither a listed condition nor one of the group's."""
    secret: bool = False
    attack: Modifier | None = None
    defense: Modifier | None = None
    damage: Modifier | None = None
    initiative: Modifier | None = None
    save: Modifier | None = None
    protection: Modifier | None = None
    power: Count = 0


@dataclass(frozen=True, kw_only=True)
class Pending:
    """An effect that has yet to take hold."""

    ability: Any
    rounds: Positive
    saved: bool = False
    divisor: Positive = 1
    power: Positive = 1


@dataclass(frozen=True, kw_only=True)
class Now:
    dead: bool = False
    mana: Count | None = None
    left: tuple[Annotated[str, Parsed(_counted)], ...] = ()
    lost: tuple[str, ...] = ()
    """The sheet's weapons and shields that are broken or lost."""
    conditions: tuple[Any, ...] = ()
    pending: tuple[Any, ...] = ()
    lowered: Any = None
    experience: Count | None = None
    next_level_at: Count | None = None
    """The experience that the next level takes, where no table says."""


@dataclass(frozen=True, kw_only=True)
class CampOptions:
    pause_minutes: Annotated[int, Between(0, 600)] = option(
        10,
        msg("In camp"),
        "minuty po boji",
        msg("The minutes that spells and other timed effects lose when a fight is over."),
    )
