"""The abilities and conditions that ship with the package, as TOML in an edition's `data`."""

from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from souboj.abilities.record import Ability, Condition
from souboj.core.catalog import read_toml
from souboj.core.schema import Parsed
from souboj.messages import Name

T = TypeVar("T")


@dataclass(frozen=True)
class ConditionRow:
    id: str
    name: Name
    record: Condition
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class SpellRow:
    id: str
    name: Name
    record: Ability

    @staticmethod
    def of(spell: Ability) -> "SpellRow":
        return SpellRow(spell.name, spell.title, spell)


def record_of(row: dict[str, Any], kind: type[T]) -> T:
    """Build a record from a shipped row, which needs no translation and no checks."""
    types = {field.name: field.type for field in fields(kind)}  # type: ignore[arg-type]
    return kind(**{key: _value(value, types[key]) for key, value in row.items()})


def condition_rows(package: str, kind: type[Condition]) -> tuple[ConditionRow, ...]:
    rows = []
    for name, row in read_toml(package, "conditions").items():
        en, cs = row.pop("en", name).split("|"), row.pop("cs").split("|")
        record = record_of({"name": name, **row}, kind)
        rows.append(ConditionRow(name, Name(en[0], cs[0]), record, (*en, *cs)))
    return tuple(rows)


def _value(raw: Any, kind: Any) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return _value(raw, next(option for option in arguments if option is not NoneType))
    if origin is Annotated:
        return arguments[1].parse(str(raw)) if isinstance(arguments[1], Parsed) else raw
    if origin is tuple:
        return tuple(_value(item, arguments[0]) for item in raw)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind[raw.upper()]
    return record_of(raw, kind) if isinstance(kind, type) and is_dataclass(kind) else raw
