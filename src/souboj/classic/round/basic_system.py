"""The basic round: each side rolls one die, and everyone does the one thing declared."""

from collections.abc import Sequence

from souboj.classic.bookkeeping import pace
from souboj.classic.combat.breaking_weapons import after_clash
from souboj.classic.events import InitiativeRolled
from souboj.classic.fighter import Activity, Draft, Fight, Fighter, Preparing
from souboj.classic.round.initiative import Modifiers
from souboj.classic.sheet.attack_rate import (
    ONCE_A_ROUND,
    attack_rate,
    attacks_in_round,
    loses_initiative,
)
from souboj.classic.sheet.profile import FirstStrike
from souboj.core.effects import State
from souboj.core.events import TurnPassed
from souboj.core.rules import next_to_act
from souboj.dice.expression import D6
from souboj.limits import LARGEST_NUMBER
from souboj.messages import msg

ROUNDS_TO_CIRCLE = 2
_BEFORE_ALL = 2 * LARGEST_NUMBER
_ORDER_IN_SIDE = {activity: place for place, activity in enumerate(Activity)}


def rank(roll: int, first_strike: int, any_held_back: bool) -> int:
    """Higher ranks act first, and equal ranks at once.

    The slow of a losing side act with it, unless another side's slow are held back to the end.
    """
    if first_strike == FirstStrike.ALWAYS:
        return _BEFORE_ALL
    if first_strike == FirstStrike.NEVER and any_held_back:
        return -_BEFORE_ALL
    return roll


def attacks_allowed(
    rate: int, ranged: bool, hasted: bool, slowed: bool, round_number: int, just_shot: bool
) -> int:
    if ranged and rate < ONCE_A_ROUND:
        # Every second round is counted from the last shot, not from the start of the fight.
        return int(hasted or not just_shot)
    return attacks_in_round(rate, hasted, slowed, round_number)


def parries_allowed(rate: int, ranged: bool, hasted: bool, slowed: bool, round_number: int) -> int:
    return attacks_in_round(ONCE_A_ROUND if ranged else rate, hasted, slowed, round_number)


def holds_back_the_slow(roll: int, lowest_roll: int, sides_at_lowest: int) -> bool:
    """A side that has not lost the roll outright holds its slow back to the end."""
    return roll > lowest_roll or sides_at_lowest > 1


def roll_initiative(draft: Draft, _together: bool, on_initiative: Modifiers) -> None:
    sides: dict[str, list[str]] = {}
    for fighter in draft.fight.fighters.values():
        if fighter.able:
            sides.setdefault(fighter.side, []).append(fighter.name)
    dice = {}
    with draft.together():
        for side, names in sides.items():
            roller = next((name for name in names if draft.has_roll("initiative", name)), names[0])
            dice[side] = draft.roll("initiative", roller, D6)
    rolls = [die.value for die in dice.values()]
    any_held_back = any(
        _first_strike(draft[name]) is FirstStrike.NEVER
        for side, names in sides.items()
        if holds_back_the_slow(dice[side].value, min(rolls), rolls.count(min(rolls)))
        for name in names
    )
    for side in sorted(sides, key=lambda side: -dice[side].value):
        draft.emit(InitiativeRolled(side, dice[side], None))
        for name in sides[side]:
            fighter = draft[name]
            roll = dice[side].value + on_initiative(draft, name).value
            idle = fighter.surprised or fighter.gone_after is not None
            own_rank = rank(roll, _first_strike(fighter), any_held_back)
            pace(draft, name, initiative=roll, rank=own_rank, done=idle)


def _first_strike(fighter: Fighter) -> FirstStrike:
    windup = fighter.windup
    is_behind = (
        windup is not None and fighter.prepared(Preparing.CIRCLE, windup.target) >= ROUNDS_TO_CIRCLE
    )
    if is_behind or fighter.has(State.UNSEEN):
        return FirstStrike.ALWAYS
    is_melee = fighter.tempo.activity is Activity.MELEE
    return first_strike_in_melee(fighter) if is_melee else fighter.profile.first_strike


def first_strike_in_melee(fighter: Fighter) -> FirstStrike:
    if loses_initiative(fighter.build, fighter.wielded):
        return FirstStrike(max(fighter.profile.first_strike - 1, FirstStrike.NEVER))
    return fighter.profile.first_strike


def set_initiative(draft: Draft, who: str, initiative: int) -> None:
    pace(draft, who, initiative=initiative, rank=initiative)


def _pacing(fight: Fight, fighter: Fighter) -> tuple[int, bool, bool, bool, int]:
    held = fighter.wielded
    hasted, slowed = fighter.has(State.HASTED), fighter.has(State.SLOWED)
    return attack_rate(fighter.build, held), held.ranged, hasted, slowed, fight.round


def _attacks_left(fight: Fight, fighter: Fighter) -> int:
    just_shot = fighter.shot_round == fight.round - 1
    return attacks_allowed(*_pacing(fight, fighter), just_shot) - fighter.tempo.attacks


def _is_pending(fighter: Fighter) -> bool:
    return not fighter.tempo.done and fighter.tempo.initiative is not None and fighter.able


def actions_left(fight: Fight, fighter: Fighter) -> int:
    if not _is_pending(fighter):
        return 0
    is_attacking = fighter.tempo.activity in (Activity.MELEE, Activity.SHOOT)
    return max(1, _attacks_left(fight, fighter)) if is_attacking else 1


def set_actions(draft: Draft, who: str, actions: int) -> None:
    fighter = draft[who]
    allowed = _attacks_left(draft.fight, fighter) + fighter.tempo.attacks
    pace(draft, who, attacks=allowed - actions, done=actions == 0)
    if actions:  # or the turn would come to one who may not even wait
        pace(draft, who, surprised=False)


def room_in_turn(fight: Fight, fighter: Fighter) -> int:
    return actions_left(fight, fighter) if fighter.tempo.up else 0


def spend(draft: Draft, who: str, activities: Sequence[Activity], *, attack: bool) -> None:
    fighter = draft[who]
    tempo = fighter.tempo
    draft.require(
        not tempo.surprised, msg("{who} is surprised and does nothing in this round.", who=who)
    )
    draft.require(_is_pending(fighter), msg("{who} has no action left in this round.", who=who))
    draft.require(tempo.up, msg("{turn} is on turn, not {who}.", turn=draft.fight.turn, who=who))
    draft.require(
        not activities or tempo.activity in activities,
        msg(
            "{who} is bound by the declared activity ({activity}). Declare another before "
            "initiative.",
            who=who,
            activity=tempo.activity,
        ),
    )
    left = _attacks_left(draft.fight, fighter)
    draft.require(not attack or left > 0, msg("{who} has no attack in this round.", who=who))
    pace(draft, who, begun=True, attacks=tempo.attacks + attack, done=not attack or left <= 1)


def parries_left(fight: Fight, fighter: Fighter) -> int:
    if fighter.tempo.surprised or not fighter.able:
        return 0
    return max(0, parries_allowed(*_pacing(fight, fighter)) - fighter.tempo.parries)


def spend_parry(draft: Draft, who: str) -> None:
    pace(draft, who, parries=draft[who].tempo.parries + 1)


def has_acted_in_turn(fighter: Fighter) -> bool:
    return fighter.tempo.begun


def end_turn(draft: Draft, who: str) -> None:
    pace(draft, who, done=True)


def bring_forward(draft: Draft, who: str) -> bool:
    if _is_pending(draft[who]):
        pace(draft, who, up=True)
        draft.emit(TurnPassed(who))
    return _is_pending(draft[who])


def settle(draft: Draft) -> None:
    fighters = draft.fight.fighters.values()
    if not any(f.tempo.up and _is_pending(f) for f in fighters):
        _next_rank(draft)
    ready = (f for f in draft.fight.fighters.values() if f.tempo.up and _is_pending(f))
    on_turn = min(
        ready,
        key=lambda f: (not f.tempo.begun, f.name != draft.fight.turn, _place_in_side(f)),
        default=None,
    )
    turn = on_turn.name if on_turn else None
    if turn != draft.fight.turn:
        draft.emit(TurnPassed(turn))


def _next_rank(draft: Draft) -> None:
    for fighter in draft.fight.fighters.values():
        if fighter.tempo.up:
            pace(draft, fighter.name, up=False, clash_life=None)
            after_clash(draft, fighter.name)
    pending = [f for f in draft.fight.fighters.values() if _is_pending(f)]
    acting, is_clash = next_to_act(draft, pending, lambda fighter: fighter.tempo.rank)
    for fighter in acting:
        pace(draft, fighter.name, up=True, clash_life=fighter.life if is_clash else None)
        draft.note(fighter.name, running=False)


def _place_in_side(fighter: Fighter) -> int:
    return _ORDER_IN_SIDE[fighter.tempo.activity or Activity.OTHER]


def in_order(fight: Fight) -> list[Fighter]:
    rolled = (f for f in fight.fighters.values() if f.tempo.initiative is not None)
    return sorted(rolled, key=lambda f: (-f.tempo.rank, _place_in_side(f)))
