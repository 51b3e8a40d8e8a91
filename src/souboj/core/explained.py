"""A number together with its working."""

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from souboj.messages import Name


class TermKind(StrEnum):
    ADD = "add"
    STEP = "step"
    """Not a sum: a minimum, a multiplier or a table. Its value is the change that it made."""


class Term(NamedTuple):
    key: str
    value: int
    detail: str | Name = ""
    """What goes with the key: a roll's faces, an effect's name, a multiplier."""
    kind: TermKind = TermKind.ADD


@dataclass(frozen=True, slots=True)
class Explained:
    """Terms that always add up to the value."""

    terms: tuple[Term, ...] = ()

    @classmethod
    def of(cls, key: str, value: int, detail: str = "") -> "Explained":
        return cls((Term(key, value, detail),))

    @property
    def value(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def is_called(self) -> bool:
        """Whether someone called out the finished total, so that nothing more is added."""
        return any(term.key == "called" for term in self.terms)

    def plus(
        self, key: str, value: int, detail: str | Name = "", *, when: object = True
    ) -> "Explained":
        """With one more term, unless it is zero or does not apply."""
        return Explained((*self.terms, Term(key, value, detail))) if value and when else self

    def then(self, key: str, result: int, detail: str = "") -> "Explained":
        """With a step that takes the value to `result`, unless it is there already."""
        change = result - self.value
        return (
            Explained((*self.terms, Term(key, change, detail, TermKind.STEP))) if change else self
        )

    def folded(self, key: str, kept: Container[str]) -> "Explained":
        """With all terms but the `kept` ones summed into one, as on a character sheet."""
        rest = Explained(tuple(term for term in self.terms if term.key in kept))
        return Explained.of(key, self.value - rest.value) + rest

    def __add__(self, other: "Explained") -> "Explained":
        return Explained(self.terms + other.terms)


NOTHING = Explained()
