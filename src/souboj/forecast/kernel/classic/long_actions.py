"""Long actions: a spell, a potion, a change of weapon."""

from souboj.classic.fighter import ROUNDS_IN_SHIFT
from souboj.classic.harm.healing import ROUNDS_BETWEEN_DOSES
from souboj.classic.harm.mortal_wounds import potion_for_dying
from souboj.classic.magic.casting import casting_length, takes_hold_after
from souboj.classic.magic.spells import bolt_percent, cost_of_power
from souboj.classic.sheet.vulnerability import scaled
from souboj.forecast.kernel import effects
from souboj.forecast.kernel.classic import acting
from souboj.forecast.kernel.classic.blows import is_shielded, take_up
from souboj.forecast.kernel.classic.state import Activity, Battle, Fighter, Spell, Work, model_of
from souboj.forecast.kernel.classic.wounds import hurt, refresh, restore
from souboj.forecast.kernel.dice import die, roll
from souboj.forecast.kernel.field import is_dead, is_present
from souboj.forecast.kernel.inlining import not_inlined
from souboj.forecast.kernel.state import NONE, Mark, Scope, Status

_DRINKING_ALSO = 1 << Activity.OTHER


@not_inlined
def _shape(battle: Battle, work: int) -> tuple[Activity, int, int]:
    """The activity of the chosen work, the others that it belongs to, and its length."""
    rules = battle.rules
    if work == Work.CASTING:
        rounds = battle.tables.spells[battle.choice.spell].rounds
        return Activity.CAST, acting.NO_OTHER, casting_length(rounds, rules.basic)
    if work == Work.DRINKING:
        return Activity.DRINK, _DRINKING_ALSO, 1 if rules.basic else rules.drink_actions
    return Activity.OTHER, acting.NO_OTHER, 1 if rules.basic else rules.equip_actions


def may_begin(battle: Battle, fighter: Fighter, work: int) -> bool:
    wanted, also, length = _shape(battle, work)
    if not acting.may_act(battle, fighter, wanted, also):
        return False
    first = int(not acting.fits(fighter, wanted, also))
    if battle.rules.switching or fighter.activity == wanted or fighter.strayed + first == 0:
        return True
    return acting.can_stray(fighter, first + min(length, fighter.actions) - 1)


def begin(battle: Battle, fighter: Fighter, work: int) -> bool:
    """Pay for the first action. Returns whether there is anything to go on with."""
    choice, task = battle.choice, fighter.task
    wanted, also, length = _shape(battle, work)
    acting.act(battle, fighter, wanted, also, False)
    if fighter.activity != wanted and fighter.strayed:
        fighter.strayed += min(length - 1, fighter.actions)
    task.activity, task.length, task.works_after, task.done = wanted, length, length, 0
    task.target, task.spell, task.power = choice.target, choice.spell, choice.power
    if work == Work.DRINKING:
        fighter.potions -= 1
    elif work == Work.CASTING:
        spell = battle.tables.spells[choice.spell]
        if fighter.mana != NONE:
            fighter.mana -= cost_of_power(choice.power, spell.mana, spell.mana_further)
        hurt_in_clash = fighter.in_clash and fighter.life < fighter.clash_life
        if fighter.disturbed or (hurt_in_clash and spell.rounds > 1):
            return False
        task.works_after = takes_hold_after(spell.rounds, battle.rules.basic)
        task.percent = model_of(battle, fighter).spell_percent
    task.work = work
    return True


def go_on(battle: Battle, fighter: Fighter) -> None:
    """From an action that is paid for."""
    task = fighter.task
    work, before = task.work, task.done
    task.done += 1
    while task.done < task.works_after and _spend_if_room(battle, fighter):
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
        _swallow(battle, battle.fighters[task.target])
    if task.work and _spend_if_room(battle, fighter):
        task.work = Work.NOTHING


@not_inlined
def _spend_if_room(battle: Battle, fighter: Fighter) -> bool:
    has_room = not battle.rules.basic and acting.has_room(fighter)
    if has_room:
        acting.spend(battle, fighter, False)
    return has_room


def _draw_sidearm(battle: Battle, fighter: Fighter) -> None:
    if fighter.sidearm == NONE:
        take_up(battle, fighter, model_of(battle, fighter).bare_hands)
    else:
        take_up(battle, fighter, fighter.sidearm)
        fighter.sidearm = battle.tables.arms[fighter.weapon].next_sidearm


def _swallow(battle: Battle, patient: Fighter) -> None:
    rules = battle.rules
    if is_dead(patient):
        return
    if effects.has(patient, Mark.DOSED):
        effects.begin(patient, Mark.ASLEEP, die(battle, 6) * ROUNDS_IN_SHIFT)
        refresh(battle, patient)
        return
    amount = roll(battle, rules.potion, 1)
    is_spilled = patient.status == Status.DYING and not patient.in_clash
    restore(
        battle, patient, potion_for_dying(amount, rules.potion_divisor) if is_spilled else amount
    )
    if rules.potion_overdose:
        effects.begin(patient, Mark.DOSED, ROUNDS_BETWEEN_DOSES)


def _take_hold(battle: Battle, caster: Fighter) -> None:
    task = caster.task
    if (task.percent != NONE and die(battle, 100) > task.percent) or task.target == NONE:
        return
    spell, target = battle.tables.spells[task.spell], battle.fighters[task.target]
    reception = spell.receptions[target.model]
    if not is_present(target) or reception.times == 0:
        return
    if spell.hit_percent != NONE:
        percent = bolt_percent(spell.hit_percent, 1, is_shielded(caster, target))
        if percent < 100 and die(battle, 100) > percent:
            return
    divisor = 1
    if spell.danger != NONE:
        bonus = reception.saving_bonus + effects.modifiers(battle, target, Scope.SAVE)
        if die(battle, 10) + bonus >= spell.danger:
            divisor = spell.saved_divisor
            target = caster if spell.rebounds else target
    if divisor:
        _affect(battle, spell, target, task.power, divisor)


@not_inlined
def _affect(battle: Battle, spell: Spell, target: Fighter, power: int, divisor: int) -> None:
    if spell.hurts:
        reception = spell.receptions[target.model]
        damage = scaled(roll(battle, spell.damage, power), 1, divisor)
        hurt(battle, target, scaled(damage, reception.times, reception.per))
    if spell.heals and not is_dead(target):
        restore(battle, target, scaled(roll(battle, spell.healing, 1), 1, divisor))
