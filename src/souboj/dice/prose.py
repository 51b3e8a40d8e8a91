"""Finding the dice and the saving throws in a game master's notes."""

import re
from collections.abc import Iterator
from contextlib import suppress

from souboj.dice.expression import Dice
from souboj.dice.notation import parse_dice
from souboj.dice.traps import Notation, Trap
from souboj.errors import InputError

_WORDS = r"[^\W\d]{1,20}(?: ?\+ ?[^\W\d]{1,20}){0,3}"
_POOL = r"[0-9]{0,3}[kd](?:[0-9]{1,3}(?![0-9])|%)(?: ?[×x*] ?[0-9]{1,3})?(?!\w)"
_SUM = rf"{_POOL}(?: ?[+\-–−] ?(?:{_POOL}|[0-9]{{1,3}}\b)){{0,5}}(?:\+(?!\w))?"
_OUTCOME = rf"(?:{_SUM}|[^\s/,;.()]{{1,30}})"
_OUTCOMES = rf"(?: ?~ ?{_OUTCOME}(?: ?/ ?{_OUTCOME}){{0,3}})?"
# A form with a mere dash needs the word `past`, or `Obr -2` would be a saving throw.
_TRAP = re.compile(
    rf"\b(?:past [0-9]{{1,3}} ?\({_WORDS}\)"
    rf"|past {_WORDS}(?: ?[~\-–−—] ?| )[0-9]{{1,3}}\b{_OUTCOMES}"
    rf"|{_WORDS} ?~ ?[0-9]{{1,3}}\b{_OUTCOMES})",
    re.IGNORECASE,
)
_DICE = re.compile(rf"\b{_SUM}", re.IGNORECASE)

Run = tuple[str, Dice | Trap | None]
"""Some of the text, with what it can roll."""


def runs_of(text: str, notation: Notation) -> Iterator[Run]:
    """Split the text into runs. The dice of a saving throw's outcome stay in its run."""
    done = 0
    for match in _TRAP.finditer(text):
        if trap := notation.find(match[0]):
            yield from _with_dice(text[done : match.start()])
            yield match[0], trap
            done = match.end()
    yield from _with_dice(text[done:])


def _with_dice(text: str) -> Iterator[Run]:
    done = 0
    for match in _DICE.finditer(text):
        with suppress(InputError):
            dice = parse_dice(match[0])
            yield from ((text[done : match.start()], None), (match[0], dice))
            done = match.end()
    yield text[done:], None
