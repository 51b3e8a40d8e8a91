"""One fight, packed for its edition's kernel, which plays it as plain Python or compiled."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from souboj.abilities.either import AnyFight
from souboj.forecast.kernel.records import (
    UnsupportedError,
    Words,
    changing_parts,
    changing_spans,
    check_room,
    flatten,
    padded,
)
from souboj.forecast.kernel.shelf import Shelf, shelf_of
from souboj.forecast.kernel.sources import part_of, roots_of
from souboj.forecast.readable import Start, no_fights
from souboj.forecast.results import Tally
from souboj.messages import Message

Named = TypeVar("Named", bound=NamedTuple)


@dataclass(frozen=True)
class CompiledEngine:
    edition: str
    memory: NDArray[np.void]
    spans: Words
    empty: Tally

    def play(self, seed: int, numbers: range) -> Tally:
        kernel = shelf_of(self.edition).load()
        saved = self.memory.view(np.int64)
        words = saved.copy()
        memory = words.view(self.memory.dtype)
        kernel(memory, words, saved, self.spans, signed(seed), numbers.start, numbers.stop)
        return counted(memory[0]["counts"].__getitem__, self.empty)


@dataclass(frozen=True)
class PlainEngine:
    """The kernel's own functions on ordinary objects: the same fights, with nothing to wait for."""

    edition: str
    battle: Any
    empty: Tally

    def play(self, seed: int, numbers: range) -> Tally:
        seed_dice, *steps = roots_of(self.edition).values()
        battle = padded(self.battle)
        restore = restoring(battle)
        for number in numbers:
            seed_dice(battle, seed, number)
            for step in steps:
                step(battle)
            restore()
        return counted(vars(battle.counts).__getitem__, self.empty)

    @property
    def shelf(self) -> Shelf:
        return shelf_of(self.edition)

    def compiled(self) -> CompiledEngine:
        battle = self.battle
        return CompiledEngine(self.edition, flatten(battle), changing_spans(battle), self.empty)


def prepare(start: Start, fight: AnyFight) -> PlainEngine | Message:
    """The engine for fights that open like `fight`, or why there is none."""
    edition = fight.encounter.edition
    packing = part_of(edition, "packing")
    try:
        battle = packing.pack(start, fight, packing.lore_of(fight))
        check_room(battle)
    except UnsupportedError as error:
        return error.reason
    return PlainEngine(edition, battle, no_fights(fight))


def signed(seed: int) -> int:
    return (seed + 2**63) % 2**64 - 2**63


def restoring(*battles: Any) -> Callable[[], None]:
    """A function that restores these `padded` battles to how they are now."""
    parts = [(part, part.copy()) for battle in battles for part in changing_parts(battle)]

    def restore() -> None:
        for part, saved in parts:
            if isinstance(part, dict):
                part.update(saved)
            else:
                part[:] = saved

    return restore


def counted(count_of: Callable[[str], Any], empty: Named) -> Named:
    """The kernel's sums, by the names and in the sizes of the `empty` ones."""
    return empty._make(
        tuple(map(int, count_of(name)[: len(zeros)]))
        if isinstance(zeros, tuple)
        else int(count_of(name))
        for name, zeros in empty._asdict().items()
    )
