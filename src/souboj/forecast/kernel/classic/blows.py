"""A blow or a shot, with its dice in the order of `classic.combat.exchange`."""

from souboj.classic.combat.breaking_weapons import breaks, staff_is_at_risk
from souboj.classic.combat.contest import blow_damage, hits
from souboj.classic.combat.defense import magic_shield_bonus
from souboj.classic.combat.melee import MOST_ATTACKERS
from souboj.classic.combat.missiles import LEAST_RANGE, aim_modifier, range_modifier
from souboj.classic.sheet.vulnerability import scaled
from souboj.forecast.kernel.classic.bound import ABILITIES
from souboj.forecast.kernel.classic.conditions import end_on_attack
from souboj.forecast.kernel.classic.defense import is_fleeing, is_motionless, is_shielded, parries
from souboj.forecast.kernel.classic.state import (
    BITS_IN_WORD,
    Activity,
    Battle,
    Fighter,
    arm_of,
    matchup_of,
    model_of,
)
from souboj.forecast.kernel.classic.wounds import hurt, penalty_of
from souboj.forecast.kernel.dice import die, exploding
from souboj.forecast.kernel.effects import modifiers
from souboj.forecast.kernel.field import close_in, gap, is_able, is_fighting
from souboj.forecast.kernel.inlining import merged, not_inlined
from souboj.forecast.kernel.on_battle import note_harm
from souboj.forecast.kernel.state import NONE, Scope, at

_BIT_PRIME = 67
"""Each power of two in a word leaves a different remainder by it, which finds a bit's place."""
_REMAINDERS = {2**place % _BIT_PRIME: place for place in range(BITS_IN_WORD)}
_PLACE_OF_BIT = tuple(_REMAINDERS.get(remainder, 0) for remainder in range(_BIT_PRIME))


@merged
def attack(battle: Battle, attacker: Fighter, target: Fighter) -> None:
    arm = arm_of(battle, attacker)
    close_in(attacker, target, arm.reach)
    parried = parries(battle, target)
    bonus = _teamwork(battle, attacker, target) if attacker.has_partner else 0
    is_hit = _exchange(battle, attacker, target, bonus, parried)
    _test_weapons(battle, attacker, target, parried, is_hit)
    target.attackers += not _is_in_crowd(attacker, target)
    target.crowd[at(attacker.crowd_word)] |= attacker.crowd_bit
    attacker.target = target.index
    if battle.tables.arms[at(attacker.weapon)].rotation:
        attacker.blows += 1
        take_up(battle, attacker, attacker.weapon)


def shoot(battle: Battle, shooter: Fighter, target: Fighter, aimed: int) -> None:
    arm, rules = arm_of(battle, shooter), battle.rules
    bonus = range_modifier(
        max(LEAST_RANGE, gap(shooter, target)), arm.short_range, arm.medium_range
    )
    if not rules.basic:
        bonus += aim_modifier(aimed, rules.reloading, rules.aiming_limit)
    _exchange(battle, shooter, target, bonus, False)
    shooter.loaded, shooter.shot_round = False, battle.round
    if shooter.shots != NONE:
        shooter.shots -= 1
    if arm.thrown and shooter.shots == 0:
        _disarm(battle, shooter)


def take_up(battle: Battle, fighter: Fighter, weapon: int) -> None:
    rotation = battle.tables.arms[weapon].rotation
    fighter.weapon = weapon
    fighter.arm = weapon + fighter.blows % rotation if rotation > 1 else weapon


@not_inlined
def is_crowded(battle: Battle, attacker: Fighter, target: Fighter) -> bool:
    size = model_of(battle, target).size
    if _is_in_crowd(attacker, target) or model_of(battle, attacker).size < size:
        return False
    around = 0
    for word in range(battle.size // BITS_IN_WORD + 1):
        bits = target.crowd[at(word)]
        while bits:
            lowest = bits & -bits
            bits -= lowest
            other = battle.fighters[at(word * BITS_IN_WORD + _PLACE_OF_BIT[lowest % _BIT_PRIME])]
            around += (is_fighting(other) | other.in_clash) & (model_of(battle, other).size >= size)
    return around >= MOST_ATTACKERS


def _is_in_crowd(attacker: Fighter, target: Fighter) -> bool:
    return target.crowd[at(attacker.crowd_word)] & attacker.crowd_bit != 0


def _exchange(
    battle: Battle, attacker: Fighter, target: Fighter, bonus: int, parried: bool
) -> bool:
    numbers, arm = matchup_of(battle, attacker, target), arm_of(battle, attacker)
    has_traits = attacker.has_traits | target.has_traits
    if is_motionless(battle, target):
        offense, defense = numbers.attack_on_motionless, numbers.defense_motionless
    elif is_able(target):
        offense, defense = numbers.attack, numbers.defense_parrying if parried else numbers.defense
        defense += penalty_of(target)
        defense -= arm_of(battle, target).shield * is_fleeing(battle, target)
    else:
        offense, defense = numbers.attack, numbers.defense_downed + penalty_of(target)
    offense += bonus + penalty_of(attacker) + modifiers(battle, attacker, Scope.ATTACK)
    defense += magic_shield_bonus(arm.ranged) * is_shielded(attacker, target)
    defense += modifiers(battle, target, Scope.DEFENSE)
    thrown = exploding(battle, 6)
    offense += thrown
    defense += exploding(battle, 6)
    if has_traits:
        offense += _standing(battle, attacker, target, Scope.ATTACK, arm.slots)
        defense += _standing(
            battle, target, attacker, Scope.DEFENSE, arm_of(battle, target).at_hand
        )
        battle.use.has_roll, battle.use.roll = True, thrown
    is_hit, damage = hits(offense, defense, battle.rules.tie_hits), 0
    if is_hit:
        margin = offense - defense
        damage_bonus = numbers.damage_bonus + modifiers(battle, attacker, Scope.DAMAGE)
        damage_bonus -= modifiers(battle, target, Scope.PROTECTION)
        if has_traits:
            damage = _amended(battle, attacker, target, margin, damage_bonus)
        else:
            damage = blow_damage(margin, damage_bonus)
        if numbers.times != numbers.per:
            damage = scaled(damage, numbers.times, numbers.per)
        hurt(battle, target, damage)
    if has_traits:
        _after_blow(battle, attacker, target, is_hit, max(0, damage))
    return is_hit


def _standing(battle: Battle, fighter: Fighter, other: Fighter, scope: int, slots: int) -> int:
    return ABILITIES.standing(battle, fighter.index, other.index, scope, slots)


def _amended(battle: Battle, attacker: Fighter, target: Fighter, margin: int, bonus: int) -> int:
    bonus -= _standing(battle, target, attacker, Scope.PROTECTION, arm_of(battle, target).at_hand)
    slots, damage = arm_of(battle, attacker).slots, blow_damage(margin, bonus)
    return ABILITIES.amend(battle, attacker.index, target.index, slots, damage)


def _after_blow(
    battle: Battle, attacker: Fighter, target: Fighter, is_hit: bool, wound: int
) -> None:
    arm, battle.use.wound = arm_of(battle, attacker), wound
    if wound:
        note_harm(target, arm.harm)
    ABILITIES.after_blow(battle, attacker.index, target.index, arm.slots, is_hit)
    end_on_attack(battle, attacker)


@not_inlined
def _teamwork(battle: Battle, attacker: Fighter, target: Fighter) -> int:
    for index in range(battle.size):
        ally = battle.fighters[at(index)]
        is_partner = index == attacker.partner or ally.partner == attacker.index
        if is_partner and ally.target == target.index and (is_fighting(ally) or ally.in_clash):
            return 1
    return 0


def _test_weapons(
    battle: Battle, attacker: Fighter, target: Fighter, parried: bool, is_hit: bool
) -> None:
    rules, weapon, guard = battle.rules, arm_of(battle, attacker), arm_of(battle, target)
    if not weapon.brittle | (parried & (guard.brittle | guard.cuttable | guard.burning)):
        return
    if rules.weapon_breaking:
        if weapon.brittle:
            _test(battle, attacker, rules.smallsword_break_percent)
        if guard.brittle and parried:
            _test(battle, target, rules.smallsword_break_percent)
        elif guard.cuttable and staff_is_at_risk(parried, weapon.edged, is_hit):
            _test(battle, target, rules.staff_cut_percent)
    if guard.burning and parried:
        _break(battle, target)


def _test(battle: Battle, fighter: Fighter, percent: int) -> None:
    if not fighter.broken and breaks(die(battle, 100), percent):
        _break(battle, fighter)


@not_inlined
def _break(battle: Battle, fighter: Fighter) -> None:
    fighter.broken = fighter.in_clash and fighter.activity == Activity.MELEE
    if not fighter.broken:
        _disarm(battle, fighter)


def after_clash(battle: Battle, fighter: Fighter) -> None:
    if fighter.broken:
        fighter.broken = False
        _disarm(battle, fighter)


@not_inlined
def _disarm(battle: Battle, fighter: Fighter) -> None:
    take_up(battle, fighter, model_of(battle, fighter).bare_hands)
