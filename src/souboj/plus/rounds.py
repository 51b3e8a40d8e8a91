"""The round: declarations, the roll on Boj, and one turn each from the highest down."""

from dataclasses import replace
from typing import Any

from souboj.core.commands import (
    Abandon,
    Aim,
    EndRound,
    EndTurn,
    FighterCommand,
    Reload,
    StartRound,
    Wait,
)
from souboj.core.effects import Scope
from souboj.core.events import Common, Did, RoundEnded, RoundStarted, TurnPassed
from souboj.core.explained import Explained
from souboj.core.rules import next_round, no_round, on_turn, require_on_feet
from souboj.errors import IllegalError
from souboj.messages import Word, msg
from souboj.plus import numbers, wounds
from souboj.plus.actions import CIRCUMSTANCES, EXPOSING, Action, conflict, forbidding
from souboj.plus.commands import Declare, Drink
from souboj.plus.events import Declared, Deed, FightRolled
from souboj.plus.fighter import Condition, Draft, Fight, Fighter, Tempo

# Declared actions that are carried out by a command in the fighter's turn.
_MOVES = (Action.MOVE, Action.RETREAT)
_NEED_A_TURN = (
    Action.RUN,
    Action.SWAP_WEAPONS,
    Action.PUT_OUT_EASILY_ACCESSIBLE_ITEM,
    Action.PUT_OUT_HARDLY_ACCESSIBLE_ITEM,
)
_GESTURES = {Wait: Common.WAITED, Reload: Common.RELOADED, Aim: Common.AIMED, Drink: Deed.DRANK}


def pace(draft: Draft, who: str, **changes: Any) -> None:
    draft.note(who, tempo=replace(draft[who].tempo, **changes))


def declare(draft: Draft, command: Declare) -> None:
    draft.require(
        not draft.fight.round_open,
        msg("Actions are declared before initiative; {end} the round first.", end=Word("end")),
    )
    declared = {who: tuple(dict.fromkeys(actions)) for who, actions in command.declarations}
    for who, actions in declared.items():
        pace(draft, who, actions=actions)
        if clash := conflict(draft[who].actions):
            draft.require(False, clash)
        draft.require(
            Action.DIVE not in actions or draft[who].profile.flying,
            msg("{who} does not fly.", who=who),
        )
    for actions in dict.fromkeys(declared.values()):
        draft.emit(Declared(tuple(who for who in declared if declared[who] == actions), actions))


def start_round(draft: Draft, _: StartRound) -> None:
    draft.emit(RoundStarted(next_round(draft.fight)))
    for fighter in draft.fight.fighters.values():
        if fighter.surprised:
            pace(
                draft,
                fighter.name,
                actions=tuple(a for a in fighter.tempo.actions if a in CIRCUMSTANCES),
            )
    with draft.together():
        totals = {f.name: _roll_fight(draft, f) for f in draft.fight.fighters.values() if f.able}
    for who, total in totals.items():
        pace(
            draft,
            who,
            initiative=total.value,
            surprised=draft[who].surprised,
            done=draft[who].surprised,
        )
        draft.note(who, surprised=False)
    draft.emit(
        *(FightRolled(fighter.name, totals[fighter.name]) for fighter in in_order(draft.fight))
    )


def _roll_fight(draft: Draft, fighter: Fighter) -> Explained:
    who = fighter.name
    number = numbers.fight_number(fighter.build, fighter.hands, fighter.situation()).value
    added = Explained.of("fight_number", number).plus("pain", fighter.pain) + draft.modifiers(
        who, Scope.INITIATIVE
    )
    if fighter.kept_roll is not None and not draft.has_roll("initiative", who):
        return Explained.of("first_roll", fighter.kept_roll) + added
    total = draft.roll("initiative", who, wounds.OPEN_2D6, added)
    if draft.fight.world.rules.roll_fight_once:
        draft.note(who, kept_roll=total.value - added.value)
    return total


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
    """Převaha. One who did not roll has none, and concedes any."""
    own, theirs = one.tempo.initiative, other.tempo.initiative
    if own is None:
        return 0
    return 99 if theirs is None else own - theirs


def may_attack(fighter: Fighter) -> bool:
    return any(
        held.grip not in fighter.tempo.forfeited
        and not forbidding(fighter.actions, held.weapon.attack_kind)
        for held in fighter.hands.weapons
    )


def is_pending(fighter: Fighter) -> bool:
    tempo = fighter.tempo
    if tempo.done or tempo.initiative is None or not fighter.able:
        return False
    open_actions = _NEED_A_TURN if tempo.moved else _NEED_A_TURN + _MOVES
    return may_attack(fighter) or any(action in open_actions for action in tempo.actions)


def settle(draft: Draft) -> None:
    if not draft.fight.round_open:
        return
    if not any(f.tempo.up and is_pending(f) for f in draft.fight.fighters.values()):
        for fighter in draft.fight.fighters.values():
            if fighter.tempo.up:
                pace(draft, fighter.name, up=False, done=True, clash_pain=None)
        pending = [fighter for fighter in draft.fight.fighters.values() if is_pending(fighter)]
        top = max(map(rank, pending), default=None)
        acting = [fighter for fighter in pending if rank(fighter) == top]
        is_clash = len({fighter.side for fighter in acting}) > 1
        if is_clash:
            draft.emit(Did(acting[0].name, Common.CLASH))
        for fighter in acting:
            pace(draft, fighter.name, up=True, clash_pain=fighter.pain if is_clash else None)
    turn = next(
        (f.name for f in draft.fight.fighters.values() if f.tempo.up and is_pending(f)), None
    )
    if turn != draft.fight.turn:
        draft.emit(TurnPassed(turn))


def require_turn(draft: Draft, who: str) -> None:
    fighter, tempo = draft[who], draft[who].tempo
    draft.require(draft.fight.round_open, no_round())
    require_on_feet(draft, who)
    draft.require(fighter.able, msg("{who} cannot move.", who=who))
    draft.require(
        not tempo.surprised, msg("{who} is surprised and does nothing in this round.", who=who)
    )
    draft.require(
        not tempo.done and tempo.initiative is not None,
        msg("{who} has no action left in this round.", who=who),
    )
    # The order skips one who has no attack, who may still move or drink from that place on.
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


def gesture(draft: Draft, command: FighterCommand) -> None:
    """A turn spent on something that changes no number by itself."""
    who = command.who
    require_turn(draft, who)
    if isinstance(command, Aim):
        require_declared(draft, who, Action.AIMED_SHOT)
    pace(draft, who, done=True)
    draft.emit(Did(who, _GESTURES[type(command)]))


def abandon(draft: Draft, command: Abandon) -> None:
    """Give up running, or digging for an item, to defend properly."""
    tempo = draft[command.who].tempo
    if tempo.done or not any(action in EXPOSING for action in tempo.actions):
        raise IllegalError(msg("{who} has nothing unfinished.", who=command.who))
    pace(
        draft,
        command.who,
        done=draft.fight.round_open,
        actions=tuple(a for a in tempo.actions if a not in EXPOSING),
    )
    draft.emit(Did(command.who, Deed.GAVE_UP))


def end_turn(draft: Draft, _: EndTurn) -> None:
    who = on_turn(draft.fight)
    if draft[who].tempo.moved:
        pace(draft, who, done=True)
    else:
        gesture(draft, Aim(who=who) if Action.AIMED_SHOT in draft[who].actions else Wait(who=who))


def end_round(draft: Draft, _: EndRound) -> None:
    was_open = draft.fight.round_open
    draft.emit(RoundEnded(draft.fight.round + (not was_open)))
    for who, fighter in draft.fight.fighters.items():
        actions = fighter.tempo.actions if fighter.fighting and not fighter.tempo.surprised else ()
        aimed = Action.AIMED_SHOT in actions and fighter.tempo.struck_with is None
        draft.note(who, tempo=Tempo(), rounds_aimed=fighter.rounds_aimed + 1 if aimed else 0)
        if Action.GETTING_UP in actions and (prone := fighter.effect(Condition.PRONE)):
            wounds.end_effect(draft, who, prone)
        wounds.bleed(draft, who)
        for effect in draft.age_effects(who):
            wounds.end_effect(draft, who, effect)
