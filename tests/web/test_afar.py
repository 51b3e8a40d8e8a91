"""Playing through a real reverse proxy, new links, and the game master's other device."""

import re
import subprocess
import sys
from contextlib import ExitStack
from itertools import islice

import httpx
import pytest

from souboj.web import app
from tests.helpers import hero, orc
from tests.web.proxy import PASSING_THE_HOST
from tests.web.serving import PHONE, Server

PROXIES = {
    "default": "",
    "HTTP 1.1": 'proxy_http_version 1.1; proxy_set_header Connection "";',
    "host": PASSING_THE_HOST,
    "host without its port": "proxy_set_header Host $host;",
}
through_each_proxy = pytest.mark.parametrize("directives", PROXIES.values(), ids=PROXIES)


def revisions(stream):
    return (line for line in stream.iter_lines() if line.startswith("data:"))


def ends(news):
    """One that goes on says something every ten seconds."""
    return len(list(islice(news, 4))) < 4


@through_each_proxy
def test_a_phone_claims_a_character_and_follows_the_fight(serve_afar, nginx, open_tab, directives):
    server = serve_afar(hero(), orc(), directives=directives)
    gm = open_tab(server.told["url"])
    phone = open_tab(server.player_url, viewport=PHONE).click("Hero")
    assert phone.page.url == f"{nginx.url}/play"
    server.do("set Hero life 17")
    phone.sees("17")
    gm.follow("Players", "link").sees("Hero", ".entries").follow("Release")
    assert "Release" not in server.gm.get("/share").text
    assert {cookie["secure"] for cookie in phone.page.context.cookies()} == {True}
    assert {cookie["secure"] for cookie in gm.page.context.cookies()} == {False}


@through_each_proxy
def test_a_redirect_stays_behind_the_proxy(serve_afar, directives):
    server = serve_afar(hero(), orc(), directives=directives)
    answer = server.client().get(server.player_url.replace("/play?", "/play/?"))
    assert str(answer.next_request.url) == server.player_url


def test_nothing_is_trusted_for_coming_from_loopback(serve_afar, nginx):
    server = serve_afar(hero(), orc())
    stranger, player = server.client(root=nginx.url), server.player(root=nginx.url)
    routes = [route for module in app._ROUTED for route in module.router.routes]
    assert len(routes) > 40
    for route in routes:
        method, path = min(route.methods), re.sub("{.*?}", "1", route.path)
        while (status := stranger.request(method, path).status_code) == 429:
            pass  # a stranger's allowance grows back
        assert status == 401, route.path
    assert player.get("/share/gm").status_code == 403
    for action in ("/share", "/share/afar", "/share/renew"):
        assert player.post(action).status_code == 403


@pytest.mark.slow
def test_a_quiet_stream_speaks_long_before_the_proxy_gives_up(serve_afar, nginx):
    server = serve_afar(hero(), orc(), directives="proxy_read_timeout 25s;")  # the default is 60
    with server.player(root=nginx.url).stream("GET", "/api/news") as stream:
        news = revisions(stream)
        assert next(news) == next(news)


def test_nobody_behind_the_proxy_uses_up_a_players_allowance(serve_afar, nginx):
    server = serve_afar(hero(), hero(name="Mu"), orc())
    token, client = server.told["player_token"], server.client(root=nginx.url)

    def status(token, n=0):
        headers = {"authorization": f"Bearer {token}", "x-forwarded-for": f"192.0.2.{n % 250}"}
        return client.get("/fingerprint", headers=headers).status_code

    for seat, name in (("one", "Hero"), ("two", "Mu")):
        server.player(seat).post("/api/fights/open/claims", json={"name": name}).raise_for_status()
    for greedy in ("guess{}", token + ".two", token + ".new{}"):
        assert any(status(greedy.format(n), n) == 429 for n in range(3_000))
        assert {status(f"{token}.one") for _ in range(25)} == {200}


def test_a_player_cannot_take_every_stream(serve_afar, nginx):
    server = serve_afar(hero(), orc())
    with ExitStack() as stack:

        def listen(seat):
            stream = server.player(seat, nginx.url).stream("GET", "/api/news")
            return stack.enter_context(stream).status_code

        assert [listen("greedy") for _ in range(11)] == [200] * 10 + [429]
        assert listen("another") == 200


def test_the_field_takes_an_address_and_gives_it_up(serve, nginx, open_tab):
    server = serve(hero(), orc())
    nginx.forward_to(server, PASSING_THE_HOST)
    gm = open_tab(server.told["url"], permissions=["clipboard-read", "clipboard-write"])
    gm.follow("Players", "link").fill(public_url=f"{nginx.url}/souboj").press("Enter")
    assert "Leave out “/souboj”" in gm.sees("Leave out", "#alert").refusal("public_url")
    gm.fill(public_url=f"{nginx.url.upper()}/").follow("Use this address")
    assert gm.page.get_by_role("img", name="QR code").is_visible()
    link = gm.click("Copy the link").sees("Copied").page.evaluate("navigator.clipboard.readText()")
    assert link == f"{nginx.url}/play?token={server.told['player_token']}"
    open_tab(link, viewport=PHONE).sees("Hero")

    with server.player(root=nginx.url).stream("GET", "/api/news") as stream:
        gm.follow("Stop using the address").sees("Stop the tunnel or proxy too")
        assert ends(revisions(stream))
    assert server.client().get(link).status_code == 400


def test_one_press_ends_the_old_links_and_the_game_master_stays_in(serve_afar, nginx, open_tab):
    server = serve_afar(hero(), orc())
    old = server.told
    phone = open_tab(server.player_url, viewport=PHONE).click("Hero")
    tablet = open_tab(f"{nginx.url}/fights/1?token={old['gm_token']}").sees("Orc")
    gm = open_tab(old["url"]).follow("Players", "link").follow("Make new links")
    gm.sees("The old links have ended")
    for put_out in (phone, tablet):
        assert "Orc" not in put_out.sees("This needs a valid link").text()
    assert {c.get(server.api).status_code for c in (server.gm, server.player())} == {401}

    link = gm.text("#afar a")
    phone.visit(link).click("Hero")
    gm.follow("Players", "link").sees("Hero", ".entries")
    server.kill()
    server.start()
    assert server.told["player_urls"] == [link]
    assert server.told["gm_token"] != old["gm_token"]


def test_new_links_end_open_streams_even_at_another_table_on_the_same_data(serve):
    server = serve(hero(), orc())
    other = Server(server.folder)
    with ExitStack() as stack:
        stack.callback(other.kill)
        listeners = (server.player(), server.client(server.told["gm_token"]), other.player())
        streams = [stack.enter_context(client.stream("GET", "/api/news")) for client in listeners]
        server.gm.post("/share/renew")
        assert all(ends(revisions(stream)) for stream in streams)
        assert other.player().get(other.api).status_code == 401


def test_the_window_tells_the_new_address(tmp_path):
    flags = ["--no-browser", "--port", "0", "--data", tmp_path, "--lang", "en"]
    command = [sys.executable, "-m", "souboj", "table", *flags]
    with ExitStack() as stack:
        table = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(table.kill)
        told = (re.search(r"(http\S+)/\?token=(\S+)", line) for line in table.stdout)
        addresses = (found.groups() for found in told if found)
        client = stack.enter_context(httpx.Client(trust_env=False, timeout=30))
        root, old = next(addresses)
        client.post(f"{root}/share/renew", headers={"authorization": f"Bearer {old}"})
        client.cookies.clear()
        for token, status in ((old, 401), (next(addresses)[1], 200)):
            assert client.get(f"{root}/?token={token}").status_code == status


def test_the_game_masters_link_is_kept_apart_and_lets_a_tablet_in(serve_afar, nginx, open_tab):
    server = serve_afar(hero(), orc())
    secret = server.told["gm_token"]
    gm = open_tab(server.told["url"])
    gm.page.clock.install()
    assert secret not in gm.follow("Players", "link").page.content()
    gm.follow("other device", "link").sees("Not for the players")
    code = gm.page.get_by_role("img", name="QR code")
    assert (secret in gm.text(), code.is_visible()) == (False, False)

    gm.page.locator("details").evaluate("it => { it.ontoggle = () => (it.id = 'toggled'); }")
    gm.page.get_by_text("Show the game master's link").click()
    gm.page.locator("#toggled").wait_for()  # its minute has begun
    assert (code.is_visible(), server.told["player_token"] in gm.text()) == (True, False)
    *caption, link = gm.text("figcaption").split()
    assert " ".join(caption) == "FOR THE GAME MASTER ONLY"
    gm.page.clock.run_for("01:05")
    code.wait_for(state="hidden")

    tablet = open_tab(link).follow("Players", "link").follow("Make new links")
    tablet.follow("The fight", "link").sees("Orc")
    assert tablet.page.url.startswith(nginx.url)
    assert {cookie["secure"] for cookie in tablet.page.context.cookies()} == {True}
