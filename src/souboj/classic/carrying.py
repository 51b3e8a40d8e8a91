"""A classic fighter's present state: read off after a fight, and put on before the next."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from souboj.abilities import carrying
from souboj.abilities.bearer import Delayed
from souboj.abilities.carrying import capped, differing
from souboj.abilities.checks import key as key_word
from souboj.abilities.record import Ability, Trigger
from souboj.classic.fighter import COUNTED, Fight, Fighter
from souboj.classic.harm import wounds
from souboj.classic.harm.mortal_wounds import can_linger, death_limit
from souboj.classic.magic.carried import carried, listed_items
from souboj.classic.magic.records import Spell
from souboj.classic.reports import is_shown
from souboj.classic.sheet import gear
from souboj.classic.sheet.build import Build, build
from souboj.classic.sheet.gear import Weapon, WeaponKind
from souboj.classic.sheet.now import Losses, Now, Pending
from souboj.classic.sheet.profile import Profile
from souboj.classic.world import World
from souboj.core import present
from souboj.core.fight import Status
from souboj.core.present import Dial, Lasting, Supply
from souboj.errors import InputError
from souboj.messages import msg
from souboj.text import fold

SHEET_KEYS = {"life": "current_life", "max_life": "life", "mana": "mana"}
_POTION = ("potion", "healing potion", "lektvar", "léčivý lektvar")


def dials(own: Fighter, fresh: Fighter) -> Iterator[Dial]:
    yield Dial("life", key_word("life"), own.life, own.max_life, is_vital=True)
    if "mana" in own.stock:
        is_rare = not is_shown(own, "mana")
        yield Dial("mana", key_word("mana"), own.stock["mana"], own.build.mana, is_rare)
    yield Dial("subdual", key_word("subdual"), own.subdual, is_rare=not own.subdual)
    is_usual = own.max_life == fresh.max_life or fresh.build.life is None
    yield Dial("max_life", msg("full life"), own.max_life, fresh.build.life, is_usual)


def supplies(fight: Fight, fighter: Fighter) -> list[Supply]:
    """Ammunition, items and uses. A thrown weapon is listed even when the last is gone."""
    names = {
        weapon.missile: (gear.SUPPLIES.get(weapon.missile) or weapon).name
        for weapon in (fighter.weapon, *fighter.spare, fighter.build.weapon, *fighter.build.spare)
        if weapon.missile
    }
    names |= {key: gear.SUPPLIES[key].name for key in COUNTED}
    names |= {item.id: item.name for item in fighter.build.items if not item.ability}
    stock = (Supply(key, name, fighter.stock.get(key)) for key, name in names.items())
    return [*stock, *carrying.uses_of(fight, fighter)]


def weapons(fighter: Fighter) -> list[Weapon]:
    in_hand = () if fighter.tempo.broken else (fighter.weapon,)
    return [weapon for weapon in (*in_hand, *fighter.spare) if weapon.id != gear.UNARMED.id]


def on_sale(fight: Fight) -> Iterator[Supply]:
    yield from (Supply(key, gear.SUPPLIES[key].name, None) for key in COUNTED)
    items = (item for item in listed_items().rows.values() if _is_used_up(item.ability, item.mana))
    yield from (Supply(item.id, item.name, None) for item in items)
    yield from carrying.potions_in(fight.world)


def _is_used_up(ability: Ability | None, mana: int) -> bool:
    return not (mana or (ability and ability.when is Trigger.ALWAYS))


def now_of(fight: Fight, fighter: Fighter, fresh: Fighter) -> Now:
    world, own, mana = fight.world, fighter.build, fighter.stock.get("mana")
    is_rolled = fresh.build.life is None
    gone = carrying.missing(weapons(fighter), weapons(fresh))
    whole = replace(fighter, spare=(*fighter.spare, *gone))  # a lost weapon keeps its used charges
    now = Now(
        dead=fighter.status is Status.DEAD,
        max_life=capped(fighter.max_life)
        if is_rolled
        else differing(fighter.max_life, fresh.max_life),
        life=differing(capped(fighter.life), life_at_first(fresh.profile, fighter.max_life)),
        subdual=capped(fighter.subdual),
        rounds_bled=fighter.rounds_bled,
        left=carrying.left_of(supplies(fight, whole), supplies(fight, fresh)),
        lost=tuple(weapon.id for weapon in gone if not _is_thrown_away(fighter, weapon)),
        conditions=tuple(carrying.lasting_of(world, e, Lasting) for e in fighter.effects),
        pending=tuple(_pending(fighter)),
        lowered=carrying.losses_of(Losses, lambda key: _score(fresh.build, key) - _score(own, key)),
    )
    full = build(_lowered(fresh.build, now.lowered), world).mana
    return replace(now, mana=differing(mana, full))


def _is_thrown_away(fighter: Fighter, weapon: Weapon) -> bool:
    """Whether it is gone only as the last piece of a supply, which `left` tells already."""
    return weapon.kind is WeaponKind.THROWN and not fighter.has_left(weapon.missile)


def _pending(fighter: Fighter) -> Iterator[Pending]:
    for each in fighter.delayed:
        entry = each.ability.name if isinstance(each.ability, Spell) else each.ability
        yield carrying.pending_of(each, entry, Pending)


def life_at_first(profile: Profile, max_life: int) -> int:
    return max_life if profile.current_life is None else min(profile.current_life, max_life)


def _score(own: Build, key: str) -> int:
    """An attribute or the level; 0 for a creature that has no constitution."""
    return getattr(own if hasattr(own, key) else own.profile, key) or 0


def _lowered(own: Build, losses: Losses | None) -> Profile:
    """The profile with the losses taken off. As in a fight, no score goes below 1."""
    lost = vars(losses or Losses()).items()
    scores: dict[str, Any] = {
        key: max(1, _score(own, key) - n) for key, n in lost if n and _score(own, key)
    }
    return replace(own.profile, current_life=None, **scores)


def resumed(fight: Fight, fresh: Fighter, now: Now) -> Fighter:
    """The fresh fighter with the present state put on. A lowered level does not lower life."""
    world, max_life = fight.world, now.max_life or fresh.max_life
    own = build(_lowered(fresh.build, now.lowered), world)
    life = life_at_first(fresh.profile, max_life) if now.life is None else min(now.life, max_life)
    mana = own.mana if now.mana is None else now.mana
    fighter = replace(
        fresh,
        profile=own.profile,
        build=own,
        max_life=max_life,
        life=life,
        subdual=now.subdual,
        rounds_bled=now.rounds_bled if life <= 0 else 0,
        stock={**fresh.stock, **({} if mana is None else {"mana": mana})},
        effects=carrying.effects_in(world, now),
        delayed=delayed_in(world, now),
    )
    if now.dead and wounds.status_of(fighter, world.rules) is not Status.DEAD:
        limit = death_limit(max_life, can_linger(own, world.rules))
        fighter = replace(fighter, life=min(life, limit), effects=())
    return carrying.without_lost(SUPPLIES.as_left(fight, fighter, now), now, weapons, _lose)


def delayed_in(world: World, now: present.Now) -> tuple[Delayed, ...]:
    def find(name: str) -> Ability:
        spell = world.spell_catalog.by_spelling.get(fold(name))
        return spell.record if spell else world.ability_catalog.find(name).record

    return carrying.delayed_in(world, now, find)


def _lose(fighter: Fighter, weapon: Weapon) -> Fighter:
    """The first spare weapon takes the place of the one in hand."""
    spare = list(fighter.spare)
    if weapon in spare:
        spare.remove(weapon)
        return replace(fighter, spare=tuple(spare))
    drawn, *others = spare or [gear.UNARMED]
    loaded = fighter.profile.loaded or drawn.kind is not WeaponKind.LAUNCHER
    return replace(fighter, weapon=drawn, spare=tuple(others), loaded=loaded)


def _acquire(fight: Fight, fighter: Fighter, name: str) -> tuple[Fighter, str]:
    profile, world = fighter.profile, fight.world
    if fold(name) in map(fold, _POTION):
        return fighter, "potions"
    potions = {potion.id for potion in carrying.potions_in(world)}
    if (own := world.ability_catalog.by_spelling.get(fold(name))) and own.id in potions:
        profile, found = replace(profile, abilities=(*profile.abilities, own.id)), own.id
    else:
        (item,) = carried([name], world)
        if item.id in (supply.id for supply in supplies(fight, fighter)):
            return fighter, item.id
        if not _is_used_up(item.ability, item.mana):
            raise InputError(msg("This lasts, so it belongs on the sheet: {name}.", name=item.name))
        profile, found = replace(profile, items=(*profile.items, item.id)), item.id
    return replace(fighter, profile=profile, build=build(profile, world)), found


def _count(fighter: Fighter, supply: str, left: int) -> Fighter:
    return replace(fighter, stock={**fighter.stock, supply: left})


SUPPLIES = carrying.Supplies(supplies, _acquire, _count)
