"""A fighter's name may change in mid-fight, and everything that named it follows."""

from tests.helpers import PLUS, Game, hero, hound, knight, orc


def test_the_turn_the_order_and_the_reckoning_follow():
    game = Game(hero(), orc(count=2, experience=30)).do("initiative Hero 6 orcs 3")
    game.do("damage Orc 2 70 by Hero", "set Hero name Mu", "set Orc 1 name Chief")
    assert (list(game.state["fighters"]), game.turn) == (["Mu", "Chief", "Orc 2"], "Mu")
    assert (game.summary("Mu")["dealt"], game.summary("Mu")["experience"]) == (60, 30)
    assert game.do("next").turn == "Chief"
    assert list(game.do("undo", "undo", "undo").state["fighters"]) == ["Hero", "Orc 1", "Orc 2"]


def test_a_spell_that_has_begun_still_finds_its_target():
    healer = hero(mana=9, spells=["heal_light"])
    game = Game(healer, hero(name="Friend", current_life=10), orc(), system="basic")
    start = "declare Hero cast", "initiative party 6 orcs 1", "!cast Hero heal_light Friend roll 4"
    game.do(*start, "set Friend name Bára", "end", "!continue Hero", "!continue Hero")
    assert game["Bára"]["life"] == 10 + 4 + 1


def test_no_name_is_given_out_twice():
    game = Game(knight(), hound(count=2), top=PLUS).do("set Hound 1 name Rex", "remove Hound 2")
    for taken in ("rex", "Hound 1", "Hound 2"):
        game.refuses(f"set Knight name {taken}", "is or was called")
    assert list(game.do("add Hound").state["fighters"]) == ["Knight", "Rex", "Hound 3"]
    assert "Hound 1" in game.do("set Rex name Hound 1").state["fighters"]
