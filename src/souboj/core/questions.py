"""A command that has stopped to ask."""

from dataclasses import dataclass
from typing import NamedTuple

from souboj.core.commands import Command
from souboj.dice.expression import Dice
from souboj.dice.typed import Typed


class Topic(NamedTuple):
    """What is asked and of whom; `nth` tells apart two such questions in one command."""

    purpose: str
    who: str
    nth: int


@dataclass(frozen=True, slots=True)
class Question:
    """Asks for a roll of `dice`, or else for one of the `options`."""

    id: int
    topic: Topic
    dice: Dice | None = None
    options: tuple[str, ...] = ()


Answers = tuple[tuple[Topic, Typed | str], ...]


@dataclass(frozen=True, slots=True)
class Waiting:
    """Once no question is left, the command is decided again from its start with the answers."""

    command: Command
    questions: tuple[Question, ...]
    answers: Answers = ()
