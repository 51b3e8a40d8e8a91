"""The interpreter's `Rules` at a classic table."""

from dataclasses import replace

from souboj.abilities import on_draft
from souboj.abilities.events import Lowered, Shot
from souboj.abilities.program import NONE, Op, Program, Scaling, Step
from souboj.classic.bookkeeping import use
from souboj.classic.combat import defense
from souboj.classic.combat.contest import OPEN_D6, blow_damage, hits
from souboj.classic.combat.situation import Situation
from souboj.classic.events import BoltAimed, Cause, Response
from souboj.classic.fighter import Fighter
from souboj.classic.harm import conditions, healing, saving_throws, wounds
from souboj.classic.magic import estimates
from souboj.classic.magic.spells import bolt_percent
from souboj.classic.moving.movement import step_length
from souboj.classic.sheet.attack_rate import attack_rate
from souboj.classic.sheet.attributes import divide_up
from souboj.classic.sheet.build import build
from souboj.classic.sheet.gear import WEAPONS
from souboj.classic.sheet.vulnerability import Harm, factor_text, scaled
from souboj.classic.world import World
from souboj.core.commands import Remedy
from souboj.core.effects import Scope, State
from souboj.core.explained import Explained
from souboj.core.ground import gap
from souboj.core.settings import with_setting
from souboj.dice.expression import PERCENT

MISSILE = WEAPONS["long_bow"]
"""Stands for whatever must hit like a shot."""
_SCREEN = 2
Stage = on_draft.Stage[Fighter, World]
at_hand = on_draft.at_hand


def life_of(w: Stage, who: str) -> int:
    return w[who].life


def full_life_of(w: Stage, who: str) -> int:
    return w[who].max_life


def level_of(w: Stage, who: str) -> int:
    return w[who].build.level


def mana_of(w: Stage, who: str) -> int:
    return w[who].stock.get("mana", NONE)


def is_of_sort(w: Stage, program: Program, who: str) -> bool:
    return estimates.is_of_sort(program, w[who].build)


def is_immune(w: Stage, program: Program, who: str) -> bool:
    is_deaf = program.record.type is Harm.MIND_SPELL and w[who].has(State.RAGING)
    return is_deaf or estimates.is_immune(program, w[who].build)


def advantage(_w: Stage, _who: str, _other: str) -> int:
    return 0


def evades(w: Stage, program: Program, who: str, target: str, guard: Explained) -> bool:
    draft, fight = w.draft, w.draft.fight
    response = defense.passive_response(fight, w[target]) or Response.OPEN
    situation = Situation(rear=w.is_from_behind)
    on_defense = defense.defense_terms(
        fight, w[who], w[target], MISSILE, situation, response, breath=program.is_breath
    )
    with draft.together():
        attack = _attack_roll(w, program, who)
        on_defense += draft.modifiers(target, Scope.DEFENSE) + guard
        total = draft.roll("save", target, OPEN_D6, on_defense)
    w.margins[target] = attack.value - total.value
    is_hit = hits(attack.value, total.value, fight.world.rules.tie_hits)
    draft.emit(Shot(who=who, target=target, attack=attack, defense=total, hit=is_hit))
    return not is_hit


def _attack_roll(w: Stage, program: Program, who: str) -> Explained:
    """The attack roll of an ability that hits like a shot. A breath has one for all its victims."""
    if not (program.is_breath and w.use.rolled):
        number = Explained.of("attack_number", program.record.attack_number or 0)
        number = Explained.of("life", w[who].life) if program.is_breath else number
        terms = number + w.draft.modifiers(who, Scope.ATTACK)
        w.use.amounts[0], w.use.rolled = w.draft.roll("hit", who, OPEN_D6, terms), 1
    return w.use.amounts[0]


def goes_astray(w: Stage, program: Program, who: str, target: str) -> bool:
    is_shielded = defense.is_magically_shielded(w[who], w[target], rear=w.is_from_behind)
    percent = bolt_percent(program.hit_percent, w.use.count, is_shielded)
    if percent >= 100:
        return False
    roll = w.draft.roll("hit", who, PERCENT).value
    w.draft.emit(BoltAimed(target, roll, percent, roll <= percent))
    return roll > percent


def saves(w: Stage, program: Program, target: str) -> bool:
    save, source = program.record.save, w[w.use.source or target].build
    assert save
    terms = estimates.bonus_against(program, save, source, w[target].build)
    is_screened = program.record.type is Harm.MIND_SPELL and w[target].has(State.SCREENED)
    return saving_throws.saves(w.draft, target, save, terms.plus("ward", _SCREEN, when=is_screened))


def roll_power(_w: Stage, _step: Step, _who: str) -> Explained:
    raise AssertionError("only DrD+ has the key")


def pay_mana(w: Stage, who: str, mana: int) -> None:
    use(w.draft, who, "mana", mana)


def hurt(w: Stage, program: Program, step: Step, target: str, amount: Explained) -> int:
    harm, by = step.what, w.use.source or None
    if step.op == Op.KILL:
        amount = Explained.of("fatal", w[target].life + w[target].max_life)
    elif step is not program.extra:
        amount = _as_received(w, program, target, amount)
    amount = wounds.through_vulnerability(amount, w[target], harm)
    if step.op == Op.SUBDUE:
        if w[target].fighting:
            wounds.subdue(w.draft, target, max(0, amount.value))
        return 0
    cause = Cause.SPELL if program.is_spell else Cause.ABILITY
    if harm is Harm.FIRE and program.is_rider:
        cause = Cause.FIRE
    if harm is Harm.FIRE and w[target].has(State.FIREPROOF):
        # A torch or burning oil is ordinary fire, and a breath is not.
        amount = amount.then("cold_waters", 0 if program.is_rider else -(-amount.value // 2))
    wounds.hurt(w.draft, target, amount, cause, None if by == target else by)
    if amount.value > 0:
        on_draft.note_harm(w.draft, target, harm)
    return max(0, amount.value)


def _as_received(w: Stage, program: Program, target: str, amount: Explained) -> Explained:
    if program.by_margin:
        margin = w.margins[target]
        amount = Explained.of("margin", margin).plus("damage_bonus", amount.value)
        amount = amount.then("minimum", blow_damage(margin, amount.value - margin))
    if program.is_breath and w[target].has(State.BREATHPROOF):
        amount = amount.then("ward", divide_up(amount.value, 2))
    if program.scaling == Scaling.SHARED:
        return amount.then("shared", amount.value // w.use.count, str(w.use.count))
    times, per = estimates.scaling_of(program, w[target].build)
    key = "hexes" if program.scaling == Scaling.HEXES else "body"
    return amount.then(key, scaled(amount.value, times, per), factor_text(times, per))


def heal(w: Stage, program: Program, target: str, amount: Explained) -> None:
    remedy = Remedy.POTION if program.is_item else Remedy.SPELL if program.is_spell else None
    healing.restore(w.draft, target, amount, remedy)


def begin(w: Stage, step: Step, target: str, rounds: int) -> None:
    effect = on_draft.effect_of(w, step, rounds)
    if State.WARDED in effect.states:  # it stops a missile for each point of power
        effect = replace(effect, memo=w.use.power)
    conditions.begin(w.draft, target, effect)


def end(w: Stage, target: str, name: str) -> None:
    conditions.end(w.draft, target, *filter(None, [w[target].effect(name)]))


def lower(w: Stage, step: Step, target: str) -> None:
    """Lower scores, to no less than 1, or mana. A lowered level takes no life or mana with it."""
    for key, loss in vars(step.what).items():
        fighter = w[target]
        if key == "mana":
            before, after = fighter.stock.get(key), max(0, fighter.stock.get(key, 0) - loss)
        else:
            before = getattr(fighter.build if hasattr(fighter.build, key) else fighter.profile, key)
            after = max(1, (before or 1) - loss)
        if before in (None, after):
            continue
        w.draft.emit(Lowered(target, key, before or 0, after))
        if key == "mana":
            w.draft.note(target, stock={**fighter.stock, key: after})
        else:
            profile = with_setting(fighter.profile, key, after)
            own = build(replace(profile, current_life=None), w.draft.fight.world)
            w.draft.note(target, profile=profile, build=own)
            wounds.refresh(w.draft, target)


def worth_of(w: Stage, program: Program, who: str, target: str) -> int:
    user = w[who]
    worth = estimates.worth_of(w.draft.fight, program, user.build, w[target].build)
    return estimates.breath_worth(worth, user.life) if program.is_breath else worth


def forgone(w: Stage, program: Program, who: str, target: str) -> int:
    fighter = w[who]
    held, step = fighter.wielded, step_length(w.draft.fight.world.rules)
    is_spent = held.ranged and not fighter.has_left(held.missile)
    if is_spent or gap(fighter, w[target]) > held.reach[-1] + (0 if held.ranged else step):
        return 0
    blows = estimates.blows_forgone(program.time, attack_rate(fighter.build, held))
    return blows * estimates.blow_worth(fighter, w[target].build)
