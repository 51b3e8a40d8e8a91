"""The forecast of a party's day, in the table."""

from playwright.sync_api import expect

from tests.web.test_accessibility import check

SLOW = {"timeout": 60_000}


def test_a_day_is_put_together_and_forecast(begun):
    server, gm = begun()
    gm.page.get_by_role("link", name="Edit").first.click()
    gm.fill(name="Horde", **{"enemies.0.count": 60}).follow("Copy")
    horde = server.entries()["Horde"]
    party = f"/parties/{horde['data']['party']}"
    address = f"{party}/day"
    page = gm.visit(f"{server.root}{party}/camp").follow("Forecast the day", "link").page
    through, legs = page.locator("#forecast dd").first, page.locator("#forecast .legs tbody tr")
    expect(legs).to_have_count(3, **SLOW)

    expect(page.locator("#fight-4")).to_be_visible()
    expect(page.locator("#fight-5")).to_be_hidden()
    for row, name in enumerate(["Ambush on the forest path"] * 2 + ["Horde"], 1):
        page.locator(f"#fight-{row}").select_option(label=name)
    page.get_by_label("a night's rest between").nth(1).check()
    page.locator("#care").select_option("none")
    expect(page.locator("#forecast")).to_contain_text("nobody heals anyone", **SLOW)
    expect(through).to_have_text("0 %")
    expect(legs).to_have_count(3)
    expect(page.locator("#forecast .legs .ours")).to_contain_text("3. Horde (after a night)")
    check(gm)

    page.reload()
    expect(legs.last).to_contain_text("3. Horde (after a night)", **SLOW)
    for row in (3, 2, 1):
        page.locator(f"#fight-{row}").select_option("")
    expect(page.locator("#forecast")).to_contain_text("Choose the day's fights")

    gone = server.gm.post(f"{address}/forecast", data={"fights": "lost"})
    assert "One of these encounters is gone" in gone.text
    assert server.gm.get(f"/parties/{horde['id']}/day").status_code == 404
    player = server.player()
    assert {player.get(address).status_code, player.post(f"{address}/forecast").status_code} == {
        403
    }
