"""Opening the saved data for an evening, with a way on if it is damaged, and closing it whole."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from souboj.cli.output import Output
from souboj.errors import StoreError
from souboj.messages import Message, msg
from souboj.store import copies
from souboj.store.database import Database, damaged
from souboj.table.leaving import on_leaving
from souboj.table.migration import open_data


@contextmanager
def saved_data(folder: Path, output: Output, *, may_ask: bool) -> Iterator[Database]:
    try:
        database = open_data(folder)
    except StoreError as error:
        if error.cause != damaged():
            raise
        database = _after_damage(folder, output, error, may_ask=may_ask)
    output.warnings(database.notices.values())
    with on_leaving(_exit), closing(database):
        yield database


def keep_copy(database: Database, output: Output) -> None:
    database.settle()
    try:
        copies.keep_copy(database.path.parent, datetime.now())
    except StoreError as error:
        output.warnings([copies.not_made(error)])


def _exit(signal_number: int) -> None:
    raise SystemExit(128 + signal_number)


def _after_damage(folder: Path, output: Output, error: StoreError, *, may_ask: bool) -> Database:
    copy = copies.latest_whole(folder)
    if not (may_ask and sys.stdin.isatty() and not output.json):
        error.cause = _advice(copy)
        raise error
    output.line(msg("The saved data in {folder} is damaged.", folder=str(folder)))
    if copy:
        output.line(msg("Souboj has its own copy of {time}.", time=_time(copy)))
        offer = msg("Press Enter to go on from that copy. The damaged file will be kept.")
    else:
        output.line(msg("Souboj has no copy of its own. If you have a backup, open it afterwards."))
        offer = msg("Press Enter to start afresh. The damaged file will be kept.")
    output.line(offer)
    output.line(msg("To leave everything as it is, close this window or press Ctrl+C."))
    if sys.stdin.readline() not in ("\n", "\r\n"):
        error.cause = _advice(copy)
        raise error
    kept = str(copies.go_back(folder, copy))
    database = open_data(folder)
    database.notices["damaged"] = msg("The damaged data is kept in {folder}.", folder=kept)
    if copy:
        database.notices["copy"] = msg(
            "The table goes on from its copy of {time}. Anything later is missing.",
            time=_time(copy),
        )
    return database


def _advice(copy: copies.Copy | None) -> Message:
    if copy is None:
        return msg(
            "The saved data is damaged, and was left as it is. Move the file away to start afresh, "
            "or put a backup in its place."
        )
    return msg(
        "The saved data is damaged, and was left as it is. Close Souboj and start the table in a "
        "terminal, which offers the copy of {time}; or put {path} in the file's place.",
        time=_time(copy),
        path=str(copy.path),
    )


def _time(copy: copies.Copy) -> Message:
    made = copy.made
    day = msg("{day}/{month}/{year}", day=made.day, month=made.month, year=made.year)
    return msg("{day} at {time}", day=day, time=made.strftime("%H:%M"))
