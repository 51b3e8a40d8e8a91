"""The grid of fatigue, whose three rows bring what those of wounds do."""

from souboj.abilities.events import Fate
from souboj.core.events import Did
from souboj.core.explained import Explained
from souboj.core.fight import Status
from souboj.plus.commands import Tire
from souboj.plus.events import FatigueRolled, Tired
from souboj.plus.fighter import Draft
from souboj.plus.harm.wound_grid import pain_of
from souboj.plus.harm.wounds import OPEN_2D6, refresh


def tire(draft: Draft, command: Tire) -> None:
    add(draft, command.who, draft.roll("damage", command.who, command.amount))


def add(draft: Draft, who: str, points: Explained) -> None:
    if draft[who].profile.undead:
        draft.emit(Did(who, Fate.UNAFFECTED))
    elif points.value > 0:
        _change(draft, who, points, eases=False)


def remove(draft: Draft, who: str, points: Explained) -> None:
    _change(
        draft,
        who,
        points.then("no_more_to_heal", min(points.value, draft[who].fatigue)),
        eases=True,
    )


def _change(draft: Draft, who: str, points: Explained, *, eases: bool) -> None:
    """Change fatigue. Its penalty is rolled as that for pain is, but kept apart from it."""
    before, limit = draft[who], draft[who].build.fatigue_limit
    fatigue = before.fatigue + (-points.value if eases else points.value)
    draft.emit(Tired(who=who, points=points, fatigue=fatigue, limit=limit, eases=eases))
    refresh(draft, who)
    if fatigue < limit:
        draft.note(who, fatigue_penalty=0)
    elif points.value and fatigue < 2 * limit and draft[who].status is not Status.DEAD:
        roll = draft.roll("pain", who, OPEN_2D6, Explained.of("will", before.profile.will))
        has_come_round = before.fatigue >= 2 * limit and not before.fatigue_penalty
        keep = max if eases and not has_come_round else min
        draft.emit(FatigueRolled(who, roll, keep(before.fatigue_penalty, pain_of(roll.value))))
