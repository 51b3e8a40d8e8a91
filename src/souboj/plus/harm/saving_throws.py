"""A roll of a property: 2k6+ and the property against a difficulty, where a tie succeeds."""

from fractions import Fraction

from souboj.abilities.events import Saved
from souboj.abilities.saves import dice_in
from souboj.core.effects import Scope
from souboj.core.explained import Explained, Term
from souboj.dice.exact import distribution
from souboj.dice.traps import Trap
from souboj.plus.commands import Save
from souboj.plus.fighter import Draft
from souboj.plus.harm.wounds import OPEN_2D6, hurt
from souboj.plus.sheet.build import Build

_DERIVED = ("toughness", "endurance", "senses", "speed")
_FARTHEST_LEAD = 30


def saving_bonus(target: Build, trap: Trap) -> Explained:
    scores = (getattr(target, k) if k in _DERIVED else target.score(k) for k in trap.attributes)
    return Explained(tuple(map(Term, trap.attributes, scores)))


def bounded(needed: int) -> int:
    """Clamp the roll that is needed. Beyond these bounds an open roll is as good as certain."""
    return max(-_FARTHEST_LEAD, min(_FARTHEST_LEAD, needed))


def saving_chance(trap: Trap, total_bonus: int) -> Fraction:
    return distribution(OPEN_2D6).at_least(bounded(trap.danger - total_bonus))


def saves(draft: Draft, who: str, trap: Trap) -> bool:
    terms = saving_bonus(draft[who].build, trap) + draft.modifiers(who, Scope.SAVE)
    roll = draft.roll("save", who, OPEN_2D6, terms)
    success = roll.value >= trap.danger
    draft.emit(Saved(who, trap, roll, success))
    return success


def save(draft: Draft, command: Save) -> None:
    """An outcome written as dice or as a number is wounds, and is dealt."""
    who, trap = command.who, command.trap
    if dice := dice_in(trap.on_success if saves(draft, who, trap) else trap.on_failure):
        hurt(draft, who, draft.roll("damage", who, dice))
