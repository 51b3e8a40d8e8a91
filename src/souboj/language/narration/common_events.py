"""Sentences for the events of every edition."""

from collections.abc import Iterator
from dataclasses import replace

from souboj.core import events as e
from souboj.core.fight import Status
from souboj.core.questions import Question
from souboj.language.labels import label
from souboj.language.narration.lines import Sentence, Tone, and_then, tell
from souboj.language.values import key_word
from souboj.messages import Message, msg


@tell.register
def _(event: e.Joined) -> Iterator[Sentence]:
    yield and_then(msg("{who} joins the fight.", who=event.fighter.name))


@tell.register
def _(event: e.Removed) -> Iterator[Sentence]:
    yield Sentence(msg("{who} leaves the fight.", who=event.who))


@tell.register
def _(event: e.Adjusted) -> Iterator[Sentence]:
    yield Sentence(
        msg(
            "{who}: the GM sets {key} to {value}.",
            who=event.fighter.name,
            key=key_word(event.key),
            value=event.value,
        )
    )


@tell.register
def _(event: e.RoundStarted) -> Iterator[Sentence]:
    yield Sentence(msg("Round {n}", n=event.number), Tone.HEADING)


@tell.register
def _(event: e.RoundEnded) -> Iterator[Sentence]:
    yield Sentence(msg("End of round {n}.", n=event.number), Tone.ASIDE)


@tell.register
def _(event: e.StatusChanged) -> Iterator[Sentence]:
    who = event.who
    sentences = {
        Status.FIGHTING: msg("{who} is back in the fight.", who=who),
        Status.OUT: msg("{who} is out of the fight.", who=who),
        Status.DYING: msg("{who} is mortally wounded and dying.", who=who),
        Status.DEAD: msg("{who} is dead.", who=who),
        Status.FLED: msg("{who} flees from the fight.", who=who),
    }
    yield and_then(sentences[event.status], Tone.GRAVE)


@tell.register
def _(event: e.EffectBegan) -> Iterator[Sentence]:
    yield and_then(msg("{who} is now under: {effect}.", who=event.who, effect=event.effect))


@tell.register
def _(event: e.EffectEnded) -> Iterator[Sentence]:
    if not event.effect.once:
        effect = replace(event.effect, rounds=None, modifiers=())
        yield Sentence(msg("{who} is no longer under: {effect}.", who=event.who, effect=effect))


@tell.register
def _(_event: e.Rerolled) -> Iterator[Sentence]:
    yield Sentence(msg("The GM has the last command rolled again."), Tone.ASIDE)


@tell.register
def _(_event: e.Overruled) -> Iterator[Sentence]:
    yield Sentence(msg("The GM rules against the rules:"), Tone.ASIDE)


@tell.register
def _(event: e.Decided) -> Iterator[Sentence]:
    outcome = (
        msg("The winner: {side}.", side=event.winner)
        if event.winner
        else msg("Nobody is left standing.")
    )
    yield Sentence(outcome, Tone.GRAVE)


def ask(question: Question) -> Message:
    purpose, who, _ = question.topic
    answers = str(question.dice) if question.dice else question.options
    return msg("{who}, {what} ({answers})?", who=who, what=label(purpose), answers=answers)
