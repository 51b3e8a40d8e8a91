"""The kinds of argument that a command takes. Each can be read, written back and completed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from souboj.core.commands import Given
from souboj.core.hexmap.geometry import Hex, written
from souboj.dice import traps
from souboj.dice.expression import Dice
from souboj.dice.notation import parse_dice
from souboj.dice.typed import Typed, is_typed_roll, parse_typed
from souboj.errors import InputError
from souboj.language import words
from souboj.language.commands.cursor import HEX, Cursor, Token, missing, tokenize
from souboj.language.speaker import Speaker
from souboj.language.values import key_word, options_of, read_between, read_member, read_value
from souboj.limits import LARGEST_NUMBER
from souboj.messages import Message, Word, msg
from souboj.text import excerpt, is_whole_number, plain, unknown, whole_number

_SIGNS = ("+", "-")


class Argument(ABC):
    placeholder: Message

    @abstractmethod
    def read(self, cursor: Cursor) -> object: ...

    def starts(self, cursor: Cursor) -> bool:
        """Whether the next word can be this argument, when no keyword announces it."""
        try:
            self.read(replace(cursor))
        except InputError:
            return False
        return True

    def tokens(self, text: str) -> list[Token]:
        """Split the text of a form's field into words."""
        return tokenize(text)

    def write(self, value: Any, _cursor: Cursor, speaker: Speaker) -> str:
        return speaker.say(value)

    def choices(self, _cursor: Cursor) -> Iterable[object]:
        return ()

    def usage(self, speaker: Speaker) -> str:
        return speaker.say(self.placeholder)


@dataclass
class Number(Argument):
    low: int = 0
    high: int = LARGEST_NUMBER
    placeholder: Message = msg("N")

    def read(self, cursor: Cursor) -> int:
        return read_between(cursor.take(msg("a number")), self.low, self.high)

    def starts(self, cursor: Cursor) -> bool:
        return is_whole_number(cursor.peek())


class Coordinates(Argument):
    placeholder = msg("Q,R")

    def read(self, cursor: Cursor) -> Hex:
        text = cursor.take(msg("a hex"))
        if not (match := HEX.fullmatch(text)):
            raise InputError(msg("“{text}” is not a hex. Type one as 3,-1.", text=excerpt(text)))
        return whole_number(match[1]), whole_number(match[2])

    def starts(self, cursor: Cursor) -> bool:
        return HEX.fullmatch(cursor.peek()) is not None

    def write(self, value: Hex, _cursor: Cursor, _speaker: Speaker) -> str:
        return written(value)


@dataclass
class Roll(Argument):
    purpose: str
    placeholder: Message = msg("ROLL")

    def read(self, cursor: Cursor) -> Given:
        return Given(self.purpose, parse_typed(cursor.take(msg("roll"))))

    def starts(self, cursor: Cursor) -> bool:
        return is_typed_roll(cursor.peek())

    def write(self, value: Given, _cursor: Cursor, _speaker: Speaker) -> str:
        return str(value.typed)


class Amount(Argument):
    """A number, or dice to be rolled."""

    placeholder = msg("N|DICE")

    def read(self, cursor: Cursor) -> Dice:
        text = cursor.take(msg("a number"))
        while plain(cursor.peek()).startswith(_SIGNS) or text.endswith((" +", "-")):
            text += " " + plain(cursor.take(msg("a number")))
        dice = parse_dice(text)
        if not dice.pools and dice.constant < 0:
            raise InputError(msg("The amount cannot be negative."))
        return dice

    def write(self, value: Dice, _cursor: Cursor, _speaker: Speaker) -> str:
        return str(value).replace(" ", "")


@dataclass
class TrapNotation(Argument):
    notation: traps.Notation = traps.CLASSIC
    placeholder = msg("SAVE")

    def read(self, cursor: Cursor) -> object:
        """The longest run of words that is a saving throw, since a roll may follow it."""
        ahead, find = replace(cursor), self.notation.find
        typed = ahead.take_until_keyword(msg("saving throw")).split()
        for length in range(len(typed), 1, -1):
            trap = find(" ".join(typed[:length]))
            ends_in_roll = is_typed_roll(typed[length - 1]) and find(" ".join(typed[: length - 1]))
            if trap and not ends_in_roll and ahead.index - cursor.index == len(typed):
                cursor.index += length
                return trap
        cursor.index = ahead.index
        return self.notation.parse(" ".join(typed))


@dataclass
class Choice(Argument):
    kind: type[Enum]

    def read(self, cursor: Cursor) -> object:
        member = cursor.match(words.enum_lexicon(self.kind))
        if member is not None:
            return member
        if cursor.at_end:
            raise missing(msg("a choice"), self.kind)
        return read_member(cursor.peek(), self.kind)

    def choices(self, _cursor: Cursor) -> Iterable[object]:
        return self.kind

    def usage(self, speaker: Speaker) -> str:
        return (
            "|".join(map(speaker.say, self.kind))
            if len(self.kind) < 10
            else speaker.say(msg("TYPE"))
        )


class Choices(Choice):
    """One or more of an enum's members, typed one after another."""

    def read(self, cursor: Cursor) -> tuple[object, ...]:
        members = [super().read(cursor)]
        while (member := cursor.match(words.enum_lexicon(self.kind))) is not None:
            members.append(member)
        return tuple(members)

    def usage(self, speaker: Speaker) -> str:
        return speaker.say(msg("ACTION…"))


@dataclass
class Written(Argument):
    """One word that `parse` reads."""

    parse: Callable[[str], object]
    placeholder: Message

    def read(self, cursor: Cursor) -> object:
        return self.parse(cursor.take(msg("a value")))


class Setting(Argument):
    placeholder = msg("KEY VALUE")

    def read(self, cursor: Cursor) -> tuple[str, object]:
        key = self._key(cursor)
        return key, read_value(
            cursor.take_until_keyword(msg("a value")), cursor.edition.settings[key]
        )

    def write(self, value: tuple[str, object], _cursor: Cursor, speaker: Speaker) -> str:
        return f"{speaker.say(key_word(value[0]))} {speaker.say(value[1])}"

    def choices(self, cursor: Cursor) -> Iterable[object]:
        settings = cursor.edition.settings
        with suppress(InputError):
            return options_of(settings[self._key(replace(cursor))])
        return map(key_word, settings)

    @staticmethod
    def _key(cursor: Cursor) -> str:
        settings = cursor.edition.settings
        if key := cursor.match(words.lexicon((key_word(key), key) for key in settings)):
            return key
        if cursor.at_end:
            raise missing(msg("key"), map(key_word, settings))
        raise unknown(cursor.peek(), msg("key"), map(key_word, settings))


@dataclass
class Scoped(Argument):
    """A number that applies to one kind of roll."""

    scope: Enum
    placeholder: Message = msg("N")

    def read(self, cursor: Cursor) -> tuple[Enum, int]:
        return self.scope, Number(-999, 999).read(cursor)

    def write(self, value: tuple[Enum, int], _cursor: Cursor, _speaker: Speaker) -> str:
        return str(value[1])


class Reply(Argument):
    """A roll, or one of the waiting question's options."""

    placeholder = msg("ANSWER")

    def read(self, cursor: Cursor) -> Typed | str:
        waiting = cursor.fight.waiting
        options = (
            [option for question in waiting.questions for option in question.options]
            if waiting
            else []
        )
        known = words.lexicon(
            (words.word_of(o) if isinstance(o, Enum) else Word(o), o) for o in options
        )
        if option := cursor.match(known):
            return option
        text = cursor.take(msg("a value"))
        return parse_typed(text) if is_typed_roll(text) or not options else text
