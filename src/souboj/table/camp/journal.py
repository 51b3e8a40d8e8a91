"""The latest changes of anyone's present state, each with the way back."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from souboj.core.events import Event
from souboj.errors import IllegalError
from souboj.language.narration import narrate
from souboj.language.speaker import LANGUAGES, Speaker
from souboj.limits import CHANGES_IN_CAMP
from souboj.messages import msg
from souboj.store.database import Database
from souboj.store.entries import Entries
from souboj.store.states import put_state, state_of

States = Mapping[str, dict[str, Any] | None]
"""Present states as they are stored, by member."""
_LINES_KEPT = 200


class Kind(StrEnum):
    FIGHT = "fight"
    REST = "rest"
    OTHER = "other"


@dataclass(frozen=True, kw_only=True)
class Change:
    kind: str
    told: dict[str, list[str]]
    """In each language: what was done, and then what came of it for each member."""
    working: dict[str, list[str]]
    """In each language: the narration of all that happened on the way."""
    before: States
    after: States
    is_undone: bool = False


class Journal:
    """The camp's log. There is one for each edition, since a character may be in two parties."""

    def __init__(self, database: Database, edition: str) -> None:
        self._database, self._edition = database, edition
        self._entries, self._key = Entries(database), f"camp.{edition}"

    def of(self, members: Collection[str]) -> list[Change]:
        """The changes that concern any of these members, the oldest first."""
        return [change for change in self._all() if any(key in members for key in change.after)]

    def record(
        self,
        after: States,
        title: object,
        outcome: Sequence[object] = (),
        events: Sequence[Event] = (),
        kind: Kind = Kind.OTHER,
    ) -> None:
        """Store the states. What was undone for these members can no longer be redone."""
        told, working = {}, {}
        for speaker in map(Speaker, LANGUAGES):
            told[speaker.lang] = list(map(speaker.say, (title, *outcome)))
            working[speaker.lang] = list(map(str, narrate(events, speaker)))[:_LINES_KEPT]
        with self._database.transaction():
            before = self._stored(after)
            change = Change(kind=kind, told=told, working=working, before=before, after=after)
            kept = [c for c in self._all() if not (c.is_undone and c.after.keys() & after.keys())]
            self._write([*kept, change][-CHANGES_IN_CAMP:], after)

    def undo(self, members: Collection[str]) -> None:
        done = [change for change in self.of(members) if not change.is_undone]
        if not done:
            raise IllegalError(msg("There is nothing to take back."))
        self._turn(done[-1], done[-1].after, done[-1].before)

    def redo(self, members: Collection[str]) -> None:
        undone = [change for change in self.of(members) if change.is_undone]
        if not undone:
            raise IllegalError(msg("There is nothing to redo."))
        self._turn(undone[0], undone[0].before, undone[0].after)

    def rewrite(self, rewritten: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
        """Every state that it holds, as when gear is renamed."""

        def each(states: States) -> States:
            return {key: state and rewritten(state) for key, state in states.items()}

        if changes := self._all():
            self._write([replace(c, before=each(c.before), after=each(c.after)) for c in changes])

    def _turn(self, change: Change, old: States, new: States) -> None:
        with self._database.transaction():
            stored = self._stored(old)
            deleted = {key for key in old if old[key] and stored[key] is None}
            if moved := [own["name"] for key, own in stored.items() if own and own != old[key]]:
                cause = msg("Changed elsewhere since then: {names}.", names=tuple(moved))
                raise IllegalError(cause)
            changes = self._all()
            places = [n for n, each in enumerate(changes) if each == change]
            changes[places[0 if change.is_undone else -1]] = replace(
                change, is_undone=not change.is_undone
            )
            self._write(changes, {key: new[key] for key in new if key not in deleted})

    def _stored(self, members: Iterable[str]) -> States:
        return {key: state_of(self._entries, key) for key in members}

    def _all(self) -> list[Change]:
        return [Change(**row) for row in self._database.setting(self._key) or ()]

    def _write(self, changes: Iterable[Change], states: States | None = None) -> None:
        for key, state in (states or {}).items():
            put_state(self._entries, self._edition, key, state)
        self._database.set(self._key, list(map(vars, changes)))
