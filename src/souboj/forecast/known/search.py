"""Searching a fight for a field or a choice that a forecast does not know."""

from collections.abc import Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from importlib import import_module
from types import NoneType
from typing import Any, NamedTuple

from souboj.abilities.either import AnyFight
from souboj.editions.registry import EDITIONS
from souboj.forecast.known.roles import Role
from souboj.language.values import key_word
from souboj.language.words import word_of
from souboj.messages import Word, msg

_PLAIN = {int, bool, str, NoneType}


class Unknown(NamedTuple):
    what: Word
    who: object


def unknown_in(fight: AnyFight, least: Role) -> Unknown | None:
    """The first thing in use whose role is below the `least`."""
    search = _Search(fight.encounter.edition, least)
    fighters = ((fighter, name) for name, fighter in fight.fighters.items())
    parts = ((fight.world, Word("rules")), *fighters, (fight, msg("the fight")))
    return next((Unknown(what, who) for part, who in parts for what in search.of(part)), None)


def unknown_of(record: object, fight: AnyFight) -> Word | None:
    """The first thing that the kernel lacks in an ability or an effect."""
    return next(_Search(fight.encounter.edition, Role.PLAYED).of(record), None)


@cache
def roles_of(edition: str, kind: type) -> dict[str, Role]:
    """The declared roles of the fields of a dataclass, or of the members of an enum."""
    declared = import_module(f"{__package__}.{EDITIONS[edition].package}").DECLARED
    bases = reversed(kind.__mro__)  # a class's own word counts over its base's
    return {name: role for base in bases for name, role in declared.get(base, {}).items()}


@cache
def defaults_of(kind: Any) -> dict[str, object]:
    """The default of each field of a dataclass or a named tuple. Any other type has none."""
    if not is_dataclass(kind):
        return {n: kind._field_defaults.get(n, MISSING) for n in getattr(kind, "_fields", ())}
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(kind)
    }


class _Search:
    def __init__(self, edition: str, least: Role) -> None:
        self._edition, self._least = edition, least
        self._seen: set[int] = set()

    def of(self, value: Any) -> Iterator[Word]:
        if id(value) in self._seen:  # copies of a fighter share nearly everything
            return
        self._seen.add(id(value))
        kind: type = type(value)
        if isinstance(value, Enum):
            roles = roles_of(self._edition, kind)
            if roles.get(value.name.lower(), Role.LACKING) < self._least:
                yield word_of(value)
        elif defaults := defaults_of(kind):
            yield from self._in_fields(value, defaults)
        elif isinstance(value, Mapping | tuple | frozenset):
            for item in value.values() if isinstance(value, Mapping) else value:
                yield from self.of(item)

    def _in_fields(self, record: Any, defaults: dict[str, object]) -> Iterator[Word]:
        roles = roles_of(self._edition, record.__class__)
        for name, default in defaults.items():
            value, role = getattr(record, name), roles.get(name)
            if role is None:  # even its default may stand for a rule, unless that is nothing
                if value or value != default:
                    yield key_word(name)
            elif role < self._least:
                if value != default:
                    yield key_word(name)
            elif role is not Role.IRRELEVANT and type(value) not in _PLAIN:
                yield from self.of(value)
