"""Morale (bojovnost): whether a dim creature stands and fights, and a warrior's intimidation."""

from souboj.abilities.at_table import condition
from souboj.classic.bookkeeping import lift
from souboj.classic.commands import CheckMorale
from souboj.classic.events import Intimidated, MoraleChecked
from souboj.classic.fighter import Draft, Fight, Fighter
from souboj.classic.harm.knockout import is_badly_wounded
from souboj.classic.options import MoraleChecks, Options
from souboj.core.effects import State
from souboj.core.events import EffectBegan, StatusChanged
from souboj.core.explained import Explained
from souboj.core.fight import Status
from souboj.dice.expression import PERCENT, simple
from souboj.errors import IllegalError
from souboj.messages import Word, msg

MORALE_DICE = simple(2, 6)


def holds(roll: int, morale: int) -> bool:
    return roll <= morale


def may_lose_heart(rules: Options, fighter: Fighter) -> bool:
    return fighter.profile.morale is not None and rules.morale_checks is not MoraleChecks.OFF


def may_avoid_fight(fight: Fight, fighter: Fighter) -> bool:
    is_checked = fight.world.rules.morale_checks is MoraleChecks.BOTH
    return is_checked and fighter.profile.morale is not None and not fighter.has_met


def meet(draft: Draft, who: str) -> None:
    """Before its first round, a creature decides whether to fight at all."""
    fighter = draft[who]
    if fighter.profile.morale is None or fighter.has_met or not fighter.able:
        return
    is_tested = may_avoid_fight(draft.fight, fighter)
    draft.note(who, has_met=True)
    if is_tested and not _check(draft, who, on_meeting=True):
        draft.emit(StatusChanged(who, Status.FLED))


def waver(draft: Draft, who: str) -> None:
    """Check morale the first time that a creature falls below a third of its life."""
    fighter = draft[who]
    if (
        may_lose_heart(draft.fight.world.rules, fighter)
        and fighter.fighting
        and not fighter.has_wavered
        and is_badly_wounded(fighter.life, fighter.max_life)
    ):
        draft.note(who, has_wavered=True)
        if not _check(draft, who):
            _rout(draft, who)


def check_morale(draft: Draft, command: CheckMorale) -> None:
    who = command.who
    if draft[who].profile.morale is None:
        raise IllegalError(msg("{who} has no {key}; set one first.", who=who, key=Word("morale")))
    draft.note(who, has_met=True)
    if _check(draft, who):
        lift(draft, who, State.ROUTED)
    else:
        _rout(draft, who)


def timid_enemies(fight: Fight, warrior: Fighter) -> list[Fighter]:
    """Only creatures dim enough to have a morale can be intimidated."""
    return [enemy for enemy in fight.enemies(warrior) if enemy.profile.morale is not None]


def intimidate(draft: Draft, who: str) -> None:
    warrior = draft[who]
    enemies = timid_enemies(draft.fight, warrior)
    if not enemies:
        return
    charisma = warrior.profile.charisma
    mildness = charisma if charisma <= 14 else 28 - charisma  # both extremes frighten
    boldest = max(enemy.profile.morale or 0 for enemy in enemies)
    limit = (
        Explained.of("base", 100)
        .plus("charisma", -15 * (mildness - 1))
        .plus("morale", -10 * (boldest - 2))
    )
    roll = draft.roll("intimidation", who, PERCENT)
    roll = roll.then("enemies", roll.value * len(enemies), str(len(enemies))).plus(
        "level", -3 * warrior.build.level
    )
    success = roll.value <= limit.value
    draft.emit(Intimidated(roll, limit, success))
    for enemy in enemies if success else ():
        _rout(draft, enemy.name)


def _check(draft: Draft, who: str, *, on_meeting: bool = False) -> bool:
    morale = draft[who].profile.morale or 0
    roll = draft.roll("morale", who, MORALE_DICE)
    stands = holds(roll.value, morale)
    draft.emit(MoraleChecked(who, roll, morale, stands, on_meeting))
    return stands


def _rout(draft: Draft, who: str) -> None:
    draft.emit(EffectBegan(who, condition(draft, "routed")))
