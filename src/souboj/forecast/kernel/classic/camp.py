"""A classic party between two fights. It mirrors `day.classic` and the camp's rules."""

from souboj.abilities.program import Purpose
from souboj.abilities.record import Trigger
from souboj.classic.harm.knockout import wound_penalty
from souboj.core.present import ROUNDS_IN_DAY
from souboj.forecast.kernel import effects, field, on_battle
from souboj.forecast.kernel.classic import conditions, long_actions, wounds
from souboj.forecast.kernel.classic.bound import ABILITIES
from souboj.forecast.kernel.classic.primitives import pay_mana
from souboj.forecast.kernel.classic.state import Battle, Fighter, model_of
from souboj.forecast.kernel.day import carrying
from souboj.forecast.kernel.day.state import Stop
from souboj.forecast.kernel.dice import die
from souboj.forecast.kernel.lore import Program
from souboj.forecast.kernel.state import NONE, Status, at


def leave(battle: Battle, stop: Stop, fighter: Fighter) -> None:
    if fighter.families:
        over = carrying.run_down(battle, fighter, stop.pause, stop.unpaused)
        conditions.end(battle, fighter, over)
        conditions.end(battle, fighter, stop.ended_by_fight)


def carry(before: Battle, battle: Battle, stop: Stop, member: int) -> None:
    old, new = before.fighters[at(member)], battle.fighters[at(member)]
    carrying.carry_effects(before, battle, stop, member)
    new.life, new.max_life, new.threshold = old.life, old.max_life, old.threshold
    new.subdual, new.rounds_bled = old.subdual, old.rounds_bled
    new.mana, new.potions, new.shots = old.mana, old.potions, old.shots
    model = model_of(battle, new)
    new.penalty = wound_penalty(new.life, new.max_life, model.constitution) * model.feels_wounds
    field.set_status(battle, new, wounds.status_of(battle, new), new.life)
    new.has_fallen = field.is_felled(new)


def life_left(fighter: Fighter) -> int:
    return max(0, fighter.life)


def is_fading(fighter: Fighter) -> bool:
    return fighter.status == Status.DYING


def is_hurting(_battle: Battle, fighter: Fighter) -> bool:
    return is_fading(fighter)


def count_arrival(stop: Stop, fighter: Fighter) -> None:
    carrying.count_member(stop, fighter, life_left(fighter), fighter.max_life)
    stop.sums.mana[at(fighter.index)] += max(0, fighter.mana)
    stop.sums.potions[at(fighter.index)] += fighter.potions
    stop.sums.shots[at(fighter.index)] += max(0, fighter.shots)


def sleep(battle: Battle, stop: Stop, member: int) -> None:
    fighter, sleeper = battle.fighters[at(member)], stop.sleepers[at(member)]
    if fighter.life <= 0:
        return
    conditions.end(battle, fighter, stop.ended_by_rest)
    conditions.end(battle, fighter, carrying.run_down(battle, fighter, ROUNDS_IN_DAY, 0))
    fighter.subdual = 0
    if fighter.life > 0:
        wounds.restore(battle, fighter, sleeper.healing)
        carrying.renew_uses(battle, stop, member)
        if sleeper.mana != NONE:
            fighter.mana = sleeper.mana


# The `Means` of `day.care`


def give_first_aid(_w: Battle) -> None: ...


def is_cure(w: Battle, who: int, slot: int) -> bool:
    """Whether it heals. Packing has cleared the purpose of a spell the fighter is too tired for."""
    program = on_battle.program_of(w, who, slot)
    return program.when == Trigger.USED and program.purpose == Purpose.HEAL


def mends(_w: Battle, _program: Program, _patient: int) -> bool:
    return True


def use_cure(w: Battle, who: int, slot: int) -> None:
    spell, caster = on_battle.program_of(w, who, slot), w.fighters[at(who)]
    if not spell.is_spell:
        ABILITIES.use_now(w, who, slot)
        return
    pay_mana(w, who, ABILITIES.price_of(w, spell, who, 1))
    conditions.end_on_attack(w, caster)
    on_battle.note_use(w, who, slot, w.round)
    percent = model_of(w, caster).spell_percent
    if percent != NONE and die(w, 100) > percent:
        return
    if spell.chance >= 100 or on_battle.tries(w, who, spell):
        w.use.power, w.use.wound = 1, 0
        ABILITIES.unleash(w, spell, who)


def has_potion_for(w: Battle, who: int, patient: int) -> bool:
    is_dosed = effects.is_under(w.fighters[at(patient)], w.tables.potion_bar)
    return w.fighters[at(who)].potions > 0 and not is_dosed


def pour(w: Battle, who: int, patient: int) -> None:
    w.fighters[at(who)].potions -= 1
    long_actions.swallow(w, patient)
