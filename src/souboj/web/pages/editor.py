"""The editor of a fighter or a piece of own gear, whose numbers follow each keystroke."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from souboj.errors import SoubojError
from souboj.messages import Message
from souboj.store.entries import Entry
from souboj.table.library import FIGHTERS, PLANS, Library
from souboj.web.captions import KINDS
from souboj.web.editions import LAYOUTS
from souboj.web.pages.library import opened
from souboj.web.records import sections_of
from souboj.web.refusals import Refusal, RefusedError
from souboj.web.views.editing import require_as_opened, stamp, with_edits
from souboj.web.views.fields import Field, FieldMaker, nested
from souboj.web.visit import Form, GameMaster, Visit

router = APIRouter(prefix="/entries/{entry_id}")


@router.get("")
async def page(entry_id: str, visit: GameMaster, kind: str = "") -> Response:
    library, entry = _opened(visit, entry_id, kind)
    return _show(visit, library, entry, entry.data, entry.data)


@router.post("/preview")
async def preview(entry_id: str, visit: GameMaster, kind: str = "") -> Response:
    form = await visit.form()
    library, entry = _opened(visit, entry_id, kind)
    return _show(
        visit, library, entry, nested(form.multi_items()), _edited(visit, library, entry, form)
    )


@router.post("")
async def save(entry_id: str, visit: GameMaster, kind: str = "") -> Response:
    form = await visit.form()
    library, entry = _opened(visit, entry_id, kind)
    require_as_opened(entry, form)
    data = _edited(visit, library, entry, form)
    if data != entry.data or not data:
        library.save(replace(entry, data=data))
    return visit.go_to("/library")


def _edited(visit: Visit, library: Library, entry: Entry, form: Form) -> dict[str, Any]:
    sections = _sections(visit, library, entry, entry.data)
    return with_edits(entry.data, (field for _, fields, _ in sections for field in fields), form)


def _sections(
    visit: Visit, library: Library, entry: Entry, data: dict[str, Any]
) -> list[tuple[Message, tuple[Field, ...], bool]]:
    """Each with its heading, and whether the entry uses it."""
    layout = LAYOUTS[library.edition]
    maker = FieldMaker(layout.catalogs(library.world()), visit.speaker, layout.examples)
    if entry.kind in FIGHTERS:
        kind, parts = library.sheets.profile, [(t, keys.split()) for t, keys in layout.sections]
    else:
        kind = library.gear_kinds[entry.kind]
        parts = [(title or KINDS[entry.kind][0], keys) for title, keys in sections_of(kind)]
    return [
        (title, maker.of(kind, data, keys), any(key in entry.data for key in keys))
        for title, keys in parts
    ]


def _opened(visit: Visit, entry_id: str, kind: str) -> tuple[Library, Entry]:
    library, entry = opened(visit, entry_id, kind)
    if entry.kind in PLANS:
        raise RefusedError(Refusal.NOT_FOUND)
    return library, entry


def _show(
    visit: Visit, library: Library, entry: Entry, typed: dict[str, Any], data: dict[str, Any]
) -> Response:
    """The fields hold what is `typed`, and the numbers are those of `data`."""
    named = {**data, "name": data.get("name") or "?"}
    sheet = problem = None
    try:
        if entry.kind in FIGHTERS:
            sheet = library.compute(named)[1]
        else:
            library.check_gear(replace(entry, data=named))
    except SoubojError as error:
        problem = error
    return visit.page(
        "library/editor.html",
        entry=entry,
        title=entry.name or KINDS[entry.kind][1],
        address=f"/entries/{entry.id if entry.data else 'new'}",
        stamp=stamp(entry),
        sections=_sections(visit, library, entry, typed),
        sheet=sheet,
        problem=problem,
    )
