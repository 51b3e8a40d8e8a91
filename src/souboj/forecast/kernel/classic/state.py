"""The records of a classic fight. Most fields are those of `classic.fighter`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated

from souboj.classic.sheet.vulnerability import Harm
from souboj.forecast.kernel import state as common
from souboj.forecast.kernel.lore import Dice
from souboj.forecast.kernel.records import Constant
from souboj.forecast.kernel.state import NONE, PerFighter, at
from souboj.forecast.matchups import Matchup
from souboj.limits import FIGHTERS_IN_FIGHT

MOST_ARMS = 128
MOST_AIMS = 2048
BITS_IN_WORD = 63
CROWD_WORDS = FIGHTERS_IN_FIGHT // BITS_IN_WORD + 1


class Activity(IntEnum):
    """`classic.fighter.Activity` as numbers, in the same order."""

    CAST = 0
    SHOOT = 1
    MELEE = 2
    INTIMIDATE = 3
    MOVE = 4
    RUN = 5
    DRINK = 6
    OTHER = 7
    FLEE = 8
    UNDECLARED = 9


class Work(IntEnum):
    NOTHING = 0
    CASTING = 1
    DRINKING = 2
    EQUIPPING = 3


@dataclass
class Bonus:
    """A part of initiative, and what is left of it after a round with no action."""

    usual: int
    carried: int


@dataclass(kw_only=True)
class Arm:
    """One kind of fighter with one weapon in hand. Natural attacks follow one another."""

    rotation: int
    """How many natural attacks take turns from this one on; 0 for a weapon."""
    next_sidearm: int
    """The arm of the sidearm to draw after this one."""
    reach: int
    short_range: int
    medium_range: int
    rate: int
    shield: int
    first_strike: int
    """The `FirstStrike` of one who fights with it in melee."""
    harm: int
    slots: int
    """A bit for each ability that a blow with this weapon allows."""
    at_hand: int
    """A bit for each ability that this weapon allows when no blow is being struck."""
    blow_worth: int
    """Its row in the lore's `blow_worths`."""
    standing: Bonus
    activities: Annotated[list[Bonus], len(Activity)]
    ranged: bool
    thrown: bool
    empty: bool
    can_parry: bool
    holds_back: bool
    edged: bool
    burning: bool
    brittle: bool
    cuttable: bool


@dataclass
class Factor:
    """What becomes of one type of harm."""

    times: int
    per: int


@dataclass(kw_only=True)
class Task:
    work: int = Work.NOTHING
    activity: int = Activity.UNDECLARED
    length: int = 0
    works_after: int = 0
    done: int = 0
    target: int = NONE
    """The fighter who gets the potion."""
    aim_count: int = 0
    """The number of the spell's targets, which are in the battle's `aims`."""
    spell: int = NONE
    """The number of the spell's program."""
    power: int = 0
    """A spell's power. For a potion, 1 if it heals."""
    percent: int = NONE


@dataclass(kw_only=True)
class Model:
    """What the copies of one fighter share."""

    size: int
    constitution: int
    threshold: int
    """The knockout threshold if it is given outright, or NONE if it follows from life."""
    life_dice: Dice
    first_life: int
    """Life at the start, if it is not to be full."""
    level: int
    defense_number: int
    factors: Annotated[list[Factor], len(Harm)]
    morale: int
    first_strike: int
    meters_per_round: int
    """The meters covered at a run, or NONE for one who cannot run."""
    bare_hands: int
    spell_percent: int
    parrying: int
    drinking: int
    rolls_life: bool
    lingers: bool
    feels_wounds: bool


@dataclass(kw_only=True)
class Fighter(common.Fighter):
    life: int
    subdual: int
    max_life: int
    threshold: int
    penalty: int
    """The penalty for wounds."""
    rounds_bled: int
    weapon: int
    arm: int
    """The weapon, or the natural attack that is next."""
    sidearm: int
    blows: int
    shots: int
    potions: int
    mana: int
    has_means: bool
    """Whether the fighter had any potions, spells or abilities to use at the start."""
    loaded: bool
    aimed: int
    running: bool
    has_carry: bool
    carry: int
    target: int
    partner: int
    has_partner: bool
    shot_round: int
    moved_rounds: int
    gone_after: int
    has_met: bool
    has_wavered: bool
    group: int
    """The first fighter of those who share a die for initiative."""
    before_wounds: int
    after_wounds: int
    """With `before_wounds`, this fighter's rank in what settles a tie of initiative."""
    crowd_word: int
    crowd_bit: int
    """With `crowd_word`, this fighter's place in another's `crowd`."""
    task: Task
    first_aim: int

    # This round. The fields that its end clears are adjacent, so they can be cleared at once.
    attacks: int
    parries: int
    activity_bonus: int
    allotment: int
    actions: int
    spent: int
    turn_actions: int
    strayed: int
    crowd: Annotated[list[int], CROWD_WORDS]
    """A bit for each fighter who has attacked this one in melee."""
    begun: bool
    carried: bool
    hastened: bool
    disturbed: bool
    activity: int
    share: int
    left: int
    rank: int
    clash_life: int
    clash_penalty: int
    broken: bool


@dataclass(kw_only=True)
class Rules(Constant):
    staff_cut_percent: int
    smallsword_break_percent: int
    potion_divisor: int
    drink_actions: int
    equip_actions: int
    aiming_limit: int
    step_length: int
    subdual_divisor: int
    morale: Dice
    basic: bool
    weapon_breaking: bool
    combat_steps: bool
    reloading: bool
    tie_hits: bool
    switching: bool
    switching_as_printed: bool
    rounds_to_nearest: bool


@dataclass(kw_only=True)
class Tables(Constant):
    arm_count: int
    all_hurt: bool
    """Nobody is immune to any weapon here."""
    models: Annotated[list[Model], MOST_ARMS]
    arms: Annotated[list[Arm], MOST_ARMS]
    routed: int
    stunned: int
    """The row of the condition, like `routed`; NONE if it cannot come about in this fight."""
    first_potion: int
    past_last_potion: int
    """The end of the range of a healing potion's programs, which starts at `first_potion`."""
    potion_bar: int
    """The family of the condition under which a healing potion does not heal."""
    pairs: Annotated[list[int], MOST_ARMS**2]
    """For an attacker's arm and then a defender's, the index of their matchup."""
    matchups: Annotated[list[Matchup], MOST_ARMS**2 // 4]


@dataclass
class Choice:
    """What goes with the plan that tactics are considering."""

    target: int = NONE
    slot: int = NONE
    """The slot of a spell or an ability, whose targets and power are in `battle.use`."""
    meters: int = 0


@dataclass(kw_only=True)
class Battle(common.Battle):
    choice: Choice = field(default_factory=Choice)
    rolls: PerFighter = field(default_factory=list)
    """Room for the initiative dice of sides or groups."""
    margins: PerFighter = field(default_factory=list)
    """By how much each fighter was hit, for an ability that hits like a shot."""
    aims: Annotated[list[int], MOST_AIMS]
    rules: Rules
    tables: Tables
    fighters: Annotated[Sequence[Fighter], FIGHTERS_IN_FIGHT]


def arm_of(battle: Battle, fighter: Fighter) -> Arm:
    return battle.tables.arms[at(fighter.arm)]


def model_of(battle: Battle, fighter: Fighter) -> Model:
    return battle.tables.models[at(fighter.model)]


def matchup_of(battle: Battle, attacker: Fighter, target: Fighter) -> Matchup:
    tables = battle.tables
    return tables.matchups[at(tables.pairs[at(attacker.arm * tables.arm_count + target.arm)])]
