"""The one control for real dice: whose they are, what for, and what its script must know."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import lru_cache
from math import isfinite

from souboj.core.commands import Command
from souboj.core.foresight import Throw, throws
from souboj.dice.exact import distribution
from souboj.dice.expression import Dice
from souboj.dice.typed import bounds
from souboj.errors import LimitError
from souboj.language.commands.arguments import Roll
from souboj.language.commands.grammar import Verb
from souboj.language.labels import label
from souboj.messages import msg
from souboj.table.session import Session
from souboj.web.views.fields import Field
from souboj.web.views.screen import id_of

_NEXT_TO_IMPOSSIBLE = 0.001
"""A sum is questioned if it and all beyond it are no likelier than this."""
_MOST_DICE_JUDGED = 12


def dice_field(name: str, throw: Throw, key: str, nth: int | None = None) -> Field:
    """A roll's field. `key` tells apart those of one name, and keeps what is typed into it."""
    what = msg("{what} ({n})", what=label(throw.purpose), n=nth) if nth else label(throw.purpose)
    caption = msg("{who}: {what}", who=throw.who, what=what)
    field = Field(name, caption, "roll", key=key, whose=throw.who, what=what)
    return replace(field, dice=throw.dice, spec=_spec(throw.dice))


def dice_of(session: Session, verb: Verb, command: Command | None) -> list[Throw]:
    """The throws that the command may call for, as far as the verb has slots for them."""
    slots = {s.argument.purpose: s for s in verb.form_slots if isinstance(s.argument, Roll)}
    if not (slots and command):
        return []
    taken: list[Throw] = []
    for throw in throws(session.edition, session.fight, command):
        slot = slots.get(throw.purpose)
        is_first = all(other.purpose != throw.purpose for other in taken)
        if slot and not slot.ignored and (slot.repeats or is_first):
            taken.append(throw)
    return taken


def dice_fields(wanted: Iterable[Throw], *, are_owned: bool = False) -> list[Field]:
    """A field for each throw; a fighter's like throws are numbered.

    With `are_owned`, they are matched by fighter and not by order.
    """
    wanted = list(wanted)
    alike, seen = Counter(throw[:2] for throw in wanted), Counter[str]()
    made = []
    for throw in wanted:
        name, owner = f"{throw.purpose}_roll", throw.who if are_owned else ""
        seen[key := f"{name}-{id_of(owner)}" if owner else name] += 1
        nth = seen[key] if alike[throw[:2]] > 1 else None
        made.append(replace(dice_field(name, throw, f"{key}-{seen[key]}", nth), owner=owner))
    return made


@lru_cache(maxsize=64)
def _spec(possible: tuple[Dice, ...]) -> str:
    """The dice as the script reads them.

    Of several possible rolls there is room for the one with most dice, and any sum of any is
    accepted.
    """
    counts = {dice: sum(pool.count for pool in dice.pools) for dice in possible}
    most = max(possible, key=counts.__getitem__)
    ends = [end for dice in possible for end in bounds(dice.pools)]
    usual = None
    if len(possible) == 1 and counts[most] <= _MOST_DICE_JUDGED:
        with suppress(LimitError):
            likely = distribution(Dice(most.pools)).likely(_NEXT_TO_IMPOSSIBLE)
            usual = likely[0], likely[-1]
    spec = {
        "pools": [{**asdict(pool), "style": pool.style.name.lower()} for pool in most.pools],
        "constant": most.constant if len(possible) == 1 else 0,
        "possible": [end if isfinite(end) else None for end in (min(ends), max(ends))],
        "usual": usual,
        "mayStop": len(possible) > 1,
    }
    return json.dumps(spec, separators=(",", ":"))
