"""The few rules that really are the same in every edition."""

from collections.abc import Callable
from typing import Any

from souboj.core.commands import Move, Surprise
from souboj.core.draft import BaseDraft
from souboj.core.events import ClosedIn, Common, Did, Moved, Placed
from souboj.core.fight import BaseFight, F
from souboj.core.ground import approach, gap, moved_place, nearest_enemy
from souboj.core.hexmap import moves
from souboj.errors import IllegalError
from souboj.messages import Message, Name, Word, msg


def no_round() -> Message:
    return msg("No round is open. Start one with “{verb}”.", verb=Word("initiative"))


def next_round(fight: BaseFight) -> int:
    if fight.round_open:
        raise IllegalError(
            msg("Round {n} is still open. Close it with “{verb}”.", n=fight.round, verb=Word("end"))
        )
    return fight.round + 1


def on_turn(fight: BaseFight) -> str:
    if fight.turn is None:
        verb = Word("end" if fight.round_open else "initiative")
        raise IllegalError(msg("Nobody is on turn. Go on with “{verb}”.", verb=verb))
    return fight.turn


def require_on_feet(draft: BaseDraft, who: str) -> None:
    draft.require(
        draft[who].on_feet, msg("{who} cannot act: {status}.", who=who, status=draft[who].status)
    )


def require_able(draft: BaseDraft, who: str) -> None:
    draft.require(draft.fight.round_open or draft.at_leisure, no_round())
    require_on_feet(draft, who)
    draft.require(draft[who].able, msg("{who} cannot move.", who=who))


def out_of_range(distance: object, weapon: Name, most: object) -> Message:
    return msg(
        "{n} m is out of range: {weapon} carries {most} m.", n=distance, weapon=weapon, most=most
    )


def out_of_reach(distance: int, weapon: Name, least: int, most: int) -> Message:
    if least == most:
        return msg(
            "{n} m is out of reach: {weapon} strikes at {most} m.",
            n=distance,
            weapon=weapon,
            most=most,
        )
    return msg(
        "{n} m is out of reach: {weapon} strikes at {least} to {most} m.",
        n=distance,
        weapon=weapon,
        least=least,
        most=most,
    )


def next_to_act(
    draft: BaseDraft, pending: list[F], rank: Callable[[F], Any]
) -> tuple[list[F], bool]:
    """Those of the highest rank, and whether they clash: different sides acting at once."""
    top = max(map(rank, pending), default=None)
    acting = [fighter for fighter in pending if rank(fighter) == top]
    is_clash = len({fighter.side for fighter in acting}) > 1
    if is_clash:
        draft.emit(Did(acting[0].name, Common.CLASH))
    return acting, is_clash


def require_present(draft: BaseDraft, who: str) -> None:
    draft.require(
        draft[who].present,
        msg("{who} is no longer a target: {status}.", who=who, status=draft[who].status),
    )


def require_target(draft: BaseDraft, who: str, target: str) -> None:
    if who == target:
        raise IllegalError(msg("{who} needs someone else as a target.", who=who))
    require_present(draft, target)


def surprise(draft: BaseDraft, command: Surprise) -> None:
    draft.require(not draft.fight.round_open, msg("Surprise is ruled before initiative."))
    for who in command.fighters:
        draft.note(who, surprised=True)
        draft.emit(Did(who, Common.SURPRISED))


def move(draft: BaseDraft, command: Move, meters: int, manner: str) -> None:
    if draft.fight.board or command.to:
        moves.move(draft, command, meters, manner)
        return
    mover = draft[command.who]
    mark = draft[command.toward] if command.toward else nearest_enemy(draft.fight, mover)
    place = moved_place(draft.fight, mover, mark, meters, away=command.away)
    draft.emit(Placed(mover.name, place))
    enemy = nearest_enemy(draft.fight, draft[mover.name])
    # A move that the line cannot show, such as round an enemy, still covers its meters.
    covered = abs(place - mover.place) or meters
    draft.emit(Moved(mover.name, covered, manner, gap(draft[mover.name], enemy) if enemy else None))


def close_in(draft: BaseDraft, who: str, target: str, reach: int, step: int = 0) -> None:
    """Whoever strikes in melee is within reach, wherever the line had them.

    A map is not so lenient: there the fighter has to have walked.
    """
    if draft.fight.board:
        moves.require_at_hand(draft, who, target)
        return
    distance = gap(draft[who], draft[target])
    if distance > reach + step:
        draft.emit(ClosedIn(who, distance))
    elif step:
        draft.emit(Moved(who, step, "step", None))
    if distance > reach:
        draft.emit(Placed(who, approach(draft[who].place, draft[target].place, distance, reach)))
