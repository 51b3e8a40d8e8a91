"""The chance that an ability or a spell takes hold, found by trying it, so no rule is restated."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import prod

from souboj.abilities.either import AnyDraft, AnyEdition, AnyFight
from souboj.abilities.events import Fate, Invoked, Saved, Shot, Tried
from souboj.classic.events import BoltAimed, SpellTested
from souboj.classic.fighter import is_classic
from souboj.core.commands import Aimed
from souboj.core.decide import carry_out
from souboj.core.events import Did, Event
from souboj.dice.exact import difference, distribution
from souboj.dice.expression import PERCENT, Dice, Roll
from souboj.errors import SoubojError
from souboj.plus.events import CastRolled
from souboj.plus.magic.records import record_of

_FAR = 99
"""A roll that decides its test, whatever is added to it."""
_DECISIVE = 30
"""With such a lead, even open dice are as good as certain."""
_EVERYONE = ""
_HIGH = ("hit", "casting")


class _Dealt(Exception):  # noqa: N818 - an answer, not an error
    pass


class _Landing(AnyDraft):
    """Everything lands, and each test notes how likely that was."""

    def __init__(self, fight: AnyFight, command: Aimed) -> None:
        super().__init__(fight, command, None)
        self.tests: list[tuple[str, Fraction]] = []
        self._last: dict[str, Dice] = {}
        self._casts = 0

    def _throw(self, purpose: str, _who: str, dice: Dice) -> Roll:
        if purpose not in ("success", "luck", "save", *_HIGH):
            raise _Dealt
        self._last[purpose] = Dice(dice.pools)
        self._casts += purpose == "casting"
        return Roll(dice, 1 if dice == PERCENT else _FAR if purpose in _HIGH else -_FAR)

    def emit(self, *events: Event) -> None:
        for event in events:
            self.tests += self._tests(event)
        super().emit(*events)

    def _least_difficulty(self) -> int:
        """The lowest tier's difficulty. The event has the highest, which a loaded roll reaches."""
        cast = next(event for event in reversed(self.events) if isinstance(event, Invoked))
        own = self.fight.world.repertoire(self[cast.who])
        return next(record_of(p).difficulty or 0 for p in own if p.name == cast.ability)

    def _tests(self, event: Event) -> Iterator[tuple[str, Fraction]]:
        match event:
            case SpellTested() | Tried():
                yield _EVERYONE, _of_percent(event.percent)
            case CastRolled():
                needed = self._least_difficulty() - (event.roll.value - _FAR)
                yield _EVERYONE, 1 - (1 - _at_least(self._last["casting"], needed)) ** self._casts
            case BoltAimed():
                yield event.target, _of_percent(event.percent)
            case Did(deed=Fate.UNAFFECTED):
                yield event.who, Fraction(0)
            case Saved():
                bonus = event.roll.value + _FAR
                yield event.who, 1 - _at_least(self._last.pop("save"), event.trap.danger - bonus)
            case Shot():
                guard = self._last.pop("save", Dice())
                lead = event.attack.value - event.defense.value - _FAR * (1 + bool(guard.pools))
                needed = int(not (is_classic(self.fight) and self.fight.world.rules.tie_hits))
                yield event.target, _at_least(difference(self._last["hit"], guard), needed - lead)


def chances(edition: AnyEdition, fight: AnyFight, command: Aimed) -> dict[str, Fraction]:
    """Each named target's chance to take the whole effect. Empty if it cannot be tried."""
    command = replace(command, ruling=True, rolls=())
    trial = _Landing(replace(fight, waiting=None), command)
    try:
        with suppress(_Dealt):
            carry_out(edition, trial, command)
            if edition.look_ahead:
                edition.look_ahead(trial, command.who)
    except SoubojError:
        return {}
    return {
        target: prod((p for who, p in trial.tests if who in (target, _EVERYONE)), start=Fraction(1))
        for target in command.targets
    }


def _of_percent(percent: int) -> Fraction:
    return Fraction(max(0, min(100, percent)), 100)


def _at_least(dice: Dice, needed: int) -> Fraction:
    return distribution(dice).at_least(max(-_DECISIVE, min(_DECISIVE, needed)))
