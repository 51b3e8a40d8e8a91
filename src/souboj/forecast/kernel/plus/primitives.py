"""The interpreter's `Rules` in the DrD+ kernel. It mirrors `plus.magic.primitives`."""

from souboj.abilities.program import Op
from souboj.forecast.kernel import on_battle
from souboj.forecast.kernel.dice import die
from souboj.forecast.kernel.effects import modifiers
from souboj.forecast.kernel.field import gap, is_able
from souboj.forecast.kernel.lore import Program, Step
from souboj.forecast.kernel.plus import afflictions, wounds
from souboj.forecast.kernel.plus.actions import terms_of
from souboj.forecast.kernel.plus.defense import when_defenseless
from souboj.forecast.kernel.plus.state import (
    PHYSICAL,
    Battle,
    art_of,
    distance_bonus,
    is_among,
    model_of,
    stance_of,
)
from souboj.forecast.kernel.plus.wounds import open_2d6
from souboj.forecast.kernel.state import NONE, Scope, at
from souboj.plus.magic.estimates import is_likely
from souboj.plus.round.turns import advantage_of

is_immune, worth_of, saves = on_battle.is_immune, on_battle.worth_of, wounds.saves


def at_hand(w: Battle, who: int) -> int:
    return stance_of(w, w.fighters[at(who)]).at_hand


def life_of(w: Battle, who: int) -> int:
    return wounds.to_fall(w.fighters[at(who)])


def full_life_of(w: Battle, who: int) -> int:
    return w.fighters[at(who)].falls_at


def level_of(_w: Battle, _who: int) -> int:
    return 1


def mana_of(w: Battle, who: int) -> int:
    return w.fighters[at(who)].mana


def is_of_sort(w: Battle, program: Program, who: int) -> bool:
    model = model_of(w, w.fighters[at(who)])
    worn = model.head_protection if w.struck_head else model.body_protection
    return worn <= art_of(w, program).armor_at_most and on_battle.is_of_sort(w, program, who)


def advantage(w: Battle, who: int, other: int) -> int:
    one, two = w.fighters[at(who)], w.fighters[at(other)]
    return advantage_of(one.has_initiative, two.has_initiative, one.initiative - two.initiative)


def evades(w: Battle, program: Program, who: int, target: int, guard: int) -> bool:
    user, defender = w.fighters[at(who)], w.fighters[at(target)]
    attack = program.attack_number + modifiers(w, user, Scope.ATTACK) + open_2d6(w)
    _, _, _, defense = terms_of(w, defender)
    defense += modifiers(w, defender, Scope.DEFENSE) + guard
    if is_able(defender):
        defense += stance_of(w, defender).evasion[model_of(w, user).quarry]
        return attack <= defense + wounds.hindrance(defender) + open_2d6(w)
    return attack <= when_defenseless(w, defender, defense)


def goes_astray(_w: Battle, _program: Program, _who: int, _target: int) -> bool:
    return False


def roll_power(w: Battle, step: Step, _who: int) -> int:
    return step.number + die(w, 6)


def pay_mana(w: Battle, who: int, mana: int) -> None:
    fighter = w.fighters[at(who)]
    if fighter.mana != NONE:
        fighter.mana = max(0, fighter.mana - mana)


def hurt(w: Battle, program: Program, step: Step, target: int, amount: int) -> int:
    if step.op == Op.HURT_BY_POWER:
        amount = _wounds_of_power(w, program, step, target)
    return wounds.harm(w, w.fighters[at(target)], max(0, amount), step.what)


def _wounds_of_power(w: Battle, program: Program, step: Step, target: int) -> int:
    use, fighter = w.use, w.fighters[at(target)]
    meters = 0 if use.source == NONE else gap(w.fighters[at(use.source)], fighter)
    power = use.amounts[step.roll] - art_of(w, program).falloff * distance_bonus(w, meters)
    points = on_battle.divided(wounds.look_up(w, power), use.divisor)
    if not is_among(step.what, PHYSICAL):
        return points
    return points - model_of(w, fighter).body_protection - modifiers(w, fighter, Scope.PROTECTION)


def heal(w: Battle, program: Program, target: int, amount: int) -> None:
    art, patient = art_of(w, program), w.fighters[at(target)]
    if art.heals_by_power:
        amount = wounds.look_up(w, amount + model_of(w, patient).toughness)
    wounds.heal(w, patient, amount, art.heals)


def begin(w: Battle, step: Step, target: int, rounds: int) -> None:
    afflictions.begin_effect(w, w.fighters[at(target)], step.what, rounds)


def end(w: Battle, target: int, name: int) -> None:
    wounds.end_effects(w, w.fighters[at(target)], 1 << name)


def lower(_w: Battle, _step: Step, _target: int) -> None:
    """Never called: packing refuses the key `lower`, since it would change the tables."""


def forgone(w: Battle, program: Program, who: int, target: int) -> int:
    fighter, other = w.fighters[at(who)], w.fighters[at(target)]
    stance = stance_of(w, fighter)
    if not (fighter.shots != 0 if stance.ranged else gap(fighter, other) <= stance.reach):
        return 0
    art = art_of(w, program)
    lead = stance.fight_number + art.initiative - stance_of(w, other).fight_number
    if program.worth == NONE and not is_likely(lead, art.least_advantage):
        return 0
    worth = w.lore.blow_worths[at(stance.blow_worth * w.lore.model_count + other.model)]
    return worth if program.time == NONE else program.time * worth
