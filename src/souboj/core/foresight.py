"""What a command would come to, found by trying it, so that no form restates a rule."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from souboj.core.commands import Command, Defense, FighterCommand
from souboj.core.decide import carry_out
from souboj.core.draft import Draft
from souboj.core.edition import Edition
from souboj.core.encounter import W
from souboj.core.events import Event, StatusChanged
from souboj.core.fight import F, Fight
from souboj.core.frozen import changed
from souboj.dice.expression import PERCENT, Dice, Roll
from souboj.dice.typed import bounds
from souboj.errors import SoubojError

_FAR = 99
"""Stands in for the end of an open roll."""
_LANDING = {
    "attack": True,
    "defense": False,
    "success": False,
    "hit": True,
    "luck": False,
    "casting": True,
}
"""Whether each of these rolls must be high for a blow or a spell to land. No k% must."""


class Throw(NamedTuple):
    purpose: str
    who: str
    dice: tuple[Dice, ...]
    """Several, if an earlier roll decides which."""


class _Trial(Draft[F, W]):
    """A trial run: all blows and spells land or all miss, and other dice are all high or low."""

    def __init__(self, fight: Fight[F, W], command: Command, *, lands: bool, high: bool) -> None:
        super().__init__(fight, command, None)
        self.thrown: list[tuple[str, str, Dice]] = []
        self._lands, self._high = lands, high

    def _throw(self, purpose: str, who: str, dice: Dice) -> Roll:
        self.thrown.append((purpose, who, dice))
        is_high = self._high
        if purpose in _LANDING:
            is_high = (_LANDING[purpose] and dice != PERCENT) == self._lands
        return Roll(dice, int(max(-_FAR, min(_FAR, bounds(dice.pools)[is_high]))))

    def emit(self, *events: Event) -> None:
        """Let nobody fall, or a trial's mighty blow would hide the dice of a venom."""
        super().emit(*(event for event in events if not isinstance(event, StatusChanged)))


class _Seen(Exception):  # noqa: N818 - an answer, not an error
    pass


class _UpToTheDice(Draft[F, W]):
    def _throw(self, _purpose: str, _who: str, _dice: Dice) -> Roll:
        raise _Seen


class _UpToTheResponse(Draft[F, W]):
    response: object = None

    def emit(self, *events: Event) -> None:
        for event in events:
            if hasattr(event, "response"):
                self.response = event.response
                raise _Seen
        super().emit(*events)


def may_begin(edition: Edition[F, W], fight: Fight[F, W], command: Command) -> bool:
    """Whether the rules let it get as far as its dice, at half the cost of playing it out."""
    return objection_to(edition, fight, command) is None


def objection_to(edition: Edition[F, W], fight: Fight[F, W], command: Command) -> object:
    try:
        with suppress(_Seen):
            carry_out(edition, _UpToTheDice(fight, command, None), command)
    except SoubojError as error:
        return error.cause
    return None


def responses(
    edition: Edition[F, W], fight: Fight[F, W], strike: Command, names: Iterable[Defense] = Defense
) -> dict[Defense, object]:
    """The defenses that the target can really make, each with the response that it leads to.

    Of several defenses with one response, the one of the same name is kept, or else the first.
    """
    named: dict[object, Defense] = {}
    for defense in names:
        blow = changed(strike, defense=defense)
        trial = _UpToTheResponse(fight, blow, None)
        with suppress(SoubojError):
            with suppress(_Seen):
                carry_out(edition, trial, blow)
            if trial.response not in named or trial.response == defense:
                named[trial.response] = defense
    return {defense: response for response, defense in named.items()}


def throws(edition: Edition[F, W], fight: Fight[F, W], command: Command) -> list[Throw]:
    """The rolls that a command may need, in order, with those at the end of a long action."""
    command = replace(command, ruling=True, rolls=())
    found: dict[tuple[str, str, int], Throw] = {}
    for lands, high in ((True, False), (True, True), (False, False)):
        if high and all(throw.purpose in _LANDING for throw in found.values()):
            continue  # it would be the first trial over again
        trial, seen = _Trial(fight, command, lands=lands, high=high), Counter[tuple[str, str]]()
        with suppress(SoubojError):
            carry_out(edition, trial, command)
            if isinstance(command, FighterCommand) and edition.look_ahead:
                edition.look_ahead(trial, command.who)
        for purpose, who, dice in trial.thrown:
            seen[purpose, who] += 1
            key = purpose, who, seen[purpose, who]
            known = found[key].dice if key in found else ()
            found[key] = Throw(purpose, who, known if dice in known else (*known, dice))
    return list(found.values())
