"""A line typed in `souboj play`: a command of the fight, or a request to see something."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from souboj.cli.display.sheet_text import sheet_lines
from souboj.cli.output import Output
from souboj.core.commands import Answer, Command
from souboj.core.history import Record
from souboj.dice.typed import Typed, UnfinishedRollError
from souboj.language import words
from souboj.language.commands.cursor import Cursor, tokenize
from souboj.language.commands.names import Fighter
from souboj.messages import Word, msg
from souboj.store.fights import stale
from souboj.table.session import Session
from souboj.text import fold

if TYPE_CHECKING:
    from souboj.cli.display.screen import Screen

REQUESTS = {
    "status": msg("Show everyone's state."),
    "legal": msg("List what may be done now."),
    "sheet": msg("Show a fighter's sheet with what is in hand now."),
    "summary": msg("Show damage, experience and what was spent."),
    "help": msg("List the commands, or explain the one named."),
    "quit": msg("Leave."),
}
_REQUEST_WORDS = words.lexicon((Word(name), name) for name in REQUESTS)
_MAP_WORDS = words.lexicon([(Word("map"), True)])
"""Alone, the verb only shows the map."""


def _with_roll(command: Command, old: Typed, new: Typed) -> Command:
    """The command with one roll replaced. It is found by identity, since two sixes are equal."""
    if isinstance(command, Answer) and command.value is old:
        return replace(command, value=new)
    rolls = (given._replace(typed=new) if given.typed is old else given for given in command.rolls)
    return replace(command, rolls=tuple(rolls))


class Desk:
    def __init__(self, session: Session, output: Output) -> None:
        self.session = session
        self.output = output
        self.ask_next_die: Callable[[Typed], Typed] | None = None
        """Asks for the further die that a roll calls for. If None, such a roll is refused."""

    @cached_property
    def screen(self) -> "Screen":
        from souboj.cli.display.screen import Screen  # noqa: PLC0415 - JSON does without it

        return Screen(self.output.speaker)

    def handle(self, text: str) -> bool:
        """Carry out one typed line. Returns False once the user wants to leave."""
        session = self.session
        first, _, rest = text.partition(" ")
        is_help = first == "?" and not session.fight.waiting
        request = "help" if is_help else _REQUEST_WORDS.get(fold(first))
        if not rest.strip() and fold(first) in _MAP_WORDS:
            request = "map"
        if session.catch_up() and request is None:
            raise stale()
        if request is None:
            record = self._submit(session.language.parse(text, session.fight))
            if self.output.json:
                self.output.data({**session.state(), "log": list(map(str, session.tell(record)))})
            else:
                self.screen.lines(session.story(record))
        elif self.output.json:
            self.output.data(
                {**session.state(), **({"legal": session.legal()} if request == "legal" else {})}
            )
        elif request != "quit":
            self._shows[request](rest)
        return request != "quit"

    def _submit(self, command: Command) -> Record:
        while True:
            try:
                return self.session.submit(command)
            except UnfinishedRollError as error:
                begun = error.typed
                more = self.ask_next_die(begun) if self.ask_next_die else Typed()
                longer = _with_roll(command, begun, Typed(begun.numbers + more.numbers))
                if more.finished or longer == command:
                    raise
                command = longer

    @property
    def _shows(self) -> dict[str, Callable[[str], None]]:
        return {
            "status": lambda _: self.show_status(),
            "map": lambda _: self.screen.map(self.session.fight),
            "legal": lambda _: self.screen.say(self.session.legal()),
            "summary": lambda _: self.screen.table(self.session.summary()),
            "sheet": self._show_sheet,
            "help": self._show_help,
        }

    def show_status(self) -> None:
        self.screen.table(self.session.status_rows(), self.session.fight.turn)
        if self.session.fight.board:
            self.screen.map(self.session.fight)

    def _show_sheet(self, name: str) -> None:
        fight = self.session.fight
        cursor = Cursor(tokenize(name or fight.turn or ""), fight, self.session.edition)
        fighter = fight.fighters[Fighter(msg("WHO")).read(cursor)]
        profile = replace(fighter.profile, name=fighter.name, count=1)
        sheet = self.session.edition.sheet(fight, fighter)
        for line in sheet_lines(profile, sheet, self.output.speaker):
            self.screen.say(line)

    def _show_help(self, topic: str) -> None:
        from souboj.cli.playing.help import explain_verb, list_commands  # noqa: PLC0415

        language = self.session.language
        if topic and fold(topic) not in _REQUEST_WORDS:
            explain_verb(self.screen, language.verb_of(topic, self.session.fight))
        else:
            list_commands(self.screen, language.verbs, REQUESTS)
