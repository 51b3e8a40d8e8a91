"""The records of dice, abilities and effects, which no fight changes.

Effects of one name are a family, of which a fighter has one at most. A type of harm is its place
in the edition's list.
"""

from dataclasses import dataclass
from typing import Annotated

from souboj.abilities.program import MOST_STEPS, Numbers
from souboj.core.effects import Scope
from souboj.forecast.kernel.records import Constant
from souboj.limits import FIGHTERS_IN_FIGHT

MOST_POOLS = 4
MOST_PROGRAMS = 256
MOST_FAMILIES = 62
NO_FAMILY = MOST_FAMILIES
"""The family of a name that no effect in this fight can have."""
MOST_PAIRS = 8192
ByScope = Annotated[list[int], len(Scope)]


@dataclass(kw_only=True)
class Pool:
    count: int
    sides: int
    factor: int
    explodes: bool
    two_way: bool
    halved: bool


@dataclass(kw_only=True)
class Dice:
    size: int
    pools: Annotated[list[Pool], MOST_POOLS]
    constant: int


@dataclass(kw_only=True)
class Row:
    """An effect, without its duration. `states` and `scopes` have a bit for each."""

    family: int
    states: int
    scopes: int
    values: ByScope
    once: bool


@dataclass(kw_only=True)
class Step:
    op: int
    what: int
    """A type of harm, the row that begins, the family that ends, or the mana that is lost."""
    dice: Dice
    number: int
    roll: int


@dataclass(frozen=True, kw_only=True)
class Program(Numbers):
    """An ability as the kernel runs it. Each model has a copy of its own."""

    number: int
    usage: int
    """Its place among the fighter's usages. Abilities of one name share theirs."""
    steps: Annotated[list[Step], MOST_STEPS]
    extra: Step
    levels: Step
    standing: ByScope
    under: int
    unless_under: int
    mark: int
    feared: int
    """A bit for each type of harm."""
    danger: int
    attack_number: int
    first_reception: int
    """The index of the first of its `receptions`, of which there is one for each model."""
    concentration: bool


@dataclass(kw_only=True)
class Reception:
    """How one model takes one program."""

    saving_bonus: int
    worth: int
    evasion: int = 0
    """In classic DrD, the defense against it as a shot, without a shield."""
    evasion_motionless: int = 0
    times: int = 1
    per: int = 1
    """`times` / `per` is the factor by which the model's body scales the damage."""
    is_of_sort: bool
    is_immune: bool


@dataclass(kw_only=True)
class Repertoire:
    """Where one model's programs and wishes are in the lore."""

    first_program: int
    size: int
    first_cure: int
    first_art: int
    past_last_art: int
    """The model's cures and then its arts fill `wishes` from `first_cure` up to this index."""


@dataclass(kw_only=True)
class Lore(Constant):
    programs: Annotated[list[Program], MOST_PROGRAMS]
    receptions: Annotated[list[Reception], MOST_PAIRS]
    repertoires: Annotated[list[Repertoire], FIGHTERS_IN_FIGHT]
    wishes: Annotated[list[int], MOST_PROGRAMS]
    """The slots that tactics consider."""
    blow_worths: Annotated[list[int], MOST_PAIRS]
    """The worth of a blow, by the weapon of one who could use an ability instead, and by target."""
    rows: Annotated[list[Row], MOST_PROGRAMS]
    ongoing_count: int
    ongoing: Annotated[list[int], MOST_FAMILIES]
    model_count: int
    family_count: int
    ended_by_attack: int
    """A bit for each family that ends when its bearer attacks."""
    holding: int
    """A bit for each state that keeps a fighter from acting."""
    acts_by_itself: bool
    """Whether any ability or effect acts by itself. If none does, rounds skip the triggers."""
    has_falls: bool
    has_stances: bool
