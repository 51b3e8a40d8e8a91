"""Gaining life: whatever heals, and life transfer."""

from souboj.classic.bookkeeping import lift
from souboj.classic.commands import Heal
from souboj.classic.events import Cause, Healed
from souboj.classic.fighter import Draft
from souboj.classic.harm.mortal_wounds import healing_for_dying
from souboj.classic.harm.wounds import hurt, refresh
from souboj.core.commands import Remedy
from souboj.core.effects import State
from souboj.core.explained import Explained
from souboj.core.fight import Status
from souboj.core.rules import require_on_feet
from souboj.messages import msg

_TRANSFER_COST = 2


def healed_life(life: int, amount: int, max_life: int) -> int:
    return max(life, min(max_life, life + amount))


def restore(
    draft: Draft, who: str, amount: Explained, remedy: Remedy | None, divisor: int | None = None
) -> None:
    fighter = draft[who]
    if fighter.status is Status.DYING and not fighter.in_clash:
        divisor = divisor or draft.fight.world.rules.potion_divisor
        key = "useless_to_dying" if remedy is Remedy.BANDAGE else "spilled"
        amount = amount.then(key, healing_for_dying(amount.value, remedy, divisor), str(divisor))
    life = healed_life(fighter.life, amount.value, fighter.max_life)
    amount = amount.then("full_life", life - fighter.life)
    draft.emit(Healed(who=who, amount=amount, life=life, max_life=fighter.max_life, remedy=remedy))
    if life > 0:
        lift(draft, who, State.LINGERING)
    refresh(draft, who)


def heal(draft: Draft, command: Heal) -> None:
    who, donor = command.who, command.donor
    draft.require(draft[who].status is not Status.DEAD, msg("{who} is dead.", who=who))
    amount = draft.roll("healing", who, command.amount)
    remedy = command.remedy or (Remedy.TRANSFER if donor else None)
    before = draft[who].life
    restore(draft, who, amount, remedy, command.divisor)
    if donor:
        require_on_feet(draft, donor)
        cost = _TRANSFER_COST * (draft[who].life - before)
        hurt(draft, donor, Explained.of("given", cost), Cause.TRANSFER)
