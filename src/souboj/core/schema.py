"""Marks for the fields of a dataclass that users fill in; `language.values` reads by them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from souboj.limits import LARGEST_NUMBER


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


Count = Annotated[int, Between(0, LARGEST_NUMBER)]
Positive = Annotated[int, Between(1, LARGEST_NUMBER)]
Modifier = Annotated[int, Between(-999, 999)]
