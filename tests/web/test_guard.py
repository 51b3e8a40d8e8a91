"""What a request must pass."""

import socket
from contextlib import ExitStack, suppress

import pytest

from souboj.limits import CONNECTIONS, FORM_BYTES, REQUESTS_AT_ONCE
from tests.helpers import ROOT, hero, orc
from tests.web.serving import Server


@pytest.fixture
def server(serve):
    return serve(hero(), orc())


def test_the_pages_need_the_game_masters_token(server):
    pages = ["/fights/1", "/fights/1/export", "/library", "/library/export", "/rules", "/share"]
    assert {server.client().get(page).status_code for page in pages} == {401}
    assert {server.player().get(page).status_code for page in pages} == {403}
    assert {server.gm.get(page).status_code for page in pages} == {200}
    assert len(server.told["gm_token"]) >= 32


def test_another_name_for_this_machine_is_refused(server):
    answer = server.gm.get(server.api, headers={"host": f"rebound.invalid:{server.port}"})
    assert answer.status_code == 400


@pytest.mark.parametrize(
    ("origin", "status"), [("http://other.invalid", 403), ("", 403), (..., 200)]
)
def test_a_browser_posts_only_from_our_own_pages(server, origin, status):
    browser = server.client()
    browser.get(server.told["url"])
    headers = {"origin": server.root if origin is ... else origin} if origin else {}
    form = {"text": "damage Orc 1", "version": 0}
    assert browser.post("/fights/1/commands", data=form, headers=headers).status_code == status


def test_every_answer_carries_a_strict_policy(server):
    for answer in (server.gm.get("/fights/1"), server.client().get("/nowhere")):
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_a_large_body_is_refused_with_or_without_its_length(server):
    body = b"x" * (FORM_BYTES + 1)
    for content in (body, iter([body])):
        assert server.gm.post(f"{server.api}/commands", content=content).status_code == 413


def test_a_player_is_slowed_down_and_the_game_master_is_not(server):
    player = server.player()
    assert any(player.get("/fingerprint").status_code == 429 for _ in range(5_000))
    statuses = {server.gm.get("/fingerprint").status_code for _ in range(2 * REQUESTS_AT_ONCE)}
    assert statuses == {200}


def test_a_number_too_large_for_the_store_is_no_such_fight(server):
    assert server.gm.get(f"/fights/{2**63}").status_code == 404
    assert server.gm.post(f"/fights/{2**63}/delete").status_code == 303


def test_a_phone_that_drops_out_in_mid_request_is_no_fault(server):
    head = (
        f"POST /api/fights/open/commands HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
        f"Authorization: Bearer {server.told['player_token']}.one\r\n"
        "Content-Length: 99\r\nExpect: 100-continue\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", server.port)) as phone:
        phone.sendall(head.encode())
        assert b"100 Continue" in phone.recv(99)
    server.do("damage Orc 1", "undo")
    assert server.faults == ""


def test_a_request_that_was_begun_under_an_old_link_is_not_done(server):
    body = b'{"name": "Hero"}'
    head = (
        f"POST /api/fights/open/claims HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
        f"Authorization: Bearer {server.told['player_token']}.one\r\n"
        f"Content-Length: {len(body)}\r\nExpect: 100-continue\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", server.port), 20) as phone:
        phone.sendall(head.encode())
        assert b"100 Continue" in phone.recv(99)
        server.gm.post("/share/renew")
        phone.sendall(body)
        assert phone.recv(99).startswith(b"HTTP/1.1 401")


def test_connections_past_the_limit_put_out_the_longest_idle_and_no_stream(server):
    with ExitStack() as stack:
        stream = stack.enter_context(server.player().stream("GET", "/api/news"))
        revisions = (line for line in stream.iter_lines() if line.startswith("data:"))
        first = next(revisions)
        address = ("127.0.0.1", server.port)
        idle = [
            stack.enter_context(socket.create_connection(address, 10)) for _ in range(CONNECTIONS)
        ]
        with suppress(ConnectionResetError):
            assert idle[0].recv(1) == b""
        server.do("damage Orc 1")
        assert any(revision > first for revision in revisions)


class Impatient(Server):
    program = (
        "-c",
        "from souboj.web import server; server.IDLE_SECONDS = 0.5; import souboj.__main__",
    )


def test_idle_connections_are_closed_and_a_stream_of_news_is_not(tmp_path):
    server = Impatient(tmp_path, ROOT / "examples" / "ford.toml")
    head = (
        f"POST /api/fights/open/commands HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
        f"Authorization: Bearer {server.told['gm_token']}\r\nContent-Length: 99\r\n"
    )
    with ExitStack() as stack:
        stack.callback(server.kill)
        stream = stack.enter_context(server.player().stream("GET", "/api/news"))
        revisions = (line for line in stream.iter_lines() if line.startswith("data:"))
        first = next(revisions)
        for sent in ("", head, head + "\r\n{"):
            idle = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 20))
            idle.sendall(sent.encode())
            with suppress(ConnectionResetError):
                assert idle.recv(1) == b""
        server.do("damage Mu 1")
        assert any(revision > first for revision in revisions)
    assert server.faults == ""
