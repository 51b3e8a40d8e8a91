"""The kinds of argument that a command takes. Each can be read, written back and completed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from souboj.core.commands import Given
from souboj.core.tables import Catalog
from souboj.dice.expression import Dice
from souboj.dice.notation import parse_dice
from souboj.dice.traps import find_trap, parse_trap
from souboj.dice.typed import Typed, is_typed_roll, parse_typed
from souboj.errors import InputError
from souboj.language import words
from souboj.language.commands.cursor import Cursor, missing, typeable, words_in
from souboj.language.speaker import Speaker
from souboj.language.values import key_word, options_of, read_between, read_member, read_value
from souboj.limits import LARGEST_NUMBER
from souboj.messages import Message, Word, msg
from souboj.text import clean_name, excerpt, fold, is_whole_number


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

    def write(self, value: Any, _cursor: Cursor, speaker: Speaker) -> str:
        return speaker.say(value)

    def choices(self, _cursor: Cursor) -> Iterable[object]:
        return ()

    def usage(self, speaker: Speaker) -> str:
        return speaker.say(self.placeholder)


@dataclass
class Fighter(Argument):
    placeholder: Message

    def read(self, cursor: Cursor) -> str:
        return cursor.name({name: name for name in cursor.fight.fighters}, msg("fighter"))

    def write(self, value: str, _cursor: Cursor, _speaker: Speaker) -> str:
        return typeable(value)

    def choices(self, cursor: Cursor) -> Iterable[object]:
        return cursor.fight.fighters


class Group(Argument):
    """A fighter, all the copies of one, or a whole side."""

    placeholder = msg("WHO")

    def read(self, cursor: Cursor) -> tuple[str, ...]:
        groups = self._groups(cursor)
        if name := cursor.match({fold(name): name for name in groups}, words_in):
            return groups[name]
        return cursor.name({name: (name,) for name in cursor.fight.fighters}, msg("fighter"))

    def choices(self, cursor: Cursor) -> Iterable[object]:
        return self._groups(cursor)

    @staticmethod
    def _groups(cursor: Cursor) -> dict[str, tuple[str, ...]]:
        sides: dict[str, list[str]] = {}
        copies: dict[str, list[str]] = {}
        for fighter in cursor.fight.fighters.values():
            sides.setdefault(fighter.side, []).append(fighter.name)
            copies.setdefault(fighter.profile.name, []).append(fighter.name)
        groups = {name: tuple(members) for name, members in (copies | sides).items()}
        return groups | {name: (name,) for name in cursor.fight.fighters}


class Template(Argument):
    placeholder = msg("NAME")

    def read(self, cursor: Cursor) -> str:
        return cursor.name(
            {name: name for name in self.choices(cursor)}, msg("fighter of this encounter")
        )

    def choices(self, cursor: Cursor) -> list[str]:
        return [profile.name for profile in cursor.fight.encounter.profiles]


@dataclass
class Number(Argument):
    low: int = 0
    high: int = LARGEST_NUMBER
    placeholder: Message = msg("N")

    def read(self, cursor: Cursor) -> int:
        return read_between(cursor.take(msg("a number")), self.low, self.high)

    def starts(self, cursor: Cursor) -> bool:
        return is_whole_number(cursor.peek())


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
        dice = parse_dice(cursor.take(msg("a number")))
        if not dice.pools and dice.constant < 0:
            raise InputError(msg("The amount cannot be negative."))
        return dice

    def write(self, value: Dice, _cursor: Cursor, _speaker: Speaker) -> str:
        return str(value).replace(" ", "")


class TrapNotation(Argument):
    placeholder = msg("SAVE")

    def read(self, cursor: Cursor) -> object:
        """The longest run of words that is a saving throw, since a roll may follow it."""
        ahead = replace(cursor)
        typed = ahead.take_until_keyword(msg("saving throw")).split()
        for length in range(len(typed), 1, -1):
            trap = find_trap(" ".join(typed[:length]))
            ends_in_roll = is_typed_roll(typed[length - 1]) and find_trap(
                " ".join(typed[: length - 1])
            )
            if trap and not ends_in_roll and ahead.index - cursor.index == len(typed):
                cursor.index += length
                return trap
        cursor.index = ahead.index
        return parse_trap(" ".join(typed))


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
    """One or more in a row."""

    def read(self, cursor: Cursor) -> tuple[object, ...]:
        members = [super().read(cursor)]
        while (member := cursor.match(words.enum_lexicon(self.kind))) is not None:
            members.append(member)
        return tuple(members)

    def usage(self, speaker: Speaker) -> str:
        return speaker.say(msg("ACTION…"))


@dataclass
class Written(Argument):
    """One word in a notation of its own."""

    parse: Callable[[str], object]
    placeholder: Message

    def read(self, cursor: Cursor) -> object:
        return self.parse(cursor.take(msg("a value")))


@dataclass
class Listed(Argument):
    """A weapon, a spell or the like. A name that is not listed is left for the rules to judge."""

    catalog: Callable[[Any], Catalog[Any]]
    placeholder: Message

    def read(self, cursor: Cursor) -> str:
        catalog = self.catalog(cursor.fight.world)
        if row := cursor.match(catalog.by_spelling):
            return str(row.id)
        return FreeName().read(cursor)

    def write(self, value: str, cursor: Cursor, speaker: Speaker) -> str:
        row = self.catalog(cursor.fight.world).rows.get(value)
        return speaker.say(row.name) if row else f'"{value}"'

    def choices(self, cursor: Cursor) -> Iterable[object]:
        return [row.name for row in self.catalog(cursor.fight.world).rows.values()]


class FreeName(Argument):
    """Words up to a number, a keyword or a fighter's name; or anything in quotes."""

    placeholder = msg("NAME")

    def read(self, cursor: Cursor) -> str:
        is_quoted = not cursor.at_end and cursor.tokens[cursor.index].quoted
        taken = [cursor.take(msg("name"))]
        names = {fold(name): name for name in cursor.fight.fighters}
        while not (
            is_quoted or cursor.at_end or cursor.at_keyword or is_whole_number(cursor.peek())
        ):
            if replace(cursor).match(names):
                break
            taken.append(cursor.take(msg("name")))
        return clean_name(" ".join(taken))

    def write(self, value: str, _cursor: Cursor, _speaker: Speaker) -> str:
        return f'"{value}"' if " " in value else value


class Side(FreeName):
    def read(self, cursor: Cursor) -> str:
        return cursor.match({fold(side): side for side in cursor.fight.sides}) or super().read(
            cursor
        )

    def choices(self, cursor: Cursor) -> Iterable[object]:
        return cursor.fight.sides


class EffectName(FreeName):
    def read(self, cursor: Cursor) -> str:
        known = words.lexicon(
            (Word(name), name) for name in (*cursor.edition.conditions, "modifier")
        )
        whole = replace(cursor)
        text = super().read(whole)
        if (name := cursor.match(known)) and cursor.index >= whole.index:
            return name
        cursor.index = whole.index
        return text

    def choices(self, cursor: Cursor) -> Iterable[object]:
        return map(Word, cursor.edition.conditions)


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
        cause = msg("“{text}” is not a known {kind}.", text=excerpt(cursor.peek()), kind=msg("key"))
        raise InputError(cause, got=cursor.peek(), choices=map(key_word, settings))


@dataclass
class ForEach(Argument):
    """A group and what holds for each of its members: `Skřet 4`, `Mu melee`."""

    value: Argument
    pair: Callable[[str, Any], object]

    def read(self, cursor: Cursor) -> list[object]:
        start = cursor.index
        names = Group().read(cursor)
        if not self.value.starts(cursor) and cursor.index > start + 1:
            # In `initiative Skřet 2` the number is the roll, although there is a Skřet 2.
            shorter = replace(cursor, tokens=cursor.tokens[: cursor.index - 1], index=start)
            if Group().starts(shorter) and self.value.starts(
                replace(cursor, index=cursor.index - 1)
            ):
                names = Group().read(shorter)
                cursor.index = shorter.index
        value = self.value.read(cursor)
        return [self.pair(name, value) for name in names]

    def starts(self, cursor: Cursor) -> bool:
        return not cursor.at_end

    def write(self, value: Any, cursor: Cursor, speaker: Speaker) -> str:
        name, item = (value.who, value) if isinstance(value, Given) else value
        return f"{typeable(str(name))} {self.value.write(item, cursor, speaker)}"

    def choices(self, cursor: Cursor) -> Iterable[object]:
        return [*Group().choices(cursor), *self.value.choices(cursor)]

    def usage(self, speaker: Speaker) -> str:
        return f"{Group().usage(speaker)} {self.value.usage(speaker)}"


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
