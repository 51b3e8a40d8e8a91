"""What a fighter does on a map when nobody says: the choices of `on_line`, with real paths."""

from collections.abc import Iterator
from dataclasses import replace

from souboj.core.commands import Command, Flee, Reload, Walk
from souboj.core.effects import State
from souboj.core.ground import gap
from souboj.core.hexmap import ways
from souboj.core.hexmap.geometry import Hex
from souboj.core.hexmap.scene import TOUCH, Reach, Scene
from souboj.plus import commands as c
from souboj.plus.fighter import Fight, Fighter, OwnScene
from souboj.plus.moving.movement import meters_in_round
from souboj.plus.round.actions import Action
from souboj.plus.sheet import ranges
from souboj.plus.sheet.hands import reach
from souboj.plus.sheet.scales import distance_of
from souboj.plus.tactics import on_line


def preferences(fight: Fight) -> Iterator[Command]:
    return on_line.preferences(fight, _plans) if fight.board else on_line.preferences(fight)


def _plans(fight: Fight, fighter: Fighter) -> Iterator[Command]:
    scene, enemies = Scene(fight, fighter.name), on_line.enemies_of(fight, fighter)
    if enemies and on_line.wants_to_flee(fighter):
        yield Flee(who=fighter.name)
    if fighter.has(State.FLEEING):
        return
    if patient := on_line.patient_of(fight, fighter):
        if gap(fighter, patient) <= 1:
            yield c.Treat(who=fighter.name, target=patient.name)
        elif way := ways.way_into_reach(scene, [patient], TOUCH):
            yield from _advance(fighter, way)
            return
    if enemies:
        yield from on_line.arts(fight, fighter)
        yield from on_line.change_of_weapon(fighter, min(gap(fighter, e) for e in enemies))
        fights = _shots if on_line.can_shoot(fighter) else _blows
        yield from fights(scene, fighter, enemies)


def _blows(scene: OwnScene, fighter: Fighter, enemies: list[Fighter]) -> Iterator[Command]:
    own = Reach(1, reach(fighter.hands.main.weapon.length))
    meters = 0 if fighter.tempo.moved else meters_in_round(fighter, Action.MOVE)
    near = [enemy for enemy in enemies if scene.stands(enemy, own, meters)]
    for blow in on_line.strikes(fighter, near):
        target = scene.fight.fighters[blow.target]
        # The longer weapon keeps its distance.
        if own.most > reach(target.hands.main.weapon.length):
            stand = ways.distant_stand(scene, target, own, meters)
            yield replace(blow, via=None if stand == scene.at else stand)
        yield replace(blow, step=True)
    if not near or Action.RUN in fighter.actions:
        yield from _advance(fighter, ways.way_into_reach(scene, enemies, own))


def _shots(scene: OwnScene, fighter: Fighter, enemies: list[Fighter]) -> Iterator[Command]:
    most = distance_of(ranges.maximal_range(fighter.build, fighter.hands.main))
    own = Reach(1, most.centimeters // 100)
    clear = [enemy for enemy in enemies if scene.reaches(enemy, own)]
    if not clear:
        yield from _advance(fighter, ways.way_to_shoot(scene, enemies, own))
    yield from on_line.strikes(fighter, clear)
    yield Reload(who=fighter.name)


def _advance(fighter: Fighter, way: list[Hex]) -> Iterator[Command]:
    if not way:
        return
    if on_line.is_worth_running(len(way) + 1, meters_in_round(fighter, Action.MOVE)):
        yield c.Run(who=fighter.name, to=way[: meters_in_round(fighter, Action.RUN)][-1])
    yield Walk(who=fighter.name, to=way[-1])
