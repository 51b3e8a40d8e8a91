"""The game master's screen, beyond its pace."""

import pytest

from souboj.web.captions import VERBS
from tests.helpers import PLUS, hero, hound, knight, orc


def test_the_rules_refuse_and_the_game_master_overrules(serve, open_tab):
    server = serve(hero(), orc())
    server.do("initiative Hero 5 Orc 1")
    gm = open_tab(server.told["url"]).press("/", "attack Orc Hero 5 vs 1 none", "Enter")
    assert "Do it anyway" in gm.text("#alert")
    assert server["Hero"]["life"] == 60
    gm.click("Do it anyway")
    assert server["Hero"]["life"] == 60 - ((5 + 4) - (1 + 1 - 3) - 1)
    assert gm.text("#alert") == ""


def test_a_mistyped_command_stays_in_the_bar_with_the_nearest_choice(serve, open_tab):
    gm = open_tab(serve(hero(), orc()).told["url"]).press("/", "damage Herro 3", "Enter")
    assert "Hero" in gm.text("#alert")
    assert gm.page.locator("#command").input_value() == "damage Herro 3"


def test_only_what_is_legal_is_offered(serve, open_tab):
    server = serve(hero(weapon="light_crossbow", ammunition=3), orc())
    server.do("declare Hero shoot", "initiative Hero 6 Orc 1")
    gm = open_tab(server.told["url"])
    assert "Cast a spell" not in gm.text("#panel")
    gm.page.get_by_text("Everything else").click()
    assert "Cast a spell" in gm.text("#panel")


def test_the_working_of_an_old_sum_shows_on_demand(serve, open_tab):
    server = serve(hero(), orc())
    server.do("initiative Hero 5 Orc 1", "attack Hero Orc 4 vs 2 none", "next")
    gm = open_tab(server.told["url"])
    assert "roll 4" not in gm.text(".log")
    assert "9 (roll 4 + attack number 5)" in gm.press("t").text(".log")


def test_a_double_click_is_one_command(serve, open_tab):
    server = serve(hero(), orc(count=2))
    version = server.do("initiative Hero 5 Orc 1")["version"]
    gm = open_tab(server.told["url"])
    gm.page.get_by_role("button", name="Next turn").dblclick(delay=60)
    gm.settle()
    assert server.state["version"] == version + 1


def test_another_tab_follows_and_keeps_what_is_being_typed(serve, open_tab):
    server = serve(hero(), orc())
    one, other = open_tab(server.told["url"]), open_tab(server.told["url"])
    other.press("/", "damage Or")
    one.select("Hero").press(7, "Enter")
    other.sees("53/60").press("c 2", "Enter")
    assert server["Orc"]["life"] == 58


def test_a_page_comes_back_by_itself_after_a_crash(serve, open_tab):
    server = serve(hero(), orc())
    server.do("initiative Hero 5 Orc 1", "damage Orc 9")
    gm, phone = open_tab(server.told["url"]), open_tab(server.player_url)
    server.kill()
    gm.page.locator("#offline").wait_for()
    server.start()
    gm.page.locator("#offline").wait_for(state="hidden")
    gm.settle().press("z").sees("60/60", '[data-name="Orc"]')
    phone.sees("unhurt")
    assert server.state["turn"] == "Hero"


def test_a_phone_whose_request_is_lost_on_the_way_can_send_it_again(serve, open_tab):
    server = serve(hero(), orc())
    phone = open_tab(server.player_url)
    phone.page.route("**/play/claims", lambda _never_answered: None, times=1)
    phone.click("Hero")
    phone.sees("does not answer", "#alert")
    phone.click("Hero").sees("I roll my own dice")


def test_a_value_is_set_by_mouse(serve, open_tab):
    server = serve(hero(), orc())
    gm = open_tab(server.told["url"]).select("Hero").click("Set a value")
    gm.fill("#panel", key="weapon").fill("#panel", setting="dagger").click("Set a value")
    assert "dagger" in gm.text('[data-name="Hero"]')


def test_a_name_stays_text(serve, open_tab):
    name = "<script>alert(1)</script>\"'><img src=x>"
    server = serve(hero(name=name), orc(), top={"name": name})
    gm = open_tab(server.told["url"]).press("Enter", "a", "a")
    phone = open_tab(server.player_url).click(name)
    for tab in (gm, phone):
        assert name in tab.text(".order")
        assert tab.page.locator("main script, main img").count() == 0
    assert name in gm.follow("Summary", "link").text("main")


@pytest.mark.parametrize(
    ("fighters", "top"), [((hero(), orc()), None), ((knight(), hound()), PLUS)]
)
def test_the_form_of_every_verb_opens_and_is_read_back(serve, fighters, top):
    server = serve(*fighters, top=top)
    who = server.do("initiative")["turn"]
    for verb in VERBS:
        opened = server.gm.get("/fights/1/table", params={"selected": who, "opened": verb})
        assert opened.status_code == 200
        form = {"verb": verb, "who": who, "version": server.state["version"]}
        assert server.gm.post("/fights/1/commands", data=form).status_code in (200, 422)


def post(server, **form):
    form["version"] = server.state["version"]
    return server.gm.post("/fights/1/commands", data=form, headers={"hx-request": "true"})


def test_a_refusal_in_the_page_names_a_button_and_in_the_api_a_verb(serve):
    server = serve(hero(), orc())
    server.do("initiative Hero 5 Orc 1")
    assert "Close it with “End the round”." in post(server, text="initiative").text
    assert "Close it with “end”." in server.send("initiative").json()["error"]


def test_a_phone_is_not_told_how_to_overrule(serve):
    server = serve(hero(), orc(), running=False)
    phone = server.player()
    phone.post("/play/claims", data={"name": "Hero"})
    refusal = phone.post(
        "/play/commands", data={"verb": "declare", "who": "Hero", "declare": "run"}
    )
    assert "is off" in refusal.text
    assert "overrules" not in refusal.text


def test_a_blank_box_keeps_the_next_roll_in_its_place(serve):
    server = serve(hero(weapon="smallsword"), orc(weapon="smallsword"))
    server.do("initiative Hero 5 Orc 1")
    blow = {"verb": "attack", "who": "Hero", "target": "Orc", "defense": "parry"}
    post(server, **blow, attack_roll=1, defense_roll=5, break_roll=["", "1"], chance=["0", "1"])
    assert (server["Hero"]["weapon"], server["Orc"]["weapon"]) == ("smallsword", "unarmed")


def test_a_caster_out_of_order_is_still_offered_the_own_spells_first(serve, open_tab):
    server = serve(hero(mana=9, spells=["green_bolts"]), orc())
    server.do("initiative Hero 5 Orc 1")
    gm = open_tab(server.told["url"])
    gm.page.get_by_text("Everything else").click()
    assert gm.click("Cast a spell").page.locator("[name=spell]").input_value() == "green_bolts"


def test_the_other_buttons_follow_a_command_and_fit_the_new_turn(table):
    server, gm = table(
        hero(weapon="short bow", loaded=True), orc(), after=["initiative Hero 6 Orc 1"]
    )
    assert ("Aim" in gm.text("#offered-now"), server.state["turn"]) == (True, "Hero")
    gm.press("n")
    assert ("Aim" in gm.text("#offered-now"), server.state["turn"]) == (False, "Orc")
    version = server.state["version"]
    gm.click("Wait", within="#offered-now")
    assert server.state["version"] == version + 1


def test_no_buttons_are_sent_for_a_turn_that_is_over(serve):
    server = serve(hero(), orc())
    address = f"/fights/1/offers?version={server.do('initiative')['version']}"
    assert "Wait" in server.gm.get(address).json()["offered-now"]
    server.do("next")
    assert server.gm.get(address).json() == {}
