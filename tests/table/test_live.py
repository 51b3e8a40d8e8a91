"""Which fight the players see, and what they see of it."""

import pytest

from souboj.table.secrecy import public_state
from souboj.web.views.fight.log import public_log
from tests.helpers import PLUS, Game, encounter, hero, hound, knight, orc


@pytest.fixture
def three(table):
    return [table.start(encounter(hero(), orc()), source) for source in "abc"]


def test_players_follow_the_tab_that_is_played_in(table, three):
    session = table.session(three[0], "en")
    table.submit(session, [session.language.parse("initiative", session.fight)], 0)
    assert table.open == three[0]


def test_deleting_another_fight_leaves_the_players_at_theirs(table, three):
    table.fights.touch(three[1])  # as a script in a terminal does
    table.delete(three[0])
    assert table.open == three[2]


def test_fighters_under_one_alias_stay_apart():
    masked = [orc(alias="Shadow"), orc(name="Troll", alias="Shadow"), orc(name="Imp", alias="Hero")]
    known = public_state(Game(hero(), *masked).session)["fighters"]
    assert list(known) == ["Hero", "Shadow", "Shadow (2)", "Hero (2)"]
    assert known["Hero"]["life"] == 60


def test_what_an_enemy_does_to_a_hidden_one_is_not_told():
    game = Game(knight(), hound(), hound(name="Lurker", hidden=True), top=PLUS)
    game.do("damage Lurker 3", "treat Hound Lurker power 5")
    assert "Hound treats" in game.log[0]
    assert public_log(game.session.history, "en") == []
