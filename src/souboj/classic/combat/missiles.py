"""Shooting and throwing: range, aim, reloading, ammunition, holy water and oil."""

from souboj.abilities.record import Ending
from souboj.classic.bookkeeping import use
from souboj.classic.combat import defense, hex_combat, wards
from souboj.classic.combat.contest import hits
from souboj.classic.combat.exchange import Blow, check_target, exchange
from souboj.classic.combat.situation import Situation
from souboj.classic.commands import Shoot, Strike, Throw
from souboj.classic.events import Attacked, Disarmed, Response, Splashed
from souboj.classic.fighter import Activity, Draft, Fighter, Preparing, Windup
from souboj.classic.harm import conditions
from souboj.classic.magic.bound import ABILITIES
from souboj.classic.options import Options
from souboj.classic.round import acting
from souboj.classic.sheet.enchantment import twin_of
from souboj.classic.sheet.features import Feature
from souboj.classic.sheet.gear import SUPPLIES, THROWN_AS, UNARMED, Weapon, WeaponKind
from souboj.classic.sheet.numbers import defense_number
from souboj.classic.sheet.size import missile_size_modifier
from souboj.core.commands import Aim, Reload
from souboj.core.events import Common, Did
from souboj.core.explained import NOTHING, Explained
from souboj.core.ground import gap
from souboj.core.rules import out_of_range
from souboj.errors import IllegalError
from souboj.messages import Message, Word, msg

LEAST_RANGE = 2
_HASTY = -2


def range_modifier(distance: int, short: int, medium: int) -> int:
    return 1 - int(distance > short) - int(distance > medium)


def aim_modifier(actions_aimed: int, is_ready: bool, limit: int) -> int:
    """The modifier for aiming, or for a shot in haste.

    A shot takes two actions unless the weapon is ready. Each further action adds 1, to the limit.
    """
    extra = actions_aimed - int(not is_ready)
    return _HASTY if extra < 0 else min(extra, limit)


def size_terms(rules: Options, target: Fighter, response: Response) -> Explained:
    is_moving = response in (Response.OPEN, Response.DOWNED)
    size = missile_size_modifier(target.build.size, rules.tiny_target_penalty)
    return NOTHING.plus("size", size, when=rules.size_modifiers and is_moving)


def missile_weapon(fighter: Fighter) -> Weapon | None:
    """The weapon in hand, as it is shot or thrown."""
    held = fighter.weapon
    return held if held.ranged else twin_of(held)


def _require_missile_weapon(fighter: Fighter) -> Weapon:
    weapon = missile_weapon(fighter)
    if weapon is None:
        raise IllegalError(msg("{who} holds nothing to shoot or throw.", who=fighter.name))
    return weapon


def _require_ammunition(draft: Draft, who: str, weapon: Weapon) -> None:
    draft.require(draft[who].has_left(weapon.missile), msg("{who} is out of ammunition.", who=who))


def shoot(draft: Draft, command: Shoot) -> None:
    who, shooter, rules = command.who, draft[command.who], draft.fight.world.rules
    acting.act(draft, who, Activity.SHOOT, attack=True)
    weapon = _require_missile_weapon(shooter)
    _require_ammunition(draft, who, weapon)
    if rules.reloading and not rules.basic:
        draft.require(shooter.loaded, _unloaded(who))
    outcome = _loose(draft, command, shooter, weapon, is_ready=rules.reloading)

    is_spent = (
        outcome is not None and outcome.damage is not None and weapon.kind is WeaponKind.LAUNCHER
    )
    use(draft, who, weapon.missile, name=weapon.name, recoverable=not is_spent)
    draft.note(who, loaded=False, shot_round=draft.fight.round)
    has_no_other = not shooter.weapon.ranged or not draft[who].has_left(weapon.missile)
    if weapon.kind is WeaponKind.THROWN and has_no_other:
        draft.emit(Disarmed(who, UNARMED, draft[who].spare, loaded=False))


def _loose(
    draft: Draft, command: Strike, shooter: Fighter, weapon: Weapon, *, is_ready: bool
) -> Attacked | None:
    """Resolve a shot or a throw. Returns None if a ward stops the missile."""
    fight, rules = draft.fight, draft.fight.world.rules
    check_target(draft, command.who, command.target)
    target = draft[command.target]
    situation = hex_combat.sight(draft, command) if fight.board else _as_given(draft, command)
    distance = situation.distance or 0
    short, medium, long = weapon.reach
    draft.require(
        distance >= LEAST_RANGE, msg("A shot needs a distance of at least {n} m.", n=LEAST_RANGE)
    )
    draft.require(
        distance <= long,
        out_of_range(distance, weapon.name, long),
    )
    if wards.stop(draft, command.who, command.target, weapon):
        conditions.end_on(draft, command.who, Ending.ATTACK)
        return None

    response = defense.passive_response(fight, target) or Response.OPEN
    aim = (
        0
        if rules.basic
        else aim_modifier(shooter.prepared(Preparing.AIM), is_ready, rules.aiming_limit)
    )
    modifiers = (
        NOTHING.plus("range", range_modifier(distance, short, medium)).plus(
            "aim" if aim > 0 else "hasty", aim
        )
    ) + size_terms(rules, target, response)
    backstab = isinstance(command, Shoot) and command.backstab
    draft.require(
        not backstab or shooter.build.has(Feature.BACKSTAB_SHOT),
        msg("Only a thief of level 6 or more can backstab with a missile."),
    )
    blow = Blow(
        weapon=weapon,
        situation=situation,
        response=response,
        modifiers=modifiers,
        backstab=backstab,
    )
    return exchange(draft, command, blow)


def _as_given(draft: Draft, command: Strike) -> Situation:
    usual = max(LEAST_RANGE, gap(draft[command.who], draft[command.target]))
    distance = usual if command.distance is None else command.distance
    return Situation(distance=distance, rear=command.rear, cover=command.cover or 0)


def reload(draft: Draft, command: Reload) -> None:
    who, rules = command.who, draft.fight.world.rules
    draft.require(
        rules.reloading or rules.basic,
        msg(
            "The rule {option} is off, so loading is part of the shot: use {aim}.",
            option=Word("reloading"),
            aim=Word("aim"),
        ),
    )
    acting.act(draft, who, Activity.SHOOT)
    _require_ammunition(draft, who, _require_missile_weapon(draft[who]))
    draft.require(not draft[who].loaded, msg("{who} has the weapon ready already.", who=who))
    draft.note(who, loaded=True)
    draft.emit(Did(who, Common.RELOADED))


def aim(draft: Draft, command: Aim) -> None:
    who, rules = command.who, draft.fight.world.rules
    fighter = draft[who]
    draft.require(not rules.basic, msg("The basic system has no aiming."))
    acting.act(draft, who, Activity.SHOOT)
    if rules.reloading and fighter.weapon.kind is WeaponKind.LAUNCHER:
        draft.require(fighter.loaded, _unloaded(who))
    draft.note(who, windup=Windup(Preparing.AIM, None, fighter.prepared(Preparing.AIM) + 1))
    draft.emit(Did(who, Common.AIMED))


def throw(draft: Draft, command: Throw) -> None:
    """Throw a flask. The glass wounds like any missile; the liquid ignores armor."""
    who, name, flask = command.who, command.target, command.flask
    thrower, liquid = draft[who], SUPPLIES[flask].name
    acting.act(
        draft, who, Activity.SHOOT, Activity.OTHER, attack=thrower.tempo.activity is Activity.SHOOT
    )
    draft.require(
        thrower.has_left(flask), msg("{who} has none left: {supply}.", who=who, supply=liquid)
    )
    outcome = _loose(draft, command, thrower, THROWN_AS[flask], is_ready=False)
    use(draft, who, flask.value)
    if outcome is None:
        return

    build = draft[name].build
    # Without its armor, a defense number still does not go below zero.
    is_free = outcome.response in (Response.OPEN, Response.DOWNED)
    armor = (
        min(build.armor_quality, defense_number(build).value) if is_free else build.armor_quality
    )
    bare = outcome.defense.value - armor
    is_hit = hits(outcome.attack.value, bare, draft.fight.world.rules.tie_hits)
    draft.emit(Splashed(name, liquid, outcome.attack.value, bare, is_hit))
    if is_hit:
        ABILITIES.apply(draft, draft.fight.world.item(flask), who, name)


def _unloaded(who: str) -> Message:
    return msg("{who} must reload first. Use “{verb}”.", who=who, verb=Word("reload"))
