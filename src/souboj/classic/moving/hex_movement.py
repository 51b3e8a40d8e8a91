"""The extended system's steps: one hex to any side or two straight ahead, and their turning."""

from collections.abc import Iterator, Sequence

from souboj.classic.bookkeeping import pace
from souboj.classic.commands import DoubleStep, Sidestep, Turn
from souboj.classic.fighter import Activity, Draft, Fight, Fighter, OwnScene
from souboj.classic.round.shares import left_of, room_of
from souboj.core.commands import Move, Step
from souboj.core.events import Faced, Walked
from souboj.core.hexmap import moves
from souboj.core.hexmap.geometry import (
    Hex,
    Pose,
    ahead,
    distance,
    facing_toward,
    turn_between,
    turned,
    written,
)
from souboj.core.hexmap.moves import Range
from souboj.core.hexmap.routes import Routes
from souboj.core.hexmap.scene import Scene, board_of, pose_of
from souboj.errors import IllegalError
from souboj.messages import Word, msg

MOST_TURNING = 2
"""The most that a fighter can turn in one step, in sixths of a circle."""


def step(draft: Draft, command: Move) -> None:
    way = _straight_ahead(draft, command) if isinstance(command, DoubleStep) else None
    way = way or moves.way_of(draft, command, 1)
    facing = pose_of(draft[command.who]).facing
    new = facing if command.face is None else command.face
    draft.require(
        turn_between(facing, new) <= MOST_TURNING,
        msg("A step turns by 120° at most. To face about, use “{verb}”.", verb=Word("turn")),
    )
    draft.emit(Walked(command.who, Pose(way[-1], new), len(way), "step"))


def _straight_ahead(draft: Draft, command: DoubleStep) -> list[Hex]:
    scene = Scene(draft.fight, command.who)
    way = [ahead(scene.at, scene.pose.facing, steps) for steps in (1, 2)]
    reason = msg("A double step goes straight ahead, to {hex}.", hex=written(way[-1]))
    if command.to not in (None, way[-1]) or command.toward or command.away:
        own = moves.way_of(draft, command, len(way))
        draft.require(own[-1] == way[-1], reason)
        way = own
    for at in way:
        scene.check_free(at)
    return way


def turn(draft: Draft, command: Turn) -> None:
    scene, facing = Scene(draft.fight, command.who), command.face
    if facing is None and command.toward:
        facing = facing_toward(scene.pose, pose_of(draft[command.toward]).at)
    draft.emit(Faced(command.who, scene.facing_at(scene.pose) if facing is None else facing))


def sidestep(draft: Draft, command: Sidestep) -> None:
    """The step of a parry-and-step, which comes after the roll."""
    who = command.who
    board_of(draft.fight)
    if not draft[who].able:
        raise IllegalError(msg("{who} cannot move.", who=who))
    draft.require(
        draft[who].tempo.may_sidestep,
        msg("{who} may step for free only right after a parry.", who=who),
    )
    pace(draft, who, may_sidestep=False)
    goes_back = not (command.to or command.toward)
    step(
        draft,
        Step(who=who, to=command.to, toward=command.toward, away=goes_back, face=command.face),
    )


def end_sidesteps(draft: Draft) -> None:
    for fighter in draft.fight.fighters.values():
        if fighter.tempo.may_sidestep:
            pace(draft, fighter.name, may_sidestep=False)


def may_double(fight: Fight, fighter: Fighter) -> bool:
    """Whether a double step is allowed. By the book it takes declared movement, or none yet."""
    is_moving = fighter.tempo.activity in (Activity.MOVE, Activity.FLEE, None)
    return fight.world.rules.combat_steps or is_moving


def routes_of(scene: OwnScene, fighter: Fighter) -> Routes:
    """The fighter's routes, in which each move costs one action."""
    if not may_double(scene.fight, fighter):
        return scene.routes
    return Routes(scene.board, scene.at, scene.taken, scene.pose.facing)


def steps_along(
    scene: OwnScene, way: Sequence[Hex], face: int | None
) -> Iterator[Step | DoubleStep]:
    """The steps along a path. Each turns toward the next double step, or to the final facing."""
    legs = list(zip([scene.at, *way], way, strict=False))
    who, facing = scene.fighter.name, scene.pose.facing
    for number, (start, end) in enumerate(legs, 1):
        doubles = (
            facing_toward(Pose(a, facing), b) for a, b in legs[number:] if distance(a, b) > 1
        )
        wanted = next(doubles, scene.facing_at(Pose(end, facing)) if face is None else face)
        facing = turned(facing, wanted, MOST_TURNING)
        kind = DoubleStep if distance(start, end) > 1 else Step
        yield kind(who=who, to=end, face=facing)


def range_of(scene: OwnScene, fighter: Fighter) -> Range:
    costs = routes_of(scene, fighter).within(left_of(fighter.tempo))
    del costs[scene.at]
    return Range(costs, room_of(fighter.tempo))
