"""What abilities need a fighter to remember."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Protocol, Self

from souboj.abilities.program import ENDLESS
from souboj.abilities.record import Ability, Borne, Entry
from souboj.core.catalog import Named
from souboj.core.encounter import P_co, Profile
from souboj.core.fight import Fighter
from souboj.core.tactics import Targeting, When
from souboj.messages import Name


@dataclass(frozen=True, kw_only=True)
class Usage:
    """How one fighter has used one ability."""

    times: int = 0
    round: int = -ENDLESS
    """The round of the last use."""
    work: int = 0
    """Actions given so far to a use that takes several."""
    worked_in: int = -ENDLESS


@dataclass(frozen=True, kw_only=True)
class Delayed:
    """An effect that has yet to take hold."""

    ability: Ability
    rounds: int
    source: str
    is_saved: bool = False
    divisor: int = 1
    power: int = 1


class Tactics(Protocol):
    """What the tactics of all editions have."""

    @property
    def target(self) -> Targeting: ...
    @property
    def healing(self) -> When: ...


@dataclass(frozen=True, kw_only=True)
class Bearer(Fighter[P_co]):
    usage: tuple[tuple[str, Usage], ...] = ()
    """The usage of each ability, keyed by `Program.counter`."""
    delayed: tuple[Delayed, ...] = ()
    hurt_by: tuple[object, ...] = ()
    """The types of harm taken in this round."""
    ran_in: int = -ENDLESS
    """The round of the last run that no blow has followed."""
    has_fallen: bool = False
    """Whether the fighter is down and the fall has already set off their abilities."""
    last_wound: int = 0
    """The wound that the fighter's last blow dealt, for the game master to amend afterwards."""

    @property
    def own_abilities(self) -> tuple[Entry, ...]:
        """The abilities that the profile lists, without those of the gear."""
        raise NotImplementedError

    @property
    def borne(self) -> tuple[Borne, ...]:
        """The abilities in firing order: the weapons', the fighter's own, then the armor's."""
        raise NotImplementedError

    @property
    def tactics(self) -> Tactics:
        raise NotImplementedError

    @property
    def spells(self) -> tuple[Ability, ...]:
        return ()

    @property
    def in_hand(self) -> Iterable[Named]:
        """The weapons that an ability's `with` key can match when no blow is being struck."""
        raise NotImplementedError

    @property
    def idle_items(self) -> Iterable[Name]:
        """What the fighter carries and tactics never use."""
        return ()

    def renaming(self, names: Callable[[str], str], /) -> Self:
        delayed = tuple(replace(each, source=names(each.source)) for each in self.delayed)
        return replace(super().renaming(names), delayed=delayed)


AnyBearer = Bearer[Profile]
