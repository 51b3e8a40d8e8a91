"""Sentences for the events of every edition."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

from souboj.core import events as e
from souboj.core.encounter import DiceMode
from souboj.core.fight import Status
from souboj.core.questions import Question
from souboj.language.labels import label
from souboj.language.narration.lines import Sentence, Tone, about, and_then, tell
from souboj.language.values import key_word
from souboj.messages import Message, msg, msg_n

DEEDS: dict[StrEnum, Message] = {
    e.Common.SURPRISED: msg("{who} is taken by surprise."),
    e.Common.WAITED: msg("{who} waits."),
    e.Common.RELOADED: msg("{who} reloads."),
    e.Common.AIMED: msg("{who} takes aim."),
    e.Common.WENT_FIRST: msg("{who} moves up in the order."),
    e.Common.CLASH: msg("The sides act at once: whoever falls still strikes."),
}
"""The sentence for each deed.

Each edition adds its own, and lists in `CONSEQUENCES` those that continue another's line.
"""
CONSEQUENCES: set[StrEnum] = set()
MOVES = {
    "step": msg("{who} steps {meters} m."),
    "move": msg("{who} moves {meters} m."),
    "jog": msg("{who} jogs {meters} m."),
    "run": msg("{who} runs {meters} m."),
    "sprint": msg("{who} sprints {meters} m."),
}


@tell.register
def _(event: e.Joined) -> Iterator[Sentence]:
    yield and_then(msg("{who} joins the fight.", who=event.fighter.name))


@tell.register
def _(event: e.Removed) -> Iterator[Sentence]:
    yield Sentence(msg("{who} leaves the fight.", who=event.who))


@tell.register
def _(event: e.Renamed) -> Iterator[Sentence]:
    yield Sentence(about(msg("{who} is now called {name}."), event), Tone.ASIDE)


@tell.register
def _(event: e.Adjusted) -> Iterator[Sentence]:
    who, key, value = event.fighter.name, event.key, event.value
    # A phone sets these two as it claims a character, so they are not told as the GM's doing.
    if value is DiceMode.TYPED:
        yield Sentence(msg("{who} rolls real dice.", who=who), Tone.ASIDE)
    elif key in ("parrying", "defending") and getattr(value, "name", "") == "ASK":
        yield Sentence(msg("{who} chooses each defense.", who=who), Tone.ASIDE)
    elif key == "abilities" and not value:
        yield Sentence(msg("{who}: the GM takes away the last ability.", who=who))
    else:
        text = msg("{who}: the GM sets {key} to {value}.", who=who, key=key_word(key), value=value)
        yield Sentence(text)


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
    if not (event.effect.known or event.effect.modifiers):
        yield and_then(msg("The rules do not know it, so it is only a reminder."), Tone.ASIDE)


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


@tell.register
def _(event: e.Did) -> Iterator[Sentence]:
    tone = Tone.ASIDE if event.deed in (e.Common.CLASH, e.Common.WENT_FIRST) else Tone.PLAIN
    yield Sentence(about(DEEDS[event.deed], event), tone, follows=event.deed in CONSEQUENCES)


@tell.register
def _(event: e.Moved) -> Iterator[Sentence]:
    yield Sentence(about(MOVES[event.manner], event))
    if event.gap is not None and event.gap > 1:
        yield and_then(msg("The nearest enemy is {n} m away.", n=event.gap))


@tell.register
def _(event: e.ClosedIn) -> Iterator[Sentence]:
    yield Sentence(
        about(msg("{who} counts as within reach, though last known {meters} m away."), event),
        Tone.ASIDE,
    )


@tell.register
def _(event: e.WeaponTested) -> Iterator[Sentence]:
    if event.roll is None:
        yield and_then(about(msg("The parry destroys the weapon ({weapon})."), event), Tone.GRAVE)
    elif event.cut:
        cut = msg("The blow cuts the weapon through ({weapon}: {roll} against {percent} %).")
        yield and_then(about(cut, event), Tone.GRAVE)
    elif event.broke:
        yield and_then(
            about(msg("The weapon breaks ({weapon}: {roll} against {percent} %)."), event),
            Tone.GRAVE,
        )
    else:
        yield and_then(
            about(msg("The weapon holds ({weapon}: {roll} against {percent} %)."), event)
        )


def declares(fighters: tuple[str, ...], what: object) -> Sentence:
    return Sentence(
        msg_n(
            "{who} declares: {activity}.",
            "{who} declare: {activity}.",
            len(fighters),
            who=fighters,
            activity=what,
        )
    )


def ask(question: Question) -> Message:
    purpose, who, _ = question.topic
    answers = str(question.dice) if question.dice else question.options
    return msg("{who}, {what} ({answers})?", who=who, what=label(purpose), answers=answers)
