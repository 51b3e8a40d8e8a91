"""A fight for other programs: text in, text and plain data out, and none of the engine's types."""

from collections.abc import Iterator
from typing import Any

from souboj.abilities.either import AnyFight
from souboj.abilities.lore import AnyEncounter
from souboj.table import session


class Session:
    """A fight from its start, with undo.

    The same `seed` and commands give the same fight. With `ask`, a command stops to ask for the
    dice and choices of fighters who want that; without it nothing ever waits.
    """

    def __init__(
        self,
        encounter: AnyEncounter,
        *,
        seed: int | None = None,
        lang: str | None = None,
        ask: bool = False,
    ) -> None:
        self._inner = session.Session.begin(encounter, seed=seed, lang=lang, ask=ask)

    def do(self, text: str) -> list[str]:
        """Carry out one command and return its log lines, or raise a `SoubojError`."""
        return self._inner.do(text)

    def state(self) -> dict[str, Any]:
        """The fight as plain data, with English keys and ids in every language."""
        return self._inner.state()

    def legal(self) -> list[str]:
        """What may be done now, as commands."""
        return self._inner.legal()

    def play_out(self) -> Iterator[str]:
        """Let tactics finish the fight, line by line."""
        return self._inner.play_out()


def fight_of(running: Session) -> AnyFight:
    return running._inner.fight
