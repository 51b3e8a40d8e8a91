"""The dice and the saving throws in notes, as buttons and as what pressing one does."""

from functools import lru_cache

from souboj.classic.fighter import Fighter
from souboj.core.commands import Command, FighterCommand, ForAll
from souboj.dice.expression import Dice, roll
from souboj.dice.generator import Generator, seed_or_fresh, stream_key
from souboj.dice.prose import Run, runs_of
from souboj.errors import InputError, in_field
from souboj.language.commands.names import Group
from souboj.messages import Message, msg
from souboj.table.session import Session
from souboj.web.editions import LAYOUTS
from souboj.web.visit import Form

NOBODY = "-"
"""No name can be this, since a lone dash reads as a blank."""


@lru_cache(maxsize=64)
def note_runs(text: str, edition: str) -> tuple[Run, ...]:
    return tuple(runs_of(text, LAYOUTS[edition].traps))


def note_targets(session: Session) -> list[str]:
    """Whom a roll in the notes can be aimed at: sides and groups first."""
    groups = Group.groups(session.language.cursor("", session.fight))
    return sorted(groups, key=lambda name: -len(groups[name]))


def pressed(session: Session, form: Form) -> Command | Message:
    """The command for a roll pressed in the notes. Dice with no target only give a message."""
    fight, text = session.fight, form.get("rolled", "")
    groups = Group.groups(session.language.cursor("", fight))
    chosen = [*form.getlist("target"), *form.getlist("targets")]
    whom = groups.get(form.get("whom", ""), ()) if form.get("whom") else tuple(chosen)
    dice = next((what for _, what in note_runs(text, fight.encounter.edition) if what), None)
    if isinstance(dice, Dice) and not whom:
        total = roll(dice, Generator(stream_key(seed_or_fresh(None)), 0)).total
        return msg("{dice}: {n}. No target is chosen, so nobody is wounded.", dice=text, n=total)
    if not whom:
        with in_field("whom"):
            raise InputError(msg("Choose a target."))

    source = fight.fighters.get(form.get("source", ""))
    by = [source.name] if source and source.name not in whom else []
    level = [str(source.build.level)] if isinstance(source, Fighter) else []
    verb = "damage" if isinstance(dice, Dice) else "save"
    like = session.fill(verb, who=whom[:1], amount=[text], trap=[text], by=by, level=level)
    assert isinstance(like, FighterCommand)
    return (
        ForAll(fighters=tuple(n for n in whom if n in fight.fighters), like=like)
        if whom[1:]
        else like
    )
