"""One day, packed for its edition's kernel of days, which plays it as plain Python or compiled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from souboj.abilities.either import AnyFight
from souboj.forecast.day.plan import Day
from souboj.forecast.day.readable import no_days
from souboj.forecast.day.results import DayTally
from souboj.forecast.kernel.day.packing import pack
from souboj.forecast.kernel.day.state import Stop
from souboj.forecast.kernel.engine import counted, restoring, signed
from souboj.forecast.kernel.records import (
    UnsupportedError,
    Words,
    changing_spans,
    check_room,
    flatten,
    padded,
)
from souboj.forecast.kernel.shelf import Shelf, shelf_of
from souboj.forecast.kernel.sources import of_days, roots_of
from souboj.forecast.results import added
from souboj.messages import Message

Counts = Sequence[Callable[[str], Any]]
"""For each battle or stop, a function that gives one of its sums by name."""


@dataclass(frozen=True)
class CompiledDays:
    kernel: str
    memory: NDArray[np.void]
    stops: NDArray[np.void]
    spans: Words
    filled: Words
    """The indexes of the words that are not 0. Most of a battle is unused room."""
    empty: DayTally

    def play(self, seed: int, numbers: range) -> DayTally:
        kernel, saved = shelf_of(self.kernel).load(), self.memory.view(np.int64)
        words = np.zeros(len(saved), np.int64)
        words[self.filled] = saved[self.filled]
        memory = words.view(self.memory.dtype)
        stops = self.stops.view(np.int64).copy().view(self.stops.dtype)
        kernel(memory, words, saved, self.spans, signed(seed), numbers.start, numbers.stop, stops)
        counts = [battle["counts"].__getitem__ for battle in memory]
        return _tally(counts, [stop["sums"].__getitem__ for stop in stops], self.empty)


@dataclass(frozen=True)
class PlainDays:
    kernel: str
    battles: Sequence[Any]
    stops: Sequence[Stop]
    empty: DayTally

    def play(self, seed: int, numbers: range) -> DayTally:
        play_day = roots_of(self.kernel)["play_day"]
        battles, stops = list(map(padded, self.battles)), list(map(padded, self.stops))
        restore = restoring(*battles)
        for number in numbers:
            play_day(battles, stops, seed, number)
            restore()
        counts = [vars(battle.counts).__getitem__ for battle in battles]
        return _tally(counts, [vars(stop.sums).__getitem__ for stop in stops], self.empty)

    @property
    def shelf(self) -> Shelf:
        return shelf_of(self.kernel)

    def compiled(self) -> CompiledDays:
        memory = flatten(*self.battles)
        words = memory.view(np.int64)
        size = len(words) // len(memory)
        spans = [changing_spans(battle) + size * n for n, battle in enumerate(self.battles)]
        stops, filled = flatten(*self.stops), np.flatnonzero(words)
        return CompiledDays(self.kernel, memory, stops, np.concatenate(spans), filled, self.empty)


def prepare(day: Day, fights: list[AnyFight]) -> PlainDays | Message:
    """The engine for the day with those `openings`, or why there is none."""
    try:
        battles, stops = zip(*pack(day, fights), strict=True)
        for record in (*battles, *stops):
            check_room(record)
    except UnsupportedError as error:
        return error.reason
    return PlainDays(of_days(day.edition), battles, stops, no_days(day, fights))


def _tally(counts: Counts, sums: Counts, empty: DayTally) -> DayTally:
    fights, camps, entries = counts[::2], counts[1::2], sums[::2]

    def total(parts: Counts, name: str, zeros: tuple[int, ...]) -> tuple[int, ...]:
        return reduce(added, (tuple(map(int, part(name)[: len(zeros)])) for part in parts), zeros)

    return DayTally(
        legs=tuple(map(counted, fights, empty.legs)),
        arrivals=tuple(map(counted, entries, empty.arrivals)),
        cures=total(camps, "used", empty.cures),
        dead=total(entries, "dead_at_end", empty.dead),
        party_deaths=sum(int(entry("party_deaths")) for entry in entries),
        dice=sum(int(camp("dice")) for camp in camps),
    )
