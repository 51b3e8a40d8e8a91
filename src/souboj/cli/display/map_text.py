"""The map in a terminal: two letters and an arrow for each fighter, and a legend."""

from collections.abc import Iterator

from rich.text import Text

from souboj.abilities.either import AnyFight
from souboj.core.hexmap.board import OPEN, WALL
from souboj.core.hexmap.geometry import ARROWS, written
from souboj.core.hexmap.scene import board_of, pose_of
from souboj.language.speaker import Speaker
from souboj.table.tokens import initials, on_map

_CELL = 4
_GROUND = {OPEN: (" ·", "dim"), WALL: ("████", "dim")}


def map_lines(fight: AnyFight, speaker: Speaker, columns: int) -> Iterator[Text]:
    """The map's rows, each led by its first hex's coordinates. A wide map is cut to the action."""
    board, fighters = board_of(fight), on_map(fight)
    labels = initials(f.name for f in fighters)
    cells = {}
    for fighter in fighters:
        pose, color = pose_of(fighter), "cyan" if fighter.side == fight.party else "red"
        sign = ARROWS[pose.facing] if fighter.on_feet else "×"
        style = f"{color} reverse" if fighter.name == fight.turn else f"{color} bold"
        cells[pose.at] = (labels[fighter.name] + sign, style)

    width = min(board.width, max(1, (columns - 12) // _CELL))
    watched = [f for f in fighters if f.name == fight.turn] or fighters
    middle = sum(board.cell_of(pose_of(f).at)[0] for f in watched) // max(1, len(watched))
    first = max(0, min(middle - width // 2, board.width - width))
    for row in range(board.height):
        hexes = [board.hex_at(column, row) for column in range(first, first + width)]
        line = Text.assemble((f"{written(hexes[0]):>8} ", "dim"), " " * (row % 2 * _CELL // 2))
        for at in hexes:
            mark = board.marks[at]
            text, style = cells.get(at) or _GROUND.get(mark) or (f"░{mark}░", "green")
            line.append(text, style).append(" " * (_CELL - len(text)))
        line.rstrip()
        yield line
    legend = (
        f"{labels[f.name]} {speaker.say(f.name)} ({written(pose_of(f).at)})"
        for f in fight.fighters.values()
        if f.name in labels
    )
    yield Text("   ".join(legend))
