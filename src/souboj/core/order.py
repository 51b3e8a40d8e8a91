"""The game master's shortcuts through the order of play."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from souboj.core.commands import AttackTogether, GoFirst, Targeted
from souboj.core.draft import Draft
from souboj.core.edition import Edition
from souboj.core.encounter import W
from souboj.core.events import Common, Did, TurnPassed
from souboj.core.fight import F
from souboj.core.rules import on_turn, require_able, require_present
from souboj.errors import IllegalError, SoubojError
from souboj.messages import msg


def go_first(edition: Edition[F, W], draft: Draft[F, W], command: GoFirst) -> None:
    who, turn = command.who, on_turn(draft.fight)
    require_able(draft, who)
    if who == turn:
        raise IllegalError(msg("{who} is on turn already.", who=who))
    own, other = (edition.state(draft.fight, draft[name])["initiative"] for name in (who, turn))
    draft.require(own == other, msg("{turn} is on turn, not {who}.", turn=turn, who=who))
    if not _take_turn(edition, draft, who):
        raise IllegalError(msg("{who} has no action left in this round.", who=who))


def attack_together(edition: Edition[F, W], draft: Draft[F, W], command: AttackTogether) -> None:
    """Each member attacks now, using their turn. One who cannot attack keeps the turn."""
    target, first, like = command.target, on_turn(draft.fight), command.like
    draft.require(
        first in command.fighters,
        msg("{turn} is on turn, not {who}.", turn=first, who=command.fighters),
    )
    require_present(draft, target)
    waiting, has_attacked = [who for who in command.fighters if who != target], False
    if like:
        # Dice that were thrown for this attack must not pass on to the next member.
        with draft.lending(like.rolls):
            goes_on = _strike(edition, draft, like)
        if goes_on:
            _spend_turn(edition, draft, like.who, command)
        waiting, has_attacked = [who for who in waiting if who != like.who], True
    while waiting and (draft[target].on_feet or not has_attacked):
        who = draft.fight.turn if draft.fight.turn in waiting else waiting[0]
        waiting.remove(who)
        if strike := _possible_strike(edition, draft, who, command):
            has_attacked = _take_turn(edition, draft, who)
            if _strike(edition, draft, strike):
                _spend_turn(edition, draft, who, command)
    if not has_attacked:
        raise IllegalError(msg("None of them can attack {who} now.", who=target))


def _take_turn(edition: Edition[F, W], draft: Draft[F, W], who: str) -> bool:
    if draft.fight.turn == who:
        return True
    is_moved = edition.bring_forward(draft, who)
    if is_moved:
        draft.emit(Did(who, Common.WENT_FIRST))
    return is_moved


def _spend_turn(
    edition: Edition[F, W], draft: Draft[F, W], who: str, command: AttackTogether
) -> None:
    """Keep attacking until the turn is over, since a long turn has room for several attacks."""
    while draft[command.target].on_feet:
        strike = _possible_strike(edition, draft, who, command)
        if not (strike and _strike(edition, draft, strike)):
            return


def _strike(edition: Edition[F, W], draft: Draft[F, W], strike: Targeted) -> bool:
    """Make the attack. Returns whether the attacker's turn goes on."""
    before = len(draft.events)
    edition.handlers[type(strike)](draft, strike)
    edition.settle(draft)
    return not any(isinstance(event, TurnPassed) for event in draft.events[before:])


def _possible_strike(
    edition: Edition[F, W], draft: Draft[F, W], who: str, command: AttackTogether
) -> Targeted | None:
    for strike in _strikes(edition.strike(draft[who], command.target), command.like):
        trial = draft.trial()
        with suppress(SoubojError):
            if _take_turn(edition, trial, who):
                _strike(edition, trial, strike)
                return strike
    return None


def _strikes(plain: Targeted, like: Any) -> list[Targeted]:
    """A member's attacks to try: as `like`, and then with the defense left to the target.

    The dice and the `via` hex are not copied, since they belong to the first attacker.
    """
    if like is None:
        return [plain]
    own = {"who": plain.who, "rolls": ()} | ({"via": None} if hasattr(like, "via") else {})
    return [replace(like, **own), replace(like, **own, defense=None)]
