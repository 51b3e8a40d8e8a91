"""Two fighters of an encounter, taken aside for one blow or for a duel."""

from dataclasses import replace
from itertools import repeat

from souboj.abilities.either import AnyDraft, AnyFight
from souboj.abilities.lore import AnyEncounter, Lore
from souboj.classic.roster import life_dice
from souboj.classic.sheet import profile as classic
from souboj.classic.sheet.build import build
from souboj.classic.world import World
from souboj.core.commands import Command, Defense, Given, StartRound
from souboj.core.decide import begin, decide
from souboj.core.draft import Draft
from souboj.core.encounter import Profile
from souboj.dice.exact import distribution
from souboj.dice.typed import Typed
from souboj.editions.registry import EDITIONS
from souboj.errors import InputError
from souboj.forecast.exact.odds import Blow, Odds, blow_odds, defenses, is_blow, is_shot
from souboj.forecast.readable import line_of
from souboj.messages import msg
from souboj.text import fold, unknown

_INITIATIVES = (12, 6)
"""The attacker is first, and in the extended system the defender has an action to parry with."""


def entry_of(encounter: AnyEncounter, name: str) -> Profile:
    """The entry of the file that has this name, or that makes a copy of this name."""
    return _find(encounter, name)[0]


def one_of(encounter: AnyEncounter, name: str) -> Profile:
    """That fighter alone, on a side of its own name."""
    profile, own_name = _find(encounter, name)
    return replace(profile, name=own_name, side=own_name, count=1, surprised=False)


def _find(encounter: AnyEncounter, name: str) -> tuple[Profile, str]:
    profiles: tuple[Profile, ...] = encounter.profiles
    for profile in sorted(profiles, key=lambda profile: fold(profile.name) != fold(name)):
        for own_name in (profile.name, *profile.names()):
            if fold(own_name) == fold(name):
                return profile, own_name
    raise unknown(name, msg("fighter"), (profile.name for profile in profiles))


def pair(
    encounter: AnyEncounter, one: str, other: str, distance: int | None = None
) -> AnyEncounter:
    """An encounter of just those two: face to face, or at its distance if either shoots."""
    encounter = line_of(encounter)
    profiles = one_of(encounter, one), one_of(encounter, other)
    if profiles[0].name == profiles[1].name:
        raise InputError(msg("Name two different fighters."))
    alone = replace(encounter, profiles=profiles, warnings=())
    if distance is None:
        distance = encounter.distance if _has_shooter(alone) else 0
    return replace(alone, distance=distance)


def _has_shooter(two: AnyEncounter) -> bool:
    edition = EDITIONS[two.edition].rules
    fighters = begin(edition, two, 0).fighters
    return any(is_shot(edition.strike(fighter, name)) for name, fighter in fighters.items())


def first_blow(two: AnyEncounter) -> tuple[AnyFight, Blow]:
    """The moment at which the first of a `pair` is about to strike, and the other is ready."""
    edition = EDITIONS[two.edition].rules
    profiles = tuple(_ready(profile, two.world) for profile in two.profiles)
    fight = begin(edition, replace(two, profiles=profiles), 0)
    who, target = fight.fighters
    blow = edition.strike(fight.fighters[who], target)
    assert is_blow(blow)
    if not is_shot(blow):
        fight = fight.change(target, place=0)
    totals = (Typed((total,), finished=True) for total in _INITIATIVES)
    start = StartRound(rolls=tuple(map(Given, repeat("initiative"), totals, (who, target))))
    draft: AnyDraft = Draft(decide(edition, fight, start)[1], Command(), None)
    if draft.fight.turn != who:  # a first strike, or a swarm
        edition.bring_forward(draft, who)
    return draft.fight, blow


def _ready(profile: Profile, world: Lore) -> Profile:
    """The profile with a loaded weapon, no morale, and the mean life in place of a roll."""
    if not (isinstance(profile, classic.Profile) and isinstance(world, World)):
        return profile
    own = build(profile, world)
    life = own.life or max(1, round(distribution(life_dice(own, world.rules)).mean))
    current_life = profile.current_life and min(profile.current_life, life)
    return replace(profile, life=life, current_life=current_life, loaded=True, morale=None)


def odds_by_defense(fight: AnyFight, blow: Blow, chosen: Defense | None) -> dict[Defense, Odds]:
    """The odds against each allowed defense: the `chosen` one first, and then from the best."""
    chances = defenses(fight, blow)
    ranked = sorted(chances, key=chances.__getitem__)
    # With no defense allowed, the blow itself is not: the rules say why.
    wanted = [chosen, *ranked] if chosen else ranked or [Defense.NONE]
    return {name: blow_odds(fight, replace(blow, defense=name)) for name in dict.fromkeys(wanted)}
