"""Odds and forecasts in the table. The fighters' numbers are in `tests.helpers`."""

import time
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.helpers import PLUS, hero, hound, knight, orc
from tests.web.test_accessibility import check

COMPILING = {"timeout": 240_000}
HERO_FIRST = "initiative Hero 5 Orc 1"


@pytest.fixture(autouse=True)
def uncompiled(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")


@pytest.fixture
def cold_cache(monkeypatch, tmp_path):
    monkeypatch.delenv("NUMBA_DISABLE_JIT")  # first, since importing reads it
    pytest.importorskip("numba")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    return tmp_path / "kernels"


def chance(tab, offer):
    return expect(tab.page.locator(f'[data-hit="{offer}"]'))


def test_every_target_and_defense_has_its_chance_and_follows_the_form(serve, open_tab):
    server = serve(hero(attack_number=4), orc(count=2))
    server.do(HERO_FIRST, "damage Orc 2 45")
    gm = open_tab(server.told["url"])
    # Leads of 2, 4 and 6 hit with 24/35, 177/210 and 19/21.
    chance(gm, "target:Orc 1").to_have_text("69 %")
    chance(gm, "target:Orc 2").to_have_text("84 %")
    gm.press(1)
    chance(gm, "defense:parry").to_have_text("69 %")
    chance(gm, "defense:none").to_have_text("84 %")
    gm.fill(rear=True)
    chance(gm, "defense:parry").to_have_text("90 %")

    gm.page.locator("#blow summary").click()
    expect(gm.page.locator("#blow .headline")).to_contain_text("90 %", **COMPILING)
    expect(gm.page.locator("#blow svg rect title").first).to_have_text("0: 10 %")
    expect(gm.page.locator("#chance summary")).to_be_visible(**COMPILING)
    gm.page.locator("#chance summary").click()
    check(gm)

    server.do("set Orc parrying ask")
    expect(gm.page.locator("#version")).to_have_value(str(server.state["version"]))
    gm.page.locator("#chance summary").click()
    gm.fill(rear=False).page.locator("#panel").focus()
    gm.press("Enter")
    chance(gm, "answer:none").to_have_text("84 %")


def test_the_live_chance_follows_the_fight_and_reaches_no_player(serve, open_tab):
    server = serve(hero(), orc(tactics={"parrying": "ask"}))
    gm = open_tab(server.told["url"])
    server.do("set Hero attack_number 99", "set Hero defense_number 99")
    expect(gm.page.locator("#chance summary")).to_have_text("chance 100 %", **COMPILING)
    server.do("set Orc defense_number 999", "set Orc attack_number 999")
    expect(gm.page.locator("#chance summary")).to_have_text("chance 0 % · a death 100 %")

    server.do("set Hero parrying ask", "initiative Hero 1 Orc 5", "attack Orc Hero")
    player = server.player()
    page = player.post("/play/claims", data={"name": "Hero"}).text
    assert ("A question for you" in page, "data-hit" in page, "forecast" in page) == (
        True,
        False,
        False,
    )
    addresses = ["/fights/1/forecast", "/fights/1/hits", "/fights/1/odds?verb=attack"]
    addresses += ["/encounters/new/forecast", "/encounters/new/balance"]
    assert {player.post(address).status_code for address in addresses} == {403}


def test_the_editors_forecast_follows_each_change_and_balances(serve, open_tab):
    gm = open_tab(serve().told["url"]).follow("Begin").follow("Edit", "link")
    wins, count = gm.page.locator("#forecast dd").first, gm.page.locator('[name="enemies.0.count"]')
    gm.fill(**{"enemies.0.count": 60})
    expect(wins).to_have_text("0 %", **COMPILING)
    expect(gm.page.locator("#forecast .fates")).to_contain_text("Goblin ×60")

    gm.page.locator("#goal").select_option("win:75")
    gm.click("Balance")
    expect(gm.page.locator("#balance")).to_contain_text("Goblin: at most", **COMPILING)
    met, missed = gm.page.locator("#balance tbody td:first-of-type").all_inner_texts()
    assert int(met.split()[0]) >= 75 >= int(missed.split()[0])
    assert f"at most {count.input_value()}." in gm.text("#balance")
    expect(wins).not_to_have_text("0 %")
    assert abs(int(wins.inner_text().split()[0]) - int(met.split()[0])) <= 10
    check(gm)

    gm.click("Remove").click("Remove")
    expect(gm.page.locator("#forecast")).to_contain_text("Once there are a party and enemies")


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="lists processes as Linux does")
def test_compiling_starts_with_the_table_holds_nothing_up_and_ends_with_it(serve, cold_cache):
    server = serve(hero(life=9), orc(life=9))
    wait_until(
        lambda: any(b"kernel.compiler" in command_of(pid) for pid in below(server.process.pid))
    )
    assert server.do(HERO_FIRST)["round"] == 1
    wait_until(lambda: "first estimate" in server.gm.post("/fights/1/forecast").text)
    assert server.gm.post("/fights/1/forecast").status_code == 202, "it is still compiling"

    started = below(server.process.pid)
    server.process.kill()
    wait_until(lambda: not any(map(command_of, started)))
    assert list(cold_cache.rglob("*.nbc")) == []


@pytest.mark.slow
@pytest.mark.usefixtures("cold_cache")
def test_the_first_estimate_is_sharpened(serve, open_tab):
    gm = open_tab(serve(knight(), hound(count=2), top=PLUS).told["url"])
    summary, report = gm.page.locator("#chance summary"), gm.page.locator("#chance .sheet")
    expect(summary).to_contain_text("chance ≈", **COMPILING)
    summary.click()
    expect(report).to_contain_text("first estimate")
    expect(report).to_contain_text("Simulated fights: 10 000.", **COMPILING)
    assert ("≈" in summary.inner_text(), report.is_visible()) == (False, True)


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def below(pid):
    """Its children, and theirs."""
    children = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            children += listing.read_text().split()
    return [*children, *(lower for child in children for lower in below(child))]


def command_of(pid):
    """Nothing once it has ended."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/cmdline").read_bytes()
    return b""
