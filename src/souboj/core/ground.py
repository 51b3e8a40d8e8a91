"""Distance. Without a map, everyone stands somewhere on the line between the sides."""

from souboj.core.encounter import BaseWorld
from souboj.core.fight import AnyFighter, F, Fight
from souboj.core.hexmap.geometry import distance


def gap(one: AnyFighter, other: AnyFighter) -> int:
    if one.pose and other.pose:
        return distance(one.pose.at, other.pose.at)
    return abs(one.place - other.place)


def nearest_enemy(fight: Fight[F, BaseWorld], fighter: F) -> F | None:
    return min(fight.enemies(fighter), key=lambda enemy: gap(fighter, enemy), default=None)


def open_ground(fight: Fight[F, BaseWorld], fighter: F) -> int | None:
    """Meters to the nearest enemy, for one who is not in contact yet and has no map to show it."""
    gaps = []
    for enemy in fight.enemies(fighter) if fighter.fighting and not fight.board else ():
        gaps.append(gap(fighter, enemy))
        if gaps[-1] <= 1:
            return None
    return min(gaps, default=None)


def approach(place: int, goal: int, meters: int, stop_at: int = 1) -> int:
    """The place reached by moving toward `goal`, never nearer than `stop_at`."""
    moved = max(0, min(meters, abs(goal - place) - stop_at))
    return place + moved if goal > place else place - moved


def retreat(place: int, threat: int, meters: int, home_is_low: bool) -> int:
    goes_low = place < threat or (place == threat and home_is_low)
    return place - meters if goes_low else place + meters


def moved_place(
    fight: Fight[F, BaseWorld], mover: F, mark: F | None, meters: int, *, away: bool
) -> int:
    """Where a move toward `mark`, or away from it, ends."""
    if mark is None:
        return mover.place
    if away:
        return retreat(mover.place, mark.place, meters, mover.side == fight.sides[0])
    return approach(mover.place, mark.place, meters)
