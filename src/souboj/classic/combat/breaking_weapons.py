"""Zbíral's smallsword that snaps and plain staff that is cut through, and the book's torch."""

from souboj.classic.bookkeeping import pace
from souboj.classic.commands import Strike
from souboj.classic.events import Attacked, Disarmed, Response
from souboj.classic.fighter import Activity, Draft
from souboj.classic.sheet.gear import UNARMED, Trait, Weapon
from souboj.core.events import WeaponTested
from souboj.dice.expression import PERCENT


def staff_is_at_risk(parried: bool, edged: bool, hit: bool) -> bool:
    """A staff can be cut only by an edged blow that it stops."""
    return parried and edged and not hit


def breaks(roll: int, percent: int) -> bool:
    return roll <= percent


def after_exchange(draft: Draft, command: Strike, weapon: Weapon, outcome: Attacked) -> None:
    rules = draft.fight.world.rules
    guard = draft[command.target].weapon
    parried = outcome.response is Response.PARRY
    at_risk = []
    if Trait.BRITTLE in weapon.traits:
        at_risk.append((command.who, rules.smallsword_break_percent))
    if Trait.BRITTLE in guard.traits and parried:
        at_risk.append((command.target, rules.smallsword_break_percent))
    elif Trait.CUTTABLE in guard.traits and staff_is_at_risk(
        parried, Trait.EDGED in weapon.traits, outcome.damage is not None
    ):
        at_risk.append((command.target, rules.staff_cut_percent))

    at_risk = [(who, usual) for who, usual in at_risk if not draft[who].tempo.broken]
    for index, (who, usual) in enumerate(at_risk if rules.weapon_breaking else ()):
        percent = (
            command.chances[min(index, len(command.chances) - 1)] if command.chances else usual
        )
        roll = draft.roll("break", who, PERCENT).value
        _test(draft, who, roll, percent, broke=breaks(roll, percent))
    if parried and Trait.BURNING in guard.traits and not draft[command.target].tempo.broken:
        _test(draft, command.target, None, 100, broke=True)


def _test(draft: Draft, who: str, roll: int | None, percent: int, *, broke: bool) -> None:
    fighter = draft[who]
    is_cut = broke and Trait.CUTTABLE in fighter.weapon.traits
    draft.emit(WeaponTested(who, fighter.weapon.name, roll, percent, broke, is_cut))
    if broke and fighter.in_clash and fighter.tempo.activity is Activity.MELEE:
        pace(draft, who, broken=True)
    elif broke:
        _disarm(draft, who)


def after_clash(draft: Draft, who: str) -> None:
    """Drop a weapon that broke during simultaneous blows, now that they are over."""
    if draft[who].tempo.broken:
        pace(draft, who, broken=False)
        _disarm(draft, who)


def _disarm(draft: Draft, who: str) -> None:
    draft.emit(Disarmed(who, UNARMED, draft[who].spare, loaded=False))
