"""A classic fighter in the middle of a fight."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self, TypeGuard

from souboj.abilities.bearer import Bearer
from souboj.abilities.record import Borne, Entry
from souboj.classic.magic.records import Spell
from souboj.classic.sheet.build import Build
from souboj.classic.sheet.gear import SUPPLIES, UNARMED, WEAPONS, Weapon
from souboj.classic.sheet.profile import Profile, Tactics
from souboj.classic.sheet.size import Size
from souboj.classic.world import World
from souboj.core import draft, fight
from souboj.core.commands import Given
from souboj.core.effects import State
from souboj.core.hexmap.scene import Scene
from souboj.messages import Name

_FLASKS = ("holy_water", "wolfsbane", "oil")
COUNTED = ("potions", *_FLASKS)


class Activity(StrEnum):
    """What a fighter declares for a round. In the basic system a side acts in this order."""

    CAST = "cast"
    SHOOT = "shoot"
    MELEE = "melee"
    INTIMIDATE = "intimidate"
    MOVE = "move"
    RUN = "run"
    DRINK = "drink"
    OTHER = "other"
    FLEE = "flee"


class Potion(StrEnum):
    PLAIN = "plain"
    HEALING = "healing"
    COLD_WATERS = "cold_waters"


@dataclass(frozen=True, kw_only=True, slots=True)
class Casting:
    spell: Spell
    targets: tuple[str, ...]
    power: int
    mana: int
    percent: int | None
    """The chance of success, where it must be rolled."""
    rear: bool = False


@dataclass(frozen=True, slots=True)
class Drinking:
    potion: Potion
    patient: str


@dataclass(frozen=True, slots=True)
class Equipping:
    weapon: Weapon


@dataclass(frozen=True, slots=True)
class Intimidating:
    pass


Work = Casting | Drinking | Equipping | Intimidating


@dataclass(frozen=True, kw_only=True, slots=True)
class Task:
    """Something that takes several actions, or in the basic system several rounds."""

    work: Work
    activity: Activity
    length: int
    works_after: int
    done: int = 0
    rolls: tuple[Given, ...] = ()

    @property
    def is_spent_spell(self) -> bool:
        """A spell that has taken hold, and has nothing to lose in its remaining actions."""
        work, has_worked = self.work, self.done >= self.works_after
        return isinstance(work, Casting) and has_worked and not work.spell.concentration


class Preparing(StrEnum):
    AIM = "aim"
    FEINT = "feint"
    CIRCLE = "circle"


@dataclass(frozen=True, slots=True)
class Windup:
    """What the fighter's last actions prepared. Any other action loses it."""

    kind: Preparing
    target: str | None = None
    count: int = 1


@dataclass(frozen=True, kw_only=True)
class Tempo:
    """A fighter's part in the current round."""

    activity: Activity | None = None
    initiative: int | None = None
    surprised: bool = False
    begun: bool = False
    """Whether the first action, which must follow the declaration, has been taken."""
    attacks: int = 0
    kicks: int = 0
    attackers: tuple[str, ...] = ()
    """Who has attacked this fighter in melee."""

    # The extended system
    activity_bonus: int = 0
    carried: bool = False
    allotment: int = 0
    left: int = 0
    spent: int = 0
    """`left` and `spent` are in shares of the round, so a change of activity loses no fraction."""
    hastened: bool = False
    turn_actions: int = 0
    strayed: int = 0
    """Actions outside the declared activity, which the book limits to half."""
    may_sidestep: bool = False
    """Set by a parry on a map, and cleared by anyone's next action."""

    # The basic system
    rank: int = 0
    up: bool = False
    """This fighter's side is acting."""
    done: bool = False
    parries: int = 0
    disturbed: bool = False
    clash_life: int | None = None
    """Life when a simultaneous exchange began. Until it ends, no wound tells."""
    broken: bool = False
    """The weapon has broken in such an exchange, and serves until it ends."""


@dataclass(frozen=True, kw_only=True)
class Fighter(Bearer[Profile]):
    build: Build
    max_life: int
    life: int
    subdual: int = 0
    rounds_bled: int = 0

    weapon: Weapon
    spare: tuple[Weapon, ...] = ()
    natural: tuple[Weapon, ...] = ()
    loaded: bool = False
    stock: Mapping[str, int] = field(default_factory=dict)
    """What is left of the supplies that are counted, mana among them."""

    tempo: Tempo = Tempo()
    task: Task | None = None
    windup: Windup | None = None
    running: bool = False
    carry: int | None = None
    """Last round's initiative, if it gave no action."""
    blows: int = 0
    target: str | None = None
    last_hits: Mapping[str, int] = field(default_factory=dict)
    """The round in which this fighter last hit each invisible enemy."""
    shot_round: int | None = None
    moved_rounds: int = 0
    gone_after: int | None = None
    """The round at whose end a fleeing fighter escapes, in the basic system."""
    has_met: bool = False
    has_wavered: bool = False

    @property
    def fights_naturally(self) -> bool:
        return bool(self.natural) and self.weapon.id == UNARMED.id

    @property
    def wielded(self) -> Weapon:
        """The weapon in hand, or the natural attack that is next in rotation."""
        return (
            self.natural[self.blows % len(self.natural)] if self.fights_naturally else self.weapon
        )

    @property
    def in_clash(self) -> bool:
        return self.tempo.clash_life is not None

    @property
    def able(self) -> bool:
        return self.in_clash or (self.fighting and not self.has(State.MOTIONLESS, State.DOWNED))

    @property
    def vitality(self) -> tuple[int, int]:
        return max(0, self.life), self.max_life

    @property
    def tiny(self) -> bool:
        return self.build.size is Size.A0

    @property
    def invisible(self) -> bool:
        return self.has(State.INVISIBLE, State.UNSEEN)

    @property
    def attacker_count(self) -> int:
        return len(self.tempo.attackers)

    @property
    def own_abilities(self) -> tuple[Entry, ...]:
        return self.profile.abilities

    @property
    def borne(self) -> tuple[Borne, ...]:
        return self.build.borne_with((self.weapon, *self.spare))

    @property
    def spells(self) -> tuple[Spell, ...]:
        return self.build.spells

    @property
    def tactics(self) -> Tactics:
        return self.profile.tactics

    @property
    def in_hand(self) -> tuple[Weapon, ...]:
        return self.weapon, *self.natural

    @property
    def idle_items(self) -> list[Name]:
        idle = (*_FLASKS, *(item.id for item in self.build.items))
        return [self.name_of(supply) for supply in idle if self.stock.get(supply)]

    def name_of(self, supply: str) -> Name:
        own = (item.name for item in self.build.items if item.id == supply)
        return next(own, None) or (SUPPLIES.get(supply) or WEAPONS[supply]).name

    def spare_like(self, wanted: Weapon) -> Weapon | None:
        """The spare weapon with that id, or else a magic one of the same sort."""
        fitting = [weapon for weapon in self.spare if wanted.id in (weapon.id, weapon.base)]
        return min(fitting, key=lambda weapon: weapon.id != wanted.id, default=None)

    def has_left(self, supply: str, amount: int = 1) -> bool:
        return self.stock.get(supply, amount) >= amount

    def prepared(self, kind: Preparing, target: str | None = None) -> int:
        windup = self.windup
        return windup.count if windup and (windup.kind, windup.target) == (kind, target) else 0

    def renaming(self, names: Callable[[str], str], /) -> Self:
        task, windup, partner = self.task, self.windup, self.profile.partner
        if task and isinstance(work := task.work, Casting):
            task = replace(task, work=replace(work, targets=tuple(map(names, work.targets))))
        elif task and isinstance(work, Drinking):
            task = replace(task, work=replace(work, patient=names(work.patient)))
        return replace(
            super().renaming(names),
            profile=replace(self.profile, partner=partner and names(partner)),
            tempo=replace(self.tempo, attackers=tuple(map(names, self.tempo.attackers))),
            task=task,
            windup=windup and replace(windup, target=windup.target and names(windup.target)),
            target=self.target and names(self.target),
            last_hits={names(name): hit for name, hit in self.last_hits.items()},
        )


Fight = fight.Fight[Fighter, World]
Draft = draft.Draft[Fighter, World]
OwnScene = Scene[Fighter, World]


def is_classic(either: fight.BaseFight) -> TypeGuard[Fight]:
    return isinstance(either.world, World)
