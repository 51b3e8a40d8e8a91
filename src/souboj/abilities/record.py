"""What a file may say of an ability or a condition. docs/abilities.md explains each key.

Each edition narrows the keys that are `Any` here, and adds a few of its own.
"""

from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum
from typing import Annotated, Any

from souboj.core.effects import Effect, Scope, State
from souboj.core.schema import Between, Count, Modifier, Parsed, Positive
from souboj.dice.expression import Dice
from souboj.dice.notation import parse_dice
from souboj.dice.traps import Trap
from souboj.messages import Name
from souboj.text import fold

AnyDice = Annotated[Dice, Parsed(parse_dice)]
Percent = Annotated[int, Between(1, 100)]
Rounds = Annotated[int, Between(0, 1000)]
Loss = Annotated[int, Between(0, 99)]


class Trigger(IntEnum):
    USED = 0
    HITS = 1
    MISSES = 2
    WOUNDED = 3
    FALLS = 4
    ROUND_START = 5
    ROUND_END = 6
    DECLARED = 7
    ALWAYS = 8


BLOWS = (Trigger.HITS, Trigger.MISSES, Trigger.WOUNDED)
"""The triggers that a blow sets off."""


class Whom(IntEnum):
    SELF = 0
    OTHER = 1
    ENEMIES = 2
    ALLIES = 3
    EVERYONE = 4


class Worth(IntEnum):
    """When tactics use an ability. The first four are those of `When`."""

    NEVER = 0
    DYING = 1
    THIRD = 2
    HALF = 3
    ALWAYS = 4
    ONCE = 5


class Pick(IntEnum):
    """On whom tactics use an ability. The first four are those of `Targeting`."""

    WEAKEST = 0
    STRONGEST = 1
    FIRST = 2
    SPREAD = 3
    SELF = 4


class Ending(StrEnum):
    """What ends a condition before its time."""

    ATTACK = "attack"
    REST = "rest"
    FIGHT = "fight"


@dataclass(frozen=True, kw_only=True)
class _Modifiers:
    attack: Modifier = 0
    defense: Modifier = 0
    initiative: Modifier = 0
    protection: Modifier = 0

    @property
    def modifiers(self) -> tuple[tuple[Scope, int], ...]:
        scopes = (Scope.ATTACK, Scope.DEFENSE, Scope.INITIATIVE, Scope.PROTECTION)
        return tuple((scope, value) for scope in scopes if (value := getattr(self, scope)))


@dataclass(frozen=True, kw_only=True)
class _Changes:
    damage: AnyDice | None = None
    healing: AnyDice | None = None
    type: Any = None
    drain: Annotated[int, Between(0, 100)] = 0
    condition: str | None = None
    ends: str | None = None
    rounds: AnyDice | None = None
    delay: Rounds = 0
    lower: Any = None


@dataclass(frozen=True, kw_only=True)
class Outcome(_Modifiers, _Changes):
    """What becomes of one target."""


@dataclass(frozen=True, kw_only=True)
class _Occasion:
    name: str
    name_en: str | None = None
    name_cs: str | None = None
    when: Trigger = Trigger.USED
    # Only if
    with_: str | None = None
    roll_at_least: Modifier | None = None
    roll_at_most: Modifier | None = None
    wound_at_least: Count = 0
    against: tuple[Any, ...] = ()
    under: str | None = None
    unless_under: str | None = None
    charging: bool = False
    chance: Percent = 100
    unless_hurt_by: tuple[Any, ...] = ()
    when_down: bool = False
    # On whom
    target: Whom | None = None
    most: Positive | None = None
    range: Count | None = None
    radius: Positive | None = None
    cone: Positive | None = None
    # Cost
    uses: Count | None = None
    every: Rounds = 0
    time: Rounds | None = None
    # Resisted by
    save: Trap | None = None
    attack_number: Modifier | None = None


@dataclass(frozen=True, kw_only=True)
class Ability(Outcome, _Occasion):
    on_success: Outcome | None = None
    # On the blow itself
    extra: AnyDice | None = None
    multiply: Annotated[int, Between(0, 100)] = 1
    # Tactics
    worth: Worth | None = None
    prefers: Pick | None = None

    @property
    def title(self) -> Name:
        return Name(self.name_en or self.name, self.name_cs or self.name)

    @property
    def is_cast(self) -> bool:
        """It is played as an ability, and people call it a spell."""
        return False

    @property
    def action(self) -> Enum | None:
        """What must be declared for it, where the edition has such an action."""
        return None

    @property
    def is_declared(self) -> bool:
        """It is announced before the round, and not chosen on turn."""
        return self.when is Trigger.DECLARED or self.action is not None

    def is_called(self, text: str) -> bool:
        return fold(text) in map(fold, (self.name, self.title.en, self.title.cs))

    def __str__(self) -> str:
        return self.name


Entry = str | Ability
"""An ability by its name, or written out on the spot."""
Borne = tuple[str, Entry]
"""The id of the weapon that has the ability (empty if none does), and the ability."""


@dataclass(frozen=True, kw_only=True)
class _Name:
    name: str


@dataclass(frozen=True, kw_only=True)
class Condition(_Modifiers, _Name):
    state: tuple[State, ...] = ()
    each_round: Outcome | None = None
    shake_off: Trap | None = None
    ends_on: tuple[Ending, ...] = ()

    @property
    def effect(self) -> Effect:
        return Effect(self.name, None, self.modifiers, known=True, states=self.state)
