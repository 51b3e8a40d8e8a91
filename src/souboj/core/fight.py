"""The state of a fight."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Generic, Self, TypeVar

from souboj.core.effects import Effect, State
from souboj.core.encounter import (
    BaseWorld,
    Encounter,
    P_co,
    Profile,
    W_co,
)
from souboj.core.frozen import changed
from souboj.core.hexmap.board import Board
from souboj.core.hexmap.geometry import Pose
from souboj.core.questions import Waiting


class Status(StrEnum):
    FIGHTING = "fighting"
    OUT = "out"
    DYING = "dying"
    DEAD = "dead"
    FLED = "fled"


FALLEN = (Status.OUT, Status.DYING, Status.DEAD)


@dataclass(frozen=True, kw_only=True)
class Fighter(Generic[P_co]):
    name: str
    profile: P_co
    status: Status = Status.FIGHTING
    effects: tuple[Effect, ...] = ()
    surprised: bool = False
    """Whether the fighter is surprised in the next round."""
    place: int = 0
    """Meters along the line between the sides, which is all the ground there is without a map."""
    pose: Pose | None = None
    """The hex and the facing. Everyone has one on a map, and nobody without a map."""
    former_names: tuple[str, ...] = ()

    @property
    def first_name(self) -> str:
        """The name under which the library and the players' claims know the fighter."""
        return self.former_names[0] if self.former_names else self.name

    @property
    def side(self) -> str:
        return self.profile.side

    @property
    def group(self) -> tuple[str, str]:
        """The key that all copies of one fighter on one side share."""
        return self.side, self.profile.name

    @property
    def fighting(self) -> bool:
        return self.status is Status.FIGHTING

    @property
    def in_clash(self) -> bool:
        """In the middle of simultaneous blows, where no wound tells yet."""
        return False

    @property
    def able(self) -> bool:
        """Free to act. Each edition knows what else can prevent that."""
        return self.on_feet

    @property
    def attacker_count(self) -> int:
        """How many attackers the fighter has faced in this round."""
        raise NotImplementedError

    @property
    def tiny(self) -> bool:
        """Small enough to share a hex."""
        return False

    @property
    def invisible(self) -> bool:
        return False

    @property
    def in_sight(self) -> bool:
        return not (self.profile.hidden or self.invisible)

    @property
    def on_feet(self) -> bool:
        return self.fighting or self.in_clash

    @property
    def dead(self) -> bool:
        """A death in a clash is not final until the clash is over."""
        return self.status is Status.DEAD and not self.in_clash

    @property
    def fading(self) -> bool:
        """Down, and bleeding to death unless someone helps."""
        return self.status is Status.DYING

    @property
    def vitality(self) -> tuple[int, int]:
        """How far the fighter is from death or dying: now, and when unhurt."""
        raise NotImplementedError

    @property
    def present(self) -> bool:
        return not self.dead and self.status is not Status.FLED

    def has(self, *states: State) -> bool:
        return bool(self.effects) and self.causing(*states) is not None

    def causing(self, *states: State) -> Effect | None:
        return next((e for e in self.effects for state in states if state in e.states), None)

    def effect(self, name: str) -> Effect | None:
        for effect in self.effects:
            if effect.name == name:
                return effect
        return None

    def renaming(self, names: Callable[[str], str], /) -> Self:
        """A copy in which every mention of another fighter is renamed by `names`."""
        effects = tuple(replace(effect, source=names(effect.source)) for effect in self.effects)
        return replace(self, effects=effects)


AnyFighter = Fighter[Profile]
F = TypeVar("F", bound=AnyFighter)
F_co = TypeVar("F_co", bound=AnyFighter, covariant=True)


@dataclass(frozen=True, kw_only=True)
class Fight(Generic[F_co, W_co]):
    encounter: Encounter[Profile, W_co]
    dice_key: int
    dice_drawn: int = 0
    fighters: Mapping[str, F_co] = field(default_factory=dict)
    removed: tuple[str, ...] = ()
    """Names that are never given out again."""
    departed: tuple[F_co, ...] = ()
    """Removed fighters as they were when they left, so that their secrets are still kept."""
    round: int = 0
    round_open: bool = False
    turn: str | None = None
    queue: tuple[str, ...] = ()
    """Who follows the fighter on turn in this pass through the order."""
    waiting: Waiting | None = None
    questions_asked: int = 0

    @property
    def world(self) -> W_co:
        return self.encounter.world

    @property
    def board(self) -> Board | None:
        return self.encounter.board

    @property
    def party(self) -> str:
        """The players' side."""
        return self.encounter.profiles[0].side

    @property
    def won(self) -> bool:
        """One side at most is on its feet."""
        in_clash = (fighter.in_clash for fighter in self.fighters.values())
        return len(self.standing_sides) < 2 and len(self.sides) > 1 and not any(in_clash)

    @property
    def decided(self) -> bool:
        """Won, and no character's life is still at stake."""
        return self.won and all(fighter.side != self.party for fighter in self.dying)

    @property
    def dying(self) -> list[F_co]:
        return [fighter for fighter in self.fighters.values() if fighter.status is Status.DYING]

    @property
    def ever_named(self) -> dict[str, F_co]:
        """Every name that this fight has known, with the fighter whom it means."""
        everyone = (*self.departed, *self.fighters.values())
        return {name: f for f in everyone for name in (*f.former_names, f.name)}

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(fighter.side for fighter in self.fighters.values()))

    @property
    def standing_sides(self) -> set[str]:
        return {fighter.side for fighter in self.fighters.values() if fighter.fighting}

    @property
    def winner(self) -> str | None:
        sides = self.standing_sides
        return sides.pop() if len(sides) == 1 else None

    def enemies(self, of: AnyFighter) -> Iterator[F_co]:
        """Those of other sides who still fight."""
        side = of.side
        return (f for f in self.fighters.values() if f.fighting and f.side != side)

    def allies(self, of: AnyFighter) -> Iterator[F_co]:
        """The whole side in whatever state, the fighter included."""
        side = of.side
        return (f for f in self.fighters.values() if f.side == side)

    def with_fighter(self, fighter: AnyFighter) -> Self:
        return changed(self, fighters={**self.fighters, fighter.name: fighter})

    def change(self, who: str, **fields: object) -> Self:
        return self.with_fighter(changed(self.fighters[who], **fields))


BaseFight = Fight[AnyFighter, BaseWorld]
"""A fight as the core sees it, which knows nothing of abilities or editions."""
