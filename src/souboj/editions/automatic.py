"""A fight played by tactics alone."""

from collections.abc import Iterator
from contextlib import suppress

from souboj.abilities.either import AnyEdition, AnyFight, AnyHistory
from souboj.core.decide import legal
from souboj.core.history import Record
from souboj.editions.registry import EDITIONS
from souboj.errors import InputError, SoubojError
from souboj.limits import AUTOMATIC_ROUNDS
from souboj.messages import Word, msg


def is_over(fight: AnyFight) -> bool:
    """After the last enemy falls, play goes on while anyone is dying or poisoned."""
    if fight.round_open:
        return False
    is_dying = any(fighter.fading for fighter in fight.fighters.values())
    if fight.round >= AUTOMATIC_ROUNDS:
        return True
    edition = EDITIONS[fight.encounter.edition].rules
    return len(fight.standing_sides) < 2 and not (is_dying or edition.is_unsettled(fight))


def require_two_sides(fight: AnyFight) -> None:
    if len(fight.sides) < 2:
        raise InputError(
            msg("A fight needs two sides. Give each fighter a {key}.", key=Word("side", "key"))
        )


def play_out(edition: AnyEdition, history: AnyHistory) -> Iterator[Record]:
    while not is_over(history.fight):
        yield play_one(edition, history)


def play_one(edition: AnyEdition, history: AnyHistory) -> Record:
    """A question that was left waiting gets its first answer, or a roll."""
    fight = history.fight
    for command in legal(edition, fight) if fight.waiting else edition.preferences(fight):
        with suppress(SoubojError):
            return history.do(edition, command)
    raise AssertionError("the last preference is always legal")
