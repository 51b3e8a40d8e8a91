"""What an edition tells the edges about a fighter, in no language and no layout."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple

from souboj.core.encounter import P, W
from souboj.core.explained import Explained
from souboj.messages import Message

Row = Mapping[str, object]
"""Cells by the key of their column."""


class Gauge(NamedTuple):
    current: int
    maximum: int


class Grid(NamedTuple):
    """Wounds in three rows of `limit` boxes."""

    wounds: int
    limit: int


@dataclass(frozen=True, slots=True)
class Meters:
    centimeters: int

    def __str__(self) -> str:
        return f"{self.centimeters / 100:g}"


class Price(NamedTuple):
    coppers: int


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """What a player writes down."""

    about: tuple[object, ...]
    """Race, profession and the like."""
    numbers: Row
    terms: Mapping[str, Explained]
    weapons: tuple[Row, ...]
    warnings: tuple[Message, ...]
    unprinted: tuple[str, ...] = ()
    """Numbers that a reader gets from the rows or the terms instead."""


@dataclass(frozen=True)
class Sheets(Generic[P, W]):
    """The part of an edition that reads a file and computes sheets; it loads no combat rule."""

    profile: type[P]
    world: type[W]
    sheet: Callable[[P, W], Sheet]
