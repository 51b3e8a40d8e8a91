"""Who is asking: tokens, the cookies that carry them, and the reader's language."""

import secrets
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from starlette.requests import HTTPConnection

from souboj.language.speaker import LANGUAGES
from souboj.table.live import Table
from souboj.web.network import fingerprint

_YEAR_IN_SECONDS = 365 * 24 * 3600
_LANGUAGE = "souboj_lang"
_SEAT_CHARACTERS = 64


class Role(Enum):
    GM = auto()
    PLAYER = auto()
    STRANGER = auto()


@dataclass(frozen=True)
class Viewer:
    role: Role
    lang: str
    seat: str = ""
    """Tells one phone from another. It follows the players' token, after a dot."""
    by_cookie: bool = False
    """A browser sends a cookie whoever's page asks it to, so the request's origin matters."""
    cookies: tuple[str, ...] = ()
    """The cookies to set in the response."""
    host: str = ""
    """The name under which the table was asked for."""
    token: str = ""
    """The table's token that let the viewer in. It may have been replaced since."""
    is_secure: bool = False
    """Whether the browser talks https, to a proxy."""


def identify(request: HTTPConnection, table: Table, usual_lang: str, *, secure: bool) -> Viewer:
    """Who is asking, told by token and never by address: a tunnel makes everyone loopback."""
    chosen, path = request.query_params.get("lang"), request.scope["path"]
    lang = next(x for x in (chosen, request.cookies.get(_LANGUAGE), usual_lang) if x in LANGUAGES)
    tokens = {Role.GM: table.gm_token, Role.PLAYER: table.player_token, Role.STRANGER: ""}
    viewer = partial(Viewer, lang=lang, host=host_of(request), is_secure=secure)

    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" or path.startswith("/api/"):
        role, seat = _holder(bearer.strip(), table)
        return viewer(role, seat=seat, token=tokens[role])

    cookies: tuple[str, ...] = (_cookie(_LANGUAGE, lang, secure),) if chosen == lang else ()
    held = dict(_holder(request.cookies.get(_name(r, table), ""), table) for r in Role)
    linked, _ = _holder(request.query_params.get("token", ""), table)
    if linked is not Role.STRANGER and linked not in held and request.scope["method"] == "GET":
        held[linked] = secrets.token_urlsafe(12) if linked is Role.PLAYER else ""
        token = table.gm_token if linked is Role.GM else f"{table.player_token}.{held[linked]}"
        cookies += (_cookie(_name(linked, table), token, secure),)
    roles = (Role.PLAYER, Role.GM) if path.startswith("/play") else (Role.GM, Role.PLAYER)
    role = next((role for role in roles if role in held), Role.STRANGER)
    return viewer(
        role, seat=held.get(role, ""), token=tokens[role], by_cookie=True, cookies=cookies
    )


def host_of(request: HTTPConnection) -> str:
    return request.headers.get("host", "").lower()


def game_masters_cookie(viewer: Viewer, table: Table) -> str:
    return _cookie(_name(Role.GM, table), table.gm_token, viewer.is_secure)


def _name(role: Role, table: Table) -> str:
    """A cookie name for each table and role.

    Cookies ignore ports, and a GM may try the players' link.
    """
    return f"souboj_{role.name.lower()}_{fingerprint(table.player_token)}"


def _holder(token: str, table: Table) -> tuple[Role, str]:
    secret, _, seat = token.partition(".")
    if secrets.compare_digest(token.encode(), table.gm_token.encode()):
        return Role.GM, ""
    if secrets.compare_digest(secret.encode(), table.player_token.encode()):
        return Role.PLAYER, seat[:_SEAT_CHARACTERS]
    return Role.STRANGER, ""


def _cookie(name: str, value: str, secure: bool) -> str:
    cookie = f"{name}={value}; Path=/; Max-Age={_YEAR_IN_SECONDS}; HttpOnly; SameSite=Lax"
    return f"{cookie}; Secure" if secure else cookie
