"""Waiting questions as a form, and the form back as answers."""

from collections.abc import Collection, Iterator

from souboj.abilities.either import AnyFight
from souboj.core.commands import Answer
from souboj.core.foresight import Throw
from souboj.core.questions import Question
from souboj.dice.typed import Typed, parse_typed
from souboj.errors import located
from souboj.language.labels import label
from souboj.messages import msg
from souboj.store.fights import stale
from souboj.table.players.questions import questions_for
from souboj.web.captions import ANSWERS
from souboj.web.views.fields import Field, Option, value_of
from souboj.web.views.fight.dice import dice_field
from souboj.web.views.screen import id_of
from souboj.web.visit import Form


def question_fields(fight: AnyFight, of: Collection[str] | None = None) -> list[Field]:
    """A field for each question put to those fighters, or to anyone if `of` is None."""
    return [_field(question) for question in questions_for(fight, of)]


def _field(question: Question) -> Field:
    name, (purpose, who, _) = f"answer.{question.id}", question.topic
    if question.dice:
        # After an undo the same number may come again, for another roll.
        key = f"{question.id}-{purpose}-{id_of(who)}"
        return dice_field(name, Throw(purpose, who, (question.dice,)), key)
    options = tuple(Option(value_of(each), ANSWERS.get(each, each)) for each in question.options)
    caption = msg("{who}: {what}", who=who, what=label(purpose))
    return Field(name, caption, "select", options=options)


def answers(fight: AnyFight, form: Form, of: Collection[str] | None = None) -> Iterator[Answer]:
    """The form's answers.

    Empty fields are left for the phones, unless all are empty or the rest is to be rolled.
    """
    sent = {name: text.strip() for name, text in form.items() if name.startswith("answer.")}
    texts = {q: sent[name] for q in questions_for(fight, of) if (name := f"answer.{q.id}") in sent}
    if not texts:
        raise stale()
    rolls_rest = "roll_rest" in form or not any(sent.values())
    for question, text in texts.items():
        if question.dice is None:
            chosen = (option for option in question.options if value_of(option) == text)
            yield Answer(question=question.id, value=next(chosen, text))
        elif text or rolls_rest:
            with located(question.topic.who):
                value = parse_typed(text) if text else Typed()
            yield Answer(question=question.id, value=value)
