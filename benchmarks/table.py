"""How soon the table answers a command, beside a server that only commits a row to SQLite.

Each listener is a spectator's phone: on every event it loads the players' page, as the real one
does. With --against, another checkout serves the same fight, and the two take turns.
"""

import argparse
import html
import http.client
import json
import os
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import souboj
from souboj.store.database import Database
from souboj.store.fights import Fights
from souboj.table.saved import SavedHistory, SavedSession

COMMANDS = 100
LISTENERS = 8
PAUSE_SECONDS = 0.125
"""Any faster, and the listeners would ask for more than the table allows its guests."""
SIZES = ((50, 5_000), (500, 1_000))
PARTY = 5
FORM = "application/x-www-form-urlencoded"
OURS = Path(__file__).resolve().parent.parent / "src"


def next_command(state):
    return "auto" if state["turn"] else "end" if state["round_open"] else "initiative"


def prepare(folder, fighters, past):
    """A fight in which nobody falls, so that it stays as large as it began."""
    body = {"life": 900_000, "weapon": "broadsword", "armor": "leather"}
    party = [{"name": f"Hero {chr(65 + n)}", "side": "party", **body} for n in range(PARTY)]
    orcs = {"name": "Orc", "side": "orcs", "count": fighters - PARTY, **body}
    encounter = souboj.loads(json.dumps({"fighters": [*party, orcs]}))
    with closing(Database(folder)) as database:
        history = SavedHistory.create(Fights(database), encounter, "", seed=1)
        session = SavedSession(history, lang="en", ask=False)
        with history.saving():
            for _ in range(past):
                now = {"turn": history.fight.turn, "round_open": history.fight.round_open}
                session.submit(session.language.parse(next_command(now), history.fight))


def prepare_with(source, folder, fighters, past):
    """Each checkout saves its own fight."""
    command = [sys.executable, __file__, "--prepare", *map(str, (folder, fighters, past))]
    subprocess.run(command, env={**os.environ, "PYTHONPATH": str(source)}, check=True)


@contextmanager
def running(*arguments, source=OURS):
    command, places = [sys.executable, *map(str, arguments)], {"PYTHONPATH": str(source)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | places) as server:
        try:
            yield json.loads(server.stdout.readline())
        finally:
            server.kill()


def serving(folder, source=OURS):
    flags = ("--data", folder, "--port", 0, "--no-browser", "--json")
    return running("-m", "souboj", "table", *flags, source=source)


class Client:
    def __init__(self, url, token, home=None):
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc, source_address=home)
        self.headers = {"authorization": f"Bearer {token}"}

    def open(self, path, body=None, kind="application/json"):
        headers = {**self.headers, "content-type": kind}
        self.connection.request("POST" if body else "GET", path, body, headers)
        return self.connection.getresponse()

    def timed(self, *request):
        start = time.perf_counter()
        answer = self.open(*request)
        text = answer.read()
        assert answer.status == 200, text.decode().rpartition("<h1")[2]
        return 1000 * (time.perf_counter() - start), text


def listen(url, token, seat, shown=lambda: None):
    # Phones with one address would share its rate limit. Only Linux has several on loopback.
    home = (f"127.0.0.{2 + seat}", 0) if sys.platform == "linux" else None
    with suppress(OSError, http.client.HTTPException):
        for line in Client(url, token).open("/play/news"):
            if line.startswith(b"data:"):
                Client(url, token, home).timed("/play/table")
                shown()


def ask_after_each_command(url, token, api, path):
    """As the game master's page does for the forecast, and for the chance to hit each enemy."""
    with suppress(OSError, http.client.HTTPException):
        for line in Client(url, token).open("/news"):
            if line.startswith(b"data:"):
                state = json.load(Client(url, token).open(api))
                who, offers = state["turn"], [f"target:{name}" for name in state["fighters"]]
                form = urlencode({"who": who, "of": offers if who else []}, doseq=True)
                Client(url, token).open(path, form, FORM).read()


class Evening:
    """One table with its phones, and the milliseconds that it took to open and for each command."""

    def __init__(self, told, forecasts):
        self.gm, self.api = Client(told["url"], told["gm_token"]), urlsplit(told["api"]).path
        self.gm.timed("/fingerprint")
        self.opening, _ = self.gm.timed(self.api)
        self.by_api, self.by_page, self.by_buttons = [], [], []
        for seat in range(LISTENERS):
            arguments = [told["url"], f"{told['player_token']}.{seat}", seat]
            threading.Thread(target=listen, args=arguments, daemon=True).start()
        for path in ("/fights/1/forecast", "/fights/1/hits?verb=attack") if forecasts else ():
            arguments = [told["url"], told["gm_token"], self.api, path]
            threading.Thread(target=ask_after_each_command, args=arguments, daemon=True).start()

    def play(self, *, by_api):
        self.gm.connection.close()  # it may have lain idle for too long
        state = json.loads(self.gm.timed(self.api)[1])
        command = {"text": next_command(state), "version": state["version"]}
        time.sleep(PAUSE_SECONDS)
        if by_api:
            self.by_api.append(self.gm.timed(f"{self.api}/commands", json.dumps(command))[0])
        else:
            form = urlencode(command), FORM
            took, page = self.gm.timed("/fights/1/commands", *form)
            self.by_page.append(took)
            if later := re.search(r'data-later="([^"]+)"', page.decode()):
                self.by_buttons.append(self.gm.timed(html.unescape(later[1]))[0])


def measure(folders, forecasts):
    """An `Evening` for each checkout's folder."""
    if not forecasts:
        os.environ["NUMBA_DISABLE_JIT"] = "1"  # or the table would compile in the background
    with ExitStack() as stack:
        evenings = []
        for source, folder in folders.items():
            evenings.append(Evening(stack.enter_context(serving(folder, source)), forecasts))
        for n in range(2 * COMMANDS):
            for evening in evenings:
                evening.play(by_api=n % 2)
    return evenings


def serve_peer(folder):
    """The least that any durable server on the same stack does for a command."""
    import uvicorn  # noqa: PLC0415 - only the peer's process needs them
    from fastapi import FastAPI  # noqa: PLC0415

    from souboj.web.network import LOOPBACK, listen  # noqa: PLC0415

    app, database = FastAPI(), sqlite3.connect(Path(folder) / "peer", isolation_level=None)
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t (x)")

    @app.post("/")
    async def commit():
        database.execute("INSERT INTO t VALUES (?)", [os.urandom(600)])

    listener = listen(LOOPBACK, 0)
    print(json.dumps(f"http://{LOOPBACK}:{listener.getsockname()[1]}"), flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])


def measure_peer(folder):
    with running(__file__, "--peer", folder) as url:
        client = Client(url, "")
        return [time.sleep(PAUSE_SECONDS) or client.timed("/", "{}")[0] for _ in range(COMMANDS)]


def figures(times):
    return statistics.median(times), statistics.quantiles(times, n=20)[-1]


def spread(times):
    return "{:6.1f} {:6.1f}".format(*figures(times))


def report(case, ours, *others):
    for name, evening in zip((case, "  the other checkout"), (ours, *others), strict=False):
        times = f"{spread(evening.by_api)}  {spread(evening.by_page)}"
        print(f"{name:44}{times}  {evening.opening:8.0f}", flush=True)
    print(f"{'  the buttons that follow our page':59}{spread(ours.by_buttons)}")
    for other in others:
        pairs = ((ours.by_api, other.by_api), (ours.by_page, other.by_page))
        ratios = [a / b for pair in pairs for a, b in zip(*map(figures, pair), strict=True)]
        print("{:44}{:6.2f} {:6.2f}  {:6.2f} {:6.2f}".format("  ratio", *ratios))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="also with ten times the fighters")
    parser.add_argument("--forecasts", action="store_true", help="while odds are worked out")
    parser.add_argument("--against", type=Path, help="the src folder of another checkout")
    parser.add_argument("--peer", help=argparse.SUPPRESS)
    parser.add_argument("--prepare", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.peer:
        return serve_peer(options.peer)
    if options.prepare:
        return prepare(Path(options.prepare[0]), *map(int, options.prepare[1:]))
    sources = [OURS, *([options.against.resolve()] if options.against else [])]
    print(f"{'ms: median, 95th percentile':44}{'API':>13}  {'page':>13}  {'opening':>8}")
    with tempfile.TemporaryDirectory() as root:
        print(f"{'a bare commit':44}{spread(measure_peer(root))}")
        for n, (fighters, past) in enumerate(SIZES if options.all else SIZES[:1]):
            folders = {source: Path(root, f"{n}-{i}") for i, source in enumerate(sources)}
            for source, folder in folders.items():
                prepare_with(source, folder, fighters, past)
            case = f"{fighters} fighters, {past} commands, {LISTENERS} listeners"
            report(case, *measure(folders, options.forecasts))
    return None


if __name__ == "__main__":
    main()
