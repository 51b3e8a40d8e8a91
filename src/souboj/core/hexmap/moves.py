"""Moving on a map, where every edition does it alike: so many meters along a free path."""

from typing import NamedTuple

from souboj.core.commands import Move, Walk
from souboj.core.draft import BaseDraft
from souboj.core.events import Faced, Walked
from souboj.core.hexmap.geometry import Hex, Pose, distance, facing_toward, written
from souboj.core.hexmap.routes import Routes
from souboj.core.hexmap.scene import TOUCH, BaseScene, Reach, Scene, board_of, pose_of
from souboj.core.hexmap.ways import way_into_reach, way_out_of_reach
from souboj.errors import IllegalError
from souboj.messages import Message, msg


class Range(NamedTuple):
    """Where a fighter can still go in this round."""

    costs: dict[Hex, int]
    """The actions that it takes to reach each hex, the cheapest first."""
    in_turn: int = 1
    """How many actions this turn has room for."""


def too_far(who: str, most: int) -> Message:
    return msg("{who} can cover at most {n} m now.", who=who, n=most)


def way_to(scene: BaseScene, goal: Hex, routes: Routes | None = None) -> list[Hex]:
    scene.check_free(goal)
    way, who = (routes or scene.routes).to(goal), scene.fighter.name
    if goal == scene.at:
        raise IllegalError(msg("{who} stands at {hex}.", who=who, hex=written(goal)))
    if not way:
        raise IllegalError(msg("{who} has no free path to {hex}.", who=who, hex=written(goal)))
    return way


def way_of(draft: BaseDraft, command: Move, meters: int) -> list[Hex]:
    """The path to the named hex, or as far as the move goes toward someone or away."""
    scene = Scene(draft.fight, command.who)
    if command.to:
        way = way_to(scene, command.to)
        draft.require(len(way) <= meters, too_far(command.who, meters))
        return way
    marks = [draft[command.toward]] if command.toward else list(draft.fight.enemies(scene.fighter))
    if command.away:
        way = way_out_of_reach(scene, marks, meters)
    else:
        way = way_into_reach(scene, marks, TOUCH)[:meters]
    if not way:
        raise IllegalError(msg("{who} can get no farther that way. Name a hex.", who=command.who))
    return way


def move(draft: BaseDraft, command: Move, meters: int, manner: str) -> None:
    """A runner ends up facing the way of the run; anyone else keeps the facing."""
    way = way_of(draft, command, meters)
    pose = pose_of(draft[command.who])
    facing = pose.facing
    if command.face is not None:
        facing = command.face
    elif manner not in ("step", "move"):
        facing = facing_toward(Pose([pose.at, *way][-2], facing), way[-1])
    draft.emit(Walked(command.who, Pose(way[-1], facing), len(way), manner))


def leg_of(draft: BaseDraft, command: Walk, meters: int) -> Pose:
    """The pose after that many meters of the walk, by default facing the nearest enemy."""
    scene = Scene(draft.fight, command.who)
    pose = Pose(way_to(scene, command.to)[:meters][-1], scene.pose.facing)
    return Pose(pose.at, scene.facing_at(pose) if command.face is None else command.face)


def is_turning(draft: BaseDraft, command: Walk) -> bool:
    """A walk to where one stands is a turn on the spot."""
    board_of(draft.fight)
    return command.face is not None and command.to == pose_of(draft[command.who]).at


def face(draft: BaseDraft, who: str, facing: int) -> None:
    if facing != pose_of(draft[who]).facing:
        draft.emit(Faced(who, facing))


def turn_to(draft: BaseDraft, who: str, target: str) -> None:
    face(draft, who, facing_toward(pose_of(draft[who]), pose_of(draft[target]).at))


def stand_for(draft: BaseDraft, who: str, target: str, reach: Reach, meters: int) -> Hex | None:
    """Where to move in order to strike, if that is needed and so many meters are enough."""
    scene = Scene(draft.fight, who)
    if scene.reaches(draft[target], reach):
        return None
    return next(iter(scene.stands(draft[target], reach, meters)), None)


def require_at_hand(draft: BaseDraft, who: str, patient: str) -> None:
    """On a map, require the patient to be adjacent. Without one, friends always count as near."""
    if draft.fight.board:
        meters = distance(pose_of(draft[who]).at, pose_of(draft[patient]).at)
        draft.require(
            TOUCH.holds(meters),
            msg(
                "{who} must stand next to {target}, not {n} m away.",
                who=who,
                target=patient,
                n=meters,
            ),
        )


def range_of(scene: BaseScene, meters: int) -> Range:
    """Where a single move of that many meters can end."""
    return Range({at: 1 for at, cost in scene.routes.within(meters).items() if cost})
