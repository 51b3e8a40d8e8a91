"""The table of one evening: the open fight, who sits at it, and who is waiting for news."""

import secrets
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from souboj.abilities.either import AnyFight
from souboj.abilities.lore import AnyEncounter
from souboj.core.commands import Answer, Command, Redo, Reroll, Undo
from souboj.core.history import Record
from souboj.errors import IllegalError, InputError, NotFoundError, StoreError
from souboj.messages import msg
from souboj.store.database import Database
from souboj.store.fights import Fights, is_damage, stale
from souboj.table.damage import Damage, damage_in
from souboj.table.library import Library
from souboj.table.players.declaring import Early
from souboj.table.players.player import Player
from souboj.table.players.questions import questions_for
from souboj.table.players.seats import Seating, Seats, seated
from souboj.table.saved import SavedHistory, SavedSession

T = TypeVar("T")
_FIGHTS_IN_MEMORY = 4


class Table:
    """The running table. Not thread-safe: the web server calls it from its one event loop."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.fights = Fights(database)
        self.gm_token, self.player_token = self._token("gm"), self._token("player")
        self.listeners: set[Callable[[], None]] = set()
        self.connected = Counter[str]()
        """How many pages each seat has listening."""
        self.open = self._played_last()
        self.revision = time.time_ns() // 1000
        """Rises with every change, across restarts too."""
        self._made: dict[Hashable, Any] = {}
        self._histories: dict[int, SavedHistory] = {}
        self._claims_told = self.seats.claims

    @property
    def seats(self) -> Seats:
        """Read anew each time, since another table may use the same data."""
        return Seats(self.database)

    @property
    def edition(self) -> str | None:
        """The one that the group plays; None before the first start."""
        edition: str | None = self.database.setting("edition")
        return edition

    def library(self, edition: str, lang: str) -> Library:
        library = Library(self.database, edition)
        library.stock(lang)
        return library

    def session(self, number: int | None, lang: str) -> SavedSession:
        """A session of that fight, or of the open one if `number` is None."""
        number = self.open if number is None else number
        if number is None:
            raise NotFoundError(msg("No fight has begun yet."))
        return SavedSession(self._history(number), lang=lang, ask=True)

    def _history(self, number: int) -> SavedHistory:
        history = self._histories.pop(number, None) or SavedHistory(self.fights, number)
        self._histories = dict([*self._histories.items(), (number, history)][-_FIGHTS_IN_MEMORY:])
        if history.catch_up():
            self.announce()
        return history

    def catch_up(self) -> None:
        """Take in what a terminal or another table has changed, and tell the pages."""
        for history in self._histories.values():
            with suppress(StoreError):  # the next request will say so
                if history.catch_up():
                    self.announce()
        with suppress(StoreError):
            if self.seats.claims != self._claims_told:
                self._announce_claims()
            self._follow_tokens()

    def renew_tokens(self) -> None:
        """End every link and free the claimed characters, since players return in new seats."""
        for name in self.seats.claims:
            self.release(name)
        with self.database.transaction():
            for role in ("gm", "player"):
                self.database.set(f"token.{role}", _new_token())
        self._follow_tokens()

    def _follow_tokens(self) -> None:
        gm = self.database.setting("token.gm", self.gm_token)
        player = self.database.setting("token.player", self.player_token)
        if (gm, player) != (self.gm_token, self.player_token):
            self.gm_token, self.player_token = gm, player
            self.announce()

    def _announce_claims(self) -> None:
        self._claims_told = self.seats.claims
        self.announce()

    def start(
        self, encounter: AnyEncounter, source: str, *, party: str = "", anew: bool = False
    ) -> int:
        """Start a fight and return its number.

        The same encounter is resumed instead, unless its fight is decided or damaged.
        """
        running = None if anew else self.fights.unfinished(source)
        if running is None or self._is_damaged(running.id):
            asked, before = seated(encounter, self.seats.claims)
            running = SavedHistory.create(self.fights, asked, source, party=party).heading
            if before:
                self.database.set(Seating.key(running.id), before)
        self.show(running.id)
        return running.id

    def show(self, number: int) -> None:
        """Make it the fight that players see."""
        self.fights.heading(number)
        if number != self.open:
            self.fights.touch(number)
            self.open = number
            self.announce()

    def delete(self, number: int) -> None:
        with self.database.transaction():
            self.fights.delete(number)
            for key in (Seating.key(number), Early.key(number)):
                self.database.unset(key)
        self._histories.pop(number, None)
        if number == self.open:
            self.open = self._played_last()
        self.announce()

    def restored(self) -> None:
        """After a backup is restored: open the last fight if none is open, and tell the pages."""
        self.open = self.open or self._played_last()
        self.announce()

    def damage(self) -> Damage:
        return damage_in(self.database)

    def submit(
        self, session: SavedSession, commands: Iterable[Command], version: int | None
    ) -> list[Record]:
        """All of them or none. Each is taken from `commands` once the one before it is done.

        `version` is the one that the sender saw. An answer names its question, and stays fresh
        while others answer theirs.
        """
        history = session.history
        is_stale = history.as_seen(version) is not history.fight
        seating, records = Seating(self.database, session), []
        with history.saving():
            for command in commands:
                if is_stale and not _answers_a_question(command, history.fight):
                    raise stale()
                records.append(self._submit(session, command, seating))
        seating.keep()
        self.open = history.id
        self.announce()
        return records

    def _submit(self, session: SavedSession, command: Command, seating: Seating) -> Record:
        if isinstance(command, Undo | Redo | Reroll):  # which nothing may come between
            return session.submit(command)
        seating.follow()
        early = Early(self.database, session)
        record = session.submit(command)
        early.carry_out()
        seating.follow()
        return record

    def player(self, session: SavedSession, seat: str, version: int | None = None) -> Player:
        own = self.seats.of(seat, session.fight)
        return Player(session, own, version, takes_turns=self.players_take_turns, once=self.once)

    def play(self, player: Player, commands: Sequence[Command]) -> None:
        """The one way in for players. The commands name fighters as the player knows them."""
        session = player.session
        for command in commands:
            player.check(command)
        if commands and all(map(player.is_early, commands)):
            early = Early(self.database, session)
            if objection := player.objection_to_early(early.with_(commands)):
                raise objection
            early.add(commands)
            self.announce()
            return
        try:
            self.submit(session, map(player.meant, commands), player.version)
        except (InputError, IllegalError):
            raise player.refusal(commands) from None

    @property
    def players_take_turns(self) -> bool:
        return bool(self.database.setting("players_take_turns", True))

    def let_players_take_turns(self, *, on: bool) -> None:
        self.database.set("players_take_turns", on)
        self.announce()

    def claim(self, session: SavedSession, seat: str, name: str) -> None:
        """Give the character to that seat, and ask for its dice and defense from now on."""
        with self.database.transaction():
            self.seats.claim(seat, name, session.fight)
        self._follow_claims(session)

    def release(self, name: str) -> None:
        """Free a claimed character. `name` is the one that it first had in the fight."""
        with self.database.transaction():
            self.seats.release(name)
        with suppress(NotFoundError, StoreError):  # or else with the fight's next command
            self._follow_claims(self.session(None, "en"))
        self._announce_claims()

    def _follow_claims(self, session: SavedSession) -> None:
        seating = Seating(self.database, session)
        with session.history.saving():
            seating.follow()
        seating.keep()
        self._announce_claims()

    @contextmanager
    def attended(self, seat: str) -> Iterator[None]:
        """Count the seat as connected while one of its pages is listening."""
        self._count(seat, 1)
        try:
            yield
        finally:
            self._count(seat, -1)

    def _count(self, seat: str, change: int) -> None:
        was_there = seat in self.connected
        self.connected += Counter({seat: change})
        if was_there != (seat in self.connected) and seat in self._claims_told.values():
            self.announce()

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What many listeners ask for is made once after each change."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def announce(self) -> None:
        self.revision += 1
        self._made.clear()
        for listener in self.listeners:
            listener()

    def _is_damaged(self, number: int) -> bool:
        try:
            self._history(number)
        except StoreError as error:
            if not is_damage(error):
                raise
            self.database.notices[f"fight.{number}"] = msg(
                "The unfinished fight “{name}” is damaged, so a new one has begun.",
                name=self.fights.heading(number).name,
            )
            return True
        return False

    def _played_last(self) -> int | None:
        return next((heading.id for heading in self.fights.headings()), None)

    def _token(self, role: str) -> str:
        with self.database.transaction():
            if self.database.setting(f"token.{role}") is None:
                self.database.set(f"token.{role}", _new_token())
            return str(self.database.setting(f"token.{role}"))


def _new_token() -> str:
    return secrets.token_urlsafe(24)


def _answers_a_question(command: Command, fight: AnyFight) -> bool:
    waiting = (question.id for question in questions_for(fight))
    return isinstance(command, Answer) and command.question in waiting
