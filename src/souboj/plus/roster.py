"""Making a fighter from a profile, and the game master's changes to one."""

from dataclasses import replace
from typing import Any

from souboj.abilities.at_table import with_sound_abilities
from souboj.abilities.checks import key as key_word
from souboj.abilities.on_draft import is_felled
from souboj.core.events import Adjusted
from souboj.core.frozen import changed
from souboj.core.rules import no_round
from souboj.core.schema import Modifier
from souboj.core.settings import settings_of, types_of, with_setting
from souboj.errors import IllegalError, located
from souboj.plus import carrying
from souboj.plus.combat import equipment
from souboj.plus.fighter import Draft, Fighter
from souboj.plus.harm import wounds
from souboj.plus.harm.wound_grid import Wounds
from souboj.plus.round import turns
from souboj.plus.sheet.build import WEAPON_NUMBERS, build, kit, with_numbers
from souboj.plus.sheet.gear import HAND, NO_SHIELD
from souboj.plus.sheet.now import Penalty
from souboj.plus.sheet.profile import Profile, Tactics
from souboj.plus.sheet.skills import Skills

_SKILLS = {key: kind for key, kind in types_of(Skills).items() if key not in ("shield", "armor")}
_PENALTIES = ("pain", "fatigue_penalty")
SETTINGS = {
    **settings_of(
        Profile,
        Tactics,
        ("attacks", "spare_weapons", "skills", "immunities", "situation", "mana_spent"),
    ),
    **_SKILLS,
    **dict.fromkeys(_PENALTIES, Penalty),
    "initiative": Modifier,
}


def spawn(draft: Draft, profile: Profile, name: str) -> Fighter:
    """Of the sheet's situation, only riding lasts into the fight."""
    profile = replace(profile, mounted=profile.mounted or profile.situation.mounted)
    gear = kit(profile, draft.fight.world)
    fighter = Fighter(
        name=name,
        profile=profile,
        build=build(profile, draft.fight.world),
        hands=gear.hands,
        spare=gear.spare,
        natural=gear.natural,
        wounds=Wounds(old=profile.wounds),
        fatigue=0 if profile.undead else profile.fatigue,
        mana_spent=profile.mana_spent,
    )
    fighter = replace(fighter, ammunition=_shots(fighter, profile.ammunition))
    if profile.now:
        with located(key_word("now")):
            fighter = carrying.resumed(draft.fight, fighter, profile.now)
    fighter = replace(fighter, status=wounds.status_of(fighter))
    return replace(fighter, has_fallen=is_felled(fighter))


def _shots(fighter: Fighter, count: int | None) -> dict[str, int]:
    return {} if count is None else {w.id: count for w in equipment.carried(fighter) if w.ranged}


def set_value(draft: Draft, who: str, key: str, value: Any) -> None:
    draft.emit(Adjusted(_adjusted(draft, draft[who], key, value), key, value))
    fighter, world = draft[who], draft.fight.world
    main = fighter.hands.main
    if key == "weapon":
        equipment.take_up(
            draft, who, equipment.own_copy(fighter, world.weapon_catalog.find(value)), None
        )
    elif key == "grip":
        equipment.take_up(draft, who, main.weapon, value)
    elif key in ("shield", "second_weapon"):
        other = (world.shield_catalog if key == "shield" else world.weapon_catalog).find(value)
        in_use = fighter.hands.shield if key == "shield" else fighter.hands.second
        if other != NO_SHIELD and other != HAND:
            equipment.take_in_other_hand(draft, who, other, as_shield=key == "shield")
        elif in_use:
            equipment.lose(draft, who, in_use)
    elif key == "initiative":
        if not draft.fight.round_open:
            raise IllegalError(no_round())
        turns.pace(draft, who, initiative=value)
    if key != "pain":
        wounds.refresh(draft, who)


def _adjusted(draft: Draft, fighter: Fighter, key: str, value: Any) -> Fighter:
    if key in WEAPON_NUMBERS:
        main = fighter.hands.main
        hands = replace(
            fighter.hands, main=replace(main, weapon=with_numbers(main.weapon, {key: value}))
        )
        natural = tuple(
            with_numbers(w, {key: value}) if main.weapon.natural else w for w in fighter.natural
        )
        return replace(fighter, hands=hands, natural=natural)
    if key == "wounds":
        more = value - fighter.wounds.total
        return replace(
            fighter,
            wounds=replace(fighter.wounds, old=fighter.wounds.old + more)
            if more > 0
            else fighter.wounds.minus(-more),
        )
    if key in _PENALTIES:
        return replace(fighter, **{key: value})
    if key == "fatigue":
        penalty = fighter.fatigue_penalty if value >= fighter.build.fatigue_limit else 0
        return replace(fighter, fatigue=value, fatigue_penalty=penalty)
    if key == "mana":  # `value` is what is left, which may be more than a day gives
        full = max(value, fighter.profile.mana or 0)
        return changed(fighter, mana_spent=full - value, **fighter.reprofiled(mana=full))
    if key == "ammunition":
        return replace(fighter, ammunition=_shots(fighter, value))
    if key in ("weapon", "grip", "shield", "second_weapon"):
        return fighter
    profile = with_setting(fighter.profile, key, value)
    own = build(profile, draft.fight.world)
    return with_sound_abilities(draft.fight, replace(fighter, profile=profile, build=own))
