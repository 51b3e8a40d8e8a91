"""`plus.magic.using` and `plus.magic.casting`: an ability that is used, a spell among them."""

from souboj.forecast.kernel import on_battle
from souboj.forecast.kernel.effects import modifiers
from souboj.forecast.kernel.field import is_fighting
from souboj.forecast.kernel.inlining import not_inlined
from souboj.forecast.kernel.on_battle import program_of, slots_of, usage_of
from souboj.forecast.kernel.plus.bound import ABILITIES
from souboj.forecast.kernel.plus.primitives import pay_mana
from souboj.forecast.kernel.plus.state import Battle, Fighter, art_of, model_of
from souboj.forecast.kernel.plus.wounds import end_effects, felt_pain, open_2d6
from souboj.forecast.kernel.state import NONE, Scope, at
from souboj.plus.magic.casting import on_the_mind


@not_inlined
def use(battle: Battle, fighter: Fighter, slot: int) -> None:
    """Use the ability on the targets in `battle.use`."""
    who, program = fighter.index, program_of(battle, fighter.index, slot)
    goes_on = art_of(battle, program).action != 0 and usage_of(battle, who, slot).work > 0
    is_lost = goes_on and not _keeps_concentration(battle, fighter)
    fighter.done = program.time != 0
    if fighter.done:
        end_effects(battle, fighter, battle.lore.ended_by_attack)
    if is_lost:
        _break_off(battle, who, slot)
    elif fighter.done and ABILITIES.work_on(battle, who, slot, max(1, program.time)):
        fighter.wounds_at_work = fighter.wounds
    else:
        ABILITIES.sift(battle, program, who)
        release(battle, fighter, slot)


def release(battle: Battle, fighter: Fighter, slot: int) -> None:
    who, program = fighter.index, program_of(battle, fighter.index, slot)
    if not art_of(battle, program).is_rolled:
        ABILITIES.use_now(battle, who, slot)
        return
    battle.use.power, battle.use.wound = 1, 0
    on_battle.note_use(battle, who, slot, battle.round + int(not battle.round_open))
    pay_mana(battle, who, program.mana)
    roll = open_2d6(battle) + model_of(battle, fighter).casting + felt_pain(fighter)
    roll += on_the_mind(fighter.fatigue_penalty)
    reached, tier = NONE, program.number
    while tier != NONE and roll >= battle.tables.arts[at(tier)].difficulty:
        reached, tier = tier, battle.tables.arts[at(tier)].next_tier
    if reached != NONE:
        ABILITIES.affect(battle, battle.lore.programs[at(reached)], who)


def _keeps_concentration(battle: Battle, fighter: Fighter) -> bool:
    if fighter.wounds <= fighter.wounds_at_work or battle.rules.concentration_roll == NONE:
        return True
    bonus = model_of(battle, fighter).will + modifiers(battle, fighter, Scope.SAVE)
    return open_2d6(battle) + bonus >= battle.rules.concentration_roll


def _break_off(battle: Battle, who: int, slot: int) -> None:
    on_battle.note_work(battle, who, slot, 0)
    pay_mana(battle, who, program_of(battle, who, slot).mana)


@not_inlined
def end_round(battle: Battle, fighter: Fighter) -> None:
    who = fighter.index
    for slot in range(slots_of(battle, who)):
        usage, action = (
            usage_of(battle, who, slot),
            art_of(battle, program_of(battle, who, slot)).action,
        )
        if usage.work and usage.worked_in < battle.round:
            _break_off(battle, who, slot)
        elif usage.work and action and is_fighting(fighter):
            fighter.declared = action
