"""The extended round: everyone rolls initiative, which buys actions, spent over several turns."""

from collections.abc import Sequence

from souboj.classic.bookkeeping import pace
from souboj.classic.events import InitiativeRolled
from souboj.classic.fighter import Activity, Draft, Fight, Fighter
from souboj.classic.round import changing_activity
from souboj.classic.round.initiative import (
    Modifiers,
    activity_terms,
    bonuses_only,
    precedence,
    standing_terms,
)
from souboj.classic.round.shares import WHOLE_ROUND, allotment, left_of, room_of, share
from souboj.core.events import TurnPassed
from souboj.core.explained import Explained
from souboj.dice.expression import D6
from souboj.messages import msg

ACTIONS_PER_ROUND_OF_WORK = 2


def roll_initiative(draft: Draft, together: bool, on_initiative: Modifiers) -> None:
    able = [fighter.name for fighter in draft.fight.fighters.values() if fighter.able]
    shared = together or draft.fight.world.rules.group_initiative
    with draft.together():
        dice = {name: draft.roll_initiative(name, D6, shared=shared) for name in able}
    totals = {
        name: _total(draft, name, die, on_initiative(draft, name)) for name, die in dice.items()
    }
    for fighter in sorted((draft[name] for name in totals), key=precedence):
        draft.emit(InitiativeRolled(fighter.name, totals[fighter.name], fighter.tempo.allotment))


def _total(draft: Draft, who: str, die: Explained, effects: Explained) -> Explained:
    fighter, rules = draft[who], draft.fight.world.rules
    of_activity = activity_terms(fighter, fighter.tempo.activity or Activity.OTHER, rules)
    standing = standing_terms(fighter, rules)
    if fighter.carry is not None:
        of_activity = bonuses_only(of_activity)
        standing = bonuses_only(standing).plus("carried_over", fighter.carry)
    modifiers = of_activity + standing + effects
    total = die if die.is_called else die + modifiers
    pace(draft, who, activity_bonus=of_activity.value, carried=fighter.carry is not None)
    set_initiative(draft, who, total.value)
    return total


def set_initiative(draft: Draft, who: str, initiative: int) -> None:
    tempo = draft[who].tempo
    left = WHOLE_ROUND if tempo.initiative is None else tempo.left
    pace(
        draft,
        who,
        initiative=initiative,
        allotment=allotment(initiative) * (1 + tempo.hastened),
        left=left,
    )
    draft.note(who, carry=initiative if initiative <= 0 else None)


def actions_left(_: Fight, fighter: Fighter) -> int:
    return left_of(fighter.tempo) if fighter.able else 0


def set_actions(draft: Draft, who: str, actions: int) -> None:
    in_round = draft[who].tempo.allotment or ACTIONS_PER_ROUND_OF_WORK
    pace(draft, who, allotment=in_round, left=actions * share(in_round))


def room_in_turn(fight: Fight, fighter: Fighter) -> int:
    return room_of(fighter.tempo) if fight.turn == fighter.name and fighter.able else 0


def spend(draft: Draft, who: str, activities: Sequence[Activity], *, attack: bool) -> None:
    no_action = msg("{who} has no action left in this round.", who=who)
    turn = draft.fight.turn
    draft.require(
        turn == who, msg("{turn} is on turn, not {who}.", turn=turn, who=who) if turn else no_action
    )
    changing_activity.follow(draft, who, activities)
    tempo = draft[who].tempo
    if activities and turn == who and not room_of(tempo):
        draft.require(
            False,
            msg(
                "After the change of activity {who} has no action left in this turn. "
                "Switch now, and act in the next turn if an action remains.",
                who=who,
            ),
        )
    pay(draft, who)
    pace(
        draft, who, turn_actions=tempo.turn_actions + (turn == who), attacks=tempo.attacks + attack
    )


def pay(draft: Draft, who: str) -> None:
    """Spend one action, on turn or not."""
    tempo = draft[who].tempo
    cost = min(tempo.left, share(tempo.allotment))
    pace(draft, who, left=tempo.left - cost, spent=tempo.spent + cost, begun=True)


def parries_left(fight: Fight, fighter: Fighter) -> int:
    return actions_left(fight, fighter)


def spend_parry(draft: Draft, who: str) -> None:
    pay(draft, who)


def has_acted_in_turn(fighter: Fighter) -> bool:
    return fighter.tempo.turn_actions > 0


def end_turn(draft: Draft, who: str) -> None:
    if draft.fight.turn == who:
        draft.emit(TurnPassed(None, draft.fight.queue))


def bring_forward(draft: Draft, who: str) -> bool:
    fight = draft.fight
    if who not in fight.queue or not actions_left(fight, draft[who]):
        return False
    # One who has begun a turn has had it.
    keeps_turn = [fight.turn] if fight.turn and not has_acted_in_turn(draft[fight.turn]) else []
    _pass_turn(draft, (who, *keeps_turn, *(name for name in fight.queue if name != who)))
    return True


def _pass_turn(draft: Draft, queue: tuple[str, ...]) -> None:
    draft.emit(TurnPassed(queue[0], queue[1:]))
    pace(draft, queue[0], turn_actions=0)
    draft.note(queue[0], running=False)


def settle(draft: Draft) -> None:
    fight = draft.fight
    if fight.turn and room_in_turn(fight, draft[fight.turn]):
        return
    queue = _from_first_ready(fight, fight.queue) or _from_first_ready(
        fight, [f.name for f in in_order(fight)]
    )
    if queue:
        _pass_turn(draft, queue)
    elif fight.turn or fight.queue:
        draft.emit(TurnPassed(None))


def in_order(fight: Fight) -> list[Fighter]:
    return sorted(
        (f for f in fight.fighters.values() if f.tempo.initiative is not None), key=precedence
    )


def _from_first_ready(fight: Fight, names: Sequence[str]) -> tuple[str, ...]:
    for index, name in enumerate(names):
        if actions_left(fight, fight.fighters[name]):
            return tuple(names[index:])
    return ()


def hasten(draft: Draft, who: str) -> None:
    """Haste cast in mid-round doubles the actions left, and with them the length of a turn."""
    tempo = draft[who].tempo
    if not tempo.hastened:
        doubled = 2 * tempo.allotment
        pace(draft, who, hastened=True, allotment=doubled, left=2 * left_of(tempo) * share(doubled))


def slow_down(draft: Draft, who: str) -> None:
    set_actions(draft, who, left_of(draft[who].tempo) // 2)
