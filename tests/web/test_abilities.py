"""Abilities at the table, by mouse: the card, the buttons, and the dice in notes."""

from tests import lore
from tests.helpers import beast, hero, hound, knight
from tests.web.serving import PHONE


def type_dice(tab, *rolls):
    """Into the controls, in their order."""
    for position, roll in enumerate(rolls):
        tab.page.locator("input.roll").nth(position).focus()
        tab.press(roll)
    return tab


def test_a_breath_asks_each_target_for_a_save_and_the_card_counts_its_uses(table):
    drake = beast(abilities=["web", "breath"], vulnerability="zvíře, ale G 1/2")
    after = ["initiative Beast 6 Hero 2 Scout 1"]
    scout = hero(name="Scout", dexterity=15)
    server, gm = table(hero(), scout, drake, top=lore.CLASSIC, after=after, lang="cs")
    # On a k10, Hero fails with 1 to 5, and Scout, at +2, with 1 to 3.
    gm.sees("dech zbývá 1 z 1 30–50 %", ".powers").sees("oheň ×1/2", "#stat-block")
    gm.sees(
        "Každý nepřítel do 20 m hází na Obr ~ 6, při neúspěchu utrpí zranění za 3k6", "#abilities"
    )
    gm.click("dech", within=".powers")
    assert list(gm.dice()) == ["Hero past 1k10", "Scout past 1k10", "Beast účinek 3k6"]
    assert gm.page.locator("#panel .field:not(:has(.roll))").count() == 0
    gm.press(9, 2, "444", "Enter")
    assert (server["Hero"]["life"], server["Scout"]["life"]) == (60 - 12 // 2, 60 - 12)
    assert (
        gm.text(".log .area") == "cíl Obr ~ 6 zranění výsledek Hero ✓ 9 6 54/60 Scout ✗ 4 12 48/60"
    )

    gm.select("Beast").sees("Dech (zbývá 0 z 1)", "#abilities")
    gm.click("dech", within=".powers").click("Použít schopnost").sees("Přesto provést", "#alert")


NOTES = "Old and <b>vain</b>.\nSpikes: 1k6+10. Wings: past Sil ~ 20 ~ 0/7. Odl ~ 20 ~ 0/rabies."


def test_dice_and_saves_in_notes_roll_against_the_chosen_target(table):
    top = {"notes": "The roof falls: 1k2+20."}
    after = ["initiative Beast 6 party 1"]
    server, gm = table(hero(), hero(name="Scout"), beast(notes=NOTES), top=top, after=after)
    assert gm.page.locator("#notes .remark").inner_text() == NOTES

    def lives():
        return server["Hero"]["life"], server["Scout"]["life"]

    gm.click("1k6+10").sees("nobody is wounded", "#only-rolled").click("past Sil")
    assert ("Choose a target" in gm.refusal("whom"), lives()) == (True, (60, 60))
    gm.press("Escape").click("Scout", "radio").click("past Sil")
    assert lives() == (60, 53)
    gm.click("1k6+10")
    assert (lives()[0], lives()[1] in range(53 - 16, 53 - 10)) == (60, True)
    gm.click("Undo").fill("#encounter-notes", whom="party").click("1k2+20")
    assert lives() in ((39, 32), (38, 31))

    gm.fill("#notes", whom="Hero").click("rabies").sees("The outcome: rabies.", ".log")
    players = [server.player().get(address).text for address in (server.api, "/play", "/play/tv")]
    assert [text for text in players if any(w in text for w in ("vain", "roof", "rabies"))] == []


def test_a_characters_card_and_sheet_list_spells_and_ammunition(table):
    ranger = hero(weapon="long_bow", ammunition=17, mana=9, spells=["heal_light"], notes="A spy.")
    _, gm = table(ranger, beast())
    for area in ("#stat-block", ".sheet:has-text('Hero')"):
        gm.select("Hero") if area == "#stat-block" else gm.follow("Summary", "link")
        gm.sees("arrows 17", area).sees("Heal light wounds. The target within touch", area)
    assert "A spy" not in gm.text(".sheets")


def test_an_attack_takes_the_dice_of_the_venom_that_it_sets_off(table):
    after = ["initiative Beast 6 Hero 1"]
    server, gm = table(hero(life=20), beast(abilities=["venom"]), top=lore.CLASSIC, after=after)
    assert list(gm.dice())[2:] == ["Hero saving throw 1k10", "Beast effect 2k6 / 1k6"]
    gm.page.locator("[name=defense][value=none]").check()
    type_dice(gm.settle(), 4, 3, 5, "34").press("Enter")
    assert server["Hero"]["life"] == 20 - ((4 + 4) - (3 + 1 - 3)) - (3 + 4)


def test_a_save_of_plus_in_notes_is_rolled(table):
    wisp = hound(notes="Kdo se podívá, hází vůle ~ 40 ~ 0/3.")
    server, gm = table(knight(), wisp, top=lore.PLUS, after=["initiative Hound 11 Knight 3"])
    gm.click("vůle ~ 40")
    assert server["Knight"]["wounds"] == 3


def test_a_phone_declares_a_stance_and_is_asked_for_its_save(table, open_tab):
    server, gm = table(hero(abilities=["fury"]), beast(abilities=["web", "fury"]), top=lore.CLASSIC)
    phone = open_tab(server.player_url, viewport=PHONE).click("Hero")
    phone.click("fury", "checkbox").click("Declare").sees("✓ fury")
    gm.sees("✓ fury").click("fury", "checkbox")
    type_dice(gm, 1, 5).press("Enter")
    assert [server[who]["uses"]["fury"] for who in ("Hero", "Beast")] == [1, 1]

    gm.click("web", within=".powers").click("Use an ability")
    phone.sees("A question for you")
    assert list(phone.dice()) == ["Hero saving throw 1k10"]
    assert "Beast uses an ability (web; target: Hero)" in phone.text("#asked")
    type_dice(phone, 2).click("Answer").sees("webbed", ".order")
    assert server["Hero"]["effects"] == [{"name": "webbed", "rounds": None}]


def test_an_ability_is_granted_and_taken_away_and_an_own_condition_given(table):
    server, gm = table(hero(), beast(), top=lore.CLASSIC)
    gm.select("Hero").page.get_by_text("Everything else").click()
    gm.click("Grant an ability").fill("#panel", ability="web").click("Grant an ability")
    gm.select("Hero").sees("Web (2 of 2 left)", "#abilities")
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
    after = ["declare Hero cast", "initiative Hero =13 Beast 1"]
    server, gm = table(mage, beast(count=2), after=after)
    gm.sees("blue bolts 3+ mana 100 %", ".powers").press("w")
    assert gm.page.locator("[name=targets]:checked").input_value() == "Hero"
    gm.press("Escape", "q", "Enter")
    assert "Choose one" in gm.text("#alert")
    gm.press("Escape").page.locator("#panel").focus()
    gm.press(2).fill("#panel", power=2)
    type_dice(gm, "35").press("Enter")
    assert (server["Beast 2"]["life"], server["Hero"]["stock"]["mana"]) == (60 - 8, 20 - 5)


def test_a_spell_that_is_not_listed_for_the_caster_is_under_everything_else(table):
    after = ["declare Hero cast", "initiative Hero 6 Beast 1"]
    server, gm = table(hero(mana=20), beast(), after=after)
    gm.page.get_by_text("Everything else").click()
    gm.click("Cast a spell").fill("#panel", spell="sparks").click("Beast", "checkbox")
    gm.page.locator("#panel summary", has_text="More").click()
    gm.fill("#panel", mana=4, damage=9).click("Cast a spell")
    assert (server["Beast"]["life"], server["Hero"]["stock"]["mana"]) == (51, 16)
