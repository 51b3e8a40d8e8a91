"""Opening and saving changes nothing, and no button drops or overwrites work."""

import json
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from souboj.editions.registry import EDITIONS as RULES
from souboj.errors import SoubojError
from souboj.language.values import read_table
from souboj.language.writing import write_table
from tests.engine.strategies import EDITIONS
from tests.web.serving import PATIENCE_MS

TITLES = {"classic": ("Classic DrD", "Klasické"), "plus": ("DrD+", "DrD+")}
SECTIONS = {"party": "parties", "encounter": "encounters"}
# The browser reads each page's form as it would send it, which takes no navigation.
SAVING = """async ([address, changes]) => {
    const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    const form = page.querySelector("[data-guarded]");
    const body = new URLSearchParams(new FormData(form));
    const shown = Object.fromEntries(body);
    Object.entries(changes).forEach(([name, value]) => body.set(name, value));
    const headers = { "hx-request": "true" };
    const answer = await fetch(form.getAttribute("hx-post"), { method: "POST", body, headers });
    return [answer.status, await answer.text(), shown];
}"""


def save(gm, entry, **changes):
    """What the form showed."""
    address = f"/{SECTIONS.get(entry['kind'], 'entries')}/{entry['id']}"
    status, problem, shown = gm.page.evaluate(SAVING, [address, changes])
    assert status == 204, problem
    return shown


def generated(edition):
    found = []

    @settings(max_examples=25)
    @given(EDITIONS[edition][0], st.sampled_from(["exact", "nothing"]), st.booleans())
    def collect(keys, health, hidden):
        sheets = RULES[edition].sheets
        keys = {**keys, "name": f"Made {len(found)}", "shown_health": health, "hidden": hidden}
        try:
            profile = read_table(keys, sheets.profile)
            sheets.sheet(profile, sheets.world())
        except SoubojError:
            return
        found.append(write_table(profile))

    collect()
    assert len(found) > 12
    return found


@pytest.mark.parametrize("lang", ["en", "cs"])
@pytest.mark.parametrize("edition", TITLES)
def test_opening_and_saving_changes_no_entry(begun, edition, lang):
    server, gm = begun(TITLES[edition][lang == "cs"], lang)
    with closing(sqlite3.connect(server.folder / "souboj.sqlite3")) as database, database:
        for data in generated(edition):
            row = [data["name"].replace(" ", ""), edition, "creature", json.dumps(data)]
            database.execute(
                "INSERT INTO library (id, edition, kind, data) VALUES (?, ?, ?, ?)", row
            )
    before = server.entries()
    for entry in before.values():
        shown = save(gm, entry)
        if edition == "classic" and "size" in entry["data"]:
            assert shown["size"] == entry["data"]["size"].lower()
    assert server.entries() == before

    kind = RULES[edition].sheets.profile
    fighters = {name: e for name, e in before.items() if e["kind"] in ("character", "creature")}
    for name, entry in fighters.items():
        save(gm, entry, name=f"{name} II")
    after = server.entries()
    for name, entry in fighters.items():
        assert read_table({**after[f"{name} II"]["data"], "name": name}, kind) == read_table(
            entry["data"], kind
        )


def test_the_dragon_is_shown_in_czech_and_keeps_its_size_through_an_edit(begun):
    server, gm = begun("Klasické", "cs")
    gm.follow("Knihovna", "link").page.get_by_role("link", name="Drak", exact=True).click()
    assert gm.page.locator("[name=vulnerability]").input_value() == "drak"
    gm.fill(defense_number=12).follow("Uložit")
    stored = server.entries()["Drak"]["data"]
    assert (stored["size"], stored["defense_number"]) == ("E", 12)


def test_an_older_page_asks_before_it_replaces_a_newer_save(begun, open_tab):
    server, gm = begun()
    other = open_tab(server.told["url"])
    for tab in (gm, other):
        tab.follow("Library", "link").follow("Radovan", "link")
    other.fill(life=50).follow("Save")
    gm.fill(level=6).click("Save").sees("has been changed since", "#alert")
    assert server.entries()["Radovan"]["data"]["life"] == 50
    gm.follow("Do it anyway")
    assert (server.entries()["Radovan"]["data"]["level"], gm.questions) == (6, [])


def counts(server, name):
    names = {entry["id"]: name for name, entry in server.entries().items()}
    rows = server.entries()[name]["data"]["enemies"]
    return {names[row["id"]]: row.get("count", 1) for row in rows}


@pytest.fixture
def cellar(begun):
    server, gm = begun("Klasické", "cs")
    gm.follow("Nové setkání", "link").fill(name="Sklep", adding="5 goblinů").press("Enter")
    return server, gm


def test_enemies_are_added_as_in_a_fight_and_one_typed_last_is_not_dropped(cellar):
    server, gm = cellar
    gm.fill(adding="3 skřeti").click("Přidat").fill(adding="goblin").click("Přidat")
    gm.fill(adding="troll").follow("Uložit a bojovat")
    assert counts(server, "Sklep") == {"Goblin": 6, "Skřet": 3, "Troll": 1}
    assert "Troll" in server.state["fighters"]


def test_a_copy_takes_the_edits_and_leaves_the_original(cellar):
    server, gm = cellar
    gm.page.get_by_role("button", name="Uložit", exact=True).click()
    gm.follow("Upravit", "link", within="li:has(h2:text('Sklep'))")
    gm.fill(**{"enemies.0.count": 8}).follow("Kopírovat")
    assert (counts(server, "Sklep"), counts(server, "Sklep (B)")) == ({"Goblin": 5}, {"Goblin": 8})

    gm.click("Odebrat").follow("Knihovna", "link")
    assert len(gm.questions) == 1, "leaving with a removal unsaved asks"


def test_a_fight_that_cannot_start_saves_nothing(cellar):
    server, gm = cellar
    gm.fill(**{"enemies.0.count": 500}).click("Uložit a bojovat").sees("500", "#alert")
    assert "Sklep" not in server.entries()
    gm.fill(**{"enemies.0.count": 2}).follow("Uložit a bojovat")
    assert counts(server, "Sklep") == {"Goblin": 2}


def test_pasting_another_number_of_the_same_creature_sets_it(cellar):
    server, gm = cellar
    for count in (3, 6):
        block = f"{count}× Bludička\nŽivotaschopnost: 1\nÚtočné číslo: 2\nObranné číslo: 5"
        gm.click("Vložit nebo načíst").fill("#import", text=block)
        gm.page.locator("#import-take").click()
        expect(gm.page.locator('[name="enemies.1.count"]')).to_have_value(
            str(count), timeout=PATIENCE_MS
        )
        gm.settle().fill(**{"enemies.1.count": count})
    gm.follow("Uložit a bojovat")
    assert counts(server, "Sklep") == {"Goblin": 5, "Bludička": 6}


def test_a_fighter_is_renamed_in_a_fight_and_still_carries_its_wounds_home(begun, open_tab):
    server, gm = begun()
    gm.follow("Start the fight")
    phone = open_tab(server.player_url).click("Radovan")
    gm.select("Radovan").click("Rename").press("Radovan 2 the Bold", "Enter")
    gm.select("Radovan 2 the Bold").press(9, "Enter")
    phone.sees("Radovan 2 the Bold", "#own-1")
    gm.follow("Summary", "link").follow("Carry over").sees("32/41", "[aria-label=Radovan]")
