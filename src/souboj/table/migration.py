"""Opening the saved data, which brings that of an earlier release up to today's format."""

from pathlib import Path

from souboj.messages import msg
from souboj.store.copies import keep_for_good
from souboj.store.database import Database
from souboj.store.entries import Entries
from souboj.store.fights import Fights
from souboj.store.states import moved_from_parties
from souboj.table.camp.reminder import dismiss
from souboj.table.stock import with_sizes_back


def open_data(folder: Path) -> Database:
    return Database(folder, _from_format_1)


def _from_format_1(database: Database) -> None:
    """Convert the library. Fights stay as written, since `store/upgrades.py` reads them."""
    database.notices["migrated"] = msg(
        "The saved data is converted for this version, and the older Souboj no longer opens it. "
        "A copy from before is kept as {path}.",
        path=str(keep_for_good(database.path.parent)),
    )
    entries = Entries(database)
    sized = with_sizes_back(entries.of("classic", "creature"))
    for entry in sized:
        entries.put(entry)
    for entry in list(moved_from_parties(entries.all())):
        entries.put(entry)
    fights = Fights(database)
    dismiss(fights, *fights.headings())  # format 1 did not record which were carried over
    if sized:
        database.notices["sizes"] = msg(
            "These ready creatures had lost their size, and have it back: {names}.",
            names=tuple(entry.name for entry in sized),
        )
