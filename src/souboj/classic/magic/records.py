"""Abilities, conditions and spells in the words of classic DrD."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from souboj.abilities import checks, record
from souboj.abilities.program import Power, Pricing, Scaling
from souboj.abilities.record import AnyDice, Loss, Percent, Rounds, Trigger
from souboj.classic.sheet.kinds import Kind
from souboj.classic.sheet.size import Size
from souboj.classic.sheet.vulnerability import Harm
from souboj.core.effects import Effect, State
from souboj.core.encounter import Notes
from souboj.core.schema import Count, Parsed, Positive
from souboj.dice.traps import Trap, parse_trap
from souboj.messages import Name

Save = Annotated[Trap, Parsed(parse_trap)]
_CLASHES = (
    ("breath", "attack_number"),
    *((one, other) for one in ("margin", "breath") for other in ("save", "delay")),
)
_NEEDS = {
    "scaling": ("damage", "save", "margin", "breath"),
    "margin": ("attack_number", "breath"),
    "consumed": ("uses",),
    "power_adds": ("mana_further",),
    "most_power": ("mana_further",),
    "lasts_per_level": ("rounds", "shifts"),
    "reminder_cs": ("reminder",),
}
"""A key needs one of these beside it."""


class Figure(StrEnum):
    """What a command may have to say of a spell, since no rule here can work it out."""

    MANA = "mana"
    CHANCE = "chance"


class Missile(StrEnum):
    ARROWS = "arrows"
    SLING_STONES = "sling_stones"
    THROWN = "thrown"


@dataclass(frozen=True, kw_only=True)
class Lowering:
    level: Loss = 0
    strength: Loss = 0
    dexterity: Loss = 0
    constitution: Loss = 0
    intelligence: Loss = 0
    charisma: Loss = 0
    mana: Count = 0


@dataclass(frozen=True, kw_only=True)
class Outcome(record.Outcome):
    type: Harm | None = None
    lower: Lowering | None = None
    subdual: bool = False
    kills: bool = False
    shifts: AnyDice | None = None


@dataclass(frozen=True, kw_only=True)
class Ability(Outcome, record.Ability):
    against: tuple[Kind | Size, ...] = ()
    unless_hurt_by: tuple[Harm, ...] = ()
    save: Save | None = None
    on_success: Outcome | None = None
    mana: Count = 0
    hit_percent: Percent | None = None
    margin: bool = False
    breath: bool = False
    scaling: Scaling = Scaling.NONE
    levels: AnyDice | None = None
    lasts_per_level: bool = False
    consumed: bool = False
    reminder: Notes | None = None
    reminder_cs: Notes | None = None

    @property
    def told(self) -> Name | None:
        """The reminder of what the game master must play by hand."""
        return Name(self.reminder, self.reminder_cs or self.reminder) if self.reminder else None

    def check(self) -> None:
        checks.check_ability(self)
        self._check_own_keys()

    def _check_own_keys(self) -> None:
        # Later on it is no longer known among how many the damage was to be shared.
        sharing = [("scaling", "delay"), ("scaling", "on_success")]
        clashes = (*_CLASHES, *(sharing if self.scaling is Scaling.SHARED else ()))
        checks.check_keys(self, clashes, _NEEDS, {"breath": (Trigger.USED,)})


@dataclass(frozen=True, kw_only=True)
class Spell(Ability):
    """A spell's power is its number of bolts or, for an effect of no set duration, its rounds."""

    time: Rounds = 1
    mana_further: Count = 0
    """The mana for each point of power after the first; 0 if the spell has just one strength."""
    mana_per: Pricing = Pricing.USE
    mana_per_level: Count = 0
    power_adds: Power = Power.STRENGTH
    most_power: Positive | None = None
    concentration: bool = False
    advanced: bool = False
    """A wizard's spell from level 6."""
    direct: bool = False
    """A mage casts it with no helper."""
    asks: tuple[Figure, ...] = ()

    def check(self) -> None:
        checks.check_spell(self)
        self._check_own_keys()


@dataclass(frozen=True, kw_only=True)
class Item(Ability):
    """One part of what a potion, a flask or a flame does. Users' files cannot define these."""

    dice_for: str = "damage"
    """What its roll is called."""
    needs_rule: str = ""


@dataclass(frozen=True, kw_only=True)
class Condition(record.Condition):
    each_round: Outcome | None = None
    shake_off: Save | None = None
    stops: tuple[Missile, ...] = ()
    radius: Positive | None = None

    @property
    def effect(self) -> Effect:
        effect = super().effect
        return replace(effect, states=(*self.state, State.WARDED)) if self.stops else effect

    def check(self) -> None:
        checks.check_condition(self)
        keys = ("radius", "state") if State.WARDED in self.state else ("radius",)
        checks.check_keys(self, (), dict.fromkeys(keys, ("stops",)))
