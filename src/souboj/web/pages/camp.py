"""The party's camp: everyone's present state on one screen, and what is done between fights."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from fastapi import APIRouter
from starlette.responses import Response

from souboj.abilities.bearer import AnyBearer
from souboj.core.draft import Unanswered
from souboj.core.present import Dial
from souboj.core.questions import Question
from souboj.plus.commands import Exertion, Night
from souboj.store.entries import Entry
from souboj.table.camp.campsite import Camp
from souboj.table.camp.members import Member
from souboj.table.camp.reminder import forgotten
from souboj.web.pages.library import opened
from souboj.web.refusals import Refusal, RefusedError
from souboj.web.views.camp import deeds
from souboj.web.views.camp.help import Help
from souboj.web.views.fields import Option, named_options, value_of
from souboj.web.visit import Form, GameMaster, Visit

router = APIRouter()
_DAYS_BY_FIGHTS = (Exertion.LOUNGING, Exertion.TOILSOME, Exertion.VERY_HARD)


@dataclass(frozen=True)
class _Card:
    member: Member
    fighter: AnyBearer
    about: tuple[object, ...]
    health: object
    dials: list[Dial]
    help: list[Option]

    @property
    def has_enough_experience(self) -> bool:
        dial = next(dial for dial in self.dials if dial.key == "experience")
        return bool(dial.of and (dial.value or 0) >= dial.of) and not self.fighter.dead

    @property
    def is_drained(self) -> bool:
        return any(dial.key == "lowered.level" and dial.value for dial in self.dials)


def camp_of(party: Entry) -> str:
    return f"/parties/{quote(party.id, safe='')}/camp"


@router.get("/camp")
async def latest(visit: GameMaster) -> Response:
    """Go to the camp of the party that fought last, or else of the newest party."""
    parties = {party.id: party for party in visit.library().of("party")}
    fought = (parties[h.party] for h in visit.table.fights.headings() if h.party in parties)
    party = next(fought, None) or next(reversed(parties.values()), None)
    return visit.go_to(camp_of(party) if party else "/parties/new")


@router.get("/parties/{entry_id}/camp")
async def page(entry_id: str, visit: GameMaster) -> Response:
    return _show(visit, "camp/page.html", _camp(visit, entry_id))


@router.post("/parties/{entry_id}/camp")
async def act(entry_id: str, visit: GameMaster) -> Response:
    form = await visit.form()
    camp = _camp(visit, entry_id)
    questions: Sequence[Question] = ()
    try:
        deeds.carry_out(camp, form)
    except Unanswered as stop:
        questions = stop.questions
    return _show(visit, "camp/site.html", camp.anew(), form, questions)


def _camp(visit: Visit, entry_id: str) -> Camp:
    library, party = opened(visit, entry_id, "")
    if party.kind != "party":
        raise RefusedError(Refusal.NOT_FOUND)
    return Camp(library, party, visit.speaker)


def _show(
    visit: Visit,
    template: str,
    camp: Camp,
    sent: Form | None = None,
    questions: Sequence[Question] = (),
) -> Response:
    fight, speaker = camp.fight, visit.speaker
    rows = {row["name"]: row for row in camp.rules.status_rows(fight)}
    help_ = Help(camp, speaker)
    cards = [
        _Card(
            member,
            fight.fighters[who],
            camp.rules.sheet(fight, fight.fighters[who]).about,
            rows[who].get("life") or rows[who].get("wounds"),
            camp.dials(member),
            help_.offers(who),
        )
        for who, member in camp.members.items()
    ]
    world = camp.library.world_for(())
    conditions = (row.name for row in world.condition_catalog.rows.values())
    return visit.page(
        template,
        camp=camp,
        address=camp_of(camp.party),
        parties={camp_of(party): party.name for party in camp.library.of("party")},
        forgotten=forgotten(visit.table.fights, camp.party.id),
        cards=cards,
        changes=camp.changes,
        things=named_options((each.name for each in camp.rules.camp.on_sale(fight)), speaker),
        conditions=named_options(conditions, speaker),
        exertions=[Option(value_of(each), each) for each in Exertion],
        nights=[Option(value_of(each), each) for each in Night],
        today=value_of(_DAYS_BY_FIGHTS[min(camp.fights_since_rest, 2)]),
        has_powers=any(
            fight.world.program(spell).mana_further
            for f in fight.fighters.values()
            for spell in f.spells
        ),
        sent=sent,
        questions=list(map(deeds.question_field, questions)),
    )
