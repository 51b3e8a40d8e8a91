"""Making a fighter from a profile, and the game master's changes to one."""

from dataclasses import replace
from typing import Annotated, Any

from souboj.abilities.at_table import with_sound_abilities
from souboj.abilities.checks import key as key_word
from souboj.abilities.on_draft import is_felled
from souboj.classic import carrying
from souboj.classic.bookkeeping import pace
from souboj.classic.fighter import COUNTED, Draft, Fighter
from souboj.classic.harm import wounds
from souboj.classic.options import Options
from souboj.classic.round import acting, long_actions
from souboj.classic.round.initiative import usual_activity
from souboj.classic.round.shares import MOST_ACTIONS
from souboj.classic.sheet.build import WEAPON_NUMBERS, Build, build
from souboj.classic.sheet.gear import WeaponKind
from souboj.classic.sheet.profile import Profile, Tactics
from souboj.core.events import Adjusted
from souboj.core.rules import no_round
from souboj.core.schema import Between, Count, Modifier, Positive
from souboj.core.settings import settings_of, types_of, with_setting
from souboj.dice.expression import Dice
from souboj.errors import IllegalError, located
from souboj.messages import Word, msg

_LIFE = types_of(Profile)["current_life"]

SETTINGS = {
    **settings_of(Profile, Tactics, ("attacks", "spare_weapons", "items", "spells", "viability")),
    "life": _LIFE,
    "max_life": Positive,
    "subdual": Count,
    "initiative": Modifier,
    "actions": Annotated[int, Between(0, MOST_ACTIONS)],
}


def spawn(draft: Draft, profile: Profile, name: str) -> Fighter:
    own = build(profile, draft.fight.world)
    max_life = own.life or (profile.now and profile.now.max_life) or _roll_life(draft, own)
    fighter = Fighter(
        name=name,
        profile=profile,
        build=own,
        max_life=max_life,
        life=carrying.life_at_first(profile, max_life),
        weapon=own.weapon,
        spare=own.spare,
        natural=own.natural,
        loaded=profile.loaded or own.weapon.kind is not WeaponKind.LAUNCHER,
        stock=_stock(own),
    )
    if profile.now:
        with located(key_word("now")):
            fighter = carrying.resumed(draft.fight, fighter, profile.now)
    fighter = replace(fighter, status=wounds.status_of(fighter, draft.fight.world.rules))
    return replace(fighter, has_fallen=is_felled(fighter))


def life_dice(own: Build, rules: Options) -> Dice:
    viability = own.profile.viability
    assert viability, "a build without life has a viability"
    hardiness = viability.level * own.constitution_bonus if rules.viability_constitution else 0
    return replace(viability.life, constant=viability.life.constant + hardiness)


def _roll_life(draft: Draft, own: Build) -> int:
    # Nobody is asked: the creature is not in the fight yet.
    return max(1, draft.roll("life", "", life_dice(own, draft.fight.world.rules)).value)


def _stock(own: Build) -> dict[str, int]:
    counts = {supply: getattr(own.profile, supply) for supply in COUNTED}
    counts |= {w.missile: own.profile.ammunition for w in (own.weapon, *own.spare) if w.missile}
    counts |= {item.id: item.stock for item in own.items if not item.ability}
    counts["mana"] = own.mana
    return {supply: count for supply, count in counts.items() if count is not None}


def set_value(draft: Draft, who: str, key: str, value: Any) -> None:
    fighter = draft[who]
    if key in ("life", "current_life") and value > fighter.max_life:
        raise IllegalError(
            msg(
                "That is more than the full life of {n}; set {key} first.",
                n=fighter.max_life,
                key=Word("max_life"),
            )
        )
    draft.emit(Adjusted(_adjusted(draft, fighter, key, value), key, value))
    if key == "weapon":
        wanted = draft.fight.world.weapon_catalog.find(value)
        if wanted.id != fighter.weapon.id:
            long_actions.take_up(
                draft, who, next((w for w in fighter.spare if w.id == wanted.id), wanted)
            )
    elif key in ("initiative", "actions"):
        _set_tempo(draft, who, key, value)
    elif key == "fled":
        draft.note(who, gone_after=None)
    wounds.refresh(draft, who)


def _adjusted(draft: Draft, fighter: Fighter, key: str, value: Any) -> Fighter:
    if key in WEAPON_NUMBERS and fighter.fights_naturally:
        return replace(fighter, natural=tuple(replace(w, **{key: value}) for w in fighter.natural))
    if key in WEAPON_NUMBERS:
        return replace(fighter, weapon=replace(fighter.weapon, **{key: value}))
    if key in (*COUNTED, "mana", "ammunition"):
        carried = (w.missile for w in (fighter.weapon, *fighter.spare) if w.missile)
        supplies = carried if key == "ammunition" else (key,)
        return replace(fighter, stock={**fighter.stock, **dict.fromkeys(supplies, value)})
    if key == "max_life":
        return replace(fighter, max_life=value, life=min(fighter.life, value))
    if key in ("life", "current_life", "subdual", "loaded"):
        return replace(fighter, **{key.removeprefix("current_"): value})
    profile = fighter.profile if key == "weapon" else with_setting(fighter.profile, key, value)
    own = build(replace(profile, current_life=None), draft.fight.world)
    return with_sound_abilities(draft.fight, replace(fighter, profile=profile, build=own))


def _set_tempo(draft: Draft, who: str, key: str, value: int) -> None:
    """Set initiative or actions. This is also how one who joins in mid-round gets to act."""
    fighter, system = draft[who], acting.system(draft.fight)
    if not draft.fight.round_open:
        raise IllegalError(no_round())
    pace(draft, who, activity=fighter.tempo.activity or usual_activity(fighter))
    if key == "initiative" or fighter.tempo.initiative is None:
        system.set_initiative(draft, who, value if key == "initiative" else 1)
    if key == "actions":
        system.set_actions(draft, who, value)
