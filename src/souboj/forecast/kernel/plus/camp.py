"""A DrD+ party between two fights. It mirrors `day.plus` and the camp's rules."""

from souboj.abilities.program import Purpose
from souboj.abilities.record import Trigger
from souboj.core.present import ROUNDS_IN_DAY, ROUNDS_IN_MINUTE
from souboj.forecast.kernel import field, on_battle
from souboj.forecast.kernel.day import carrying
from souboj.forecast.kernel.day.state import Sleeper, Stop
from souboj.forecast.kernel.lore import Program
from souboj.forecast.kernel.plus import afflictions, casting, wounds
from souboj.forecast.kernel.plus.state import Battle, Fighter, art_of, model_of
from souboj.forecast.kernel.state import NONE, Status, at
from souboj.plus.harm import wound_grid as grid
from souboj.plus.harm.afflictions import ANTIDOTE_RANK
from souboj.plus.harm.healing import FIRST_AID, treated_points
from souboj.plus.harm.resting import USUAL_ROLL


def leave(battle: Battle, stop: Stop, fighter: Fighter) -> None:
    if fighter.families:
        over = carrying.run_down(battle, fighter, stop.pause, stop.unpaused)
        wounds.end_effects(battle, fighter, over | stop.ended_by_fight)


def carry(before: Battle, battle: Battle, stop: Stop, member: int) -> None:
    old, new = before.fighters[at(member)], battle.fighters[at(member)]
    carrying.carry_effects(before, battle, stop, member)
    if new.families:
        afflictions.carry(before, battle, member)
    new.wounds, new.fresh, new.serious_count = old.wounds, old.fresh, old.serious_count
    for index in range(old.serious_count):
        wounds.copy_wound(old.serious[index], new.serious[index])
    new.pain, new.fatigue, new.fatigue_penalty = old.pain, old.fatigue, old.fatigue_penalty
    new.mana, new.shots = old.mana, old.shots
    wounds.refresh(battle, new)
    new.has_fallen = field.is_felled(new)


def life_left(fighter: Fighter) -> int:
    return 0 if fighter.status == Status.DEAD else grid.ROWS * fighter.limit - fighter.wounds


def _is_bleeding(fighter: Fighter) -> bool:
    is_bleeding = False
    for index in range(fighter.serious_count):
        is_bleeding |= fighter.serious[index].bleeding != NONE
    return is_bleeding


def is_fading(fighter: Fighter) -> bool:
    return fighter.status == Status.OUT and _is_bleeding(fighter)


def is_hurting(battle: Battle, fighter: Fighter) -> bool:
    return _is_bleeding(fighter) or afflictions.wounds_within(battle, fighter, ROUNDS_IN_MINUTE)


def count_arrival(stop: Stop, fighter: Fighter) -> None:
    carrying.count_member(stop, fighter, life_left(fighter), grid.ROWS * fighter.limit)
    stop.sums.mana[at(fighter.index)] += max(0, fighter.mana)
    stop.sums.shots[at(fighter.index)] += max(0, fighter.shots)


def sleep(battle: Battle, stop: Stop, member: int) -> None:
    fighter, sleeper = battle.fighters[at(member)], stop.sleepers[at(member)]
    if field.is_dead(fighter):
        return
    wounds.end_effects(battle, fighter, stop.ended_by_rest)
    afflictions.elapse(battle, fighter, ROUNDS_IN_DAY)
    wounds.end_effects(battle, fighter, carrying.run_down(battle, fighter, ROUNDS_IN_DAY, 0))
    if field.is_dead(fighter):
        return
    carrying.renew_uses(battle, stop, member)
    fighter.mana = sleeper.mana
    if fighter.wounds:
        _heal_naturally(battle, fighter, sleeper)
    if fighter.fatigue:
        _shed_fatigue(battle, fighter, sleeper)


def _heal_naturally(battle: Battle, fighter: Fighter, sleeper: Sleeper) -> None:
    power = wounds.open_2d6(battle) - USUAL_ROLL + sleeper.healing
    for index in range(fighter.serious_count):
        wound = fighter.serious[index]
        power -= wound.cracked
        wound.fresh, wound.bleeding = False, NONE
    fighter.fresh = 0
    wounds.heal(battle, fighter, wounds.look_up(battle, power), grid.Mending.ALL)


def _shed_fatigue(battle: Battle, fighter: Fighter, sleeper: Sleeper) -> None:
    power = wounds.open_2d6(battle) - USUAL_ROLL + sleeper.endurance
    points = min(wounds.look_up(battle, power), fighter.fatigue)
    fighter.fatigue -= points
    if fighter.fatigue < sleeper.fatigue_limit:
        fighter.fatigue_penalty = 0
    elif points:
        penalty = grid.pain_of(wounds.open_2d6(battle) + model_of(battle, fighter).will)
        fighter.fatigue_penalty = max(fighter.fatigue_penalty, penalty)


# The `Means` of `day.care`


def give_first_aid(w: Battle) -> None:
    healer, rank = NONE, 0
    for who in range(w.size):
        if model_of(w, w.fighters[at(who)]).first_aid > rank and carrying.can_help(w, who):
            healer, rank = who, model_of(w, w.fighters[at(who)]).first_aid
    for who in range(w.size if rank else 0):
        patient = w.fighters[at(who)]
        if not field.is_dead(patient):
            _dress(w, w.fighters[at(healer)], patient)
            if rank >= ANTIDOTE_RANK:
                afflictions.draw_poisons(w, patient)


def _dress(battle: Battle, healer: Fighter, patient: Fighter) -> None:
    """Treat the bleeding wounds, then the ordinary ones, and then the other serious ones."""
    while wounds.untreated_wound(patient) != NONE:
        wounds.treat(battle, healer, patient, wounds.untreated_wound(patient))
    if patient.fresh:
        power, leaves, _ = FIRST_AID[model_of(battle, healer).first_aid]
        strength = wounds.look_up(battle, power + model_of(battle, patient).toughness)
        points, patient.fresh = treated_points(patient.fresh, strength, leaves), 0
        wounds.mend(battle, patient, points)
    for index in range(patient.serious_count):
        if patient.serious[index].fresh:
            wounds.treat(battle, healer, patient, index)


def is_cure(w: Battle, who: int, slot: int) -> bool:
    program = on_battle.program_of(w, who, slot)
    return program.when == Trigger.USED and program.purpose == Purpose.HEAL


def mends(w: Battle, program: Program, patient: int) -> bool:
    fighter = w.fighters[at(patient)]
    beyond = 0
    for index in range(fighter.serious_count):
        if not grid.is_mended(art_of(w, program).heals, fighter.serious[index].physical):
            beyond += fighter.serious[index].points
    return fighter.wounds > beyond


def use_cure(w: Battle, who: int, slot: int) -> None:
    casting.release(w, w.fighters[at(who)], slot)


def has_potion_for(_w: Battle, _who: int, _patient: int) -> bool:
    return False


def pour(_w: Battle, _who: int, _patient: int) -> None: ...
