"""Paste, look, fight. A source is only ever what the request carries, and never a path."""

from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from souboj.abilities.lore import AnyEncounter
from souboj.core.commands import Add
from souboj.errors import SoubojError
from souboj.formats.backups import a_backup, is_backup
from souboj.formats.encounter import read_edition
from souboj.formats.gear_files import find_gear
from souboj.formats.reading import Reading
from souboj.language.values import read_table
from souboj.limits import FIGHTERS_IN_FIGHT, IMPORT_BYTES
from souboj.table import transfer
from souboj.table.reinforcements import Reinforcements
from souboj.web.editions import LAYOUTS
from souboj.web.pages.backup import open_backup
from souboj.web.pages.library import address_of
from souboj.web.views.library.imports import Into, Preview
from souboj.web.views.library.summaries import summary_of
from souboj.web.visit import GameMaster, Visit

router = APIRouter(prefix="/import")
_FIELDS = 20 * FIGHTERS_IN_FIGHT


@dataclass(frozen=True)
class _Sent:
    source: bytes | str
    file_name: str
    fields: dict[str, str]

    @property
    def content(self) -> bytes:
        source = self.source
        return source if isinstance(source, bytes) else source.encode(errors="replace")


@router.post("/preview")
async def preview(
    visit: GameMaster, into: Into, edition: str, fight: int | None = None
) -> Response:
    sent = await _received(visit)
    if not (sent.source.strip() or sent.file_name):
        return visit.page("import/preview.html")
    try:
        if is_backup(sent.source):
            return await _as_backup(visit, sent, into)
        if pieces := await _pieces(visit, sent, into, edition):
            return _show_pieces(visit, pieces)
        seen = await _preview(visit, sent, into, edition, fight)
    except SoubojError as error:
        return visit.page("import/preview.html", problem=error)
    glance = LAYOUTS[seen.reading.edition].glance.split()
    address = f"{visit.request.url.path}?{visit.request.url.query}"
    values = {"preview": seen, "glance": glance, "typed": sent.fields, "address": address}
    return await run_in_threadpool(visit.page, "import/preview.html", **values)


@router.post("")
async def take(visit: GameMaster, into: Into, edition: str, fight: int | None = None) -> Response:
    sent = await _received(visit)
    if pieces := await _pieces(visit, sent, into, edition):
        new = [piece.entry for piece in pieces if not piece.is_known]
        visit.library(read_edition(edition)).put_all(new)
        return visit.page("import/done.html", into=into, saved=new, address_of=address_of)
    seen = await _preview(visit, sent, into, edition, fight)
    seen.require_ready()
    if into is Into.FIGHT:
        _join(visit, seen, fight)
    if not seen.is_kept:
        return visit.page("import/done.html", into=into, fight=fight)
    entries = [card.entry(seen.library.edition) for card in seen.taken]
    party = sent.fields.get("party", "").strip()
    library, world, rules = seen.library, seen.reading.world, seen.reading.shared.get("rules")
    arrivals = await run_in_threadpool(
        transfer.arrivals, library, library.world(), entries, world, party, rules
    )
    library.put_all(arrivals)
    saved = [entry for entry in arrivals if entry.kind not in library.gear_kinds]
    rows = [
        {"id": entry.id, "count": card.count, "side": seen.side_of(card) or ""}
        for card, entry in zip(seen.taken, entries, strict=True)
    ]
    return visit.page(
        "import/done.html", into=into, fight=fight, saved=saved, rows=rows, address_of=address_of
    )


async def _pieces(visit: Visit, sent: _Sent, into: Into, edition: str) -> list[transfer.Piece]:
    """The abilities and gear in a file with no fighters. Only the library takes them."""
    if into is not Into.LIBRARY:
        return []
    library = visit.library(read_edition(edition))
    gear = await run_in_threadpool(find_gear, sent.source, library.edition)
    return transfer.pieces_of(library, gear)


def _show_pieces(visit: Visit, pieces: list[transfer.Piece]) -> Response:
    library = visit.library(pieces[0].entry.edition)
    data = library.world_data()
    for entry in (piece.entry for piece in pieces if not piece.is_known):
        data[entry.kind].append(entry.data)
    world = read_table(data, library.sheets.world)
    about = partial(summary_of, library, world=world, speaker=visit.speaker)
    return visit.page("import/gear.html", pieces=pieces, about=about)


async def _as_backup(visit: Visit, sent: _Sent, into: Into) -> Response:
    """Open a backup, but only from the library: other pages hold work that leaving would lose."""
    if into is not Into.LIBRARY:
        raise a_backup()
    return await open_backup(visit, sent.content, always_ask=True)


async def _received(visit: Visit) -> _Sent:
    limits = {"max_files": 1, "max_fields": _FIELDS, "max_part_size": IMPORT_BYTES}
    async with visit.request.form(**limits) as form:
        fields = {name: value for name, value in form.multi_items() if isinstance(value, str)}
        # Each open sentence has a menu of clauses to add, and all but one send nothing.
        fields["more"] = next((str(path) for path in form.getlist("more") if path), "")
        file = form.get("file")
        if file is None or isinstance(file, str) or not file.filename:
            return _Sent(fields.get("text", ""), "", fields)
        return _Sent(await file.read(), file.filename, fields)


async def _preview(
    visit: Visit, sent: _Sent, into: Into, edition: str, fight: int | None
) -> Preview:
    if into is Into.FIGHT:
        running = visit.session(fight).fight
        frame = replace(running.encounter, world=running.world)
        library = visit.library(frame.edition)
    else:
        library = visit.library(read_edition(edition))
        frame = transfer.frame_of(library)
    # A long source takes seconds, in which the players' phones should still be answered.
    reading = await run_in_threadpool(_read, sent, frame)
    seen = Preview(reading, into, library, visit.speaker, sha256(sent.content).hexdigest()[:8])
    await run_in_threadpool(seen.fill, sent.fields)
    return seen


def _read(sent: _Sent, frame: AnyEncounter) -> Reading:
    from souboj.formats.sources import read_source  # noqa: PLC0415 - the table starts without it

    return read_source(sent.source, name=sent.file_name, joining=frame)


def _join(visit: Visit, seen: Preview, fight: int | None) -> None:
    session = visit.session(fight)
    joining = Reinforcements(session, seen.library).joining
    commands = (
        joining(
            Add(template=card.fighter.name, count=card.count, side=seen.side_of(card)),
            transfer.own_keys(card.fighter.keys),
            seen.reading.world,
            is_ours=card.is_ours,
        )
        for card in seen.taken
        if card.count
    )
    visit.table.submit(session, commands, None)
