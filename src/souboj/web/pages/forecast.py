"""Odds and forecasts, for the game master alone. A page asks for them once it is drawn.

No command waits for any of this: whatever takes long is done in another process.
"""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial
from http import HTTPStatus
from threading import Timer
from typing import Any, TypeVar

from fastapi import APIRouter
from starlette.responses import JSONResponse, Response

from souboj.abilities.lore import AnyEncounter
from souboj.core.encounter import Encounter
from souboj.errors import SoubojError
from souboj.forecast import jobs
from souboj.forecast.balance import Goal, balance, read_share
from souboj.forecast.day.plan import Day
from souboj.forecast.house_rules import changes
from souboj.forecast.readable import Start
from souboj.forecast.run import can_compile
from souboj.forecast.worker import Forecaster, Job
from souboj.language.figures import percent
from souboj.messages import msg
from souboj.table import plans
from souboj.table.saved import source_of
from souboj.web.pages.library import opened
from souboj.web.pages.plans import edited
from souboj.web.views.charts import Figures
from souboj.web.views.fight.hits import blow_in, hit_chance_of
from souboj.web.views.library.rules import house_rule_boxes, house_rules, rules_from, sifted
from souboj.web.visit import Form, GameMaster, Visit

T = TypeVar("T")
router = APIRouter()
_POLLS, _POLL_SECONDS = 50, 0.02
"""A browser has few connections, so after a second it is told to ask again."""
_WARM_UP_SECONDS = 1
"""The delay before warming up, which leaves the processor to the table's start."""


@dataclass
class Forecasters:
    """Two processes, so that what is quick need not wait while the simulator is compiled."""

    fights: Forecaster = field(default_factory=Forecaster)
    quick: Forecaster = field(default_factory=partial(Forecaster, niceness=1))
    """For exact odds, and for a first glance at a fight. It goes ahead of the compiler."""
    _asked: bool = False
    _compiled: set[str] = field(default_factory=set)

    def warm_up_soon(self, edition: str) -> None:
        """Start both, and have the edition compiled, unless a page has done so by then."""

        def warm_up() -> None:
            if not self._asked and can_compile():
                self.fights.ask(warm_up, None, partial(jobs.get_ready, edition))
                self.quick.ask(warm_up, None, partial(jobs.get_ready, None))

        timer = Timer(_WARM_UP_SECONDS, warm_up)
        timer.daemon = True
        timer.start()

    def forecast(
        self, topic: Hashable, key: Hashable, start: Start | Day
    ) -> tuple[Future[Any], Future[Any] | None]:
        """The full one and, while that may have to wait for the compiler, a first glance."""
        if isinstance(start, Day):
            kernel = f"a day of {start.edition}"
        else:
            kernel = (start if isinstance(start, Encounter) else start.encounter).edition

        def note(done: Future[Any]) -> None:
            if _has_result(done) and not done.result().fallback:
                self._compiled.add(kernel)

        full, glance = self.twice(topic, key, kernel, lambda play: partial(play, start))
        full.add_done_callback(note)
        return full, glance

    def twice(
        self, topic: Hashable, key: Hashable, kernel: str, job: Callable[[Any], Job[T]]
    ) -> tuple[Future[T], Future[T] | None]:
        """Ask for `job` in full and, while that may wait for the compiler, as a first glance.

        `job` is given the function that plays its fights.
        """
        self._asked, glance = True, None
        if kernel not in self._compiled and can_compile():
            glance = self.quick.ask((topic, "glance"), key, job(jobs.glance))
        return self.fights.ask(topic, key, job(jobs.forecast)), glance


@router.post("/fights/{number}/hits")
async def hits(number: int, visit: GameMaster, verb: str = "") -> Response:
    """The chance to hit for each `of` in the form: `target:NAME`, `defense:D` or `answer:D`."""
    form, session = await visit.form(), visit.session(number)
    fight, blow = session.fight, blow_in(session, verb, form)
    found, title = {}, visit.speaker.say(msg("Chance to hit"))
    for offer in form.getlist("of"):
        if blow is None or session.fight is not fight:
            break
        if (chance := hit_chance_of(fight, blow, offer)) is not None:
            found[offer] = {"text": percent(chance, visit.speaker, 0), "title": title}
        await asyncio.sleep(0)  # a command may go first
    return JSONResponse(found)


@router.post("/fights/{number}/odds")
async def odds(number: int, visit: GameMaster, verb: str) -> Response:
    form, session = await visit.form(), visit.session(number)
    blow = blow_in(session, verb, form)
    if blow is None or not form.get("target"):
        return note_page(visit, msg("Choose a target."))
    job = partial(jobs.odds, replace(session.fight, waiting=None), blow)
    future = forecasters_of(visit).quick.ask(number, (session.history.version, blow), job)
    return await when_done(visit, future, "forecast/blow.html")


@router.post("/fights/{number}/forecast")
async def live(number: int, visit: GameMaster) -> Response:
    session = visit.session(number)
    if len(session.fight.sides) < 2:
        return Response()
    full, glance = forecasters_of(visit).forecast(number, session.history.version, session.fight)
    return await when_done(visit, full, "forecast/live.html", glance)


@router.post("/encounters/{entry_id}/forecast")
async def planned(entry_id: str, visit: GameMaster) -> Response:
    try:
        encounter = _encounter(visit, entry_id, await visit.form())
    except SoubojError:  # the editor says what is wrong
        encounter = None
    if not (encounter and _has_two_sides(encounter)):
        return note_page(
            visit, msg("Once there are a party and enemies, the forecast appears here.")
        )
    full, glance = forecasters_of(visit).forecast(entry_id, source_of("", encounter), encounter)
    return await when_done(visit, full, "forecast/report.html", glance)


@router.post("/encounters/{entry_id}/balance")
async def balanced(entry_id: str, visit: GameMaster) -> Response:
    form = await visit.form()
    creature, (kind, _, share) = form.get("creature", ""), form.get("goal", "").partition(":")
    try:
        encounter = _encounter(visit, entry_id, form)
        goal = Goal(death=read_share(share)) if kind == "death" else Goal(win=read_share(share))
    except SoubojError as error:
        return note_page(visit, error)
    key: Hashable = (source_of("", encounter), creature, goal)
    job = partial(balance, encounter, creature, goal)
    future = forecasters_of(visit).fights.ask((entry_id, "balance"), key, job)
    return await when_done(visit, future, "forecast/balance.html")


@router.post("/rules/changes")
async def rule_changes(visit: GameMaster) -> Response:
    """Forecast what the house rules change, by the rules in the form, saved or not."""
    form, library = await visit.form(), visit.library()
    sent = rules_from(form.multi_items(), house_rule_boxes(library))
    rules, _ = sifted(library.edition, library.rules or {}, sent)
    try:
        plan = library.entries.get(form.get("tried-on", ""))
        encounter = plans.encounter_of(library, plan.data, visit.speaker, rules)
    except SoubojError as error:
        return note_page(visit, error)
    listed = (rule.name for rule in house_rules(library, visit.speaker) if not rule.is_borne)
    names = [name for name in listed if name in encounter.world.ability_catalog.rows]
    if not (names and _has_two_sides(encounter)):
        return note_page(
            visit, msg("Once there are a party and enemies, the forecast appears here.")
        )
    key, job = (source_of("", encounter), *names), partial(partial, changes, encounter, names)
    full, glance = forecasters_of(visit).twice("rules", key, library.edition, job)
    return await when_done(visit, full, "forecast/house_rules.html", glance)


def _has_two_sides(encounter: AnyEncounter) -> bool:
    return len({profile.side for profile in encounter.profiles if profile.count}) > 1


def forecasters_of(visit: Visit) -> Forecasters:
    forecasters: Forecasters = visit.request.app.state.forecasters
    return forecasters


def _encounter(visit: Visit, entry_id: str, form: Form) -> AnyEncounter:
    library, _ = opened(visit, entry_id, "encounter")
    own = Form([item for item in form.multi_items() if item[0] not in ("creature", "goal")])
    return plans.encounter_of(library, {**edited(library, own), "name": "?"}, visit.speaker)


async def when_done(
    visit: Visit, future: Future[Any], template: str, glance: Future[Any] | None = None
) -> Response:
    """The result's page.

    Until it is done the status is 202, with the `glance` once there is one.
    """
    awaited = [future, glance] if glance and not glance.done() else [future]
    for _ in range(_POLLS):
        if not any(each.done() for each in awaited):
            await asyncio.sleep(_POLL_SECONDS)
    show = Figures(visit.speaker)
    if future.done() and not future.cancelled():
        if error := future.exception():
            return note_page(visit, error)
        return visit.page(template, result=future.result(), show=show, is_glance=False)
    if glance and _has_result(glance) and getattr(glance.result(), "fights", True):
        waiting = visit.page(template, result=glance.result(), show=show, is_glance=True)
    else:
        waiting = note_page(visit, msg("Working out the odds…"))
    waiting.status_code = HTTPStatus.ACCEPTED
    return waiting


def _has_result(future: Future[Any]) -> bool:
    return future.done() and not future.cancelled() and not future.exception()


def note_page(visit: Visit, text: object) -> Response:
    return visit.page("forecast/note.html", text=text)
