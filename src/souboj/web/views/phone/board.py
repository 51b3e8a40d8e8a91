"""What every phone and the television show. Their templates get nothing of the fight but this."""

from collections.abc import Iterable
from typing import Any

from souboj.table.live import Table
from souboj.table.players.declaring import is_played_out
from souboj.table.players.questions import occasion
from souboj.table.saved import SavedSession
from souboj.table.secrecy import faces_now, seen
from souboj.web.rendering import fragment
from souboj.web.views.fight.attendance import awaited
from souboj.web.views.fight.log import as_html, public_log
from souboj.web.views.fight.map_tokens import public_map
from souboj.web.views.fight.order import public_order


def board_view(table: Table, session: SavedSession, own: Iterable[str] = ()) -> dict[str, Any]:
    """What phones show of the fight. It is shared, unless the player's character is hidden."""
    hidden = tuple(name for name in own if session.fight.fighters[name].profile.hidden)
    key = "phones", session.speaker.lang, hidden
    return table.once(key, lambda: _board(table, session, hidden))


def _board(table: Table, session: SavedSession, own: tuple[str, ...]) -> dict[str, Any]:
    fight, lang, rows = session.fight, session.speaker.lang, list(seen(session, own))
    party = {row.name: row for row in rows if row.face.is_ours}
    enemies = [row.fighter for row in rows if not row.face.is_ours]
    is_over = not any(enemy.on_feet for enemy in enemies)
    known = {
        "id": session.history.id,
        "version": session.history.version,
        "round": fight.round,
        "round_open": fight.round_open,
        "is_declaring": not fight.waiting and (is_played_out(fight) or not fight.round_open),
        "is_over": is_over,
        "is_won": is_over and bool(enemies),
        "is_waiting": fight.waiting is not None,
        "awaited": [name for name in awaited(table, session) if name in party],
        "turn": next((row.name for row in rows if row.fighter.name == fight.turn), None),
    }
    if fight.waiting:
        so_far, blow = occasion(session.edition, fight, faces_now(session.history, own))
        known |= {"so_far": as_html(so_far, lang), "blow": blow}
    order, log = public_order(rows, fight.turn, lang), public_log(session.history, lang, own)
    return {
        "fight": known,
        "rows": rows,
        "party": party,
        "map": public_map(fight, rows, lang),
        "board": fragment("phone/board.html", lang, order=order, rows=rows, log=log),
    }
