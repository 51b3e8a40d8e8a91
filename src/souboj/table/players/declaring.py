"""Declarations, and those that players make before the game master has closed the last round."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from souboj.abilities.either import AnyFight
from souboj.classic import commands as classic
from souboj.core.commands import Command, Use
from souboj.errors import IllegalError, InputError
from souboj.plus import commands as plus
from souboj.store.database import Database
from souboj.table.saved import SavedSession

DECLARING = (classic.Declare, plus.Declare)


def declared_in(command: Command) -> tuple[tuple[str, object], ...]:
    """Who declares what, if the command is a declaration."""
    return command.declarations if isinstance(command, DECLARING) else ()


def is_played_out(fight: AnyFight) -> bool:
    """Whether the round's last turn is over but the round is still open."""
    return fight.round_open and fight.turn is None


class Early:
    """Declarations for the next round, stored beside the fight until this round ends.

    The end of a round can kill, so no player's tap may cause it.
    """

    def __init__(self, database: Database, session: SavedSession) -> None:
        self._database, self._session = database, session
        self._key, self._round = self.key(session.history.id), str(session.fight.round)
        self._is_open = session.fight.round_open

    @staticmethod
    def key(fight: int) -> str:
        return f"declared.{fight}"

    def commands(self) -> list[Command]:
        """The declarations for the round after the one that was open when this was made."""
        session, found = self._session, []
        lines = self._database.setting(self._key, {}).get(self._round, []) if self._is_open else []
        for line in lines:
            with suppress(InputError):  # its fighter has left
                found.append(session.language.parse(line, session.fight))
        return found

    def with_(self, commands: Iterable[Command]) -> list[Command]:
        """A fighter's later declaration takes the place of the earlier."""
        latest: dict[object, Command] = {}
        for command in _one_by_one((*self.commands(), *commands)):
            key = command if isinstance(command, Use) else declared_in(command)[0][0]
            latest.pop(key, None)
            latest[key] = command
        return list(latest.values())

    def add(self, commands: Iterable[Command]) -> None:
        with self._database.transaction():
            lines = list(map(self._session.spell, self.with_(commands)))
            self._database.set(self._key, {self._round: lines})

    def carry_out(self) -> None:
        """Submit the declarations if the round has ended. They stay stored, in case of an undo."""
        for command in () if self._session.fight.round_open else self.commands():
            with suppress(IllegalError):  # the end of the round has felled its fighter
                self._session.submit(command)


def _one_by_one(commands: Iterable[Any]) -> Iterator[Command]:
    for command in commands:
        alone = [replace(command, declarations=(one,)) for one in declared_in(command)]
        yield from alone or [command]
