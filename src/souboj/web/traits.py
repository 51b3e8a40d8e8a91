"""What a stat block says of a fighter beside its combat numbers, by the keys of each edition."""

from souboj.classic import fighter as classic
from souboj.classic.reports import is_shown
from souboj.classic.sheet.vulnerability import Harm, Vulnerability, factor_text
from souboj.core.views import Row
from souboj.language.labels import LABELS, label
from souboj.language.values import key_word
from souboj.messages import Message, msg
from souboj.plus import fighter as plus
from souboj.plus.sheet.profile import EffectOf

_BY_HAND = (Harm.WRESTLING, Harm.WHITE_MISSILE, Harm.SUBJUGATION, Harm.MENTAL_ATTACK)
_BANES = (Harm.HOLY_WATER, Harm.WOLFSBANE)
"""The kinds of harm to which being immune is usual, and not worth saying."""


def classic_traits(fighter: classic.Fighter) -> Row:
    profile, own = fighter.profile, fighter.build
    return {
        "viability": profile.viability and str(profile.viability),
        "size": own.size,
        "strength": profile.strength,
        "dexterity": profile.dexterity,
        "constitution": own.constitution,
        "intelligence": profile.intelligence,
        "charisma": profile.charisma,
        "morale": profile.morale,
        "mobility": own.mobility,
        "experience": profile.experience or None,
        "vulnerability": _vulnerability(own.vulnerability) if own.is_creature else None,
    }


def _vulnerability(own: Vulnerability) -> Message:
    """The letters, and in words what a fight will turn on."""
    uneven = [
        msg("{harm} ×{factor}", harm=harm, factor=factor_text(times, per))
        for harm, times, per in own.factors
        if times not in (0, per)
    ]
    banes = [harm for harm in _BANES if own.factor(harm) == (1, 1)]
    spared = [h for h in Harm if not own.affected_by(h) and h not in (*_BY_HAND, *_BANES)]
    told = [*uneven, *banes, *([msg("immune to: {harms}", harms=spared)] if spared else [])]
    return (
        msg("{letters} ({told})", letters=own.letters, told=told)
        if told
        else msg("{n}", n=own.letters)
    )


def classic_reserves(fighter: classic.Fighter) -> dict[object, object]:
    mana = fighter.stock.get("mana")
    return {key_word("mana"): mana} if mana is not None and is_shown(fighter, "mana") else {}


def plus_reserves(fighter: plus.Fighter) -> dict[object, object]:
    return {key_word("fatigue"): fighter.fatigue or None, key_word(fighter.supply): fighter.mana}


def plus_traits(fighter: plus.Fighter) -> Row:
    profile, own = fighter.profile, fighter.build
    scores = ("strength", "agility", "knack", "will", "intelligence", "charisma")
    uneven = [
        msg("{what}: {n}", what=key_word(harm), n=effect)
        for harm, effect in vars(profile.immunities).items()
        if effect not in (None, EffectOf.NORMAL)
    ]
    return {
        **{key: getattr(profile, key) for key in scores},
        **{key: getattr(own, key) for key in ("size", "toughness", "endurance", "senses", "speed")},
        "immunities": uneven or None,
    }


def trait_word(key: str) -> object:
    """The short one, where there is one."""
    return label(key) if key in LABELS else key_word(key)
