"""Running the app under uvicorn, on one event loop, so that commands never overlap."""

import asyncio
import gc
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cache, partial

import h11
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from souboj.errors import StoreError
from souboj.limits import CONNECTIONS
from souboj.store import copies
from souboj.store.database import Database
from souboj.table.leaving import on_leaving
from souboj.table.live import Table
from souboj.web.public_url import PublicUrl
from souboj.web.sharing import Sharing

IDLE_SECONDS = 20.0
"""How long a request's head may take to arrive, and the longest pause in its body."""
SECONDS_BETWEEN_COPIES = 600.0
_LOOK_SECONDS = 0.5


class _Connection(H11Protocol):
    """Uvicorn's own limit keeps the socket open, but Windows can watch only 512 and macOS 256.

    Nor does it ever give up on a request that does not come, which would use up the limit.
    """

    _patience: asyncio.TimerHandle | None = None
    _waiting_since = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait_anew()
        if len(self.connections) > CONNECTIONS:
            self._make_room()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.conn.their_state is h11.SEND_BODY:
            self._wait_anew()

    def on_response_complete(self) -> None:
        self._wait_anew()
        super().on_response_complete()  # type: ignore[no-untyped-call, unused-ignore]

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._patience:
            self._patience.cancel()

    def _wait_anew(self) -> None:
        if self._patience:
            self._patience.cancel()
        self._patience = self.loop.call_later(IDLE_SECONDS, self._give_up)
        self._waiting_since = self.loop.time()

    def _make_room(self) -> None:
        """The longest idle goes, or else strangers behind a tunnel could take every place."""
        live = [c for c in self.connections if isinstance(c, _Connection) and c._is_open]
        if len(live) > CONNECTIONS:
            idle = (c for c in live if c._awaits_request or c.flow.write_paused)
            min(idle, key=lambda c: c._waiting_since).transport.abort()

    @property
    def _is_open(self) -> bool:
        return not self.transport.is_closing()

    @property
    def _awaits_request(self) -> bool:
        return self.conn.their_state in (h11.IDLE, h11.SEND_BODY)

    def _give_up(self) -> None:
        """Drop the connection if it waits for a request; not while we answer, as in a stream."""
        if self._awaits_request:
            self.transport.abort()


_OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""A page's dry runs make thousands that die young. The usual 700 would stall every request."""


class _Server(uvicorn.Server):
    """A server that leaves signals alone, since it is one of several in the process."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


def serve(
    table: Table,
    listener: socket.socket,
    lang: str,
    *,
    share: bool,
    public: PublicUrl | None,
    ready: Callable[[list[str]], None],
) -> None:
    """Serve until Ctrl-C or until the window is closed. `ready` is given the players' links."""

    async def answer(on: socket.socket, stop: asyncio.Event) -> None:
        config = uvicorn.Config(
            app(),
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            http=_Connection,
        )
        server = _Server(config)
        serving = asyncio.ensure_future(server.serve([on]))
        try:
            await stop.wait()
        finally:
            # It must not wait for requests: the one that stops it may be among them.
            server.should_exit = server.force_exit = True
            for connection in list(server.server_state.connections):
                connection.transport.abort()  # streams of news never end by themselves
            await serving

    async def main() -> None:
        stop, running = asyncio.Event(), asyncio.get_running_loop()
        with on_leaving(lambda _: running.call_soon_threadsafe(stop.set)):
            await sharing.begin(on_wifi=share, public=public)
            ready(sharing.links)
            chores = asyncio.gather(_look_around(table), _keep_copies(table.database))
            try:
                await answer(listener, stop)
            finally:
                chores.cancel()
                await asyncio.gather(chores, sharing.switch(on=False), return_exceptions=True)

    _log_to_file(table)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sharing = Sharing(table, listener.getsockname()[1], answer)
    app = cache(partial(_app, table, sharing, lang))
    # The usual loop of Windows stops listening for good if a phone drops out while it connects.
    loop = asyncio.SelectorEventLoop
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=loop) as runner:
        runner.run(main())


def _app(table: Table, sharing: Sharing, lang: str) -> ASGIApp:
    """Load the app late, while the browser starts: it takes half of the start-up time."""
    gc.disable()
    from souboj.web.app import create_app  # noqa: PLC0415

    app = create_app(table, sharing, lang)
    gc.freeze()  # all that is loaded stays for good, and no collection need go through it
    gc.enable()
    return app


async def _look_around(table: Table) -> None:
    """Take in outside changes, and move the `-wal` into the main file in every pause.

    Windows gives a closed window no time to do that at exit.
    """
    while True:
        changes = table.database.changes
        await asyncio.sleep(_LOOK_SECONDS)
        table.catch_up()
        if table.database.changes == changes:
            table.database.settle()


async def _keep_copies(database: Database) -> None:
    await asyncio.sleep(2 * _LOOK_SECONDS)  # the first page goes first
    while True:
        database.settle()
        try:
            await asyncio.to_thread(copies.keep_copy, database.path.parent, datetime.now())
        except StoreError as error:
            database.notices["copies"] = copies.not_made(error)
        await asyncio.sleep(SECONDS_BETWEEN_COPIES)


def _log_to_file(table: Table) -> None:
    """Log our own faults to a file for a bug report, and not to the game master's window."""
    handler = logging.FileHandler(table.database.path.with_name("faults.log"), "a", "utf-8", True)
    logging.raiseExceptions = False
    logging.basicConfig(level=logging.ERROR, handlers=[handler], format="%(asctime)s %(message)s")
