"""What `set` can change: the single values of a profile and of its tactics, and a few more."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from souboj.core.encounter import P
from souboj.core.schema import Count

_NEVER = ("count", "at", "facing", "tactics", "now")


def types_of(table: type) -> dict[str, object]:
    return {field.name: field.type for field in fields(table)}


def settings_of(profile: type, tactics: type, fixed: Iterable[str]) -> dict[str, object]:
    left_out = {*_NEVER, *fixed}
    own = {key: kind for key, kind in types_of(profile).items() if key not in left_out}
    return {**own, **types_of(tactics), "distance": Count, "fled": bool}


def with_setting(profile: P, key: str, value: Any) -> P:
    """The profile with that key changed, or as it is if it has no such key."""
    for name, table in ((None, profile), *vars(profile).items()):
        if name in (None, "tactics", "skills") and key in vars(table):
            changed: Any = replace(table, **{key: value})
            return replace(profile, **{name: changed}) if name else changed
    return profile
