"""Facts that every edition records. An event carries its results, so `apply` needs no rule."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from souboj.core.effects import Effect
from souboj.core.encounter import BaseWorld, W
from souboj.core.fight import AnyFighter, BaseFight, F, Fight, Status
from souboj.core.frozen import changed
from souboj.core.hexmap.board import Board
from souboj.core.hexmap.geometry import Hex, Pose
from souboj.core.hexmap.scene import pose_of
from souboj.core.questions import Waiting
from souboj.messages import Name
from souboj.text import fold


@dataclass(frozen=True)
class Event:
    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        """The fight after this event. One that only tells the story leaves it as it is."""
        return fight


def under_present_names(fight: BaseFight, events: Iterable[Event]) -> Iterator[Event]:
    """The events, with every fighter called by their present name."""
    now = {old: fighter.name for old, fighter in fight.ever_named.items() if old != fighter.name}
    for event in events:
        named = {key: getattr(event, key, None) for key in ("who", "by", "target")}
        changes = {key: now[name] for key, name in named.items() if name in now}
        yield replace(event, **changes) if changes else event


@dataclass(frozen=True)
class Joined(Event):
    fighter: AnyFighter

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.with_fighter(self.fighter)


@dataclass(frozen=True)
class GearAdded(Event):
    world: BaseWorld

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return replace(fight, encounter=changed(fight.encounter, world=self.world))


@dataclass(frozen=True)
class Removed(Event):
    who: str

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return replace(
            fight,
            fighters={name: f for name, f in fight.fighters.items() if name != self.who},
            removed=(*fight.removed, self.who),
            departed=(*fight.departed, fight.fighters[self.who]),
            queue=tuple(name for name in fight.queue if name != self.who),
            turn=None if fight.turn == self.who else fight.turn,
        )


@dataclass(frozen=True)
class Renamed(Event):
    """A fighter gets a new name, and so leaves their group of copies."""

    who: str
    name: str

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        def now(name: str) -> str:
            return self.name if fold(name) == fold(self.who) else name

        own = fight.fighters[self.who]
        named = fight.change(
            self.who,
            profile=replace(own.profile, name=self.name, count=1),
            former_names=(*own.former_names, self.who),
        )
        return replace(
            fight,
            fighters={
                now(name): replace(fighter.renaming(now), name=now(name))
                for name, fighter in named.fighters.items()
            },
            turn=fight.turn and now(fight.turn),
            queue=tuple(map(now, fight.queue)),
        )


@dataclass(frozen=True)
class Adjusted(Event):
    """The game master set `key`; `fighter` is the outcome."""

    fighter: AnyFighter
    key: str
    value: object

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.with_fighter(self.fighter)


@dataclass(frozen=True)
class RoundStarted(Event):
    number: int

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return replace(fight, round=self.number, round_open=True)


@dataclass(frozen=True)
class RoundEnded(Event):
    number: int

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return replace(fight, round=self.number, round_open=False, turn=None, queue=())


@dataclass(frozen=True)
class TurnPassed(Event):
    to: str | None
    queue: tuple[str, ...] = ()

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return changed(fight, turn=self.to, queue=self.queue)


@dataclass(frozen=True)
class StatusChanged(Event):
    who: str
    status: Status

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, status=self.status)


@dataclass(frozen=True)
class Placed(Event):
    who: str
    place: int

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, place=self.place)


@dataclass(frozen=True)
class Posed(Event):
    """A fighter gets a hex and a facing on the map."""

    who: str
    pose: Pose

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, pose=self.pose)


class Put(Posed):
    """The game master put the fighter there."""


@dataclass(frozen=True)
class Walked(Posed):
    meters: int
    manner: str
    """`step`, `move`, `jog`, `run` or `sprint`."""


@dataclass(frozen=True)
class Faced(Event):
    who: str
    facing: int

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, pose=Pose(pose_of(fight.fighters[self.who]).at, self.facing))


@dataclass(frozen=True)
class MapLaid(Event):
    """The map is replaced or removed, and everyone loses their hex."""

    board: Board | None

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        fighters = {name: replace(f, pose=None) for name, f in fight.fighters.items()}
        encounter = replace(fight.encounter, board=self.board)
        return replace(fight, fighters=fighters, encounter=encounter)


@dataclass(frozen=True)
class Painted(Event):
    hexes: tuple[Hex, ...]
    mark: str

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        board = fight.board and fight.board.painted(self.hexes, self.mark)
        return replace(fight, encounter=replace(fight.encounter, board=board))


@dataclass(frozen=True)
class EffectBegan(Event):
    """Replaces a lasting effect of the same name; one-off modifiers pile up."""

    who: str
    effect: Effect

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        effects = fight.fighters[self.who].effects
        kept = (e for e in effects if e.once or e.name != self.effect.name)
        return fight.change(self.who, effects=(*kept, self.effect))


@dataclass(frozen=True)
class EffectEnded(Event):
    who: str
    effect: Effect

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        effects = fight.fighters[self.who].effects
        return fight.change(self.who, effects=tuple(e for e in effects if e != self.effect))


@dataclass(frozen=True)
class EffectsAged(Event):
    who: str
    effects: tuple[Effect, ...]

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, effects=self.effects)


@dataclass(frozen=True)
class DiceDrawn(Event):
    position: int

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return changed(fight, dice_drawn=self.position)


class Rerolled(DiceDrawn):
    """The generator skips the dice that the game master threw out."""


class Overruled(Event):
    """What follows is the game master's ruling against the rules."""


@dataclass(frozen=True)
class Asked(Event):
    waiting: Waiting | None
    """None once the last question is answered."""
    questions_asked: int

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return replace(fight, waiting=self.waiting, questions_asked=self.questions_asked)


@dataclass(frozen=True)
class Decided(Event):
    """At most one side is left fighting."""

    winner: str | None


class Common(StrEnum):
    SURPRISED = "surprised"
    WAITED = "waited"
    RELOADED = "reloaded"
    AIMED = "aimed"
    CLASH = "clash"
    WENT_FIRST = "went_first"


@dataclass(frozen=True)
class Noted(Event):
    """Bookkeeping that nobody would say aloud: one field of a fighter, and its value."""

    who: str
    field: str
    value: Any

    def apply(self, fight: Fight[F, W]) -> Fight[F, W]:
        return fight.change(self.who, **{self.field: self.value})


@dataclass(frozen=True)
class Did(Event):
    """Something that takes one short sentence: a `Common` deed, or one of the edition's."""

    who: str
    deed: StrEnum
    target: str = ""


@dataclass(frozen=True)
class Moved(Event):
    who: str
    meters: int
    manner: str
    """`step`, `move`, `jog`, `run` or `sprint`."""
    gap: int | None
    """Meters to the nearest enemy after the move."""


@dataclass(frozen=True)
class ClosedIn(Event):
    who: str
    meters: int


@dataclass(frozen=True)
class WeaponTested(Event):
    who: str
    weapon: Name
    roll: int | None
    """None if it breaks for certain."""
    percent: int
    broke: bool
    cut: bool = False
