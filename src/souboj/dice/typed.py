"""Real dice: a roll as someone at the table types it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from souboj.dice.expression import Dice, Pool, Roll, Style, roll
from souboj.errors import InputError
from souboj.messages import Message, msg
from souboj.text import excerpt, plain, whole_number

_TYPED = re.compile(r"\?|=?-?[0-9]+|[0-9]+(?:\+[0-9]+)+")


@dataclass(frozen=True, slots=True)
class Typed:
    """Faces (`6+3`), their sum (`9`), a finished total (`=15`), or nothing (`?`): roll it."""

    numbers: tuple[int, ...] = ()
    finished: bool = False

    def __str__(self) -> str:
        return ("=" if self.finished else "") + "+".join(map(str, self.numbers)) or "?"


class UnfinishedRollError(InputError):
    """The typed dice call for one more."""

    def __init__(self, cause: Message, typed: Typed) -> None:
        super().__init__(cause, got=str(typed))
        self.typed = typed


def is_typed_roll(text: str) -> bool:
    return _TYPED.fullmatch(plain(text).replace(" ", "")) is not None


def parse_typed(text: str) -> Typed:
    if not is_typed_roll(text):
        raise InputError(
            msg(
                "“{text}” is not a roll. Type the dice (6+3), their sum (9), "
                "the finished total (=15), or ? to have it rolled.",
                text=excerpt(text),
            ),
            got=text,
        )
    source = plain(text).replace(" ", "")
    if source == "?":
        return Typed()
    numbers = tuple(whole_number(part) for part in source.removeprefix("=").split("+"))
    return Typed(numbers, finished=source.startswith("="))


def typed_roll(dice: Dice, typed: Typed) -> Roll:
    """The roll that the typed faces or sum stand for, if these dice can give it."""
    if len(typed.numbers) > 1:
        return _from_faces(dice, typed)
    (number,) = typed.numbers
    if len(dice.pools) == 1 and dice.pools[0].count == 1 and dice.pools[0].factor == 1:
        pool = dice.pools[0]
        if pool.style is Style.EXPLODING and number > 0 and number % pool.sides == 0:
            raise UnfinishedRollError(
                msg(
                    "{dice} cannot end on {n}: roll the {top} again and type both, as in {n}+3.",
                    dice=str(pool),
                    n=number,
                    top=pool.sides,
                ),
                typed,
            )
        if pool.style in (Style.PLAIN, Style.EXPLODING):
            return _from_faces(dice, typed)
    if not _can_show(dice.pools, number):
        raise _impossible(dice, typed)
    return Roll(dice, number)


def _from_faces(dice: Dice, typed: Typed) -> Roll:
    faces = _faces(dice, typed.numbers)

    def draw(sides: int) -> int:
        face = next(faces, None)
        if face is None:
            cause = msg(
                "After {typed}, {dice} needs another die. Throw it, and type it after the others.",
                dice=str(Dice(dice.pools)),
                typed=excerpt(str(typed)),
            )
            raise UnfinishedRollError(cause, typed)
        if face == 0 and sides in (10, 100):  # these dice print their top face as zeros
            return sides
        if not 1 <= face <= sides:
            raise _impossible(dice, typed)
        return face

    result = roll(dice, draw)
    if next(faces, None) is not None:
        raise _impossible(dice, typed)
    return result


def _faces(dice: Dice, numbers: Iterable[int]) -> Iterator[int]:
    """Split what an exploding die came to into its faces: 9 is a 6 and a 3."""
    explodes = len(dice.pools) == 1 and dice.pools[0].style is Style.EXPLODING
    for number in numbers:
        rest = number
        while explodes and rest > dice.pools[0].sides:
            yield dice.pools[0].sides
            rest -= dice.pools[0].sides
        yield rest


def _can_show(pools: tuple[Pool, ...], number: int) -> bool:
    """Exact for one pool; for several, whether the sum lies within their bounds."""
    if len(pools) == 1 and (pools[0].factor == 0 or number % pools[0].factor):
        return number == 0
    least, most = bounds(pools)
    return least <= number <= most


def bounds(pools: tuple[Pool, ...]) -> tuple[float, float]:
    """The least and the greatest sum, which for open dice are infinite."""
    ends = [sorted(end * pool.factor for end in _bounds(pool)) for pool in pools]
    return sum(low for low, _ in ends), sum(high for _, high in ends)


def _bounds(pool: Pool) -> tuple[float, float]:
    endless = float("inf")
    return {
        Style.PLAIN: (pool.count, pool.count * pool.sides),
        Style.HALVED: (pool.count, pool.count * ((pool.sides + 1) // 2)),
        Style.EXPLODING: (pool.count, endless),
        Style.TWO_WAY: (-endless, endless),
    }[pool.style]


def _impossible(dice: Dice, typed: Typed) -> InputError:
    cause = msg(
        "{dice} cannot show {typed}. A finished total, with all its bonuses, begins with =.",
        dice=str(Dice(dice.pools)),
        typed=excerpt(str(typed)),
    )
    return InputError(cause, got=str(typed))
