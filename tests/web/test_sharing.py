"""Opening the table to a network. A second loopback address stands in for the Wi-Fi."""

import sys
from contextlib import suppress

import httpx
import pytest

from tests.helpers import ROOT
from tests.web.serving import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="others have one loopback address")


class ServerOnWifi(Server):
    program = (
        "-c",
        "from souboj.web import network; network.local_addresses = lambda: ['127.0.0.2'];"
        "from souboj.cli.main import main; main()",
    )


@pytest.fixture
def server(tmp_path):
    server = ServerOnWifi(tmp_path, ROOT / "examples" / "ford.toml")
    yield server
    server.kill()


def is_open(server):
    try:
        answer = server.client().get(server.player_url.replace("127.0.0.1", "127.0.0.2"))
    except httpx.ConnectError:
        return False
    return "Letomor" in answer.text


def test_the_button_opens_and_closes_the_table_and_a_crash_does_not(server, open_tab):
    assert (server.told["player_urls"], is_open(server)) == ([], False)
    gm = open_tab(server.told["url"]).follow("Players", "link").follow("Open the table")
    assert gm.page.get_by_role("img", name="QR code").is_visible()
    assert all(word in gm.text() for word in ("127.0.0.2", "firewall", "hotspot"))
    assert is_open(server)

    server.kill()
    server.start()
    assert is_open(server)
    gm.follow("Stop sharing")
    assert not is_open(server)


def test_the_flag_opens_it_from_the_start(server):
    server.kill()
    server.arguments += ("--share",)
    server.start()
    assert (len(server.told["player_urls"]), is_open(server)) == (1, True)


def test_the_wifi_keeps_plain_cookies_beside_a_secure_public_address(server):
    server.kill()
    server.arguments += ("--share", "--public-url", "https://table.invalid")
    server.start()
    afar, wifi = server.told["player_urls"]
    assert afar.startswith("https://table.invalid/play?token=")
    assert wifi.startswith(f"http://127.0.0.2:{server.port}/play?token=")
    assert "Secure" not in server.client().get(wifi).headers["set-cookie"]


def test_a_public_address_does_not_open_the_wifi(server):
    server.gm.post("/share/afar", data={"public_url": "https://table.invalid"})
    assert "https://table.invalid/play" in server.gm.get("/share").text
    assert not is_open(server)


def test_sharing_stopped_from_a_tablet_stays_off_after_a_crash(server):
    server.gm.post("/share", data={"on": "yes"})
    with suppress(httpx.TransportError):  # its own connection is among those cut
        server.gm.post(f"http://127.0.0.2:{server.port}/share")
    assert not is_open(server)
    server.kill()
    server.start()
    assert not is_open(server)
