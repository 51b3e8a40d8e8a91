"""Backing up a fight or everything, and bringing it back: asking first, and reporting after."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from souboj.errors import NotFoundError
from souboj.messages import msg
from souboj.store.database import Database
from souboj.store.fights import Fights
from souboj.table import backup, damage
from souboj.table.restoring import Changes, Restoration
from souboj.web.editions import LAYOUTS
from souboj.web.visit import GameMaster, Visit, download

router = APIRouter()


@dataclass
class _Opened:
    """The backup that was opened last."""

    key: str
    waiting: backup.Backup | None
    """The backup that awaits consent; None once it is restored."""
    changes: Changes
    fight: int | None = None
    """The number of the restored fight, if the backup had just one."""


@router.get("/fights/{number}/export")
async def export_fight(number: int, visit: GameMaster) -> Response:
    name = visit.table.fights.heading(number).name or number
    file = await _exported(visit, lambda database: backup.export_fight(Fights(database), number))
    return download(file, f"{name}.souboj.json")


@router.get("/library/export")
async def export_all(visit: GameMaster) -> Response:
    return download(await _exported(visit, backup.export_all), f"{date.today()}.souboj.json")


@router.post("/backup")
async def receive(visit: GameMaster) -> Response:
    async with visit.request.form(max_files=1) as form:
        file = form.get("file")
        data = b"" if file is None or isinstance(file, str) else await file.read()
    return await open_backup(visit, data)


async def open_backup(visit: Visit, data: bytes, *, always_ask: bool = False) -> Response:
    """Restore a backup at once if it replaces nothing. Otherwise, or with `always_ask`, ask."""
    read = await run_in_threadpool(backup.read_backup, data)
    opened = _Opened(secrets.token_hex(8), read, Changes())
    if always_ask:
        opened.changes = Restoration(visit.table.database, read).changes
    else:
        _restore_if_agreed(visit, opened, read)
    visit.request.app.state.backup = opened
    return visit.go_to(f"/backup/{opened.key}")


@router.get("/backup/{key}")
async def page(key: str, visit: GameMaster) -> Response:
    opened = _opened(visit, key)
    return visit.page("backup/page.html", opened=opened, changes=opened.changes, layouts=LAYOUTS)


@router.post("/backup/{key}")
async def confirm(key: str, visit: GameMaster, only_fights: bool = False) -> Response:
    opened = _opened(visit, key)
    if read := opened.waiting:
        chosen = backup.Backup(fights=read.fights, damaged=read.damaged) if only_fights else read
        _restore_if_agreed(visit, opened, chosen)
    return visit.go_to(f"/backup/{key}")


@router.post("/damage/read")
async def acknowledge(visit: GameMaster) -> Response:
    damage.acknowledge(visit.table.database)
    return visit.go_to("/")


@router.post("/damage/entries/{row}/delete")
async def delete_damaged(row: int, visit: GameMaster) -> Response:
    damage.remove_entry(visit.table.database, row)
    return visit.go_to("/library")


def _restore_if_agreed(visit: Visit, opened: _Opened, chosen: backup.Backup) -> None:
    """Restore, unless more would be lost by now than the game master was told."""
    table = visit.table
    with table.database.transaction():
        restoration = Restoration(table.database, chosen)
        is_agreed = all(loss in opened.changes.losses for loss in restoration.changes.losses)
        numbers = restoration.carry_out() if is_agreed else []
    opened.changes = restoration.changes
    if is_agreed:
        opened.waiting, opened.fight = None, numbers[0] if len(numbers) == 1 else None
        table.restored()


def _opened(visit: Visit, key: str) -> _Opened:
    opened: _Opened | None = getattr(visit.request.app.state, "backup", None)
    if opened is None or opened.key != key:
        raise NotFoundError(msg("That backup is no longer open. Choose its file again."))
    return opened


async def _exported(visit: Visit, export: Callable[[Database], bytes]) -> bytes:
    def read() -> bytes:
        with visit.table.database.still() as database:
            return export(database)

    return await run_in_threadpool(read)
