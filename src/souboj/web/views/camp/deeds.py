"""A form of the camp's page, as what it does."""

from collections.abc import Iterator
from dataclasses import replace

from souboj.classic.commands import Cast
from souboj.core.commands import Command, FighterCommand, ForAll
from souboj.core.foresight import Throw
from souboj.core.present import ROUNDS_IN_MINUTE
from souboj.core.questions import Answers, Question, Topic
from souboj.dice.typed import Typed, parse_typed
from souboj.errors import IllegalError, in_field, located
from souboj.language.values import read_between
from souboj.limits import DAYS_OF_REST, LARGEST_NUMBER
from souboj.messages import Message, msg, msg_n
from souboj.table.camp.campsite import Camp
from souboj.text import whole_number
from souboj.web.refusals import Refusal, RefusedError
from souboj.web.views.camp import dials
from souboj.web.views.fields import Field
from souboj.web.views.fight.dice import dice_field
from souboj.web.views.screen import id_of
from souboj.web.visit import Form

_ANSWER = "answer."
_MOST_TIME = 999


def carry_out(camp: Camp, form: Form) -> None:
    """Raises `Unanswered` for dice that the form has no field for yet."""
    match form.get("deed"):
        case "edit":
            member = camp.member(form.get("member", ""))
            dials.turn(camp, member, form.get("key", ""), form.get("value", ""))
        case "acquire":
            member = camp.member(form.get("member", ""))
            dials.acquire(
                camp, member, form.get("thing", ""), _number(form, "count", LARGEST_NUMBER)
            )
        case "command" | "rest":
            commands = _rest(camp, form) if form["deed"] == "rest" else [_command(camp, form)]
            ruled = [replace(c, ruling=c.ruling or "ruling" in form) for c in commands]
            camp.do(ruled, _answers(form))
        case "wait":
            camp.wait(*_time(form), _answers(form))
        case "recover":
            camp.recover()
        case "undo":
            camp.journal.undo(camp.keys)
        case "redo":
            camp.journal.redo(camp.keys)
        case _:
            raise RefusedError(Refusal.MALFORMED)


def _number(form: Form, name: str, most: int) -> int:
    with in_field(name):
        return read_between(form.get(name, "").strip() or "1", 1, most)


def _command(camp: Camp, form: Form) -> Command:
    if "verb" in form:
        verb = camp.language.verb_of(form["verb"], camp.fight)
        return camp.language.fill(verb, form.getlist, camp.fight)
    with in_field("text"):
        command = camp.language.parse(form.get("text", ""), camp.fight)
    if isinstance(command, Cast) and form.get("power", "").strip():
        return replace(command, power=_number(form, "power", LARGEST_NUMBER))
    return command


def _rest(camp: Camp, form: Form) -> Iterator[Command]:
    """Of all the living. Where the day's exertion counts, the first day has its own."""
    living = tuple(who for who, fighter in camp.fight.fighters.items() if not fighter.dead)
    if not living:
        raise IllegalError(msg("Rest does not help the dying or the dead."))
    days, verb = _number(form, "days", DAYS_OF_REST), camp.language.verb_of("rest", camp.fight)
    first, later = form.get("exertion", ""), form.get("later", "")
    for exertion, n in [(first, days)] if first == later else [(first, 1), (later, days - 1)]:
        if n:
            texts = {**form, "who": living[0], "exertion": exertion, "days": str(n)}
            given = {name: [text] for name, text in texts.items()}
            like = camp.language.fill(verb, lambda name: given.get(name, ()), camp.fight)  # noqa: B023
            assert isinstance(like, FighterCommand)
            yield ForAll(fighters=tuple(camp.members), like=like)


def _time(form: Form) -> tuple[int, Message]:
    n = _number(form, "time", _MOST_TIME)
    match form.get("unit"):
        case "hours":
            return n * 60 * ROUNDS_IN_MINUTE, msg_n("{n} hour passes", "{n} hours pass", n)
        case "minutes":
            return n * ROUNDS_IN_MINUTE, msg_n("{n} minute passes", "{n} minutes pass", n)
    return n, msg_n("{n} round passes", "{n} rounds pass", n)


def _answers(form: Form) -> Answers:
    """A field that is left empty is rolled."""
    answers = []
    for name, text in form.items():
        match name.split(".", 3):
            case ["answer", nth, purpose, who]:
                with located(who), in_field(name):
                    typed = parse_typed(text) if text.strip() else Typed()
                answers.append((Topic(purpose, who, whole_number(nth)), typed))
    return tuple(answers)


def question_field(question: Question) -> Field:
    purpose, who, nth = question.topic
    assert question.dice, "only an attack asks for a choice"
    name, key = f"{_ANSWER}{nth}.{purpose}.{who}", f"{purpose}-{nth}-{id_of(who)}"
    return dice_field(name, Throw(purpose, who, (question.dice,)), key, nth and nth + 1)
