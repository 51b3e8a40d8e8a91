"""A DrD+ fighter in the middle of a fight."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from souboj.abilities.bearer import Bearer
from souboj.abilities.record import Borne, Entry
from souboj.core import draft, fight
from souboj.core.effects import State
from souboj.core.explained import NOTHING, Explained
from souboj.core.hexmap.scene import Scene
from souboj.plus.harm.wound_grid import ROWS, Wounds
from souboj.plus.round.actions import Action
from souboj.plus.sheet.build import Build
from souboj.plus.sheet.gear import Grip, Weapon
from souboj.plus.sheet.hands import Hands
from souboj.plus.sheet.profile import Profile, Situation, Tactics
from souboj.plus.world import World

_SUPPLIES = {"theurgist": "favor", "priest": "grace"}


@dataclass(frozen=True, kw_only=True)
class Tempo:
    """A fighter's part in the current round."""

    actions: tuple[Action, ...] = ()
    initiative: int | None = None
    surprised: bool = False
    up: bool = False
    """It is this fighter's turn, alone or in a tie."""
    done: bool = False
    moved: bool = False
    struck_with: Grip | None = None
    parried_with: tuple[Grip, ...] = ()
    forfeited: tuple[Grip, ...] = ()
    """The hands whose parry has cost them the attack."""
    blocks: int = 0
    attackers: int = 0
    met_by: tuple[str, ...] = ()
    """Those on foot who have struck at this fighter in a dive."""
    clash_pain: int | None = None
    """Pain when a simultaneous exchange began. Until it ends, no wound tells."""


@dataclass(frozen=True, kw_only=True)
class Course:
    """The progress of one affliction. The fighter has an effect of the same name."""

    name: str
    size: int
    due: int
    """Ends of rounds until its next turn."""
    acts: bool = False
    """Whether its penalties hold until its next turn."""
    treated: bool = False


@dataclass(frozen=True, kw_only=True)
class Fighter(Bearer[Profile]):
    build: Build
    hands: Hands
    spare: tuple[Weapon, ...] = ()
    natural: tuple[Weapon, ...] = ()
    ammunition: Mapping[str, int] = field(default_factory=dict)
    """Shots left for each weapon, if they are counted."""

    wounds: Wounds
    pain: int = 0
    afflictions: tuple[Course, ...] = ()
    ache: int = 0
    """The worst pain that an affliction causes."""
    fatigue: int = 0
    fatigue_penalty: int = 0
    mana_spent: int = 0

    tempo: Tempo = Tempo()
    rounds_aimed: int = 0
    rounds_prepared: int = 0
    wounds_at_work: int = 0
    """The total of wounds after the last round of a long use, to tell whether it was disturbed."""
    ready_round: Mapping[str, int] = field(default_factory=dict)
    """For each weapon that has shot, the round in which it is loaded again."""
    kept_roll: int | None = None

    @property
    def in_clash(self) -> bool:
        return self.tempo.clash_pain is not None

    @property
    def able(self) -> bool:
        return self.in_clash or (self.fighting and not self.has(State.MOTIONLESS))

    @property
    def attacker_count(self) -> int:
        return self.tempo.attackers

    @property
    def own_abilities(self) -> tuple[Entry, ...]:
        return self.profile.abilities

    @property
    def borne(self) -> tuple[Borne, ...]:
        return self.build.borne_with((*self.hands.everything, *self.spare))

    @property
    def tactics(self) -> Tactics:
        return self.profile.tactics

    @property
    def in_hand(self) -> tuple[Weapon, ...]:
        return *self.hands.everything, *self.natural

    @property
    def to_fall(self) -> int:
        return self.build.falls_at - self.wounds.total

    @property
    def fading(self) -> bool:
        return self.status is fight.Status.OUT and bool(self.wounds.bleeding)

    @property
    def vitality(self) -> tuple[int, int]:
        boxes = ROWS * self.build.wound_limit
        return 0 if self.status is fight.Status.DEAD else boxes - self.wounds.total, boxes

    @property
    def shots_left(self) -> int | None:
        return self.ammunition.get(self.hands.main.weapon.id)

    @property
    def felt_pain(self) -> int:
        """Of several pains only the worst counts."""
        return min(self.ache, self.pain if self.tempo.clash_pain is None else self.tempo.clash_pain)

    @property
    def hindrance(self) -> Explained:
        """What pain and fatigue take from the rolls on Boj, attack and defense."""
        return NOTHING.plus("pain", self.felt_pain).plus("fatigue", self.fatigue_penalty)

    @property
    def mana(self) -> int | None:
        """The mana that is left, or None if it is not counted."""
        return None if self.profile.mana is None else max(0, self.profile.mana - self.mana_spent)

    @property
    def supply(self) -> str:
        """The word for this fighter's mana."""
        return _SUPPLIES.get(self.build.profession.id if self.build.profession else "", "mana")

    @property
    def actions(self) -> tuple[Action, ...]:
        """The declared actions, and lying down if the fighter has been knocked down."""
        declared = self.tempo.actions
        lies = (
            self.has(State.DOWNED)
            and Action.LAYING not in declared
            and Action.GETTING_UP not in declared
        )
        return (*declared, Action.LAYING) if lies else declared

    def reprofiled(self, **changes: Any) -> dict[str, object]:
        """The fields that change with the profile, if the change needs nothing looked up."""
        profile = replace(self.profile, **changes)
        return {"profile": profile, "build": replace(self.build, profile=profile)}

    def with_scores(self, scores: Mapping[str, int]) -> dict[str, object]:
        """The fields that change when harm alters properties. Toughness and endurance stay."""
        kept = {key: getattr(self.build, key) for key in ("toughness", "endurance")}
        return self.reprofiled(**kept, **scores)

    def course_of(self, name: str) -> Course | None:
        return next((course for course in self.afflictions if course.name == name), None)

    def renaming(self, names: Callable[[str], str], /) -> Self:
        tempo = replace(self.tempo, met_by=tuple(map(names, self.tempo.met_by)))
        return replace(super().renaming(names), tempo=tempo)

    def situation(self, against: "Fighter | None" = None) -> Situation:
        return Situation(
            actions=self.actions,
            rounds_aimed=self.rounds_aimed,
            target_size=against.build.size if against else 0,
            target_is_animal=against is not None and against.profile.animal,
        )


Fight = fight.Fight[Fighter, World]
Draft = draft.Draft[Fighter, World]
OwnScene = Scene[Fighter, World]
