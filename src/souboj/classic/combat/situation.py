"""The circumstances of an attack. The rules never know whether a map or a person gave them."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True, slots=True)
class Situation:
    distance: int | None = None
    """In meters; None is within reach."""
    rear: bool = False
    """From behind, or from a flank that counts as behind."""
    unaware: bool = False
    cover: int = 0
