"""An entry of the library as stat blocks, CSV or TOML."""

from collections.abc import Collection

from fastapi import APIRouter
from starlette.responses import Response

from souboj.formats.export import Export, Format, export
from souboj.formats.gear_files import export_gear
from souboj.messages import msg
from souboj.store.entries import Entry
from souboj.table import transfer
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
    entry, results = _exported(visit, entry_id, _TITLES)
    titled = [(_TITLES[result.format], result) for result in results]
    return visit.page("import/export.html", entry=entry, results=titled, back=address_of(entry))


@router.get("/{to}")
async def file(entry_id: str, to: Format, visit: GameMaster) -> Response:
    entry, results = _exported(visit, entry_id, [to])
    if not results:
        raise RefusedError(Refusal.NOT_FOUND)
    return download(results[0].content, f"{entry.name}.{to}", _MEDIA[to])


def _exported(
    visit: Visit, entry_id: str, formats: Collection[Format]
) -> tuple[Entry, list[Export]]:
    """The entry and its export in each format. Gear can be exported only as TOML."""
    library, entry = opened(visit, entry_id, "")
    if entry.kind in library.gear_kinds:
        written = export_gear(library.edition, transfer.gear_of(library, entry))
        return entry, [written] if written.format in formats else []
    encounter = transfer.encounter_of(library, entry, visit.speaker)
    return entry, [export(encounter, to, visit.viewer.lang) for to in formats]
