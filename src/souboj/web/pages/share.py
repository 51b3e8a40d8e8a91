"""Letting the players' phones in."""

import segno
from fastapi import APIRouter
from starlette.responses import Response

from souboj.web.visit import GameMaster

router = APIRouter(prefix="/share")


@router.get("")
async def page(visit: GameMaster) -> Response:
    sharing = visit.sharing
    await sharing.switch(on=sharing.is_on_wifi)
    codes = {link: segno.make(link).svg_data_uri(scale=6, light="white") for link in sharing.links}
    return visit.page(
        "share.html", sharing=sharing, codes=codes, claimed=list(visit.table.seats.claims)
    )


@router.post("")
async def change(visit: GameMaster) -> Response:
    form = await visit.form()
    if "release" in form:
        visit.table.release(form["release"])
    else:
        visit.sharing.remember(on="on" in form)
        await visit.sharing.switch(on="on" in form)
    return visit.go_to("/share")
