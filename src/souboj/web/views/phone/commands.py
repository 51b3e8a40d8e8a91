"""A form of a phone, as the commands that it stands for."""

from souboj.core.commands import Command
from souboj.table.players.allowed import denied
from souboj.table.players.player import Player
from souboj.table.players.questions import questions_for
from souboj.web.editions import LAYOUTS
from souboj.web.views.abilities import stances_taken
from souboj.web.views.fields import value_of
from souboj.web.views.fight.questions import answers
from souboj.web.visit import Form

TIMELESS = ("declare", "set")
"""The verbs that mean the same whatever the others have just done."""


def commands_in(form: Form, player: Player) -> list[Command]:
    session, verb, who = player.session, form.get("verb"), form.get("who", "")
    if "ruling" in form:
        raise denied()
    if verb == "answers":
        own = {f"answer.{question.id}" for question in questions_for(player.known.fight)}
        if any(name.startswith("answer.") and name not in own for name in form):
            raise denied()
        return list(answers(session.fight, form, player.own))
    if verb is None:
        return [player.parse(form.get("text", ""))]
    if who not in player.own:
        raise denied()
    if verb == "declare":
        return _declaration(form, player, who)
    return [player.fill(verb, {"fighters": [who], **{key: form.getlist(key) for key in form}})]


def _declaration(form: Form, player: Player, who: str) -> list[Command]:
    """The declaration and stances. “As usual” is declared too, or last round's would go on."""
    known = player.known
    usual = LAYOUTS[known.fight.encounter.edition].usual_declaration(known.fight.fighters[who])
    actions = " ".join(form.getlist("declare")).strip() or value_of(usual)
    declared = player.fill("declare", {"declarations": [f"{who}\n{actions}"]})
    return [declared, *stances_taken(known.fight, [who], form.getlist("stance"))]
