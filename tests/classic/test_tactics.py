import pytest

from souboj.classic.events import Attacked, Response
from tests.helpers import Game, beast, hero, orc


@pytest.mark.parametrize(
    ("policy", "targets"),
    [("weakest", "BB"), ("strongest", "CC"), ("first", "AA"), ("spread", "BA")],
)
def test_whom_to_target(policy, targets):
    enemies = [orc(name=name, life=life) for name, life in (("A", 500), ("B", 400), ("C", 600))]
    game = Game(hero(count=2, tactics={"target": policy}), *enemies).do("initiative party 6 orcs 1")
    assert "".join(game.do("auto").last(Attacked).target for _ in range(2)) == targets


@pytest.mark.parametrize(
    ("policy", "life", "parries"),
    [
        ("sparing", 60, [True, False]),
        ("always", 60, [True, True]),
        ("never", 60, [False, False]),
        ("wounded", 60, [False, False]),
        ("wounded", 19, [True, True]),
    ],
)
def test_when_to_parry(policy, life, parries):
    game = Game(hero(count=2), orc(current_life=life, tactics={"parrying": policy})).do(
        "initiative party 6 orcs 1"
    )
    assert [
        game.do("attack Orc =0 vs =9").last(Attacked).response is Response.PARRY for _ in range(2)
    ] == parries


@pytest.mark.parametrize(
    ("when", "life", "potions"),
    [("third", 20, 1), ("third", 19, 0), ("half", 29, 0), ("never", 11, 1)],
)
def test_when_to_drink(when, life, potions):
    game = Game(hero(current_life=life, potions=1, tactics={"drinking": when}), orc()).do(
        "declare Hero drink", "initiative Hero 6 Orc 1", "auto"
    )
    assert game["Hero"]["stock"]["potions"] == potions


def test_the_dying_are_tended_after_the_last_enemy_falls():
    game = Game(hero(potions=1), hero(name="Friend", current_life=0), orc(current_life=-60))
    list(game.session.play_out())
    assert (game["Friend"]["status"], game["Hero"]["stock"]["potions"]) == ("out", 0)


@pytest.mark.parametrize("rules", [{}, {"preset": "book"}, {"system": "basic"}])
def test_only_those_told_to_flee_do(rules):
    for when, status in (("half", "fled"), ("never", "out")):
        foe = orc(attack_number=50, damage_bonus=-999, defense_number=99)
        game = Game(hero(current_life=29, tactics={"fleeing": when}), foe, **rules)
        list(game.session.play_out())
        assert game["Hero"]["status"] == status


def test_a_creature_attacks_with_half_of_its_actions():
    game = Game(hero(life=999), beast()).do("surprise party", "initiative Hero 1 Beast 6", "auto")
    assert len(game.events(Attacked)) == 1


def test_an_archer_draws_a_sidearm_at_close_quarters():
    game = Game(
        hero(weapon="short_bow", spare_weapons=["dagger", "sabre"]), orc(attack_number=-99, life=5)
    )
    list(game.session.play_out())
    assert (game["Hero"]["weapon"], game.state["winner"]) == ("sabre", "party")
