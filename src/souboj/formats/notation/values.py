"""Reading a labelled value that has no notation of its own."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from souboj.errors import InputError
from souboj.formats.notation.cells import read_cell
from souboj.formats.notation.typed import shadow
from souboj.formats.notebook import Notebook, key_types, quoted
from souboj.messages import Message, msg

_LEADING_NUMBER = re.compile(
    r"(?:[+-]\s?)?(?:[0-9]{1,3}(?:\s[0-9]{3})+|[0-9]+)(?![0-9]|[.,][0-9]|\.[a-z]|\s?k[0-9%])"
)
_PER_UNIT = r"(?:za|na|pro)\skazd[a-z]{1,4}\b"
_VARIABLE = re.compile(
    rf"(?<=[0-9)])\s?(?:(?:[+-]\s?[0-9]{{1,3}}\s?(?:ziv[a-z]{{0,4}}\s)?)?{_PER_UNIT}"
    r"|[+*-]\s?\(?(?:[0-9]{1,3}\s?[x*]?\s?)?(?:[xy](?![a-z]|\s?[0-9(])|pocet\b|uroven\b))[^,;(\n]{0,80}"
)
PERSON_KEYS = ("race", "profession", "level", "weapon", "armor", "parry")


@dataclass(frozen=True)
class Value:
    label: str
    """As it was written."""
    text: str

    @property
    def words(self) -> str:
        return f"{self.label}: {self.text}"

    @cached_property
    def shadow(self) -> str:
        return shadow(self.text)


Values = Mapping[str, Value]
"""A block's values, by the key that each label means. A gap has no entry."""
Reader = Callable[[Notebook, str, Value], None]


def without_variable(notes: Notebook, value: Value) -> Value:
    """The value without a part that varies, as in `9 + 3 za každé rameno` or `6 + X`. It warns."""
    found = _VARIABLE.search(value.shadow)
    before = value.text[: found.start()] if found else ""
    if not found or before.count("(") > before.count(")"):
        return value
    notes.keep(value.words)
    notes.warn(
        msg(
            "“{text}” has a part that varies, which is not counted: {part}",
            text=quoted(value.words),
            part=quoted(value.text[slice(*found.span())]),
        )
    )
    return replace(value, text=f"{before} {value.text[found.end() :]}".strip())


def read_plain(notes: Notebook, key: str, value: Value) -> None:
    """The whole text. Outside a spreadsheet, its first line or its first number will do."""
    number, end = _LEADING_NUMBER.match(value.shadow), len(value.text)
    ends = () if notes.strict else (value.text.find("\n"), number.end() if number else -1)
    if shorter := [at for at in ends if 0 < at < end]:
        end = next((at for at in (end, *shorter) if _fits(notes, key, value.text[:at])), end)
    if notes.take(key, value.text[:end], value.words):
        notes.leave(value.text[end:], value.words)


def read_number(notes: Notebook, key: str, value: Value) -> str:
    """The number with which the text begins. Returns the rest."""
    number = _LEADING_NUMBER.match(value.shadow)
    if not number:
        unreadable(notes, key, value, "3")
        return ""
    notes.take(key, number[0], value.words)
    return value.text[number.end() :]


def unreadable(notes: Notebook, key: str, value: Value, example: str) -> None:
    cause = msg(
        "“{text}” is not understood. Write, say, {example}.",
        text=quoted(value.text),
        example=example,
    )
    notes.refuse(key, value.words, InputError(cause))


def is_person(notes: Notebook) -> bool:
    """Whether the fighter's numbers follow from body and gear, as a creature's do not."""
    return notes.has(*PERSON_KEYS)


def need_of_armed_creature(
    notes: Notebook, values: Values, keys: tuple[str, ...], why: Message
) -> None:
    """Ask for `keys` if only an attack names a weapon.

    That does not make the creature a person, whose gaps the rules would fill.
    """
    is_creature = not notes.has(*(key for key in PERSON_KEYS if key != "weapon"))
    if is_creature and values.keys().isdisjoint(("weapon", *keys)):
        notes.need(keys, why)


def fits(notes: Notebook, key: str, value: Value) -> bool:
    """Whether the text is just what an encounter file would hold."""
    return _fits(notes, key, value.text)


def _fits(notes: Notebook, key: str, text: str) -> bool:
    try:
        read_cell(text, key_types(notes.setting.edition)[key])
    except InputError:
        return False
    return True
