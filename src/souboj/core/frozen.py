"""Changing a frozen value quickly, for the few that every event changes."""

from typing import TypeVar

T = TypeVar("T")


def changed(value: T, **changes: object) -> T:
    """As `dataclasses.replace`, without building the value anew field by field.

    Only for a dataclass with no slots, no `__post_init__` and no cached property.
    """
    own = vars(value)
    if not changes.keys() <= own.keys():
        raise TypeError(f"{type(value).__name__} has no field {changes.keys() - own.keys()}")
    made = object.__new__(type(value))
    vars(made).update(own, **changes)
    return made
