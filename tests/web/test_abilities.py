"""Abilities at the table and in the library, by mouse."""

import json

import pytest

from tests import lore
from tests.helpers import beast, hero, hound, knight
from tests.web.serving import PHONE
from tests.web.test_editors import save

WORDS = {
    "en": {"use": "Use an ability", "left": "uses left: 0 of 1", "breath": "breath"},
    "cs": {"use": "Použít schopnost", "left": "zbývá použití: 0 z 1", "breath": "dech"},
}


def type_dice(tab, *rolls):
    """Into the controls, in their order."""
    for position, roll in enumerate(rolls):
        tab.page.locator("input.roll").nth(position).focus()
        tab.press(roll)
    return tab


@pytest.mark.parametrize("lang", WORDS)
def test_a_breath_asks_each_target_for_a_save_and_the_card_counts_its_uses(table, lang):
    drake = beast(abilities=["web", "breath"], notes="Old and vain.\nHates <b>cold</b>.")
    after = ["initiative Beast 6 Hero 2 Scout 1"]
    server, gm = table(hero(), hero(name="Scout"), drake, top=lore.CLASSIC, after=after, lang=lang)
    words = WORDS[lang]
    gm.click(words["use"]).fill("#panel", targets="Scout").fill("#panel", ability="breath")
    asked = [caption.split() for caption in gm.dice()]
    assert [(c[0], c[-1]) for c in asked] == [("Hero", "1k10"), ("Scout", "1k10"), ("Beast", "3k6")]
    type_dice(gm, 9, 2, "444").press("Enter")
    assert (server["Hero"]["life"], server["Scout"]["life"]) == (60 - 12 // 2, 60 - 12)

    gm.select("Beast").sees(words["left"], "#abilities").sees(words["breath"], "#abilities")
    assert gm.page.locator("#notes").inner_text() == "Old and vain.\nHates <b>cold</b>."


def test_an_area_begins_with_all_whom_it_would_catch_and_can_be_aimed_at_a_hex(table):
    burst = {"name": "burst", "range": 10, "radius": 1, "target": "enemies", "damage": "4"}
    fighters = [hero(name=name, at=[q, 2]) for name, q in (("Ann", 1), ("Bo", 2), ("Cy", 6))]
    after = ["initiative Beast 6 party 1"]
    server, gm = table(
        *fighters, beast(abilities=[burst], at=[4, 4]), top={"map": "room"}, after=after
    )
    gm.click("Use an ability").click("Use an ability")
    assert [server[who]["life"] for who in ("Ann", "Bo", "Cy")] == [56, 56, 60]
    gm.press("z").click("Use an ability").fill("#panel", at="6,2").click("Use an ability")
    assert [server[who]["life"] for who in ("Ann", "Bo", "Cy")] == [60, 60, 56]


def test_an_attack_takes_the_dice_of_the_venom_that_it_sets_off(table):
    after = ["initiative Beast 6 Hero 1"]
    server, gm = table(hero(life=20), beast(abilities=["venom"]), top=lore.CLASSIC, after=after)
    assert list(gm.dice())[2:] == ["Hero saving throw 1k10", "Beast effect 2k6 / 1k6"]
    gm.page.locator("[name=defense][value=none]").check()
    type_dice(gm.settle(), 4, 3, 5, "34").press("Enter")
    assert server["Hero"]["life"] == 20 - ((4 + 4) - (3 + 1 - 3)) - (3 + 4)


@pytest.mark.parametrize("lang", WORDS)
def test_a_power_of_plus_asks_for_its_own_dice(table, lang):
    after = ["initiative Hound 11 Knight 3"]
    server, gm = table(knight(), hound(abilities=["blast"]), top=lore.PLUS, after=after, lang=lang)
    gm.click(WORDS[lang]["use"])
    asked = [caption.split() for caption in gm.dice()]
    assert [(c[0], c[-1]) for c in asked][:2] == [("Knight", "2k6+"), ("Hound", "1k6")]
    type_dice(gm, "23", 6).press("Enter")
    assert server["Knight"]["wounds"] == 10  # by the table, for a power of 4 + 6


def test_a_phone_declares_a_stance_and_is_asked_for_its_save(table, open_tab):
    server, gm = table(hero(abilities=["fury"]), beast(abilities=["web", "fury"]), top=lore.CLASSIC)
    phone = open_tab(server.player_url, viewport=PHONE).click("Hero")
    phone.click("fury", "checkbox").click("Declare").sees("✓ fury")
    gm.sees("✓ fury").click("fury", "checkbox")
    type_dice(gm, 1, 5).press("Enter")
    assert [server[who]["uses"]["fury"] for who in ("Hero", "Beast")] == [1, 1]

    gm.click("Use an ability").click("Use an ability")
    phone.sees("A question for you")
    assert (list(phone.dice()), "web" in phone.text()) == (["Hero saving throw 1k10"], False)
    type_dice(phone, 2).click("Answer").sees("webbed", ".order")
    assert server["Hero"]["effects"] == [{"name": "webbed", "rounds": None}]


def test_an_ability_is_granted_and_taken_away_and_an_own_condition_given(table):
    server, gm = table(hero(), beast(), top=lore.CLASSIC)
    gm.select("Hero").page.get_by_text("Everything else").click()
    gm.click("Grant an ability").fill("#panel", ability="web").click("Grant an ability")
    gm.select("Hero").sees("uses left: 2 of 2", "#abilities")
    gm.click("Take an ability away").click("Take an ability away")
    assert server["Hero"]["uses"] == {}

    gm.select("Hero").click("Add an effect")
    assert gm.page.locator("#panel datalist [value=webbed]").count() == 1
    gm.fill("#panel", name="webbed").click("Add an effect").sees("attack −3", '[data-name="Hero"]')


def test_a_delayed_poison_is_ended_and_a_note_written_from_the_card(table):
    slow = {"name": "slow venom", "damage": 5, "delay": 2}
    server, gm = table(hero(), beast(abilities=[slow]), after=["!use Beast slow venom Hero"])
    gm.select("Hero").click("End an effect").click("End an effect")
    server.do("end", "end", "end")
    assert server["Hero"]["life"] == 60
    gm.sees("Before round 4").select("Hero").click("Set a value").fill("#panel", key="notes")
    gm.fill("#panel", setting="Owes 5 gold, #3 on the list.").click("Set a value")
    gm.select("Hero").sees("Owes 5 gold, #3 on the list.", "#notes")


def test_a_spell_is_aimed_at_a_friend_or_an_enemy_as_it_suits(table):
    mage = hero(mana=20, spells=["blue_bolts", "haste"])
    server, gm = table(mage, beast(), after=["declare Hero cast", "initiative Hero 6 Beast 1"])
    target = gm.click("Cast a spell").page.locator("[name=targets]").first
    assert target.input_value() == "Beast"
    gm.fill("#panel", spell="haste")
    assert target.input_value() == "Hero"
    gm.click("Cast a spell")
    assert [effect["name"] for effect in server["Hero"]["effects"]] == ["haste"]


def unfold(gm, *headings):
    for heading in headings:
        gm.page.locator("summary", has_text=heading).first.click()
    return gm


def test_a_condition_an_ability_and_a_house_rule_are_made_and_fight(begun):
    server, gm = begun()
    gm.follow("Library", "link").follow("New condition", "link")
    unfold(gm.fill(name="bleeding"), "each round").fill(**{"each_round.damage": "2"}).follow("Save")

    gm.follow("New ability", "link").fill(name="gash", when="hits", condition="bleding")
    gm.sees("bleeding", ".sheet").click("Save")
    assert "not a known condition" in gm.refusal("condition")
    unfold(gm.fill(condition="bleeding"), "Only if").fill(**{"with": "broadsword"}).follow("Save")
    stored = {name: server.entries()[name]["data"] for name in ("bleeding", "gash")}
    assert stored == {
        "bleeding": {"name": "bleeding", "each_round": {"damage": "2"}},
        "gash": {"name": "gash", "when": "hits", "with": "broadsword", "condition": "bleeding"},
    }

    gm.follow("gash", "link").fill(**{"with": ""}).follow("Save")
    gm.follow("Rules", "link").click("gash", "checkbox").sees("Saved", "#saved")
    gm.follow("Library", "link").click("Delete", within="li:has(a:text-is('gash'))")
    gm.sees("gash is still used in: house rules", "#alert")
    gm.follow("Souboj", "link").follow("Start the fight")
    server.do("!attack Radovan Jitřenka =20 vs =19 none")
    life = server["Jitřenka"]["life"]
    server.do("end")
    assert server["Jitřenka"]["life"] == life - 2


def spider(edition, save):
    weaker = {"lower": {"strength": 1}}
    webbed = {"name": "webbed", "attack": -3, "state": ["motionless"], "each_round": weaker}
    web = {"name": "web", "name_cs": "síť", "save": save, "condition": "webbed", "ends": "asleep"}
    sap = {"name": "sap", "when": "hits", "with": "bite", "against": ["animal"], "save": save}
    sap |= {"rounds": "2k6+", "attack": -1, "on_success": weaker}
    fighter = {"name": "Weaver", "notes": "Lurks.\nThen bites.", "abilities": ["web", sap]}
    return {"edition": edition, "conditions": [webbed], "abilities": [web], "fighters": [fighter]}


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
    for name in ("Weaver", "web", "webbed"):
        save(gm, before[name])
    assert server.entries() == before

    sap = before["Weaver"]["data"]["abilities"][1]
    unfold(gm.follow("Weaver", "link"), "sap").fill(**{"abilities.0": "", "abilities.1.attack": -2})
    gm.fill(notes="Lurks.\nThen runs.").follow("Uložit" if lang == "cs" else "Save")
    stored = server.entries()["Weaver"]["data"]
    assert (stored["abilities"], stored["notes"]) == ([sap | {"attack": -2}], "Lurks.\nThen runs.")

    save(gm, server.entries()["Weaver"], **{"abilities.0.name": ""})
    assert "abilities" not in server.entries()["Weaver"]["data"]
    save(gm, before["webbed"], name="stuck", **{"each_round.lower.strength": ""})
    assert server.entries()["stuck"]["data"] == {
        "name": "stuck",
        "attack": -3,
        "state": ["motionless"],
    }
    assert server.entries()["web"]["data"] == before["web"]["data"] | {"condition": "stuck"}
