"""A won fight ends, and leads on to its summary."""

from tests.helpers import hero, orc


def test_one_key_settles_the_dying_and_opens_the_summary(table):
    server, gm = table(hero(), orc(experience=40), after=["initiative", "damage Orc 61 by Hero"])
    assert "The winner: party. Dying: Orc." in gm.text(".banner")
    with gm.page.expect_navigation():
        gm.press("d")
    assert "Hero fighting 60/60 60 0 40" in gm.text("main")
    # From -1, the bleeding of 10, 20 and 30 takes three ends of a round.
    assert (server["Orc"]["status"], server.state["round"], gm.questions) == ("dead", 3, [])


def test_a_character_is_left_to_die_only_after_a_question(table):
    after = ["damage Orc 200", "damage Friend 61"]
    server, gm = table(hero(), hero(name="Friend"), orc(), after=after)
    gm.follow("Let them die")
    assert (len(gm.questions), "Friend" in gm.questions[0]) == (1, True)
    assert server["Friend"]["status"] == "dead"


def test_a_fight_won_over_the_dying_is_not_offered_for_resuming(begun):
    server, gm = begun()
    gm.follow("Start the fight")
    for name, fighter in server.state["fighters"].items():
        if fighter["side"] == "enemies":
            assert server.do(f'damage "{name}" {fighter["life"]}')["fighters"][name]["life"] == 0
    assert "Unfinished" not in gm.follow("Souboj", "link").text()
    assert gm.follow("Start the fight").page.url.endswith("/fights/2")
