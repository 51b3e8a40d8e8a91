"""The forecast of a party's day: its saved encounters in a row."""

from fastapi import APIRouter
from starlette.responses import Response

from souboj.errors import SoubojError, located
from souboj.forecast.day.care import Care
from souboj.forecast.day.plan import Day, check_length, plan_day
from souboj.language.values import read_member
from souboj.limits import FIGHTS_IN_DAY
from souboj.messages import msg
from souboj.store.entries import Entry
from souboj.table import plans
from souboj.table.library import Library
from souboj.table.saved import source_of
from souboj.web.pages.forecast import forecasters_of, note_page, when_done
from souboj.web.pages.library import opened
from souboj.web.refusals import Refusal, RefusedError
from souboj.web.visit import Form, GameMaster, Visit

router = APIRouter()
_CHOSEN_AT_FIRST = 3


@router.get("/parties/{entry_id}/day")
async def page(entry_id: str, visit: GameMaster) -> Response:
    library, party = _party(visit, entry_id)
    encounters = _encounters(library, party)
    chosen = [e.id for e in encounters if e.data.get("party") == party.id][:_CHOSEN_AT_FIRST]
    rows = chosen + [""] * (FIGHTS_IN_DAY - len(chosen))
    return visit.page("forecast/day.html", party=party, encounters=encounters, rows=rows)


@router.post("/parties/{entry_id}/day/forecast")
async def forecast(entry_id: str, visit: GameMaster) -> Response:
    form, (library, party) = await visit.form(), _party(visit, entry_id)
    if not any(form.getlist("fights")):
        return note_page(visit, msg("Choose the day's fights, and the forecast appears here."))
    try:
        day = _day(visit, library, party, form)
    except SoubojError as error:
        return note_page(visit, error)
    key = (day.care, *((source_of("", leg.encounter), leg.after_night) for leg in day.legs))
    full, glance = forecasters_of(visit).forecast((party.id, "day"), key, day)
    return await when_done(visit, full, "forecast/day_report.html", glance)


def _party(visit: Visit, entry_id: str) -> tuple[Library, Entry]:
    library, entry = opened(visit, entry_id, "party")
    if entry.kind != "party" or not entry.data:
        raise RefusedError(Refusal.NOT_FOUND)
    return library, entry


def _encounters(library: Library, party: Entry) -> list[Entry]:
    """The party's own first. It may as well try those that were made for another."""
    return sorted(library.of("encounter"), key=lambda entry: entry.data.get("party") != party.id)


def _day(visit: Visit, library: Library, party: Entry, form: Form) -> Day:
    """The day that the form describes. An empty row is skipped, and so is its night."""
    rows = [(str(row), chosen) for row, chosen in enumerate(form.getlist("fights")) if chosen]
    check_length(len(rows))
    known, titled = {entry.id: entry for entry in _encounters(library, party)}, []
    for _, chosen in rows:
        if chosen not in known:
            raise SoubojError(msg("One of these encounters is gone. Load the page again."))
        entry = known[chosen]
        with located(entry.name):
            plan = {**entry.data, "party": party.id}
            titled.append((entry.name, plans.encounter_of(library, plan, visit.speaker)))
    nights = form.getlist("nights")
    rests = [before for before, (row, _) in enumerate(rows) if before and row in nights]
    return plan_day(titled, rests, read_member(form.get("care", "half"), Care))
