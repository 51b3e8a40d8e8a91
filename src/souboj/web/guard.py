"""What every request must pass before a route sees it, and the headers of every answer."""

from contextlib import nullcontext, suppress

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from souboj.errors import StoreError
from souboj.limits import BACKUP_BYTES, FORM_BYTES, IMPORT_BYTES
from souboj.table.live import Table
from souboj.web.access import Role, Viewer, host_of, identify
from souboj.web.allowances import Allowances, Client, Guest, Player, Stranger
from souboj.web.refusals import Refusal, refuse
from souboj.web.sharing import Sharing

_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
_UPLOADS = {
    "/backup": BACKUP_BYTES + FORM_BYTES,
    "/import": IMPORT_BYTES,
    "/import/preview": IMPORT_BYTES,
}
_FORWARDING = ("forwarded", "via", "x-forwarded-for", "x-forwarded-proto", "x-real-ip")


class Guard:
    def __init__(self, app: ASGIApp, table: Table, sharing: Sharing, lang: str) -> None:
        self._app = app
        self._table = table
        self._sharing = sharing
        self._lang = lang
        self._allowances = Allowances()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        viewer = identify(request, self._table, self._lang, secure=self._is_secure(request))
        request.state.viewer = viewer
        room = _UPLOADS.get(scope["path"], FORM_BYTES) if viewer.role is Role.GM else FORM_BYTES

        async def receive_within_room() -> Message:
            nonlocal room
            message = await receive()
            room -= len(message.get("body", b""))
            if room < 0:
                raise HTTPException(Refusal.TOO_LARGE.status)
            if message.get("body") and not self._sharing.admits(viewer):
                raise HTTPException(Refusal.NO_TOKEN.status)  # its link has ended meanwhile
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _add_headers(MutableHeaders(scope=message), scope["path"], viewer)
            await send(message)

        client = self._client(request, viewer)
        listener = client if scope["path"].endswith("/news") else None
        refusal = self._objection(request, viewer, room)
        if client and not self._allowances.may_ask(client):
            refusal = Refusal.TOO_FAST
        if listener and not self._allowances.may_listen(listener):
            refusal = Refusal.TOO_FAST
        answer = refuse(request, refusal) if refusal else self._app
        with self._allowances.listening(listener) if listener else nullcontext():
            await answer(scope, receive_within_room, send_with_headers)

    def _is_secure(self, request: Request) -> bool:
        """A proxy may put our own address in `Host`, so in doubt the request came through it.

        Whoever forges these headers changes nothing but the cookies of their own browser.
        """
        public, headers = self._sharing.public, request.headers
        is_straight_from_a_browser = (
            host_of(request) in self._sharing.own_hosts
            and headers.get("connection", "").lower() == "keep-alive"
            and not any(name in headers for name in _FORWARDING)
        )
        return public is not None and public.is_secure and not is_straight_from_a_browser

    def _client(self, request: Request, viewer: Viewer) -> Client | None:
        """Whose rate limit the request counts against; None for the game master, who has none."""
        address = request.client.host if request.client else ""
        if viewer.role is not Role.PLAYER:
            return None if viewer.role is Role.GM else Stranger(address)
        with suppress(StoreError):  # the route will say so
            for character, seat in self._table.seats.claims.items():
                if seat == viewer.seat:
                    return Player(character)
        return Guest(address, viewer.seat)

    def _objection(self, request: Request, viewer: Viewer, room: int) -> Refusal | None:
        origin = request.headers.get("origin")
        if viewer.host not in self._sharing.hosts:
            return Refusal.FOREIGN_HOST
        needs_origin = (
            viewer.by_cookie and viewer.role is not Role.STRANGER and request.method != "GET"
        )
        if (origin or needs_origin) and origin not in self._sharing.origins(viewer.host):
            return Refusal.FOREIGN_ORIGIN
        return Refusal.TOO_LARGE if int(request.headers.get("content-length", 0)) > room else None


def _add_headers(headers: MutableHeaders, path: str, viewer: Viewer) -> None:
    caching = "no-cache" if path.startswith("/static/") else "no-store"
    headers.update(_HEADERS | {"cache-control": caching})
    for cookie in viewer.cookies:
        headers.append("set-cookie", cookie)
    # The router redirects to a whole address, which behind a proxy is not the browser's.
    if headers.get("location", "").startswith("http://"):
        headers["location"] = "/" + headers["location"].split("/", 3)[-1].lstrip("/")
