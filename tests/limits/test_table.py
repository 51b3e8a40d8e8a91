"""A real table under caps, with as many listeners and connections as the docs allow."""

import json
import socket
from contextlib import ExitStack, suppress

import pytest

from tests.helpers import ROOT, hero, orc
from tests.web.serving import Server

pytest.importorskip("resource")


class Capped(Server):
    program = ("-c", "from tests.limits.caps import cap; cap(); import souboj.__main__")


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    file = tmp_path / "fight.json"
    file.write_text(json.dumps({"fighters": [hero(count=6), orc()]}))
    server = Capped(tmp_path / "data", file, cwd=ROOT)
    yield server
    server.kill()
    assert server.faults == ""


def test_a_full_table_turns_more_away_and_tells_all_who_listen(server):
    def listen(client, times):
        """How many streams the client gets."""
        answers = [stack.enter_context(client.stream("GET", "/api/news")) for _ in range(times)]
        assert {answer.status_code for answer in answers} <= {200, 429}
        granted = [answer.iter_lines() for answer in answers if answer.status_code == 200]
        streams.extend((line for line in own if line.startswith("data:")) for own in granted)
        return len(granted)

    def player(number):
        client = server.player(f"player{number}")
        client.post(f"{server.api}/claims", json={"name": f"Hero {number}"}).raise_for_status()
        return client

    with ExitStack() as stack:
        streams, players = [], [player(number) for number in range(1, 7)]
        assert [listen(server.player(f"guest{n}"), 11) for n in range(6)] == [10] * 5 + [0]
        assert [listen(client, 11) for client in players] == [10] * 5 + [0]
        before = list(map(next, streams))

        address = ("127.0.0.1", server.port)
        idle = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(51)]
        with suppress(ConnectionResetError):
            assert idle[0].recv(1) == b""
        idle[1].sendall(f"GET /play HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n\r\n".encode())
        assert idle[1].recv(8, socket.MSG_WAITALL) == b"HTTP/1.1"

        server.do("damage Orc 1")
        for first, stream in zip(before, streams, strict=True):
            assert any(revision != first for revision in stream)


@pytest.mark.parametrize(("size", "status"), [(128 * 1024, 200), (128 * 1024 + 1, 413)])
def test_the_size_of_a_request(server, size, status):
    body = json.dumps({"text": "damage Orc 1", "version": server.state["version"]}).ljust(size)
    assert server.gm.post(f"{server.api}/commands", content=body).status_code == status
