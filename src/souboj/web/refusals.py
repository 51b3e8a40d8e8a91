"""Any error as an answer: JSON for a program, an alert for a live page, or else a page."""

from enum import Enum

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from souboj import errors
from souboj.language.speaker import Speaker
from souboj.messages import Message, Word, msg
from souboj.web.access import Role
from souboj.web.rendering import render

_STATUSES = {
    errors.DeniedError: 403,
    errors.NotFoundError: 404,
    errors.StaleError: 409,
    errors.StoreError: 507,
}
_REFUSED = 422


class Refusal(Enum):
    MALFORMED = 400, msg("The request cannot be understood.")
    FOREIGN_HOST = (
        400,
        msg("Souboj does not answer under this name. Use the address that it shows."),
    )
    NO_TOKEN = (
        401,
        msg(
            "This needs a valid link. Open the address that Souboj shows, or ask the game master "
            "for the current link or QR code."
        ),
    )
    GM_ONLY = 403, msg("This is for the game master only.")
    FOREIGN_ORIGIN = 403, msg("The request comes from another site's page.")
    NOT_FOUND = 404, msg("There is no such page.")
    TOO_LARGE = 413, msg("The request is too large.")
    TOO_FAST = 429, msg("Too many requests. Wait a moment.")
    FAULT = (
        500,
        msg(
            "Souboj has made a mistake. What was saved is safe; the details are in faults.log in "
            "the "
            "data folder."
        ),
    )

    def __init__(self, status: int, message: Message) -> None:
        self.status = status
        self.message = message


class RefusedError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def refuse(request: Request, refusal: Refusal) -> Response:
    response = _answer(request, refusal.status, refusal.message)
    extra = {
        Refusal.NO_TOKEN: {"www-authenticate": "Bearer"},
        Refusal.TOO_FAST: {"retry-after": "1"},
    }
    response.headers.update(extra.get(refusal, {}))
    return response


async def explain(request: Request, error: Exception) -> Response:
    match error:
        case errors.StoreError() if request.state.viewer.role is not Role.GM:
            return _answer(request, _STATUSES[errors.StoreError], error.cause)  # not the path
        case errors.SoubojError():
            return _answer(request, _STATUSES.get(type(error), _REFUSED), error)
        case RefusedError():
            return refuse(request, error.refusal)
        case HTTPException():
            fitting = (refusal for refusal in Refusal if refusal.status == error.status_code)
            return _answer(request, error.status_code, next(fitting, Refusal.MALFORMED).message)
    return refuse(request, Refusal.FAULT)


def _alert(request: Request, status: int, problem: object) -> Response:
    """An error shown over the page, which keeps whatever was typed into it."""
    lang = request.state.viewer.lang
    values: dict[str, object] = {}
    if isinstance(problem, errors.SoubojError):
        choices = Speaker(lang).suggestions(problem)
        values = {"fields": _fields_of(problem), "got": problem.got, "choices": choices}
    sent = getattr(request.state, "form", None)
    may_overrule = request.state.viewer.role is Role.GM and not request.url.path.startswith("/play")
    if isinstance(problem, errors.ForbiddenError) and may_overrule and sent:
        values["overrule"] = {"fields": sent, "url": f"{request.url.path}?{request.url.query}"}
    response = render("alert.html", lang, status, problem=problem, **values)
    where = {"hx-retarget": "#alert", "hx-reswap": "innerHTML", "hx-reselect": ".problem"}
    response.headers.update(where)
    return response


def _fields_of(error: errors.SoubojError) -> list[str]:
    """The names that the field with the cause may have, the most exact first."""
    path = []
    for place in error.place:
        if isinstance(place, Word):
            path.append(place.id.removesuffix("_"))
        elif isinstance(place, Message) and isinstance(nth := place.params.get("n"), int):
            path.append(str(nth - 1))
    runs = (path[start:end] for end in range(len(path), 0, -1) for start in range(end))
    return [name for name in (error.field, *map(".".join, runs)) if name]


def _answer(request: Request, status: int, problem: object) -> Response:
    lang = request.state.viewer.lang
    if request.url.path.startswith("/api/"):
        return JSONResponse({"ok": False, "error": Speaker(lang).say(problem)}, status)
    if "hx-request" in request.headers:
        return _alert(request, status, problem)
    return render("error.html", lang, status, problem=problem)
