"""The first start, and then the page from which an evening begins."""

from datetime import datetime

from fastapi import APIRouter
from starlette.responses import Response

from souboj.editions.registry import EDITIONS
from souboj.formats.encounter import read_edition
from souboj.table.camp.reminder import dismiss, forgotten
from souboj.web.access import Role
from souboj.web.editions import LAYOUTS
from souboj.web.views.library.rules import differences
from souboj.web.visit import Anyone, GameMaster

router = APIRouter()


@router.get("/")
async def home(visit: Anyone) -> Response:
    if visit.viewer.role is Role.PLAYER:
        return visit.go_to("/play")
    if visit.table.edition is None:
        return await welcome(visit)
    library = visit.library()
    names = {entry.id: entry.name for entry in library.of("creature", "character", "party")}
    fights = [(h, datetime.fromtimestamp(h.played)) for h in visit.table.fights.headings()]
    return visit.page(
        "home.html",
        layouts=LAYOUTS,
        fights=fights,
        encounters=library.of("encounter"),
        names=names,
        forgotten=forgotten(visit.table.fights),
    )


@router.get("/welcome")
async def welcome(visit: GameMaster) -> Response:
    return visit.page(
        "welcome.html", layouts=LAYOUTS, differences={name: differences(name) for name in EDITIONS}
    )


@router.post("/welcome")
async def set_up(visit: GameMaster) -> Response:
    form = await visit.form()
    library = visit.library(read_edition(form.get("edition", "")))
    with library.database.transaction():
        if library.rules is None or "preset" in form:
            library.set_rules({"preset": form.get("preset")})
        library.database.set("edition", library.edition)
    return visit.go_to("/rules" if "back" in form else "/")


@router.post("/fights/{number}/dismiss")
async def dismiss_reminder(number: int, visit: GameMaster) -> Response:
    dismiss(visit.table.fights, visit.table.fights.heading(number))
    return Response()


@router.post("/fights/{number}/delete")
async def delete(number: int, visit: GameMaster) -> Response:
    visit.table.delete(number)
    return visit.go_to("/")
