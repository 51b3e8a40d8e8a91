"""The library: search, copy, delete."""

from functools import partial
from urllib.parse import quote

from fastapi import APIRouter
from starlette.responses import Response

from souboj.store.entries import Entries, Entry
from souboj.store.soundness import STATE
from souboj.table.library import FIGHTERS, Library
from souboj.web.captions import KINDS
from souboj.web.editions import LAYOUTS
from souboj.web.refusals import Refusal, RefusedError
from souboj.web.views.library.paper import character_from_paper, further_fields, paper_fields
from souboj.web.views.library.summaries import summary_of
from souboj.web.visit import GameMaster, Visit

router = APIRouter()


def address_of(entry: Entry) -> str:
    section = {"party": "parties", "encounter": "encounters"}.get(entry.kind, "entries")
    return f"/{section}/{quote(entry.id, safe='')}"


def opened(visit: Visit, entry_id: str, kind: str) -> tuple[Library, Entry]:
    """The entry and its library; for the id `new`, an empty one of that kind."""
    if entry_id != "new":
        entry = Entries(visit.table.database).get(entry_id)
        if entry.kind == STATE:
            raise RefusedError(Refusal.NOT_FOUND)
        return visit.library(entry.edition), entry
    library = visit.library()
    if kind not in library.kinds:
        raise RefusedError(Refusal.NOT_FOUND)
    return library, Entry(library.edition, kind, {})


@router.get("/library")
async def page(visit: GameMaster, search: str = "") -> Response:
    library = visit.library()
    world, kinds = library.world(), ("party", *FIGHTERS, *library.gear_kinds)
    found = {kind: library.search(search, kind) for kind in kinds}
    return visit.page(
        "library/page.html",
        edition=library.edition,
        search=search,
        found=found,
        sheets={e.id: library.sheet_of(e, world) for kind in FIGHTERS for e in found[kind]},
        about=partial(summary_of, library, world=world, speaker=visit.speaker),
        glance=LAYOUTS[library.edition].glance.split(),
        paper=paper_fields(library, visit.speaker),
        further=further_fields(library, visit.speaker),
        kinds=KINDS,
        address_of=address_of,
        names={entry.id: entry.name for entry in library.of(*FIGHTERS)},
    )


@router.post("/library/paper")
async def copy_from_paper(visit: GameMaster) -> Response:
    form, library = await visit.form(), visit.library()
    library.save(Entry(library.edition, "character", character_from_paper(library, form)))
    return await page(visit)


@router.post("/entries/{entry_id}/copy")
async def copy(entry_id: str, visit: GameMaster) -> Response:
    library, entry = opened(visit, entry_id, "")
    return visit.go_to(address_of(library.copy(entry)))


@router.post("/entries/{entry_id}/delete")
async def delete(entry_id: str, visit: GameMaster) -> Response:
    library, entry = opened(visit, entry_id, "")
    library.delete(entry)
    return visit.go_to("/" if entry.kind == "encounter" else "/library")
