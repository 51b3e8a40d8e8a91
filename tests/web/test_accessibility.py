"""Every page: nothing serious for axe, and nothing wider than the screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.web.serving import LAPTOP, PHONE


def check(tab):
    found = Axe().run(tab.page).response["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == [], tab.page.url
    overflow = tab.page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert overflow <= 0, tab.page.url


@pytest.mark.parametrize(
    ("edition", "viewport", "scheme"), [("Klasické", LAPTOP, "light"), ("DrD+", PHONE, "dark")]
)
def test_every_page(serve, open_tab, edition, viewport, scheme):
    server = serve()
    gm = open_tab(server.told["url"], "cs", viewport, color_scheme=scheme)
    check(gm)
    check(gm.click(edition, "radio").follow("Začít"))
    for link in ("Upravit", "Pravidla", "Hráči", "Knihovna", "Družina od", "Jitřenka"):
        check(gm.follow(link, "link"))
    check(gm.follow("Setkání", "link").follow("Začít boj"))
    phone = open_tab(server.player_url, "cs", PHONE, color_scheme=scheme)
    check(phone.click("Jitřenka"))
    check(gm.sees("vlastní kostky").click("Začít kolo"))
    check(phone.sees("Otázka pro vás"))
    for keys in (["n"], ["ArrowDown"], ["p"], ["Escape", "?"]):
        check(gm.press(*keys))
    check(gm.press("Escape").follow("Souhrn", "link"))
    check(gm.follow("Přenést do tábora"))
