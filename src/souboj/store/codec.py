"""Frozen values as JSON, and back.

A value is written under the tag that `tags.csv` gives its class, without the fields that are at
their default. So tags, field names and defaults are the stored format, which a test pins down,
while classes may move and be renamed. Nothing but those classes is ever made from stored data.
"""

import csv
import json
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from souboj.store.upgrades import RETIRED, upgraded

_TAG = "$"
_ITEMS = "="


class _RetiredTagError(Exception):
    pass


@cache
def _homes() -> dict[str, tuple[str, str]]:
    with Path(__file__).with_name("tags.csv").open(encoding="utf-8", newline="") as file:
        return {r["tag"]: (f"souboj.{r['module']}", r["class"]) for r in csv.DictReader(file)}


@cache
def _class_of(tag: str) -> Any:
    module, name = _homes()[tag]
    return getattr(import_module(module), name)


@cache
def _tags() -> dict[tuple[str, str], str]:
    return {home: tag for tag, home in _homes().items()}


def stored_classes() -> dict[str, type]:
    return {tag: _class_of(tag) for tag in _homes()}


@cache
def defaults_of(kind: Any) -> dict[str, object]:
    """Every field, with `MISSING` for one that is always written."""
    if is_dataclass(kind):
        return {field.name: field.default for field in fields(kind)}
    return {name: kind._field_defaults.get(name, MISSING) for name in kind._fields}


def dumps(value: object) -> str:
    return json.dumps(_plain(value), ensure_ascii=False, separators=(",", ":"))


def loads(text: str) -> Any:
    """Raises `ValueError` for text that `dumps` cannot have written."""
    try:
        try:
            return _frozen(json.loads(text, object_hook=_revived))
        except _RetiredTagError:
            current = json.dumps(json.loads(text, object_hook=upgraded))
            return _frozen(json.loads(current, object_hook=_revived))
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"not a stored value: {error!r}") from error


def _plain(value: Any) -> Any:
    return _writer(type(value))(value)  # type: ignore[arg-type]


@cache
def _writer(kind: type) -> Callable[[Any], Any]:
    if kind in (str, int, bool, type(None)):
        return lambda value: value
    if kind is tuple:
        return lambda items: [_plain(item) for item in items]
    if kind is frozenset:
        return lambda items: {_TAG: "set", _ITEMS: _plain(tuple(sorted(items)))}
    if issubclass(kind, Mapping):
        return lambda table: {_TAG: "map", _ITEMS: _plain(tuple(table.items()))}
    tag = _tags()[kind.__module__, kind.__name__]
    if issubclass(kind, Enum):
        return lambda member: {_TAG: tag, _ITEMS: member.name}
    defaults = defaults_of(kind).items()  # type: ignore[arg-type]
    return lambda record: {
        _TAG: tag,
        **{k: _plain(v) for k, default in defaults if (v := getattr(record, k)) != default},
    }


def _frozen(value: object) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _revived(table: dict[str, Any]) -> object:
    tag = table.pop(_TAG)
    given = {key: _frozen(value) for key, value in table.items()}
    if tag in ("set", "map"):
        return frozenset(given[_ITEMS]) if tag == "set" else dict(given[_ITEMS])
    if tag in RETIRED:
        raise _RetiredTagError
    kind = _class_of(tag)
    return kind[given[_ITEMS]] if issubclass(kind, Enum) else kind(**given)
