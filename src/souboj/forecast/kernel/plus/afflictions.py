"""`plus.harm.afflictions`, for those that do nothing but wound."""

from souboj.forecast.kernel import effects
from souboj.forecast.kernel.field import is_dead
from souboj.forecast.kernel.inlining import not_inlined
from souboj.forecast.kernel.on_battle import is_immune
from souboj.forecast.kernel.plus import wounds
from souboj.forecast.kernel.plus.state import Battle, Course, Fighter
from souboj.forecast.kernel.state import at
from souboj.plus.harm.afflictions import POISON_DRAWN, is_counted


def _course_of(battle: Battle, fighter: Fighter, number: int) -> Course:
    return battle.courses[at(number * battle.size + fighter.index)]


def _has(battle: Battle, fighter: Fighter, number: int) -> bool:
    return effects.is_under(fighter, battle.tables.afflictions[number].family)


@not_inlined
def begin_effect(battle: Battle, fighter: Fighter, row: int, rounds: int) -> None:
    number, tables = 0, battle.tables
    family = battle.lore.rows[at(row)].family
    while number < tables.affliction_count and tables.afflictions[number].family != family:
        number += 1
    is_affliction, is_new = number < tables.affliction_count, not effects.is_under(fighter, family)
    if is_affliction and is_immune(
        battle, battle.lore.programs[tables.afflictions[number].program], fighter.index
    ):
        return
    effects.add(battle, fighter, row, rounds, battle.use.source)
    wounds.refresh(battle, fighter)
    if is_affliction:
        _catch(battle, fighter, number, is_new)


def _catch(battle: Battle, fighter: Fighter, number: int, is_new: bool) -> None:
    affliction, course = battle.tables.afflictions[number], _course_of(battle, fighter, number)
    if is_new:
        course.size, course.due, course.treated = affliction.size, affliction.onset, False
        if course.due == 0:
            _take_turn(battle, fighter, number)
    else:
        course.size = max(course.size, affliction.size)


def end_round(battle: Battle, fighter: Fighter) -> None:
    for number in range(battle.tables.affliction_count):
        if _has(battle, fighter, number) and not is_dead(fighter):
            _course_of(battle, fighter, number).due -= 1
            if _course_of(battle, fighter, number).due == 0:
                _take_turn(battle, fighter, number)


@not_inlined
def elapse(battle: Battle, fighter: Fighter, rounds: int) -> None:
    """Let many rounds pass, skipping from one affliction's turn to the next."""
    while rounds and not is_dead(fighter):
        passing = rounds
        for number in range(battle.tables.affliction_count):
            if _has(battle, fighter, number):
                passing = min(passing, _course_of(battle, fighter, number).due)
        rounds -= passing
        for number in range(battle.tables.affliction_count):
            if _has(battle, fighter, number):
                _course_of(battle, fighter, number).due -= passing
                if _course_of(battle, fighter, number).due == 0:
                    _take_turn(battle, fighter, number)


def carry(before: Battle, battle: Battle, member: int) -> None:
    """Copy a member's afflictions. The later battle has all of the earlier's, in the same order."""
    old, new, later = before.fighters[at(member)], battle.fighters[at(member)], 0
    for number in range(before.tables.affliction_count):
        while battle.tables.afflictions[later].family != before.tables.afflictions[number].family:
            later += 1
        was, course = _course_of(before, old, number), _course_of(battle, new, later)
        course.size, course.due, course.treated = was.size, was.due, was.treated


@not_inlined
def _take_turn(battle: Battle, fighter: Fighter, number: int) -> None:
    affliction, course = battle.tables.afflictions[number], _course_of(battle, fighter, number)
    program = battle.lore.programs[affliction.program]
    course.due = affliction.period
    if is_dead(fighter):
        return
    has_saved = program.has_save and wounds.saves(battle, program, fighter.index)
    if affliction.wounds and (affliction.despite_success or not has_saved):
        points = wounds.look_up(battle, course.size + affliction.power)
        wounds.harm(battle, fighter, points, affliction.wound_type)
    if not affliction.permanent:
        _shrink(battle, fighter, number, int(has_saved or course.size == 0))


def _shrink(battle: Battle, fighter: Fighter, number: int, by: int) -> None:
    course = _course_of(battle, fighter, number)
    course.size -= by
    if course.size < 0:
        wounds.end_effects(battle, fighter, 1 << battle.tables.afflictions[number].family)


@not_inlined
def draw_poisons(battle: Battle, fighter: Fighter) -> None:
    for number in range(battle.tables.affliction_count):
        course, is_poison = (
            _course_of(battle, fighter, number),
            battle.tables.afflictions[number].poison,
        )
        if is_poison and _has(battle, fighter, number) and not course.treated:
            course.treated = True
            _shrink(battle, fighter, number, POISON_DRAWN)


def wounds_within(battle: Battle, fighter: Fighter, rounds: int) -> bool:
    for number in range(battle.tables.affliction_count):
        is_wounding = battle.tables.afflictions[number].wounds and _has(battle, fighter, number)
        if is_wounding and _course_of(battle, fighter, number).due <= rounds:
            return True
    return False


def is_unsettled(battle: Battle) -> bool:
    for number in range(battle.tables.affliction_count):
        for index in range(battle.size if battle.tables.afflictions[number].wounds else 0):
            fighter = battle.fighters[at(index)]
            due = _course_of(battle, fighter, number).due
            if (
                _has(battle, fighter, number)
                and not is_dead(fighter)
                and is_counted(battle.round, due)
            ):
                return True
    return False
