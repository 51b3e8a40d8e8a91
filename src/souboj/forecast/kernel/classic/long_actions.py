"""Long actions: a spell, a potion, a change of weapon."""

from souboj.classic.magic.casting import casting_length, takes_hold_after
from souboj.forecast.kernel import on_battle
from souboj.forecast.kernel.classic import acting
from souboj.forecast.kernel.classic.blows import take_up
from souboj.forecast.kernel.classic.bound import ABILITIES
from souboj.forecast.kernel.classic.conditions import end_on_attack
from souboj.forecast.kernel.classic.primitives import pay_mana
from souboj.forecast.kernel.classic.state import Activity, Battle, Fighter, Work, model_of
from souboj.forecast.kernel.dice import die
from souboj.forecast.kernel.inlining import not_inlined
from souboj.forecast.kernel.state import NONE, at

_DRINKING_ALSO = 1 << Activity.OTHER


@not_inlined
def _shape(battle: Battle, fighter: Fighter, work: int) -> tuple[Activity, int, int]:
    """The activity of the chosen work, the others that it belongs to, and its length."""
    rules = battle.rules
    if work == Work.CASTING:
        rounds = on_battle.program_of(battle, fighter.index, battle.choice.slot).time
        return Activity.CAST, acting.NO_OTHER, casting_length(rounds, rules.basic)
    if work == Work.DRINKING:
        return Activity.DRINK, _DRINKING_ALSO, 1 if rules.basic else rules.drink_actions
    return Activity.OTHER, acting.NO_OTHER, 1 if rules.basic else rules.equip_actions


def may_begin(battle: Battle, fighter: Fighter, work: int) -> bool:
    wanted, also, length = _shape(battle, fighter, work)
    if not acting.may_act(battle, fighter, wanted, also):
        return False
    first = int(not acting.fits(fighter, wanted, also))
    if battle.rules.switching or fighter.activity == wanted or fighter.strayed + first == 0:
        return True
    return acting.can_stray(fighter, first + min(length, fighter.actions) - 1)


def begin(battle: Battle, fighter: Fighter, work: int) -> bool:
    """Pay for the first action. Returns whether there is anything to go on with."""
    choice, task = battle.choice, fighter.task
    wanted, also, length = _shape(battle, fighter, work)
    acting.act(battle, fighter, wanted, also, False)
    if fighter.activity != wanted and fighter.strayed:
        fighter.strayed += min(length - 1, fighter.actions)
    task.activity, task.length, task.works_after, task.done = wanted, length, length, 0
    task.target, task.power = choice.target, 1
    if work == Work.DRINKING:
        fighter.potions -= 1
    elif work == Work.CASTING and not _begin_spell(battle, fighter):
        return False
    task.work = work
    return True


def _begin_spell(battle: Battle, caster: Fighter) -> bool:
    task, use, who, slot = caster.task, battle.use, caster.index, battle.choice.slot
    spell = on_battle.program_of(battle, who, slot)
    task.spell, task.power, task.aim_count = spell.number, use.power, use.count
    for place in range(use.count):
        battle.aims[at(caster.first_aim + place)] = use.targets[place]
    pay_mana(battle, who, ABILITIES.price_of(battle, spell, who, use.power))
    end_on_attack(battle, caster)
    on_battle.note_use(battle, who, slot, battle.round)
    task.works_after = takes_hold_after(spell.time, battle.rules.basic)
    task.percent = model_of(battle, caster).spell_percent
    hurt_in_clash = caster.in_clash and caster.life < caster.clash_life
    return not (caster.disturbed or (hurt_in_clash and spell.time > 1))


def go_on(battle: Battle, fighter: Fighter) -> None:
    """Advance the task by one paid action, and by as many more as the turn has room for."""
    task = fighter.task
    work, before = task.work, task.done
    task.done += 1
    while task.done < task.works_after and acting.spend_if_room(battle, fighter):
        task.done += 1
    if task.done >= task.length:
        task.work = Work.NOTHING
    if not before < task.works_after <= task.done:
        return
    if work == Work.CASTING:
        _take_hold(battle, fighter)
    elif work == Work.EQUIPPING:
        _draw_sidearm(battle, fighter)
    elif task.power and task.target != NONE:
        swallow(battle, task.target)
    if task.work and acting.spend_if_room(battle, fighter):
        task.work = Work.NOTHING


def _draw_sidearm(battle: Battle, fighter: Fighter) -> None:
    if fighter.sidearm == NONE:
        take_up(battle, fighter, model_of(battle, fighter).bare_hands)
    else:
        take_up(battle, fighter, fighter.sidearm)
        fighter.sidearm = battle.tables.arms[fighter.weapon].next_sidearm


def swallow(battle: Battle, patient: int) -> None:
    battle.use.power, battle.use.wound = 1, 0
    for number in range(battle.tables.first_potion, battle.tables.past_last_potion):
        if ABILITIES.gather(battle, battle.lore.programs[at(number)], patient, patient, True):
            ABILITIES.affect(battle, battle.lore.programs[at(number)], patient)


def _take_hold(battle: Battle, caster: Fighter) -> None:
    task, use = caster.task, battle.use
    spell = battle.lore.programs[at(task.spell)]
    if task.percent != NONE and die(battle, 100) > task.percent:
        return
    if spell.chance >= 100 or on_battle.tries(battle, caster.index, spell):
        use.count, use.power, use.wound = task.aim_count, task.power, 0
        for place in range(task.aim_count):
            use.targets[place] = battle.aims[at(caster.first_aim + place)]
        ABILITIES.unleash(battle, spell, caster.index)
