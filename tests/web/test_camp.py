"""An evening of two fights with a night between, in the browser alone."""

from tests.web.serving import PHONE


def card(name):
    return f'.member[aria-label="{name}"]'


def dial(gm, name, caption):
    return gm.page.locator(card(name)).get_by_label(caption, exact=True)


def turn(gm, name, caption, *keys):
    dial(gm, name, caption).click()
    return gm.press(*keys)


def win(server, gm):
    ours = next(iter(server.state["fighters"].values()))["side"]
    for name, fighter in server.state["fighters"].items():
        if fighter["side"] != ours:
            gm.select(name).press(99, "Enter")
    assert server.state["winner"] == ours


def test_two_classic_fights_with_a_night_between(begun):
    server, gm = begun(lang="cs", edition="DrD")
    gm.follow("Začít boj")
    fresh = server["Radovan"]
    gm.select("Radovan").press(20, "Enter")
    server.do("effect Radovan oslepení", "set Radovan potions 2")
    win(server, gm)

    gm.follow("Souhrn", "link").page.get_by_label("Radovan").fill("hodně")
    gm.click("Přenést do tábora").sees("hodně", "#alert")
    gm.page.get_by_label("Radovan").fill("99999")
    gm.follow("Přenést do tábora").sees("21/41", card("Radovan"))
    gm.sees("Zkušenosti stačí na další úroveň", card("Radovan"))

    gm.click("Použít", within=card("Radovan"))
    assert list(gm.dice()) == ["Radovan léčení 1k6 + 2"]
    gm.press(4, "Enter").sees("27/41", card("Radovan"))
    gm.click("Zrušit: oslepení")
    turn(gm, "Radovan", "životy", 42, "Enter")
    assert "41" in gm.refusal("value")
    gm.press("Backspace", "Backspace", 10, "Tab").sees("10/41", card("Radovan"))
    gm.click("Zpět").sees("27/41", card("Radovan"))
    gm.page.locator(f"{card('Radovan')} summary").click()
    gm.page.locator(f"{card('Radovan')} [name=thing]").click()
    gm.press("lecive lektvary", "Tab", 3, "Enter").sees("léčivé lektvary 1 → 4", "#journal")
    gm.click("Odpočinout si").sees("Odpočinek: 1 noc", "#journal")

    gm.page.reload()
    assert dial(gm, "Radovan", "léčivé lektvary").input_value() == "4"
    night = 2 + 2 * (5 - 1)
    stored = server.nows()["Radovan"]
    assert (stored["life"], stored["left"]) == (27 + night, ["potions 4"])

    gm.follow("Setkání", "link").follow("Začít boj")
    assert server["Radovan"] == fresh | {
        "life": 27 + night,
        "stock": fresh["stock"] | {"potions": 4},
    }
    gm.select("Radovan").press(5, "Enter")
    win(server, gm)
    gm.follow("Souhrn", "link").follow("Přenést do tábora").sees(
        f"{22 + night}/41", card("Radovan")
    )
    assert server.nows()["Radovan"]["experience"] >= stored["experience"] >= 99999
    gm.page.go_back()
    gm.page.reload()
    gm.sees("už je přenesený")


def test_two_fights_of_drd_plus_with_a_night_between(begun):
    server, gm = begun("DrD+")
    gm.follow("Start the fight")
    server.do("damage Jitřenka 4", "damage Jitřenka 9 pain 3")
    assert server["Jitřenka"]["pain"] == -3
    win(server, gm)
    gm.visit(f"{server.root}/camp").sees("Not carried over to the camp yet")
    gm.follow("Summary", "link").follow("Carry over")
    numbers = [dial(gm, "Jitřenka", what) for what in ("fresh wounds", "serious wound", "pain")]
    assert [field.input_value() for field in numbers] == ["4", "9", "-3"]
    assert gm.page.get_by_label("the day was").input_value() == "toilsome"

    gm.page.get_by_label("the day was").select_option("sleep")
    assert list(gm.click("Rest").dice()) == ["Jitřenka healing 2k6+"]
    gm.press(3, 4, "Enter").sees("Jitřenka", "#journal li:first-child")
    gm.page.reload()
    # With toughness 2 and a roll of 7, the table gives 4, and ordinary wounds heal first.
    assert dial(gm, "Jitřenka", "serious wound, treated").input_value() == "9"
    assert server.nows()["Jitřenka"] == {"wounds": {"serious": [{"points": 9, "treated": True}]}}

    gm.follow("Encounters", "link").follow("Start the fight")
    assert (server["Jitřenka"]["wounds"], server["Jitřenka"]["pain"]) == (9, 0)
    server.do("damage Jitřenka 1")
    win(server, gm)
    gm.follow("Summary", "link").follow("Carry over")
    assert dial(gm, "Jitřenka", "fresh wounds").input_value() == "1"


def test_an_older_fight_asks_before_it_overwrites(begun):
    server, gm = begun()
    gm.follow("Start the fight").select("Radovan").press(20, "Enter")
    gm.visit(f"{server.root}/camp")
    turn(gm, "Radovan", "life", 30, "Enter").sees("30/41", card("Radovan"))
    gm.visit(f"{server.root}/fights/1/summary").sees("changed since this fight began")
    gm.follow("Carry over").sees("Radovan keeps the newer state.", "#journal")
    assert server.nows()["Radovan"]["life"] == 30
    gm.click("Undo").visit(f"{server.root}/fights/1/summary")
    gm.click("Radovan", "checkbox").follow("Carry over").sees("21/41", card("Radovan"))


def test_a_fire_holds_up_the_night_unless_the_game_master_rules(begun):
    server, gm = begun()
    gm.follow("Camp", "link").follow("Three Lindens", "link").page.set_viewport_size(PHONE)
    gm.page.get_by_label("A command").click()
    gm.press("effect Radovan burning 1", "Enter").sees("Radovan", "#urgent")
    assert gm.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    gm.click("Rest").sees("Every round still counts", "#alert")
    gm.click("Let time pass").press(6, "Enter").sees("34/41", card("Radovan"))
    assert gm.page.locator("#urgent").count() == 0
    gm.page.get_by_label("A command").click()
    gm.press("effect Radovan burning 1", "Enter").click("Rest").click("Do it anyway")
    gm.sees("Rest: 1 night", "#journal")
    assert "conditions" not in server.nows()["Radovan"]


def test_the_reminder_of_a_fight_is_dismissed(begun):
    server, gm = begun("DrD")
    gm.follow("Start the fight")
    win(server, gm)
    gm.visit(f"{server.root}/camp").sees("Not carried over to the camp yet")
    gm.click("Do not remind me").page.locator("#forgotten").wait_for(state="detached")
    gm.follow("Encounters", "link").sees("Start the fight")
    assert not gm.page.locator("#forgotten").count()
