"""Two sets of changes to one state, made in a fight and meanwhile in camp, as one."""

from collections.abc import Mapping
from typing import Any

from souboj.core.present import Now, name_and_count

Key = tuple[str, str]
"""A field, and in a list the name of its item."""


def merged(before: Now, one: Now, other: Now) -> Now | None:
    """A three-way merge of states. None if both changed the same thing differently."""
    old, ours, theirs = map(_parts, (before, one, other))
    parts = {}
    for key in ours | theirs:
        was, own, their = old.get(key), ours.get(key), theirs.get(key)
        if was not in (own, their) and own != their:
            return None
        parts[key] = their if own == was else own
    return _whole(type(before), parts)


def _parts(now: Now) -> dict[Key, object]:
    parts: dict[Key, object] = {(key, ""): value for key, value in vars(now).items()}
    del parts["left", ""], parts["conditions", ""]
    parts |= {("left", name_and_count(text)[0]): text for text in now.left}
    return parts | {("conditions", getattr(each, "name", each)): each for each in now.conditions}


def _whole(kind: type[Now], parts: Mapping[Key, object]) -> Now:
    fields: dict[str, Any] = {"left": (), "conditions": ()}
    for (key, name), value in parts.items():
        if not name:
            fields[key] = value
        elif value is not None:
            fields[key] += (value,)
    return kind(**fields)
