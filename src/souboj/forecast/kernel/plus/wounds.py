"""Wounds, pain, bleeding and first aid."""

from souboj.forecast.kernel.dice import die, two_way
from souboj.forecast.kernel.effects import has
from souboj.forecast.kernel.field import close_in, set_status
from souboj.forecast.kernel.inlining import not_inlined
from souboj.forecast.kernel.plus.state import Battle, Fighter, model_of
from souboj.forecast.kernel.state import NONE, Mark, Status
from souboj.plus.harm import wound_grid as grid
from souboj.plus.harm.healing import FIRST_AID, treated_points
from souboj.plus.harm.wounds import blood_lost
from souboj.plus.sheet.scales import needs_die, wounds_of


def open_2d6(battle: Battle) -> int:
    return two_way(battle, die(battle, 6) + die(battle, 6), 2, 6)


def look_up(battle: Battle, bonus: int) -> int:
    return wounds_of(bonus, die(battle, 6) if needs_die(bonus) else 0)


def to_fall(fighter: Fighter) -> int:
    return 2 * fighter.limit - fighter.wounds


def felt_pain(fighter: Fighter) -> int:
    return fighter.clash_pain if fighter.in_clash else fighter.pain


def _status_of(fighter: Fighter) -> Status:
    if grid.is_dead(fighter.wounds, fighter.serious_wounds, fighter.limit):
        return Status.DEAD
    if fighter.status == Status.FLED:
        return Status.FLED
    is_out = grid.is_unconscious(fighter.wounds, fighter.limit) or has(fighter, Mark.ASLEEP)
    return Status.OUT if is_out else Status.FIGHTING


def refresh(battle: Battle, fighter: Fighter) -> None:
    set_status(battle, fighter, _status_of(fighter), to_fall(fighter))
    fighter.pain *= grid.is_in_pain(fighter.wounds, fighter.limit)


def hurt(battle: Battle, fighter: Fighter, points: int) -> None:
    if grid.is_serious(points, fighter.limit):
        fighter.serious_wounds += 1
        if battle.rules.bleeding and fighter.serious_wounds < grid.FATAL_SERIOUS_WOUNDS:
            wound = fighter.bleeding[fighter.bleeding_count]
            wound.points, wound.fresh = points, True
            wound.size = grid.bleeding_size(points, fighter.limit)
            fighter.bleeding_count += 1
    _change(battle, fighter, points, False)


def loss_of_blood(fighter: Fighter) -> int:
    points = 0
    for index in range(fighter.bleeding_count):
        size = fighter.bleeding[index].size
        points += 0 if size == NONE else blood_lost(size)
    return points


@not_inlined
def bleed(battle: Battle, fighter: Fighter) -> None:
    points = loss_of_blood(fighter)
    if points and fighter.status != Status.DEAD:
        _change(battle, fighter, points, False)


def untreated_wound(fighter: Fighter) -> int:
    for index in range(fighter.bleeding_count):
        if fighter.bleeding[index].fresh:
            return index
    return NONE


@not_inlined
def treat(battle: Battle, healer: Fighter, patient: Fighter) -> None:
    close_in(healer, patient, 1)
    power, leaves, stems = FIRST_AID[model_of(battle, healer).first_aid]
    wound = patient.bleeding[untreated_wound(patient)]
    strength = look_up(battle, power + model_of(battle, patient).toughness)
    wound.fresh, wound.size = False, max(NONE, wound.size - stems)
    eases = patient.pain != 0 or not grid.is_unconscious(patient.wounds, patient.limit)
    _change(battle, patient, -treated_points(wound.points, strength, leaves), eases)


def _change(battle: Battle, fighter: Fighter, points: int, eases: bool) -> None:
    fighter.wounds += points
    refresh(battle, fighter)
    if (
        points
        and grid.is_in_pain(fighter.wounds, fighter.limit)
        and not grid.is_unconscious(fighter.wounds, fighter.limit)
        and fighter.status != Status.DEAD
    ):
        pain = grid.pain_of(open_2d6(battle) + model_of(battle, fighter).will)
        fighter.pain = max(fighter.pain, pain) if eases else min(fighter.pain, pain)
