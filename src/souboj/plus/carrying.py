"""A DrD+ fighter's present state: read off after a fight, and put on before the next."""

from collections.abc import Iterator
from dataclasses import replace

from souboj.abilities import carrying
from souboj.abilities.bearer import Delayed
from souboj.abilities.carrying import capped, differing
from souboj.abilities.checks import key as key_word
from souboj.core import present
from souboj.core.catalog import Catalog
from souboj.core.fight import Status
from souboj.core.frozen import changed
from souboj.core.present import Dial, Supply
from souboj.messages import Word, msg
from souboj.plus.combat import equipment
from souboj.plus.fighter import Course, Fight, Fighter
from souboj.plus.harm import afflictions, wounds
from souboj.plus.harm.wound_grid import ROWS, Serious, Wounds, is_in_pain
from souboj.plus.magic.records import LOWEST_SCORE, Lowering
from souboj.plus.sheet.gear import Weapon
from souboj.plus.sheet.now import Lasting, Now, Pending, SeriousWound, WoundGrid
from souboj.plus.world import World

SHEET_KEYS = {"wounds": "wounds", "fatigue": "fatigue", "mana": "mana"}


def dials(own: Fighter, fresh: Fighter) -> Iterator[Dial]:
    yield Dial("wounds.fresh", msg("fresh wounds"), own.wounds.fresh, is_vital=True)
    yield Dial("wounds.old", msg("old wounds"), own.wounds.old, is_vital=True)
    for n, wound in enumerate(own.wounds.serious):
        caption = msg("serious wound") if wound.fresh else msg("serious wound, treated")
        yield Dial(f"wounds.serious.{n}.points", caption, wound.points, is_vital=True)
        if wound.bleeding is not None:
            yield Dial(f"wounds.serious.{n}.bleeding", msg("its bleeding"), wound.bleeding)
    yield Dial("fatigue", key_word("fatigue"), own.fatigue, is_rare=not own.fatigue, is_vital=True)
    for key, n in (("pain", own.pain), ("fatigue_penalty", own.fatigue_penalty)):
        yield Dial(key, key_word(key), n, is_rare=not n, is_penalty=True)
    if own.mana is not None:
        yield Dial("mana", Word(own.supply), own.mana, fresh.mana)


def supplies(fight: Fight, fighter: Fighter) -> list[Supply]:
    """Ammunition and uses. A thrown weapon is listed even when the last is gone."""
    ranged = {key: fight.world.weapon_catalog.rows[key] for key in fighter.ammunition}
    ranged |= {weapon.id: weapon for weapon in equipment.carried(fighter) if weapon.ranged}
    shots = (
        Supply(key, weapon.name, fighter.ammunition.get(key), weapon.attack_kind == "shooting")
        for key, weapon in ranged.items()
    )
    return [*shots, *carrying.uses_of(fight, fighter)]


def on_sale(fight: Fight) -> list[Supply]:
    return carrying.potions_in(fight.world)


def now_of(fight: Fight, fighter: Fighter, fresh: Fighter) -> Now:
    """The present state. What an affliction took comes back with its end, so it is not a loss."""
    passing = afflictions.losses_by(fight.world, fighter.afflictions)
    gone = carrying.missing(equipment.carried(fighter), equipment.carried(fresh))
    whole = replace(fighter, spare=(*fighter.spare, *gone))  # a lost weapon keeps its used charges

    def loss(key: str) -> int:
        return int(getattr(fresh.profile, key) - getattr(fighter.profile, key) - passing[key])

    return Now(
        dead=fighter.status is Status.DEAD,
        wounds=None if fighter.wounds == fresh.wounds else _grid_of(fighter.wounds),
        pain=fighter.pain,
        fatigue=differing(capped(fighter.fatigue), fresh.fatigue),
        fatigue_penalty=fighter.fatigue_penalty,
        mana=differing(fighter.mana, fresh.mana),
        left=carrying.left_of(supplies(fight, whole), supplies(fight, fresh)),
        lost=tuple(weapon.id for weapon in gone if not _is_thrown_away(fighter, weapon)),
        conditions=tuple(_lastings(fight, fighter)),
        pending=tuple(carrying.pending_of(each, each.ability, Pending) for each in fighter.delayed),
        lowered=carrying.losses_of(Lowering, loss),
    )


def _is_thrown_away(fighter: Fighter, weapon: Weapon) -> bool:
    """Whether it is gone only as the last piece of a supply, which `left` tells already."""
    return not weapon.projectile_kind and fighter.ammunition.get(weapon.id) == 0


def _grid_of(own: Wounds) -> WoundGrid:
    serious = (
        SeriousWound(
            points=capped(wound.points),
            treated=not wound.fresh,
            bleeding=wound.bleeding and capped(wound.bleeding),
            cracked=wound.cracked,
            physical=wound.physical,
        )
        for wound in own.serious
    )
    return WoundGrid(fresh=capped(own.fresh), old=capped(own.old), serious=tuple(serious))


def _lastings(fight: Fight, fighter: Fighter) -> Iterator[Lasting]:
    for effect in fighter.effects:
        course = fighter.course_of(effect.name)
        lasting = carrying.lasting_of(fight.world, effect, Lasting)
        yield replace(lasting, **vars(course)) if course else lasting


def resumed(fight: Fight, fresh: Fighter, now: Now) -> Fighter:
    world, courses = fight.world, _courses(fight, now)
    lost = afflictions.losses_by(world, courses)
    lost.update(vars(now.lowered or Lowering()))
    scores = {k: max(LOWEST_SCORE, getattr(fresh.profile, k) - n) for k, n in lost.items() if n}
    fighter = changed(
        fresh,
        wounds=_wounds_in(now.wounds) if now.wounds else fresh.wounds,
        fatigue=fresh.fatigue if now.fatigue is None or fresh.profile.undead else now.fatigue,
        afflictions=courses,
        ache=afflictions.ache_of(world, courses),
        effects=carrying.effects_in(world, now),
        delayed=delayed_in(world, now),
        **(fresh.with_scores(scores) if scores else {}),
    )
    if now.mana is not None:
        full = now.mana if fresh.profile.mana is None else fresh.profile.mana
        fighter = changed(fighter, mana_spent=full - now.mana, **fighter.reprofiled(mana=full))
    own, grid = fighter.build, fighter.wounds
    if now.dead and wounds.status_of(fighter) is not Status.DEAD:
        grid = replace(grid, old=grid.old + ROWS * own.wound_limit - grid.total)
    fighter = replace(
        fighter,
        wounds=grid,
        pain=now.pain if is_in_pain(grid.total, own.wound_limit) else 0,
        fatigue_penalty=now.fatigue_penalty if fighter.fatigue >= own.fatigue_limit else 0,
    )
    fighter = SUPPLIES.as_left(fight, fighter, now)
    return carrying.without_lost(fighter, now, equipment.carried, equipment.lacking)


def delayed_in(world: World, now: present.Now) -> tuple[Delayed, ...]:
    return carrying.delayed_in(world, now, lambda name: world.ability_catalog.find(name).record)


def _wounds_in(grid: WoundGrid) -> Wounds:
    serious = (
        Serious(each.points, not each.treated, each.bleeding, each.cracked, each.physical)
        for each in grid.serious
        if each.points
    )
    return Wounds(grid.fresh, grid.old, tuple(serious))


def _courses(fight: Fight, now: Now) -> tuple[Course, ...]:
    courses = {}
    for each in carrying.lastings_in(now, Lasting):
        effect = carrying.effect_of(fight.world, each)
        if effect.known and (usual := fight.world.afflictions.get(effect.name)):
            courses[effect.name] = Course(
                name=effect.name,
                size=usual.size if each.size is None else each.size,
                due=max(1, usual.onset if each.due is None else each.due),
                acts=each.acts,
                treated=each.treated,
            )
    return tuple(courses[name] for name in sorted(courses))


def _acquire(fight: Fight, fighter: Fighter, name: str) -> tuple[Fighter, str]:
    potion = Catalog(msg("supply"), on_sale(fight)).find(name)
    abilities = (*fighter.profile.abilities, potion.id)
    return changed(fighter, **fighter.reprofiled(abilities=abilities)), potion.id


def _count(fighter: Fighter, weapon: str, left: int) -> Fighter:
    return replace(fighter, ammunition={**fighter.ammunition, weapon: left})


SUPPLIES = carrying.Supplies(supplies, _acquire, _count)
