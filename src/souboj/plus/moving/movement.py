"""Moving, running and flight, and a creature's charge that knocks down."""

from dataclasses import replace

from souboj.abilities.at_table import condition
from souboj.core.commands import Flee, Step, Walk
from souboj.core.events import StatusChanged
from souboj.core.explained import Explained
from souboj.core.fight import Status
from souboj.core.hexmap import moves
from souboj.core.hexmap.scene import Scene
from souboj.core.rules import close_in, move, require_target
from souboj.errors import located
from souboj.messages import msg
from souboj.plus.commands import KnockDown, Run
from souboj.plus.events import Wrestled
from souboj.plus.fighter import Draft, Fight, Fighter
from souboj.plus.harm import conditions, wounds
from souboj.plus.round import turns
from souboj.plus.round.actions import Action, conflict, forbidding
from souboj.plus.sheet.scales import distance_of

KNOCK_DOWN_ADVANTAGE = 5
_SPEED_BONUS = {Action.MOVE: 8, Action.RUN: 22}


def meters_in_round(fighter: Fighter, action: Action) -> int:
    return max(1, distance_of(fighter.build.speed + _SPEED_BONUS[action]).centimeters // 100)


def _add_action(draft: Draft, who: str, action: Action) -> None:
    """Add an action that does not affect the roll on Boj, and so needs no declaration."""
    if action not in draft[who].actions:
        with located(who):
            draft.forbid(conflict((*draft[who].actions, action)))
        if draft.fight.round_open:
            turns.pace(draft, who, actions=(*draft[who].tempo.actions, action))


def step(draft: Draft, command: Step) -> None:
    """Make the round's move, after which the fighter may still attack."""
    who = command.who
    turns.require_turn(draft, who)
    draft.require(
        not draft[who].tempo.moved, msg("{who} has moved in this round already.", who=who)
    )
    _add_action(draft, who, Action.MOVE)
    command = replace(command, away=command.away or Action.RETREAT in draft[who].actions)
    move(draft, command, meters_in_round(draft[who], Action.MOVE), "move")
    if draft.fight.round_open:
        turns.pace(draft, who, moved=True)


def run(draft: Draft, command: Run) -> None:
    who = command.who
    turns.require_declared(draft, who, Action.RUN)
    turns.use_turn(draft, who)
    most = meters_in_round(draft[who], Action.RUN)
    meters = most if command.meters is None else command.meters
    draft.require(meters <= most, moves.too_far(who, most))
    draft.note(who, ran_in=draft.fight.round)
    move(draft, command, meters, "run")


def walk(draft: Draft, command: Walk) -> None:
    """A move, or the run that is declared. Turning on the spot is free on one's turn."""
    who, fighter = command.who, draft[command.who]
    if moves.is_turning(draft, command):
        turns.require_turn(draft, who)
        moves.face(draft, who, command.face or 0)
    elif Action.RUN in fighter.actions:
        end = moves.leg_of(draft, command, meters_in_round(fighter, Action.RUN))
        run(draft, Run(who=who, to=end.at, face=end.facing))
    else:
        end = moves.leg_of(draft, command, meters_in_round(fighter, Action.MOVE))
        step(draft, Step(who=who, to=end.at, face=end.facing))


def range_of(fight: Fight, fighter: Fighter, running: bool) -> moves.Range:
    action = Action.RUN if running or Action.RUN in fighter.actions else Action.MOVE
    return moves.range_of(Scene(fight, fighter.name), meters_in_round(fighter, action))


def flee(draft: Draft, command: Flee) -> None:
    """A declared run out of the fight; whoever is faster has had a blow at the runner."""
    turns.require_declared(draft, command.who, Action.RUN)
    turns.use_turn(draft, command.who)
    draft.emit(StatusChanged(command.who, Status.FLED))


def knock_down(draft: Draft, command: KnockDown) -> None:
    who, attacker, target = command.who, draft[command.who], draft[command.target]
    turns.use_turn(draft, who)
    require_target(draft, who, target.name)
    draft.require(attacker.natural, msg("Only a creature with natural weapons knocks down."))
    draft.forbid(forbidding(attacker.actions, "melee"))
    lead = turns.advantage(attacker, target)
    draft.require(
        lead >= KNOCK_DOWN_ADVANTAGE,
        msg(
            "That needs an advantage of {least}, and {who} has {n}.",
            least=KNOCK_DOWN_ADVANTAGE,
            who=who,
            n=lead,
        ),
    )
    _add_action(draft, who, Action.KNOCK_DOWN)
    close_in(draft, who, target.name, 1)
    with draft.together():
        push = draft.roll("attack", who, wounds.OPEN_2D6, _strength(attacker))
        resistance = draft.roll("defense", target.name, wounds.OPEN_2D6, _strength(target))
    draft.emit(Wrestled(who, target.name, push, resistance))
    if push.value > resistance.value:
        conditions.begin_effect(draft, target.name, condition(draft, "prone"))


def _strength(fighter: Fighter) -> Explained:
    return Explained.of("strength", fighter.profile.strength) + fighter.hindrance
