"""What was found in a source, to be looked over and completed before it fights."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from souboj.abilities.lore import AnyEncounter, Lore
from souboj.core.views import Sheet
from souboj.errors import InputError, SoubojError, located
from souboj.formats.encounter import from_data
from souboj.language.values import key_word
from souboj.language.writing import write_table
from souboj.messages import Message, Name, msg

Data = Mapping[str, Any]
"""Plain data in the shape of the encounter file, with English keys."""


@dataclass(frozen=True)
class Quote:
    """A key, its value in a form that a `Speaker` can say, and the words that it came from."""

    key: str
    value: object
    words: str = ""
    note: Message | None = None


@dataclass(frozen=True)
class Need:
    """Something that the source leaves open. Any one of the keys settles it; ask for the first."""

    keys: tuple[str, ...]
    why: Message
    choices: tuple[Name, ...] = ()

    @property
    def message(self) -> Message:
        return msg("Missing: {key}. {why}", key=key_word(self.keys[0]), why=self.why)


@dataclass(frozen=True)
class Finding:
    """What a description adds to one of a fighter's keys, and the words that it came from."""

    key: str
    """`abilities`, `immunities`, or `unsettled` for what is not understood."""
    value: Any
    words: str
    conditions: tuple[Data, ...] = ()
    """The conditions that must be defined for it."""


@dataclass(frozen=True, kw_only=True)
class Recruit:
    """One fighter of a source."""

    keys: Data
    read: tuple[Quote, ...]
    sheet: Sheet
    """The sheet, computed with defaults for whatever is missing."""
    missing: tuple[Need, ...] = ()
    ignored: tuple[str, ...] = ()
    warnings: tuple[Message, ...] = ()
    description: str = ""
    """The prose that came with its numbers, in which abilities are looked for."""
    specials: tuple[str, ...] = ()
    """The words of each attack line that announces a special attack, as `+ zvl.` does."""
    found: tuple[Finding, ...] = ()

    @property
    def name(self) -> str:
        return str(self.keys.get("name", "?"))

    def about(self, warning: Message) -> Message:
        return msg("{who}: {warning}", who=self.name, warning=warning)


@dataclass(frozen=True, kw_only=True)
class Reading:
    edition: str
    world: Lore
    """The rules and gear that the fighters were checked against."""
    fighters: tuple[Recruit, ...]
    shared: Data
    """What the source says beside its fighters: rules, own gear, a name, a distance, a map."""
    warnings: tuple[Message, ...] = ()
    rejected: tuple[SoubojError, ...] = ()
    """Rows and blocks that gave no fighter, each with its place."""

    def data(self) -> dict[str, Any]:
        """The source as an encounter file would say it. What is missing is absent."""
        fighters = [dict(fighter.keys) for fighter in self.fighters]
        return {"edition": self.edition, **self.shared, "fighters": fighters}

    def encounter(self) -> AnyEncounter:
        """The fighters that were read, in their world. Nothing may be missing."""
        self.require_complete()
        return from_data(self.data() | write_table(self.world))

    def require_complete(self) -> None:
        for fighter in self.fighters:
            if fighter.missing:
                with located(msg("fighter {name}", name=fighter.name)):
                    raise InputError(fighter.missing[0].message)

    def all_warnings(self) -> Iterator[Message]:
        yield from self.warnings
        for fighter in self.fighters:
            yield from map(fighter.about, fighter.warnings)
