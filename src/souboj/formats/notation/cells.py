"""Any value of a profile as one line of text, and back.

A table is `meče 2, štít 1`, and a list of tables has semicolons between them.
"""

import re
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any, get_args

from souboj.core.present import Now
from souboj.language import words
from souboj.language.values import is_written_as_text, key_word, read_value
from souboj.language.writing import write_table
from souboj.messages import Message, msg
from souboj.text import check_length, fold, unknown

_COMMA = re.compile(r"(?<![0-9]),|,(?![0-9])")
_LONGEST_KEY = 4  # in words


def read_cell(raw: object, kind: Any) -> Any:
    table = _table_in(kind)
    if isinstance(raw, str) and table:
        tables = [_pairs(part, table) for part in raw.split(";") if part.strip()]
        raw = tables if table is not kind else {k: v for pairs in tables for k, v in pairs.items()}
    return read_value(raw, kind)


def holds_tables(kind: Any) -> bool:
    return _table_in(kind) is not None


@cache
def _table_in(kind: Any) -> type | None:
    inner = () if is_written_as_text(kind) else (kind, *get_args(kind))
    return next((part for part in inner if isinstance(part, type) and is_dataclass(part)), None)


def _pairs(text: str, table: type) -> dict[str, str]:
    """A piece that begins with no key continues the value before it."""
    check_length(text)
    keys = [key_word(field.name) for field in fields(table)]
    known = words.lexicon((key, key.id) for key in keys)
    pairs: dict[str, str] = {}
    for piece in filter(str.strip, _COMMA.split(text)):
        parts = re.sub("[:=]", " ", piece, count=1).split()
        heads = range(min(len(parts) - 1, _LONGEST_KEY), 0, -1)
        if size := next((n for n in heads if fold(" ".join(parts[:n])) in known), 0):
            pairs[known[fold(" ".join(parts[:size]))]] = " ".join(parts[size:])
        elif pairs:
            pairs[next(reversed(pairs))] += "," + piece
        else:
            raise unknown(piece.strip(), msg("key"), keys)
    return pairs


def spoken(value: Any, kind: Any) -> object:
    """What a `Speaker` says as the text that `read_cell` reads."""
    if isinstance(value, str) and not isinstance(value, Enum):
        return value.replace("\n", " ")
    if isinstance(value, Now):  # no cell holds it, so this is only for a preview
        return tuple(map(key_word, write_table(value)))
    if not holds_tables(kind):
        return value
    return _joined(
        [_spoken_table(t) for t in (value if isinstance(value, tuple) else [value])], "; "
    )


def _spoken_table(table: Any) -> Message:
    given = write_table(table) or [fields(table)[-1].name]  # never nothing, which is no table
    return _joined([_joined([key_word(key), getattr(table, key)], " ") for key in given], ", ")


def _joined(parts: Sequence[object], separator: str) -> Message:
    named = {f"part{position}": part for position, part in enumerate(parts)}
    return Message(separator.join(f"{{{name}}}" for name in named) or " ", named)
