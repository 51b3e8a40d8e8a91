"""Viability (životaschopnost): a creature's level and the dice of its life."""

import re
from dataclasses import dataclass

from souboj.dice.expression import Dice, simple
from souboj.dice.notation import dice_of_range, parse_dice
from souboj.errors import InputError
from souboj.messages import msg
from souboj.text import excerpt, plain

_LEVELS = re.compile(r"([0-9]{1,3})(?: ?([+-]) ?([0-9]{1,4}))?")
_LIFE_RANGE = re.compile(
    r"(?:(?:½|1/2) ?)?\(?([0-9]{1,3}) ?(?:-|nebo|az) ?([0-9]{1,3})(?: (?:ziv\w*|zt|life))?\)?"
)
_LIFE_DIE = 8  # the book's k10, rerolling 9 and 10


@dataclass(frozen=True, slots=True)
class Viability:
    level: int
    life: Dice
    text: str

    def __str__(self) -> str:
        return self.text


def parse_viability(text: str) -> Viability:
    """`3+2` is 3k8+2. Tiny creatures give a range of life, or dice, and count as level 1."""
    source = plain(text)
    shown = excerpt(" ".join(text.split()))
    span = _LIFE_RANGE.fullmatch(source)
    if span and int(span[1]) < int(span[2]):
        return Viability(1, dice_of_range(int(span[1]), int(span[2])), shown)
    if source in ("½", "1/2"):
        return Viability(1, simple(1, _LIFE_DIE // 2), shown)
    if levels := _LEVELS.fullmatch(source):
        count, extra = int(levels[1]), int((levels[2] or "") + (levels[3] or "0"))
        return Viability(
            max(1, count), simple(count, _LIFE_DIE, extra) if count else Dice((), extra), shown
        )
    if "k" in source or "d" in source:
        return Viability(1, parse_dice(text), shown)
    cause = msg("“{text}” is not a viability. Write, say, 3, 3+2 or 1–4.", text=shown)
    raise InputError(cause)
