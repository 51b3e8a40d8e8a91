"""Playing through a real reverse proxy."""

import pytest

from tests.helpers import hero, orc
from tests.web.proxy import PASSING_THE_HOST
from tests.web.serving import PHONE

PROXIES = {
    "default": "",
    "HTTP 1.1": 'proxy_http_version 1.1; proxy_set_header Connection "";',
    "host": PASSING_THE_HOST,
    "host without its port": "proxy_set_header Host $host;",
}
through_each_proxy = pytest.mark.parametrize("directives", PROXIES.values(), ids=PROXIES)


@through_each_proxy
def test_a_phone_claims_a_character_and_follows_the_fight(serve_afar, nginx, open_tab, directives):
    server = serve_afar(hero(), orc(), directives=directives)
    phone = open_tab(server.player_url, viewport=PHONE).click("Hero")
    assert phone.page.url == f"{nginx.url}/play"
    assert "Release" in server.gm.get("/share").text
    server.do("set Hero life 17")
    phone.sees("17")
    assert {cookie["secure"] for cookie in phone.page.context.cookies()} == {True}
