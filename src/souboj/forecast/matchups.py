"""All that two classic sheets add to a blow between them, summed up once by the rules."""

from dataclasses import dataclass, replace

from souboj.classic.combat import class_bonuses
from souboj.classic.combat.defense import defense_terms, fixed_response
from souboj.classic.combat.exchange import attack_terms
from souboj.classic.combat.melee import melee_modifiers
from souboj.classic.combat.missiles import size_terms
from souboj.classic.combat.situation import Situation
from souboj.classic.events import Response
from souboj.classic.fighter import Fight, Fighter, Tempo
from souboj.classic.sheet.profile import Profile
from souboj.core.fight import Status

_FACE_TO_FACE = Situation()


@dataclass(frozen=True, kw_only=True)
class Matchup:
    """The numbers of a blow, without what changes in a fight: wounds, effects, range and so on."""

    attack: int
    attack_on_motionless: int
    defense: int
    defense_parrying: int
    defense_motionless: int
    defense_downed: int
    damage_bonus: int
    times: int
    per: int
    """`times` / `per` is the target's vulnerability to the weapon."""


def given_life(profile: Profile) -> int | None:
    """The life that the sheet gives at the start, or None if it is to be full."""
    now = profile.now
    return profile.current_life if now is None or now.life is None else now.life


def at_rest(fighter: Fighter) -> Fighter:
    """The fighter unhurt and with no effects: nothing but the sheet and the weapons."""
    return replace(
        fighter,
        status=Status.FIGHTING,
        life=fighter.max_life,
        effects=(),
        surprised=False,
        tempo=Tempo(),
        gone_after=None,
    )


def matchup(fight: Fight, attacker: Fighter, target: Fighter) -> Matchup:
    """The matchup of two fighters `at_rest`, for the weapon that the attacker wields."""
    alone, rules, weapon = replace(fight, fighters={}), fight.world.rules, attacker.wielded
    unparried = Response.OPEN if weapon.ranged else fixed_response(rules, target) or Response.NONE

    def attack(response: Response) -> int:
        modifiers = (
            size_terms(rules, target, response)
            if weapon.ranged
            else melee_modifiers(alone, attacker, target, _FACE_TO_FACE, response)
        )
        return attack_terms(alone, attacker, target, weapon, modifiers).value

    def defense(response: Response) -> int:
        return defense_terms(alone, attacker, target, weapon, _FACE_TO_FACE, response).value

    times, per = weapon.factor_for(target.build.vulnerability)
    return Matchup(
        attack=attack(unparried),
        attack_on_motionless=attack(Response.MOTIONLESS),
        defense=defense(unparried),
        defense_parrying=defense(Response.PARRY),
        defense_motionless=defense(Response.MOTIONLESS),
        defense_downed=defense(Response.DOWNED),
        damage_bonus=weapon.damage_bonus + class_bonuses.on_damage(attacker, target, weapon).value,
        times=times,
        per=per,
    )
