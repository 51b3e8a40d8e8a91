"""The JSON API of a fight. docs/http.md describes it."""

import json
from typing import Any

from fastapi import APIRouter
from starlette.responses import JSONResponse, Response

from souboj.core.commands import Answer, Command
from souboj.errors import InputError, NotFoundError
from souboj.messages import msg
from souboj.table.reinforcements import Reinforcements
from souboj.table.saved import SavedSession
from souboj.table.secrecy import public_state
from souboj.text import whole_number
from souboj.web.access import Role
from souboj.web.refusals import Refusal, RefusedError
from souboj.web.visit import Anyone, Visit

router = APIRouter(prefix="/api/fights/{fight}")


@router.get("")
async def state(fight: str, visit: Anyone) -> Response:
    session = _session(visit, fight)
    return (
        JSONResponse(session.state()) if visit.viewer.role is Role.GM else _public(visit, session)
    )


@router.post("/commands")
async def command(fight: str, visit: Anyone) -> Response:
    body = await _body(visit, "text")
    session, text, version = _session(visit, fight), body["text"], _version(body)

    def versioned(parsed: Command) -> list[Command]:
        if version is None and not isinstance(parsed, Answer):
            raise _no_version()
        return [parsed]

    if visit.viewer.role is Role.PLAYER:
        player = visit.table.player(session, visit.viewer.seat, version)
        player.check(parsed := player.parse(text))
        visit.table.play(player, versioned(parsed))
        return _public(visit, session)
    seen = session.history.as_seen(version)
    joining = Reinforcements(session, visit.library(seen.encounter.edition))
    (record,) = visit.table.submit(session, versioned(joining.parse(text, seen)), version)
    return JSONResponse({**session.state(), "log": [str(line) for line in session.tell(record)]})


@router.post("/claims")
async def claim(fight: str, visit: Anyone) -> Response:
    name = (await _body(visit, "name"))["name"]
    session = _session(visit, fight)
    visit.table.claim(session, visit.viewer.seat, name)
    return _public(visit, session)


def _public(visit: Visit, session: SavedSession) -> Response:
    own = visit.table.seats.of(visit.viewer.seat, session.fight)
    return JSONResponse(public_state(session, own))


def _session(visit: Visit, fight: str) -> SavedSession:
    try:
        number = None if fight == "open" else whole_number(fight)
    except InputError:
        raise NotFoundError(msg("There is no such fight.")) from None
    if visit.viewer.role is not Role.GM and number not in (None, visit.table.open):
        raise RefusedError(Refusal.GM_ONLY)
    return visit.session(number)


async def _body(visit: Visit, key: str) -> dict[str, Any]:
    try:
        body = json.loads(await visit.request.body())
    except (ValueError, RecursionError):
        body = None
    if not (isinstance(body, dict) and isinstance(body.get(key), str)):
        raise InputError(msg("Send a JSON object with the text “{key}”.", key=key))
    return body


def _version(body: dict[str, Any]) -> int | None:
    version = body.get("version")
    if version is None or type(version) is int:
        return version
    raise _no_version()


def _no_version() -> InputError:
    return InputError(msg("Send the “version” of the state that the command is meant for."))
