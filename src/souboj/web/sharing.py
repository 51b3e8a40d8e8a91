"""Opening the table to the local network or to a proxy, and closing it again, while it runs."""

import asyncio
import socket
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from souboj.errors import InputError
from souboj.table.live import Table
from souboj.web import network
from souboj.web.access import Viewer
from souboj.web.public_url import PublicUrl, read_public_url

_EVENING_IN_SECONDS = 12 * 3600

Serve = Callable[[socket.socket, asyncio.Event], Awaitable[None]]
"""Answers on the socket until the event is set."""


class Sharing:
    def __init__(self, table: Table, port: int, serve: Serve) -> None:
        self.port = port
        self.is_on_wifi = False
        self.public: PublicUrl | None = None
        self._table = table
        self._serve = serve
        self._served: dict[str, tuple[asyncio.Event, asyncio.Future[None]]] = {}

    @property
    def is_on(self) -> bool:
        return self.is_on_wifi or self.public is not None

    @property
    def own_hosts(self) -> set[str]:
        names = (network.LOOPBACK, "localhost", *self._served)
        return {f"{name}:{self.port}" for name in names} | set(names if self.port == 80 else ())

    @property
    def hosts(self) -> set[str]:
        """The host names to answer to. Any other is somebody else's name, pointed at us."""
        return self.own_hosts | (self.public.hosts if self.public else set())

    def origins(self, host: str) -> set[str]:
        """The origins allowed under that host name. A proxy need not pass the public name on."""
        own = {f"http://{host}"} if host in self.own_hosts else set()
        return own | ({self.public.origin} if self.public else set())

    def admits(self, viewer: Viewer) -> bool:
        """Whether one who was let in a while ago would be let in now."""
        tokens = (self._table.gm_token, self._table.player_token)
        return viewer.token in tokens and viewer.host in self.hosts

    @property
    def wifi_origins(self) -> list[str]:
        return [f"http://{address}:{self.port}" for address in self._served]

    @property
    def shared_origins(self) -> list[str]:
        return ([self.public.origin] if self.public else []) + self.wifi_origins

    def players_link(self, origin: str) -> str:
        return f"{origin}/play?token={self._table.player_token}"

    def game_masters_link(self, origin: str) -> str:
        page = f"/fights/{self._table.open}" if self._table.open else "/"
        return f"{origin}{page}?token={self._table.gm_token}"

    @property
    def links(self) -> list[str]:
        return [self.players_link(origin) for origin in self.shared_origins]

    @property
    def last_public_url(self) -> str:
        """The one last typed in, which is likely to be wanted again."""
        return str(self._table.database.setting("public_url", ""))

    async def begin(self, *, on_wifi: bool, public: PublicUrl | None) -> None:
        """Start sharing as asked, or as earlier tonight. That survives a crash, but not a week."""
        self.public = public
        if public is None and self._was_tonight("shared.afar"):
            with suppress(InputError):
                self.public = read_public_url(self.last_public_url)
        await self.switch(on=on_wifi or self._was_tonight("shared"))

    def _was_tonight(self, setting: str) -> bool:
        return bool(time.time() - self._table.database.setting(setting, 0) < _EVENING_IN_SECONDS)

    def remember(self, *, on: bool) -> None:
        self._table.database.set("shared", time.time() if on else 0)

    def publish(self, public: PublicUrl | None) -> None:
        database = self._table.database
        with database.transaction():
            database.set("shared.afar", time.time() if public else 0)
            if public:
                database.set("public_url", public.origin)
        self.public = public
        self._table.announce()  # the streams of the old address end

    async def switch(self, *, on: bool) -> None:
        """Turn sharing on Wi-Fi on or off. Turning it on again picks up a change of network."""
        self.is_on_wifi = on
        wanted = network.local_addresses() if on else []
        while unwanted := self._served.keys() - wanted:
            stop, serving = self._served.pop(unwanted.pop())
            stop.set()
            await serving
        for address in (address for address in wanted if address not in self._served):
            with suppress(InputError):  # an adapter that is listed but down
                listener, stop = network.listen(address, self.port), asyncio.Event()
                self._served[address] = stop, asyncio.ensure_future(self._serve(listener, stop))
