"""One fight in progress, driven by lines of the command language."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any

from souboj.abilities.either import AnyFight, AnyHistory
from souboj.abilities.lore import AnyEncounter
from souboj.core.commands import Command, Redo, Undo
from souboj.core.decide import begin, legal
from souboj.core.events import under_present_names
from souboj.core.history import History, Record
from souboj.core.views import Row
from souboj.dice.generator import seed_or_fresh, stream_key
from souboj.editions.automatic import play_out
from souboj.editions.registry import EDITIONS
from souboj.language.commands.parser import CommandLanguage
from souboj.language.data import as_data
from souboj.language.narration import Line, Tone, narrate
from souboj.language.narration.areas import Area, Told, groups_in, with_areas
from souboj.language.narration.common_events import ask
from souboj.language.narration.lines import as_lines
from souboj.language.speaker import Speaker
from souboj.messages import msg


@cache
def language_of(edition: str) -> CommandLanguage:
    return CommandLanguage(EDITIONS[edition].rules)


class Session:
    """One reader's handle on a fight's history. With `ask`, a command may wait for answers."""

    def __init__(
        self, history: AnyHistory, seed: int, *, lang: str | None, ask: bool = False
    ) -> None:
        self.history = history
        self.seed = seed
        self.speaker = Speaker(lang)
        self.language = language_of(history.start.encounter.edition)
        self.edition = self.language.edition
        self._ask = ask
        self._rows: tuple[AnyFight | None, list[Row]] = None, []

    @staticmethod
    def begin(
        encounter: AnyEncounter,
        *,
        seed: int | None = None,
        lang: str | None = None,
        ask: bool = False,
    ) -> "Session":
        seed = seed_or_fresh(seed)
        start = begin(EDITIONS[encounter.edition].rules, encounter, stream_key(seed))
        return Session(History(start), seed, lang=lang, ask=ask)

    @property
    def fight(self) -> AnyFight:
        return self.history.fight

    def do(self, text: str) -> list[str]:
        return [str(line) for line in self.tell(self.submit(self.language.parse(text, self.fight)))]

    def play_out(self) -> Iterator[str]:
        for record in play_out(self.edition, self.history):
            yield from map(str, self.tell(record))

    def legal(self) -> list[str]:
        return [self.spell(command) for command in legal(self.edition, self.fight)]

    def state(self) -> dict[str, Any]:
        fight = self.fight
        fighters = {
            name: {
                "side": fighter.side,
                "status": fighter.status,
                **self.edition.state(fight, fighter),
                **(fighter.pose._asdict() if fighter.pose else {}),
                "effects": [
                    {"name": effect.name, "rounds": effect.rounds} for effect in fighter.effects
                ],
            }
            for name, fighter in fight.fighters.items()
        }
        questions = [
            {
                "id": q.id,
                "who": q.topic.who,
                "what": q.topic.purpose,
                "dice": q.dice and str(q.dice),
                "options": q.options,
            }
            for q in (fight.waiting.questions if fight.waiting else ())
        ]
        state = {
            "ok": True,
            "version": self.history.version,
            "round": fight.round,
            "round_open": fight.round_open,
            "turn": fight.turn,
            "winner": fight.winner,
            "fighters": fighters,
            "questions": questions,
            **(
                {"map": {"origin": fight.board.origin, "rows": fight.board.rows}}
                if fight.board
                else {}
            ),
        }
        data: dict[str, Any] = as_data(state, self.speaker)
        return data

    def fill(self, word: str, **texts: Iterable[str]) -> Command:
        """The verb's command, from the texts of a form's fields."""
        verb = self.language.verb_of(word, self.fight)
        return self.language.fill(verb, lambda name: texts.get(name, ()), self.fight)

    def catch_up(self) -> bool:
        """Take in others' changes, and tell if there were any. Only a saved fight can have some."""
        return False

    def submit(self, command: Command) -> Record:
        return self.history.do(self.edition, command, ask=self._ask)

    def tell(self, record: Record) -> list[Line]:
        """The lines for the record that was just made."""
        if isinstance(record.command, Undo):
            undone = self.history.undone[-1]
            text = msg("Undone: {command}", command=self.spell(undone.command))
            return [Line(((self.speaker.say(text), Tone.ASIDE),))]
        events = (
            self.history.steps[-1].events if isinstance(record.command, Redo) else record.events
        )
        return narrate(events, self.speaker)

    def story(self, record: Record) -> Iterator[Line | Area]:
        """As `tell`, with a table for whatever befalls several at once."""
        if isinstance(record.command, Undo | Redo):
            yield from self.tell(record)
            return
        told = with_areas(self.history.steps[-1].command, record.events, groups_in(self.fight))
        for _, run in groupby(told, type):
            items = list(run)
            yield from as_lines((i.sentence for i in items if isinstance(i, Told)), self.speaker)
            yield from (item for item in items if isinstance(item, Area))

    def spell(self, command: Command) -> str:
        return self.language.spell(command, self.fight, self.speaker)

    def question(self) -> str | None:
        """The first waiting question."""
        waiting = self.fight.waiting
        return self.speaker.say(ask(waiting.questions[0])) if waiting else None

    def status_rows(self) -> list[Row]:
        """The status rows, cached until the fight changes: a page asks for them several times."""
        if self._rows[0] is not self.fight:
            self._rows = self.fight, self.edition.status_rows(self.fight)
        return self._rows[1]

    def summary(self) -> list[Row]:
        return self.edition.summary(
            self.fight, under_present_names(self.fight, self.history.events())
        )
