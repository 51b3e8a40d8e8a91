"""The fight, on one screen."""

from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import APIRouter
from markupsafe import Markup
from starlette.responses import JSONResponse, Response

from souboj.core.commands import Command
from souboj.core.encounter import Shown
from souboj.language.commands.arguments import Coordinates
from souboj.messages import Message
from souboj.table.players.declaring import Early
from souboj.table.players.seats import Asking
from souboj.table.reinforcements import Reinforcements
from souboj.table.saved import SavedSession
from souboj.table.secrecy import shown_health
from souboj.text import whole_number
from souboj.web.captions import VERBS
from souboj.web.editions import LAYOUTS
from souboj.web.refusals import Refusal, RefusedError
from souboj.web.rendering import fragment
from souboj.web.traits import trait_word
from souboj.web.views.card import card_of
from souboj.web.views.fields import named_options
from souboj.web.views.fight.attendance import Attendance, attendance
from souboj.web.views.fight.commands import commands_in
from souboj.web.views.fight.hex_drawing import outline
from souboj.web.views.fight.log import full_log, log_so_far
from souboj.web.views.fight.map_moves import map_view
from souboj.web.views.fight.notes import NOBODY, note_runs, note_targets, pressed
from souboj.web.views.fight.offers import POWERS, STRIKES, Offers
from souboj.web.views.fight.order import full_order
from souboj.web.views.fight.powers import power_form, powers, usable
from souboj.web.views.fight.questions import question_fields
from souboj.web.views.fight.round_form import round_form
from souboj.web.views.fight.verb_forms import verb_form, with_dice
from souboj.web.views.library.paper import paper_fields
from souboj.web.views.screen import Screen
from souboj.web.visit import GameMaster, Visit

router = APIRouter(prefix="/fights/{number}")


@router.get("")
async def page(number: int, visit: GameMaster) -> Response:
    """Show a fight to the game master. Players stay with theirs until it is played or shown."""
    return _show(visit, "fight/page.html", visit.session(number), Screen(number))


@router.post("/players")
async def players(number: int, visit: GameMaster) -> Response:
    form = await visit.form()
    session, screen = visit.session(number), Screen.read(number, visit.request.query_params)
    if "turns" in form:
        visit.table.let_players_take_turns(on=form["turns"] == "yes")
    else:
        visit.table.show(number)
    return _show(visit, "fight/table.html", session, screen)


@router.get("/table")
async def table(number: int, visit: GameMaster) -> Response:
    screen = Screen.read(number, visit.request.query_params)
    return _show(visit, "fight/table.html", visit.session(number), screen)


@router.post("/commands")
async def commands(number: int, visit: GameMaster) -> Response:
    form = await visit.form()
    session, screen = visit.session(number), Screen.read(number, visit.request.query_params)
    version = whole_number(form.get("version", ""))
    seen = session.history.as_seen(version)
    if "rolled" not in form:
        early = Early(visit.table.database, session).commands()
        given = commands_in(form, _reinforcements(visit, session), screen, seen, early)
    elif isinstance(outcome := pressed(session, form), Command):
        given = iter([outcome])
    else:
        return _only_rolled(visit, outcome)
    ruled = (replace(command, ruling=True) if "ruling" in form else command for command in given)
    visit.table.submit(session, ruled, version)
    if form.get("verb") == "finish" and not session.fight.waiting:
        return visit.go_to(f"/fights/{number}/summary")
    later = screen.url("offers", version=session.history.version)
    return _show(visit, "fight/table.html", session, screen, later)


def _only_rolled(visit: Visit, text: Message) -> Response:
    response = visit.page("forecast/note.html", text=text)
    response.headers.update({"hx-retarget": "#only-rolled", "hx-reswap": "innerHTML"})
    return response


@router.get("/offers")
async def offers(number: int, visit: GameMaster, version: int) -> Response:
    """What the answer to a command leaves out, by the ids of its places."""
    session, screen = visit.session(number), Screen.read(number, visit.request.query_params)
    if version != session.history.version or session.fight.turn is None:
        return JSONResponse({})  # the page is about to be drawn anew
    own = Offers(session, session.fight.turn)
    return JSONResponse(
        {
            "offered-powers": _powers(own, screen),
            "offered-now": own.instead(screen),
            "offered-else": own.everything_else(screen),
            "stat-block": _stat_block(session, screen),
        }
    )


@router.get("/area")
async def area(number: int, visit: GameMaster, who: str, at: str = "") -> Response:
    """What the open form's area covers on the map, if it is aimed at that hex."""
    session, screen = visit.session(number), Screen.read(number, visit.request.query_params)
    is_there = who in session.fight.fighters and session.fight.board
    own = usable(Offers(session, who)) if is_there else {}
    if (aiming := own.get((screen.opened, screen.picked))) is None:
        raise RefusedError(Refusal.NOT_FOUND)
    place = Coordinates().read(session.language.cursor(at, session.fight)) if at else None
    objection = aiming.objection(place) if place else None
    return JSONResponse(
        {
            "outline": outline(aiming.hexes(place)),
            "caught": aiming.caught(place),
            "objection": visit.speaker.say(objection) if objection else "",
        }
    )


@router.get("/completions")
async def completions(number: int, visit: GameMaster, text: str = "") -> Response:
    session = visit.session(number)
    done = text[: text.rfind(" ") + 1]
    choices = session.language.completions(
        done, _reinforcements(visit, session).offered(session.fight)
    )
    return visit.page(
        "fight/completions.html", lines=[done + visit.speaker.say(c) for c in choices]
    )


def _reinforcements(visit: Visit, session: SavedSession) -> Reinforcements:
    return Reinforcements(session, visit.library(session.fight.encounter.edition))


def _show(
    visit: Visit, template: str, session: SavedSession, screen: Screen, later: str = ""
) -> Response:
    """Render the fight. The page fetches the slower buttons, each a dry run, from `later`."""
    fight, lang = session.fight, visit.viewer.lang
    if screen.selected not in fight.fighters:
        screen = replace(screen, selected="")
    is_open = visit.table.open == session.history.id
    phones = attendance(visit.table, session) if is_open else Attendance({}, [])
    panel = _panel(visit, session, screen)
    return visit.page(
        template,
        session=session,
        fight=fight,
        screen=screen,
        layout=LAYOUTS[fight.encounter.edition],
        order=full_order(session, screen, phones.connected),
        log=full_log(session.history, lang),
        later=later,
        stat_block=partial(_stat_block, session, screen),
        phones=phones,
        map=map_view(session, screen, panel.get("strike")),
        **panel,
    )


def _powers(offers: Offers, screen: Screen) -> Markup:
    lang = offers.session.speaker.lang
    return fragment("fight/powers.html", lang, screen=screen, powers=powers(offers))


def _stat_block(session: SavedSession, screen: Screen) -> Markup:
    """The stat block of the fighter who is selected or on turn, and the encounter's notes."""
    fight = session.fight
    fighter = fight.fighters.get(screen.selected or fight.turn or "")
    return fragment(
        "fight/stat_block.html",
        session.speaker.lang,
        fight=fight,
        fighter=fighter,
        card=fighter and card_of(fight, fighter, session.speaker),
        runs=partial(note_runs, edition=fight.encounter.edition),
        whom=partial(note_targets, session),
        nobody=NOBODY,
        trait_word=trait_word,
        commands=screen.url("commands"),
    )


def _panel(visit: Visit, session: SavedSession, screen: Screen) -> dict[str, Any]:
    """Which of the templates in `fight/panels` is shown, and its values."""
    fight, who = session.fight, screen.selected or session.fight.turn
    if fight.waiting:
        so_far = log_so_far(session)
        return {"panel": "questions", "questions": question_fields(fight), "so_far": so_far}
    if screen.opened == "add":
        joining = _reinforcements(visit, session)
        names = named_options(
            (p.name for p in joining.offered(fight).encounter.profiles), visit.speaker
        )
        return {
            "panel": "add",
            "names": names,
            "paper": paper_fields(joining.library, visit.speaker),
        }
    if who is None:
        early = Early(visit.table.database, session).commands()
        return {"panel": "round", "form": round_form(session, screen, early)}

    offers = Offers(session, who)
    word = screen.opened if screen.opened in VERBS.keys() & offers.verbs.keys() else ""
    buttons = partial(_powers, offers, screen)
    common = {"offers": offers, "fighter": offers.fighter, "titles": VERBS, "powers": buttons}
    if word in POWERS:
        return {**common, "panel": "power", "power": power_form(offers, screen)}
    if word and word not in STRIKES:
        form = verb_form(session, screen, offers.verbs[word], who, offers.likely(word))
        return {**common, "panel": "verb", "form": with_dice(session, form, who)}
    if word or not screen.selected:
        return {**common, "panel": "turn", "strike": offers.strike(screen, word)}
    fighter, healing = offers.fighter, verb_form(session, screen, offers.verbs["heal"], who)
    return {
        **common,
        "panel": "card",
        "remedy": next(field for field in healing.fields if field.name == "remedy"),
        "asking": Asking.of(session.edition),
        "mates": [mate for mate in fight.fighters.values() if mate.group == fighter.group],
        "shown_health": shown_health(fighter, fight.party),
        "healths": Shown,
    }
