"""A player's phone."""

from fastapi import APIRouter
from starlette.responses import Response

from souboj.table.players.declaring import Early
from souboj.table.players.seats import Asking
from souboj.text import whole_number
from souboj.web.editions import LAYOUTS
from souboj.web.traits import trait_word
from souboj.web.views.abilities import spell_actions, stances_of
from souboj.web.views.card import card_of
from souboj.web.views.fight.questions import question_fields
from souboj.web.views.fight.round_form import declarations, padded
from souboj.web.views.phone.board import board_view
from souboj.web.views.phone.commands import TIMELESS, commands_in
from souboj.web.views.phone.turn import Turn
from souboj.web.views.screen import Screen
from souboj.web.visit import Anyone, Visit

router = APIRouter(prefix="/play")


@router.get("")
async def page(visit: Anyone) -> Response:
    return _show(visit, "phone/page.html")


@router.get("/table")
async def table(visit: Anyone) -> Response:
    return _show(visit, "phone/table.html")


@router.post("/claims")
async def claim(visit: Anyone) -> Response:
    form = await visit.form()
    session, name, seat = visit.session(), form.get("name", ""), visit.viewer.seat
    if "release" in form and name in visit.table.seats.of(seat, session.fight):
        visit.table.release(session.fight.fighters[name].first_name)
    else:
        visit.table.claim(session, seat, name)
    return _show(visit, "phone/table.html")


@router.post("/commands")
async def commands(visit: Anyone) -> Response:
    form = await visit.form()
    version = None if form.get("verb") in TIMELESS else whole_number(form.get("version", ""))
    player = visit.table.player(visit.session(), visit.viewer.seat, version)
    visit.table.play(player, commands_in(form, player))
    return _show(visit, "phone/table.html")


def _show(visit: Visit, template: str) -> Response:
    screen = Screen.read(None, visit.request.query_params)
    if visit.table.open is None:
        return visit.page(template, fight=None, screen=screen)
    session = visit.session()
    player = visit.table.player(session, visit.viewer.seat)
    fight, edition, own = session.fight, session.fight.encounter.edition, player.own
    board = board_view(visit.table, session, own)
    is_playing = player.takes_turns and fight.round_open and not fight.waiting
    turns = (Turn(player, name, screen, board["rows"]) for name in own if is_playing)
    early = Early(visit.table.database, session).commands() if own else []
    coming, last = declarations(session.history, early) if own else ({}, {})
    known = {name: player.known.fight.fighters[name] for name in own}
    return visit.page(
        template,
        **board,
        screen=screen,
        layout=LAYOUTS[edition],
        own=own,
        characters=visit.table.seats.offered(fight),
        questions=question_fields(fight, own),
        turns=sorted(turns, key=lambda turn: (not turn.screen.opened, not turn.is_on_turn)),
        trait_word=trait_word,
        takes_turns=player.takes_turns,
        open_ground={name: player.open_ground(name) for name in own},
        declared=coming.keys() & own,
        offered={name: padded(coming.get(name) or last.get(name, ()), edition) for name in own},
        stances={name: stances_of(fight, name, early) for name in own},
        spell_actions={name: spell_actions(fight, name) for name in own},
        cards={name: card_of(player.known.fight, known[name], visit.speaker) for name in own},
        asking=Asking.of(session.edition),
    )
