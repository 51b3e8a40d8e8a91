"""BČ, ÚČ, ZZ and OČ, each with its terms.

A number given outright replaces what body, gear and skill make of it. The situation still adds.
"""

from collections.abc import Callable, Sequence

from souboj.core.explained import NOTHING, Explained
from souboj.plus.options import Defenseless, HeavyArmor, HeavyWeapon
from souboj.plus.round.actions import SPELLS, Action, action_terms
from souboj.plus.sheet import missing_strength, ranges, skills
from souboj.plus.sheet.build import Build
from souboj.plus.sheet.gear import Weapon
from souboj.plus.sheet.hands import Hands, Held
from souboj.plus.sheet.profile import Situation
from souboj.plus.sheet.scales import combine, half
from souboj.plus.sheet.wound_types import WoundType

SITUATION_KEYS = frozenset(
    {"action", "aim", "riding", "zoology", "distance", "past_range", "size", "exposed"}
)
"""Terms that are not on the sheet, and so are told in the log."""
_MOST_ROUNDS_AIMED = 3
_FLAT = -6
_TWO_HANDED_WOUNDS = 2


def cramped_length(length: int, room: int) -> int:
    """In a tight space, each point of length that does not fit hinders as much as it helped."""
    return min(length, 2 * room - length)


def size_modifier(target_size: int) -> int:
    """What the target's size adds to a shot."""
    return half(target_size)


def _given(held: Held, key: str) -> Explained | None:
    own = dict(held.weapon.own_numbers)
    return Explained.of("given", own[key]) if key in own else None


def _skill(build: Build, held: Held, by_rank: Sequence[int]) -> Explained:
    if held.weapon.natural:
        return NOTHING
    own = build.profile.skills
    terms = NOTHING.plus("skill", by_rank[own.rank(held.weapon.category)])
    return terms.plus(
        "two_weapons",
        by_rank[own.two_weapons],
        when=held.paired and held.weapon.attack_kind != "shooting",
    )


def _heavy_armor(build: Build, penalty: Callable[[int], int]) -> Explained:
    """The primer's way with armor that is too heavy; the book's lowers agility instead."""
    if build.rules.heavy_armor is not HeavyArmor.NUMBERS:
        return NOTHING
    return NOTHING.plus(
        "heavy_armor",
        sum(penalty(build.armor_lack(piece)) for piece in (build.armor, build.helmet)),
    )


def _riding(build: Build, situation: Situation) -> Explained:
    is_mounted = situation.mounted or build.profile.mounted
    return NOTHING.plus("riding", skills.RIDING[build.profile.skills.riding], when=is_mounted)


def _zoology(build: Build, situation: Situation) -> Explained:
    return NOTHING.plus("zoology", build.profile.skills.zoology, when=situation.target_is_animal)


def fight_number(build: Build, hands: Hands, situation: Situation) -> Explained:
    profile, weapon = build.profile, hands.main.weapon
    is_casting = any(action in SPELLS for action in situation.actions)
    length = weapon.length if weapon.is_staff or not is_casting else 0
    number = _with_spell(build, hands.main, length) if is_casting else _with_weapon(build, hands)
    room = build.rules.tight_space if profile.tight_space is None else profile.tight_space
    cramped = 0 if room is None else cramped_length(length, room) - length
    return (
        number.plus("tight_space", cramped)
        + action_terms(situation.actions, "fight_number")
        + _riding(build, situation)
    )


def _with_spell(build: Build, main: Held, staff: int) -> Explained:
    """The fight number for casting. If Boj is not known, the BČ that is given stands."""
    is_known = build.profession or build.profile.fight is not None
    given = None if is_known else _given(main, "fight_number")
    return given or Explained.of("fight", build.fight.value).plus("length", staff)


def _with_weapon(build: Build, hands: Hands) -> Explained:
    profile, main = build.profile, hands.main
    weapon, own = main.weapon, profile.skills
    shields = [held.weapon for held in (main, hands.shield) if held and held.weapon.is_shield]
    shield_lack = hands.shield.lack(profile.strength) if hands.shield else 0
    return _given(main, "fight_number") or (
        Explained.of("fight", build.fight.value)
        .plus("length", weapon.length)
        .plus(
            "missing_strength",
            missing_strength.on_fight_number(main.lack(profile.strength), weapon.ranged),
        )
        .plus("heavy_shield", missing_strength.on_fight_number(shield_lack, False))
        .plus(
            "restriction",
            sum(
                skills.restriction(piece.restriction, own.armor)
                for piece in (build.armor, build.helmet)
            ),
        )
        .plus(
            "shield_restriction",
            sum(skills.restriction(shield.restriction, own.shield) for shield in shields),
        )
        + _skill(build, main, skills.FIGHT_NUMBER)
        + _heavy_armor(build, lambda lack: missing_strength.on_fight_number(lack, False))
    )


def attack_number(build: Build, held: Held, situation: Situation) -> Explained:
    weapon = build.loaded(held.weapon)
    base = "shooting" if weapon.attack_kind == "shooting" else "attack"
    number = _given(held, "attack_number") or (
        Explained.of(f"base_{base}", getattr(build, base))
        .plus("offensiveness", weapon.offensiveness)
        .plus(
            "missing_strength", missing_strength.on_attack_number(held.lack(build.profile.strength))
        )
        + _skill(build, held, skills.ATTACK_NUMBER)
        + _heavy_armor(build, missing_strength.on_attack_number)
    )
    aimed = (
        min(situation.rounds_aimed, _MOST_ROUNDS_AIMED)
        if Action.AIMED_SHOT in situation.actions
        else 0
    )
    number = number.plus("aim", aimed) + action_terms(situation.actions, "attack_number")
    number += _riding(build, situation) + _zoology(build, situation)
    if not weapon.ranged:
        return number
    if situation.distance is not None:
        number += ranges.distance_terms(build, held, situation.distance)
    return number.plus("size", size_modifier(situation.target_size))


def _force(weapon: Weapon, strength: int) -> Explained:
    """Strength adds nothing to a creature's psychic touch."""
    if weapon.natural and weapon.wound_type is WoundType.PSYCHIC:
        return Explained.of("weapon", weapon.wounds)
    return Explained.of(
        "strength_and_weapon", combine(strength, weapon.wounds), f"{strength} ⊕ {weapon.wounds}"
    )


def base_of_wounds(build: Build, held: Held, situation: Situation) -> Explained:
    weapon, own = build.loaded(held.weapon), build.profile.strength
    number = _given(held, "base_of_wounds") or (
        _force(weapon, held.wounding_strength(own))
        .plus("two_hands", _TWO_HANDED_WOUNDS, when=held.is_doubled)
        .plus("missing_strength", missing_strength.on_base_of_wounds(held.lack(own)))
        + _skill(build, held, skills.BASE_OF_WOUNDS)
        + _heavy_armor(build, missing_strength.on_base_of_wounds)
    )
    is_flat = Action.FLAT_ATTACK in situation.actions and weapon.wound_type is not WoundType.CRUSH
    number = number.plus("action", _FLAT, Action.FLAT_ATTACK.value, when=is_flat)
    return number + action_terms(situation.actions, "base_of_wounds") + _zoology(build, situation)


def _weight(build: Build, held: Held) -> int:
    return missing_strength.on_defense_number(held.lack(build.profile.strength))


def _bare_defense(build: Build, hands: Hands) -> Explained:
    """OČ without cover. If heavy weapons lower it, the heavier melee weapon in hand counts."""
    given = build.profile.defense_number
    number = Explained.of(*(("base_defense", build.defense) if given is None else ("given", given)))
    if build.rules.heavy_weapon is HeavyWeapon.PARRY:
        return number
    melee = (held for held in hands.weapons if not (held.weapon.ranged or held.weapon.is_shield))
    return number.plus("missing_strength", min((_weight(build, h) for h in melee), default=0))


def _in_situation(number: Explained, build: Build, situation: Situation) -> Explained:
    return number + action_terms(situation.actions, "defense_number") + _riding(build, situation)


def dodge(build: Build, hands: Hands, situation: Situation) -> Explained:
    given = build.profile.defense_number
    number = _bare_defense(build, hands) if given is None else Explained.of("given", given)
    return _in_situation(number, build, situation)


def _covered(build: Build, hands: Hands, held: Held) -> Explained:
    number = _bare_defense(build, hands).plus("weapon_cover", held.weapon.cover)
    if held.weapon.is_shield or build.rules.heavy_weapon is HeavyWeapon.PARRY:
        number = number.plus("missing_strength", _weight(build, held))
    if held.weapon.is_shield:
        return number.plus("skill", skills.SHIELD_COVER[build.profile.skills.shield])
    return number + _skill(build, held, skills.COVER)


def parry(build: Build, hands: Hands, held: Held, situation: Situation) -> Explained:
    number = _given(held, "defense_number_with_weapon") or _covered(build, hands, held)
    return _in_situation(number, build, situation) + _zoology(build, situation)


def block(build: Build, hands: Hands, situation: Situation) -> Explained:
    """OČ with the shield. The fighter must have one."""
    assert hands.blocker
    given = build.profile.defense_number_with_shield
    number = (
        _covered(build, hands, hands.blocker) if given is None else Explained.of("given", given)
    )
    return _in_situation(number, build, situation) + _zoology(build, situation)


def against_shooting(build: Build, hands: Hands, situation: Situation) -> Explained:
    if (given := build.profile.defense_number_vs_shooting) is not None:
        return _in_situation(Explained.of("given", given), build, situation)
    return (block if hands.shield else dodge)(build, hands, situation)


def when_defenseless(build: Build, total: Explained) -> Explained:
    """What is left of the defense of one who is helpless, or surprised from behind."""
    return total.then("defenseless", 0) if build.rules.defenseless is Defenseless.ZERO else total


def passive_cover(build: Build, hands: Hands, situation: Situation) -> Explained:
    """A shield in the way of a shot: its whole cover, but no more than a block would give."""
    number = dodge(build, hands, situation).plus(
        "weapon_cover", hands.shield.weapon.cover if hands.shield else 0
    )
    active = against_shooting(build, hands, situation)
    return number if number.value < active.value else active
