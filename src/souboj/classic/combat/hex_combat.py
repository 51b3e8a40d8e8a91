"""The situation of an attack, as a map gives it. What the game master says goes before the map."""

from souboj.classic.combat.situation import Situation
from souboj.classic.commands import Attack, Strike
from souboj.classic.fighter import Draft, OwnScene
from souboj.classic.moving.hex_movement import MOST_TURNING
from souboj.classic.moving.movement import step_length
from souboj.classic.options import Options
from souboj.classic.sheet.gear import Weapon
from souboj.core.commands import Step
from souboj.core.events import Walked
from souboj.core.ground import gap
from souboj.core.hexmap import moves
from souboj.core.hexmap.geometry import Hex, Pose, facing_toward, is_in_front, turned
from souboj.core.hexmap.scene import Reach, Scene, pose_of
from souboj.core.rules import out_of_reach
from souboj.messages import Word, msg


def reach_of(weapon: Weapon, rules: Options) -> Reach:
    """The weapon's reach in melee. The basic system has no minimum."""
    least, most = weapon.reach
    return Reach(1 if rules.basic else least, most)


def stand_for(draft: Draft, command: Attack, weapon: Weapon) -> Hex | None:
    """Where the step of a step-and-attack goes. On a map it is taken only if it is needed."""
    rules = draft.fight.world.rules
    if command.via or not command.step:
        return command.via
    reach = reach_of(weapon, rules)
    return moves.stand_for(draft, command.who, command.target, reach, step_length(rules))


def engage(draft: Draft, command: Attack, weapon: Weapon, stand: Hex | None) -> Situation:
    """Step or turn to the target, at no extra cost, and check that it is in reach."""
    who, target, rules = command.who, draft[command.target], draft.fight.world.rules
    if stand:
        way = moves.way_of(draft, Step(who=who, to=stand), step_length(rules))
        facing = pose_of(draft[who]).facing
        wanted = facing_toward(Pose(stand, facing), pose_of(target).at)
        facing = wanted if rules.basic else turned(facing, wanted, MOST_TURNING)
        draft.emit(Walked(who, Pose(stand, facing), len(way), "step"))
    if not is_in_front(pose_of(draft[who]), pose_of(target).at):
        moves.turn_to(draft, who, target.name)
    meters = gap(draft[who], target) if command.distance is None else command.distance
    draft.require(
        reach_of(weapon, rules).holds(meters), out_of_reach(meters, weapon.name, *weapon.reach)
    )
    scene = Scene(draft.fight, who)
    draft.forbid(scene.obstacle(target))
    return Situation(distance=meters, rear=is_behind(scene, command), cover=command.cover or 0)


def sight(draft: Draft, command: Strike) -> Situation:
    """The situation of a shot or a throw. Only in the basic system may the shooter also turn."""
    who, target = command.who, draft[command.target]
    if not is_in_front(pose_of(draft[who]), pose_of(target).at):
        draft.require(
            draft.fight.world.rules.basic,
            msg(
                "{target} is not in front of {who}. Use “{verb}” first.",
                target=target.name,
                who=who,
                verb=Word("turn"),
            ),
        )
        moves.turn_to(draft, who, target.name)
    scene = Scene(draft.fight, who)
    draft.forbid(scene.obstacle(target))
    return Situation(
        distance=gap(draft[who], target) if command.distance is None else command.distance,
        rear=is_behind(scene, command),
        cover=scene.cover_of(target) if command.cover is None else command.cover,
    )


def is_behind(scene: OwnScene, command: Strike) -> bool:
    """Whether the attack is from behind. The extended system counts the flank as the rear."""
    target, basic = scene.fight.fighters[command.target], scene.fight.world.rules.basic
    return command.rear or (not command.front and scene.is_behind(target, flanks=not basic))
