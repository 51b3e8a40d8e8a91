"""Attacks hand to hand: plain, from behind, with a feint, flat, as a backstab, or brawling."""

from dataclasses import replace

from souboj.classic.bookkeeping import pace
from souboj.classic.combat import breaking_weapons, defense, hex_combat
from souboj.classic.combat.exchange import Blow, check_target, exchange
from souboj.classic.combat.situation import Situation
from souboj.classic.commands import Attack, Brawl, Circle, Feint
from souboj.classic.events import Attacked, Cause, Deed, Response
from souboj.classic.fighter import Activity, Draft, Fight, Fighter, Preparing, Windup
from souboj.classic.harm import wounds
from souboj.classic.moving import movement
from souboj.classic.round import acting
from souboj.classic.round.basic_system import ROUNDS_TO_CIRCLE
from souboj.classic.sheet.enchantment import twin_of
from souboj.classic.sheet.features import Feature
from souboj.classic.sheet.gear import UNARMED, Weapon, WeaponKind
from souboj.classic.sheet.kinds import Kind
from souboj.classic.sheet.load import load_penalty
from souboj.classic.sheet.size import Size, melee_size_modifier, table_column
from souboj.core.catalog import Catalog
from souboj.core.effects import Effect, Scope
from souboj.core.events import Did, EffectBegan
from souboj.core.explained import NOTHING, Explained
from souboj.core.rules import close_in, out_of_reach
from souboj.errors import IllegalError
from souboj.messages import Name, Word, msg

MOST_ATTACKERS = 6
_BASIC_REAR_BONUS = 4
_BRAWLING = {
    Brawl.PUNCH: (Name("fist", "pěst"), (2, 3, 4), 0),
    Brawl.KICK: (Name("kick", "kopanec"), (3, 5, 7), 3),
}
_ACTIONS_PER_KICK = 4
_AFTER_KICK = Effect(
    "off_balance", None, ((Scope.ATTACK, -4), (Scope.DEFENSE, -4)), once=True, known=True
)


def attack(draft: Draft, command: Attack) -> None:
    who, name, rules = command.who, command.target, draft.fight.world.rules
    if command.feint:
        feint(draft, Feint(who=who, target=name))
        draft.require(
            acting.system(draft.fight).room_in_turn(draft.fight, draft[who]),
            msg(
                "The turn has no room for both. Use “{verb}” now, and attack in the next turn.",
                verb=Word("feint"),
            ),
        )
    attacker = draft[who]
    on_map = draft.fight.board or command.via
    stand = (
        hex_combat.stand_for(draft, command, _weapon(draft, attacker, command)) if on_map else None
    )
    steps = stand if on_map else command.step
    steps_in = [Activity.MOVE] if steps and not rules.basic else []
    acting.act(draft, who, Activity.MELEE, *steps_in, attack=True)
    check_target(draft, who, name)
    weapon = _weapon(draft, attacker, command)
    situation = (
        hex_combat.engage(draft, command, weapon, stand)
        if on_map
        else _close(draft, command, weapon)
    )
    if command.backstab:
        draft.require(attacker.build.has(Feature.BACKSTAB), msg("Only a thief can backstab."))

    has_circled = attacker.prepared(Preparing.CIRCLE, name) >= ROUNDS_TO_CIRCLE
    if has_circled or command.backstab:
        rear = situation.rear or has_circled or not rules.basic
        situation = replace(situation, rear=rear, unaware=command.backstab)
    response = defense.respond(draft, command, situation)
    blow = Blow(
        weapon=weapon,
        situation=situation,
        response=response,
        modifiers=melee_modifiers(draft.fight, attacker, draft[name], situation, response),
        feinted=attacker.prepared(Preparing.FEINT, name) > 0,
        backstab=command.backstab,
        subdual=command.flat or command.brawl is not None,
    )
    outcome = exchange(draft, command, blow)
    _riposte(draft, weapon, outcome)
    breaking_weapons.after_exchange(draft, command, weapon, outcome)
    _record(draft, command)


def _weapon(draft: Draft, attacker: Fighter, command: Attack) -> Weapon:
    if command.brawl:
        if command.brawl is Brawl.KICK:
            allowed = max(1, attacker.tempo.allotment // _ACTIONS_PER_KICK)
            draft.require(
                attacker.tempo.kicks < allowed,
                msg("{who} has no kick left in this round.", who=attacker.name),
            )
        name, strengths, damage_bonus = _BRAWLING[command.brawl]
        strength = strengths[table_column(attacker.build.size)]
        return Weapon(
            id=command.brawl.value, name=name, strength=strength, damage_bonus=damage_bonus
        )
    if command.weapon:
        return Catalog(msg("natural attack"), attacker.natural).find(command.weapon)
    held = attacker.wielded
    if held.kind is WeaponKind.LAUNCHER:
        raise IllegalError(
            msg(
                "{who} holds a weapon for shooting ({weapon}). Use “{shoot}” or “{equip}”, or "
                "attack so: {punch}.",
                who=attacker.name,
                weapon=held.name,
                shoot=Word("shoot"),
                equip=Word("equip"),
                punch=Brawl.PUNCH,
            )
        )
    if held.kind is WeaponKind.THROWN:
        return twin_of(held) or replace(
            held, kind=WeaponKind.MELEE, reach=UNARMED.reach, attack_number=None
        )
    return held


def is_crowded(fight: Fight, attacker: Fighter, target: Fighter) -> bool:
    """Whether six other attackers, at least as large as the target, leave no room for this one."""
    names = target.tempo.attackers
    if (
        len(names) < MOST_ATTACKERS
        or attacker.name in names
        or attacker.build.size < target.build.size
    ):
        return False
    others = (fight.fighters.get(name) for name in names)
    return (
        sum(f is not None and f.on_feet and f.build.size >= target.build.size for f in others)
        >= MOST_ATTACKERS
    )


def _close(draft: Draft, command: Attack, weapon: Weapon) -> Situation:
    """Without a map, the situation is as the game master gives it."""
    fight, attacker, target = draft.fight, draft[command.who], draft[command.target]
    draft.require(
        not is_crowded(fight, attacker, target),
        msg("{who} is surrounded by six attackers already.", who=target.name),
    )
    if (
        fight.world.rules.basic
        and target.prepared(Preparing.CIRCLE, attacker.name) + (not target.tempo.done)
        == ROUNDS_TO_CIRCLE
    ):
        draft.require(
            False, msg("{who} is circling round and out of reach in this round.", who=target.name)
        )
    step = movement.step_length(fight.world.rules) if command.step else 0
    if command.distance is not None:
        least, most = hex_combat.reach_of(weapon, fight.world.rules)
        draft.require(
            least - step <= max(1, command.distance) <= most + step,
            out_of_reach(command.distance, weapon.name, *weapon.reach),
        )
    close_in(draft, attacker.name, target.name, weapon.reach[-1], step)
    return Situation(distance=command.distance, rear=command.rear, cover=command.cover or 0)


def melee_modifiers(
    fight: Fight, attacker: Fighter, target: Fighter, situation: Situation, response: Response
) -> Explained:
    rules = fight.world.rules
    terms = NOTHING.plus(
        "load", load_penalty(attacker.build.encumbrance), when=rules.load_penalties
    )
    if response in (Response.MOTIONLESS, Response.HELPLESS):
        return terms
    size = melee_size_modifier(attacker.build.stature, target.build.stature)
    return terms.plus("size", size, when=rules.size_modifiers).plus(
        "rear", _BASIC_REAR_BONUS, when=rules.basic and situation.rear
    )


def _riposte(draft: Draft, weapon: Weapon, outcome: Attacked) -> None:
    """A fencer wounds the first to attack them in a round, if that attack misses."""
    attacker, fencer = draft[outcome.who], draft[outcome.target]
    lead = outcome.defense.value - outcome.attack.value
    if (
        fencer.profile.riposte
        and lead > 0
        and outcome.response in (Response.PARRY, Response.NONE)
        and not fencer.tempo.attackers
        and attacker.build.kind is Kind.HUMANOID
        and Size.A <= attacker.build.size <= Size.C
        and weapon.reach[-1] == fencer.wielded.reach[-1]
    ):
        harm = fencer.wielded.harm_to(attacker.build.vulnerability)
        wound = wounds.through_vulnerability(Explained.of("riposte", lead), attacker, harm)
        wounds.hurt(draft, attacker.name, wound, Cause.RIPOSTE, fencer.name)


def _record(draft: Draft, command: Attack) -> None:
    who, attackers = command.who, draft[command.target].tempo.attackers
    if who not in attackers and draft.fight.round_open:
        pace(draft, command.target, attackers=(*attackers, who))
    draft.note(who, target=command.target, blows=draft[who].blows + draft[who].fights_naturally)
    if command.brawl is Brawl.KICK:
        pace(draft, who, kicks=draft[who].tempo.kicks + 1)
        draft.emit(EffectBegan(who, _AFTER_KICK))


def feint(draft: Draft, command: Feint) -> None:
    """Give up one attack so that the next at this target rolls two dice."""
    who, target = command.who, draft[command.target]
    acting.act(draft, who, Activity.MELEE, attack=True)
    check_target(draft, who, target.name)
    if draft.fight.board and not draft[who].wielded.ranged:
        hex_combat.engage(draft, Attack(who=who, target=target.name), draft[who].wielded, None)
    is_fooled = target.build.kind is Kind.HUMANOID and target.weapon.id != UNARMED.id
    draft.require(is_fooled, msg("A feint works only on a humanoid with a weapon."))
    draft.note(who, windup=Windup(Preparing.FEINT, target.name))
    draft.emit(Did(who, Deed.FEINTED, target.name))


def circle(draft: Draft, command: Circle) -> None:
    """Circle the target. Two rounds of it earn the first blow of the third, from behind."""
    who, fight, target = command.who, draft.fight, draft[command.target]
    rounds = draft[who].prepared(Preparing.CIRCLE, target.name)
    draft.require(
        fight.world.rules.basic,
        msg("In the extended system, step round and attack with “{slot}”.", slot=Word("rear")),
    )
    draft.require(not fight.board, msg("On a map, walk round to the target's back."))
    acting.act(draft, who, Activity.MOVE, Activity.MELEE)
    check_target(draft, who, target.name)
    others = sum(enemy.name != who for enemy in fight.enemies(target))
    draft.require(others >= 2, msg("Two others must keep {who} busy.", who=target.name))
    draft.note(who, windup=Windup(Preparing.CIRCLE, target.name, rounds + 1))
    draft.emit(Did(who, Deed.CIRCLED, target.name))
