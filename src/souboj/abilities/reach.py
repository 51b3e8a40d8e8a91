"""Whom a range, a radius or a cone takes in, on the line between the sides or on a map."""

from souboj.abilities.program import Numbers
from souboj.core.hexmap.board import Board
from souboj.core.hexmap.geometry import Hex, distance, is_in_cone


def is_reached_on_line(program: Numbers, own: int, aim: int, place: int, is_friend: bool) -> bool:
    """Whether the ability takes in `place`. Outside of areas, friends are always in reach.

    `aim` is the bearer's `own` place if the ability is aimed at nobody.
    """
    if program.cone:
        return abs(place - own) <= program.cone and (place - own) * (aim - own) >= 0
    if program.radius:
        return abs(place - (aim if program.is_thrown else own)) <= program.radius
    return is_friend or abs(place - own) <= program.reach


def is_reached_on_map(program: Numbers, board: Board, own: Hex, aim: Hex, at: Hex) -> bool:
    """Whether the ability takes in the hex `at`. A wall shelters whoever is behind it."""
    center = aim if program.is_thrown else own
    if program.cone and not is_in_cone(own, aim, at):
        return False
    meters = program.cone or program.radius or program.reach
    return distance(center, at) <= meters and not board.walls_off(center, at)
