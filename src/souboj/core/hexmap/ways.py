"""Choosing where to go: toward a target, to a clear shot, or away."""

from collections.abc import Callable, Sequence
from heapq import nsmallest
from itertools import takewhile

from souboj.core.fight import AnyFighter
from souboj.core.hexmap.geometry import Hex, detour, distance
from souboj.core.hexmap.routes import Routes
from souboj.core.hexmap.scene import TOUCH, BaseScene, Reach, around, pose_of

_SIDESTEPS_FOR_A_SHOT = 4
_MARKS_FOR_A_SHOT = 4


def way_into_reach(scene: BaseScene, targets: Sequence[AnyFighter], reach: Reach) -> list[Hex]:
    """The shortest free path to where a target is in reach, or else up to whoever blocks it."""
    by_stand: dict[Hex, list[AnyFighter]] = {}
    for target in targets:
        for at in around(target, reach):
            by_stand.setdefault(at, []).append(target)

    def suits(at: Hex) -> bool:
        return any(scene.reaches(target, reach, at) for target in by_stand[at])

    def straightness(at: Hex) -> int:
        return detour(scene.at, pose_of(by_stand[at][0]).at, at)

    if found := scene.routes.nearest(by_stand, suits):
        return scene.routes.to(min(found, key=straightness))
    return _way_behind_others(scene, targets)


def _way_behind_others(scene: BaseScene, targets: Sequence[AnyFighter]) -> list[Hex]:
    routes = Routes(scene.board, scene.at)
    found = routes.nearest(at for target in targets for at in around(target, TOUCH))
    return list(takewhile(lambda at: at not in scene.taken, routes.to(found[0]))) if found else []


def way_to_shoot(scene: BaseScene, targets: Sequence[AnyFighter], reach: Reach) -> list[Hex]:
    """A few steps aside, if they open a line of fire; otherwise nearer, until one opens."""
    marks = nsmallest(_MARKS_FOR_A_SHOT, targets, key=lambda t: distance(scene.at, pose_of(t).at))

    def suits(at: Hex) -> bool:
        return any(scene.reaches(mark, reach, at) for mark in marks)

    if found := scene.routes.nearest(scene.routes.within(_SIDESTEPS_FOR_A_SHOT), suits):
        return scene.routes.to(found[0])
    return _until(suits, way_into_reach(scene, targets, TOUCH))


def _until(suits: Callable[[Hex], bool], way: list[Hex]) -> list[Hex]:
    return way[: next((n for n, at in enumerate(way, 1) if suits(at)), len(way))]


def way_out_of_reach(scene: BaseScene, threats: Sequence[AnyFighter], meters: int) -> list[Hex]:
    """The path of at most `meters` that ends farthest from the nearest threat."""
    places = [pose_of(threat).at for threat in threats]
    best, lead = scene.at, -1
    for at in scene.routes.within(meters):
        if all(distance(at, place) > lead for place in places):
            best, lead = at, min((distance(at, place) for place in places), default=0)
            if not places:
                break
    return scene.routes.to(best)


def distant_stand(scene: BaseScene, target: AnyFighter, reach: Reach, meters: int) -> Hex | None:
    """Where to strike from, as far off as the weapon allows."""
    stands = scene.stands(target, reach, meters)
    return max(stands, key=lambda at: distance(at, pose_of(target).at), default=None)
