"""One exchange, in melee or with a missile: attack against defense, and the damage.

Dice are drawn in this order: attack, defense, whatever changes the wound, whatever the wound sets
off, abilities, breakage.
"""

from dataclasses import dataclass

from souboj.abilities import at_table
from souboj.abilities.record import Ending
from souboj.abilities.using import require_nerve
from souboj.classic.combat import class_bonuses
from souboj.classic.combat.contest import OPEN_D6, blow_damage, hits
from souboj.classic.combat.defense import defense_terms, invisibility_penalty
from souboj.classic.combat.situation import Situation
from souboj.classic.commands import Strike
from souboj.classic.events import Attacked, Cause, Response
from souboj.classic.fighter import Draft, Fight, Fighter
from souboj.classic.harm import conditions, wounds
from souboj.classic.magic.bound import ABILITIES
from souboj.classic.sheet.enchantment import bane_bonus
from souboj.classic.sheet.gear import Weapon
from souboj.classic.sheet.load import fatigue_penalty
from souboj.classic.sheet.numbers import attack_number, flight_bonus
from souboj.core.effects import Scope, State
from souboj.core.explained import Explained
from souboj.core.rules import require_target
from souboj.dice.expression import Style, simple
from souboj.messages import msg

FEINT_DICE = simple(2, 6, style=Style.EXPLODING)
_HIGHEST_CHARACTER_MULTIPLIER = 9


@dataclass(frozen=True, kw_only=True, slots=True)
class Blow:
    weapon: Weapon
    situation: Situation
    response: Response
    modifiers: Explained
    """What only this kind of attack adds: size, range, aim and the like."""
    feinted: bool = False
    backstab: bool = False
    subdual: bool = False


def helpless_multiplier(level: int, is_creature: bool) -> int:
    return level if is_creature else min(level, _HIGHEST_CHARACTER_MULTIPLIER)


def check_target(draft: Draft, who: str, name: str) -> None:
    attacker, target = draft[who], draft[name]
    require_target(draft, who, name)
    require_nerve(draft, who)
    if target.has(State.UNSEEN) and target.on_feet and draft.fight.world.rules.basic:
        draft.require(
            name in attacker.tempo.attackers,
            msg(
                "{who} is unseen, and can be struck only in a round in which it has attacked.",
                who=name,
            ),
        )


def exchange(draft: Draft, command: Strike, blow: Blow) -> Attacked:
    fight, who = draft.fight, command.who
    attacker, target = draft[who], draft[command.target]
    blindness = invisibility_penalty(target, basic=fight.world.rules.basic)
    # A weapon that is thrown out of the hand is still the one that was held.
    weapons = (
        (blow.weapon, attacker.weapon) if blow.weapon.id == attacker.weapon.twin else (blow.weapon,)
    )
    abilities = at_table.Blow(ABILITIES, draft, who, target.name, weapons)
    on_attack = attack_terms(fight, attacker, target, blow.weapon, blow.modifiers)
    on_attack += abilities.on_attack()
    on_attack = on_attack.plus("invisible_enemy", blindness).plus("bonus", command.bonus)
    on_defense = defense_terms(fight, attacker, target, blow.weapon, blow.situation, blow.response)
    on_defense += abilities.on_defense(target.name)
    with draft.together():
        attack = draft.roll("attack", who, FEINT_DICE if blow.feinted else OPEN_D6, on_attack)
        defense = draft.roll("defense", target.name, OPEN_D6, on_defense)

    abilities.rolled(attack)
    damage = None
    if hits(attack.value, defense.value, fight.world.rules.tie_hits):
        # Invisibility decides whether a blow lands, not how hard.
        margin = Explained.of("margin", attack.value - defense.value).plus(
            "invisible_enemy", -blindness
        )
        damage = _damage(draft, attacker, target, blow, margin, abilities)
    event = Attacked(
        who=who,
        target=target.name,
        weapon=blow.weapon.name,
        distance=blow.situation.distance if blow.weapon.ranged else None,
        response=blow.response,
        attack=attack,
        defense=defense,
        damage=damage,
    )
    draft.emit(event)
    if damage is not None:
        abilities.name_amendments()
        _land(draft, who, target.name, blow, damage)
    wound = max(0, damage.value) if damage and not blow.subdual else 0
    abilities.ended(is_hit=damage is not None, wound=wound, harm=blow.weapon.harm)
    conditions.end_on(draft, who, Ending.ATTACK)
    return event


def attack_terms(
    fight: Fight, attacker: Fighter, target: Fighter, weapon: Weapon, modifiers: Explained
) -> Explained:
    number = attack_number(attacker.build, weapon).value
    terms = (
        Explained.of("attack_number", number)
        + modifiers
        + class_bonuses.on_attack(fight, attacker, target, weapon)
    )
    is_doomed = target.build.kind in weapon.bane
    terms = terms.plus("bane", bane_bonus(weapon.plus), when=is_doomed)
    terms = terms.plus("flight", flight_bonus(attacker.build, target.build))
    terms = terms.plus("wounds", wounds.penalty_of(attacker, fight.world.rules))
    return terms.plus("fatigue", fatigue_penalty(number, attacker.build.fatigue))


def _damage(
    draft: Draft,
    attacker: Fighter,
    target: Fighter,
    blow: Blow,
    margin: Explained,
    abilities: at_table.Blow,
) -> Explained:
    margin = margin.then("backstab", margin.value * (1 + blow.backstab), "2")
    damage = (
        margin.plus("damage_bonus", blow.weapon.damage_bonus)
        + class_bonuses.on_damage(attacker, target, blow.weapon)
        + draft.modifiers(attacker.name, Scope.DAMAGE)
        + abilities.protection()
    )
    damage = damage.then("minimum", blow_damage(margin.value, damage.value - margin.value))
    damage = abilities.amended(damage)
    damage = damage.then("minimum", max(0, damage.value))
    if blow.response is Response.HELPLESS:
        multiplier = helpless_multiplier(target.build.level, target.build.is_creature)
        damage = damage.then("helpless", damage.value * multiplier, str(multiplier))
    if target.has(State.WEAPONPROOF):
        return damage.then("ward", 0)
    harm = blow.weapon.harm_to(target.build.vulnerability)
    return wounds.through_vulnerability(damage, target, harm)


def _land(draft: Draft, who: str, target: str, blow: Blow, damage: Explained) -> None:
    if draft[target].invisible:
        draft.note(who, last_hits={**draft[who].last_hits, target: draft.fight.round})
    if blow.subdual:
        wounds.subdue(draft, target, damage.value)
    else:
        wounds.hurt(draft, target, damage, Cause.BLOW, who)
