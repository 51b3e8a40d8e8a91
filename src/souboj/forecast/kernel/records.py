"""Dataclasses as the layout of flat memory, in which compiled code finds each field by name.

A field is an int, a bool, another record, or `Annotated[list[...], room]`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from souboj.messages import Message, msg

Words = NDArray[np.int64]
_WORD = np.dtype(np.int64)


class UnsupportedError(Exception):
    """The fight has something that the kernel lacks, so the readable engine must play it."""

    def __init__(self, reason: Message) -> None:
        self.reason = reason


def lacks(who: object, what: object) -> UnsupportedError:
    return UnsupportedError(
        msg("The compiled simulator does not know this: {what} ({who}).", what=what, who=who)
    )


def too_varied() -> UnsupportedError:
    return UnsupportedError(
        msg("The fight has too many different fighters, weapons, spells or effects.")
    )


@dataclass
class Kept:
    """Marks a record that is not restored before the next fight."""


@dataclass
class Constant(Kept):
    """A record that no fight changes, so that runs may share it."""


@dataclass
class Added:
    """Marks a record of numbers whose list may grow in a fight, and so needs padding."""


@cache
def _hints(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


@cache
def _lists(kind: type) -> dict[str, tuple[Any, int]]:
    """The fields that are lists, each with the type of its items and its room."""
    lists = {name: get_args(h) for name, h in _hints(kind).items() if get_origin(h) is Annotated}
    return {name: (get_args(items)[0], room) for name, (items, room) in lists.items()}


@cache
def layout(kind: Any) -> np.dtype[Any]:
    if get_origin(kind) is Annotated:
        items, room = get_args(kind)
        return np.dtype((layout(get_args(items)[0]), (room,)))
    if not (hints := _hints(kind)):
        return np.dtype(np.bool_) if kind is bool else _WORD
    # Flags go last, where they leave no gaps.
    names = sorted(hints, key=lambda name: hints[name] is bool)
    return np.dtype([(name, layout(hints[name])) for name in names], align=True)


def check_room(record: Any) -> None:
    """Compiled code checks no bounds, so every list must fit before it runs."""
    lists = _lists(record.__class__)
    for name, value in vars(record).items():
        if name in lists and len(value) > lists[name][1]:
            raise too_varied()
        for part in _records_in(value):
            check_room(part)


def _records_in(value: Any) -> list[Any]:
    items = value if isinstance(value, list) else [value]
    return items if items and not isinstance(items[0], int) else []


def padded(record: Any) -> Any:
    """A copy for plain Python to play on, with the room for more that flat memory has."""
    copied, lists = object.__new__(record.__class__), _lists(record.__class__)
    for name, value in vars(record).items():
        if name in lists:
            kind, room = lists[name]
            own = [padded(item) for item in value] if is_dataclass(kind) else value
            setattr(copied, name, own + _blanks(kind, room - len(own)))
        else:
            is_shared = isinstance(value, int | Constant)
            setattr(copied, name, value if is_shared else padded(value))
    return copied


def _blanks(kind: Any, count: int) -> list[Any]:
    if not is_dataclass(kind):
        return [0] * count
    assert isinstance(kind, type)
    return [kind(**dict.fromkeys(_hints(kind), 0)) for _ in range(count * issubclass(kind, Added))]


def changing_parts(record: Any) -> Iterator[dict[str, Any] | list[Any]]:
    """The dicts and lists of a `padded` record that hold the numbers a fight may change."""
    yield vars(record)
    for value in vars(record).values():
        parts = _records_in(value)
        if isinstance(value, list) and not parts:
            yield value
        for part in parts:
            if not isinstance(part, Kept):
                yield from changing_parts(part)


def flatten(*records: Any) -> NDArray[np.void]:
    """An array of those records, which are of one class."""
    memory = np.zeros(len(records), layout(records[0].__class__))
    for slot, record in zip(memory, records, strict=True):
        _write(slot, record)
    return memory


def _write(memory: np.void, record: object) -> None:
    for name, value in vars(record).items():
        if is_dataclass(value):
            _write(memory[name], value)
        elif not isinstance(value, list):
            memory[name] = value
        elif value and is_dataclass(value[0]):
            for slot, item in zip(memory[name], value, strict=False):
                _write(slot, item)
        elif value:
            memory[name][: len(value)] = value


def changing_spans(record: object) -> Words:
    """The first and past-the-last word of each stretch of memory that a fight may change."""
    spans: list[list[int]] = []
    for first, last in sorted(_changing_bytes(record)):
        start, end = first // _WORD.itemsize, -(-last // _WORD.itemsize)
        if spans and start <= spans[-1][1]:
            spans[-1][1] = end
        elif start < end:
            spans.append([start, end])
    return np.array(spans, _WORD)


def _changing_bytes(record: Any) -> Iterator[tuple[int, int]]:
    for name, (kind, offset, *_) in (layout(record.__class__).fields or {}).items():
        value = getattr(record, name)
        if not isinstance(value, Kept):
            size = kind.base.itemsize * len(value) if isinstance(value, list) else kind.itemsize
            yield offset, offset + size
