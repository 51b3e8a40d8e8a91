"""The commands worth offering in a DrD+ fight; the rules sift out the illegal ones."""

from collections.abc import Iterator

from souboj.abilities import using
from souboj.core import commands as common
from souboj.core.commands import Command
from souboj.core.hexmap.scene import worth_trying
from souboj.messages import Name
from souboj.plus import commands as c
from souboj.plus.combat import attacks, equipment
from souboj.plus.fighter import Fight, Fighter
from souboj.plus.magic.bound import ABILITIES
from souboj.plus.magic.records import record_of
from souboj.plus.moving.movement import meters_in_round
from souboj.plus.round import turns
from souboj.plus.round.actions import Action
from souboj.plus.sheet.hands import reach


def strike(fighter: Fighter, target: str) -> c.Strike:
    if fighter.hands.main.weapon.ranged:
        return c.Shoot(who=fighter.name, target=target)
    return _blow(fighter, target)


def _blow(fighter: Fighter, target: str) -> c.Attack:
    """A melee attack, which on a map includes a move if one is needed."""
    return c.Attack(who=fighter.name, target=target, step=fighter.pose is not None)


def at_hand(fighter: Fighter) -> list[Name]:
    return [held.weapon.name for held in attacks.at_hand(fighter, fighter.hands.weapons).values()]


def candidates(fight: Fight, fighter: Fighter) -> Iterator[Command]:
    who = fighter.name
    if not fight.round_open:
        yield from (c.Declare(declarations=((who, (action,)),)) for action in Action)
        spells = (p for p in fight.world.repertoire(fighter) if record_of(p).action)
        yield from (common.Use(who=who, ability=spell.id) for spell in spells)
    else:
        yield common.Abandon(who=who)
    if not fight.round_open or fight.turn == who:
        yield from using.offers(ABILITIES, fight, fighter)
    if not (fighter.tempo.up and turns.is_pending(fighter)):
        return
    present = [f for f in fight.fighters.values() if f.present]
    enemies = [f for f in present if f.side != fighter.side]
    length = max(held.weapon.length for held in fighter.hands.weapons)
    meters = reach(length) + meters_in_round(fighter, Action.MOVE)
    for enemy in worth_trying(fight, fighter, enemies, meters):
        yield from (_blow(fighter, enemy.name), c.KnockDown(who=who, target=enemy.name))
    shoots = any(held.weapon.ranged for held in fighter.hands.weapons)
    marks = worth_trying(fight, fighter, enemies) if shoots else enemies[:1]
    yield from (c.Shoot(who=who, target=enemy.name) for enemy in marks)
    friends = [f for f in present if f.side == fighter.side]
    yield from (c.Treat(who=who, target=f.name) for f in worth_trying(fight, fighter, friends, 1))
    for weapon in equipment.carried(fighter):
        yield from (c.Equip(who=who, weapon=weapon.id, grip=grip) for grip in weapon.grips)
    for action in (common.Wait, common.Step, common.Aim, common.Flee, c.Run, c.Drink):
        yield action(who=who)
    if fighter.hands.main.weapon.ranged:
        yield common.Reload(who=who)
