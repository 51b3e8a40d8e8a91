"""Zbíral's change of activity in mid-round, and the book's stricter rule."""

from collections.abc import Sequence
from dataclasses import replace

from souboj.classic.bookkeeping import pace
from souboj.classic.events import Switched
from souboj.classic.fighter import Activity, Draft
from souboj.classic.options import Switching
from souboj.classic.round.initiative import activity_terms, bonuses_only
from souboj.classic.round.shares import WHOLE_ROUND, allotment, left_of
from souboj.messages import Message, msg


def shares_after_switch(left: int, spent: int, as_printed: bool) -> int:
    """The shares left after a change of activity.

    The article's prose keeps what is left of the round, but its printed formula keeps what was
    spent.
    """
    if not as_printed:
        return left
    return spent if spent < WHOLE_ROUND else 0


def may_stray(strayed: int, actions_in_round: int, activity_bonus: int, is_moving: bool) -> bool:
    """By the book, an activity with a bonus, or movement, must get half of the round's actions."""
    return (activity_bonus <= 0 and not is_moving) or 2 * strayed <= actions_in_round


def bound_by_declaration(who: str, activity: Activity | None) -> Message:
    return msg(
        "{who} is bound by the declared activity ({activity}). Declare another before "
        "initiative, or wait first.",
        who=who,
        activity=activity,
    )


def follow(draft: Draft, who: str, activities: Sequence[Activity]) -> None:
    """Before an action that belongs to `activities`: change to the first, if need be."""
    tempo = draft[who].tempo
    if not activities or tempo.activity in activities:
        return
    draft.require(tempo.begun, bound_by_declaration(who, tempo.activity))
    if not tempo.begun or draft.fight.world.rules.switch_activity is not Switching.OFF:
        change(draft, who, activities[0])
    else:
        stray(draft, who, 1)


def stray(draft: Draft, who: str, actions: int) -> None:
    tempo = draft[who].tempo
    is_moving = tempo.activity is Activity.MOVE
    draft.require(
        may_stray(tempo.strayed + actions, tempo.allotment, tempo.activity_bonus, is_moving),
        msg(
            "{who} must give half of the round's actions to the declared activity ({activity}).",
            who=who,
            activity=tempo.activity,
        ),
    )
    pace(draft, who, strayed=tempo.strayed + actions)


def change(draft: Draft, who: str, activity: Activity) -> None:
    fighter, rules = draft[who], draft.fight.world.rules
    old = fighter.tempo
    if old.initiative is None:
        return
    terms = activity_terms(fighter, activity, rules)
    activity_bonus = (bonuses_only(terms) if old.carried else terms).value
    if (activity, activity_bonus) == (old.activity, old.activity_bonus):
        return
    initiative = old.initiative - old.activity_bonus + activity_bonus
    as_printed = rules.switch_activity is Switching.PRINTED and old.begun
    new = replace(
        old,
        activity=activity,
        activity_bonus=activity_bonus,
        initiative=initiative,
        allotment=allotment(initiative) * (1 + old.hastened),
        left=shares_after_switch(old.left, old.spent, as_printed),
    )
    draft.note(who, tempo=new)
    draft.emit(
        Switched(who, activity, old.initiative, initiative, new.allotment, left_of(new)),
    )
