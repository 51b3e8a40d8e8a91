"""What a profession adds to one exchange."""

from souboj.classic.fighter import Fight, Fighter
from souboj.classic.sheet.attributes import bonus, doubled_bonus
from souboj.classic.sheet.gear import Trait, Weapon, WeaponKind
from souboj.classic.sheet.kinds import Kind
from souboj.classic.sheet.professions import SPECIALIST_LEVEL
from souboj.classic.sheet.size import Size
from souboj.core.effects import State
from souboj.core.explained import NOTHING, Explained
from souboj.text import fold

# By stance: normal, offensive, defensive.
_STANCE_ATTACK = (0, 1, -2)
_STANCE_DEFENSE = (0, -2, 1)


def fighter_bonus(level: int) -> int:
    return int(level >= SPECIALIST_LEVEL) + int(level >= 10)


def fencer_bonus(level: int) -> int:
    return fighter_bonus(level) + int(level >= 16) + int(level >= 27)


def on_attack(fight: Fight, attacker: Fighter, target: Fighter, weapon: Weapon) -> Explained:
    terms = NOTHING.plus("precision", weapon.precision).plus("ranger", _ranger(attacker, target))
    if weapon.ranged:
        return terms
    strength = bonus(attacker.profile.strength)
    rages = attacker.has(State.RAGING) and weapon.kind is not WeaponKind.NATURAL
    return (
        terms.plus("fighter", _fighter(attacker) * (target.build.size >= Size.C))
        .plus("fencer", _fencer(attacker, target) * (Trait.BLADE in weapon.traits))
        .plus("teamwork", _teamwork(fight, attacker, target))
        .plus("stance", _STANCE_ATTACK[attacker.profile.stance])
        .plus("berserk", (doubled_bonus(strength) - strength) * rages)
    )


def on_damage(attacker: Fighter, target: Fighter, weapon: Weapon) -> Explained:
    applies = not weapon.ranged and target.build.size <= Size.B
    return NOTHING.plus("fighter", _fighter(attacker) * applies)


def on_defense(defender: Fighter, attacker: Fighter, weapon: Weapon) -> Explained:
    terms = NOTHING.plus("ranger", _ranger(defender, attacker))
    if weapon.ranged:
        return terms
    return terms.plus("fencer", _fencer(defender, attacker)).plus(
        "stance", _STANCE_DEFENSE[defender.profile.stance]
    )


def _ranger(fighter: Fighter, opponent: Fighter) -> int:
    return int(fighter.build.is_a("ranger") and opponent.build.kind is Kind.ANIMAL)


def _fighter(fighter: Fighter) -> int:
    return fighter_bonus(fighter.build.level) if fighter.build.is_a("fighter") else 0


def _fencer(fighter: Fighter, opponent: Fighter) -> int:
    is_duel = (
        fighter.build.is_a("fencer")
        and opponent.build.kind is Kind.HUMANOID
        and Trait.BLADE in fighter.weapon.traits & opponent.weapon.traits
    )
    return fencer_bonus(fighter.build.level) if is_duel else 0


def _teamwork(fight: Fight, attacker: Fighter, target: Fighter) -> int:
    """Warriors who trained together, while the other's last blow was at this target."""
    if not attacker.build.is_a("warrior"):
        return 0
    return int(
        any(
            ally.target == target.name and ally.on_feet and are_partners(attacker, ally)
            for ally in fight.allies(attacker)
        )
    )


def are_partners(one: Fighter, other: Fighter) -> bool:
    pairs = ((one, other), (other, one))
    return one.name != other.name and any(
        fold(a.profile.partner or "") == fold(b.name) for a, b in pairs
    )
