"""The map beyond the game master's screen: on a television, and in a file."""

from fastapi import APIRouter
from starlette.responses import Response

from souboj.core.hexmap.scene import board_of
from souboj.formats.export import Format, as_it_stands, export
from souboj.web.views.phone.board import board_view
from souboj.web.visit import Anyone, GameMaster, Visit, download

router = APIRouter()


@router.get("/play/tv")
async def television(visit: Anyone) -> Response:
    return _show(visit, "map/tv_page.html")


@router.get("/play/tv/table")
async def television_table(visit: Anyone) -> Response:
    return _show(visit, "map/tv.html")


@router.get("/fights/{number}/map")
async def file(number: int, visit: GameMaster) -> Response:
    fight = visit.session(number).fight
    board_of(fight)
    content = export(as_it_stands(fight), Format.TOML).content
    return download(content, f"{fight.encounter.name or 'map'}.toml", "application/toml")


def _show(visit: Visit, template: str) -> Response:
    """What the players may see, even in the game master's own browser."""
    if visit.table.open is None:
        return visit.page(template, fight=None)
    return visit.page(template, **board_view(visit.table, visit.session()))
