"""The `[map]` of an encounter file, and the places of the fighters on it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from souboj.abilities.lore import AnyEncounter
from souboj.core.encounter import Profile
from souboj.core.hexmap.board import COVERS, OPEN, WALL, Board, no_ground
from souboj.core.hexmap.geometry import Hex, written
from souboj.core.hexmap.layouts import Layout, Side, field_around, ready_board
from souboj.core.schema import Modifier
from souboj.errors import InputError, LimitError, located
from souboj.language.values import english_keys, key_word, read_table
from souboj.limits import MAP_SIDE
from souboj.messages import Message, msg
from souboj.text import excerpt

_MARKS = OPEN + WALL + COVERS


@dataclass(frozen=True, kw_only=True)
class MapKeys:
    layout: Layout = Layout.FIELD
    width: Side | None = None
    height: Side | None = None
    origin: tuple[Modifier, Modifier] = (0, 0)


def with_map(encounter: AnyEncounter, raw: object) -> AnyEncounter:
    """The encounter with its `[map]`. With none, a file that places anyone gets open ground."""
    profiles = encounter.profiles
    with located(key_word("map")):
        board = _open_ground(profiles) if raw is None else _read_board(raw)
    for profile in profiles if board else ():
        if board and profile.at and (cause := no_ground(board, profile.at)):
            with located(msg("fighter {name}", name=profile.name)), located(key_word("at")):
                raise InputError(cause)
    warnings = (*encounter.warnings, *_warnings(board, profiles))
    return replace(encounter, board=board, warnings=warnings)


def map_data(encounter: AnyEncounter) -> dict[str, Any]:
    """The key that `with_map` reads back to the same board, if one is needed."""
    board = encounter.board
    if board is None:
        return {"map": Layout.NONE.value} if any(p.at for p in encounter.profiles) else {}
    rows = [" " * (number % 2) + " ".join(row) for number, row in enumerate(board.rows)]
    return {"map": {**({"origin": list(board.origin)} if any(board.origin) else {}), "rows": rows}}


def _open_ground(profiles: tuple[Profile, ...]) -> Board | None:
    """A board for the placed fighters, centered on those in sight so as to betray nobody hidden."""
    places = [profile.at for profile in profiles if profile.at]
    seen = [profile.at for profile in profiles if profile.at and not profile.hidden] or places
    if not places:
        return None
    q, r = ((min(values) + max(values)) // 2 for values in zip(*seen, strict=True))
    return field_around((q, r), places)


def _read_board(raw: object) -> Board | None:
    if isinstance(raw, bool):
        raw = Layout.FIELD if raw else Layout.NONE
    table = raw if isinstance(raw, Mapping | list) else {"layout": raw}
    given = english_keys(table, (*(field.name for field in fields(MapKeys)), "rows"))
    rows = given.pop("rows", None)
    keys = read_table(given, MapKeys)
    if rows is None:
        board = ready_board(keys.layout, keys.width, keys.height)
        return board and replace(board, origin=keys.origin)
    if extra := tuple(key_word(key) for key in given if key != "origin"):
        raise InputError(msg("A map that is drawn in rows takes no {keys}.", keys=extra))
    with located(key_word("rows")):
        return Board(_read_rows(rows), keys.origin)


def _read_rows(raw: object) -> tuple[str, ...]:
    """The map's rows, short ones filled with wall. Spaces are ignored, so rows can be staggered."""
    lines = raw.splitlines() if isinstance(raw, str) else raw
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise InputError(msg("A text belongs here, with a line for each row of the map."))
    rows = [row for line in lines if (row := "".join(line.split()))]
    width = max(map(len, rows), default=0)
    if not 0 < max(width, len(rows)) <= MAP_SIDE:
        raise LimitError(msg("A map has from 1 to {n} hexes each way.", n=MAP_SIDE))
    for number, row in enumerate(rows, 1):
        if stray := next((mark for mark in row if mark not in _MARKS), None):
            with located(msg("line {n}", n=number)):
                raise InputError(
                    msg(
                        "“{text}” is no mark of a map. Use . for open ground, # for a wall, "
                        "and 1 to 4 for cover.",
                        text=excerpt(stray),
                    )
                )
    return tuple(row.ljust(width, WALL) for row in rows)


def _warnings(board: Board | None, profiles: tuple[Profile, ...]) -> Iterator[Message]:
    if board is None and any(p.at or p.facing is not None for p in profiles):
        yield msg("There is no map, so positions and facings are not used.")
    claims = Counter[Hex](p.at for p in profiles if board and p.at and p.count)
    for at in (at for at, fighters in claims.items() if fighters > 1):
        yield msg(
            "Several fighters are placed at {hex}; the later stand beside it.", hex=written(at)
        )
