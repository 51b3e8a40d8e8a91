"""Changing what is in hand in mid-fight. Every number follows from the hands at once."""

from dataclasses import replace
from functools import reduce

from souboj.messages import msg
from souboj.plus.commands import Equip
from souboj.plus.events import Armed
from souboj.plus.fighter import Draft, Fighter
from souboj.plus.round import turns
from souboj.plus.round.actions import Action
from souboj.plus.sheet import numbers
from souboj.plus.sheet.gear import HAND, Grip, Weapon
from souboj.plus.sheet.hands import Hands, Held, can_hold, check_strength, hold, usual_grip
from souboj.plus.sheet.profile import Situation


def carried(fighter: Fighter) -> list[Weapon]:
    hands = fighter.hands
    in_hand = (held.weapon for held in (*hands.weapons, hands.shield) if held)
    return [
        w
        for w in (*in_hand, *fighter.spare)
        if not w.natural and (w.id != HAND.id or w.own_numbers)
    ]


def own_copy(fighter: Fighter, weapon: Weapon) -> Weapon:
    """The fighter's own copy of that weapon, which may have numbers of its own."""
    return next((own for own in carried(fighter) if own.id == weapon.id), weapon)


def equip(draft: Draft, command: Equip) -> None:
    who, fighter = command.who, draft[command.who]
    weapon = own_copy(fighter, draft.fight.world.weapon_catalog.find(command.weapon))
    if draft.fight.round_open:
        turns.require_declared(draft, who, Action.SWAP_WEAPONS)
    turns.use_turn(draft, who, anytime=True)
    is_at_hand = weapon == HAND or weapon in carried(fighter)
    draft.require(
        is_at_hand, msg("{who} does not carry this weapon: {weapon}.", who=who, weapon=weapon.name)
    )
    main = fighter.hands.main.weapon
    is_for_other_hand = command.grip is Grip.OFFHAND or (weapon.is_shield and not command.grip)
    is_another = (
        main.id != HAND.id and not main.natural and weapon in _without(carried(fighter), main)
    )
    if is_for_other_hand and is_another and Grip.MAIN_HAND in main.grips:
        take_in_other_hand(draft, who, weapon, as_shield=weapon.is_shield)
    else:
        take_up(draft, who, weapon, command.grip)


def take_in_other_hand(draft: Draft, who: str, weapon: Weapon, *, as_shield: bool) -> None:
    second, shield = (None, weapon) if as_shield else (weapon, None)
    _arm(draft, who, hold(draft[who].hands.main.weapon, None, second, shield))


def take_up(draft: Draft, who: str, weapon: Weapon, grip: Grip | None) -> None:
    _arm(draft, who, _holding(draft[who], weapon, grip))


def _holding(fighter: Fighter, weapon: Weapon, grip: Grip | None) -> Hands:
    """With the weapon in hand. A free hand keeps its second weapon, or takes a carried shield."""
    grip = grip or usual_grip(weapon)
    others = _without(carried(fighter), weapon)
    second = fighter.hands.second.weapon if fighter.hands.second else None
    second = second if second in others and grip is not Grip.TWO_HANDS else None
    shield = next(
        (w for w in others if w.is_shield and not second and grip is not Grip.TWO_HANDS), None
    )
    return hold(weapon, grip, second, shield)


def lose(draft: Draft, who: str, lost: Held) -> None:
    fighter = draft[who]
    _emit(draft, who, _letting_go(fighter, lost), _without(carried(fighter), lost.weapon))


def _letting_go(fighter: Fighter, lost: Held) -> Hands:
    hands = fighter.hands
    kept = [held for held in hands.weapons if held != lost]
    shield = hands.shield.weapon if hands.shield and hands.shield != lost else None
    if kept:
        return hold(kept[0].weapon, kept[0].grip, None, shield)
    return hold(fighter.natural[0] if fighter.natural else HAND, None, None, shield)


def lacking(fighter: Fighter, weapon: Weapon) -> Fighter:
    """The fighter as they come to a fight without that weapon or shield.

    If it was the only weapon in hand, the first spare one that they can hold takes its place.
    """
    owned, hands = _without(carried(fighter), weapon), fighter.hands
    if weapon not in fighter.spare:
        lost = next(h for h in (hands.shield, *reversed(hands.weapons)) if h and h.weapon == weapon)
        hands = _letting_go(fighter, lost)
        if fighter.hands.weapons == (lost,):
            bare = replace(fighter, hands=hands)
            armed = (_holding(bare, spare, None) for spare in fighter.spare if not spare.is_shield)
            hands = next((h for h in armed if can_hold(h, fighter.profile.strength)), hands)
    return replace(fighter, hands=hands, spare=_stowed(hands, owned))


def _stowed(hands: Hands, owned: list[Weapon]) -> tuple[Weapon, ...]:
    return tuple(reduce(_without, hands.everything, owned))


def _arm(draft: Draft, who: str, hands: Hands) -> None:
    check_strength(hands, draft[who].profile.strength)
    _emit(draft, who, hands, carried(draft[who]))


def _emit(draft: Draft, who: str, hands: Hands, owned: list[Weapon]) -> None:
    build, calm = draft[who].build, Situation()
    shown = (
        numbers.fight_number(build, hands, calm).value,
        numbers.attack_number(build, hands.main, calm).value,
        numbers.base_of_wounds(build, hands.main, calm).value,
    )
    draft.emit(Armed(who, hands, _stowed(hands, owned), shown))


def _without(weapons: list[Weapon], one: Weapon) -> list[Weapon]:
    rest = list(weapons)
    if one in rest:
        rest.remove(one)
    return rest
