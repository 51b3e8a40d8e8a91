"""What a player's phone may do: claim a character, and speak for that character alone."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from souboj.abilities.record import Trigger
from souboj.classic import commands as classic
from souboj.core.commands import Answer, Command, Set, Use
from souboj.core.edition import AnyEdition
from souboj.core.fight import AnyFight, DiceMode
from souboj.core.questions import Question
from souboj.errors import DeniedError, IllegalError, SoubojError
from souboj.messages import Message, msg
from souboj.plus import commands as plus
from souboj.store.database import Database
from souboj.table.session import Session

DECLARING = (classic.Declare, plus.Declare)
_OWN_CHOICES = ("dice", "parrying", "defending", "aiming")


def denied() -> DeniedError:
    return DeniedError(
        msg("You can only declare and answer for the character that you have claimed.")
    )


def claimable(fight: AnyFight) -> list[str]:
    return [
        f.name for f in fight.fighters.values() if f.side == fight.party and not f.profile.hidden
    ]


class Seats:
    """Which phone has which character. A claim lasts from fight to fight."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.claims: dict[str, str] = database.setting("claims", {})

    def holders(self, fight: AnyFight) -> dict[str, str | None]:
        """The seat of each character that can be claimed, by the name that it has now."""
        return {name: self.claims.get(fight.fighters[name].first_name) for name in claimable(fight)}

    def of(self, seat: str, fight: AnyFight) -> list[str]:
        return [name for name, holder in self.holders(fight).items() if holder == seat]

    def claim(self, seat: str, name: str, fight: AnyFight) -> None:
        holders = self.holders(fight)
        if name not in holders or holders[name] not in (None, seat):
            raise DeniedError(msg("That character is not free. The game master can release it."))
        self._keep({**self.claims, fight.fighters[name].first_name: seat})

    def release(self, name: str) -> None:
        self._keep({other: seat for other, seat in self.claims.items() if other != name})

    def _keep(self, claims: dict[str, str]) -> None:
        self._database.set("claims", claims)
        self.claims = claims


class Asking(NamedTuple):
    """The tactic that chooses a defense: its key, its value for asking, and its default's name."""

    key: str
    ask: object
    usual: str

    @classmethod
    def of(cls, edition: AnyEdition) -> "Asking":
        key = next(key for key in ("parrying", "defending") if key in edition.settings)
        policy: Any = edition.settings[key]
        return cls(key, policy.ASK, policy(0).name)

    @property
    def settings(self) -> dict[str, object]:
        """Those under which a player is asked for dice and for the defense."""
        return {"dice": DiceMode.TYPED, self.key: self.ask}


def declared_in(command: Command) -> tuple[tuple[str, object], ...]:
    """Who declares what, if the command is a declaration."""
    return command.declarations if isinstance(command, DECLARING) else ()


def questions_for(fight: AnyFight, own: Collection[str] | None = None) -> tuple[Question, ...]:
    """Those that wait for these fighters, or for anyone."""
    questions = fight.waiting.questions if fight.waiting else ()
    return tuple(question for question in questions if own is None or question.topic.who in own)


def parse_own(session: Session, fight: AnyFight, text: str, own: Collection[str]) -> Command:
    """Read against `fight` with nobody else in it, so no error can tell of anyone else."""
    questions = questions_for(fight, own)
    known = replace(
        fight,
        fighters={name: fight.fighters[name] for name in own},
        turn=None,
        waiting=replace(fight.waiting, questions=questions)
        if fight.waiting and questions
        else None,
    )
    try:
        command = session.language.parse(text, known)
    except SoubojError:
        raise denied() from None
    check_own(command, fight, own)
    return command


def check_own(command: Command, fight: AnyFight, own: Collection[str]) -> None:
    match command:
        case Answer():
            names = [q.topic.who for q in questions_for(fight) if q.id == command.question]
        case Set() if command.setting[0] in _OWN_CHOICES:
            names = list(command.fighters)
        case Use() if command.who in own and not command.rolls and _is_stance(command, fight):
            names = [command.who]
        case _:
            names = [who for who, _ in declared_in(command)]
    if command.ruling or not names or not set(names) <= set(own):
        raise denied()


def _is_stance(command: Use, fight: AnyFight) -> bool:
    own = fight.world.repertoire(fight.fighters[command.who])
    meant = {program.when for program in own if program.record.is_called(command.ability)}
    return meant == {Trigger.DECLARED}


def fit_for(own: Collection[str], error: SoubojError, fight: AnyFight) -> SoubojError:
    """An answer may set off a refusal that is about someone else."""
    named = set(_texts((*error.place, *error.choices, error.cause)))
    if named & (fight.fighters.keys() - set(own)):
        return IllegalError(msg("That cannot be done now. Ask the game master."))
    return error


def _texts(value: object) -> Iterator[str]:
    match value:
        case str():
            yield value
        case Message():
            yield from _texts(tuple(value.params.values()))
        case tuple() | list():
            for item in value:
                yield from _texts(item)
