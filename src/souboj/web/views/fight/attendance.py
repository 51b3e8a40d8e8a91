"""Whom the table waits for, and whose phone is there."""

from typing import NamedTuple

from souboj.table.live import Table
from souboj.table.players.declaring import Early, is_played_out
from souboj.table.players.questions import questions_for
from souboj.table.saved import SavedSession
from souboj.web.views.fight.round_form import declarations


class Attendance(NamedTuple):
    connected: dict[str, bool]
    """For each claimed character, whether its phone is connected."""
    awaited: list[str]

    @property
    def awaited_there(self) -> list[str]:
        return [name for name in self.awaited if self.connected[name]]


def attendance(table: Table, session: SavedSession) -> Attendance:
    holders = table.seats.holders(session.fight)
    connected = {name: seat in table.connected for name, seat in holders.items()}
    return Attendance(connected, awaited(table, session))


def awaited(table: Table, session: SavedSession) -> list[str]:
    """The claimed characters that owe an answer, a turn or a declaration."""
    fight = session.fight
    claimed = table.seats.holders(fight)
    if fight.waiting or not claimed:
        return list(dict.fromkeys(q.topic.who for q in questions_for(fight, claimed)))
    if fight.round_open and not is_played_out(fight):
        return [name for name in claimed if name == fight.turn and table.players_take_turns]
    coming, _ = declarations(session.history, Early(table.database, session).commands())
    return [name for name in claimed if fight.fighters[name].able and name not in coming]
