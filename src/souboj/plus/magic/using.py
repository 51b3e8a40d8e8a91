"""The turns that using an ability takes."""

from collections.abc import Callable

from souboj.abilities.program import Program
from souboj.abilities.record import Ending
from souboj.abilities.using import Using
from souboj.core.rules import require_able
from souboj.messages import msg
from souboj.plus import roster
from souboj.plus.fighter import Draft
from souboj.plus.harm import wounds
from souboj.plus.magic.bound import ABILITIES
from souboj.plus.round import turns


def _take_time(draft: Draft, who: str, program: Program, work_on: Callable[[int], int]) -> int:
    if program.time == 0:
        require_able(draft, who)
        return 0
    is_free = turns.may_attack(draft[who])
    turns.use_turn(draft, who)
    draft.require(is_free, msg("{who} has no attack in this round.", who=who))
    wounds.end_on(draft, who, Ending.ATTACK)
    return work_on(max(1, program.time))


USING = Using(ABILITIES, _take_time, roster.set_value)
