"""Shorthand for the bookkeeping events that many rules emit."""

from souboj.classic.events import Used
from souboj.classic.fighter import Draft
from souboj.classic.sheet.gear import SUPPLIES
from souboj.core.effects import State
from souboj.core.events import EffectEnded
from souboj.core.frozen import changed
from souboj.messages import Name


def pace(draft: Draft, who: str, **changes: object) -> None:
    draft.note(who, tempo=changed(draft[who].tempo, **changes))


def use(
    draft: Draft,
    who: str,
    supply: str,
    amount: int = 1,
    *,
    name: Name | None = None,
    recoverable: bool = False,
) -> None:
    stock = draft[who].stock
    left = max(0, stock[supply] - amount) if supply in stock else None
    shown = SUPPLIES[supply].name if supply in SUPPLIES else name or Name(supply, supply)
    draft.emit(Used(who, supply, shown, amount, left, recoverable))


def lift(draft: Draft, who: str, state: State) -> None:
    draft.emit(*(EffectEnded(who, e) for e in draft[who].effects if state in e.states))
