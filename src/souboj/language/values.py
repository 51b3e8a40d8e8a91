"""Reading what users wrote into typed values, by the annotations of a dataclass.

Keys and values may be Czech or English, in any letter case, with or without diacritics.
"""

import re
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum, EnumType
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from souboj.core.schema import Between, Parsed
from souboj.errors import AmbiguousError, InputError, LimitError, located
from souboj.language import words
from souboj.limits import COMMAND_CHARACTERS, ITEMS_IN_LIST, LARGEST_NUMBER
from souboj.messages import Word, msg
from souboj.text import (
    check_length,
    clean_name,
    excerpt,
    fold,
    plain,
    too_large,
    unknown,
    whole_number,
)

T = TypeVar("T")
E = TypeVar("E", bound=Enum)
_BONUS = re.compile(r"(?<=[0-9]) ?[/(] ?(?:[+-][0-9]{1,2}|0)\)?$")


def key_word(key: str) -> Word:
    return Word(key, "key")


@cache
def _key_lexicon(keys: tuple[str, ...]) -> dict[str, str]:
    # The books call the range of a spell or an area by the word for a weapon's reach.
    borrowed = [(key_word("reach"), "range")] if "radius" in keys else []
    return words.lexicon((*borrowed, *((key_word(key), key) for key in keys)))


def english_keys(raw: object, keys: tuple[str, ...]) -> dict[str, object]:
    """The table with its keys in English, and without those that were left blank."""
    if not isinstance(raw, Mapping):
        raise InputError(msg("A table of keys and values belongs here."))
    known = _key_lexicon(keys)
    typed: dict[str, str] = {}
    for text in raw:
        key = known.get(fold(text[:COMMAND_CHARACTERS]))
        if key is None:
            raise unknown(text, msg("key"), map(key_word, keys))
        if key in typed:
            raise AmbiguousError(
                msg(
                    "“{one}” and “{other}” are the same key.",
                    one=excerpt(typed[key]),
                    other=excerpt(text),
                )
            )
        typed[key] = text
    return {key: raw[text] for key, text in typed.items() if not _is_blank(raw[text])}


def _is_blank(raw: object) -> bool:
    if not isinstance(raw, str):
        return raw is None
    return not raw[:1].isalnum() and plain(raw[:COMMAND_CHARACTERS]) in ("", "-")


@cache
def _schema(kind: type) -> dict[str, Any]:
    return {field.name: field for field in fields(kind)}


@cache
def _required(kind: type) -> list[str]:
    return [field.name for field in fields(kind) if field.default is MISSING]


def read_table(raw: object, kind: type[T]) -> T:
    schema = _schema(kind)  # type: ignore[arg-type]
    given = {}
    for key, value in english_keys(raw, tuple(schema)).items():
        with located(key_word(key)):
            given[key] = read_value(value, schema[key].type)
    for key in _required(kind):  # type: ignore[arg-type]
        if key not in given:
            raise InputError(msg("The key {key} is missing.", key=key_word(key)))
    made: T = getattr(kind, "from_keys", kind)(**given)
    return made


def read_value(raw: object, kind: Any) -> Any:
    origin = get_origin(kind)
    if origin in (Union, UnionType):
        return _read_either(raw, [option for option in kind.__args__ if option is not NoneType])
    if origin is Annotated:
        return _read_marked(raw, kind.__metadata__[0])
    if origin is tuple:
        return _read_list(raw, kind.__args__)
    if is_dataclass(kind) and isinstance(kind, type):
        return _checked(read_table(raw, kind))
    if kind is bool:
        return read_flag(_text(raw))
    if kind is str:
        return clean_name(_text(raw))
    return read_member(_text(raw), kind)


def _checked(record: T) -> T:
    """The record, after its own `check`, if it has one, has found nothing wrong."""
    getattr(record, "check", bool)()
    return record


def options_of(kind: Any) -> list[object]:
    """The values of a type that has just a few."""
    if kind is bool:
        return [True, False]
    if isinstance(kind, type) and issubclass(kind, Enum):
        return list(kind)
    return [option for argument in get_args(kind) for option in options_of(argument)]


def item_type(kind: Any) -> Any:
    """The type of the items of a tuple type; None for any other type."""
    return get_args(kind)[0] if get_origin(kind) is tuple else None


def is_written_as_text(kind: Any) -> bool:
    """Whether the type has a notation of its own."""
    return any(isinstance(part, Parsed) or is_written_as_text(part) for part in get_args(kind))


def read_flag(text: str) -> bool:
    flag = words.lexicon(((Word("yes"), True), (Word("no"), False))).get(fold(text))
    if flag is None:
        raise _not_a_choice(text, (Word("yes"), Word("no")))
    return flag


def read_member(text: str, kind: type[E]) -> E:
    member = words.enum_lexicon(kind).get(fold(text))
    if not isinstance(member, kind):
        raise _not_a_choice(text, tuple(kind))
    return member


def read_between(text: str, low: int, high: int) -> int:
    value = whole_number(text.removesuffix("%"))
    if not low <= value <= high:
        raise InputError(
            msg(
                "{n} is not between {low} and {high}; the nearest allowed is {nearest}.",
                n=value,
                low=low,
                high=high,
                nearest=min(max(value, low), high),
            )
        )
    return value


def _not_a_choice(text: str, choices: tuple[object, ...]) -> InputError:
    return InputError(
        msg("“{text}” is not one of the choices.", text=excerpt(text)), got=text, choices=choices
    )


def _text(raw: object, longest: int = COMMAND_CHARACTERS) -> str:
    if not isinstance(raw, str) and isinstance(raw, Mapping | list):
        raise InputError(msg("A single value belongs here, not a list or a table."))
    if isinstance(raw, int) and abs(raw) > LARGEST_NUMBER:
        raise too_large()
    text = str(raw)
    check_length(text, longest)
    return text


def _read_either(raw: object, options: list[Any]) -> object:
    if len(options) > 1 and all(isinstance(option, EnumType) for option in options):
        text, known = _text(raw), ChainMap(*map(words.enum_lexicon, options))
        if fold(text) not in known:
            raise _not_a_choice(text, tuple(member for option in options for member in option))
        return known[fold(text)]
    if options[0] is str and len(options) > 1 and not isinstance(raw, Mapping):
        return read_value(raw, str)  # a name, where a whole table might stand
    for option in options[:-1]:
        try:
            return read_value(raw, option)
        except InputError:
            continue
    if raw is False and options == [str]:  # armor = false
        return None
    return read_value(raw, options[-1])


def _read_marked(raw: object, mark: Between | Parsed) -> object:
    if isinstance(mark, Between):
        text = _BONUS.sub("", plain(_text(raw))) if mark.with_bonus else _text(raw)
        return read_between(text, mark.low, mark.high)
    return mark.parse(_text(raw, mark.longest))


def _read_list(raw: object, kinds: tuple[Any, ...]) -> tuple[object, ...]:
    if isinstance(raw, str):
        raw = [item for item in _text(raw).replace(";", ",").split(",") if item.strip()]
    items = raw if isinstance(raw, list) else [raw]
    if len(items) > ITEMS_IN_LIST:
        raise LimitError(msg("A list may have at most {n} items.", n=ITEMS_IN_LIST))
    if kinds[-1] is Ellipsis:
        kinds = (kinds[0],) * len(items)
    if len(items) != len(kinds):
        raise InputError(msg("This list needs exactly {n} values.", n=len(kinds)))
    values = []
    for position, (item, kind) in enumerate(zip(items, kinds, strict=True), 1):
        with located(msg("item {n}", n=position)):
            values.append(read_value(item, kind))
    return tuple(values)
