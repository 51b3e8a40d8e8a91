"""What a map tells an attack in DrD+. What the game master says goes before the map."""

from dataclasses import replace
from typing import TypeVar

from souboj.core.commands import Step
from souboj.core.ground import gap
from souboj.core.hexmap import moves
from souboj.core.hexmap.scene import Reach, Scene
from souboj.core.rules import out_of_reach
from souboj.core.views import Meters
from souboj.plus.commands import Strike
from souboj.plus.fighter import Draft
from souboj.plus.moving import movement
from souboj.plus.round.actions import Action
from souboj.plus.sheet.gear import Weapon

S = TypeVar("S", bound=Strike)


def step_in(draft: Draft, command: Strike, reach: int) -> None:
    """The move that goes with an attack. On a map it is made only if it is needed."""
    who, stand = command.who, command.via
    if stand is None and draft.fight.board and not draft[who].tempo.moved:
        meters = movement.meters_in_round(draft[who], Action.MOVE)
        stand = moves.stand_for(draft, who, command.target, Reach(1, reach), meters)
    if stand or not draft.fight.board:
        movement.step(draft, Step(who=who, toward=command.target, to=stand))


def situated(draft: Draft, command: S, weapon: Weapon, reach: int) -> S:
    """The command with the distance, side and cover that the map shows. Turning is free."""
    who, target = command.who, draft[command.target]
    moves.turn_to(draft, who, target.name)
    scene, meters = Scene(draft.fight, who), max(1, gap(draft[who], target))
    rear = command.rear or (not command.front and scene.is_behind(target))
    if not weapon.ranged and command.distance is None:
        draft.require(meters <= reach, out_of_reach(meters, weapon.name, 1, reach))
    draft.forbid(scene.obstacle(target))
    if not weapon.ranged:
        return replace(command, rear=rear)
    return replace(
        command,
        rear=rear,
        distance=command.distance or Meters(100 * meters),
        cover=scene.cover_of(target) if command.cover is None else command.cover,
    )
