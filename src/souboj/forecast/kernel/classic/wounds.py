"""Losing and gaining life, and morale."""

from souboj.abilities.program import ROUNDS_IN_SHIFT
from souboj.classic.harm.healing import healed_life
from souboj.classic.harm.knockout import (
    is_badly_wounded,
    is_knocked_out,
    knockout_threshold,
    wound_penalty,
)
from souboj.classic.harm.morale import holds
from souboj.classic.harm.mortal_wounds import bleeding, death_limit
from souboj.classic.harm.wounds import drops_potion
from souboj.core.effects import State
from souboj.forecast.kernel import effects
from souboj.forecast.kernel.classic.state import Battle, Fighter, Work, model_of
from souboj.forecast.kernel.dice import die, roll
from souboj.forecast.kernel.field import is_able, is_felled, is_fighting, set_status
from souboj.forecast.kernel.inlining import not_inlined
from souboj.forecast.kernel.state import NONE, Status, at


@not_inlined
def roll_life(battle: Battle, fighter: Fighter) -> None:
    model = model_of(battle, fighter)
    life = fighter.max_life = max(1, roll(battle, model.life_dice, 1))
    fighter.life = min(model.first_life, life)
    if model.threshold == NONE:
        to_nearest = battle.rules.rounds_to_nearest
        fighter.threshold = knockout_threshold(life, model.constitution, to_nearest)
    refresh(battle, fighter)
    fighter.has_fallen = is_felled(fighter)


def penalty_of(fighter: Fighter) -> int:
    return fighter.clash_penalty if fighter.in_clash else fighter.penalty


def status_of(battle: Battle, fighter: Fighter) -> Status:
    life = fighter.life
    is_out = is_knocked_out(life, fighter.max_life, fighter.threshold)
    alive = Status.OUT if is_out | effects.has(fighter, State.HELPLESS) else Status.FIGHTING
    alive = Status.FLED if fighter.status == Status.FLED else alive
    limit = death_limit(fighter.max_life, model_of(battle, fighter).lingers)
    fallen = Status.DYING if life > limit else Status.DEAD
    return alive if life > 0 else fallen


def refresh(battle: Battle, fighter: Fighter) -> None:
    model, life = model_of(battle, fighter), fighter.life
    if 0 < life < fighter.subdual and is_fighting(fighter) and model.constitution:
        effects.add(battle, fighter, battle.tables.stunned, ROUNDS_IN_SHIFT, NONE)
    set_status(battle, fighter, status_of(battle, fighter), life)
    fighter.penalty = wound_penalty(life, fighter.max_life, model.constitution) * model.feels_wounds
    fighter.rounds_bled *= life <= 0
    if fighter.task.work and not is_able(fighter):
        fighter.task.work = Work.NOTHING


def hurt(battle: Battle, fighter: Fighter, damage: int) -> None:
    if damage > 0:
        fighter.life -= damage
        _disturb(battle, fighter)
        refresh(battle, fighter)
        if (
            not fighter.has_wavered
            and is_fighting(fighter)
            and is_badly_wounded(fighter.life, fighter.max_life)
        ):
            fighter.has_wavered = True
            if not keeps_nerve(battle, fighter):
                effects.add(battle, fighter, battle.tables.routed, NONE, NONE)


@not_inlined
def hurt_seldom(battle: Battle, fighter: Fighter, damage: int) -> None:
    """`hurt` for all callers but blows, which share one compiled copy of it."""
    hurt(battle, fighter, damage)


@not_inlined
def refresh_seldom(battle: Battle, fighter: Fighter) -> None:
    refresh(battle, fighter)


def bleed(battle: Battle, fighter: Fighter) -> None:
    fighter.life -= bleeding(fighter.rounds_bled)
    fighter.rounds_bled += 1
    refresh_seldom(battle, fighter)


def restore(battle: Battle, fighter: Fighter, amount: int) -> None:
    fighter.life = healed_life(fighter.life, amount, fighter.max_life)
    refresh_seldom(battle, fighter)


@not_inlined
def keeps_nerve(battle: Battle, fighter: Fighter) -> bool:
    return holds(roll(battle, battle.rules.morale, 1), model_of(battle, fighter).morale)


def _disturb(battle: Battle, fighter: Fighter) -> None:
    task = fighter.task
    outlasts_turn = task.work != Work.NOTHING and task.length - task.done > int(not fighter.done)
    if fighter.in_clash and not outlasts_turn:
        return
    fighter.aimed = 0
    fighter.disturbed = battle.rules.basic & battle.round_open
    if task.work == Work.CASTING:
        if task.done < task.works_after or battle.lore.programs[at(task.spell)].concentration:
            task.work = Work.NOTHING
    elif task.work == Work.DRINKING and drops_potion(die(battle, 6)):
        task.work = Work.NOTHING
