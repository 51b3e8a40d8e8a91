"""From a record to its program, with what tactics take it to be for."""

from collections.abc import Callable, Container, Iterator

from souboj.abilities.checks import key
from souboj.abilities.program import (
    ENDLESS,
    NONE,
    ROLLS,
    ROUNDS_IN_SHIFT,
    Op,
    Power,
    Pricing,
    Program,
    Purpose,
    Scaling,
    Step,
)
from souboj.abilities.record import BLOWS, Ability, Condition, Outcome, Pick, Trigger, Whom, Worth
from souboj.abilities.saves import REBOUNDS, divisor_in
from souboj.core.effects import Effect, Scope, State
from souboj.dice.expression import Dice
from souboj.errors import located

_STANDING = (Trigger.DECLARED, Trigger.ALWAYS)
_USUAL_WHOM = {
    **dict.fromkeys((Trigger.USED, *BLOWS), Whom.OTHER),
    Trigger.FALLS: Whom.ENEMIES,
}
_HINDERING = {
    *(State.MOTIONLESS, State.HELPLESS, State.FLEEING, State.ROUTED, State.DOWNED, State.SLOWED),
    State.JAMMED,
}
_USUAL_PICK = {
    Purpose.HINDER: Pick.STRONGEST,
    Purpose.HEAL: Pick.WEAKEST,
    Purpose.HELP: Pick.STRONGEST,
}


def usual_whom(when: Trigger, *, has_area: bool) -> Whom:
    return Whom.EVERYONE if has_area else _USUAL_WHOM.get(when, Whom.SELF)


def compiled(ability: Ability, find: Callable[[str], Condition], taken: Container[str]) -> Program:
    """`find` gives a condition by any of its names, or raises. `taken` has the conditions' ids."""
    # An effect replaces another of its name, and mere modifiers must not replace a condition.
    name = f"{ability.name}+" if ability.name in taken else ability.name
    when, own = ability.when, vars(ability)
    usual = usual_whom(when, has_area=bool(ability.radius or ability.cone))
    whom = usual if ability.target is None else ability.target
    steps = tuple(_steps(ability, ability, name, find, standing=when in _STANDING))
    success = ability.on_success
    with located(key("on_success")):
        saved = tuple(_steps(success, ability, name, find)) if success else ()
    ops = {step.op for step in steps}
    under = _name_of(ability, "under", find) or (steps[0].what if ops == {Op.END} else "")
    is_breath = own.get("breath", False)
    is_shot = ability.attack_number is not None or is_breath
    is_resisted = bool(ability.save or is_shot or own.get("hit_percent"))
    on_save = ability.save.on_success if ability.save else ""
    amends = bool(ability.extra) or ability.multiply != 1
    standing = dict(ability.modifiers if when in _STANDING else ())
    purpose = _purpose(ability, whom, steps, find)
    # limited to once a round, or a chain of them could run forever
    is_bounded = when is Trigger.FALLS or ability.time == 0
    is_self_care = whom is Whom.SELF and purpose is Purpose.HEAL
    reach = _first(ability.range, ability.cone, ability.radius, ENDLESS)
    pricing = own.get("mana_per", Pricing.USE)
    return Program(
        record=ability,
        when=when,
        whom=whom,
        roll_at_least=_first(ability.roll_at_least, -ENDLESS),
        roll_at_most=_first(ability.roll_at_most, ENDLESS),
        tests_roll=(ability.roll_at_least, ability.roll_at_most) != (None, None),
        wound_at_least=ability.wound_at_least,
        advantage=_first(own.get("advantage"), -ENDLESS),
        tests_other=bool(ability.against or under),
        needs_condition=bool(under),
        under=under,
        unless_under=_name_of(ability, "unless_under", find),
        feared=ability.unless_hurt_by,
        charging=ability.charging,
        chance=ability.chance,
        when_down=ability.when_down or when is Trigger.FALLS,
        most=ability.most or ENDLESS,
        reach=max(1, reach),
        radius=ability.radius or 0,
        cone=ability.cone or 0,
        is_thrown=bool(ability.radius) and (ability.range is not None or when in BLOWS),
        spreads=whom is Whom.OTHER
        and (ability.most or 1) > 1
        and (pricing, own.get("mana_per_level", 0)) == (Pricing.USE, 0),
        uses=_first(ability.uses, ENDLESS),
        every=max(ability.every, is_bounded, when is Trigger.DECLARED),
        time=_first(ability.time, 1 if is_breath else NONE),
        mana=own.get("mana", 0),
        mana_further=own.get("mana_further", 0),
        pricing=pricing,
        hit_percent=_first(own.get("hit_percent"), NONE),
        is_shot=is_shot,
        has_save=ability.save is not None,
        saved_divisor=divisor_in(on_save),
        rebounds=on_save == REBOUNDS,
        steps=steps + saved,
        split=len(steps),
        size=len(steps + saved),
        delay=ability.delay,
        saved_delay=(success.delay or ability.delay) if success else 0,
        extra=Step(Op.HURT, dice=ability.extra or Dice()),
        levels=Step(Op.HURT, dice=own.get("levels") or Dice()),
        multiply=ability.multiply,
        amends=amends,
        follows_hits=when is Trigger.HITS or (when is Trigger.DECLARED and whom is not Whom.SELF),
        is_rider=(when, whom, is_resisted, ability.delay) == (Trigger.HITS, Whom.OTHER, False, 0)
        and ops <= {Op.HURT, Op.HURT_BY_POWER, Op.DRAIN},
        only_heals=ops == {Op.HEAL},
        revives=when is Trigger.FALLS and whom is Whom.SELF,
        standing=tuple(standing.get(scope, 0) for scope in Scope),
        purpose=Purpose.NOTHING if ability.worth is Worth.NEVER else purpose,
        worth=_first(ability.worth, Worth.HALF if is_self_care else NONE),
        prefers=_first(ability.prefers, _USUAL_PICK.get(purpose, NONE)),
        mark=next((step.what.name for step in steps if step.op is Op.BEGIN), ""),
        dice_per_power=max(1, sum(pool.count for pool in (ability.damage or Dice()).pools)),
        mana_per_level=own.get("mana_per_level", 0),
        power_adds=own.get("power_adds", Power.STRENGTH),
        most_power=own.get("most_power") or ENDLESS,
        scaling=own.get("scaling", Scaling.NONE),
        has_levels=bool(own.get("levels")),
        lasts_per_level=own.get("lasts_per_level", False),
        by_margin=is_breath or own.get("margin", False),
        is_breath=is_breath,
        is_consumed=own.get("consumed", False),
    )


def _first(*values: int | None) -> int:
    return next(value for value in values if value is not None)


def _name_of(record: Outcome, name: str, find: Callable[[str], Condition]) -> str:
    with located(key(name)):
        return find(text).name if (text := getattr(record, name)) else ""


def _steps(
    outcome: Outcome,
    ability: Ability,
    name: str,
    find: Callable[[str], Condition],
    *,
    standing: bool = False,
) -> Iterator[Step]:
    own, harm = vars(outcome), outcome.type or ability.type
    first = 0 if outcome is ability else ROLLS // 2
    if outcome.damage or own.get("margin") or own.get("breath"):
        op = Op.SUBDUE if own.get("subdual") else Op.HURT
        yield Step(op, harm, outcome.damage or Dice(), roll=first)
    if own.get("kills"):
        yield Step(Op.KILL, dice=Dice(), roll=first + 1)
    if own.get("power") is not None:
        yield Step(Op.HURT_BY_POWER, harm, Dice(), own["power"], roll=first + 1)
    if outcome.drain:
        yield Step(Op.DRAIN, number=outcome.drain)
    if outcome.healing:
        yield Step(Op.HEAL, dice=outcome.healing, roll=first + 2)
    if outcome.ends:
        yield Step(Op.END, _name_of(outcome, "ends", find))
    shifts = own.get("shifts")
    duration, unit = (shifts, ROUNDS_IN_SHIFT) if shifts else (outcome.rounds, 1)
    effects = [find(_name_of(outcome, "condition", find)).effect] if outcome.condition else []
    if (outcome.modifiers and not standing) or (duration and not effects):
        effects.append(Effect(name, None, () if standing else outcome.modifiers))
    for effect in effects:
        yield Step(Op.BEGIN, effect, duration, unit if duration else 0, roll=first + 3)
    if outcome.lower:
        yield Step(Op.LOWER, outcome.lower)


def _purpose(
    ability: Ability,
    whom: Whom,
    steps: tuple[Step, ...],
    find: Callable[[str], Condition],
) -> Purpose:
    ops = {step.op for step in steps}
    merit = sum(_merit(step, find) for step in steps)
    if ability.when is Trigger.DECLARED:
        is_of_use = (Op.HEAL in ops or merit > 0) if whom is Whom.SELF else steps
        is_bold = ability.attack > 0 or ability.extra or ability.multiply > 1 or is_of_use
        is_good = is_bold or sum(dict(ability.modifiers).values()) > 0 or ability.worth
        return Purpose.HELP if is_good else Purpose.NOTHING
    for_friends, for_foes = whom in (Whom.SELF, Whom.ALLIES), whom >= Whom.ENEMIES
    if not for_friends and ops & {Op.HURT, Op.HURT_BY_POWER, Op.SUBDUE}:
        return Purpose.HARM
    if Op.HEAL in ops:
        return Purpose.HEAL if for_friends or not for_foes else Purpose.NOTHING
    if for_friends:
        return Purpose.HELP if merit > 0 else Purpose.NOTHING
    if merit < 0:
        return Purpose.HINDER
    return Purpose.HELP if merit > 0 and not for_foes else Purpose.NOTHING


def _merit(step: Step, find: Callable[[str], Condition]) -> int:
    """1 for what is good to have done to one, -1 for what is bad, and 0 if the rules cannot say."""
    if step.op in (Op.LOWER, Op.KILL):
        return -1
    if step.op is Op.END:
        return -_merit(Step(Op.BEGIN, find(step.what).effect), find)
    if step.op is not Op.BEGIN:
        return 0
    effect: Effect = step.what
    each_round = find(effect.name).each_round if effect.known else None
    if _HINDERING.intersection(effect.states) or (each_round and hurts(each_round)):
        return -1
    total = sum(value for _, value in effect.modifiers) + len(effect.states)
    total += bool(each_round and each_round.healing)
    return (total > 0) - (total < 0)


def hurts(outcome: Outcome) -> bool:
    own = vars(outcome)
    wounds = bool(outcome.damage and not own.get("subdual")) or own.get("power") is not None
    return wounds or own.get("kills", False)
