"""The commands that are a player's to give. Whatever is not listed here is the game master's."""

from collections.abc import Collection, Mapping
from dataclasses import fields

from souboj.abilities.bearer import AnyBearer
from souboj.abilities.either import AnyFight
from souboj.abilities.record import Trigger
from souboj.classic import commands as classic
from souboj.classic.fighter import Fighter as ClassicFighter
from souboj.classic.fighter import Potion
from souboj.classic.sheet.gear import UNARMED
from souboj.core import commands as core
from souboj.core.commands import Command
from souboj.errors import DeniedError, InputError
from souboj.messages import msg
from souboj.plus import commands as plus
from souboj.plus.combat.equipment import carried
from souboj.plus.fighter import Fighter as PlusFighter
from souboj.plus.sheet.gear import HAND
from souboj.table.players.declaring import DECLARING, declared_in
from souboj.table.players.questions import questions_for

_MOVE = "who toward away to face"
_PLUS_STRIKE = "who target rolls aim weapon step via"
_LISTED: dict[type[Command], str] = {
    core.Answer: "question value",
    core.Set: "fighters setting",
    core.EndTurn: "",
    core.Use: "who ability targets at rolls",
    core.Walk: "who to face",
    core.Step: _MOVE,
    **dict.fromkeys((core.Wait, core.Aim, core.Reload, core.Abandon, core.Flee), "who"),
    **dict.fromkeys(DECLARING, "declarations"),
    classic.Attack: "who target rolls weapon flat feint step via brawl",
    classic.Shoot: "who target rolls",
    classic.Throw: "who target rolls flask",
    classic.Cast: "who spell targets at rolls power silent still item helper stake",
    classic.Drink: "who potion rolls",
    classic.Pour: "who target potion rolls",
    classic.Equip: "who weapon",
    classic.Switch: "who activity",
    classic.Turn: "who toward face",
    classic.Run: f"{_MOVE} meters pace",
    **dict.fromkeys((classic.DoubleStep, classic.Sidestep), _MOVE),
    **dict.fromkeys((classic.Feint, classic.Circle), "who target"),
    **dict.fromkeys((classic.Continue, classic.Intimidate), "who rolls"),
    **dict.fromkeys((plus.Attack, plus.Shoot), _PLUS_STRIKE),
    plus.KnockDown: "who target rolls",
    plus.Run: f"{_MOVE} meters",
    plus.Equip: "who weapon grip",
    plus.Drink: "who potion rolls",
    plus.Treat: "who target serious",
}
ALLOWED: Mapping[type[Command], frozenset[str]] = {
    kind: frozenset(names.split()) for kind, names in _LISTED.items()
}
"""The commands open to players, and the fields they may fill. Others keep their default."""
OWN_ROLLS = frozenset(
    {"attack", "damage", "hit", "success", "casting", "amount", "healing", "luck", "intimidation"}
)
"""The rolls that a player may type into a command.

A defense, a save or pain is asked of its roller.
"""
OWN_SETTINGS = ("dice", "parrying", "defending", "aiming")


def denied() -> DeniedError:
    """The one refusal for every case, so that it does not reveal whether a guessed name exists."""
    return DeniedError(
        msg(
            "You can only do what your own character can, with your own dice, to those whom you "
            "see. The rest is for the game master."
        )
    )


def check(command: Command, fight: AnyFight, own: Collection[str], *, takes_turns: bool) -> None:
    """Raise unless the player may give this command. `fight` is as the player knows it."""
    names = actors(command, fight)
    if not (names and set(names) <= set(own) and is_listed(command) and _has(command, fight)):
        raise denied()
    if not (takes_turns or _is_beside_turns(command, fight)):
        raise DeniedError(msg("The game master plays the turns now. Say what you do."))


def is_listed(command: Command) -> bool:
    allowed = ALLOWED.get(type(command))
    filled = {f.name for f in fields(command) if getattr(command, f.name) != f.default}
    purposes = {given.purpose for given in command.rolls}
    are_own = purposes <= OWN_ROLLS and not any(given.who for given in command.rolls)
    return allowed is not None and filled <= allowed and are_own


def actors(command: Command, fight: AnyFight) -> list[str | None]:
    match command:
        case core.FighterCommand():
            return [command.who]
        case core.Answer():
            return [q.topic.who for q in questions_for(fight) if q.id == command.question]
        case core.Set():
            return list(command.fighters)
        case core.EndTurn():
            return [fight.turn]
    return [who for who, _ in declared_in(command)]


def _has(command: Command, fight: AnyFight) -> bool:
    """Whether the character has what the command names.

    The rules do not ask, since the game master may hand out a spell or a potion by naming it.
    """
    match command:
        case core.Set():
            return command.setting[0] in OWN_SETTINGS
        case core.Use():
            return bool(
                _triggers(fight, command.who, command.ability) & {Trigger.USED, Trigger.DECLARED}
            )
        case classic.Cast():
            return command.spell in _spells(fight, fight.fighters[command.who], command.item)
        case classic.Drink() | classic.Pour():
            return command.potion in (Potion.PLAIN, Potion.HEALING)
        case plus.Drink(potion=str(potion)):
            return bool(_triggers(fight, command.who, potion))
        case classic.Equip() | plus.Equip():
            return _carries(fight, fight.fighters[command.who], command.weapon)
    return True


def _carries(fight: AnyFight, fighter: AnyBearer, name: str) -> bool:
    """Whether the fighter has that weapon.

    Left to the rules, the refusal would reveal which of the game master's own weapons exist.
    """
    try:
        weapon = fight.world.weapon_catalog.find(name)
    except InputError:
        return False
    if isinstance(fighter, PlusFighter):
        return weapon.id in (held.id for held in (HAND, *carried(fighter)))
    assert isinstance(fighter, ClassicFighter)
    return weapon.id in (UNARMED.id, fighter.weapon.id) or bool(fighter.spare_like(weapon))


def _triggers(fight: AnyFight, who: str, ability: str) -> set[int]:
    own = fight.world.repertoire(fight.fighters[who])
    return {program.when for program in own if program.record.is_called(ability)}


def _spells(fight: AnyFight, caster: AnyBearer, from_item: bool) -> list[str]:
    if from_item:
        items = caster.build.items if isinstance(caster, ClassicFighter) else ()
        return [spell for item in items for spell in item.spells]
    return [program.id for program in fight.world.repertoire(caster) if program.is_spell]


def _is_beside_turns(command: Command, fight: AnyFight) -> bool:
    if isinstance(command, core.Use):
        is_stance = _triggers(fight, command.who, command.ability) == {Trigger.DECLARED}
        return is_stance and not command.rolls
    return isinstance(command, (core.Answer, core.Set, *DECLARING))
