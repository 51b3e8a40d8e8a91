"""What an encounter file may say of a DrD+ fighter. docs/encounters.md explains each key."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from souboj.core.encounter import Profile as CommonProfile
from souboj.core.schema import Between, Count, Modifier, Parsed, Positive
from souboj.core.tactics import Targeting, When
from souboj.core.views import Meters
from souboj.plus.magic.records import Ability
from souboj.plus.options import Length
from souboj.plus.round.actions import Action
from souboj.plus.sheet.gear import Grip
from souboj.plus.sheet.now import Now
from souboj.plus.sheet.scales import parse_meters
from souboj.plus.sheet.skills import UNSKILLED, Skills
from souboj.plus.sheet.wound_types import WoundType

Bonus = Annotated[int, Between(-99, 99)]
Distance = Annotated[Meters, Parsed(parse_meters)]


class EffectOf(IntEnum):
    """What a type of wound does to a creature, in halves."""

    NONE = 0
    HALF = 1
    NORMAL = 2
    DOUBLE = 4


@dataclass(frozen=True, kw_only=True)
class Immunities:
    cut: EffectOf = EffectOf.NORMAL
    stab: EffectOf = EffectOf.NORMAL
    crush: EffectOf = EffectOf.NORMAL
    psychic: EffectOf = EffectOf.NORMAL
    element: EffectOf = EffectOf.NORMAL
    fire_excess: EffectOf | None = None
    fire_lack: EffectOf | None = None
    water_excess: EffectOf | None = None
    water_lack: EffectOf | None = None
    air_excess: EffectOf | None = None
    air_lack: EffectOf | None = None
    earth_excess: EffectOf | None = None
    earth_lack: EffectOf | None = None

    def to(self, wound_type: WoundType | None) -> EffectOf:
        own: EffectOf | None = getattr(self, wound_type) if wound_type else EffectOf.NORMAL
        return self.element if own is None else own


class Defending(IntEnum):
    BEST = 0
    STRONGEST = 1
    DODGE = 2
    ASK = 3


class Aiming(IntEnum):
    BEST = 0
    BODY = 1
    ASK = 2


@dataclass(frozen=True, kw_only=True)
class Tactics:
    target: Targeting = Targeting.WEAKEST
    defending: Defending = Defending.BEST
    aiming: Aiming = Aiming.BEST
    healing: When = When.DYING
    fleeing: When = When.NEVER


@dataclass(frozen=True, kw_only=True)
class NaturalAttack:
    name: str | None = None
    attack_number: Modifier | None = None
    wounds: Bonus = 0
    base_of_wounds: Bonus | None = None
    wound_type: WoundType = WoundType.CRUSH


@dataclass(frozen=True, kw_only=True)
class Situation:
    """What the numbers assume: given in the file for a sheet, and derived in a fight."""

    actions: tuple[Action, ...] = ()
    rounds_aimed: Count = 0
    mounted: bool = False
    distance: Distance | None = None
    target_size: Bonus = 0
    target_is_animal: bool = False


@dataclass(frozen=True, kw_only=True)
class Profile(CommonProfile):
    race: str | None = None
    female: bool = False
    profession: str | None = None
    strength: Bonus = 0
    agility: Bonus = 0
    knack: Bonus = 0
    will: Bonus = 0
    intelligence: Bonus = 0
    charisma: Bonus = 0
    size: Bonus | None = None
    height: Annotated[int, Between(1, 99_999)] | None = None
    toughness: Bonus | None = None
    wounds: Count = 0
    fatigue: Count = 0
    skills: Skills = UNSKILLED

    casting: Bonus = 0
    mana: Count | None = None
    mana_spent: Count = 0

    weapon: str | None = None
    grip: Grip | None = None
    second_weapon: str | None = None
    spare_weapons: tuple[str, ...] = ()
    projectile: str | None = None
    ammunition: Count | None = None
    shield: str | None = None
    armor: str | None = None
    helmet: str | None = None

    attacks: tuple[NaturalAttack, ...] = ()
    protection: Modifier = 0
    immunities: Immunities = Immunities()
    animal: bool = False
    swarm: bool = False
    surrounds: Positive = 1
    flying: bool = False
    tailed: bool = False
    undead: bool = False
    abilities: tuple[str | Ability, ...] = ()

    # Numbers that replace the derived ones
    wound_limit: Positive | None = None
    armor_agility_penalty: Modifier | None = None
    height_correction: Modifier | None = None
    speed: Bonus | None = None
    endurance: Bonus | None = None
    senses: Bonus | None = None
    fight: Modifier | None = None
    attack: Modifier | None = None
    defense: Modifier | None = None
    shooting: Modifier | None = None
    fight_number: Modifier | None = None
    attack_number: Modifier | None = None
    base_of_wounds: Bonus | None = None
    defense_number: Modifier | None = None
    defense_number_with_weapon: Modifier | None = None
    defense_number_with_shield: Modifier | None = None
    defense_number_vs_shooting: Modifier | None = None
    encounter_range: Bonus | None = None
    maximal_range: Bonus | None = None
    loading_rounds: Count | None = None

    mounted: bool = False
    tight_space: Length | None = None
    situation: Situation = Situation()
    tactics: Tactics = Tactics()
    now: Now | None = None
