"""The questions that wait, and what they are for."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from souboj.abilities.either import AnyDraft, AnyEdition, AnyFight
from souboj.classic.events import Attacked as ClassicAttacked
from souboj.core.decide import carry_out
from souboj.core.events import Event
from souboj.core.questions import Question, Waiting
from souboj.errors import SoubojError
from souboj.language.narration.lines import Sentence
from souboj.plus.events import Attacked as PlusAttacked
from souboj.plus.events import Wrestled
from souboj.table.public_log import SOMEONE, public_sentences
from souboj.table.secrecy import Face

_BLOWS = (ClassicAttacked, PlusAttacked, Wrestled)
_OF_A_BLOW = ("attack", "defense")


def questions_for(fight: AnyFight, own: Collection[str] | None = None) -> tuple[Question, ...]:
    """The waiting questions for these fighters; all of them if `own` is None."""
    questions = fight.waiting.questions if fight.waiting else ()
    return tuple(question for question in questions if own is None or question.topic.who in own)


class Blow(NamedTuple):
    attacker: object
    target: object
    weapon: object


class Occasion(NamedTuple):
    """What a question is for, as far as players may know."""

    so_far: list[Sentence]
    """What the command has come to before the question."""
    blow: Blow | None
    """The one that the question will decide."""


class _Onward(AnyDraft):
    """Goes on past the open questions, and notes how much had happened before them."""

    def __init__(self, fight: AnyFight, waiting: Waiting) -> None:
        super().__init__(replace(fight, waiting=None), waiting.command, waiting.answers)
        self.certain = 0
        self.gather()

    def ask(self) -> None:
        pass

    def emit(self, *events: Event) -> None:
        super().emit(*events)
        if not self._open:
            self.certain = len(self.events)


def _played_on(edition: AnyEdition, fight: AnyFight) -> _Onward:
    assert fight.waiting
    draft = _Onward(fight, fight.waiting)
    with suppress(SoubojError):
        carry_out(edition, draft, fight.waiting.command)
    return draft


def events_so_far(edition: AnyEdition, fight: AnyFight) -> list[Event]:
    """What the waiting command has come to, secrets and all: for the game master."""
    draft = _played_on(edition, fight)
    return draft.events[: draft.certain]


def occasion(edition: AnyEdition, fight: AnyFight, faces: Mapping[str, Face]) -> Occasion:
    assert fight.waiting
    draft = _played_on(edition, fight)
    so_far = list(public_sentences(draft.events[: draft.certain], faces))
    coming = next((e for e in draft.events[draft.certain :] if isinstance(e, _BLOWS)), None)
    if coming is None or all(q.topic.purpose not in _OF_A_BLOW for q in fight.waiting.questions):
        return Occasion(so_far, None)
    attacker, target = faces[coming.who].name, faces[coming.target].name
    weapon = getattr(coming, "weapon", None) if attacker else None
    return Occasion(so_far, Blow(attacker or SOMEONE, target or SOMEONE, weapon))
