"""A fight played by tactics alone."""

from collections.abc import Iterator
from contextlib import suppress

from souboj.core.edition import AnyEdition
from souboj.core.fight import AnyFight, Status
from souboj.core.history import History, Record
from souboj.errors import IllegalError
from souboj.limits import AUTOMATIC_ROUNDS


def is_over(fight: AnyFight) -> bool:
    """After the last enemy falls, play goes on until the dying are saved or dead."""
    if fight.round_open:
        return False
    is_dying = any(fighter.status is Status.DYING for fighter in fight.fighters.values())
    return fight.round >= AUTOMATIC_ROUNDS or (len(fight.standing_sides) < 2 and not is_dying)


def play_out(edition: AnyEdition, history: History) -> Iterator[Record]:
    while not is_over(history.fight):
        yield play_one(edition, history)


def play_one(edition: AnyEdition, history: History) -> Record:
    for command in edition.preferences(history.fight):
        with suppress(IllegalError):
            return history.do(edition, command)
    raise AssertionError("the last preference is always legal")
