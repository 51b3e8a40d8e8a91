"""Abilities and house rules are written as sentences, with no file and no command bar."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.serving import LAPTOP
from tests.web.test_abilities import type_dice
from tests.web.test_accessibility import check
from tests.web.test_editors import save

FORECAST = {"timeout": 120_000}


def add_clause(gm, path):
    gm.page.locator(f'select.more:has([value="{path}"])').select_option(path)
    expect(gm.page.locator(f'[name="{path}"]').last).to_be_focused()
    return gm.settle()


def percents(gm, selector):
    """Once the forecast there is the newest."""
    expect(gm.page.locator(selector).first).to_be_visible(**FORECAST)
    expect(gm.page.locator("[data-stale]")).to_have_count(0, **FORECAST)
    return [int(n) for n in re.findall(r"(\d+)\s%", gm.page.locator(selector).first.inner_text())]


def make_party(gm, name, **paper):
    gm.follow("Knihovna", "link").fill("#paper", name=name, **paper).click("Uložit")
    gm.follow("Nová družina", "link").fill(name="Sólo").click(name, "checkbox")
    return gm.follow("Uložit")


def test_a_poisonous_spider_and_a_house_rule_move_the_forecast_and_fight(begun):
    server, gm = begun("Klasické", "cs")
    make_party(gm, "Bořek", life=30, attack_number="6/0", defense_number=4, weapon="široký meč")
    gm.follow("Nová nestvůra", "link").fill(name="Křižák", life=30, defense_number=3)
    gm.fill(**{"attacks.0.name": "kusadla", "attacks.0.attack_number": 3}).follow("Uložit")
    gm.follow("Setkání", "link").follow("Nové setkání", "link")
    gm.fill(name="Pavučina", adding="Křižák", notes="Strop je nízký.").press("Tab").click("Přidat")
    harmless = percents(gm, "#forecast .headline")[0]
    gm.page.get_by_role("button", name="Uložit", exact=True).click()

    gm.follow("Knihovna", "link").follow("Křižák", "link").click("+ jed")
    gm.fill(**{"abilities.0.with": "kusadla", "abilities.0.save": "Odl ~ devět"}).click("Uložit")
    assert "není past" in gm.refusal("abilities.0.save")
    gm.fill(**{"abilities.0.save": "odl – 9", "abilities.0.damage": "4k6"})
    add_clause(gm, "abilities.0.on_success.damage").press(2)
    gm.sees("(kusadla), cíl hází na Odl ~ 9, při neúspěchu utrpí zranění za 4k6 (jed).", ".sheet")
    check(gm.sees("Při úspěchu utrpí zranění za 2.", ".sheet"))
    gm.follow("Uložit")
    venom = {"name": "jed", "when": "hits", "with": "kusadla", "save": "Odl ~ 9", "damage": "4k6"}
    venom |= {"type": "poison", "on_success": {"damage": "2"}}
    assert server.entries()["Křižák"]["data"]["abilities"] == [venom]
    gm.follow("Setkání", "link").follow("Upravit", "link", within="li:has(h2:text('Pavučina'))")
    poisonous = percents(gm, "#forecast .headline")[0]
    assert poisonous < harmless - 20

    gm.follow("Pravidla", "link").click("+ kritický zásah")
    check(gm.fill("#editor", roll_at_least=4, multiply=10).sees("se násobí 10×", "#reading"))
    gm.follow("Uložit").sees("a to hodem aspoň 4", ".house-rule:has(:checked)")
    wins_without, wins_with, *_ = percents(gm, ".house-rule:has(:checked) .change")
    assert wins_with > wins_without + 5, "the stronger blow gains more by it"
    check(gm)

    gm.follow("Setkání", "link").follow("Začít boj", within="li:has(h2:text('Pavučina'))")
    gm.sees("Strop je nízký.", "#stat-block").press(1, 5, "Enter").sees("Křižák: útok")
    gm.page.locator("[name=defense][value=none]").check()
    type_dice(gm.settle(), 3, 1, 8, "1234").press("Enter")
    bitten = 30 - ((3 + 3) - (1 + 4 - 3)) - (1 + 2 + 3 + 4)
    assert server["Bořek"]["life"] == bitten
    gm.sees("Bořek: útok").press(1, 4, 5, "Enter")
    assert server["Křižák"]["life"] == 30 - 10 * ((4 + 6) - (5 + 3))


def test_an_own_ability_is_used_in_drd_plus(begun):
    server, gm = begun("DrD+", "cs")
    make_party(gm, "Vlasta", wound_limit=12, weapon="dýka")
    gm.follow("Nová schopnost", "link").click("pohled").fill(name="uhranutí", save="vůle ~ 11")
    add_clause(gm, "power").press(4).sees("utrpí zranění o síle 4 + 1k6", "#reading").follow(
        "Uložit"
    )
    gm.follow("Vlasta", "link").fill(**{"abilities.0": "uhranuti"})
    gm.sees("Cíl do 10 m hází na Vol ~ 11", "#own-abilities").follow("Uložit")
    gm.follow("Nová nestvůra", "link").fill(name="Sliz", wound_limit=30).follow("Uložit")
    gm.follow("Setkání", "link").follow("Nové setkání", "link")
    gm.fill(name="Sklep", adding="sliz").follow("Uložit a bojovat").press("56", "12", "Enter")

    # Will 0 reaches 11 with 3 of 36 pairs.
    gm.sees("uhranutí 92 %", ".powers").press("q")
    assert list(gm.dice()) == ["Sliz past 2k6+", "Vlasta účinek (1) 1k6", "Vlasta účinek (2) 1k6"]
    gm.press(1, "23", 6, 3, "Enter")
    assert server["Sliz"]["wounds"] == 10  # by the table, for a power of 4 + 6
    assert server["Sliz"]["effects"] == [{"name": "frightened", "rounds": 3}]


def test_a_condition_and_an_ability_are_made_and_handed_to_another_group(begun):
    server, gm = begun()
    gm.follow("Library", "link").follow("New condition", "link").fill(name="gashed")
    add_clause(gm, "each_round.damage").press(2).follow("Save")
    gm.follow("New ability", "link").fill(name="gash", when="hits")
    add_clause(gm, "condition").press("gshed").sees("gashed", "#reading").click("Save")
    assert "not a known condition" in gm.refusal("condition")
    add_clause(gm.fill(condition="gashed"), "charging").follow("Save")
    made = {
        "gashed": {"name": "gashed", "each_round": {"damage": "2"}},
        "gash": {"name": "gash", "when": "hits", "charging": True, "condition": "gashed"},
    }
    assert {name: server.entries()[name]["data"] for name in made} == made

    gm.follow("Rules", "link").click("gash", "checkbox").sees("Saved", "#saved")
    gm.click("Edit", within=".house-rule:has(:checked)").fill("#editor", charging=False)
    gm.follow("Save").sees("When it hits, the target gets", ".house-rule:has(:checked)")
    row = "li:has(a:text-is('gash'))"
    gm.follow("Library", "link").click("Delete", within=row)
    gm.sees("gash is still used in: house rules", "#alert").follow("Export", "link", within=row)

    theirs, other = begun("Klasické", "cs")
    other.follow("Knihovna", "link").click("Vložit nebo načíst")
    other.fill("#import", text=gm.page.locator("textarea").input_value())
    other.sees("Každé kolo nositel utrpí zranění za 2.", "#import-preview").click(
        "Uložit do knihovny"
    )
    other.sees("gashed", "#found")
    assert [theirs.entries()[n]["data"] for n in made] == [
        server.entries()[n]["data"] for n in made
    ]


@pytest.mark.parametrize("edition", ["Klasické", "DrD+"])
def test_the_editors_of_new_fighters_and_of_the_dragon_fit_a_laptop(begun, edition):
    server, gm = begun(edition, "cs")
    ready = [server.entries()[name]["id"] for name in ("Drak", "Jitřenka")]
    for address in ("new?kind=creature", "new?kind=character", *ready):
        gm.visit(f"{server.root}/entries/{address}")
        assert gm.page.evaluate("document.documentElement.scrollHeight") <= LAPTOP["height"]


def spider(edition, save):
    weaker = {"lower": {"strength": 1}}
    gummed = {"name": "gummed", "attack": -3, "state": ["motionless"], "each_round": weaker}
    web = {"name": "web", "name_cs": "síť", "save": save, "condition": "gummed", "ends": "asleep"}
    sap = {"name": "sap", "when": "hits", "with": "bite", "against": ["animal"], "save": save}
    sap |= {"rounds": "2k6+", "attack": -1, "on_success": weaker}
    fighter = {"name": "Weaver", "notes": "Lurks.\nThen bites.", "abilities": ["web", sap]}
    return {"edition": edition, "conditions": [gummed], "abilities": [web], "fighters": [fighter]}


SAVES = {"classic": "Odl ~ 7", "plus": "will ~ 12"}


@pytest.mark.parametrize(
    ("edition", "title", "lang"), [("classic", "Klasické", "cs"), ("plus", "DrD+", "en")]
)
def test_an_imported_ability_outlasts_its_editors(begun, edition, title, lang):
    server, gm = begun(title, lang)
    text = json.dumps(spider(edition, SAVES[edition]))
    gm.page.locator("nav a[href='/library']").click()
    gm.settle().click("Vložit nebo načíst" if lang == "cs" else "Paste or import")
    gm.fill("#import", text=text).page.locator("#import-take").click()
    gm.sees("Weaver", "#found")
    before = server.entries()
    for name in ("Weaver", "web", "gummed"):
        save(gm, before[name])
    assert server.entries() == before

    sap = before["Weaver"]["data"]["abilities"][1]
    gm.follow("Weaver", "link").page.locator("[name=remove]").first.click()
    gm.settle().fill(**{"abilities.0.attack": -2}, notes="Lurks.\nThen runs.")
    gm.follow("Uložit" if lang == "cs" else "Save")
    stored = server.entries()["Weaver"]["data"]
    assert (stored["abilities"], stored["notes"]) == ([sap | {"attack": -2}], "Lurks.\nThen runs.")

    save(gm, before["gummed"], name="stuck", **{"each_round.lower.strength": ""})
    assert server.entries()["stuck"]["data"] == {
        "name": "stuck",
        "attack": -3,
        "state": ["motionless"],
    }
    assert server.entries()["web"]["data"] == before["web"]["data"] | {"condition": "stuck"}
