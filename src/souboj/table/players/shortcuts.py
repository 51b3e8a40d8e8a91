"""The rules spare the game master some moves and turns. A player has to make them."""

from contextlib import suppress
from dataclasses import replace

from souboj.abilities.either import AnyEdition, AnyFight
from souboj.classic import commands as classic
from souboj.classic.fighter import Fighter
from souboj.classic.round.shares import left_of
from souboj.core.commands import Command, Targeted, Use
from souboj.core.decide import decide
from souboj.core.events import ClosedIn
from souboj.core.ground import gap
from souboj.errors import SoubojError
from souboj.plus import commands as plus


def is_out_of_reach(edition: AnyEdition, fight: AnyFight, command: Targeted) -> bool:
    """Whether the rules would just count the fighter as there, as they do without a map."""
    who, target = fight.fighters[command.who], fight.fighters[command.target]
    if fight.board or target.side == who.side or gap(who, target) <= 1:
        return False
    if isinstance(command, classic.Feint):
        command = classic.Attack(who=who.name, target=target.name)
    with suppress(SoubojError):
        events, _ = decide(edition, fight, replace(command, rolls=()))
        return any(isinstance(event, ClosedIn) for event in events)
    return False


def with_a_step(command: Targeted) -> Targeted:
    """A classic attack may include a step. In DrD+ the move is a command of its own."""
    return replace(command, step=True) if isinstance(command, classic.Attack) else command


def is_idle_switch(edition: AnyEdition, fight: AnyFight, command: classic.Switch) -> bool:
    """Whether it is a change of activity by one who has no action left, and gains none by it."""
    with suppress(SoubojError):
        _, after = decide(edition, fight, command)
        both = (each.fighters[command.who] for each in (fight, after))
        return not any(isinstance(one, Fighter) and left_of(one.tempo) for one in both)
    return False


def skips_a_turn(fight: AnyFight, command: Command) -> bool:
    """In DrD+ a potion, first aid and a change of weapon cost nothing between two rounds.

    That is meant for before and after a fight, and not for while an enemy stands.
    """
    if fight.round_open or not fight.round:
        return False
    if isinstance(command, Use):
        own = fight.world.repertoire(fight.fighters[command.who])
        records = (p.record for p in own if p.record.is_called(command.ability))
        if not any(getattr(record, "consumed", False) for record in records):
            return False
    elif not isinstance(command, plus.Equip | plus.Drink | plus.Treat):
        return False
    return any(fight.enemies(fight.fighters[command.who]))
