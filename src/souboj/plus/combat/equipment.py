"""Changing what is in hand in mid-fight. Every number follows from the hands at once."""

from souboj.messages import msg
from souboj.plus.commands import Equip
from souboj.plus.events import Armed
from souboj.plus.fighter import Draft, Fighter
from souboj.plus.round import turns
from souboj.plus.round.actions import Action
from souboj.plus.sheet import numbers
from souboj.plus.sheet.gear import HAND, Grip, Weapon
from souboj.plus.sheet.hands import Hands, Held, check_strength, hold, usual_grip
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
    """Take the weapon in hand. A free hand keeps its second weapon, or takes a carried shield."""
    fighter = draft[who]
    grip = grip or usual_grip(weapon)
    others = _without(carried(fighter), weapon)
    second = fighter.hands.second.weapon if fighter.hands.second else None
    second = second if second in others and grip is not Grip.TWO_HANDS else None
    shield = next(
        (w for w in others if w.is_shield and not second and grip is not Grip.TWO_HANDS), None
    )
    _arm(draft, who, hold(weapon, grip, second, shield))


def lose(draft: Draft, who: str, lost: Held) -> None:
    fighter = draft[who]
    kept = [held for held in fighter.hands.weapons if held != lost]
    shield = (
        fighter.hands.shield.weapon
        if fighter.hands.shield and fighter.hands.shield != lost
        else None
    )
    bare = fighter.natural[0] if fighter.natural else HAND
    hands = (
        hold(kept[0].weapon, kept[0].grip, None, shield) if kept else hold(bare, None, None, shield)
    )
    _emit(draft, who, hands, _without(carried(fighter), lost.weapon))


def _arm(draft: Draft, who: str, hands: Hands) -> None:
    check_strength(hands, draft[who].profile.strength)
    _emit(draft, who, hands, carried(draft[who]))


def _emit(draft: Draft, who: str, hands: Hands, owned: list[Weapon]) -> None:
    for held in filter(None, (*hands.weapons, hands.shield)):
        owned = _without(owned, held.weapon)
    build, calm = draft[who].build, Situation()
    shown = (
        numbers.fight_number(build, hands, calm).value,
        numbers.attack_number(build, hands.main, calm).value,
        numbers.base_of_wounds(build, hands.main, calm).value,
    )
    draft.emit(Armed(who, hands, tuple(owned), shown))


def _without(weapons: list[Weapon], one: Weapon) -> list[Weapon]:
    rest = list(weapons)
    if one in rest:
        rest.remove(one)
    return rest
