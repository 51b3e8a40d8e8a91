"""The present state of a classic fighter."""

from dataclasses import dataclass
from typing import Annotated

from souboj.abilities.record import Loss
from souboj.classic.magic.records import Ability
from souboj.core import present
from souboj.core.schema import Between, Count, Positive
from souboj.limits import LARGEST_NUMBER

Life = Annotated[int, Between(-LARGEST_NUMBER, LARGEST_NUMBER)]


@dataclass(frozen=True, kw_only=True)
class Losses:
    level: Loss = 0
    strength: Loss = 0
    dexterity: Loss = 0
    constitution: Loss = 0
    intelligence: Loss = 0
    charisma: Loss = 0


@dataclass(frozen=True, kw_only=True)
class Pending(present.Pending):
    ability: str | Ability


@dataclass(frozen=True, kw_only=True)
class Now(present.Now):
    life: Life | None = None
    max_life: Positive | None = None
    subdual: Count = 0
    rounds_bled: Count = 0
    conditions: tuple[str | present.Lasting, ...] = ()
    pending: tuple[Pending, ...] = ()
    lowered: Losses | None = None
