"""What an encounter file may say of a classic fighter. docs/encounters.md explains each key."""

import re
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Annotated

from souboj.classic.magic.records import Ability
from souboj.classic.sheet.enchantment import MagicShield, parse_shield
from souboj.classic.sheet.kinds import Kind
from souboj.classic.sheet.load import Encumbrance, Fatigue
from souboj.classic.sheet.now import Life, Now
from souboj.classic.sheet.size import Size
from souboj.classic.sheet.viability import Viability, parse_viability
from souboj.classic.sheet.vulnerability import Harm, Vulnerability, parse_vulnerability
from souboj.core import encounter
from souboj.core.schema import Between, Count, Modifier, Parsed, Positive
from souboj.core.tactics import Targeting, When
from souboj.errors import InputError
from souboj.messages import msg
from souboj.text import excerpt

Score = Annotated[int, Between(1, 99, with_bonus=True)]
MOST_ATTACKS = 12


class Gait(StrEnum):
    NORMAL = "normal"
    PREDATOR = "predator"
    CRAWLER = "crawler"


class Stance(IntEnum):
    NORMAL = 0
    OFFENSIVE = 1
    DEFENSIVE = 2
    FULL_OFFENSIVE = 3
    FULL_DEFENSIVE = 4


class FirstStrike(IntEnum):
    """A gift or flaw that settles initiative outright in the basic system."""

    NEVER = -1
    ROLLED = 0
    ALWAYS = 1


class Parrying(IntEnum):
    SPARING = 0
    ALWAYS = 1
    WOUNDED = 2
    NEVER = 3
    ASK = 4


@dataclass(frozen=True, kw_only=True)
class Tactics:
    target: Targeting = Targeting.WEAKEST
    parrying: Parrying = Parrying.SPARING
    drinking: When = When.THIRD
    healing: When = When.DYING
    fleeing: When = When.NEVER
    casting: bool = True


@dataclass(frozen=True, kw_only=True)
class NaturalAttack:
    name: str | None = None
    attack_number: Modifier
    damage_bonus: Modifier = 0
    edged: bool | None = None
    reach: Annotated[int, Between(1, 100)] = 1
    type: Harm = Harm.WEAPON


@dataclass(frozen=True, slots=True)
class AttackRate:
    per_two_rounds: int

    def __str__(self) -> str:
        whole, half = divmod(self.per_two_rounds, 2)
        return f"{self.per_two_rounds}/2" if half else str(whole)


def parse_rate(text: str) -> AttackRate:
    match = re.fullmatch(r"([0-9]{1,2})(/2|[.,]5|/1|[.,]0)?", text.replace(" ", ""))
    if match:
        number, tail = int(match[1]), match[2] or ""
        halves = number if tail == "/2" else 2 * number + tail.endswith("5")
        if 1 <= halves <= 2 * MOST_ATTACKS:
            return AttackRate(halves)
    raise InputError(
        msg(
            "“{text}” is not a rate of attacks. Write, say, 2 or 3/2, and at most {n}.",
            text=excerpt(text),
            n=MOST_ATTACKS,
        )
    )


@dataclass(frozen=True, kw_only=True)
class Profile(encounter.Profile):
    race: str | None = None
    profession: str | None = None
    level: Annotated[int, Between(1, 999)] | None = None
    strength: Score = 11
    dexterity: Score = 11
    constitution: Score | None = None
    intelligence: Score = 11
    charisma: Score = 11
    size: Size | None = None
    life: Positive | None = None
    current_life: Life | None = None

    weapon: str | None = None
    spare_weapons: tuple[str, ...] = ()
    loaded: bool = False
    armor: str | None = None
    shield: bool | Annotated[MagicShield, Parsed(parse_shield)] = False
    ammunition: Count | None = None
    potions: Count | None = None
    holy_water: Count | None = None
    wolfsbane: Count | None = None
    oil: Count | None = None
    items: tuple[str, ...] = ()
    mana: Count | None = None
    spells: tuple[str, ...] = ()
    abilities: tuple[str | Ability, ...] = ()

    viability: Annotated[Viability, Parsed(parse_viability)] | None = None
    attacks: tuple[NaturalAttack, ...] = ()
    kind: Kind | None = None
    vulnerability: Annotated[Vulnerability, Parsed(parse_vulnerability)] | None = None
    morale: Annotated[int, Between(0, 20)] | None = None
    experience: Count = 0
    gait: Gait = Gait.NORMAL
    hexes: Annotated[int, Between(1, 999)] | None = None
    maneuverability: Score | None = None
    mounted: bool = False

    # Numbers that replace the derived ones
    attack_number: Modifier | None = None
    damage_bonus: Modifier | None = None
    parry: Modifier | None = None
    defense_number: Modifier | None = None
    armor_quality: Annotated[int, Between(0, 999)] | None = None
    knockout_threshold: Count | None = None
    attacks_per_round: Annotated[AttackRate, Parsed(parse_rate)] | None = None
    mobility: Annotated[int, Between(0, 999)] | None = None
    load: Count | None = None
    encumbrance: Encumbrance | None = None

    precision: Annotated[int, Between(0, 2)] = 0
    partner: str | None = None
    stance: Stance = Stance.NORMAL
    riposte: bool = False
    fatigue: Fatigue = Fatigue.RESTED
    initiative_bonus: Modifier = 0
    first_strike: FirstStrike = FirstStrike.ROLLED
    tactics: Tactics = Tactics()
    now: Now | None = None
