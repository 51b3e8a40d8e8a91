"""Sentences, and how they join into the lines of the log."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import singledispatch
from typing import NamedTuple

from souboj.core.events import Event
from souboj.language.speaker import Speaker
from souboj.messages import Message


class Tone(Enum):
    HEADING = auto()
    PLAIN = auto()
    GRAVE = auto()
    ASIDE = auto()


class Sentence(NamedTuple):
    message: Message
    tone: Tone = Tone.PLAIN
    follows: bool = False
    """Goes on the line of the sentence before it."""


class Line(NamedTuple):
    parts: tuple[tuple[str, Tone], ...]

    def __str__(self) -> str:
        return " ".join(text for text, _ in self.parts)


def about(template: Message, event: object, **more: object) -> Message:
    """The template with the event's fields as its values."""
    return replace(template, params={**vars(event), **more})


def and_then(message: Message, tone: Tone = Tone.PLAIN) -> Sentence:
    return Sentence(message, tone, follows=True)


@singledispatch
def tell(_event: Event) -> Iterator[Sentence]:
    """The sentences for an event. An event with no registered function goes untold."""
    yield from ()


def narrate(events: Iterable[Event], speaker: Speaker) -> list[Line]:
    return as_lines((sentence for event in events for sentence in tell(event)), speaker)


def as_lines(sentences: Iterable[Sentence], speaker: Speaker) -> list[Line]:
    lines: list[Line] = []
    for sentence in sentences:
        part = (speaker.say(sentence.message), sentence.tone)
        if sentence.follows and lines and lines[-1].parts[0][1] is Tone.PLAIN:
            lines[-1] = Line((*lines[-1].parts, part))
        else:
            lines.append(Line((part,)))
    return lines
