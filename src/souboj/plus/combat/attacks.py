"""One attack, in melee or at range, up to the hit.

Dice are drawn in this order: attack, defense, the wound's die, whatever changes the wound, pain,
abilities, breakage, a finta's aftermath.
"""

from collections.abc import Sequence
from dataclasses import replace

from souboj.abilities.at_table import Blow
from souboj.abilities.record import Ending
from souboj.abilities.using import require_nerve
from souboj.core.catalog import Catalog
from souboj.core.events import Did, WeaponTested
from souboj.core.ground import gap
from souboj.core.hexmap.moves import require_at_hand
from souboj.core.rules import close_in, out_of_range, require_target
from souboj.core.views import Meters
from souboj.dice.expression import PERCENT
from souboj.errors import IllegalError
from souboj.messages import Word, msg
from souboj.plus.combat import defense, equipment, finty, hex_combat, hits
from souboj.plus.combat.shooting import check_shot, shot_distance, spend_shot
from souboj.plus.commands import Shoot, Strike
from souboj.plus.events import Attacked, Deed, Response
from souboj.plus.fighter import Draft, Fighter
from souboj.plus.harm import conditions
from souboj.plus.harm.wounds import OPEN_2D6
from souboj.plus.magic.bound import ABILITIES
from souboj.plus.round import turns
from souboj.plus.round.actions import Action, forbidding
from souboj.plus.sheet import numbers
from souboj.plus.sheet.gear import HAND, WEAPONS, Category, Grip
from souboj.plus.sheet.hands import Held, check_weight, reach
from souboj.plus.sheet.profile import Situation


def strike(draft: Draft, command: Strike) -> None:
    who, shot = command.who, isinstance(command, Shoot)
    attacker, target = draft[who], draft[command.target]
    held = weapon_for(attacker, command)
    _check_attack(draft, attacker, held)
    require_target(draft, who, target.name)
    finty.require_advantage(draft, who, target.name, held.weapon)
    if command.aim and command.aim not in (parts := hits.parts_of(target)):
        raise IllegalError(msg("{who} has no such part.", who=target.name), choices=parts)
    if command.step or command.via:
        hex_combat.step_in(draft, command, reach(held.weapon.length))
    if draft.fight.board:
        command = hex_combat.situated(draft, command, held.weapon, reach(held.weapon.length))
    situation = attacker.situation(target)
    if shot:
        situation = replace(
            situation, distance=command.distance or shot_distance(draft.fight, attacker, target)
        )
        check_shot(draft, attacker, held, situation)
    else:
        _close(draft, command, held)
    if draft.fight.round_open:
        turns.pace(draft, who, done=True, struck_with=held.grip)
        turns.pace(draft, target.name, attackers=target.tempo.attackers + 1)

    blow = Blow(ABILITIES, draft, who, target.name, (held.weapon,))
    if attacker.profile.swarm:
        hits.swarm_over(draft, command, held, situation, blow)
        _surround(draft, command, held, situation)
    else:
        _exchange(draft, command, held, situation, blow)
    conditions.end_on(draft, who, Ending.ATTACK)
    finty.follow_through(draft, who, target.name, held.weapon)
    if shot:
        spend_shot(draft, who, held)


def _surround(draft: Draft, command: Strike, held: Held, situation: Situation) -> None:
    """A swarm also attacks the other enemies next to it, as many as it is large enough for."""
    swarm = draft[command.who]
    near = (e.name for e in draft.fight.enemies(swarm) if gap(swarm, e) <= 1)
    for name in [name for name in near if name != command.target][: swarm.profile.surrounds - 1]:
        blow = Blow(ABILITIES, draft, swarm.name, name, (held.weapon,))
        beside = replace(situation, target_is_animal=draft[name].profile.animal)
        hits.swarm_over(draft, replace(command, target=name), held, beside, blow)


def weapon_for(attacker: Fighter, command: Strike) -> Held:
    hands, shot = attacker.hands, isinstance(command, Shoot)
    choices = sorted(hands.weapons, key=lambda held: held.grip in attacker.tempo.forfeited)
    if command.weapon:
        choices = [_named(attacker, command.weapon, choices)]
    for held in choices:
        if held.weapon.ranged == shot:
            return held
    if shot:
        raise IllegalError(msg("{who} holds nothing to shoot or throw.", who=attacker.name))
    raise IllegalError(
        msg(
            "{who} holds a weapon for shooting ({weapon}). Use “{shoot}” or “{equip}”, or attack "
            "so: {punch}.",
            who=attacker.name,
            weapon=choices[0].weapon.name,
            shoot=Word("shoot"),
            equip=Word("equip"),
            punch=msg("{key} {value}", key=Word("with"), value=HAND.name),
        )
    )


def at_hand(attacker: Fighter, weapons: Sequence[Held]) -> dict[str, Held]:
    """What can strike, by id: `weapons` (the first of two alike), the shield, and body parts."""
    shield = attacker.hands.shield
    worn = (weapon for weapon in attacker.spare if weapon.category is Category.UNARMED)
    limbs = (Held(w, Grip.MAIN_HAND) for w in (*attacker.natural, HAND, WEAPONS["leg"], *worn))
    return {held.weapon.id: held for held in (*limbs, shield, *reversed(weapons)) if held}


def _named(attacker: Fighter, name: str, weapons: list[Held]) -> Held:
    shield, ready = attacker.hands.shield, at_hand(attacker, weapons)
    aliases = dict.fromkeys(("shield", "štít", "štítem"), shield.weapon.id) if shield else {}
    catalog = Catalog(msg("weapon at hand"), (held.weapon for held in ready.values()), aliases)
    return ready[catalog.find(name).id]


def _check_attack(draft: Draft, attacker: Fighter, held: Held) -> None:
    who = attacker.name
    draft.require(
        held.grip not in attacker.tempo.forfeited,
        msg("{who} has parried with this weapon, and so lost the attack.", who=who),
    )
    draft.forbid(forbidding(attacker.actions, held.weapon.attack_kind))
    turns.require_turn(draft, who)
    require_nerve(draft, who)
    check_weight(held.weapon.name, held.lack(attacker.profile.strength))


def _close(draft: Draft, command: Strike, held: Held) -> None:
    attacker, target = draft[command.who], draft[command.target]
    if Action.DIVE in target.actions and not attacker.profile.flying:
        _meet_dive(draft, attacker, target)
    draft.require(
        _is_guarded(draft, attacker, target),
        msg(
            "{who} was struck in the dive, so its target is within the reach of: {names}.",
            who=attacker.name,
            names=attacker.tempo.met_by,
        ),
    )
    most = Meters(max(100, 50 * held.weapon.length))
    if command.distance:
        draft.require(
            command.distance.centimeters <= most.centimeters,
            out_of_range(command.distance, held.weapon.name, most),
        )
    if not draft.fight.board:
        close_in(draft, attacker.name, target.name, reach(held.weapon.length))


def _meet_dive(draft: Draft, attacker: Fighter, diver: Fighter) -> None:
    """Strike at a diver, which needs advantage. The dive must then end in the striker's reach."""
    draft.require(
        turns.advantage(attacker, diver) > 0,
        msg("{who} is diving, and can be struck only with advantage.", who=diver.name),
    )
    turns.pace(draft, diver.name, met_by=(*diver.tempo.met_by, attacker.name))


def _is_guarded(draft: Draft, diver: Fighter, target: Fighter) -> bool:
    """Whether the target is within the reach of all who have struck at the diver."""
    guards = (f for f in draft.fight.fighters.values() if f.name in diver.tempo.met_by)
    return all(gap(f, target) <= reach(f.hands.main.weapon.length) for f in guards)


def _defender(draft: Draft, command: Strike) -> Fighter:
    if command.protector is None:
        return draft[command.target]
    turns.require_declared(draft, command.protector, Action.COVER_OF_ALLY)
    draft.require(
        draft[command.protector].able, msg("{who} cannot defend actively.", who=command.protector)
    )
    require_at_hand(draft, command.protector, command.target)
    draft.emit(Did(command.protector, Deed.COVERED, command.target))
    return draft[command.protector]


def _exchange(draft: Draft, command: Strike, held: Held, situation: Situation, blow: Blow) -> None:
    who, attacker, defender = command.who, draft[command.who], _defender(draft, command)
    guard = defense.respond(draft, command, defender, shot=held.weapon.ranged)
    on_attack = numbers.attack_number(attacker.build, held, situation).folded(
        "attack_number", numbers.SITUATION_KEYS
    )
    on_attack = (on_attack + attacker.hindrance).plus("bonus", command.bonus) + blow.on_attack()
    on_defense = guard.number.folded("defense_number", numbers.SITUATION_KEYS) + blow.on_defense(
        defender.name
    )
    if guard.is_defenseless:
        on_defense = numbers.when_defenseless(defender.build, on_defense)
    on_defense = on_defense.plus("cover", command.cover or 0)
    with draft.together():
        attack = draft.roll("attack", who, OPEN_2D6, on_attack)
        total = on_defense
        if guard.response is not Response.NONE:
            total = draft.roll("defense", defender.name, OPEN_2D6, on_defense + defender.hindrance)

    blow.rolled(attack)
    exposure = attack.value - total.value
    draft.emit(
        Attacked(
            who=who,
            target=defender.name,
            weapon=held.weapon.name,
            distance=situation.distance,
            response=guard.response,
            attack=attack,
            defense=total,
            hit=exposure > 0,
        )
    )
    if exposure > 0:
        hits.land(draft, command, held, situation, exposure, blow)
    else:
        blow.ended(is_hit=False)
    if guard.response is Response.PARRY and guard.held and guard.held.weapon.ranged:
        roll = draft.roll("break", defender.name, PERCENT).value
        draft.emit(
            WeaponTested(
                defender.name, guard.held.weapon.name, roll, command.chance, roll <= command.chance
            )
        )
        if roll <= command.chance:
            equipment.lose(draft, defender.name, guard.held)
