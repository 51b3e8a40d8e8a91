"""How soon after a command every player's phone has its new screen.

Each phone holds a character, so each screen is made for it alone. The peer is as many spectators,
who share one. Tactics play, as in table.py.
"""

import json
import os
import queue
import tempfile
import threading
import time
from contextlib import closing, suppress
from itertools import product
from pathlib import Path
from urllib.parse import urlencode

from table import FORM, Client, listen, next_command, serving, spread

import souboj
from souboj.store.database import Database
from souboj.store.fights import Fights
from souboj.table.saved import SavedHistory

WARM_UP, COMMANDS = 3, 20
ENEMIES = 42
PHONES = (8, 48)
SECONDS_FOR_PHONE = 1 / 60
"""The pause after a command: the table allows its spectators 60 requests a second."""
API = "/api/fights/1"
# Nobody falls, so that the fight stays as large as it began.
BODIES = {
    "classic": {"life": 900_000, "weapon": "broadsword"},
    "plus": {"wound_limit": 900, "strength": 6, "weapon": "short_sword"},
}
AUTOMATIC = {
    "classic": ("dice rolled", "parrying sparing"),
    "plus": ("dice rolled", "defending best"),
}


def prepare(folder, edition, phones):
    fighters = [
        {"name": "Hero", "side": "party", "count": phones, **BODIES[edition]},
        {"name": "Orc", "side": "orcs", "count": ENEMIES, **BODIES[edition]},
    ]
    encounter = souboj.loads(json.dumps({"edition": edition, "fighters": fighters}))
    with closing(Database(folder)) as database:
        SavedHistory.create(Fights(database), encounter, "", seed=1)


def command(told, text=None):
    """Through the game master's page. The moment when it was sent, and the milliseconds it took."""
    gm = Client(told["url"], told["gm_token"])
    state = json.loads(gm.timed(API)[1])
    form = urlencode({"text": text or next_command(state), "version": state["version"]})
    return time.perf_counter(), gm.timed("/fights/1/commands", form, FORM)[0]


def seat_players(told, tokens, edition):
    for n, token in enumerate(tokens, 1):
        Client(told["url"], token).timed(f"{API}/claims", json.dumps({"name": f"Hero {n}"}))
    for setting in AUTOMATIC[edition]:  # or the fight would wait for their answers
        command(told, f"set party {setting}")


def measure(told, tokens):
    """Milliseconds until the game master's answer, and until the last phone's."""
    shown = queue.SimpleQueue()
    for seat, token in enumerate(tokens):
        arguments = [told["url"], token, seat, lambda: shown.put(time.perf_counter())]
        threading.Thread(target=listen, args=arguments, daemon=True).start()
    with suppress(queue.Empty):
        while shown.get(timeout=2):  # until all have arrived, which is news to the others
            pass
    answers, screens = [], []
    for _ in range(WARM_UP + COMMANDS):
        sent, took = command(told)
        last = max(shown.get() for _ in tokens)
        answers.append(took)
        screens.append(1000 * (last - sent))
        time.sleep(len(tokens) * SECONDS_FOR_PHONE)
    return answers[WARM_UP:], screens[WARM_UP:]


def main():
    os.environ["NUMBA_DISABLE_JIT"] = "1"  # or the table would compile in the background
    print(f"{'ms: median, 95th percentile':32}{'game master':>13}  {'last phone':>13}")
    for edition, phones, who in product(BODIES, PHONES, ("spectators", "players")):
        with tempfile.TemporaryDirectory() as folder:
            prepare(Path(folder), edition, phones)
            with serving(folder) as told:
                tokens = [f"{told['player_token']}.{seat}" for seat in range(phones)]
                if who == "players":
                    seat_players(told, tokens, edition)
                answers, screens = measure(told, tokens)
        print(f"{f'{edition}, {phones} {who}':32}{spread(answers)}  {spread(screens)}", flush=True)


if __name__ == "__main__":
    main()
