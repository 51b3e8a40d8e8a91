"""The present state of a DrD+ fighter."""

from dataclasses import dataclass
from typing import Annotated

from souboj.abilities.record import Loss
from souboj.core import present
from souboj.core.schema import Between, Count
from souboj.plus.magic.records import Ability, Lowering

Penalty = Annotated[int, Between(-99, 0)]


@dataclass(frozen=True, kw_only=True)
class SeriousWound:
    points: Count = 0
    treated: bool = False
    bleeding: Count | None = None
    cracked: Count = 0
    physical: bool = True


@dataclass(frozen=True, kw_only=True)
class WoundGrid:
    fresh: Count = 0
    old: Count = 0
    serious: tuple[SeriousWound, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Lasting(present.Lasting):
    """A condition, with the keys that only an affliction has."""

    size: Loss | None = None
    due: Count | None = None
    acts: bool = False
    treated: bool = False


@dataclass(frozen=True, kw_only=True)
class Pending(present.Pending):
    ability: str | Ability


@dataclass(frozen=True, kw_only=True)
class Now(present.Now):
    wounds: WoundGrid | None = None
    pain: Penalty = 0
    fatigue: Count | None = None
    fatigue_penalty: Penalty = 0
    conditions: tuple[str | Lasting, ...] = ()
    pending: tuple[Pending, ...] = ()
    lowered: Lowering | None = None
