"""The preview of a source: a card for each fighter, with what has been typed into it.

The server remembers nothing of it. Every request carries the source and all the answers.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from hashlib import sha256
from typing import Any

from souboj.errors import InputError, LimitError, SoubojError, located
from souboj.formats.lore.recruits import with_findings
from souboj.formats.notation.cells import holds_tables
from souboj.formats.notebook import Setting, answered, key_types
from souboj.formats.reading import Need, Reading, Recruit
from souboj.language.speaker import Speaker
from souboj.limits import FIGHTERS_IN_FIGHT, ITEMS_IN_LIST
from souboj.messages import msg
from souboj.store.entries import Entry
from souboj.table.library import FIGHTERS, Library
from souboj.table.transfer import own_keys
from souboj.text import fold
from souboj.web.editions import LAYOUTS
from souboj.web.views.fields import Field, FieldMaker, value_of
from souboj.web.views.library.findings import Offer, Offers

_OF_A_CREATURE = ("viability", "attacks", "swarm", "fight", "attack")
_ALTERNATIVES_ASKED = 2


class Into(StrEnum):
    LIBRARY = "library"
    ENCOUNTER = "encounter"
    FIGHT = "fight"


@dataclass
class Card:
    prefix: str
    """The prefix of its fields' names."""
    fighter: Recruit
    is_taken: bool
    is_ours: bool
    fields: list[Field] = field(default_factory=list)
    questions: list[tuple[Need, list[Field]]] = field(default_factory=list)
    """All that the source left open, answered by now or not. One field of each is enough."""
    offers: list[Offer] = field(default_factory=list)
    errors: list[SoubojError] = field(default_factory=list)
    namesake: Entry | None = None
    """The library's entry of the same name."""
    replaces: bool = False

    @property
    def count(self) -> int:
        return int(self.fighter.keys.get("count", 1))

    @property
    def problems(self) -> list[SoubojError]:
        missing = (InputError(need.message) for need in self.fighter.missing)
        return [*self.errors, *(offer.error for offer in self.offers if offer.error), *missing]

    def entry(self, edition: str) -> Entry:
        keys = own_keys(self.fighter.keys)
        if self.namesake:
            return replace(self.namesake, data=keys)
        return Entry(edition, "character" if self.is_ours else "creature", keys)

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        try:
            yield
        except SoubojError as error:
            self.errors.append(error)


class Preview:
    def __init__(
        self, reading: Reading, into: Into, library: Library, speaker: Speaker, source_id: str
    ) -> None:
        """`source_id` is part of each field's name, so that no answer outlives its source."""
        most = ITEMS_IN_LIST if into is Into.ENCOUNTER else FIGHTERS_IN_FIGHT
        if len(reading.fighters) > most:
            raise LimitError(msg("The table takes at most {n} fighters at once.", n=most))
        self.reading, self.into, self.library = reading, into, library
        self.cards: list[Card] = []
        self.is_kept = into is not Into.FIGHT
        """Whether the fighters go to the library. In a fight, they do on request."""
        self.sides = list(dict.fromkeys(f.keys.get("side", "party") for f in reading.fighters))
        self._source_id = source_id
        self._maker = FieldMaker(LAYOUTS[reading.edition].catalogs(reading.world), speaker)
        self._saved = {fold(entry.name): entry for entry in library.of(*FIGHTERS)}

    @property
    def taken(self) -> list[Card]:
        return [card for card in self.cards if card.is_taken]

    def fill(self, form: Mapping[str, str]) -> None:
        self.is_kept |= "keep" in form
        for position, fighter in enumerate(self.reading.fighters):
            self.cards.append(self._card(f"{self._source_id}.{position}.", fighter, form))
        names = set()
        for card in self.taken if self.is_kept else ():
            if "name" in card.fighter.keys and fold(card.fighter.name) in names:
                card.errors.append(
                    InputError(msg("“{text}” is given twice.", text=card.fighter.name))
                )
            names.add(fold(card.fighter.name))

    def require_ready(self) -> None:
        if not self.taken:
            raise InputError(msg("Tick at least one fighter."))
        for card in self.taken:
            if problems := card.problems:
                with located(msg("fighter {name}", name=card.fighter.name)):
                    raise problems[0]

    def side_of(self, card: Card) -> str | None:
        """The source's label for the fighter's side, where “ours” and “theirs” would not do."""
        return card.fighter.keys.get("side") if len(self.sides) > 2 and not card.is_ours else None

    def _card(self, prefix: str, fighter: Recruit, form: Mapping[str, str]) -> Card:
        def is_ticked(name: str, usual: bool) -> bool:
            return form.get(prefix + name, value_of(usual)) == value_of(True)

        is_player = len(self.sides) > 1 and fighter.keys.get("side", "party") == self.sides[0]
        seems_one = len(self.sides) == 1 and fighter.keys.keys().isdisjoint(_OF_A_CREATURE)
        to_library = self.into is Into.LIBRARY
        card = Card(
            prefix,
            fighter,
            is_taken=is_ticked("taken", to_library or not is_player),
            is_ours=is_ticked("ours", is_player or (to_library and seems_one)),
        )
        self._offer(card, form)
        shown = {"name": fighter.keys.get("name", "")}
        shown |= {} if to_library else {"count": max(card.count, int(self.into is Into.FIGHT))}
        card.fields = [self._asked(card, key, form.get(prefix + key, shown[key])) for key in shown]
        types = key_types(self.reading.edition)
        for need in fighter.missing:
            keys = [key for key in need.keys if not holds_tables(types[key]) and key not in shown]
            asked = {key: form.get(prefix + key, "") for key in keys[:_ALTERNATIVES_ASKED]}
            card.questions.append((need, [self._asked(card, *pair) for pair in asked.items()]))
            shown |= asked
        card.replaces = is_ticked("replaces", False)
        with card.noting_errors():
            self._check_name(card)
        return card

    def _offer(self, card: Card, form: Mapping[str, str]) -> None:
        """What the description tells. The fighter keeps what is accepted."""
        if not card.fighter.found:
            return
        setting = Setting(self.reading.edition, self.reading.world)
        kind = self.library.gear_kinds["abilities"]
        examples = {**LAYOUTS[setting.edition].examples, "with": msg("with anything")}
        maker = replace(self._maker, examples=examples)
        offers = Offers(form, setting, maker, kind)
        # Not by the whole source, so that an edit outlasts a change elsewhere in it.
        digest = sha256(str((len(self.cards), card.fighter.found)).encode()).hexdigest()[:8]
        card.offers = [
            offers.of(f"found.{digest}.{position}.", finding)
            for position, finding in enumerate(card.fighter.found)
        ]
        accepted = [offer.finding for offer in card.offers if offer.is_accepted]
        with card.noting_errors():
            card.fighter = with_findings(card.fighter, accepted, setting)

    def _asked(self, card: Card, key: str, answer: Any) -> Field:
        """The key's field. Its answer, if any, goes to the card's fighter."""
        known = {"count": 1, **card.fighter.keys}.get(key, "")
        if str(answer).strip() not in ("", str(known)):
            with card.noting_errors():
                alone = replace(self.reading, fighters=(card.fighter,))
                (card.fighter,) = answered(alone, 0, {key: answer}).fighters
        return self._maker.one(card.prefix + key, key, key_types(self.reading.edition)[key], answer)

    def _check_name(self, card: Card) -> None:
        """Raise if the library has a different fighter of this name.

        An identical one is no clash.
        """
        card.namesake = self._saved.get(fold(card.fighter.name)) if self.is_kept else None
        if not card.namesake or card.replaces:
            return
        profile = Setting(self.reading.edition, self.reading.world).profile
        if profile(card.namesake.data) != profile(own_keys(card.fighter.keys)):
            raise InputError(
                msg(
                    "The library has a “{name}” already. Rename this one, or replace that one.",
                    name=card.namesake.name,
                )
            )
