"""A whole entry is pasted, and what its description tells is accepted, edited or dropped."""

import re

import pytest

from tests.helpers import PLUS, hero, knight, orc
from tests.web.serving import LAPTOP, PHONE
from tests.web.test_accessibility import check
from tests.web.test_forecast import wait_until
from tests.web.test_importing import begun, library_tab, paste, send

POISON = "Zvláštní útok: jed, past Odl(7) ~ 1–6/3–18. Jed začne účinkovat po dvou kolech."
SKIN = "Zvl. útok: Svlečenou kůží <I>oklame</I> pronásledovatele."
ENTRY = f"""\
Bestiář

Užovka bahenní Hodnocení: Dobré

Životaschopnost: 3
Útočné číslo: (0 + 4) = 4 (zuby) + zvl.
Obranné číslo: (+2 + 2) = 4
Odolnost: 14
Velikost: B
Popis:
Číhá v rákosí a dorůstá 3 sáhů.
{POISON}
Regeneruje 2 životy za kolo.
{SKIN}
"""
SCORPION = """\
Štír
Vlastnosti: 1/3/-6/-4/-9/2
Odolnost: 0
BČ: 4
ÚČ: 3 bodec
OČ: 2
Zranění: 3 B, bodec + jed
Zvláštní vlastnosti
Bodnutím vpraví jed: Prudkost = kolo, Vlastnost = Odl, Nebezpečnost = 7, Velikost = 4, \
Účinek = Vel + 2, Doba propuknutí = 2 kola
"""
VENOM = {
    **{"name": "jed", "when": "hits", "save": "Odl ~ 7", "damage": "3k6", "type": "poison"},
    **{"delay": 2, "on_success": {"damage": "1k6"}},
}


def field(tab, ending):
    return tab.page.locator(f'#import [name$="{ending}"]:not([type=hidden])')


def test_a_pasted_poison_works_in_the_next_fight(serve, open_tab):
    server = serve(hero(), orc(), morale_checks="off")
    gm = paste(library_tab(server, open_tab, "cs"), ENTRY).sees(POISON, "#import .found")
    assert "cíl hází na Odl ~ 7" in gm.text(".found >> nth=0")
    assert SKIN in gm.text(".found.unsettled")
    gm.page.keyboard.press("Control+Enter")
    gm.sees("Užovka bahenní", "#found")
    stored = server.entries()["Užovka bahenní"]["data"]
    assert (stored["abilities"][0], stored["unsettled"]) == (VENOM, SKIN)
    assert "Číhá v rákosí" in stored["notes"]

    gm.visit(f"{server.root}/fights/1").press("/", "add Užovka bahenní", "Enter")
    gm.press("initiative Hero 1 Orc 1 Užovka 6", "Enter")
    gm.sees(SKIN, "#unsettled")
    gm.press("attack Užovka Hero 5 vs 3 none resist 6", "Enter").sees("jed", ".log")
    bitten = 60 - ((5 + 4) - (3 + 1 - 3))
    gm.press("end", "Enter")
    assert server["Hero"]["life"] == bitten
    gm.press("end roll 11", "Enter").sees(f"{bitten - 11}/60", ".log")
    assert server["Hero"]["life"] == bitten - 11


def test_each_finding_is_edited_or_dropped(serve, open_tab):
    server = begun(serve)
    gm = paste(library_tab(server, open_tab), ENTRY).sees(POISON, "#import .found")
    gm.click("Edit", within=".found >> nth=0")
    field(gm, "0.record.damage").fill("mnoho")
    gm.sees("mnoho", ".found .warning").click("Save to the library").sees("mnoho", "#import-alert")
    assert "Užovka bahenní" not in server.entries()
    field(gm, "0.record.damage").select_text()
    gm.press("4k6").sees("4k6", ".found .told")
    gm.page.get_by_role("checkbox", name="regenerace").uncheck()
    gm.sees("regenerace", ".dropped").click("Write it as an ability")
    menu = gm.page.locator(".found .more").last
    menu.select_option(menu.locator('[value$=".record.attack"]').get_attribute("value"))
    field(gm.settle(), "2.record.attack").fill("-2")
    gm.sees("−2", ".found .told").fill("#import", text=ENTRY.replace("2) = 4", "3) = 5"))
    gm.sees("defense number 5", "#import-preview").click("Save to the library").sees(
        "Užovka", "#found"
    )
    stored = server.entries()["Užovka bahenní"]["data"]
    trick = {"name": "special attack", "when": "hits", "attack": -2}
    assert (stored["abilities"], "unsettled" in stored) == (
        [VENOM | {"damage": "4k6"}, trick],
        False,
    )


def test_words_that_gave_no_ability_are_written_from_a_pattern(serve, open_tab):
    server = begun(serve)
    gm = paste(library_tab(server, open_tab), ENTRY).sees(POISON, "#import .found")
    gm.click("Write it as an ability").click("gaze", within="#import")
    assert "grab" not in gm.text("#import .offers"), "its condition is not in the library"
    field(gm, "2.record.range").fill("17")
    gm.sees("17", ".found .told").click("Save to the library").sees("Užovka", "#found")
    stored = server.entries()["Užovka bahenní"]["data"]
    assert (stored["abilities"][-1]["name"], stored["abilities"][-1]["range"]) == ("gaze", 17)
    assert "unsettled" not in stored


def test_remove_drops_an_ability_that_is_being_edited(serve, open_tab):
    server = begun(serve)
    gm = paste(library_tab(server, open_tab), ENTRY).sees(POISON, "#import .found")
    gm.click("Edit", within="#import").click("Remove", within="#import").sees("jed", ".dropped")
    gm.click("Save to the library").sees("Užovka", "#found")
    stored = server.entries()["Užovka bahenní"]["data"]
    assert [ability["name"] for ability in stored["abilities"]] == ["regenerace"]


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_findings_fit_and_are_accessible(serve, open_tab, viewport):
    gm = library_tab(begun(serve), open_tab, "cs", viewport)
    paste(gm, ENTRY).sees(POISON, "#import .found").click("Upravit", within="#import")
    check(gm)
    assert gm.page.locator("#import-preview").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_venom_brings_its_affliction_to_the_library_and_to_a_fight(serve):
    server = serve(knight(), top=PLUS)
    query = {"into": "fight", "edition": "plus", "fight": 1}
    assert server.gm.post(
        "/import", params=query, data={"text": SCORPION, "keep": "yes"}
    ).is_success
    assert server.entries()["jed (Štír)"]["data"]["affliction"]["size"] == 4
    server.do("initiative Štír =20 Knight =1", "attack Štír Knight =30 vs 2 none damage 1")
    assert "jed (Štír)" in [effect["name"] for effect in server["Knight"]["effects"]]


def test_the_mark_is_removed_in_the_editor(serve, open_tab):
    server = begun(serve)
    send(server, ENTRY)
    gm = library_tab(server, open_tab).follow("Užovka bahenní", "link")
    assert gm.page.locator('[name="unsettled"]').input_value() == SKIN
    gm.fill(unsettled="").follow("Save")
    stored = server.entries()["Užovka bahenní"]["data"]
    assert ("unsettled" in stored, stored["abilities"][0]) == (False, VENOM)


@pytest.mark.parametrize(("ours", "top"), [(hero, {}), (knight, PLUS)])
def test_set_changes_the_mark_until_the_forecast_has_nothing_to_list(serve, ours, top):
    server = serve(ours(), ours(name="Foe", side="foes", unsettled="A tongue."), top=top)

    def marked():
        wait_until(lambda: "chance" in server.gm.post("/fights/1/forecast").text)
        return re.findall(r"settle it: (Foe \(.*?\))", server.gm.post("/fights/1/forecast").text)

    assert marked()[:1] == ["Foe (A tongue.)"]
    server.do("set Foe unsettled A sticky tail")
    assert marked()[:1] == ["Foe (A sticky tail)"]
    server.do("set Foe nedořešeno -")
    assert marked() == []
