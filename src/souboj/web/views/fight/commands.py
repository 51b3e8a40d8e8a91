"""A form of the game master's screen, as the commands that it stands for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from souboj.abilities.either import AnyFight
from souboj.core.commands import Add, AttackTogether, Command, EndRound, Targeted
from souboj.errors import InputError, in_field
from souboj.language.commands.cursor import typeable
from souboj.limits import AUTOMATIC_ROUNDS
from souboj.messages import msg
from souboj.table.reinforcements import Reinforcements
from souboj.table.session import Session
from souboj.text import clean_name
from souboj.web.views.fight.questions import answers
from souboj.web.views.fight.round_form import round_commands
from souboj.web.views.library.paper import from_paper
from souboj.web.views.screen import Screen
from souboj.web.visit import Form

_OF_ANY_WORDS = ("name", "alias", "side", "partner", "notes", "unsettled")


def commands_in(
    form: Form, joining: Reinforcements, screen: Screen, seen: AnyFight, early: Sequence[Command]
) -> Iterator[Command]:
    """The form's commands, each made after the last is done. `seen` is the fight that it showed."""
    session = joining.session
    match form.get("verb"):
        case None:
            yield joining.parse(form.get("text", ""), seen)
        case "add":
            yield _disguised(joining.parse(f"add {form.get('text', '')}", seen), form)
        case "paper":
            data, world = from_paper(seen.encounter.edition, form), joining.library.world()
            command = Add(template=form.get("name", ""))
            yield _disguised(joining.joining(command, data, world, is_ours="ours" in form), form)
        case "round":
            yield from _until_a_question(session, round_commands(session, screen, form, early))
        case "answers":
            yield from answers(session.fight, form)
        case "finish":
            yield from _until_nobody_is_dying(session)
        case "all" if "strike" in form:
            together, like = _filled(session, "all", form), _filled(session, form["strike"], form)
            assert isinstance(together, AttackTogether)
            yield replace(together, like=like if isinstance(like, Targeted) else None)
        case "amount":
            yield _filled(session, "heal" if form.get("remedy") else "damage", form)
        case "damage" if form.get("remedy"):
            with in_field("remedy"):
                raise InputError(msg("A remedy heals. To wound, choose none."))
        case word:
            yield _filled(session, str(word), form)


def _filled(session: Session, word: str, form: Form) -> Command:
    texts = {name: form.getlist(name) for name in form}
    texts["setting"] = [f"{form.get('key', '')} {form.get('setting', '')}"]
    if form.get("key") in _OF_ANY_WORDS:
        texts["setting"] = [f"{form['key']} {typeable(form.get('setting', ''))}"]
    verb = session.language.verb_of(word, session.fight)
    return session.language.fill(verb, lambda name: texts.get(name, ()), session.fight)


def _disguised(command: Command, form: Form) -> Command:
    assert isinstance(command, Add)
    with in_field("alias"):
        alias = clean_name(form["alias"]) if form.get("alias", "").strip() else command.alias
    return replace(command, hidden=command.hidden or "hidden" in form, alias=alias)


def _until_a_question(session: Session, commands: Iterator[Command]) -> Iterator[Command]:
    """The end of a round may ask for dice, as a poison does. The form then comes back as typed."""
    for command in commands:
        yield command
        if session.fight.waiting:
            return


def _until_nobody_is_dying(session: Session) -> Iterator[Command]:
    """A question on the way, such as for the die of a fire, stops it."""
    for _ in range(AUTOMATIC_ROUNDS):
        if session.fight.waiting or not session.fight.dying:
            return
        yield EndRound()
