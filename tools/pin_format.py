"""Write down the shape of every stored class, for tests/store/test_format.py.

Run it after adding a class, or a field with a default. It never changes what is pinned already.
"""

import json
from dataclasses import MISSING
from enum import Enum
from pathlib import Path

from souboj.store import codec
from souboj.store.upgrades import RETIRED

PINS = Path(__file__).resolve().parent.parent / "tests" / "store" / "format1" / "shapes.txt"
NEVER_STORED = ("classic.Condition", "plus.Condition")
"""An effect has always held the name as text."""


def shapes():
    """A line for each class, member and field. A default matters, since it is not written."""
    for tag, kind in codec.stored_classes().items():
        yield tag
        if issubclass(kind, Enum):
            yield from (f"{tag}.{member.name}" for member in kind)
            continue
        for name, default in codec.defaults_of(kind).items():
            yield f"{tag}.{name}" + ("" if default is MISSING else f" = {_stated(default)}")


def _stated(default):
    return json.dumps(json.loads(codec.dumps(default)), ensure_ascii=False)


def pinned():
    """Without what an upgrader has taken over, or was never stored."""
    gone = tuple(f"{tag}." for tag in (*RETIRED, *NEVER_STORED))
    return {line for line in _lines() if not f"{line}.".startswith(gone)}


def _lines():
    return set(PINS.read_text(encoding="utf-8").splitlines())


def breaks_old_data(line, old):
    """A field with no default, in a class that has been stored without it."""
    tag = line.rpartition(".")[0]
    return "=" not in line and tag in old and not issubclass(codec.stored_classes()[tag], Enum)


if __name__ == "__main__":
    old = pinned()
    new = {line for line in shapes() if not breaks_old_data(line, old)}
    PINS.write_text("\n".join(sorted(_lines() | new)) + "\n", encoding="utf-8", newline="\n")
