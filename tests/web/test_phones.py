"""Players at their phones, with real dice."""

import random
import re

import pytest

from tests import lore
from tests.helpers import PLUS, beast, hero, hound, knight, orc
from tests.web.serving import PHONE
from tests.web.test_accessibility import check
from tests.web.test_map import pixel

FIELD = {"map": {"width": 12, "height": 8}}
HERO_FIRST = "initiative Hero 6 orcs 1"
_BUZZES = "navigator.vibrate = () => (window.buzzes = 1 + (window.buzzes ?? 0))"


@pytest.fixture
def sit(open_tab):
    def claim(server, name, lang="en"):
        phone = open_tab(server.player_url, lang, PHONE, has_touch=True, is_mobile=True)
        phone.page.evaluate(f"() => {{ {_BUZZES} }}")
        return phone.click(name)

    return claim


def throw(phone, *faces):
    for face in faces:
        phone.page.locator(f'.pad [data-pips="{face}"]').tap()
    return phone


def tap_hex(phone, at):
    phone.page.locator("#hexes").scroll_into_view_if_needed()
    phone.page.touchscreen.tap(*pixel(phone, at))
    return phone.settle()


def is_in_sight(tab, selector):
    box = tab.page.locator(selector).bounding_box()
    return 0 <= box["y"] <= box["y"] + box["height"] <= tab.page.viewport_size["height"]


def caught_up(tab, version):
    tab.page.locator(f'#version[value="{version}"]').wait_for(state="attached")
    return tab.settle()


def throw_all(phone, dice):
    """As many as the boxes ask for, those that a six calls for included."""
    while phone.page.locator("form:has(.pad) .faces .empty").count():
        throw(phone, dice.randint(1, 6))
    return phone


def sides_standing(state):
    fighters = state["fighters"].values()
    return {f["side"] for f in fighters if f["status"] == "fighting"}


PARTIES = {
    "classic": (hero(name="Ann"), hero(name="Bob"), orc(count=2, life=20), None),
    "plus": (knight(name="Ann"), knight(name="Bob"), hound(count=2), PLUS),
}


@pytest.mark.parametrize("way", ["serve", "serve_afar"])
@pytest.mark.parametrize("edition", PARTIES)
def test_two_phones_play_a_whole_fight(request, open_tab, sit, edition, way):
    """The game master starts rounds and moves the monsters, and does nothing else."""
    *fighters, top = PARTIES[edition]
    server, dice = request.getfixturevalue(way)(*fighters, top=top), random.Random(1)
    phones = {name: sit(server, name) for name in ("Ann", "Bob")}
    assert phones["Ann"].page.url.startswith("https" if way == "serve_afar" else "http:")
    gm, attacks = open_tab(server.told["url"]), dict.fromkeys(phones, 0)
    while len(sides_standing(state := server.state)) > 1:
        asked = next(iter(state["questions"]), None)
        who = asked["who"] if asked else state["turn"]
        tab = caught_up(phones.get(who, gm), state["version"])
        if asked and asked["options"]:
            tab.click(asked["options"][0], within="#asked")
        elif asked:
            throw_all(tab, dice).click("Answer", within="#asked")
        elif who in phones and tab.page.locator("#turn .marks").count():
            tab.sees("Your turn!").page.locator("#turn .marks input").first.tap()
            throw_all(tab.settle(), dice).click("Attack now")
            attacks[who] += 1
        elif who in phones:
            tab.click("End the turn")
        elif who:
            gm.click("Let tactics play")
        else:
            for name in (
                name for name in phones if state["fighters"][name]["status"] == "fighting"
            ):
                caught_up(phones[name], server.state["version"]).click("Declare").sees("✓", "form")
                gm.sees(f"{name} ✓")
            gm.click("Start the round")
        assert server.state["version"] > state["version"], tab.text("#alert")

    assert min(attacks.values()) > 0
    for phone in phones.values():
        shown = caught_up(phone, state["version"]).page.locator(".order .fighter.fighting")
        assert shown.count() == sum(f["status"] == "fighting" for f in state["fighters"].values())
        assert phone.page.evaluate("buzzes") > 0


def test_an_attack_is_a_target_a_die_and_one_tap(serve, sit, open_tab):
    server = serve(hero(), orc(count=2, dice="typed", tactics={"parrying": "never"}))
    phone = sit(server, "Hero")
    server.do("initiative Hero =30 orcs 1")
    check(phone.sees("Your turn!"))
    before = phone.inputs
    throw(phone.click("Orc 2", "radio"), 4)
    assert (phone.dice(), is_in_sight(phone, "#turn .go")) == ({"Hero attack 1k6+": "4"}, True)
    phone.click("Attack now")
    assert phone.inputs - before == 3
    server.do("2")
    assert server["Orc 2"]["life"] == 60 - ((4 + 5) - (2 + 3 - 3))

    throw(phone.sees("A hit for 7"), 6).click("Attack now").sees("Roll again!")
    throw(phone, 5, "", 1).click("Attack now")
    server.do("2")
    assert server["Orc 2"]["life"] == 53 - ((6 + 1 + 5) - (2 + 3 - 3))
    open_tab(server.told["url"]).click("Undo").sees("53/60")
    assert phone.sees("Your turn!").dice() == {"Hero attack 1k6+": "."}


def test_a_spell_asks_for_its_dice_and_the_sheet_counts_the_mana(serve, sit):
    server = serve(hero(mana=9, spells=["blue_bolts"], abilities=["web"]), orc(), top=lore.CLASSIC)
    phone = sit(server, "Hero").fill(declare="cast").click("Declare")
    server.do(HERO_FIRST)
    assert "2 of 2 left" in phone.sees("blue bolts", "#turn").text("#turn")
    check(phone.click("blue bolts").fill("#turn", power=99))
    phone.click("Cast a spell").sees("needs 199 mana and has 9", "#alert")
    phone.fill("#turn", power=2).click("Cast a spell").sees("blue bolts ×2", "#asked")
    throw(phone, 3, 3).click("Answer", within="#asked")
    assert (server["Orc"]["life"], server["Hero"]["stock"]["mana"]) == (54, 4)
    phone.page.get_by_text("Sheet, spells and supplies").tap()
    phone.sees("Web (2 of 2 left)", "#own-1").sees("mana 4", ".order")


def test_a_player_waits_changes_activity_and_drinks(serve, sit):
    server = serve(hero(current_life=20, potions=1), orc())
    phone = sit(server, "Hero")
    server.do("initiative Hero =30 Orc 1")
    phone.click("Wait").page.get_by_text("Change activity").tap()
    phone.click("drink", within=".others details[open]")
    assert server["Hero"]["activity"] == "drink"
    server.do("end", "declare Hero drink", "initiative Hero =30 Orc 1")
    phone.sees("Round 2", ".bar").click("Drink a potion (healing)", within="#turn")
    while not server.state["questions"]:
        if server.state["turn"] == "Orc":
            server.do("next")
        else:
            caught_up(phone, server.state["version"]).click("Go on")
    assert list(phone.sees("Hero drinks a potion", "#asked").dice()) == ["Hero healing 1k6 + 2"]
    throw(phone, 3).click("Answer", within="#asked")
    assert (server["Hero"]["stock"]["potions"], server["Hero"]["life"]) == (0, 20 + 3 + 2)


def test_without_a_map_a_player_is_offered_only_those_within_reach(serve, sit):
    server = serve(hero(), orc(), orc(name="Archer"), top={"distance": 3})
    phone = sit(server, "Hero")
    server.do("initiative Hero =30 orcs 1", "!run Archer 9 away")
    phone.sees("Orc is 3 m away. Move closer first.", "#turn")
    assert phone.page.locator("#turn .marks").count() == 0
    phone.page.get_by_text("Step…", exact=True).tap()
    phone.click("toward: Archer (12 m)")
    assert phone.sees("Orc", "#turn .marks").text("#turn .marks") == "Orc unhurt · 2 m"


@pytest.mark.parametrize("unseen", ["set Lurker hidden yes", "effect Lurker invisible"])
def test_a_declaration_is_made_knowing_how_far_the_enemy_in_sight_is(serve, unseen):
    server = serve(hero(), orc(), orc(name="Lurker"), top={"distance": 30})
    server.do("!run Lurker 20", unseen)
    phone = server.player()
    phone.post(f"{server.api}/claims", json={"name": "Hero"})
    assert "The nearest enemy is 30 m away." in phone.get("/play").text


def test_the_keys_fit_the_die(serve, sit):
    server = serve(hero(), orc())
    phone = sit(server, "Hero")
    server.do("save Hero Odl ~ 8")
    throw(phone.sees("saving throw"), 0).click("Answer", within="#asked").sees("saves with 10")


def test_a_player_walks_aims_and_picks_a_target_on_the_map(serve, sit):
    boom = {"name": "boom", "target": "everyone", "range": 20, "radius": 1, "damage": "5"}
    own = hero(at=[1, 3], facing=0, abilities=[boom])
    server = serve(own, orc(at=[3, 3]), orc(name="Imp", at=[7, 3]), top=FIELD)
    phone = sit(server, "Hero")
    server.do("initiative Hero =30 orcs 1")
    tap_hex(phone.sees("Your turn!"), (2, 3))
    check(phone)
    assert server["Hero"]["at"] == [1, 3]
    phone.click("Go", within=".going")
    assert server["Hero"]["at"] == [2, 3]

    tap_hex(phone.click("boom"), (7, 4)).sees("It catches: Imp.").click("Use an ability")
    assert (server["Orc"]["life"], server["Imp"]["life"]) == (60, 55)
    server.do("undo", "place Imp 2,4")
    phone.sees("Imp", "#turn")
    throw(tap_hex(phone, (2, 4)), 5).click("Attack now").sees("and Imp", "#board-log")


def test_a_question_comes_into_view_stays_there_and_says_what_it_is_for(serve, sit):
    server = serve(hero(), hero(name="Friend", count=9), beast())
    phone = sit(server, "Hero")
    server.do("initiative party 1 Beast 6")
    phone.sees("On turn: Beast").page.evaluate("scrollTo(0, 9999); buzzes = 0")
    server.do("attack Beast Hero")
    phone.sees("Attacking: Beast (bite) Target: Hero", "#asked")
    assert (is_in_sight(phone, "#asked"), phone.page.evaluate("buzzes")) == (True, 1)
    assert phone.page.title().startswith("Answer!")
    phone.click("parry").sees("Attacking: Beast (bite)", "#asked").page.evaluate("scrollTo(0, 400)")
    assert phone.page.evaluate("scrollY") == 400
    assert is_in_sight(phone, "#asked")


def test_the_wounds_die_is_asked_for_with_the_blow_that_it_is_for(serve, sit):
    server = serve(knight(), hound(), top=PLUS)
    phone = sit(server, "Knight")
    server.do("initiative Knight 11 Hound 3", "modifier Hound defense -50")
    throw(phone.sees("Your turn!"), 4, 4).click("Attack now")
    phone.sees("Knight attacks (long sword) and Hound", "#asked")
    assert list(phone.dice()) == ["Knight damage 1k6"]


@pytest.mark.parametrize(
    ("fighters", "top", "other", "key", "usual"),
    [
        ((hero(name="Ann"), orc()), None, "flee", "activity", "melee"),
        ((knight(name="Ann"), hound()), PLUS, "headless_attack", "actions", ["attack"]),
    ],
)
def test_after_the_last_turn_a_phone_goes_back_to_the_usual(
    serve, sit, open_tab, fighters, top, other, key, usual
):
    server = serve(*fighters, top=top)
    phone, gm = sit(server, "Ann"), open_tab(server.told["url"])
    phone.fill(declare=other).click("Declare")
    server.do("initiative Ann 5")
    while server.state["turn"]:
        server.do("next")
    gm.sees("Waiting for a phone: Ann")
    assert phone.sees("Declare!").page.locator("[name=declare]").first.input_value() == other
    phone.fill(declare="").click("Declare")
    assert "Waiting" not in gm.sees("Ann ✓").text("#panel")
    gm.click("Start the round")
    assert (server["Ann"][key], server.state["questions"][0]["who"]) == (usual, "Ann")


def test_a_form_that_is_a_moment_old_does_not_undo_a_players_declaration(serve):
    server = serve(hero(), orc())
    player = server.player()
    player.post(f"{server.api}/claims", json={"name": "Hero"})
    server.do("declare Hero flee", "initiative Hero 5")
    while server.state["turn"]:
        server.do("next")
    shown = re.findall(r'name="(shown.0)" value="(\w+)"', server.gm.get("/fights/1/table").text)
    form = {"verb": "round", "declare.0": "flee", "version": server.state["version"], **dict(shown)}
    assert server.send("declare Hero drink", player).status_code == 200
    server.gm.post("/fights/1/commands", data=form)
    assert server["Hero"]["activity"] == "drink"


def test_the_game_master_sees_who_is_there_and_can_take_the_turns_back(serve, sit, open_tab):
    server = serve(hero(), orc())
    phone, gm = sit(server, "Hero"), open_tab(server.told["url"])
    server.do(HERO_FIRST)
    gm.sees("Waiting for a phone: Hero").sees("on a phone", ".order")
    gm.click("Players take their own turns")
    assert "Attack now" not in phone.sees("Say what you do").text()
    assert server.send("attack Orc 5", server.player()).status_code == 403
    gm.click("Players take their own turns")
    phone.sees("Attack now").page.goto("about:blank")
    gm.sees("Waiting for a phone: Hero (not connected)").sees("phone not connected", ".order")


def test_the_players_page_shows_phones_as_they_come_and_go(serve, sit, open_tab):
    server = serve(hero(), orc())
    gm = open_tab(server.told["url"]).visit(f"{server.root}/share")
    phone = sit(server, "Hero")
    gm.sees("on a phone", "#live li")
    phone.page.close()
    gm.sees("phone not connected", "#live li").follow("Release")
    assert gm.text("#live") == ""


def test_a_look_at_an_older_fight_leaves_the_phones_where_they_are(begun):
    server, gm = begun()
    for nth in (0, 1):
        gm.visit(server.root).page.get_by_role("button", name="Start the fight").nth(nth).click()
        gm.page.wait_for_url(f"**/fights/{nth + 1}")
    newer = list(server.player().get(server.api).json()["fighters"])
    gm.visit(f"{server.root}/fights/1").sees("Players see another fight")
    server.kill()
    server.start()
    assert server.told["api"].endswith("/2")
    assert list(server.player().get("/api/fights/open").json()["fighters"]) == newer
    assert "Players see" not in gm.click("Show it to them").text("#panel")
    assert list(server.player().get("/api/fights/open").json()["fighters"]) != newer


def test_a_hidden_character_plays_on_from_its_phone(serve, sit):
    server = serve(hero(), hero(name="Friend"), orc())
    phone, other = sit(server, "Hero"), sit(server, "Friend")
    server.do("set Hero hidden yes", "initiative Hero 6 Friend 2 Orc 1")
    throw(phone.sees("Your turn!"), 5).click("Attack now").sees("Hero attacks", "#board-log")
    assert "Hero" not in other.sees("Someone attacks").text()


def test_the_televisions_order_follows_the_turn(serve, open_tab):
    server = serve(hero(), orc(count=30))
    server.do(HERO_FIRST)
    screen = open_tab(server.player_url.replace("/play", "/play/tv"))
    server.do(*["next"] * 25)
    screen.sees(f"On turn: {server.state['turn']}")
    assert is_in_sight(screen, ".on-turn")


def test_a_swipe_on_the_map_scrolls_the_page(serve, sit):
    phone = sit(serve(hero(), hero(name="Friend", count=9), orc(), top=FIELD), "Hero")
    box, tools = phone.page.locator("#hexes").bounding_box(), phone.page.context.new_cdp_session
    finger, x, low = tools(phone.page), box["x"] + 150, box["y"] + box["height"] - 60
    for step, kind in enumerate(("touchStart", *["touchMove"] * 8)):
        point = {"x": x, "y": low - 20 * step}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.page.wait_for_function("() => scrollY > 50")


def test_a_player_is_told_what_a_finta_needs_and_how_many_potions_are_left(serve, sit):
    finta = {"name": "Trip", "when": "declared", "advantage": 2, "attack": 1}
    potion = {"name": "Balm", "consumed": True, "uses": 1, "target": "self", "healing_power": 3}
    server = serve(knight(abilities=[finta, potion], now={"left": ["Balm 3"]}), hound(), top=PLUS)
    phone = sit(server, "Knight")
    server.do("use Knight Trip", "initiative Knight =10 Hound =9")
    phone.sees("Trip needs an advantage of 2 over the target.", "#turn").sees("Balm 3 left")
    phone.sees("the GM enters its effect", ".others").click("End the turn")
    server.do("attack Hound Knight")
    phone.sees("parry with the weapon", "#asked")


def test_a_phone_stops_calling_once_the_last_enemy_is_down(serve, sit):
    server = serve(hero(), orc())
    phone = sit(server, "Hero")
    server.do("initiative Hero 6 Orc 1")
    phone.sees("Your turn!", "header")
    server.do("damage Orc 500")
    assert phone.sees("No enemy stands", "header").page.locator(".calling").count() == 0


def test_one_tap_brings_a_player_to_an_enemy_out_of_reach(serve, sit):
    server = serve(knight(), hound(), top=PLUS | {"distance": 3})
    phone = sit(server, "Knight")
    server.do("initiative Knight =10 Hound =9")
    phone.sees("Hound is 3 m away.", "#turn").click("Step toward the enemy", within="#turn")
    phone.sees("Hound", "#turn .marks")


def test_the_characters_keep_their_places_while_others_choose(serve, sit, open_tab):
    names = ("Friend", "Third")
    server = serve(hero(), *(hero(name=name) for name in names), orc())
    waiting = open_tab(server.player_url, viewport=PHONE, has_touch=True, is_mobile=True)
    aimed_at = waiting.page.get_by_role("button", name="Friend").bounding_box()
    sit(server, "Hero")
    waiting.page.get_by_role("button", name="Hero", disabled=True).wait_for()
    waiting.page.touchscreen.tap(aimed_at["x"] + 9, aimed_at["y"] + 9)
    waiting.sees("Friend: declaration")
    claims = (server.player().post(f"{server.api}/claims", json={"name": n}) for n in names)
    assert [claim.status_code for claim in claims] == [403, 200]
