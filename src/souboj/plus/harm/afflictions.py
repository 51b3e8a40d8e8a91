"""Poisons and other afflictions: their onset, their turn in each period, and their size."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from souboj.abilities.events import Felt
from souboj.abilities.on_draft import note_harm
from souboj.core.effects import Effect
from souboj.core.events import EffectEnded
from souboj.limits import AUTOMATIC_ROUNDS
from souboj.messages import Name
from souboj.plus.events import Afflicted, Weakened
from souboj.plus.fighter import Course, Draft, Fight, Fighter
from souboj.plus.harm import fatigue, wounds
from souboj.plus.harm.saving_throws import saves
from souboj.plus.magic.records import Affliction
from souboj.plus.world import World

ANTIDOTE_RANK = 3
"""The rank of first aid that can lower a poison, once."""
POISON_DRAWN = 2


def is_counted(now: int, due: int) -> bool:
    """Whether automatic play waits for the next turn of an affliction that wounds."""
    return now + due <= AUTOMATIC_ROUNDS


def is_unsettled(fight: Fight) -> bool:
    courses = (c for f in fight.fighters.values() if not f.dead for c in f.afflictions)
    harmful = (c for c in courses if fight.world.afflictions[c.name].power is not None)
    return any(is_counted(fight.round, course.due) for course in harmful)


def catch(draft: Draft, who: str, name: str, size: int) -> None:
    """Begin an affliction. A second dose raises it to that size, and does not restart its clock."""
    if course := draft[who].course_of(name):
        resize(draft, who, name, max(size, course.size))
        return
    course = Course(name=name, size=size, due=draft.fight.world.afflictions[name].onset)
    draft.emit(Afflicted(who, _title(draft, name), size, course.due))
    _keep(draft, who, name, course)
    if not course.due:
        _take_turn(draft, who, name)


def resize(draft: Draft, who: str, name: str, size: int) -> None:
    """Change an affliction's size. Below 0 the affliction ends."""
    course, effect = _parts(draft[who], name)
    if size < 0:
        draft.emit(EffectEnded(who, effect))
        cure(draft, who, name)
        wounds.refresh(draft, who)
    elif size != course.size:
        draft.emit(Afflicted(who, _title(draft, name), size))
        _keep(draft, who, name, replace(course, size=size))


def cure(draft: Draft, who: str, name: str) -> None:
    if draft[who].course_of(name):
        _keep(draft, who, name, None)


def untreated_poisons(fight: Fight, fighter: Fighter) -> list[Course]:
    listed = fight.world.afflictions
    return [c for c in fighter.afflictions if listed[c.name].poison and not c.treated]


def draw_poisons(draft: Draft, who: str) -> None:
    for course in untreated_poisons(draft.fight, draft[who]):
        _keep(draft, who, course.name, replace(course, treated=True))
        resize(draft, who, course.name, course.size - POISON_DRAWN)


def elapse(draft: Draft, who: str, rounds: int) -> None:
    while rounds and draft[who].afflictions and not draft[who].dead:
        passing = min(rounds, *(course.due for course in draft[who].afflictions))
        courses = tuple(replace(c, due=c.due - passing) for c in draft[who].afflictions)
        draft.note(who, afflictions=courses)
        rounds -= passing
        for course in courses:
            if not course.due:
                _take_turn(draft, who, course.name)


def _take_turn(draft: Draft, who: str, name: str) -> None:
    """Play an affliction's turn: the save, the effect, and then the change of size."""
    affliction, (course, effect) = draft.fight.world.afflictions[name], _parts(draft[who], name)
    course = replace(course, due=int(affliction.period))
    if draft[who].dead:
        _keep(draft, who, name, course)
        return
    if affliction.save or (affliction.power, affliction.fatigue) != (None, None):
        draft.emit(Felt(who, _title(draft, name), secret=effect.secret))
    has_saved = False
    if save := affliction.save:
        danger = save.danger + (course.size if affliction.harder_with_size else 0)
        has_saved = saves(draft, who, replace(save, danger=danger))
    acts = affliction.despite_success or not has_saved
    _keep(draft, who, name, replace(course, acts=acts))
    if acts:
        source = effect.source if effect.source in draft.fight.fighters else None
        _deal(draft, who, affliction, course.size, None if source == who else source)
    if not affliction.permanent:
        resize(draft, who, name, course.size - int(has_saved or course.size == 0))


def _deal(draft: Draft, who: str, affliction: Affliction, size: int, by: str | None) -> None:
    if affliction.power is not None:
        points = wounds.look_up(draft, who, size + affliction.power)
        points = wounds.through_immunity(points, draft[who], affliction.type)
        wounds.hurt(draft, who, points, by, affliction.type)
        if points.value:
            note_harm(draft, who, affliction.type)
    if affliction.fatigue is not None:
        fatigue.add(draft, who, wounds.look_up(draft, who, size + affliction.fatigue))


def _keep(draft: Draft, who: str, name: str, course: Course | None) -> None:
    """Replace the affliction's course, or with None remove it, and update its penalties."""
    fighter, listed = draft[who], draft.fight.world.afflictions
    before, after = (_losses(listed[name], each) for each in (fighter.course_of(name), course))
    courses = [c for c in fighter.afflictions if c.name != name] + ([course] if course else [])
    in_order = tuple(sorted(courses, key=lambda each: each.name))
    draft.note(who, afflictions=in_order, ache=ache_of(draft.fight.world, courses))
    scores = {
        key: getattr(fighter.profile, key) + before[key] - loss
        for key, loss in after.items()
        if loss != before[key]
    }
    if scores:
        draft.emit(Weakened(who, tuple(scores.items())))
        draft.note(who, **draft[who].with_scores(scores))


def ache_of(world: World, courses: Iterable[Course]) -> int:
    return min((-c.size for c in courses if c.acts and world.afflictions[c.name].pain), default=0)


def losses_by(world: World, courses: Iterable[Course]) -> Counter[str]:
    return sum((Counter(_losses(world.afflictions[c.name], c)) for c in courses), Counter[str]())


def effects_of(fighter: Fighter) -> list[Effect]:
    return [effect for effect in fighter.effects if fighter.course_of(effect.name)]


def _losses(affliction: Affliction, course: Course | None) -> dict[str, int]:
    steps = -(-course.size // affliction.per) if course and course.acts else 0
    return {key: steps * n for key, n in vars(affliction.lower).items()} if affliction.lower else {}


def _parts(fighter: Fighter, name: str) -> tuple[Course, Effect]:
    course = next(course for course in fighter.afflictions if course.name == name)
    return course, next(effect for effect in fighter.effects if effect.name == name)


def _title(draft: Draft, name: str) -> Name:
    return draft.fight.world.condition_catalog.rows[name].name
