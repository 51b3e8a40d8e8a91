"""A form of the camp's page, as what it does."""

from collections.abc import Iterable, Iterator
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
from souboj.web.captions import VERBS
from souboj.web.refusals import Refusal, RefusedError
from souboj.web.views.fields import Field
from souboj.web.views.fight.dice import dice_field
from souboj.web.views.screen import id_of
from souboj.web.visit import Form

_ANSWER = "answer."
_MOST_TIME = 999


def carry_out(camp: Camp, form: Form) -> None:
    """Do the deed in the form. Raises `Unanswered` for dice that it has no field for yet."""
    match form.get("deed"):
        case "edit":
            member = camp.member(form.get("member", ""))
            with in_field("value"):
                camp.turn(member, form.get("key", ""), form.get("value", ""))
        case "acquire":
            member = camp.member(form.get("member", ""))
            count = _number(form, "count", LARGEST_NUMBER)
            with in_field("thing"):
                camp.acquire(member, form.get("thing", ""), count)
        case "award":
            camp.award(_number(form, "experience", LARGEST_NUMBER))
        case "command":
            command = _command(camp, form)
            camp.do(_ruled([command], form), _answers(form), _title(camp, command))
        case "rest":
            days = _number(form, "days", DAYS_OF_REST)
            title = msg_n("Rest: {n} night", "Rest: {n} nights", days)
            camp.do(_ruled(_rest(camp, form, days), form), _answers(form), title)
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


def _ruled(commands: Iterable[Command], form: Form) -> list[Command]:
    return [replace(each, ruling=each.ruling or "ruling" in form) for each in commands]


def _command(camp: Camp, form: Form) -> Command:
    if "verb" in form:
        return _filled(camp, form["verb"], form)
    with in_field("text"):
        command = camp.language.parse(form.get("text", ""), camp.fight)
    if isinstance(command, Cast) and form.get("power", "").strip():
        return replace(command, power=_number(form, "power", LARGEST_NUMBER))
    return command


def _title(camp: Camp, command: Command) -> Message | None:
    """Who does what. The lines under it tell the rest."""
    deed = VERBS.get(camp.language.verb_for(command).word)
    who = command.fighters if isinstance(command, ForAll) else getattr(command, "who", None)
    return msg("{deed} ({who})", deed=deed, who=who) if deed and who else deed


def _rest(camp: Camp, form: Form, days: int) -> Iterator[Command]:
    """The commands for a rest of so many days. The first day may have its own exertion."""
    if not camp.members:
        raise IllegalError(msg("Choose a party with at least one member."))
    first, later = form.get("exertion", ""), form.get("later", "")
    for exertion, n in [(first, days)] if first == later else [(first, 1), (later, days - 1)]:
        texts = {**form, "who": next(iter(camp.members)), "exertion": exertion, "days": str(n)}
        if n and isinstance(like := _filled(camp, "rest", Form(texts)), FighterCommand):
            yield ForAll(fighters=tuple(camp.members), like=like)


def _filled(camp: Camp, word: str, form: Form) -> Command:
    return camp.language.fill(camp.language.verb_of(word, camp.fight), form.getlist, camp.fight)


def _time(form: Form) -> tuple[int, Message]:
    n = _number(form, "time", _MOST_TIME)
    match form.get("unit"):
        case "hours":
            return n * 60 * ROUNDS_IN_MINUTE, msg_n("{n} hour passes", "{n} hours pass", n)
        case "minutes":
            return n * ROUNDS_IN_MINUTE, msg_n("{n} minute passes", "{n} minutes pass", n)
    return n, msg_n("{n} round passes", "{n} rounds pass", n)


def _answers(form: Form) -> Answers:
    """The dice typed into the form. A field that is left empty is rolled."""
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
