"""The attack that a form describes so far, and its chance against each offer."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from souboj.abilities.either import AnyFight
from souboj.core.commands import Defense
from souboj.errors import SoubojError
from souboj.forecast.exact.odds import Blow, hit_chance, hit_chance_if, is_blow
from souboj.table.session import Session
from souboj.web.visit import Form

_DEFENSES = {defense.value: defense for defense in Defense}


def blow_in(session: Session, verb: str, form: Form) -> Blow | None:
    """The blow that waits for an answer, or else the form's.

    It is tried as a ruling, since its odds are wanted even if the rules forbid it.
    """
    fight = session.fight

    def given(name: str) -> list[str]:
        if name == "target":  # none may be chosen yet
            return form.getlist(name) or form.getlist("who")
        return [] if name.endswith("_roll") else form.getlist(name)

    with suppress(SoubojError):
        command = (
            fight.waiting.command
            if fight.waiting
            else session.language.fill(session.language.verb_of(verb, fight), given, fight)
        )
        if is_blow(command):
            return replace(command, ruling=True)
    return None


def hit_chance_of(fight: AnyFight, blow: Blow, offer: str) -> Fraction | None:
    """A target defends as its tactics would, unless it is the chosen one and has been told."""
    kind, _, name = offer.partition(":")
    with suppress(SoubojError):
        if kind == "target" and name in fight.fighters:
            defense = blow.defense if name == blow.target else None
            return hit_chance(fight, replace(blow, target=name, defense=defense))
        if kind == "defense" and name in _DEFENSES:
            return hit_chance(fight, replace(blow, defense=_DEFENSES[name]))
        if kind == "answer" and name in _DEFENSES:
            return hit_chance_if(fight, blow, _DEFENSES[name])
    return None
