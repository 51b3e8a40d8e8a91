"""The records of a DrD+ fight. Most fields are those of `plus.fighter`.

A set of actions, grips or wound types is a number with a bit for each.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from souboj.forecast.kernel import state as common
from souboj.forecast.kernel.lore import MOST_PROGRAMS, Program
from souboj.forecast.kernel.records import Added, Constant
from souboj.forecast.kernel.state import PerFighter, at
from souboj.limits import FIGHTERS_IN_FIGHT
from souboj.plus.harm.wound_grid import FATAL_SERIOUS_WOUNDS
from souboj.plus.round.actions import Action
from souboj.plus.sheet import wound_types
from souboj.plus.sheet.gear import Grip
from souboj.plus.sheet.wound_types import WoundType

MOST_STANCES = 1024
MOST_AFFLICTIONS = 8
FARTHEST_BONUS = 120
ByQuarry = Annotated[list[int], 2]
"""A number in two versions: against anyone but an animal, and against an animal."""


def action_bits(actions: Iterable[Action]) -> int:
    return sum(1 << list(Action).index(action) for action in set(actions))


def grip_bits(grips: Iterable[Grip | None]) -> int:
    return sum(1 << list(Grip).index(grip) for grip in set(grips) if grip)


def _type_bits(types: Iterable[WoundType]) -> int:
    return sum(1 << list(WoundType).index(kind) for kind in types)


PHYSICAL, INTANGIBLE = _type_bits(wound_types.PHYSICAL), _type_bits(wound_types.INTANGIBLE)
CRUSHING = _type_bits([WoundType.CRUSH])


def is_among(wound_type: int, types: int) -> bool:
    """Whether the wound type is in the set. NONE is in no set."""
    return wound_type >= 0 and types >> wound_type & 1 != 0


@dataclass(kw_only=True)
class Strike:
    """A weapon as tactics would attack with it."""

    grip: int
    forbidden_by: int
    reach: int
    wound_type: int
    slots: int
    """A bit for each ability that a blow with it allows."""
    attack_number: ByQuarry
    base_of_wounds: ByQuarry
    is_tangible: bool
    ranged: bool


@dataclass(kw_only=True)
class Hand:
    """A weapon as it is held."""

    grip: int
    forbidden_by: int
    parry: ByQuarry
    natural: bool
    ranged: bool
    is_blocker: bool


@dataclass(kw_only=True)
class Guards:
    dodge: ByQuarry
    block: ByQuarry


@dataclass(kw_only=True)
class Stance:
    """One kind of fighter with certain things in hand, and what a change would lead to."""

    fight_number: int
    with_spell: int
    """The fight number of one who casts, before the speed of the spell."""
    reach: int
    hand_count: int
    hands: Annotated[list[Hand], 2]
    strike_count: int
    strikes: Annotated[list[Strike], 2]
    in_melee: Guards
    under_fire: Guards
    passive: ByQuarry
    evasion: ByQuarry
    """The defense against an ability that must hit like a shot."""
    defenseless: int
    at_hand: int
    """A bit for each ability that these weapons allow, away from any blow."""
    blow_worth: int
    """Its row in the lore's `blow_worths`."""
    encounter_range: int
    maximal_range: int
    loading_rounds: int
    after_swap: int
    after_loss: int
    blocks: bool
    covers_passively: bool
    ranged: bool
    thrown: bool
    empty: bool
    has_sidearm: bool


@dataclass(kw_only=True)
class Model:
    """What the copies of one fighter share."""

    will: int
    casting: int
    toughness: int
    size_modifier: int
    body_protection: int
    head_protection: int
    immunities: Annotated[list[int], len(WoundType)]
    meters_moving: int
    meters_running: int
    first_aid: int
    surrounds: int
    defending: int
    quarry: int
    """The index into a `ByQuarry` of those who fight this one."""
    swarm: bool
    flying: bool
    aims: bool


@dataclass(kw_only=True)
class Serious(Added):
    points: int
    bleeding: int
    cracked: int
    fresh: bool
    physical: bool


@dataclass(kw_only=True)
class Fighter(common.Fighter):
    stance: int
    limit: int
    falls_at: int
    wounds: int
    fresh: int
    """How many of the ordinary wounds are fresh."""
    pain: int
    fatigue: int
    fatigue_penalty: int
    mana: int
    wounds_at_work: int
    shots: int
    ready_round: int
    has_kept_roll: bool
    kept_roll: int
    gives_first_aid: bool
    serious_count: int
    serious: Annotated[list[Serious], FATAL_SERIOUS_WOUNDS]
    """The latest serious wounds. Older ones count as ordinary, since the rest already kill."""

    # This round
    declared: int
    rank: int
    moved: bool
    struck_with: int
    parried_with: int
    forfeited: int
    blocks: int
    clash_pain: int


@dataclass(kw_only=True)
class Art:
    """The keys of a program that only DrD+ has."""

    action: int
    """The bit of what must be declared for it, or 0."""
    difficulty: int
    next_tier: int
    aftermath: int
    """The number of the aftermath's program, or NONE. `next_tier` is such a number too."""
    least_advantage: int
    initiative: int
    armor_at_most: int
    falloff: int
    heals: int
    heals_by_power: bool
    is_rolled: bool
    is_potion: bool


@dataclass(kw_only=True)
class Affliction:
    family: int
    program: int
    size: int
    period: int
    onset: int
    wound_type: int
    power: int
    wounds: bool
    despite_success: bool
    permanent: bool
    poison: bool


@dataclass
class Course:
    """One affliction's progress on one fighter. Valid while the fighter is under its family."""

    size: int = 0
    due: int = 0
    treated: bool = False


@dataclass
class ActionTerms:
    fight_number: int = 0
    attack_number: int = 0
    base_of_wounds: int = 0
    defense_number: int = 0


@dataclass(kw_only=True)
class Rules(Constant):
    shot_distance: int
    minimum_wound: int
    concentration_roll: int
    parry_after_attack: bool
    parry_costs_attack: bool
    bleeding: bool
    roll_fight_once: bool
    simple_distance: bool
    protection_off_power: bool
    cracked_bones: bool
    defenseless_have_nothing: bool


@dataclass(kw_only=True)
class Tables(Constant):
    actions: Annotated[list[ActionTerms], len(Action)]
    farthest: Annotated[list[int], FARTHEST_BONUS + 1]
    """For each distance bonus from 0, the most whole meters that have it or less."""
    models: Annotated[list[Model], FIGHTERS_IN_FIGHT]
    stances: Annotated[list[Stance], MOST_STANCES]
    arts: Annotated[list[Art], MOST_PROGRAMS]
    affliction_count: int
    afflictions: Annotated[list[Affliction], MOST_AFFLICTIONS]
    has_long_work: bool
    """Whether any ability takes several rounds."""


@dataclass(kw_only=True)
class Battle(common.Battle):
    acting_count: int
    acting: PerFighter
    """The indexes of the fighters whose turn it is."""
    struck_head: bool = False
    """Whether the blow under way has hit the head."""
    courses: Annotated[list[Course], MOST_AFFLICTIONS * FIGHTERS_IN_FIGHT]
    """By affliction, and then by fighter."""
    rules: Rules
    tables: Tables
    fighters: Annotated[Sequence[Fighter], FIGHTERS_IN_FIGHT]


def stance_of(battle: Battle, fighter: Fighter) -> Stance:
    return battle.tables.stances[at(fighter.stance)]


def model_of(battle: Battle, fighter: Fighter) -> Model:
    return battle.tables.models[at(fighter.model)]


def art_of(battle: Battle, program: Program) -> Art:
    return battle.tables.arts[at(program.number)]


def distance_bonus(battle: Battle, meters: int) -> int:
    """The distance bonus of that many meters; 0 for a meter or less."""
    bonus = 0
    while meters > battle.tables.farthest[bonus]:
        bonus += 1
    return bonus
