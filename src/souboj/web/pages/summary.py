"""The end of a fight: the reckoning, the sheets and the whole log, fit to be printed."""

from contextlib import suppress

from fastapi import APIRouter
from starlette.responses import Response

from souboj.errors import SoubojError, in_field, located
from souboj.language.values import read_between
from souboj.limits import LARGEST_NUMBER
from souboj.table.camp.returning import Return
from souboj.web.pages.camp import camp_of
from souboj.web.views.card import card_at_rest
from souboj.web.views.fight.log import full_log
from souboj.web.visit import GameMaster

router = APIRouter(prefix="/fights/{number}")


@router.get("/summary")
async def page(number: int, visit: GameMaster) -> Response:
    session = visit.session(number)
    fight, history = session.fight, session.history
    library = visit.library(fight.encounter.edition)
    party, sheets = library.entries.find(history.heading.party), {}
    for profile in {f.profile.name: f.profile for f in fight.fighters.values()}.values():
        with suppress(SoubojError):  # the game master may have set what no sheet can show
            sheets[profile.name] = card_at_rest(
                library.edition, profile, fight.world, visit.speaker
            )
    return visit.page(
        "summary.html",
        number=number,
        fight=fight,
        rows=session.summary(),
        camp=party and camp_of(party),
        back=party and Return(library, party, history),
        sheets=sheets,
        log=full_log(history, visit.viewer.lang, len(history.steps)),
    )


@router.post("/carry")
async def carry(number: int, visit: GameMaster) -> Response:
    form, session = await visit.form(), visit.session(number)
    library = visit.library(session.fight.encounter.edition)
    party = library.entries.get(session.history.heading.party)
    back, experience = Return(library, party, session.history), {}
    for member in (each.member for each in back.returners):
        with located(member.name), in_field(name := f"experience.{member.key}"):
            text = form.get(name, "").strip() or "0"
            experience[member.key] = read_between(text, 0, LARGEST_NUMBER)
    back.carry_out(experience, form.getlist("overwritten"))
    return visit.go_to(camp_of(party))
