"""The inverse of `values`: what a user would have to write to get this value."""

from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from typing import Any

from souboj.language.values import is_written_as_text


def write_table(table: Any) -> dict[str, Any]:
    """Plain data with English keys, without what is at its default."""
    usual = {field.name: field.default for field in fields(table)}
    if hasattr(table, "from_keys"):
        usual = _usual_options(table)
    return {
        field.name.removesuffix("_"): write_value(getattr(table, field.name), field.type)
        for field in fields(table)
        if usual[field.name] is MISSING or getattr(table, field.name) != usual[field.name]
    }


def _usual_options(options: Any) -> dict[str, object]:
    """The preset's values; but an option that follows another is at no default once it differs."""
    usual = vars(options.from_keys(preset=options.preset))
    changed = {key: value for key, value in vars(options).items() if value != usual[key]}
    implied = vars(options.from_keys(preset=options.preset, **changed))
    return {
        **{
            key: usual[key] if implied[key] == own else MISSING
            for key, own in vars(options).items()
        },
        "preset": type(options)().preset,
    }


def write_value(value: Any, kind: Any = None) -> Any:
    if isinstance(value, Enum):
        return value.name if len(value.name) <= 2 else value.name.lower()  # a size, such as A0
    if isinstance(value, tuple):
        return [write_value(item) for item in value]
    if is_dataclass(value):
        return str(value) if is_written_as_text(kind) else write_table(value)
    return value
