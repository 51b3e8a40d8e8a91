"""One blow run by the rules with chosen dice. A rule that needs a die which was not chosen says so.

Attack and defense are chosen only as their difference, so each alone is a number that a rule may
add to and subtract from, but not look at.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from operator import index
from typing import Any, NamedTuple, NoReturn

from souboj.abilities.either import AnyDraft, AnyFight
from souboj.classic import commands as classic
from souboj.classic import events as classic_events
from souboj.core.commands import Command, Defense
from souboj.core.draft import Option
from souboj.core.events import Event
from souboj.core.explained import NOTHING, Explained
from souboj.dice.exact import distribution
from souboj.dice.expression import Dice
from souboj.editions.registry import EDITIONS
from souboj.errors import SoubojError
from souboj.messages import Message, msg
from souboj.plus import commands as plus
from souboj.plus import events as plus_events

Blow = classic.Attack | classic.Shoot | plus.Attack | plus.Shoot
Attacked = classic_events.Attacked | plus_events.Attacked
_AFTERMATH = ("pain", "morale", "hold", "break")
"""Rolls that are not meant to change the wound, so their two extremes stand for all totals."""
_TESTS = ("save", "luck", "hit")
"""Rolls that only pass or fail, so two ways stand for all totals."""
_EXTREME = 1e-6


class InexactError(SoubojError):
    def __init__(
        self,
        cause: Message = msg("An ability or a rule here looks at the dice themselves."),
    ) -> None:
        super().__init__(cause)


class Fork(Exception):  # noqa: N818 - a pause, not an error
    """The rules want a roll, or the result of a test, that has not been chosen yet."""

    def __init__(self, dice: Dice, least: int | None = None) -> None:
        self._dice, self._least = dice, least

    def ways(self) -> dict[int, Fraction]:
        chances = distribution(self._dice)
        if self._least is not None:
            passing = chances.at_least(self._least)
            return {way: p for way, p in enumerate((1 - passing, passing)) if p}
        if not chances.is_bounded:
            raise InexactError(msg("Open-ended dice add to the wound."))
        return {total: chances.exactly(total) for total in chances.likely()}


def _decline(*_: object) -> NoReturn:
    raise InexactError


class _Sealed:
    """Stands for what was not chosen, such as the faces of a roll, and refuses to be used."""

    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __bool__ = __hash__ = _decline
    __int__ = __index__ = __str__ = __len__ = __iter__ = __contains__ = __getitem__ = _decline
    __mul__ = __rmul__ = __floordiv__ = __mod__ = __abs__ = __call__ = __getattr__ = _decline


@dataclass(eq=False, slots=True)
class _Unknown(_Sealed):
    """The number `known` + `times` × the defender's dice. It is an int once the dice cancel."""

    known: int
    times: int

    def __add__(self, other: "int | _Unknown") -> "int | _Unknown":
        if isinstance(other, int):
            return _Unknown(self.known + other, self.times)
        known, times = self.known + other.known, self.times + other.times
        return _Unknown(known, times) if times else known

    __radd__ = __add__

    def __neg__(self) -> "_Unknown":
        return _Unknown(-self.known, -self.times)

    def __sub__(self, other: "int | _Unknown") -> "int | _Unknown":
        return self + -other

    def __rsub__(self, other: int) -> "int | _Unknown":
        return -self + other

    def __gt__(self, other: "int | _Unknown") -> bool:  # type: ignore[override]
        lead = self - other
        return lead > 0 if isinstance(lead, int) else _decline()


@dataclass(eq=False, slots=True)
class _Tested(_Sealed):
    """The number `known` + a roll that may only be compared with a number."""

    known: int
    reaches: Callable[[int], bool]

    def __add__(self, other: int) -> "_Tested":
        return _Tested(self.known + index(other), self.reaches)

    __radd__ = __add__

    def __ge__(self, other: int) -> bool:  # type: ignore[override]
        return self.reaches(index(other) - self.known)

    def __gt__(self, other: int) -> bool:  # type: ignore[override]
        return self >= index(other) + 1

    def __le__(self, other: int) -> bool:  # type: ignore[override]
        return not self > other


_SEALED: Any = _Sealed()


class Load(NamedTuple):
    luck: int
    """The attacker's dice less the defender's."""
    is_opposed: bool
    """Whether the defender rolls at all. If not, `luck` is simply the attacker's roll."""
    answer: Defense | None = None
    """The answer of a target who is asked how to defend."""
    totals: tuple[int, ...] = ()
    """The totals of the other rolls, in their order. A test has 1 if it passes."""
    ends_high: bool = False
    """Which extreme the rolls of the aftermath show."""


class _Settled(Exception):  # noqa: N818 - an early end, not an error
    """It is known whether the blow hits."""


class LoadedDraft(AnyDraft):
    def __init__(self, fight: AnyFight, blow: Blow, load: Load) -> None:
        super().__init__(fight, Command(ruling=blow.ruling), None)
        self.generator: Any = _SEALED
        self.opposed: dict[str, Dice] = {}
        self.attacked: Attacked | None = None
        self.has_aftermath = False
        self._blow, self._load, self._totals = blow, load, list(load.totals)
        self._stops = False

    def carry_out(self) -> None:
        handlers = EDITIONS[self.fight.encounter.edition].rules.handlers
        handlers[type(self._blow)](self, self._blow)

    def settle_hit(self) -> None:
        """Run the blow only as far as the hit or the miss, which spares the work of a wound."""
        self._stops = True
        with suppress(_Settled, Fork):
            self.carry_out()

    def emit(self, *events: Event) -> None:
        for event in events:
            if isinstance(event, Attacked):
                self.attacked = event
                if self._stops:
                    raise _Settled
        super().emit(*events)

    def choose(
        self, _purpose: str, _who: str, options: Sequence[Option], default: Option
    ) -> Option:
        return next((option for option in options if option == self._load.answer), default)

    def roll(self, purpose: str, who: str, dice: Dice, plus: Explained = NOTHING) -> Explained:
        if not dice.pools:
            return super().roll(purpose, who, dice, plus)
        # Abilities that test the dice change only the wound, and skip a called total, so mark it as
        # one.
        key = "called" if self._stops else "roll"
        return Explained.of(key, self._total(purpose, dice), _SEALED) + plus

    def _total(self, purpose: str, dice: Dice) -> Any:
        load = self._load
        if purpose in ("attack", "defense"):
            if purpose in self.opposed or (purpose == "defense" and not load.is_opposed):
                raise InexactError
            self.opposed[purpose] = dice
            luck = load.luck if purpose == "attack" else 0
            return _Unknown(luck, 1) if load.is_opposed else luck
        if purpose in _AFTERMATH:
            self.has_aftermath = True
            return _extremes(dice)[load.ends_high]
        return self._test(dice) if purpose in _TESTS else self._chosen(dice)

    def _test(self, dice: Dice) -> _Tested:
        results: dict[int, bool] = {}

        def reaches(least: int) -> bool:
            if not results:
                results[least] = bool(self._chosen(dice, least))
            return results[least] if least in results else _decline()

        return _Tested(0, reaches)

    def _chosen(self, dice: Dice, least: int | None = None) -> int:
        if not self._totals:
            raise Fork(dice, least)
        return self._totals.pop(0)


@cache
def _extremes(dice: Dice) -> tuple[int, int]:
    totals = distribution(dice).likely(_EXTREME)
    return totals[0], totals[-1]
