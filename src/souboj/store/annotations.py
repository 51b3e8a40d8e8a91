"""Whether a decoded value is what the annotations of its classes say, all the way down."""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

Test = Callable[[Any], bool]


def is_well_typed(whole: object) -> bool:
    """A part that occurs many times, as in the states of one fight, is looked at once."""
    seen: set[int] = set()

    def check(value: Any) -> bool:
        kind: Any = type(value)
        if kind is int:
            return bool(value.bit_length() <= 64)
        if kind is str or id(value) in seen:
            return True
        seen.add(id(value))
        if kind in (tuple, frozenset, dict):
            return all(map(check, (*value, *value.values()) if kind is dict else value))
        return kind is not float and all(
            fits(part := getattr(value, name)) and check(part) for name, fits in _fields(kind)
        )

    return check(whole)


@cache
def _fields(kind: type) -> list[tuple[str, Test]]:
    hints = get_type_hints(kind) if is_dataclass(kind) or issubclass(kind, tuple) else {}
    return [(name, _test(hint)) for name, hint in hints.items()]


def _test(hint: Any) -> Test:
    origin, arguments = get_origin(hint), get_args(hint)
    if isinstance(hint, TypeVar):
        return _test(hint.__bound__ or Any)
    if origin is Annotated:
        return _test(arguments[0])
    parts = [_test(part) for part in arguments if part is not Ellipsis]
    if origin in (Union, UnionType):
        return lambda value: any(fits(value) for fits in parts)
    if origin is frozenset or Ellipsis in arguments:
        return lambda items: isinstance(items, origin) and all(map(parts[0], items))
    if origin is tuple:
        return lambda items: (
            isinstance(items, tuple)
            and len(items) == len(parts)
            and all(fits(item) for fits, item in zip(parts, items, strict=True))
        )
    if origin in (Mapping, dict):
        return lambda table: (
            isinstance(table, dict)
            and all(map(parts[0], table))
            and all(map(parts[1], table.values()))
        )
    kind = origin or hint
    return lambda value: kind is Any or not isinstance(kind, type) or isinstance(value, kind)
