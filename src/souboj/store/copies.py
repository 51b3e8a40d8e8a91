"""Souboj's own dated copies of the database, and going back to one."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from souboj.errors import StoreError
from souboj.messages import Message, msg
from souboj.store.database import (
    FILE_NAME,
    STAMP,
    copies_in,
    damaged,
    explained,
    is_whole,
    read_only_address,
    set_aside,
)

LATEST_KEPT = 3
DAYS_KEPT = 5
"""For this many of the last days with a save, the day's last copy is kept as well."""
_DATED = f"souboj-{STAMP}"
_FOR_GOOD = f"before-upgrade-{STAMP}"


class Copy(NamedTuple):
    made: datetime
    path: Path


def dated_copies(folder: Path, named: str = _DATED) -> list[Copy]:
    """The copies in the data folder, the latest first."""
    found = []
    for path in copies_in(folder).glob("*.sqlite3"):
        with suppress(ValueError):  # a file of the user's own
            found.append(Copy(datetime.strptime(path.stem, named), path))
    return sorted(found, reverse=True)


def latest_whole(folder: Path) -> Copy | None:
    copies = sorted([*dated_copies(folder), *dated_copies(folder, _FOR_GOOD)], reverse=True)
    return next((copy for copy in copies if is_whole(copy.path)), None)


def keep_copy(folder: Path, now: datetime) -> None:
    """Copy the database, unless it is unchanged since the last copy. Safe in any thread."""
    source, copies = folder / FILE_NAME, copies_in(folder)
    with explained(copies):
        # A copy bears the time of the file that it was made from.
        changed = source.stat().st_mtime_ns
        if any(last.path.stat().st_mtime_ns == changed for last in dated_copies(folder)[:1]):
            return
        _copy(source, copies / f"{now:{_DATED}}.sqlite3", changed)
        _thin_out(dated_copies(folder))


def keep_for_good(folder: Path) -> Path:
    """Make a copy that is never thinned out.

    It is named for the last change, so a retry makes no second copy.
    """
    source, copies = folder / FILE_NAME, copies_in(folder)
    with explained(copies):
        changed = source.stat().st_mtime_ns
        path = copies / f"{datetime.fromtimestamp(changed // 10**9):{_FOR_GOOD}}.sqlite3"
        _copy(source, path, changed)
    return path


def _copy(source: Path, target: Path, changed: int) -> None:
    target.parent.mkdir(mode=0o700, exist_ok=True)
    with _draft(target.parent) as draft:
        with (
            closing(sqlite3.connect(read_only_address(source.resolve()), uri=True)) as live,
            closing(sqlite3.connect(draft)) as copy,
        ):
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        if not is_whole(draft):  # it must not push a good one out
            raise StoreError(damaged())
        os.utime(draft, ns=(changed, changed))
        draft.replace(target)


def not_made(error: StoreError) -> Message:
    return msg("Souboj could not make its own copy of the data. {why}", why=error)


def go_back(folder: Path, copy: Copy | None) -> Path:
    """Replace the damaged database with that copy, or with nothing.

    Returns the folder in which the damaged file is kept.
    """
    path = folder / FILE_NAME
    with explained(path), _draft(folder) as draft:
        if copy:
            shutil.copyfile(copy.path, draft)
        kept = set_aside(path, with_main_file=True)
        if copy:
            draft.replace(path)
        return kept


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    """A temporary file that only its owner may read, since it will hold the tokens."""
    handle, name = tempfile.mkstemp(".tmp", dir=folder)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def _thin_out(copies: list[Copy]) -> None:
    last_of_day = {copy.made.date(): copy for copy in reversed(copies)}
    kept = {*copies[:LATEST_KEPT], *sorted(last_of_day.values())[-DAYS_KEPT:]}
    for copy in set(copies) - kept:
        copy.path.unlink(missing_ok=True)
