"""Where a reader notes one fighter's keys, each checked as an encounter file's would be."""

import re
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any

from souboj.abilities.lore import Lore
from souboj.core.views import Sheet
from souboj.editions.registry import EDITIONS
from souboj.errors import InputError, located
from souboj.formats.catalogs import catalog_of
from souboj.formats.notation.cells import read_cell, spoken
from souboj.formats.reading import Data, Need, Quote, Reading, Recruit
from souboj.language.values import english_keys, key_word, read_table
from souboj.language.writing import write_value
from souboj.messages import Message, Word, msg
from souboj.text import excerpt, fold


@cache
def key_types(edition: str) -> dict[str, Any]:
    return {field.name: field.type for field in fields(EDITIONS[edition].sheets.profile)}


@dataclass(frozen=True)
class Setting:
    """An edition with its rules and gear."""

    edition: str
    world: Lore

    @classmethod
    def usual(cls, edition: str) -> "Setting":
        return cls(edition, EDITIONS[edition].sheets.world())

    def profile(self, keys: Data) -> Any:
        return read_table({"name": "?", **keys}, EDITIONS[self.edition].sheets.profile)

    def sheet(self, keys: Data) -> Sheet:
        return EDITIONS[self.edition].sheets.sheet(self.profile(keys), self.world)


def quoted(words: str) -> str:
    return excerpt(" ".join(words.split()))


def _with_stated(data: Any, value: Any, raw: Any) -> Any:
    if not isinstance(data, dict):
        return data
    stated = english_keys(raw, tuple(vars(value)))
    return data | {
        field.name.removesuffix("_"): write_value(getattr(value, field.name), field.type)
        for field in fields(value)
        if field.name in stated
    }


class Notebook:
    """A strict one raises at a bad value, as befits a cell; any other warns and reads on."""

    def __init__(self, setting: Setting, *, strict: bool) -> None:
        self.setting = setting
        self.strict = strict
        self.keys: dict[str, Any] = {}
        self.specials: list[str] = []
        """The lines that announce a special attack."""
        self.kept: list[str] = []
        """Lines that say more than their keys hold, for the notes."""
        self.described: list[str] = []
        """Words of those lines that may state an ability."""
        self._quotes: dict[str, Quote] = {}
        self._needs: list[Need] = []
        self._ignored: list[str] = []
        self._warnings: list[Message] = []

    def take(self, key: str, raw: object, words: str, note: Message | None = None) -> bool:
        kind = key_types(self.setting.edition)[key]
        try:
            value = read_cell(raw, kind)
        except InputError as error:
            self.refuse(key, words, error)
            return False
        if value is not None:
            self.keys[key] = write_value(value, kind)
            if isinstance(raw, list):  # a zero that the source states is not left to the default
                self.keys[key] = list(map(_with_stated, self.keys[key], value, raw))
            self._quotes[key] = Quote(key, spoken(value, kind), quoted(words), note)
        return True

    def refuse(self, key: str, words: str, error: InputError) -> None:
        if self.strict:
            with located(key_word(key)):
                raise error
        self.keep(words)
        self.warn(msg("“{text}” is not read: {error}", text=quoted(words), error=error))

    def drop(self, key: str, note: Message) -> None:
        """Keep the quote, but let the rules derive the number."""
        del self.keys[key]
        self._quotes[key] = replace(self._quotes[key], note=note)

    def has(self, *keys: str) -> bool:
        return any(key in self.keys for key in keys)

    def need(self, keys: tuple[str, ...], why: Message, *, first: bool = False) -> None:
        catalog = catalog_of(self.setting.edition, self.setting.world, keys[0])
        choices = tuple(row.name for row in catalog.rows.values()) if catalog else ()
        self._needs.insert(0 if first else len(self._needs), Need(keys, why, choices))

    def ignore(self, text: str) -> None:
        self._ignored += (quoted(line) for line in text.split("\n") if re.search(r"\w", line))

    def leave(self, rest: str, words: str) -> None:
        """Pass over the unread end of a value. A number in it may matter, so that warns."""
        rest = rest.strip(" \t\n,;/")
        if re.search(r"[0-9]", rest):
            self.skip(rest, words)
        else:
            self.ignore(rest)

    def skip(self, part: str, words: str) -> None:
        """Warn that a part of a value is not read, and keep the words for the notes."""
        self.keep(words)
        self.warn(
            msg("In “{text}”, this is not read: {rest}", text=quoted(words), rest=quoted(part))
        )

    def keep(self, words: str) -> None:
        if (line := " ".join(words.split())) not in self.kept:
            self.kept.append(line)

    def warn(self, warning: Message) -> None:
        if warning not in self._warnings[-1:]:
            self._warnings.append(warning)

    def recruit(self) -> Recruit:
        sheet = self._sheet()
        unnamed = Need(("name",), msg("Commands call a fighter by name."))
        unmet: dict[str, Need] = {}
        for need in (unnamed, *self._needs):
            # An answer that is asked for already may settle this need too.
            if not self.has(*need.keys) and unmet.keys().isdisjoint(need.keys):
                unmet[need.keys[0]] = need
        order = key_types(self.setting.edition)
        return Recruit(
            keys={key: self.keys[key] for key in order if key in self.keys},
            read=tuple(self._by_name(self._quotes[key]) for key in order if key in self._quotes),
            sheet=sheet,
            missing=tuple(unmet.values()),
            ignored=tuple(self._ignored),
            warnings=tuple(self._warnings),
            description="\n\n".join(self.described),
            specials=tuple(dict.fromkeys(self.specials)),
        )

    def _by_name(self, quote: Quote) -> Quote:
        """The quote with an id such as `long_sword` replaced by its translatable name."""
        catalog = catalog_of(self.setting.edition, self.setting.world, quote.key)
        row = (
            catalog and isinstance(quote.value, str) and catalog.by_spelling.get(fold(quote.value))
        )
        return replace(quote, value=row.name) if row else quote

    def _sheet(self) -> Sheet:
        """Compute the sheet. A name that no table has is asked for again, unless this is strict."""
        while True:
            try:
                return self.setting.sheet(self.keys)
            except InputError as error:
                place = error.place[0] if error.place else None
                if self.strict or not isinstance(place, Word) or place.id not in self.keys:
                    raise
                del self.keys[place.id], self._quotes[place.id]
                error.place = ()
                # Its reason is the more telling.
                self.need((place.id,), msg("{detail}", detail=error), first=True)


def answered(reading: Reading, position: int, given: Data) -> Reading:
    """The reading with more keys, as a user types them, for the fighter at `position`."""
    fighters = list(reading.fighters)
    fighters[position] = _with_keys(fighters[position], given, reading)
    return replace(reading, fighters=tuple(fighters))


def answered_all(reading: Reading, given: Data) -> Reading:
    fighters = (_with_keys(fighter, given, reading) for fighter in reading.fighters)
    return replace(reading, fighters=tuple(fighters)) if given else reading


def _with_keys(fighter: Recruit, given: Data, reading: Reading) -> Recruit:
    notes = Notebook(Setting(reading.edition, reading.world), strict=True)
    notes.keys |= fighter.keys
    for key, raw in english_keys(given, tuple(key_types(reading.edition))).items():
        notes.take(key, raw, "")
    added = notes.recruit()
    return replace(
        fighter,
        keys=added.keys,
        read=tuple({quote.key: quote for quote in (*fighter.read, *added.read)}.values()),
        sheet=added.sheet,
        missing=tuple(need for need in fighter.missing if not notes.has(*need.keys)),
    )
