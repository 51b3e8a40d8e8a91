"""One fight, packed for its edition's kernel, which plays it as plain Python or compiled."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from souboj.core.fight import AnyFight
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
        signed_seed = (seed + 2**63) % 2**64 - 2**63
        kernel(memory, words, saved, self.spans, signed_seed, numbers.start, numbers.stop)
        return _tally(lambda name: memory[0]["counts"][name].tolist(), self.empty)


@dataclass(frozen=True)
class PlainEngine:
    """The kernel's own functions on ordinary objects: the same fights, with nothing to wait for."""

    edition: str
    battle: Any
    empty: Tally

    def play(self, seed: int, numbers: range) -> Tally:
        seed_dice, play, count_fight = roots_of(self.edition).values()
        battle = padded(self.battle)
        parts = [(part, part.copy()) for part in changing_parts(battle)]
        for number in numbers:
            seed_dice(battle, seed, number)
            play(battle)
            count_fight(battle)
            for part, saved in parts:
                if isinstance(part, dict):
                    part.update(saved)
                else:
                    part[:] = saved
        return _tally(vars(battle.counts).__getitem__, self.empty)

    @property
    def shelf(self) -> Shelf:
        return shelf_of(self.edition)

    def compiled(self) -> CompiledEngine:
        battle = self.battle
        return CompiledEngine(self.edition, flatten(battle), changing_spans(battle), self.empty)


def prepare(start: Start, fight: AnyFight) -> PlainEngine | Message:
    """The engine for fights that open like `fight`, or why there is none."""
    edition = fight.encounter.edition
    try:
        battle = part_of(edition, "packing").pack(start, fight)
        check_room(battle)
    except UnsupportedError as error:
        return error.reason
    return PlainEngine(edition, battle, no_fights(fight))


def _tally(count_of: Callable[[str], Any], empty: Tally) -> Tally:
    sums: list[Any] = [
        tuple(count_of(name)[: len(zeros)]) if isinstance(zeros, tuple) else count_of(name)
        for name, zeros in empty._asdict().items()
    ]
    return Tally(*sums)
