"""What many fights came to: as whole counts, and as the forecast that they give."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from operator import add, sub
from statistics import NormalDist, fmean
from typing import Any, NamedTuple, Protocol, Self, TypeVar, cast

from souboj.abilities.either import AnyFight
from souboj.forecast.unused import Parts, parts_played, unused_note
from souboj.language.speaker import Speaker
from souboj.messages import Message, msg

Sums = TypeVar("Sums", bound=tuple[Any, ...])
_Z = NormalDist().inv_cdf(0.975)
_CROWD = 4
_AVERAGED = ("out", "dead", "fled", "life_left", "full_life")


class Tally(NamedTuple):
    """Sums over fights. They are whole numbers, so the order of adding them changes nothing."""

    rounds: tuple[int, ...]
    """How many fights were decided in each round, from round 0. The dying may bleed on."""
    wins: tuple[int, ...]
    """By side."""
    out: tuple[int, ...]
    """For each fighter, the fights that left them down. The next four are by fighter too."""
    dead: tuple[int, ...]
    fled: tuple[int, ...]
    life_left: tuple[int, ...]
    full_life: tuple[int, ...]
    used: tuple[int, ...]
    """By fighter and then by ability, the fights in which it was used."""
    party_deaths: int
    """Fights in which anyone of the party died."""
    dice: int
    """Dice drawn, by which two engines show that they played the very same fights."""

    @property
    def fights(self) -> int:
        return sum(self.rounds)

    @property
    def fighters(self) -> int:
        return len(self.out)

    def plus(self, other: "Tally") -> "Tally":
        return added(self, other)


def added(one: Sums, other: Sums) -> Sums:
    """The sum, place by place, of two equally shaped tuples of whole numbers."""
    return cast("Sums", _combined(add, one, other))


def emptied(sums: Sums) -> Sums:
    return cast("Sums", _combined(sub, sums, sums))


def _combined(operation: Callable[[int, int], int], one: Any, other: Any) -> Any:
    if not isinstance(one, tuple):
        return operation(one, other)
    if hasattr(one, "_make"):
        return one._make(map(partial(_combined, operation), one, other))
    is_flat = not one or isinstance(one[0], int)
    return tuple(map(operation if is_flat else partial(_combined, operation), one, other))


class Estimate(NamedTuple):
    """A share of the fights, and the 95 % confidence interval of the chance behind it."""

    share: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, fights: int) -> Self:
        """Wilson's interval, which stays honest near 0 and 1."""
        if not fights:
            return cls(0.0, 0.0, 1.0)
        center = count + _Z**2 / 2
        spread = _Z * sqrt(count * (fights - count) / fights + _Z**2 / 4)
        share = count / fights
        low, high = ((center + sign * spread) / (fights + _Z**2) for sign in (-1, 1))
        return cls(share, min(share, max(0.0, low)), max(share, min(1.0, high)))


@dataclass(frozen=True, kw_only=True)
class Fate:
    """How one fighter ends the fight."""

    side: str
    group: str
    """The name that the copies of one fighter share."""
    out: float
    """Down at the end, alive or dead."""
    dead: float
    fled: float
    life_left: float
    """The mean life left. In DrD+ it is the boxes left in the wound grid."""
    full_life: float
    companion: bool = False
    """Whether it is a companion such as a dog, whose death is not one of the party's."""


@dataclass(frozen=True, kw_only=True)
class Forecast:
    fights: int
    """The fights played, which are fewer than were asked for if the run was stopped."""
    seed: int
    seconds: float
    """The time of the fights alone, without preparing or compiling."""
    party: str
    wins: Mapping[str, Estimate]
    draw: float
    party_death: Estimate
    """Anyone of the party dies who was not dead at the start."""
    dead_before: float = 0
    """How many of the party, companions aside, were dead at the start."""
    fighters: Mapping[str, Fate]
    rounds: Mapping[int, float]
    """The share of fights that are decided in each round."""
    fallback: Message | None
    """Why the slow, readable engine played the fights, if it did."""
    caveat: Message | None = None
    """What of the fight was left out."""
    has_compiler: bool = True
    parts: Parts
    """Whether each of the fighters' abilities, spells and things played a part."""

    @property
    def not_counted(self) -> Message | None:
        return unused_note([self.parts])

    @property
    def party_wins(self) -> Estimate:
        return self.wins.get(self.party, Estimate(0.0, 0.0, 0.0))

    @property
    def mean_rounds(self) -> float:
        return mean_of(self.rounds)

    @property
    def mean_party_deaths(self) -> float:
        own = (fate for fate in self.fighters.values() if fate.side == self.party)
        return max(0.0, sum(fate.dead for fate in own if not fate.companion) - self.dead_before)

    @property
    def fates_in_short(self) -> dict[str, Fate]:
        """The fates, with each crowd of copies replaced by its average member."""
        groups: dict[tuple[str, str], dict[str, Fate]] = {}
        for name, fate in self.fighters.items():
            groups.setdefault((fate.side, fate.group), {})[name] = fate
        short: dict[str, Fate] = {}
        for (_, group), own in groups.items():
            means: dict[str, Any] = {
                key: fmean(getattr(fate, key) for fate in own.values()) for key in _AVERAGED
            }
            average = {f"{group} ×{len(own)}": replace(next(iter(own.values())), **means)}
            short |= own if len(own) < _CROWD else average
        return short

    @property
    def notes(self) -> tuple[Message, ...]:
        """What a reader should know of how these fights were played."""
        speed = speed_note(self.fallback, has_compiler=self.has_compiler)
        return tuple(filter(None, (self.caveat, speed)))


def speed_note(fallback: Message | None, *, has_compiler: bool) -> Message | None:
    slow = msg("{reason} The slow engine plays the fights instead.", reason=fallback)
    plain = msg("Numba is not available here, so the simulator is slow and plays fewer fights.")
    return slow if fallback else None if has_compiler else plain


class _Noted(Protocol):
    @property
    def notes(self) -> Iterable[Message]: ...


def notes_of(runs: Iterable[_Noted], speaker: Speaker) -> list[str]:
    """The notes of several runs, each only once."""
    return list(dict.fromkeys(speaker.say(note) for run in runs for note in run.notes))


def mean_of(shares: Mapping[int, float]) -> float:
    return sum(value * share for value, share in shares.items())


def summarize(
    fight: AnyFight, tally: Tally, seed: int, seconds: float, fallback: Message | None
) -> Forecast:
    fights = tally.fights
    per = max(1, fights)
    fates = {
        fighter.name: Fate(
            side=fighter.side,
            group=fighter.profile.name,
            out=tally.out[index] / per,
            dead=tally.dead[index] / per,
            fled=tally.fled[index] / per,
            life_left=tally.life_left[index] / per,
            full_life=tally.full_life[index] / per,
            companion=fighter.profile.companion,
        )
        for index, fighter in enumerate(fight.fighters.values())
    }
    return Forecast(
        fights=fights,
        seed=seed,
        seconds=seconds,
        party=fight.party,
        wins={
            side: Estimate.of(count, fights)
            for side, count in zip(fight.sides, tally.wins, strict=True)
        },
        draw=(fights - sum(tally.wins)) / per,
        party_death=Estimate.of(tally.party_deaths, fights),
        fighters=fates,
        rounds={number: count / per for number, count in enumerate(tally.rounds) if count},
        fallback=fallback,
        parts=parts_played(fight, tally.used) if fights else {},
    )
