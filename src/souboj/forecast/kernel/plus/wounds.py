"""Wounds, pain, bleeding and first aid."""

from souboj.core.effects import State
from souboj.forecast.kernel import effects
from souboj.forecast.kernel.dice import die, two_way
from souboj.forecast.kernel.effects import has
from souboj.forecast.kernel.field import close_in, set_status
from souboj.forecast.kernel.inlining import not_inlined
from souboj.forecast.kernel.lore import Program
from souboj.forecast.kernel.on_battle import note_harm, reception_of
from souboj.forecast.kernel.plus.state import (
    CRUSHING,
    INTANGIBLE,
    PHYSICAL,
    Battle,
    Fighter,
    Serious,
    is_among,
    model_of,
)
from souboj.forecast.kernel.state import NONE, Scope, Status, at
from souboj.plus.harm import wound_grid as grid
from souboj.plus.harm.healing import FIRST_AID, treated_points
from souboj.plus.harm.wounds import after_immunity, blood_lost
from souboj.plus.sheet.scales import needs_die, wounds_of


def open_2d6(battle: Battle) -> int:
    return two_way(battle, die(battle, 6) + die(battle, 6), 2, 6)


def look_up(battle: Battle, bonus: int) -> int:
    return wounds_of(bonus, die(battle, 6) if needs_die(bonus) else 0)


def to_fall(fighter: Fighter) -> int:
    return fighter.falls_at - fighter.wounds


def felt_pain(fighter: Fighter) -> int:
    return fighter.clash_pain if fighter.in_clash else fighter.pain


def hindrance(fighter: Fighter) -> int:
    return felt_pain(fighter) + fighter.fatigue_penalty


def saves(battle: Battle, program: Program, target: int) -> bool:
    bonus = reception_of(battle, program, target).saving_bonus
    bonus += effects.modifiers(battle, battle.fighters[at(target)], Scope.SAVE)
    return open_2d6(battle) + bonus >= program.danger


def _status_of(fighter: Fighter) -> Status:
    if grid.is_dead(fighter.wounds, fighter.serious_count, fighter.limit):
        return Status.DEAD
    if fighter.status == Status.FLED:
        return Status.FLED
    is_out = to_fall(fighter) <= 0 or has(fighter, State.HELPLESS)
    return Status.OUT if is_out else Status.FIGHTING


def refresh(battle: Battle, fighter: Fighter) -> None:
    set_status(battle, fighter, _status_of(fighter), to_fall(fighter))
    fighter.pain *= grid.is_in_pain(fighter.wounds, fighter.limit)


def hurt(battle: Battle, fighter: Fighter, points: int, wound_type: int) -> None:
    if grid.is_serious(points, fighter.limit):
        if fighter.serious_count == grid.FATAL_SERIOUS_WOUNDS:
            _drop(fighter, 0)
        wound = fighter.serious[at(fighter.serious_count)]
        wound.points, wound.fresh = points, True
        wound.physical = wound_type == NONE or is_among(wound_type, PHYSICAL)
        cracks = battle.rules.cracked_bones and is_among(wound_type, CRUSHING)
        bleeds = battle.rules.bleeding and not (cracks or is_among(wound_type, INTANGIBLE))
        wound.cracked = grid.crack_size(points, fighter.limit) if cracks else 0
        wound.bleeding = grid.bleeding_size(points, fighter.limit) if bleeds else NONE
        fighter.serious_count += 1
    else:
        fighter.fresh += points
    _change(battle, fighter, points, False)


@not_inlined
def harm(battle: Battle, fighter: Fighter, points: int, wound_type: int) -> int:
    """Deal wounds that come from no blow. Returns what immunity leaves of them."""
    if wound_type != NONE:
        points = after_immunity(points, model_of(battle, fighter).immunities[at(wound_type)])
    hurt(battle, fighter, points, wound_type)
    if points:
        note_harm(fighter, wound_type)
    return points


@not_inlined
def _drop(fighter: Fighter, first: int) -> None:
    fighter.serious_count -= 1
    for index in range(first, fighter.serious_count):
        copy_wound(fighter.serious[index + 1], fighter.serious[index])


def copy_wound(wound: Serious, to: Serious) -> None:
    to.points, to.bleeding, to.cracked = wound.points, wound.bleeding, wound.cracked
    to.fresh, to.physical = wound.fresh, wound.physical


def heal(battle: Battle, fighter: Fighter, points: int, mending: int) -> None:
    """Heal wounds in the order of `Wounds.minus`."""
    ordinary = fighter.wounds
    for index in range(fighter.serious_count):
        ordinary -= fighter.serious[index].points
    healed, index = min(max(0, points), ordinary), 0
    fighter.fresh = min(fighter.fresh, ordinary - healed)
    while healed < points and index < fighter.serious_count:
        wound = fighter.serious[index]
        taken = min(points - healed, wound.points) * grid.is_mended(mending, wound.physical)
        wound.points -= taken
        healed += taken
        if wound.points == 0:
            _drop(fighter, index)
        else:
            index += 1
    mend(battle, fighter, healed)


@not_inlined
def end_effects(battle: Battle, fighter: Fighter, families: int) -> None:
    if families & fighter.families:
        effects.keep(battle, fighter, fighter.families & ~families)
        refresh(battle, fighter)
        battle.cursor = 0  # one who is set free may have a turn still to take


def loss_of_blood(fighter: Fighter) -> int:
    points = 0
    for index in range(fighter.serious_count):
        size = fighter.serious[index].bleeding
        points += 0 if size == NONE else blood_lost(size)
    return points


def bleed(battle: Battle, fighter: Fighter) -> None:
    points = loss_of_blood(fighter)
    if points and fighter.status != Status.DEAD:
        _change(battle, fighter, points, False)
        for index in range(fighter.serious_count):
            if fighter.serious[index].bleeding == 0:
                fighter.serious[index].bleeding = NONE


def untreated_wound(fighter: Fighter) -> int:
    for index in range(fighter.serious_count):
        if fighter.serious[index].fresh and fighter.serious[index].bleeding != NONE:
            return index
    return NONE


@not_inlined
def treat(battle: Battle, healer: Fighter, patient: Fighter, index: int) -> None:
    """Treat the serious wound with that index."""
    close_in(healer, patient, 1)
    power, leaves, stems = FIRST_AID[model_of(battle, healer).first_aid]
    wound = patient.serious[index]
    strength = look_up(battle, power + model_of(battle, patient).toughness)
    points = treated_points(wound.points, strength, leaves)
    wound.points -= points
    wound.fresh, wound.bleeding = False, max(NONE, wound.bleeding - stems)
    mend(battle, patient, points)


@not_inlined
def mend(battle: Battle, patient: Fighter, points: int) -> None:
    eases = patient.pain != 0 or to_fall(patient) > 0
    _change(battle, patient, -points, eases)
    battle.cursor = 0  # the patient may come round with a turn still to take


def _change(battle: Battle, fighter: Fighter, points: int, eases: bool) -> None:
    fighter.wounds += points
    refresh(battle, fighter)
    if (
        points
        and grid.is_in_pain(fighter.wounds, fighter.limit)
        and to_fall(fighter) > 0
        and fighter.status != Status.DEAD
    ):
        pain = grid.pain_of(open_2d6(battle) + model_of(battle, fighter).will)
        fighter.pain = max(fighter.pain, pain) if eases else min(fighter.pain, pain)
