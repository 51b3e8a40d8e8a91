"""Text that waits for its reader: rules name a message, and only the edges choose a language."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Message:
    """An English template, which is also its key in the catalogs, and the values for it."""

    text: str
    params: Mapping[str, object]
    plural: str | None = None
    count: int = 0

    def __str__(self) -> str:
        template = self.plural if self.plural and self.count != 1 else self.text
        return template.format_map(self.params)


@dataclass(frozen=True, slots=True)
class Name:
    """What a row of a rules table is called in each language."""

    en: str
    cs: str

    def __str__(self) -> str:
        return self.en


@dataclass(frozen=True, slots=True)
class Word:
    """A key, verb or keyword, shown as the reader would type it."""

    id: str
    context: str = ""

    def __str__(self) -> str:
        return self.id


def msg(text: str, /, **params: object) -> Message:
    return Message(text, params)


def msg_n(singular: str, plural: str, n: int, /, **params: object) -> Message:
    """A message whose form depends on the number `{n}`."""
    return Message(singular, {"n": n, **params}, plural, n)
