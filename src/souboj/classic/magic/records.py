"""Abilities, conditions and spells in the words of classic DrD."""

from dataclasses import dataclass
from typing import Annotated

from souboj.abilities import checks, record
from souboj.abilities.program import Pricing
from souboj.abilities.record import AnyDice, Loss, Percent
from souboj.classic.sheet.kinds import Kind
from souboj.classic.sheet.size import Size
from souboj.classic.sheet.vulnerability import Harm
from souboj.core.schema import Between, Count, Parsed
from souboj.dice.traps import Trap, parse_trap

Save = Annotated[Trap, Parsed(parse_trap)]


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
    shifts: AnyDice | None = None


@dataclass(frozen=True, kw_only=True)
class Ability(Outcome, record.Ability):
    against: tuple[Kind | Size, ...] = ()
    unless_hurt_by: tuple[Harm, ...] = ()
    save: Save | None = None
    on_success: Outcome | None = None
    mana: Count = 0
    hit_percent: Percent | None = None

    def check(self) -> None:
        checks.check_ability(self)


@dataclass(frozen=True, kw_only=True)
class Spell(Ability):
    """Its power is its number of bolts or, for an effect of no set duration, its rounds."""

    time: Annotated[int, Between(1, 1000)] = 1
    mana_further: Count = 0
    """For each point of power after the first; 0 if the spell has just one strength."""
    mana_per: Pricing = Pricing.USE
    concentration: bool = False

    def check(self) -> None:
        checks.check_spell(self)


@dataclass(frozen=True, kw_only=True)
class Item(Ability):
    """A part of what a potion, a flask or a flame does. No file can have one."""

    dice_for: str = "damage"
    """What its roll is called."""
    needs_rule: str = ""


@dataclass(frozen=True, kw_only=True)
class Condition(record.Condition):
    each_round: Outcome | None = None
    shake_off: Save | None = None

    def check(self) -> None:
        checks.check_condition(self)
