"""What a profession adds to one exchange."""

from souboj.classic.events import Response
from souboj.classic.fighter import Fight, Fighter
from souboj.classic.sheet.attributes import bonus, doubled_bonus
from souboj.classic.sheet.features import Feature
from souboj.classic.sheet.gear import UNARMED, Trait, Weapon, WeaponKind, is_short_blade
from souboj.classic.sheet.kinds import Kind
from souboj.classic.sheet.size import Size
from souboj.core.effects import State
from souboj.core.explained import NOTHING, Explained
from souboj.text import fold

# In the order of `Stance`.
_STANCE_ATTACK = (0, 1, -2, 2, -4)
_STANCE_DEFENSE = (0, -2, 1, -4, 2)


def on_attack(fight: Fight, attacker: Fighter, target: Fighter, weapon: Weapon) -> Explained:
    terms = NOTHING.plus("precision", weapon.precision).plus("ranger", _ranger(attacker, target))
    terms = terms.plus("thief", _thief(attacker, weapon))
    if weapon.ranged:
        return terms
    strength = bonus(attacker.profile.strength)
    rages = attacker.has(State.RAGING) and weapon.kind is not WeaponKind.NATURAL
    return (
        terms.plus("fighter", _fighter(attacker), when=target.build.size >= Size.C)
        .plus("fencer", _fencer(attacker, target), when=Trait.BLADE in weapon.traits)
        .plus("teamwork", _teamwork(fight, attacker, target))
        .plus("stance", _STANCE_ATTACK[attacker.profile.stance])
        .plus("berserk", doubled_bonus(strength) - strength, when=rages)
    )


def on_damage(attacker: Fighter, target: Fighter, weapon: Weapon) -> Explained:
    applies = not weapon.ranged and target.build.size <= Size.B
    return NOTHING.plus("fighter", _fighter(attacker), when=applies)


def on_defense(
    defender: Fighter, attacker: Fighter, weapon: Weapon, response: Response
) -> Explained:
    terms = NOTHING.plus("ranger", _ranger(defender, attacker))
    terms = terms.plus("strider", defender.build.rank(Feature.EVASION))
    if weapon.ranged:
        return terms
    is_fended = response is Response.PARRY and attacker.build.kind is Kind.HUMANOID
    terms = terms.plus("thief", bare_parry(defender), when=is_fended)
    return terms.plus("fencer", _fencer(defender, attacker)).plus(
        "stance", _STANCE_DEFENSE[defender.profile.stance]
    )


def bare_parry(fighter: Fighter) -> int:
    """What a robber adds to a parry with empty hands."""
    is_bare = fighter.wielded.id == UNARMED.id and not fighter.profile.shield
    return fighter.build.rank(Feature.BARE_PARRY) if is_bare else 0


def _ranger(fighter: Fighter, opponent: Fighter) -> int:
    if not (fighter.build.has(Feature.ANIMAL_LORE) and opponent.build.kind is Kind.ANIMAL):
        return 0
    is_dim = opponent.profile.intelligence == 1
    return 1 + (fighter.build.rank(Feature.DIM_ANIMAL_LORE) if is_dim else 0)


def _thief(fighter: Fighter, weapon: Weapon) -> int:
    if weapon.kind is WeaponKind.THROWN:
        return fighter.build.rank(Feature.THROWING)
    return fighter.build.rank(Feature.SHORT_BLADES) if is_short_blade(weapon) else 0


def _fighter(fighter: Fighter) -> int:
    return fighter.build.rank(Feature.HEAVY_BLOWS)


def _fencer(fighter: Fighter, opponent: Fighter) -> int:
    is_duel = (
        opponent.build.kind is Kind.HUMANOID
        and Trait.BLADE in fighter.weapon.traits & opponent.weapon.traits
    )
    return fighter.build.rank(Feature.FENCING) if is_duel else 0


def _teamwork(fight: Fight, attacker: Fighter, target: Fighter) -> int:
    """+1 for a warrior whose training partner last struck at the same target."""
    if not attacker.build.has(Feature.TEAMWORK):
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
