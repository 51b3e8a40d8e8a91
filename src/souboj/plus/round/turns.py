"""The order of turns: one each from the highest roll on Boj down, and ties at once."""

from souboj.core.events import TurnPassed
from souboj.core.frozen import changed
from souboj.core.rules import next_to_act, require_able
from souboj.messages import msg
from souboj.plus.fighter import Draft, Fight, Fighter
from souboj.plus.round.actions import SPELLS, Action, forbidding

# Declared actions that are carried out by a command in the fighter's turn.
MOVES = (Action.MOVE, Action.RETREAT)
NEED_A_TURN = (
    Action.RUN,
    Action.SWAP_WEAPONS,
    Action.PUT_OUT_EASILY_ACCESSIBLE_ITEM,
    Action.PUT_OUT_HARDLY_ACCESSIBLE_ITEM,
)


def pace(draft: Draft, who: str, **changes: object) -> None:
    draft.note(who, tempo=changed(draft[who].tempo, **changes))


def rank(fighter: Fighter) -> tuple[bool, int]:
    """A swarm always acts first."""
    return fighter.profile.swarm, fighter.tempo.initiative or 0


def in_order(fight: Fight) -> list[Fighter]:
    return sorted(
        (f for f in fight.fighters.values() if f.tempo.initiative is not None),
        key=rank,
        reverse=True,
    )


def advantage(one: Fighter, other: Fighter) -> int:
    own, theirs = one.tempo.initiative, other.tempo.initiative
    return advantage_of(own is not None, theirs is not None, (own or 0) - (theirs or 0))


def advantage_of(has_rolled: bool, other_has_rolled: bool, lead: int) -> int:
    """Advantage (převaha). One who did not roll has none, and others have 99 against them."""
    if not has_rolled:
        return 0
    return lead if other_has_rolled else 99


def may_attack(fighter: Fighter) -> bool:
    """Whether the fighter can still attack, or cast the spell declared in place of the attack."""
    actions = [action for action in fighter.actions if action not in SPELLS]
    return any(
        held.grip not in fighter.tempo.forfeited
        and not forbidding(actions, held.weapon.attack_kind)
        for held in fighter.hands.weapons
    )


def is_pending(fighter: Fighter) -> bool:
    tempo = fighter.tempo
    if tempo.done or tempo.initiative is None or not fighter.able:
        return False
    open_actions = NEED_A_TURN if tempo.moved else NEED_A_TURN + MOVES
    return may_attack(fighter) or any(action in open_actions for action in tempo.actions)


def settle(draft: Draft) -> None:
    if not draft.fight.round_open:
        return
    if not any(f.tempo.up and is_pending(f) for f in draft.fight.fighters.values()):
        for fighter in draft.fight.fighters.values():
            if fighter.tempo.up:
                pace(draft, fighter.name, up=False, done=True, clash_pain=None)
        pending = [fighter for fighter in draft.fight.fighters.values() if is_pending(fighter)]
        acting, is_clash = next_to_act(draft, pending, rank)
        for fighter in acting:
            pace(draft, fighter.name, up=True, clash_pain=fighter.pain if is_clash else None)
    ready = [f.name for f in draft.fight.fighters.values() if f.tempo.up and is_pending(f)]
    turn = draft.fight.turn if draft.fight.turn in ready else next(iter(ready), None)
    if turn != draft.fight.turn:
        draft.emit(TurnPassed(turn))


def bring_forward(draft: Draft, who: str) -> bool:
    if is_pending(draft[who]):
        pace(draft, who, up=True)
        draft.emit(TurnPassed(who))
    return is_pending(draft[who])


def require_turn(draft: Draft, who: str) -> None:
    fighter, tempo = draft[who], draft[who].tempo
    require_able(draft, who)
    draft.require(
        not tempo.surprised, msg("{who} is surprised and does nothing in this round.", who=who)
    )
    draft.require(
        not tempo.done and tempo.initiative is not None,
        msg("{who} has no action left in this round.", who=who),
    )
    # The order skips one who has no attack. They may still move or drink once their place has come.
    turn = draft.fight.turn
    has_come = not is_pending(fighter) and (turn is None or rank(fighter) >= rank(draft[turn]))
    draft.require(
        tempo.up or has_come, msg("{turn} is on turn, not {who}.", turn=draft.fight.turn, who=who)
    )


def use_turn(draft: Draft, who: str, *, anytime: bool = False) -> None:
    """With `anytime`, the deed may also be done between rounds."""
    if draft.fight.round_open or not anytime:
        require_turn(draft, who)
    if draft.fight.round_open:
        pace(draft, who, done=True)


def require_declared(draft: Draft, who: str, action: Action) -> None:
    draft.require(
        action in draft[who].actions,
        msg("{who} must declare this before initiative: {action}.", who=who, action=action),
    )
