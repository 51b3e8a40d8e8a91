"""Nothing typed is lost: not to a look, an undo, a reload or someone else's tap."""

from tests.helpers import hero, orc

HERO_FIRST = ["initiative Hero 5 Orc 1"]


def test_an_attack_waits_through_whatever_comes_between(table, open_tab):
    server, gm = table(hero(), orc(count=2), after=HERO_FIRST)
    typed = {"Hero attack 1k6+": "6 2", "Orc 2 defense 1k6+": "3"}
    gm.press(2, 6, 2, 3).select("Orc 1").press("Escape")
    assert gm.dice() == typed
    assert gm.select("Orc 1").press(4, "Enter").sees("56/60").dice() == typed

    open_tab(server.player_url).click("Hero").click("Ask me how I defend")
    assert gm.sees("the GM sets").dice() == typed
    gm.page.reload()
    assert gm.sees("Orc 2", ".dice").dice() == typed

    gm.press("Enter")
    assert server["Orc 2"]["life"] == 60 - ((6 + 2 + 5) - (3 + 3 - 1))


def test_dice_go_with_their_attack_and_come_back_with_its_undo(table):
    server, gm = table(hero(attacks_per_round=3), orc(count=2), after=["initiative Hero 6 Orc 1"])
    gm.press(1, 5, 2, "Enter")
    assert (server.state["turn"], list(gm.dice().values())) == ("Hero", [".", "."])
    gm.press("z", 2, "Enter")
    assert (server["Orc 1"]["life"], server["Orc 2"]["life"]) == (60, 60 - ((5 + 5) - (2 + 3 - 1)))


def test_the_round_keeps_its_dice_and_declarations(table):
    server, gm = table(hero(), orc())
    gm.fill(**{"declare.0": "cast"}).page.locator("input.roll").first.click()
    gm.press(4, 2).select("Orc").press("Escape", "p", "goblin", "Enter")
    assert list(gm.dice().values()) == ["4", "2", "."]
    gm.click("Let a round pass").click("Start the round").press("z")
    assert list(gm.dice().values()) == ["4", "2", "."]
    gm.press("Enter")
    assert (server["Hero"]["activity"], server["Orc"]["initiative"]) == ("cast", 2)


def test_a_remedy_makes_enter_heal(table):
    server, gm = table(hero(current_life=30), orc())
    gm.select("Hero").press(3).fill("#card", remedy="spell").press("Enter")
    assert server["Hero"]["life"] == 33
    gm.select("Hero").press(3).fill("#card", remedy="spell").click("Wound", within="#card")
    assert ("A remedy heals" in gm.refusal("remedy"), server["Hero"]["life"]) == (True, 33)
    gm.fill("#card", remedy="").press("Enter")
    assert server["Hero"]["life"] == 30


def test_a_half_copied_character_waits_for_a_look_at_the_rules(begun):
    _, gm = begun()
    gm.follow("Library", "link").fill("#paper", name="Bára", life=24)
    gm.follow("Rules", "link").follow("Library", "link").click("Save", within="#paper")
    assert "Bára life 24" in gm.text("#found")
    assert gm.page.locator("#paper-name").input_value() == ""
