"""Our defaults or the printed book, as one switch over an edition's options."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any


class Preset(StrEnum):
    DEFAULT = "default"
    BOOK = "book"


def with_preset(given: Mapping[str, Any], book: Mapping[str, Any]) -> dict[str, Any]:
    """A key given beside the preset wins."""
    return {**book, **given} if given.get("preset") == Preset.BOOK else dict(given)
