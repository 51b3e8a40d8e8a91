"""The commands worth offering in a classic fight; the rules sift out the illegal ones."""

from collections.abc import Iterator

from souboj.abilities import using
from souboj.classic import commands as c
from souboj.classic.combat.missiles import missile_weapon
from souboj.classic.fighter import Activity, Fight, Fighter, Potion
from souboj.classic.magic.bound import ABILITIES
from souboj.classic.moving.movement import step_length
from souboj.classic.round import acting
from souboj.core.commands import (
    Abandon,
    Aim,
    Command,
    Flee,
    Reload,
    Step,
    Wait,
)
from souboj.core.hexmap.scene import worth_trying
from souboj.messages import Name

_THRUST = 2
"""The farthest that a weapon held for throwing strikes."""
_PLAIN_ACTIONS = (
    Wait,
    Step,
    c.DoubleStep,
    c.Turn,
    c.Run,
    Flee,
    c.Drink,
    c.Intimidate,
    c.Continue,
)


def strike(fighter: Fighter, target: str) -> c.Strike:
    if fighter.wielded.ranged:
        return c.Shoot(who=fighter.name, target=target)
    return _blow(fighter, target)


def _blow(fighter: Fighter, target: str) -> c.Attack:
    """A melee attack, which on a map includes a step if one is needed."""
    return c.Attack(who=fighter.name, target=target, step=fighter.pose is not None)


def at_hand(fighter: Fighter) -> list[Name]:
    return [attack.name for attack in fighter.natural]


def candidates(fight: Fight, fighter: Fighter) -> Iterator[Command]:
    who = fighter.name
    others = [activity for activity in Activity if activity is not fighter.tempo.activity]
    if not fight.round_open:
        yield from (c.Declare(declarations=((who, activity),)) for activity in others)
    elif fighter.tempo.begun:
        yield from (c.Switch(who=who, activity=activity) for activity in others)
    if not fight.round_open or fight.turn == who:
        yield from using.offers(ABILITIES, fight, fighter)
    if fighter.tempo.may_sidestep:
        yield c.Sidestep(who=who)
    if fighter.task:
        yield Abandon(who=who)
    if fight.round_open and acting.system(fight).room_in_turn(fight, fighter):
        yield from _actions(fight, fighter)


def _actions(fight: Fight, fighter: Fighter) -> Iterator[Command]:
    who, shoots = fighter.name, missile_weapon(fighter) is not None
    present = [f for f in fight.fighters.values() if f.present]
    enemies = [f for f in present if f.side != fighter.side]
    friends = [f for f in present if f.side == fighter.side]
    flasks = [flask for flask in c.Flask if fighter.stock.get(flask)]
    held = fighter.wielded
    meters = (_THRUST if held.ranged else held.reach[-1]) + step_length(fight.world.rules)
    for enemy in worth_trying(fight, fighter, enemies, meters):
        yield _blow(fighter, enemy.name)
        yield from (kind(who=who, target=enemy.name) for kind in (c.Feint, c.Circle))
    for enemy in worth_trying(fight, fighter, enemies) if shoots or flasks else ():
        if shoots:
            yield c.Shoot(who=who, target=enemy.name)
        yield from (c.Throw(who=who, target=enemy.name, flask=flask) for flask in flasks)
    for spell in (program for program in fight.world.repertoire(fighter) if program.is_spell):
        aims = using.aims_for(ABILITIES, fight, fighter, spell)
        yield from (c.Cast(who=who, spell=spell.id, targets=aim) for aim in aims)
    sources = (item for item in fighter.build.items if fighter.stock.get(item.id))
    for name in dict.fromkeys(name for item in sources for name in item.spells):
        aims = using.aims_for(ABILITIES, fight, fighter, fight.world.spell(name))
        yield from (c.Cast(who=who, spell=name, targets=aim, item=True) for aim in aims)
    if fighter.stock.get("potions"):
        yield c.Drink(who=who, potion=Potion.HEALING)
        patients = worth_trying(fight, fighter, friends, 1)
        yield from (c.Pour(who=who, target=f.name) for f in patients if f.name != who)
    if shoots:
        yield from (Reload(who=who), Aim(who=who))
    yield from (c.Equip(who=who, weapon=weapon.id) for weapon in fighter.spare)
    yield from (action(who=who) for action in _PLAIN_ACTIONS)
