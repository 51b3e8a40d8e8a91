"""The game master's hand on the map: laying it out, painting it, and putting fighters on it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from souboj.core.commands import LayMap, Paint, Place, Terrain
from souboj.core.draft import BaseDraft, Draft
from souboj.core.edition import Edition
from souboj.core.encounter import W
from souboj.core.events import MapLaid, Painted, Placed, Posed, Put
from souboj.core.fight import AnyFighter, BaseFight, F, Fight, Status
from souboj.core.ground import gap
from souboj.core.hexmap.board import OPEN, WALL, Board, no_ground
from souboj.core.hexmap.geometry import ABOUT_FACE, Hex, Pose, offset
from souboj.core.hexmap.layouts import ready_board
from souboj.core.hexmap.routes import Routes
from souboj.core.hexmap.scene import Scene, board_of, pose_of
from souboj.errors import IllegalError, InputError
from souboj.messages import Word, msg


def place(_: Edition[F, W], draft: Draft[F, W], command: Place) -> None:
    scene = Scene(draft.fight, command.who)
    if command.to is None and command.face is None:
        raise InputError(msg("Name a hex, or a facing after {key}.", key=Word("face")))
    at = command.to or scene.at
    scene.check_free(at)
    facing = scene.pose.facing if command.face is None else command.face
    draft.emit(Put(command.who, Pose(at, facing)))


def paint(_: Edition[F, W], draft: Draft[F, W], command: Paint) -> None:
    """Paint terrain on the hexes. A wall is not painted where someone stands."""
    board, fighters = board_of(draft.fight), draft.fight.fighters.values()
    for at in command.hexes:
        if at not in board.marks and (cause := no_ground(board, at)):
            raise IllegalError(cause)
    mark = {Terrain.OPEN: OPEN, Terrain.WALL: WALL}.get(command.terrain, str(command.bonus))
    spared = {pose_of(f).at for f in fighters if f.status is not Status.FLED and mark == WALL}
    hexes = [at for at in command.hexes if at not in spared and board.marks[at] != mark]
    if not hexes:
        raise IllegalError(msg("That changes nothing on the map."))
    draft.emit(Painted(tuple(dict.fromkeys(hexes)), mark))


def lay(_: Edition[F, W], draft: Draft[F, W], command: LayMap) -> None:
    board = ready_board(command.layout, command.width, command.height)
    if board is None:
        board_of(draft.fight)
    line = off_map(draft.fight)
    draft.emit(MapLaid(board))
    if board:
        deploy(draft, opening_distance(line), as_filed=False)
    else:
        draft.emit(*(Placed(name, fighter.place) for name, fighter in line.fighters.items()))


def opening_distance(fight: BaseFight) -> int:
    """The meters between the party and its nearest enemy."""
    ours = (f for f in fight.fighters.values() if f.side == fight.party and f.fighting)
    return min((gap(f, enemy) for f in ours for enemy in fight.enemies(f)), default=0)


def off_map(fight: Fight[F, W]) -> Fight[F, W]:
    """The same fight on a line, where all that is left of the map is how far the sides are."""
    if fight.board is None:
        return fight
    apart = opening_distance(fight)
    fighters = {
        name: replace(fighter, pose=None, place=0 if fighter.side == fight.party else apart)
        for name, fighter in fight.fighters.items()
    }
    encounter = replace(fight.encounter, board=None, distance=apart)
    return replace(fight, fighters=fighters, encounter=encounter)


def deploy(draft: BaseDraft, apart: int, *, as_filed: bool = True) -> None:
    """Place all who have no hex: where their file says, by an ally, or at their side's end."""
    board, fight = draft.fight.board, draft.fight
    if board is None:
        return
    new = [fighter for fighter in fight.fighters.values() if fighter.pose is None]
    taken = {f.pose.at for f in fight.fighters.values() if f.pose and f.status is not Status.FLED}
    wishes = {
        f.name: f.profile.at
        for f in new
        if as_filed and f.profile.at and board.is_open(f.profile.at)
    }
    first_claims = {at: name for name, at in reversed(wishes.items())}.values()
    queues: dict[tuple[Hex, bool], Iterator[Hex]] = {}
    for fighter in sorted(new, key=lambda f: (f.name not in first_claims, f.name not in wishes)):
        is_ours = fighter.side == fight.party
        anchor = wishes.get(fighter.name) or _rallying_point(draft.fight, fighter, apart)
        if (anchor, is_ours) not in queues:
            queues[anchor, is_ours] = _ranks(board, anchor, faces_right=is_ours)
        at = next((at for at in queues[anchor, is_ours] if at not in taken), None)
        if at is None:
            raise IllegalError(msg("The map has no free hex left for {who}.", who=fighter.name))
        taken.add(at)
        draft.emit(Posed(fighter.name, Pose(at, 0 if is_ours else ABOUT_FACE)))
    for fighter in new:
        scene, facing = Scene(draft.fight, fighter.name), fighter.profile.facing
        if facing is None or not as_filed:
            facing = scene.facing_at(scene.pose)
        draft.emit(Posed(fighter.name, Pose(scene.at, facing)))


def make_room(draft: BaseDraft, who: str) -> None:
    """One who comes back from flight may find the old hex walled up or taken."""
    if draft.fight.board and draft[who].fighting:
        scene = Scene(draft.fight, who)
        at = next(
            (at for at in scene.board.open_around(scene.at) if at not in scene.taken), scene.at
        )
        draft.emit(Posed(who, Pose(at, scene.pose.facing)))


def _rallying_point(fight: BaseFight, fighter: AnyFighter, apart: int) -> Hex:
    """The party starts left of the middle, and all others right of it."""
    for ally in fight.allies(fighter):
        if ally.pose and ally.present and not ally.profile.hidden:
            return pose_of(ally).at
    board = board_of(fight)
    apart = min(apart if apart > 1 else board.width // 3 + 1, board.width - 3)
    left = (board.width - 1 - apart) // 2
    return board.hex_at(left + (apart if fighter.side != fight.party else 0), board.height // 2)


def _ranks(board: Board, anchor: Hex, *, faces_right: bool) -> Iterator[Hex]:
    """The hexes to fill, best first: beside or behind the anchor, on its side of any wall."""

    def lead(at: Hex) -> int:
        q, r = offset(anchor, at)
        return max(0, (2 * q + r) * (1 if faces_right else -1))

    yield from filter(board.is_open, [anchor])
    anywhere = board.open_around(anchor)
    costs = Routes(board, anywhere[0]).within(len(anywhere)) if anywhere else {}
    yield from chain(sorted(costs, key=lambda at: costs[at] + 3 * lead(at)), anywhere)
