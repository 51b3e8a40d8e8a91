"""Nothing acknowledged is ever lost, and trouble with the store is said plainly."""

import random
import resource
import signal
import sqlite3
import threading
from contextlib import closing

import httpx
import pytest

from souboj.store.database import FILE_NAME
from tests.cli.test_commands import souboj
from tests.helpers import ROOT, hero, orc
from tests.web.serving import Server

FORD = ROOT / "examples" / "ford.toml"


@pytest.mark.slow
def test_killed_under_load_it_has_every_acknowledged_command(serve):
    names = [f"Orc {n}" for n in (1, 2, 3)]
    server = serve(hero(), orc(count=3, life=9_999))
    server.do("initiative Hero 5 Orc 1")
    acknowledged, chance = dict.fromkeys(names, 0), random.Random(1)

    def wound(name):
        with closing(server.client(server.told["gm_token"])) as client:
            try:
                while True:
                    body = {"text": f"damage {name} 1", **client.get(server.api).json()}
                    answer = client.post(f"{server.api}/commands", json=body)
                    acknowledged[name] += answer.status_code == 200
                    working.set()
            except httpx.TransportError:
                return

    for _ in range(5):
        working = threading.Event()
        writers = [threading.Thread(target=wound, args=[name]) for name in names]
        for writer in writers:
            writer.start()
        assert working.wait(30)
        threading.Event().wait(chance.uniform(0.05, 0.4))
        server.process.kill()
        for writer in writers:
            writer.join()
        server.kill()
        server.start()
        for name in names:
            # A command may be on the disk, and the server dead before it could say so.
            found = 9_999 - server[name]["life"]
            assert found - acknowledged[name] in (0, 1)
            acknowledged[name] = found

    assert (server.state["round"], server.state["turn"]) == (1, "Hero")
    lives = [fighter["life"] for fighter in server.do("undo")["fighters"].values()]
    assert sum(lives[1:]) == 3 * 9_999 - sum(acknowledged.values()) + 1


def test_a_full_disk_refuses_the_command_and_loses_nothing(tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, resource.RLIM_INFINITY))

    server = Server(tmp_path, FORD, preexec_fn=small_disk)
    try:
        answers = (server.send("modifier Mu attack 1") for _ in range(500))
        refused = next(answer for answer in answers if answer.status_code != 200)
        assert (refused.status_code, "disk is full" in refused.text) == (507, True)
        before = server.state
        server.kill()
        server.popen = {}
        server.start()
        assert server.state == before
        assert server.do("undo")["version"] == before["version"] + 1
    finally:
        server.kill()


def test_ctrl_c_stops_it_quietly_even_with_a_listener(serve):
    server = serve(hero(), orc())
    with server.gm.stream("GET", "/api/news"):
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0


def test_a_taken_port_is_named_with_a_way_out(serve, tmp_path):
    port = serve().port
    status, _, said = souboj("table", "--no-browser", "--port", port, "--data", tmp_path / "other")
    assert (status, f"Port {port} is taken" in said) == (2, True)


def newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (newer, "A newer Souboj"),
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9_000]), "damaged"),
    ],
)
def test_data_that_cannot_be_opened_is_left_untouched(tmp_path, spoil, said):
    souboj("play", FORD, "--data", tmp_path, script=b"initiative\n")
    spoil(tmp_path / FILE_NAME)
    before = (tmp_path / FILE_NAME).read_bytes()
    status, _, error = souboj("table", "--no-browser", "--port", 0, "--data", tmp_path)
    assert (status, said in error, FILE_NAME in error) == (2, True, True)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_the_terminal_and_the_table_share_a_fight(tmp_path):
    souboj("play", FORD, "--data", tmp_path, script=b"initiative\nset Mu life 17\n")
    server = Server(tmp_path, FORD)
    try:
        assert (server.state["round"], server["Mu"]["life"]) == (1, 17)
        souboj("play", FORD, "--data", tmp_path, "--resume", script=b"damage Mu 2\n")
        assert server["Mu"]["life"] == 15
    finally:
        server.kill()
