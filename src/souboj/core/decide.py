"""The one loop: a command is decided into events, and events are folded into the fight."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from souboj.core import gm_tools
from souboj.core.commands import (
    Answer,
    Command,
    EndRound,
    EndTurn,
    ForAll,
    PlayTurn,
    Resting,
    StartRound,
)
from souboj.core.draft import Draft, Unanswered
from souboj.core.edition import Edition
from souboj.core.encounter import Encounter, Profile, W
from souboj.core.events import Asked, Decided, DiceDrawn, Event, Overruled
from souboj.core.fight import BaseFight, F, Fight
from souboj.core.hexmap.tools import deploy
from souboj.core.questions import Answers, Question, Waiting
from souboj.core.rules import on_turn
from souboj.dice.typed import Typed, typed_roll
from souboj.errors import IllegalError, InputError, SoubojError
from souboj.messages import Word, msg

Events = tuple[Event, ...]


def apply(fight: Fight[F, W], events: Iterable[Event]) -> Fight[F, W]:
    return reduce(lambda state, event: event.apply(state), events, fight)


def begin(edition: Edition[F, W], encounter: Encounter[Profile, W], dice_key: int) -> Fight[F, W]:
    """The fight before its first command, with creatures' life rolled."""
    gm_tools.check_room(sum(profile.count for profile in encounter.profiles))
    draft: Draft[F, W] = Draft(Fight(encounter=encounter, dice_key=dice_key), Command(), None)
    for profile in encounter.profiles:
        gm_tools.bring_in(edition, draft, profile, profile.names())
    deploy(draft, encounter.distance)
    return replace(draft.fight, dice_drawn=draft.generator.position)


def decide(
    edition: Edition[F, W], fight: Fight[F, W], command: Command, *, ask: bool = False
) -> tuple[Events, Fight[F, W]]:
    """The events that the command causes and the fight after them, or one error saying why not.

    With `ask`, the events may be just `Asked`: the command waits for its answers.
    """
    if isinstance(command, Answer):
        return _answer(edition, fight, command)
    if fight.waiting:
        raise IllegalError(
            msg("A question is waiting. Answer it, or use “{verb}”.", verb=Word("undo"))
        )
    return _run(edition, fight, command, () if ask else None)


def is_legal(edition: Edition[F, W], fight: Fight[F, W], command: Command) -> bool:
    try:
        if fight.waiting or isinstance(command, Answer):
            decide(edition, fight, command)
        else:
            carry_out(edition, Draft(fight, command, None), command)
    except SoubojError:
        return False
    return True


def legal(edition: Edition[F, W], fight: Fight[F, W]) -> list[Command]:
    """What may be done now, the game master's tools aside."""
    if fight.waiting:
        return [
            Answer(question=question.id, value=value)
            for question in fight.waiting.questions
            for value in question.options or (Typed(),)
        ]
    own = (c for f in fight.fighters.values() if f.able for c in edition.candidates(fight, f))
    candidates = (StartRound(), EndTurn(), EndRound(), *own)
    return [command for command in candidates if is_legal(edition, fight, command)]


def _run(
    edition: Edition[F, W], fight: Fight[F, W], command: Command, answers: Answers | None
) -> tuple[Events, Fight[F, W]]:
    draft: Draft[F, W] = Draft(fight, command, answers)
    try:
        carry_out(edition, draft, command)
    except Unanswered as stop:
        if command.has_rolls and not answers:
            _check_rolls(edition, fight, command)
        waiting = Waiting(command, stop.questions, answers or ())
        asked = Asked(waiting, fight.questions_asked + len(stop.questions))
        return (asked,), asked.apply(fight)

    standing = _sides_on_feet(draft.fight)
    if len(standing) < 2 and standing != _sides_on_feet(fight):
        draft.emit(Decided(draft.fight.winner))
    if draft.generator.position != fight.dice_drawn:
        draft.emit(DiceDrawn(draft.generator.position))
    ruling = (Overruled(),) if draft.overruled else ()
    return (*ruling, *draft.events), draft.fight


def _check_rolls(edition: Edition[F, W], fight: Fight[F, W], command: Command) -> None:
    """A mistyped roll is refused now, or else no answer to the question could be accepted."""
    with suppress(IllegalError):
        carry_out(edition, Draft(fight, command, None), command)


def _sides_on_feet(fight: BaseFight) -> set[str]:
    """Nobody is declared the winner while simultaneous blows are still to fall."""
    return {fighter.side for fighter in fight.fighters.values() if fighter.on_feet}


def carry_out(edition: Edition[F, W], draft: Draft[F, W], command: Command) -> None:
    _handle(edition, draft, command)
    edition.settle(draft)


def _handle(edition: Edition[F, W], draft: Draft[F, W], command: Command) -> None:
    if isinstance(command, PlayTurn):
        _play_turn(edition, draft)
    elif isinstance(command, ForAll):
        _for_all(edition, draft, command)
    elif tool := gm_tools.TOOLS.get(type(command)):
        tool(edition, draft, command)
    else:
        edition.handlers[type(command)](draft, command)


def _for_all(edition: Edition[F, W], draft: Draft[F, W], command: ForAll) -> None:
    """Do the command for each, with one roll of damage or healing. Skip those it cannot affect."""
    each = [replace(command.like, who=who) for who in command.fighters]
    if isinstance(command.like, Resting):  # each rolls, and only the dead are left out
        for one in [one for one in each if not draft[one.who].dead] or each:
            _handle(edition, draft, one)
        return
    meant = [one for one in each if draft[one.who].present and is_legal(edition, draft.fight, one)]
    with draft.sharing("damage", "healing"):
        for one in meant or each:
            _handle(edition, draft, one)


def _play_turn(edition: Edition[F, W], draft: Draft[F, W]) -> None:
    who = on_turn(draft.fight)
    while draft.fight.turn == who:
        choices = edition.preferences(draft.fight)
        choice = next((c for c in choices if is_legal(edition, draft.fight, c)), EndTurn())
        # A round never ends by itself, even when tactics see nothing left to do in it.
        carry_out(edition, draft, EndTurn() if isinstance(choice, EndRound) else choice)


def _answer(
    edition: Edition[F, W], fight: Fight[F, W], answer: Answer
) -> tuple[Events, Fight[F, W]]:
    waiting = fight.waiting
    questions = {question.id: question for question in waiting.questions} if waiting else {}
    if waiting is None or answer.question not in questions:
        cause = msg("Question {id} is not waiting for an answer.", id=answer.question)
        raise IllegalError(cause, choices=questions)
    question = questions.pop(answer.question)
    check_answer(question, answer.value)
    answers = (*waiting.answers, (question.topic, answer.value))
    rest = Waiting(waiting.command, tuple(questions.values()), answers) if questions else None
    noted = Asked(rest, fight.questions_asked)
    if rest:
        return (noted,), noted.apply(fight)
    events, after = _run(edition, noted.apply(fight), waiting.command, answers)
    return (noted, *events), after


def check_answer(question: Question, value: Typed | str) -> None:
    if question.dice is None:
        if value not in question.options:
            cause = msg("That is not one of the answers.")
            raise InputError(cause, got=str(value), choices=map(Word, question.options))
    elif not isinstance(value, Typed):
        raise InputError(msg("The answer must be a roll of {dice}.", dice=str(question.dice)))
    elif value.numbers and not value.finished:
        typed_roll(question.dice, value)
