"""What a fighter does on a map when nobody says: the choices of `on_line`, with real paths."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from souboj.classic import commands as c
from souboj.classic.combat.hex_combat import reach_of
from souboj.classic.combat.missiles import LEAST_RANGE
from souboj.classic.fighter import Activity, Fight, Fighter, OwnScene
from souboj.classic.moving import hex_movement
from souboj.classic.moving.movement import can_run, running_distance, step_length
from souboj.classic.tactics import on_line
from souboj.core.commands import Aimed, Command, Flee, Step
from souboj.core.effects import State
from souboj.core.ground import gap
from souboj.core.hexmap import ways
from souboj.core.hexmap.geometry import Hex, Pose, is_in_front
from souboj.core.hexmap.scene import TOUCH, Reach, Scene, pose_of


def preferences(fight: Fight) -> Iterator[Command]:
    return on_line.preferences(fight, _plans) if fight.board else on_line.preferences(fight)


def _plans(fight: Fight, fighter: Fighter) -> Iterator[Command]:
    if fighter.task:
        yield c.Continue(who=fighter.name)
        return
    scene, enemies = Scene(fight, fighter.name), on_line.enemies_of(fight, fighter)
    if enemies and on_line.wants_to_flee(fighter):
        yield from _flight(scene, fighter, enemies)
    if fighter.has(State.FLEEING):
        return
    yield from _first_aid(scene, fighter)
    if enemies:
        yield from on_line.arts(fight, fighter)
        yield from on_line.change_of_weapon(fighter, min(gap(fighter, e) for e in enemies))
        fights = _shots if on_line.can_shoot(fighter) else _blows
        yield from fights(scene, fighter, enemies)


def _flight(scene: OwnScene, fighter: Fighter, enemies: list[Fighter]) -> Iterator[Command]:
    yield Flee(who=fighter.name)
    if scene.fight.world.rules.running:
        yield c.Run(who=fighter.name, away=True)
    yield from _steps(scene, fighter, ways.way_out_of_reach(scene, enemies, 2))


def _first_aid(scene: OwnScene, fighter: Fighter) -> Iterator[Command]:
    """First aid, with the steps to a patient who must be touched."""
    fight: Fight = scene.fight
    for help_ in on_line.first_aid(fight, fighter):
        patient = fight.fighters[help_.target] if isinstance(help_, c.Pour) else fighter
        if gap(fighter, patient) <= 1 and not scene.wall_before(patient):
            yield help_
        else:
            yield from _steps(scene, fighter, ways.way_into_reach(scene, [patient], TOUCH))
    if on_line.cures_of(fight.world, fighter):
        # Without a map all friends are in reach, so planning without it shows whom to walk to.
        for cure in on_line.first_aid(
            replace(fight, encounter=replace(fight.encounter, board=None)), fighter
        ):
            if isinstance(cure, Aimed) and fighter.name not in cure.targets:
                patient = fight.fighters[cure.targets[0]]
                yield from _steps(scene, fighter, ways.way_into_reach(scene, [patient], TOUCH))


def _blows(scene: OwnScene, fighter: Fighter, enemies: list[Fighter]) -> Iterator[Command]:
    rules, held = scene.fight.world.rules, fighter.wielded
    reach = TOUCH if held.ranged else reach_of(held, rules)
    near = [enemy for enemy in enemies if scene.stands(enemy, reach, step_length(rules))]
    if not near:
        yield from _advance(scene, fighter, ways.way_into_reach(scene, enemies, reach), reach)
    elif not on_line.holds_back(scene.fight, fighter):
        for target in on_line.by_choice(fighter, on_line.vulnerable(fighter, near)):
            yield _blow(scene, target, reach)


def _blow(scene: OwnScene, target: Fighter, reach: Reach) -> c.Attack:
    """An attack with a step. The longer weapon strikes from as far off as it can."""
    who, meters = scene.fighter.name, step_length(scene.fight.world.rules)
    if not target.wielded.ranged and reach.most > target.wielded.reach[-1]:
        stand = ways.distant_stand(scene, target, reach, meters)
        return c.Attack(who=who, target=target.name, via=None if stand == scene.at else stand)
    return c.Attack(who=who, target=target.name, step=True)


def _shots(scene: OwnScene, fighter: Fighter, enemies: list[Fighter]) -> Iterator[Command]:
    fight, reach = scene.fight, Reach(LEAST_RANGE, fighter.wielded.reach[-1])
    clear = on_line.vulnerable(fighter, [e for e in enemies if scene.reaches(e, reach)])
    in_front = [e for e in clear if is_in_front(scene.pose, pose_of(e).at)]
    if not clear:
        yield from _advance(scene, fighter, ways.way_to_shoot(scene, enemies, reach), TOUCH)
    elif fight.world.rules.basic or in_front:
        marks = clear if fight.world.rules.basic else in_front
        yield from on_line.shots(fight, fighter, on_line.by_choice(fighter, marks))
    else:
        yield c.Turn(who=fighter.name, toward=on_line.by_choice(fighter, clear)[0].name)


def _advance(scene: OwnScene, fighter: Fighter, way: list[Hex], reach: Reach) -> Iterator[Command]:
    meters = min(
        on_line.meters_to_run(len(way) + reach.most, reach.most + 1),
        running_distance(fighter, c.Pace.RUN),
    )
    if scene.fight.world.rules.running and meters and can_run(fighter, c.Pace.RUN):
        yield c.Run(who=fighter.name, to=way[meters - 1])
    elif way and fighter.tempo.activity is Activity.RUN and not fighter.tempo.begun:
        yield c.Run(who=fighter.name, to=way[0])  # the enemy came nearer, but the run is declared
    yield from _steps(scene, fighter, way)


def _steps(scene: OwnScene, fighter: Fighter, way: list[Hex]) -> Iterator[Command]:
    if not way:
        return
    rules = scene.fight.world.rules
    if rules.basic:
        end = way[: step_length(rules)][-1]
        yield Step(who=fighter.name, to=end, face=scene.facing_at(Pose(end, scene.pose.facing)))
        return
    for route in (hex_movement.routes_of(scene, fighter).to(way[-1]), way):
        yield from islice(hex_movement.steps_along(scene, route, None), 1)
