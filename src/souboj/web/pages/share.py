"""Letting in the players' phones and the game master's other device, and putting them out again."""

import segno
from fastapi import APIRouter
from starlette.responses import Response

from souboj.errors import in_field
from souboj.table.live import Table
from souboj.web.access import game_masters_cookie
from souboj.web.public_url import read_public_url
from souboj.web.visit import GameMaster

router = APIRouter(prefix="/share")
_RED = "#8e2a1c"


def _code(link: str, color: str = "black") -> str:
    return segno.make(link).svg_data_uri(scale=6, dark=color, light="white")


def _claimed(table: Table) -> dict[str, bool]:
    """Each with whether its phone is there."""
    return {name: seat in table.connected for name, seat in table.seats.claims.items()}


@router.get("")
async def page(visit: GameMaster) -> Response:
    """The players' links. They look at this page, so the game master's link is on another."""
    sharing = visit.sharing
    await sharing.switch(on=sharing.is_on_wifi)
    return visit.page(
        "share/players.html",
        sharing=sharing,
        code=_code,
        claimed=_claimed(visit.table),
        done=visit.request.query_params.get("done"),
    )


@router.get("/claimed")
async def claimed(visit: GameMaster) -> Response:
    return visit.page("share/claimed.html", claimed=_claimed(visit.table))


@router.get("/gm")
async def other_device(visit: GameMaster) -> Response:
    links = map(visit.sharing.game_masters_link, visit.sharing.shared_origins)
    return visit.page("share/gm.html", codes={link: _code(link, _RED) for link in links})


@router.post("")
async def change(visit: GameMaster) -> Response:
    form = await visit.form()
    if "release" in form:
        visit.table.release(form["release"])
    else:
        visit.sharing.remember(on="on" in form)
        await visit.sharing.switch(on="on" in form)
    return visit.go_to("/share")


@router.post("/afar")
async def publish(visit: GameMaster) -> Response:
    form = await visit.form()
    with in_field("public_url"):
        public = None if "stop" in form else read_public_url(form.get("public_url", ""))
    visit.sharing.publish(public)
    return visit.go_to("/share" if public else "/share?done=stopped")


@router.post("/renew")
async def renew(visit: GameMaster) -> Response:
    visit.table.renew_tokens()
    response = visit.go_to("/share?done=renewed")
    response.headers.append("set-cookie", game_masters_cookie(visit.viewer, visit.table))
    return response
