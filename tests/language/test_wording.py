"""What the log and the order say of one thing agrees."""

from souboj.forecast.results import Estimate
from souboj.language.speaker import Speaker
from souboj.web.views.charts import Figures
from tests.helpers import PLUS, Game, hero, hound, knight, orc


def test_one_who_is_healed_out_of_dying_does_not_fall():
    game = Game(hero(), orc(), lang="cs").do("damage Hero 61", "heal Hero 2")
    assert game["Hero"]["status"] == "out"
    assert game.log[0].endswith("Hero je mimo boj.")


def test_a_long_spell_has_one_length_in_the_log_and_in_the_order():
    game = Game(hero(mana=9, spells=["heal_heavy"]), orc())
    game.do("declare Hero cast", "initiative Hero 5 Orc 1", "cast Hero heal_heavy")
    notes = game.session.speaker.say(game.session.status_rows()[0]["notes"])
    assert ("So far 1 of 6" in game.log[0], "1/6" in notes) == (True, True)


def test_a_wound_says_what_the_table_was_read_for_and_calls_a_weakness_no_immunity():
    biter = hound(attacks=[{"name": "bite", "attack_number": 5, "base_of_wounds": -6}])
    game = Game(biter, knight(armor=None, immunities={"crush": "double"}), top=PLUS)
    game.do("initiative Hound =9 Knight =1", "attack Hound Knight =30 vs =1 damage 2")
    assert "power −4 by the table" in game.log[0]
    assert "vulnerability ×2" in game.log[0]


def test_a_caster_who_falls_does_not_lose_a_spell_that_has_struck_already():
    game = Game(hero(mana=9, spells=["blue_bolts"]), orc())
    game.do("declare Hero cast", "initiative Hero 3 Orc 1", "cast Hero blue_bolts Orc roll 4")
    assert game.session.fight.fighters["Hero"].task is not None, "one action is still owed"
    game.do("damage Hero 60")
    assert "loses the spell" not in " ".join(game.log)
    assert game.session.fight.fighters["Hero"].task is None


def test_an_interval_ends_in_whole_percents():
    def ends(*chance):
        return [end.split()[0] for end in Figures(Speaker("en")).interval(Estimate(*chance))]

    assert ends(1.0, 0.9996, 1.0) == ["100", "100"]
    assert ends(0.995, 0.992, 0.997) == ["99", "100"]
