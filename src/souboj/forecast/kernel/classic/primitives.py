"""The interpreter's `Rules` in the classic kernel. It mirrors `classic.magic.primitives`."""

from souboj.abilities.program import Op, Scaling
from souboj.classic.combat.contest import blow_damage, hits
from souboj.classic.combat.defense import MAGIC_SHIELD_BREATH, magic_shield_bonus
from souboj.classic.harm.mortal_wounds import potion_for_dying
from souboj.classic.magic.estimates import blows_forgone, breath_worth
from souboj.classic.magic.spells import bolt_percent
from souboj.classic.sheet.attributes import divide_up
from souboj.classic.sheet.vulnerability import scaled
from souboj.core.effects import State
from souboj.forecast.kernel import on_battle
from souboj.forecast.kernel.classic import conditions, wounds
from souboj.forecast.kernel.classic.defense import is_fleeing, is_motionless, is_shielded
from souboj.forecast.kernel.classic.state import Battle, Fighter, arm_of, model_of
from souboj.forecast.kernel.dice import die, exploding
from souboj.forecast.kernel.effects import has, modifiers
from souboj.forecast.kernel.field import gap, is_able, is_fighting
from souboj.forecast.kernel.lore import Program, Step
from souboj.forecast.kernel.on_battle import note_harm, reception_of
from souboj.forecast.kernel.state import NONE, Scope, Status, at

is_of_sort, is_immune = on_battle.is_of_sort, on_battle.is_immune


def at_hand(w: Battle, who: int) -> int:
    return arm_of(w, w.fighters[at(who)]).at_hand


def life_of(w: Battle, who: int) -> int:
    return w.fighters[at(who)].life


def full_life_of(w: Battle, who: int) -> int:
    return w.fighters[at(who)].max_life


def level_of(w: Battle, who: int) -> int:
    return model_of(w, w.fighters[at(who)]).level


def mana_of(w: Battle, who: int) -> int:
    return w.fighters[at(who)].mana


def advantage(_w: Battle, _who: int, _other: int) -> int:
    return 0


def evades(w: Battle, program: Program, who: int, target: int, guard: int) -> bool:
    user, defender = w.fighters[at(who)], w.fighters[at(target)]
    defense = reception_of(w, program, target).evasion_motionless
    if not is_motionless(w, defender):
        defense = reception_of(w, program, target).evasion + wounds.penalty_of(defender)
        defense += arm_of(w, defender).shield * (is_able(defender) and not is_fleeing(w, defender))
        defense += model_of(w, defender).defense_number * _is_warded(program, defender)
    magic = MAGIC_SHIELD_BREATH if program.is_breath else magic_shield_bonus(True)
    defense += magic * is_shielded(user, defender) + guard
    if not (program.is_breath and w.use.rolled):
        number = user.life if program.is_breath else program.attack_number
        w.use.amounts[0] = number + modifiers(w, user, Scope.ATTACK) + exploding(w, 6)
        w.use.rolled = 1
    defense += modifiers(w, defender, Scope.DEFENSE) + exploding(w, 6)
    w.margins[at(target)] = w.use.amounts[0] - defense
    return not hits(w.use.amounts[0], defense, w.rules.tie_hits)


def _is_warded(program: Program, fighter: Fighter) -> bool:
    return program.is_breath and has(fighter, State.BREATHPROOF)


def goes_astray(w: Battle, program: Program, who: int, target: int) -> bool:
    shielded = is_shielded(w.fighters[at(who)], w.fighters[at(target)])
    percent = bolt_percent(program.hit_percent, w.use.count, shielded)
    return percent < 100 and die(w, 100) > percent


def saves(w: Battle, program: Program, target: int) -> bool:
    bonus = reception_of(w, program, target).saving_bonus
    return die(w, 10) + bonus + modifiers(w, w.fighters[at(target)], Scope.SAVE) >= program.danger


def roll_power(_w: Battle, _step: Step, _who: int) -> int:
    """Never called, since only DrD+ has the key `power`."""
    return 0


def pay_mana(w: Battle, who: int, mana: int) -> None:
    fighter = w.fighters[at(who)]
    if fighter.mana != NONE:
        fighter.mana = max(0, fighter.mana - mana)


def hurt(w: Battle, program: Program, step: Step, target: int, amount: int) -> int:
    fighter = w.fighters[at(target)]
    if step.op == Op.KILL:
        amount = fighter.life + fighter.max_life
    else:
        amount = _as_received(w, program, fighter, amount)
    if step.what != NONE:
        factor = model_of(w, fighter).factors[at(step.what)]
        amount = scaled(amount, factor.times, factor.per)
    if step.op == Op.SUBDUE:
        if is_fighting(fighter):
            fighter.subdual += max(0, amount)
            wounds.refresh_seldom(w, fighter)
        return 0
    wounds.hurt_seldom(w, fighter, amount)
    if amount > 0:
        note_harm(fighter, step.what)
    return max(0, amount)


def _as_received(w: Battle, program: Program, fighter: Fighter, amount: int) -> int:
    if program.by_margin:
        amount = blow_damage(w.margins[at(fighter.index)], amount)
    if _is_warded(program, fighter):
        amount = divide_up(amount, 2)
    if program.scaling == Scaling.SHARED:
        return amount // w.use.count
    reception = reception_of(w, program, fighter.index)
    return scaled(amount, reception.times, reception.per)


def heal(w: Battle, program: Program, target: int, amount: int) -> None:
    fighter = w.fighters[at(target)]
    if program.is_item and fighter.status == Status.DYING and not fighter.in_clash:
        amount = potion_for_dying(amount, w.rules.potion_divisor)
    wounds.restore(w, fighter, amount)


def begin(w: Battle, step: Step, target: int, rounds: int) -> None:
    conditions.begin(w, w.fighters[at(target)], step.what, rounds, w.use.source)


def end(w: Battle, target: int, name: int) -> None:
    conditions.end(w, w.fighters[at(target)], 1 << name)


def lower(w: Battle, step: Step, target: int) -> None:
    """Lower mana. Packing refuses to lower anything else, which would change the tables."""
    pay_mana(w, target, step.what)


def worth_of(w: Battle, program: Program, who: int, target: int) -> int:
    worth = on_battle.worth_of(w, program, who, target)
    return breath_worth(worth, life_of(w, who)) if program.is_breath else worth


def forgone(w: Battle, program: Program, who: int, target: int) -> int:
    fighter, other = w.fighters[at(who)], w.fighters[at(target)]
    arm = arm_of(w, fighter)
    reach = arm.reach if arm.ranged else arm.reach + w.rules.step_length
    if (arm.ranged and fighter.shots == 0) or gap(fighter, other) > reach:
        return 0
    worth = w.lore.blow_worths[at(arm.blow_worth * w.lore.model_count + other.model)]
    return blows_forgone(program.time, arm.rate) * worth
