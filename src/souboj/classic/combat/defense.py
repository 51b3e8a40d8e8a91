"""The defender's side of an exchange: whether to parry, and what is added to the roll."""

from souboj.classic.bookkeeping import pace
from souboj.classic.combat import class_bonuses
from souboj.classic.combat.situation import Situation
from souboj.classic.commands import Attack
from souboj.classic.events import Response
from souboj.classic.fighter import Activity, Casting, Draft, Fight, Fighter
from souboj.classic.harm import wounds
from souboj.classic.harm.knockout import is_badly_wounded
from souboj.classic.options import Options
from souboj.classic.round import acting
from souboj.classic.sheet.gear import Weapon
from souboj.classic.sheet.load import fatigue_penalty, load_penalty
from souboj.classic.sheet.numbers import (
    defense_number,
    flight_bonus,
    parry_number,
    saddle_penalty,
    shield_bonus,
)
from souboj.classic.sheet.profile import Parrying
from souboj.core.commands import Defense
from souboj.core.effects import State
from souboj.core.explained import NOTHING, Explained
from souboj.messages import Message, msg

NO_PARRY = -3
_MOTIONLESS = -5
_FROM_REAR = -4
_FROM_REAR_WITHOUT_PARRY = -6
_MAGIC_SHIELD_MELEE = 5
_MAGIC_SHIELD_MISSILE = 7
MAGIC_SHIELD_BREATH = 9


def wants_to_parry(policy: int, costs_last_attack: bool, badly_wounded: bool) -> bool:
    if policy == Parrying.WOUNDED:
        return badly_wounded
    if policy == Parrying.ALWAYS:
        return True
    return policy != Parrying.NEVER and not costs_last_attack


def magic_shield_bonus(against_missile: bool) -> int:
    return _MAGIC_SHIELD_MISSILE if against_missile else _MAGIC_SHIELD_MELEE


def fixed_response(rules: Options, target: Fighter) -> Response | None:
    """The melee response if the target's weapon leaves nothing to choose, or else None."""
    if target.fights_naturally and not rules.natural_parry:
        return Response.OPEN
    parry = parry_number(target.build, target.wielded) + class_bonuses.bare_parry(target)
    return Response.NONE if parry <= NO_PARRY else None


def invisibility_penalty(opponent: Fighter, *, basic: bool) -> int:
    if not opponent.invisible:
        return 0
    return -5 if basic and opponent.has(State.UNSEEN) else -4


def is_fleeing(fighter: Fighter, *, basic: bool) -> bool:
    return basic and (fighter.gone_after is not None or fighter.tempo.activity is Activity.FLEE)


def passive_response(fight: Fight, target: Fighter) -> Response | None:
    """The response of a target who cannot defend actively, or None if they can."""
    if not target.on_feet:
        return Response.HELPLESS
    is_casting = target.task is not None and isinstance(target.task.work, Casting)
    means_to_cast = (
        fight.world.rules.basic and fight.round_open and target.tempo.activity is Activity.CAST
    )
    is_held = not target.able and target.has(State.MOTIONLESS)
    if is_casting or means_to_cast or target.running or is_held or target.has(State.RAGING):
        return Response.MOTIONLESS
    return None if target.able else Response.DOWNED


def respond(draft: Draft, command: Attack, situation: Situation) -> Response:
    """Settle whether the target of a melee attack parries, and pay for it. No die is cast yet."""
    fight, target = draft.fight, draft[command.target]
    # Classic DrD has one parry: a block means the same, and a dodge means none.
    told_to_parry = command.defense in (Defense.PARRY, Defense.BLOCK)
    if passive := passive_response(fight, target):
        draft.require(
            not told_to_parry,
            msg("{who} is a motionless target and cannot parry.", who=target.name),
        )
        if not told_to_parry:
            return passive
    fixed = fixed_response(fight.world.rules, target)
    if fixed is Response.OPEN or (fixed and not told_to_parry):
        return fixed

    obstacle = _obstacle(fight, target, draft[command.who], situation)
    if command.defense is None:
        parries = obstacle is None and _chooses_to_parry(draft, target)
    else:
        parries = told_to_parry
    if not parries:
        return Response.NONE
    draft.forbid(obstacle)
    acting.system(fight).spend_parry(draft, target.name)
    if not fight.world.rules.basic:
        draft.note(target.name, windup=None)
        if fight.board:
            pace(draft, target.name, may_sidestep=True)
    return Response.PARRY


def _obstacle(
    fight: Fight, target: Fighter, attacker: Fighter, situation: Situation
) -> Message | None:
    who, basic = target.name, fight.world.rules.basic
    if situation.unaware or (basic and situation.rear) or is_fleeing(target, basic=basic):
        return msg("{who} cannot parry a blow from behind.", who=who)
    if target.task:
        return msg("{who} is busy and cannot parry.", who=who)
    if (
        attacker.invisible
        and not basic
        and target.last_hits.get(attacker.name, -2) < fight.round - 1
    ):
        return msg(
            "{who} can parry an invisible enemy only after hitting it in this round or the last.",
            who=who,
        )
    if not acting.system(fight).parries_left(fight, target):
        return msg("{who} has no parry left in this round.", who=who)
    return None


def _chooses_to_parry(draft: Draft, target: Fighter) -> bool:
    fight, policy = draft.fight, target.profile.tactics.parrying
    is_last = not fight.world.rules.basic and acting.system(fight).parries_left(fight, target) == 1
    parries = wants_to_parry(
        policy, is_last and not target.tempo.attacks, is_badly_wounded(target.life, target.max_life)
    )
    if policy is not Parrying.ASK:
        return parries
    options = (Defense.PARRY, Defense.NONE)
    return draft.choose("defense", target.name, options, options[not parries]) is Defense.PARRY


def is_magically_shielded(attacker: Fighter, target: Fighter, *, rear: bool) -> bool:
    """The shield stands in front of its caster, and hinders blows both ways."""
    return attacker.has(State.SHIELDED) or (target.has(State.SHIELDED) and not rear)


def defense_terms(
    fight: Fight,
    attacker: Fighter,
    target: Fighter,
    weapon: Weapon,
    situation: Situation,
    response: Response,
    *,
    breath: bool = False,
) -> Explained:
    shielded = is_magically_shielded(attacker, target, rear=situation.rear)
    magic = (
        (MAGIC_SHIELD_BREATH if breath else magic_shield_bonus(weapon.ranged)) if shielded else 0
    )
    shelter = NOTHING.plus("cover", situation.cover).plus("magic_shield", magic)
    if response in (Response.MOTIONLESS, Response.HELPLESS):
        still = Explained.of("armor", target.build.armor_quality).plus("motionless", _MOTIONLESS)
        return still.plus("no_parry", 0 if weapon.ranged else NO_PARRY) + shelter

    rules, build = fight.world.rules, target.build
    number = defense_number(build).value
    is_downed = response is Response.DOWNED
    if is_downed:
        response = Response.OPEN if weapon.ranged else Response.NONE
    exposed = (
        is_downed
        or is_fleeing(target, basic=rules.basic)
        or (situation.rear and (rules.basic or not rules.rear_shield))
    )
    terms = (
        Explained.of("defense_number", number).plus(
            "shield", shield_bonus(build, target.weapon), when=not exposed
        )
        + _guard(target, response, behind=situation.rear and (weapon.ranged or not rules.basic))
        + class_bonuses.on_defense(target, attacker, weapon, response)
        + shelter
    )
    return (
        terms.plus("ward", number, when=breath and target.has(State.BREATHPROOF))
        .plus("mounted", saddle_penalty(build), when=not weapon.ranged)
        .plus("flight", flight_bonus(build, attacker.build))
        .plus("wounds", wounds.penalty_of(target, rules))
        .plus("fatigue", fatigue_penalty(number, build.fatigue))
        .plus("load", load_penalty(build.encumbrance), when=rules.load_penalties)
        .plus("invisible_enemy", invisibility_penalty(attacker, basic=True), when=rules.basic)
    )


def _guard(target: Fighter, response: Response, *, behind: bool) -> Explained:
    if response is Response.NONE:
        return (
            Explained.of("rear", _FROM_REAR_WITHOUT_PARRY)
            if behind
            else Explained.of("no_parry", NO_PARRY)
        )
    parry = parry_number(target.build, target.wielded) if response is Response.PARRY else 0
    return NOTHING.plus("parry", parry).plus("rear", _FROM_REAR, when=behind)
