"""What is damaged in the saved data, to be told to the game master and removed at a word."""

from dataclasses import dataclass

from souboj.messages import Message
from souboj.store.database import Database
from souboj.store.entries import Entries
from souboj.store.fights import Fights
from souboj.table.library import PLANS, naming_only


@dataclass(frozen=True)
class Damage:
    notices: list[Message]
    entries: dict[int, str]
    """The names of the damaged library entries, by row."""
    fights: dict[int, str]
    """The names of the damaged fights, by number."""


def damage_in(database: Database) -> Damage:
    for key in database.damaged_settings():
        database.setting(key)
    notices = list({str(notice): notice for notice in database.notices.values()}.values())
    return Damage(notices, Entries(database).damaged(), Fights(database).damaged())


def remove_entry(database: Database, row: int) -> None:
    """A damaged one, from the parties and encounters too."""
    entries = Entries(database)
    with database.transaction():
        if row in entries.damaged():
            entries.delete_row(row)
            ids = entries.ids()
            for plan in (entry for entry in entries.all() if entry.kind in PLANS):
                entries.put(naming_only(plan, ids.__contains__))


def acknowledge(database: Database) -> None:
    """Clear the notices, and reset the damaged settings to their defaults."""
    for key in database.damaged_settings():
        database.run("DELETE FROM settings WHERE key = ?", [key])
    database.notices.clear()
