"""A fighter's abilities, as its card lists them and as a declaration offers them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from souboj.abilities.at_table import uses_left
from souboj.abilities.bearer import AnyBearer
from souboj.abilities.either import AnyFight
from souboj.abilities.program import Program
from souboj.abilities.record import Trigger
from souboj.core.commands import Command, Use
from souboj.messages import Message, Name, msg
from souboj.web.views.screen import id_of


class Stance(NamedTuple):
    """An ability that may be declared for the coming round."""

    id: str
    name: Name
    is_declared: bool

    @property
    def key(self) -> str:
        return id_of(self.id)


def abilities_of(fight: AnyFight, fighter: AnyBearer) -> list[Program]:
    """The fighter's abilities but spells and items; each once, even if two weapons have it."""
    own = (p for p in fight.world.repertoire(fighter) if not (p.is_spell or p.is_item))
    return list({replace(program.record, with_=None): program for program in own}.values())


def spell_actions(fight: AnyFight, who: str) -> set[Enum]:
    """What the fighter must declare for any of their own spells, which a list has first."""
    own = fight.world.repertoire(fight.fighters[who])
    return {program.record.action for program in own if program.record.action}


def readiness(fight: AnyFight, fighter: AnyBearer, program: Program) -> Iterator[Message]:
    left, usage = _uses_left(fight, fighter), dict(fighter.usage)
    if program.id in left:
        text = msg("{n} left") if program.is_consumed else msg("{n} of {all} left")
        yield replace(text, params={"n": left[program.id], "all": program.uses})
    again = usage[program.id].round + program.record.every if program.id in usage else 0
    if again > fight.round + (not fight.round_open):
        yield msg("again in round {n}", n=again)


def declared_now(fight: AnyFight, fighter: AnyBearer) -> list[Program]:
    """The abilities that the fighter has declared for the open round, such as a finta."""
    used = {counter for counter, usage in fighter.usage if usage.round == fight.round}
    own = fight.world.repertoire(fighter) if used else ()
    return [p for p in own if p.when == Trigger.DECLARED and p.counter in used]


def stances_of(fight: AnyFight, who: str, early: Collection[Command] = ()) -> list[Stance]:
    """The fighter's stances. `early` are the declarations that wait for the round to end."""
    fighter, found = fight.fighters[who], []
    for program in abilities_of(fight, fighter):
        if program.when == Trigger.DECLARED:
            usage = dict(fighter.usage).get(program.id)
            is_declared = usage is not None and usage.round > fight.round
            is_declared |= Use(who=who, ability=program.id) in early
            if is_declared or _uses_left(fight, fighter).get(program.id) != 0:
                found.append(Stance(program.id, program.name, is_declared))
    return found


def stances_taken(fight: AnyFight, fighters: Iterable[str], ticked: Collection[str]) -> list[Use]:
    """Commands for the ticked stances, but not for declared ones, which would cost another use."""
    return [
        Use(who=who, ability=stance.id)
        for who in (fighters if ticked else ())
        for stance in stances_of(fight, who)
        if stance.id in ticked and not stance.is_declared
    ]


def _uses_left(fight: AnyFight, fighter: AnyBearer) -> dict[str, int]:
    return {program.id: left for program, left in uses_left(fight, fighter)}
