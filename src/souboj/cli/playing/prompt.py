"""The prompt of `souboj play`: history, completion, the table each round, and the order always."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from souboj.cli.display.sheet_text import wrapped
from souboj.cli.playing.desk import REQUESTS, Desk
from souboj.core.fight import Status
from souboj.core.views import Gauge, Grid
from souboj.dice.typed import Typed, parse_typed
from souboj.errors import SoubojError
from souboj.messages import Word, msg
from souboj.table.session import Session
from souboj.text import plain

_LONGEST_COMPLETION_IN_WORDS = 4
_TOOLBAR_LINES = 4


def converse(desk: Desk, data: Path) -> None:
    session, screen = desk.session, desk.screen
    prompt = PromptSession[str](
        history=_history(data),
        completer=FightCompleter(session),
        complete_while_typing=False,
        reserve_space_for_menu=4,
    )

    def ask_next_die(begun: Typed) -> Typed:
        question = msg("{dice} so far. Roll one more die:", dice=str(begun))
        return parse_typed(prompt.prompt(f"{session.speaker.say(question)} "))

    desk.ask_next_die = ask_next_die
    screen.say(session.fight.encounter.name, "bold")
    screen.say(
        msg(
            "Begin with “{start}”. Tab completes, and “{help}” lists the commands.",
            start=Word("initiative"),
            help=Word("help"),
        ),
        "dim",
    )
    if session.history.version:
        screen.say(msg("The saved fight goes on. To start afresh, add --new."), "dim")
    shown = None
    while True:
        fight = session.fight
        if (moment := (fight.round, fight.round_open, len(fight.fighters))) != shown:
            shown = moment
            desk.show_status()
        try:
            text = prompt.prompt(
                _prompt_text(session), bottom_toolbar=order_line(session, screen.console.width)
            ).strip()
            if text and not desk.handle(text):
                break
        except SoubojError as error:
            screen.say(error, "red")
        except KeyboardInterrupt:
            screen.say(msg("To leave, type “{quit}”.", quit=Word("quit")), "dim")
        except EOFError:
            break
    screen.table(session.summary())


def _history(folder: Path) -> History:
    file = folder / "history.txt"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file.touch()
    except OSError:
        return InMemoryHistory()
    return FileHistory(file)


def _prompt_text(session: Session) -> str:
    fight = session.fight
    if question := session.question():
        return f"{question} "
    if fight.turn:
        text = msg("round {n}, {who}", n=fight.round, who=fight.turn)
    elif fight.round_open:
        text = msg("round {n} is played out ({verb})", n=fight.round, verb=Word("end"))
    else:
        text = msg("before round {n} ({verb})", n=fight.round + 1, verb=Word("initiative"))
    return f"{session.speaker.say(text)}> "


def order_line(session: Session, width: int) -> str:
    """The fighters not dead or fled, in the order of play, with a dot for each action left."""
    fight, say = session.fight, session.speaker.say
    cells = []
    for row in session.status_rows():
        name, actions = str(row["name"]), row.get("actions")
        fighter = fight.fighters[name]
        if fighter.status not in (Status.DEAD, Status.FLED):
            health = next(say(cell) for cell in row.values() if isinstance(cell, Gauge | Grid))
            mark = "•" * actions if isinstance(actions, int) else ""
            state = mark if fighter.fighting else say(fighter.status)
            cells.append(f"{'> ' if name == fight.turn else ''}{name} {health} {state}".rstrip())
    return "\n".join(islice(wrapped(cells, width, " │ "), _TOOLBAR_LINES))


class FightCompleter(Completer):
    """Offers what the grammar allows next, and first of all what is legal now."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        typed = text.split(" ")
        legal = [plain(command) + " " for command in self.session.legal()]
        # A name may have several words, so the word being completed may have begun earlier.
        for length in range(min(len(typed), _LONGEST_COMPLETION_IN_WORDS), 0, -1):
            done, begun = " ".join(typed[:-length]), " ".join(typed[-length:])
            start = plain(begun.lstrip("!")) + (" " if length > 1 and begun.endswith(" ") else "")
            found = [word for word in self._after(done) if plain(word).startswith(start)]
            if found:
                found.sort(
                    key=lambda word: (
                        not any(c.startswith(plain(f"{done} {word}") + " ") for c in legal)
                    )
                )
                yield from (Completion(f"{word} ", -len(begun.lstrip("!")), word) for word in found)
                return

    def _after(self, done: str) -> list[str]:
        session = self.session
        choices = session.language.completions(done, session.fight)
        if not done.strip():
            waiting = session.fight.waiting
            choices = [
                *(waiting.questions[0].options if waiting else ()),
                *choices,
                *map(Word, REQUESTS),
            ]
        return list(dict.fromkeys(map(session.speaker.say, choices)))
