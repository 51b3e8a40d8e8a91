"""The map as one fighter finds it: where it can go, and what stands between it and a target."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Generic, NamedTuple

from souboj.core.encounter import BaseWorld, W_co
from souboj.core.fight import AnyFighter, BaseFight, F, F_co, Fight, Status
from souboj.core.ground import gap
from souboj.core.hexmap.board import Board, no_ground
from souboj.core.hexmap.geometry import (
    Hex,
    Pose,
    between,
    detour,
    distance,
    facing_toward,
    is_in_front,
    is_straight_behind,
    ring,
    written,
)
from souboj.core.hexmap.options import MapOptions
from souboj.core.hexmap.routes import Routes
from souboj.errors import IllegalError
from souboj.messages import Message, Word, msg


class Reach(NamedTuple):
    least: int
    most: int

    def holds(self, meters: int) -> bool:
        """Two who share a hex are as near as neighbors."""
        return self.least <= max(1, meters) <= self.most


TOUCH = Reach(1, 1)


def board_of(fight: BaseFight) -> Board:
    if fight.board is None:
        raise IllegalError(
            msg("This fight has no map. Lay one out with “{verb}”.", verb=Word("map"))
        )
    return fight.board


def pose_of(fighter: AnyFighter) -> Pose:
    assert fighter.pose, "everyone has a pose on a map"
    return fighter.pose


def blocks(fighter: AnyFighter, rules: MapOptions) -> bool:
    lies_there = rules.fallen_block and fighter.status is not Status.FLED
    return (fighter.on_feet or lies_there) and not fighter.tiny


class Scene(Generic[F_co, W_co]):
    def __init__(self, fight: Fight[F_co, W_co], who: str) -> None:
        self.board = board_of(fight)
        self.fight = fight
        self.rules = fight.world.rules
        self.fighter = fight.fighters[who]
        self.pose = pose_of(self.fighter)
        self.at = self.pose.at

    @cached_property
    def bodies(self) -> dict[Hex, str]:
        """Who else fills which hex."""
        others = (f for f in self.fight.fighters.values() if f is not self.fighter)
        return {pose_of(f).at: f.name for f in others if blocks(f, self.rules)}

    @property
    def taken(self) -> dict[Hex, str]:
        """Where this fighter cannot stand."""
        return {} if self.fighter.tiny else self.bodies

    @cached_property
    def routes(self) -> Routes:
        return Routes(self.board, self.at, self.taken)

    def check_free(self, at: Hex) -> None:
        if cause := no_ground(self.board, at):
            raise IllegalError(cause)
        if at in self.taken and at != self.at:
            raise IllegalError(msg("{who} stands at {hex}.", who=self.taken[at], hex=written(at)))

    def wall_before(self, target: AnyFighter) -> Message | None:
        if self.board.walls_off(self.at, pose_of(target).at):
            return msg("A wall stands between {who} and {target}.", **self._names(target))
        return None

    def obstacle(self, target: AnyFighter) -> Message | None:
        """What stops a blow or a shot."""
        gate = self._shut_gate(self.at, pose_of(target).at)
        if not gate:
            return None
        return self.wall_before(target) or msg(
            "{other} stands between {who} and {target}.",
            other=next(self.bodies[at] for at in gate if at in self.bodies),
            **self._names(target),
        )

    def reaches(self, target: AnyFighter, reach: Reach, start: Hex | None = None) -> bool:
        start, end = start or self.at, pose_of(target).at
        return reach.holds(distance(start, end)) and not self._shut_gate(start, end)

    def is_behind(self, target: AnyFighter, *, flanks: bool = False) -> bool:
        if flanks or self.rules.flank_is_rear:
            return not is_in_front(pose_of(target), self.at)
        return is_straight_behind(pose_of(target), self.at)

    def cover_of(self, target: AnyFighter) -> int:
        """The best cover that the target stands in or behind, except any beside the shooter."""
        end = pose_of(target).at
        gates = (gate for gate in between(self.at, end) if distance(self.at, gate[0]) > 1)
        covers = (min(map(self.board.cover, gate)) for gate in (*gates, (end,)))
        return max(covers) if self.rules.terrain_cover else 0

    def stands(self, target: AnyFighter, reach: Reach, meters: int) -> list[Hex]:
        """The hexes within that many meters from which the target is in reach, nearest first."""
        end = pose_of(target).at
        if distance(self.at, end) > reach.most + meters:
            return []
        costs = self.routes.within(meters)
        found = (at for at in costs if self.reaches(target, reach, at))
        return sorted(
            found, key=lambda at: (costs[at], -distance(at, end), detour(self.at, end, at))
        )

    def facing_at(self, pose: Pose) -> int:
        """Face the nearest enemy in sight. Turning to a hidden one would give it away."""
        enemies = (pose_of(e).at for e in self.fight.enemies(self.fighter) if e.in_sight)
        nearest = min(enemies, key=lambda at: distance(pose.at, at), default=pose.at)
        return facing_toward(pose, nearest)

    def _shut_gate(self, start: Hex, end: Hex) -> tuple[Hex, ...]:
        for gate in between(start, end):
            if all(at in self.bodies or self.board.is_wall(at) for at in gate):
                return gate
        return ()

    def _names(self, target: AnyFighter) -> dict[str, str]:
        return {"who": self.fighter.name, "target": target.name}


BaseScene = Scene[AnyFighter, BaseWorld]


def around(target: AnyFighter, reach: Reach) -> Iterator[Hex]:
    for radius in range(reach.least, reach.most + 1):
        yield from ring(pose_of(target).at, radius)


def worth_trying(
    fight: BaseFight, fighter: F, others: Sequence[F], meters: int | None = None
) -> Sequence[F]:
    """The targets worth trying: on a map, those within `meters`, or else in the line of fire.

    The rules sift these further. If there is nobody, the nearest is returned, so that the rules can
    say why it fails.
    """
    if fight.board is None:
        return others
    if meters is None:
        scene = Scene(fight, fighter.name)
        found = [other for other in others if not scene.obstacle(other)]
    else:
        found = [other for other in others if gap(fighter, other) <= meters]
    return found or sorted(others, key=lambda other: gap(fighter, other))[:1]
