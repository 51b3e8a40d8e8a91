"""How a verb is declared. Parsing, spelling, completion and help all come from that one place."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from souboj.core.commands import Command, Given
from souboj.core.rules import on_turn
from souboj.dice.typed import Typed, parse_typed
from souboj.errors import InputError, in_field, located
from souboj.language import words
from souboj.language.commands.arguments import Argument, Choice, Roll, Scoped
from souboj.language.commands.cursor import Cursor
from souboj.language.commands.names import AbilityName, Fighter, FreeName, Group, Listed
from souboj.language.speaker import Speaker
from souboj.messages import Message, Word, msg
from souboj.text import excerpt, fold, nearest


@dataclass(frozen=True)
class Slot:
    """Fills one field of the command. With a keyword and no argument it is a flag."""

    field: str
    argument: Argument | None = None
    keyword: str | None = None
    required: bool = False
    repeats: bool = False
    ignored: bool = False
    """Part of the shared language that this edition has no use for."""
    needs_map: bool = False

    @property
    def name(self) -> str:
        """The name of this slot's field in a form."""
        return (
            f"{self.argument.purpose}_roll"
            if isinstance(self.argument, Roll)
            else self.keyword or self.field
        )


def need(field: str, argument: Argument, *, repeats: bool = False) -> Slot:
    return Slot(field, argument, required=True, repeats=repeats)


def may(field: str, argument: Argument, *, repeats: bool = False) -> Slot:
    return Slot(field, argument, repeats=repeats)


def option(
    keyword: str, argument: Argument, field: str | None = None, *, repeats: bool = False
) -> Slot:
    return Slot(field or keyword, argument, keyword, repeats=repeats)


def on_map(slot: Slot) -> Slot:
    """A form offers it only in a fight with a map."""
    return replace(slot, needs_map=True)


def flag(keyword: str) -> Slot:
    return Slot(keyword, keyword=keyword)


def roll(purpose: str, keyword: str | None = None, *, repeats: bool = False) -> Slot:
    return Slot("rolls", Roll(purpose), keyword, repeats=repeats)


WHO = need("who", Fighter(msg("WHO")))
ANYONE = need("fighters", Group())
"""`WHO`, where a group will do too."""
TARGET = need("target", Fighter(msg("TARGET")))


def _out_of_place(cursor: Cursor, choices: Iterable[object] = ()) -> InputError:
    cause = msg("“{text}” does not belong here.", text=excerpt(cursor.peek()))
    return InputError(cause, got=cursor.peek(), choices=choices)


def _swallows_a_name(slots: tuple[Slot, ...], cursor: Cursor) -> bool:
    """Whether the first slot takes free text and would read a fighter's name as its own value."""
    argument = slots[0].argument if slots else None
    return isinstance(argument, FreeName | Listed | AbilityName) and argument.begins_with_a_name(
        cursor
    )


def _filled(slot: Slot, boxes: Iterable[str]) -> list[str]:
    """The texts that were typed. A blank before a typed roll stays, since rolls go by order."""
    texts = list(boxes)
    while texts and not texts[-1].strip():
        texts.pop()
    if isinstance(slot.argument, Roll):
        return [text.strip() or str(Typed()) for text in texts]
    return [text for text in texts if text.strip()]


def _of_their_owners(
    slot: Slot, purpose: str, owners: list[str], boxes: Iterable[str]
) -> Iterator[Given]:
    """Rolls that carry their owner's name, so that none passes to another fighter.

    Each owner's are reversed, because the last is taken first.
    """
    texts: dict[str, list[str]] = {}
    for who, text in zip(owners, boxes, strict=False):
        texts.setdefault(who, []).append(text)
    for who, own in texts.items():
        yield from (Given(purpose, parse_typed(text), who) for text in _filled(slot, own)[::-1])


@dataclass(frozen=True)
class Verb:
    word: str
    shorts: tuple[str, ...]
    command: type[Command]
    about: Message
    slots: tuple[Slot, ...] = ()
    """Required ones in their order; the others follow in any order."""
    for_all: bool = False
    """A group or a side may stand for the fighter."""

    def parse(self, cursor: Cursor) -> dict[str, Any]:
        """The fields of the command. The fighter on turn may be left out."""
        cursor.keywords = self._keywords()
        try:
            return self._parse(cursor_copy := replace(cursor), self.slots, {})
        except InputError as error:
            rest = tuple(slot for slot in self.slots if slot is not WHO and slot is not ANYONE)
            if rest == self.slots:
                raise
            try:
                values = self._parse(retry := replace(cursor), rest, {})
            except InputError:
                is_mistyped_name = error.got == cursor.peek() and nearest(
                    error.got, cursor.fight.fighters
                )
                if retry.index > cursor_copy.index and not is_mistyped_name:
                    raise
                raise error from None
            if _swallows_a_name(rest, cursor):
                raise
            who = on_turn(cursor.fight)
            return {**values, **({"who": who} if WHO in self.slots else {"fighters": (who,)})}

    def fill(self, cursor: Cursor, given: Callable[[str], Iterable[str]]) -> dict[str, Any]:
        """The fields of the command from a form, which gives each slot's texts by its name."""
        values: dict[str, Any] = {}
        for slot in self.form_slots:
            if isinstance(slot.argument, Roll) and (owners := list(given(f"{slot.name}_of"))):
                with in_field(slot.name):
                    named = _of_their_owners(slot, slot.argument.purpose, owners, given(slot.name))
                    values["rolls"] = (*values.get("rolls", ()), *named)
                continue
            texts = _filled(slot, given(slot.name))
            if slot.argument is None and texts == ["no"]:  # a box that was ticked, and is not
                continue
            for text in texts or ([""] if slot.required else []):
                with in_field(slot.name):
                    tokens = slot.argument.tokens(text) if slot.argument and text else []
                    self._fill(slot, own := replace(cursor, tokens=tokens, index=0), values)
                    if not own.at_end:
                        raise _out_of_place(own)
        return values

    @cached_property
    def form_slots(self) -> tuple[Slot, ...]:
        """One slot for each field of the form.

        A roll that may be typed in two ways has one field.
        """
        by_name: dict[str, Slot] = {}
        for slot in self.slots:
            by_name.setdefault(slot.name, slot)
        return tuple(by_name.values())

    def _parse(
        self, cursor: Cursor, slots: tuple[Slot, ...], values: dict[str, Any]
    ) -> dict[str, Any]:
        optional = [slot for slot in slots if not slot.required or slot.repeats]
        leading = [
            slot for slot in slots[:1] if not slot.required and any(s.required for s in slots)
        ]
        for slot in leading:  # add 5 skřet
            optional.remove(slot)
            if slot.argument and slot.argument.starts(cursor):
                self._fill(slot, cursor, values)
        for slot in slots:
            if slot.required:
                self._fill(slot, cursor, values)
        while not cursor.at_end:
            slot = self._next_slot(cursor, optional)
            self._fill(slot, cursor, values)
            if not slot.repeats:
                optional.remove(slot)
        return values

    def _next_slot(self, cursor: Cursor, slots: list[Slot]) -> Slot:
        if slot := cursor.match(words.lexicon((Word(s.keyword), s) for s in slots if s.keyword)):
            return slot
        for slot in slots:
            if not slot.keyword and slot.argument and slot.argument.starts(cursor):
                return slot
        raise _out_of_place(cursor, self._choices(cursor, slots))

    def _fill(self, slot: Slot, cursor: Cursor, values: dict[str, Any]) -> None:
        if slot.argument is None:
            values[slot.field] = True
            return
        read = [self._read(slot, slot.argument, cursor)]
        while slot.keyword and slot.repeats and slot.argument.starts(cursor):
            read.append(self._read(slot, slot.argument, cursor))
        if slot.ignored:
            return
        if slot.repeats or slot.field in ("rolls", "modifiers"):
            items = (
                item for value in read for item in (value if isinstance(value, list) else [value])
            )
            values[slot.field] = (*values.get(slot.field, ()), *items)
        elif isinstance(slot.argument, Group):  # a form lists a group's members one by one
            values[slot.field] = values.get(slot.field, ()) + read[0]
        else:
            values[slot.field] = read[0]

    @staticmethod
    def _read(slot: Slot, argument: Argument, cursor: Cursor) -> object:
        if slot.keyword is None:
            return argument.read(cursor)
        with located(Word(slot.keyword)):
            return argument.read(cursor)

    def _keywords(self) -> set[str]:
        known = {
            fold(s)
            for slot in self.slots
            if slot.keyword
            for s in words.spellings(Word(slot.keyword))
        }
        bare = (slot.argument for slot in self.slots if not slot.keyword and not slot.required)
        return known.union(*(words.enum_lexicon(a.kind) for a in bare if isinstance(a, Choice)))

    @staticmethod
    def _choices(cursor: Cursor, slots: list[Slot]) -> Iterator[object]:
        for slot in slots:
            if slot.keyword and not slot.ignored:
                yield Word(slot.keyword)
            elif slot.argument:
                yield from slot.argument.choices(cursor)

    def completions(self, cursor: Cursor) -> list[object]:
        """Whatever can follow the words under the cursor."""
        cursor.keywords = self._keywords()
        found: list[object] = []
        for slot in self.slots:
            if slot.required and slot.argument:
                before = replace(cursor)
                try:
                    slot.argument.read(cursor)
                except InputError:
                    found = list(slot.argument.choices(before))
                    if slot is not TARGET or cursor.fight.turn is None:
                        return found
                    break  # the one name so far may be the target of the fighter on turn
        last = fold(cursor.tokens[-1].text)
        for slot in self.slots:
            if (
                slot.keyword
                and slot.argument
                and last in words.lexicon([(Word(slot.keyword), slot)])
            ):
                return list(slot.argument.choices(cursor))
        return [
            *found,
            *self._choices(cursor, [s for s in self.slots if not s.required or s.repeats]),
        ]

    def spell(self, command: Command, cursor: Cursor, speaker: Speaker) -> str:
        """Text that parses back to the command."""
        parts = [("!" if command.ruling else "") + speaker.say(Word(self.word))]
        for slot in self.slots:
            for value in () if slot.ignored else self._values(slot, command):
                parts += [speaker.say(Word(slot.keyword))] if slot.keyword else []
                parts += [slot.argument.write(value, cursor, speaker)] if slot.argument else []
        return " ".join(parts)

    def _values(self, slot: Slot, command: Command) -> list[object]:
        value, argument = getattr(command, slot.field), slot.argument
        if isinstance(argument, Roll):
            is_first = slot is next(s for s in self.slots if s.argument == argument)
            return [given for given in value if given.purpose == argument.purpose and is_first]
        if isinstance(argument, Scoped):
            return [pair for pair in value if pair[0] is argument.scope]
        if slot.field == "rolls":  # of initiative, each with a name
            return [given for given in value if given.who]
        if slot.repeats:
            return list(value)
        default = next(field.default for field in fields(command) if field.name == slot.field)
        return [] if value == default and not slot.required else [value]

    def usage(self, speaker: Speaker) -> str:
        parts = [speaker.say(Word(self.word))]
        for slot in self.slots:
            keyword = speaker.say(Word(slot.keyword)) if slot.keyword else ""
            text = f"{keyword} {slot.argument.usage(speaker) if slot.argument else ''}".strip()
            if not slot.ignored:
                parts.append(
                    (text if slot.required else f"[{text}]")
                    + ("…" if slot.repeats and not slot.keyword else "")
                )
        return " ".join(parts)
