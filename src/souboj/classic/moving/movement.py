"""Combat steps, Zbíral's running, and flight."""

from souboj.classic.commands import DoubleStep, Pace, Run, Turn
from souboj.classic.events import Deed
from souboj.classic.fighter import Activity, Draft, Fight, Fighter
from souboj.classic.moving import hex_movement
from souboj.classic.options import Options
from souboj.classic.round import acting
from souboj.classic.sheet.attributes import bonus
from souboj.classic.sheet.profile import Gait
from souboj.core.commands import Flee, Step, Walk
from souboj.core.effects import State
from souboj.core.events import Did, StatusChanged
from souboj.core.fight import Status
from souboj.core.ground import gap, nearest_enemy
from souboj.core.hexmap import moves
from souboj.core.hexmap.scene import Scene
from souboj.core.rules import move, require_able
from souboj.messages import Word, msg

ROAD = 10
DOUBLE_STEP = 2
FLIGHT_DISTANCE = 5
FLIGHT_ROUNDS = 3
# By pace: meters a round at a mobility bonus of 0, and for each point of it.
_BASE_SPEED = (36, 54, 93)
_SPEED_PER_BONUS = (4, 6, 9)


def meters_per_round(mobility: int, pace: int, terrain: int) -> int:
    if mobility <= 0:
        return 0
    return (_BASE_SPEED[pace] + _SPEED_PER_BONUS[pace] * bonus(mobility)) * ROAD // terrain


def meters_per_action(per_round: int, hasted: bool, slowed: bool, allotment: int) -> int:
    return per_round * (1 + int(hasted)) // (1 + int(slowed)) // max(1, allotment)


def gets_away(lead: int, turn_actions: int, moved_rounds: int) -> bool:
    """Whether flight succeeds in the extended system: by a clear lead, or by keeping moving."""
    return (lead >= FLIGHT_DISTANCE and turn_actions == 0) or moved_rounds >= FLIGHT_ROUNDS


def step_length(rules: Options) -> int:
    return 2 if rules.basic else 1


def can_run(fighter: Fighter, pace: Pace) -> bool:
    """Each degree of fatigue takes away the fastest pace that is left."""
    return fighter.profile.gait is not Gait.CRAWLER and pace + fighter.build.fatigue <= Pace.SPRINT


def step(draft: Draft, command: Step | DoubleStep) -> None:
    """Zbíral lets steps on guard keep the bonus for fighting; the book wants movement declared."""
    who, rules = command.who, draft.fight.world.rules
    tempo, is_double = draft[who].tempo, isinstance(command, DoubleStep)
    on_guard = rules.combat_steps or rules.basic or (not is_double and tempo.activity_bonus <= 0)
    acting.act(
        draft,
        who,
        Activity.MOVE,
        Activity.FLEE,
        *([Activity.MELEE, Activity.SHOOT] if on_guard else []),
    )
    if is_double and not on_guard:
        is_moving = draft[who].tempo.activity in (Activity.MOVE, Activity.FLEE)
        draft.require(is_moving, msg("By the book a double step needs declared movement."))
    if draft.fight.board and not rules.basic:
        hex_movement.step(draft, command)
    else:
        move(draft, command, DOUBLE_STEP if is_double else step_length(rules), "step")


def walk(draft: Draft, command: Walk) -> None:
    who, fighter, rules = command.who, draft[command.who], draft.fight.world.rules
    if moves.is_turning(draft, command):
        if rules.basic:
            require_able(draft, who)
            moves.face(draft, who, command.face or 0)
        else:
            turn(draft, Turn(who=who, face=command.face))
    elif _means_to_run(fighter):
        end = moves.leg_of(draft, command, max(1, running_distance(fighter, Pace.RUN)))
        run(draft, Run(who=who, to=end.at, face=command.face))
    elif rules.basic:
        end = moves.leg_of(draft, command, step_length(rules))
        step(draft, Step(who=who, to=end.at, face=end.facing))
    else:
        scene = Scene(draft.fight, who)
        way = moves.way_to(scene, command.to, hex_movement.routes_of(scene, fighter))
        for each in hex_movement.steps_along(scene, way, command.face):
            step(draft, each)
            if not acting.system(draft.fight).room_in_turn(draft.fight, draft[who]):
                break


def _means_to_run(fighter: Fighter) -> bool:
    """Whether the fighter has declared a run, and so must run as the first action."""
    return fighter.tempo.activity is Activity.RUN and not fighter.tempo.begun


def range_of(fight: Fight, fighter: Fighter, running: bool) -> moves.Range:
    scene, rules = Scene(fight, fighter.name), fight.world.rules
    if running or _means_to_run(fighter):
        return moves.range_of(scene, running_distance(fighter, Pace.RUN))
    if rules.basic:
        return moves.range_of(scene, step_length(rules))
    return hex_movement.range_of(scene, fighter)


def turn(draft: Draft, command: Turn) -> None:
    acting.act(draft, command.who, Activity.MOVE, Activity.MELEE, Activity.SHOOT, Activity.FLEE)
    if draft.fight.board:
        hex_movement.turn(draft, command)
    else:
        draft.emit(Did(command.who, Deed.TURNED))


def run(draft: Draft, command: Run) -> None:
    who = command.who
    draft.require(
        draft.fight.world.rules.running, msg("The rule {option} is off.", option=Word("running"))
    )
    acting.act(draft, who, Activity.RUN, Activity.FLEE)
    runner = draft[who]
    draft.require(
        can_run(runner, command.pace),
        msg("{who} cannot keep this pace: {pace}.", who=who, pace=command.pace),
    )
    most = running_distance(runner, command.pace, command.terrain)
    meters = most if command.meters is None else command.meters
    draft.require(meters <= most, moves.too_far(who, most))
    draft.note(who, running=True, ran_in=draft.fight.round)
    move(draft, command, meters, command.pace.name.lower())


def running_distance(runner: Fighter, pace: Pace, terrain: int = ROAD) -> int:
    """The meters run in one action, or in a whole round of the basic system."""
    meters = meters_per_round(runner.build.mobility, pace, terrain)
    if runner.profile.gait is Gait.PREDATOR and pace is Pace.SPRINT:
        meters *= 2
    hasted, slowed = runner.has(State.HASTED), runner.has(State.SLOWED)
    return meters_per_action(meters, hasted, slowed, runner.tempo.allotment)


def flee(draft: Draft, command: Flee) -> None:
    who, fight = command.who, draft.fight
    fighter = draft[who]
    acting.act(draft, who, Activity.FLEE, Activity.RUN, Activity.MOVE)
    if fight.world.rules.basic:
        # Enemies get a whole round of attacks: this one if they knew, or else the next.
        enemies_knew = fighter.tempo.activity is Activity.FLEE or not any(
            e.tempo.begun for e in fight.enemies(fighter)
        )
        draft.note(who, gone_after=fight.round + (not enemies_knew))
        draft.emit(Did(who, Deed.FLEEING))
        return
    enemy = nearest_enemy(fight, fighter)
    lead = command.distance
    if lead is None:
        lead = gap(fighter, enemy) if enemy else FLIGHT_DISTANCE
    draft.require(
        gets_away(lead, fighter.tempo.turn_actions, fighter.moved_rounds),
        msg(
            "To flee, {who} must start a turn {meters} m from every enemy (now {lead} m), "
            "or have declared movement for {rounds} rounds.",
            who=who,
            meters=FLIGHT_DISTANCE,
            lead=lead,
            rounds=FLIGHT_ROUNDS,
        ),
    )
    if fight.board and not gets_away(lead, fighter.tempo.turn_actions, 0):
        has_way_out = Scene(fight, who).routes.nearest(fight.board.edge())
        draft.require(has_way_out, msg("{who} has no clear way off the map.", who=who))
    draft.emit(StatusChanged(who, Status.FLED))
