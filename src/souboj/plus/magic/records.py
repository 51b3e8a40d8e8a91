"""Abilities and conditions in the words of DrD+."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from functools import partial
from typing import Annotated, Any, Self

from souboj.abilities import checks, record
from souboj.abilities.program import Program
from souboj.abilities.record import Loss, Trigger, Whom
from souboj.abilities.saves import divisor_in
from souboj.core.effects import Scope, State
from souboj.core.present import ROUNDS_IN_DAY, ROUNDS_IN_MINUTE
from souboj.core.schema import Between, Count, Modifier, Parsed
from souboj.dice.expression import Dice, Style
from souboj.dice.notation import parse_dice
from souboj.dice.traps import Trap, parse_plus_trap
from souboj.errors import InputError, located
from souboj.messages import msg
from souboj.plus.harm.wound_grid import Mending
from souboj.plus.round.actions import Action
from souboj.plus.sheet.scales import LONGEST_TIME, rounds_of
from souboj.plus.sheet.wound_types import WoundType

PlusDice = Annotated[Dice, Parsed(partial(parse_dice, open_pair=Style.TWO_WAY))]
Save = Annotated[Trap, Parsed(parse_plus_trap)]
Bonus = Annotated[int, Between(-99, 99)]
TimeBonus = Annotated[int, Between(-99, LONGEST_TIME)]
LOWEST_SCORE = -99
STATES = (State.MOTIONLESS, State.HELPLESS, State.FLEEING, State.DOWNED)

_TRIGGERS = {
    **dict.fromkeys(("casting_time", "difficulty", "consumed"), (Trigger.USED,)),
    "afterwards": (Trigger.DECLARED,),
    "armor_at_most": (Trigger.HITS,),
}
_CLASHES = (
    *(("duration", "rounds"), ("casting_time", "time"), ("casting_time", "consumed")),
    *(("difficulty", "chance"), ("falloff", "delay")),
    *(("healing_power", other) for other in ("healing", "drain", "on_success")),
    ("heals", "drain"),
)
_NEEDS = {
    "tiers": ("difficulty",),
    "consumed": ("uses",),
    "falloff": ("power",),
    "heals": ("healing_power",),
    "per": ("lower",),
    **dict.fromkeys(("despite_success", "harder_with_size"), ("save",)),
}


class Sort(StrEnum):
    """A sort of creature. Each but `PERSON` is a key of the profile."""

    PERSON = "person"
    ANIMAL = "animal"
    SWARM = "swarm"
    FLYING = "flying"
    UNDEAD = "undead"


class Period(IntEnum):
    """How often an affliction acts, in rounds."""

    ROUND = 1
    MINUTE = ROUNDS_IN_MINUTE
    HOUR = 60 * ROUNDS_IN_MINUTE
    DAY = ROUNDS_IN_DAY


@dataclass(frozen=True, kw_only=True)
class Lowering:
    strength: Loss = 0
    agility: Loss = 0
    knack: Loss = 0
    will: Loss = 0
    intelligence: Loss = 0
    charisma: Loss = 0


@dataclass(frozen=True, kw_only=True)
class Outcome(record.Outcome):
    damage: PlusDice | None = None
    healing: PlusDice | None = None
    rounds: PlusDice | None = None
    type: WoundType | None = None
    lower: Lowering | None = None
    power: Bonus | None = None
    healing_power: Bonus | None = None
    heals: Mending = Mending.ALL
    base_of_wounds: Modifier = 0
    duration: TimeBonus | None = None

    @property
    def modifiers(self) -> tuple[tuple[Scope, int], ...]:
        own = ((Scope.DAMAGE, self.base_of_wounds),) if self.base_of_wounds else ()
        return *super().modifiers, *own

    def check(self) -> None:
        checks.check_keys(self, _CLASHES, _NEEDS)

    def plain(self) -> Self:
        """The record in the interpreter's keys. A healing's amount is then its power."""
        changes: dict[str, Any] = {}
        if self.duration is not None:
            changes["rounds"] = Dice(constant=rounds_of(self.duration))
        if self.healing_power is not None:
            changes["healing"] = Dice(constant=self.healing_power)
        return replace(self, **changes)


@dataclass(frozen=True, kw_only=True)
class Tier(Outcome):
    """What a better casting roll changes of a spell's effect."""

    difficulty: Bonus

    def check(self) -> None:
        """Nothing to check alone: `Ability` checks the whole spell that a tier makes."""


@dataclass(frozen=True, kw_only=True)
class Aftermath(Outcome):
    """What a finta may do to its user, hit or miss."""

    save: Save | None = None


@dataclass(frozen=True, kw_only=True)
class Ability(Outcome, record.Ability):
    against: tuple[Sort, ...] = ()
    unless_hurt_by: tuple[WoundType, ...] = ()
    save: Save | None = None
    on_success: Outcome | None = None
    extra: PlusDice | None = None
    advantage: Bonus | None = None
    armor_at_most: Modifier | None = None
    falloff: Annotated[int, Between(0, 9)] = 0
    afterwards: Aftermath | None = None
    consumed: bool = False
    mana: Count = 0
    casting_time: TimeBonus | None = None
    difficulty: Bonus | None = None
    tiers: tuple[Tier, ...] = ()

    @property
    def is_cast(self) -> bool:
        return self.casting_time is not None or self.difficulty is not None

    @property
    def action(self) -> Action | None:
        """What must be declared for it, if it is a wizard's spell."""
        if self.casting_time is None:
            return None
        return Action.SLOW_SPELL if self.casting_time > 0 else Action.QUICK_SPELL

    @property
    def higher_tiers(self) -> list["Ability"]:
        """Each higher tier as a whole record, which inherits from the tier before."""
        records = [replace(self, tiers=())]
        for tier in self.tiers:
            records.append(replace(records[-1], **_stated(tier)))
        return records[1:]

    @property
    def aftermath(self) -> "Ability | None":
        if self.afterwards is None:
            return None
        names = {key: getattr(self, key) for key in ("name", "name_en", "name_cs")}
        return Ability(**names, target=Whom.SELF, **_stated(self.afterwards))

    def plain(self) -> Self:
        success = self.on_success
        return replace(
            super().plain(),
            time=self.time if self.casting_time is None else rounds_of(self.casting_time),
            on_success=success.plain() if isinstance(success, Outcome) else success,
        )

    def check(self) -> None:
        checks.check_keys(self, _CLASHES, _NEEDS, _TRIGGERS)
        # A finta's advantage is tested only at the attack, so it may change the fight number too.
        is_finta = self.when is Trigger.DECLARED
        checks.check_ability(replace(self.plain(), advantage=None if is_finta else self.advantage))
        self._check_powers()
        with located(checks.key("afterwards")):
            if aftermath := self.aftermath:
                aftermath.check()
        with located(checks.key("tiers")):
            self._check_tiers()

    def _check_powers(self) -> None:
        is_shared = self.save and divisor_in(self.save.on_success)
        if (self.healing_power is not None and is_shared) or (
            self.on_success and self.on_success.healing_power is not None
        ):
            with located(checks.key("healing_power")):
                raise InputError(msg("A save cannot change a healing of a given power."))
        if self.falloff and self.radius and self.range is not None:
            with located(checks.key("falloff")):
                raise InputError(msg("Power falls off from its user, so this area has no range."))

    def _check_tiers(self) -> None:
        difficulties = [self.difficulty or 0, *(tier.difficulty for tier in self.tiers)]
        if difficulties != sorted(set(difficulties)):
            raise InputError(msg("Each tier must be more difficult than the one before."))
        for tier in self.higher_tiers:
            tier.check()


def record_of(program: Program) -> Ability:
    """The program's record, typed with the keys of this edition."""
    assert isinstance(program.record, Ability)
    return program.record


def _stated(outcome: Outcome) -> dict[str, Any]:
    return {key: getattr(outcome, key) for key in checks.given(outcome)}


@dataclass(frozen=True, kw_only=True)
class Affliction:
    """What a condition does once in each period, by its size."""

    size: Loss = 0
    by_exposure: bool = False
    period: Period = Period.ROUND
    onset: Count = 0
    save: Save | None = None
    harder_with_size: bool = False
    despite_success: bool = False
    permanent: bool = False
    poison: bool = False
    type: WoundType | None = None
    power: Bonus | None = None
    fatigue: Bonus | None = None
    pain: bool = False
    lower: Lowering | None = None
    per: Annotated[int, Between(1, 99)] = 1

    def check(self) -> None:
        checks.check_keys(self, (), _NEEDS)
        if self.save and (self.save.on_success or self.save.on_failure):
            with located(checks.key("save")):
                raise InputError(msg("The affliction says what follows. Leave the outcomes out."))


@dataclass(frozen=True, kw_only=True)
class Condition(record.Condition):
    each_round: Outcome | None = None
    shake_off: Save | None = None
    affliction: Affliction | None = None

    def check(self) -> None:
        each_round = self.each_round and self.each_round.plain()
        checks.check_condition(replace(self, each_round=each_round))
        for state in (state for state in self.state if state not in STATES):
            with located(checks.key("state")):
                raise InputError(
                    msg("DrD+ has no such state: {state}.", state=state), choices=STATES
                )
