"""A fighter, a party or an encounter as stat blocks, CSV or TOML."""

from fastapi import APIRouter
from starlette.responses import Response

from souboj.formats.encounter import AnyEncounter
from souboj.formats.export import Format, export
from souboj.messages import msg
from souboj.store.entries import Entry
from souboj.table import transfer
from souboj.table.library import FIGHTERS, PLANS
from souboj.web.pages.library import address_of, opened
from souboj.web.refusals import Refusal, RefusedError
from souboj.web.visit import GameMaster, Visit, download

router = APIRouter(prefix="/entries/{entry_id}/export")

_TITLES = {
    Format.TXT: msg("For an adventure"),
    Format.CSV: msg("A table (CSV)"),
    Format.TOML: msg("Everything (TOML)"),
}
_MEDIA = {Format.TXT: "text/plain", Format.CSV: "text/csv", Format.TOML: "application/toml"}


@router.get("")
async def page(entry_id: str, visit: GameMaster) -> Response:
    entry, encounter = _opened(visit, entry_id)
    results = [(title, export(encounter, to, visit.viewer.lang)) for to, title in _TITLES.items()]
    return visit.page("import/export.html", entry=entry, results=results, back=address_of(entry))


@router.get("/{to}")
async def file(entry_id: str, to: Format, visit: GameMaster) -> Response:
    entry, encounter = _opened(visit, entry_id)
    content = export(encounter, to, visit.viewer.lang).content
    return download(content, f"{entry.name}.{to}", _MEDIA[to])


def _opened(visit: Visit, entry_id: str) -> tuple[Entry, AnyEncounter]:
    library, entry = opened(visit, entry_id, "")
    if entry.kind not in (*FIGHTERS, *PLANS):
        raise RefusedError(Refusal.NOT_FOUND)
    return entry, transfer.encounter_of(library, entry, visit.speaker)
