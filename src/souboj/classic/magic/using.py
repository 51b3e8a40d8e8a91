"""The actions that using an ability takes."""

from collections.abc import Callable

from souboj.abilities.program import NONE, Program
from souboj.abilities.record import Ending
from souboj.abilities.using import Using
from souboj.classic import roster
from souboj.classic.fighter import Activity, Draft
from souboj.classic.harm import conditions
from souboj.classic.magic.bound import ABILITIES
from souboj.classic.magic.casting import takes_hold_after
from souboj.classic.round import acting, extended_system
from souboj.core.rules import require_able
from souboj.messages import msg

_STRIKING = (Activity.MELEE, Activity.SHOOT)


def actions_needed(time: int, basic: bool) -> int:
    """The actions before an ability takes effect, counted as for a spell."""
    return 1 if time == NONE else takes_hold_after(time, basic)


def actions_after(left: int, is_breath: bool) -> int:
    """The actions spent after the effect: one, or for a breath all that are left."""
    return left if is_breath else min(1, left)


def _take_time(draft: Draft, who: str, program: Program, work_on: Callable[[int], int]) -> int:
    basic, tempo = draft.fight.world.rules.basic, draft[who].tempo
    if program.time == 0:
        require_able(draft, who)
        return 0
    has_acted = tempo.begun if basic else program.is_breath and tempo.attacks
    if program.time != NONE:
        draft.require(not has_acted, msg("That takes a whole round, and {who} has acted.", who=who))
    is_attack = not basic or (program.time == NONE and tempo.activity in _STRIKING)
    drinking = [Activity.DRINK] if program.is_consumed else []
    acting.act(draft, who, Activity.OTHER, *_STRIKING, *drinking, attack=is_attack)
    conditions.end_on(draft, who, Ending.ATTACK)
    needed = actions_needed(program.time, basic)
    while (left := work_on(needed)) and not basic and _has_room(draft, who):
        acting.spend(draft, who, ())
    if not (left or basic or program.time == NONE):
        has = extended_system.actions_left(draft.fight, draft[who])
        for _ in range(actions_after(has, program.is_breath)):
            extended_system.pay(draft, who)
    return left


def _has_room(draft: Draft, who: str) -> bool:
    return extended_system.room_in_turn(draft.fight, draft[who]) > 0


USING = Using(ABILITIES, _take_time, roster.set_value)
