"""The editors of a party and of an encounter, and starting a fight from one."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from souboj.core.gm_tools import check_room
from souboj.core.settings import types_of
from souboj.errors import SoubojError, in_field
from souboj.language.commands.names import counted
from souboj.messages import msg
from souboj.store.entries import Entry
from souboj.table import plans
from souboj.table.camp.members import entries_in, names_in
from souboj.table.library import FIGHTERS, Library
from souboj.table.saved import source_of
from souboj.text import whole_number
from souboj.web.editions import LAYOUTS
from souboj.web.pages.library import address_of, opened
from souboj.web.refusals import Refusal, RefusedError
from souboj.web.views.card import card_at_rest
from souboj.web.views.fields import FieldMaker, named_options, nested
from souboj.web.views.library.editing import require_as_opened, stamp
from souboj.web.visit import Form, GameMaster, Visit

router = APIRouter()


@router.get("/parties/{entry_id}")
async def party(entry_id: str, visit: GameMaster) -> Response:
    library, entry = _opened(visit, entry_id, "party")
    world, members = library.world(), entry.data.get("members", ())
    fighters = [e for e in library.of(*FIGHTERS) if e.kind == "character" or e.id in members]
    return visit.page(
        "library/party.html",
        entry=entry,
        stamp=stamp(entry),
        fighters=fighters,
        creatures=[e for e in library.of("creature") if e.id not in members],
        sheets={e.id: library.sheet_of(e, world) for e in fighters},
        card_of=lambda entry: card_at_rest(
            library.edition, library.compute(entry.data, world)[0], world, visit.speaker
        ),
    )


@router.post("/parties/{entry_id}")
async def save_party(entry_id: str, visit: GameMaster) -> Response:
    form = await visit.form()
    library, entry = _opened(visit, entry_id, "party")
    require_as_opened(entry, form)
    # The page lists the newest first; a party has them in the order in which they were written.
    known = (*library.of("character"), *library.of("creature"))
    members = (fighter.id for fighter in known if fighter.id in form.getlist("members"))
    data = plans.party_data(entry, form.get("name", ""), members)
    party = replace(entry, data=data)
    check_room(sum(len(names_in(member)) for member in entries_in(library, party)))
    if data != entry.data:
        library.save(party)
    return visit.go_to("/library")


@router.get("/encounters/{entry_id}")
async def encounter(entry_id: str, visit: GameMaster) -> Response:
    library, entry = _opened(visit, entry_id, "encounter")
    newest = next((party.id for party in reversed(library.of("party"))), None)
    return _show(visit, library, entry, entry.data or {"party": newest})


@router.post("/encounters/{entry_id}/preview")
async def preview(entry_id: str, visit: GameMaster) -> Response:
    form = await visit.form()
    library, entry = _opened(visit, entry_id, "encounter")
    return _show(visit, library, entry, edited(library, form))


@router.post("/encounters/{entry_id}")
async def save_encounter(entry_id: str, visit: GameMaster) -> Response:
    form = await visit.form()
    library, entry = _opened(visit, entry_id, "encounter")
    data = plans.read_plan(plans.named(library, entry, edited(library, form, adds=True)))
    if "copy" in form:
        copy = Entry(entry.edition, entry.kind, data)
        copy = library.copy(copy) if library.has_namesake(copy) else library.save(copy)
        return visit.go_to(address_of(copy))
    require_as_opened(entry, form)
    with library.database.transaction():  # a fight that cannot start saves nothing
        if not entry.data or data != plans.read_plan(entry.data):
            entry = library.save(replace(entry, data=data))
        return _start(visit, library, entry) if "fight" in form else visit.go_to("/")


@router.post("/encounters/{entry_id}/start")
async def start(entry_id: str, visit: GameMaster) -> Response:
    return _start(visit, *_opened(visit, entry_id, "encounter"))


def _start(visit: Visit, library: Library, entry: Entry) -> Response:
    encounter = plans.encounter_of(library, entry.data, visit.speaker)
    number = visit.table.start(encounter, source_of(entry.id, encounter), party=entry.data["party"])
    return visit.go_to(f"/fights/{number}")


def _opened(visit: Visit, entry_id: str, kind: str) -> tuple[Library, Entry]:
    library, entry = opened(visit, entry_id, kind)
    if entry.kind != kind:
        raise RefusedError(Refusal.NOT_FOUND)
    return library, entry


def edited(library: Library, form: Form, *, adds: bool = False) -> dict[str, Any]:
    """The encounter in the form, with the rows that it adds or removes."""
    data = nested(form.multi_items())
    rows = {row.get("id"): row for row in data.get("enemies", ()) if isinstance(row, dict)}
    for new in data.get("imported", ()):
        if isinstance(new, dict):
            given = {key: value for key, value in new.items() if value}
            rows[new.get("id")] = {**rows.get(new.get("id"), {}), **given}
    if (adds or "add" in data) and (text := data.get("adding", "").strip()):
        known = {entry.name: entry.id for entry in library.of(*FIGHTERS)}
        with in_field("adding"):
            count, name = counted(text, known)
        row = rows.setdefault(known[name], {"id": known[name], "count": "0"})
        row["count"] = str(whole_number(row.get("count") or "1") + (count or 1))
    rows.pop(data.get("remove", ""), None)
    own = {key: data[key] for key in types_of(plans.Plan) if key in data}
    return {**own, "enemies": list(rows.values())}


def _show(visit: Visit, library: Library, entry: Entry, data: dict[str, Any]) -> Response:
    maker, world = FieldMaker({}, visit.speaker), library.world()
    rows = []
    for index, row in enumerate(data.get("enemies", ())):
        fighter = library.entries.get(row.get("id", ""))
        fields = maker.of(
            plans.Enemy, row, ("count", "side", "hidden", "surprised"), f"enemies.{index}."
        )
        rows.append((fighter, library.sheet_of(fighter, world), fields))
    try:
        notes: tuple[object, ...] = plans.encounter_of(
            library, {**data, "name": "?"}, visit.speaker
        ).warnings
    except SoubojError as error:
        notes = (error,)
    name, *others = maker.of(plans.Plan, data, ("name", "distance", "surprised", "map", "notes"))
    return visit.page(
        "library/encounter.html",
        entry=entry,
        address=f"/encounters/{entry.id if entry.data else 'new'}",
        stamp=stamp(entry),
        data=data,
        fields=(replace(name, required=False, placeholder=msg("after the enemy")), *others),
        parties=library.of("party"),
        rows=rows,
        glance=LAYOUTS[library.edition].glance.split(),
        names=named_options((e.name for e in library.of(*FIGHTERS)), visit.speaker),
        notes=notes,
    )
