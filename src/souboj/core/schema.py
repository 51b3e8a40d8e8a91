"""Marks for the fields of a dataclass that users fill in; `language.values` reads by them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from souboj.limits import COMMAND_CHARACTERS, LARGEST_NUMBER
from souboj.messages import Message

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Between:
    low: int
    high: int
    with_bonus: bool = False
    """May be copied from a sheet together with its bonus, as `15/+2`."""


@dataclass(frozen=True, slots=True)
class Parsed:
    """The field is written as text in a notation of its own."""

    parse: Callable[[str], object]
    longest: int = COMMAND_CHARACTERS


@dataclass(frozen=True, slots=True)
class Option:
    """How a rule option is put to the game master."""

    heading: Message
    czech: tuple[str, ...]
    """Its spellings, of which the first is shown. In English it goes by the field's name."""
    about: Message


def option(default: T, heading: Message, czech: str, about: Message) -> T:
    """The dataclass field of a rule option. `czech` has its spellings, separated by `|`."""
    mark = Option(heading, tuple(czech.split("|")), about)
    return field(default=default, metadata={Option: mark})


def option_of(rules: Any, key: str) -> Option | None:
    """The description of that option, or None if the rules have no such option."""
    declared = rules.__dataclass_fields__.get(key)
    return declared.metadata.get(Option) if declared else None


Count = Annotated[int, Between(0, LARGEST_NUMBER)]
Positive = Annotated[int, Between(1, LARGEST_NUMBER)]
Modifier = Annotated[int, Between(-999, 999)]
