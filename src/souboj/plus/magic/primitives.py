"""The interpreter's `Rules` at a table of DrD+."""

from dataclasses import replace

from souboj.abilities import on_draft
from souboj.abilities.events import Lowered, Shot
from souboj.abilities.program import NONE, Op, Program, Step
from souboj.core.effects import Scope
from souboj.core.explained import Explained
from souboj.core.ground import gap
from souboj.dice.expression import D6
from souboj.plus.commands import Part
from souboj.plus.events import ManaSpent, PowerRolled, Struck
from souboj.plus.fighter import Fighter
from souboj.plus.harm import conditions, healing, saving_throws, wounds
from souboj.plus.harm.wounds import OPEN_2D6
from souboj.plus.magic import estimates
from souboj.plus.magic.records import LOWEST_SCORE, record_of
from souboj.plus.round import turns
from souboj.plus.round.actions import Action
from souboj.plus.sheet import numbers
from souboj.plus.sheet.hands import reach
from souboj.plus.sheet.profile import Situation
from souboj.plus.sheet.scales import distance_bonus
from souboj.plus.sheet.wound_types import PHYSICAL
from souboj.plus.world import World

Stage = on_draft.Stage[Fighter, World]
at_hand = on_draft.at_hand


def life_of(w: Stage, who: str) -> int:
    return w[who].to_fall


def full_life_of(w: Stage, who: str) -> int:
    return w[who].build.falls_at


def level_of(_w: Stage, _who: str) -> int:
    return 1


def mana_of(w: Stage, who: str) -> int:
    fighter = w[who]
    return NONE if fighter.mana is None else fighter.mana


def is_of_sort(w: Stage, program: Program, who: str) -> bool:
    build, most = w[who].build, record_of(program).armor_at_most
    if most is not None:
        hit = _last_hit(w, who)
        if build.protection(on_head=isinstance(hit, Struck) and hit.part is Part.HEAD) > most:
            return False
    return estimates.is_of_sort(program, build)


def _last_hit(w: Stage, target: str) -> Struck | Shot | None:
    """The last hit on the target in the command under way."""
    hits = (event for event in reversed(w.draft.events) if isinstance(event, Struck | Shot))
    return next((hit for hit in hits if hit.target == target), None)


def is_immune(w: Stage, program: Program, who: str) -> bool:
    return estimates.is_immune(program, w[who].build)


def advantage(w: Stage, who: str, other: str) -> int:
    return turns.advantage(w[who], w[other])


def evades(w: Stage, program: Program, who: str, target: str, guard: Explained) -> bool:
    """Whether the target avoids an ability that hits like a shot. No block is spent on it."""
    draft, defender = w.draft, w[target]
    on_attack = Explained.of("attack_number", program.record.attack_number or 0)
    on_attack += draft.modifiers(who, Scope.ATTACK)
    situation = defender.situation(w[who])
    if defender.able:
        number = numbers.against_shooting(defender.build, defender.hands, situation)
    else:
        actions = tuple(dict.fromkeys((*situation.actions, Action.ATTACKED_FROM_BEHIND)))
        number = numbers.dodge(defender.build, defender.hands, replace(situation, actions=actions))
    total = number.folded("defense_number", numbers.SITUATION_KEYS)
    total += draft.modifiers(target, Scope.DEFENSE) + guard
    with draft.together():
        attack = draft.roll("hit", who, OPEN_2D6, on_attack)
        if defender.able:
            total = draft.roll("save", target, OPEN_2D6, total + defender.hindrance)
        else:
            total = numbers.when_defenseless(defender.build, total)
    is_hit = attack.value > total.value
    draft.emit(Shot(who=who, target=target, attack=attack, defense=total, hit=is_hit))
    return not is_hit


def goes_astray(_w: Stage, _program: Program, _who: str, _target: str) -> bool:
    return False


def saves(w: Stage, program: Program, target: str) -> bool:
    assert program.record.save
    return saving_throws.saves(w.draft, target, program.record.save)


def roll_power(w: Stage, step: Step, who: str) -> Explained:
    """Roll only the power. The wounds are looked up for each target, as distance may differ."""
    power = w.draft.roll("amount", who, D6, Explained.of("power", step.number))
    w.draft.emit(PowerRolled(who, power))
    return power


def pay_mana(w: Stage, who: str, mana: int) -> None:
    fighter = w[who]
    if fighter.mana is not None and (paid := min(mana, fighter.mana)):
        w.draft.emit(ManaSpent(who, fighter.supply, paid, fighter.mana - paid))


def hurt(w: Stage, program: Program, step: Step, target: str, amount: Explained) -> int:
    if step.op == Op.HURT_BY_POWER:
        amount = _wounds_of_power(w, program, step, target)
    amount = amount.then("minimum", max(0, amount.value))
    points, by = wounds.through_immunity(amount, w[target], step.what), w.use.source or None
    wounds.hurt(w.draft, target, points, None if by == target else by, step.what)
    if points.value:
        on_draft.note_harm(w.draft, target, step.what)
    return points.value


def _wounds_of_power(w: Stage, program: Program, step: Step, target: str) -> Explained:
    """The wounds of a power: less the distance, through the table, the save and protection."""
    use, meters = w.use, gap(w[w.use.source or target], w[target])
    power = use.amounts[step.roll].value
    power -= record_of(program).falloff * distance_bonus(100 * max(1, meters))
    points = on_draft.divided(wounds.look_up(w.draft, target, power), use.divisor)
    if step.what not in PHYSICAL:
        return points
    protection = w[target].build.protection() + w.draft.modifiers(target, Scope.PROTECTION).value
    return points.plus("protection", -protection)


def heal(w: Stage, program: Program, target: str, amount: Explained) -> None:
    record, patient = record_of(program), w[target]
    if record.healing_power is not None:
        amount = wounds.look_up(w.draft, target, amount.value + patient.build.toughness)
    healing.mend(w.draft, target, amount, patient.wounds.minus(max(0, amount.value), record.heals))


def begin(w: Stage, step: Step, target: str, rounds: int) -> None:
    affliction = w.draft.fight.world.afflictions.get(step.what.name)
    size = _exposure(_last_hit(w, target)) if affliction and affliction.by_exposure else None
    conditions.begin_effect(w.draft, target, on_draft.effect_of(w, step, size or rounds), size)


def _exposure(hit: Struck | Shot | None) -> int | None:
    if isinstance(hit, Shot):
        return hit.attack.value - hit.defense.value
    return hit.exposure if hit else None


def end(w: Stage, target: str, name: str) -> None:
    if effect := w[target].effect(name):
        conditions.end_effect(w.draft, target, effect)


def lower(w: Stage, step: Step, target: str) -> None:
    for key, loss in vars(step.what).items():
        fighter = w[target]
        before = getattr(fighter.profile, key)
        if (after := max(LOWEST_SCORE, before - loss)) != before:
            w.draft.emit(Lowered(target, key, before, after))
            w.draft.note(target, **fighter.with_scores({key: after}))


def worth_of(w: Stage, program: Program, who: str, target: str) -> int:
    return estimates.worth_of(w.draft.fight.world, program, w[who].build, w[target].build)


def forgone(w: Stage, program: Program, who: str, target: str) -> int:
    fighter = w[who]
    weapon = fighter.hands.main.weapon
    is_near = gap(fighter, w[target]) <= reach(weapon.length)
    if not (fighter.shots_left != 0 if weapon.ranged else is_near):
        return 0
    least = w.draft.fight.world.least_advantage(program)
    own, theirs = (
        numbers.fight_number(f.build, f.hands, Situation()) for f in (fighter, w[target])
    )
    lead = own.value + record_of(program).initiative - theirs.value
    if program.worth == NONE and not estimates.is_likely(lead, least):
        return 0
    blows = 1 if program.time == NONE else program.time
    return blows * estimates.blow_worth(fighter, w[target].build)
