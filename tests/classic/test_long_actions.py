"""Spells, potions and changes of weapon that span turns, rounds and simultaneous blows."""

import pytest

from souboj.classic.events import Attacked
from tests.helpers import Game, hero, orc


def mage(*before, rolls="Hero 6 Orc 1", keys=None, **rules):
    fighter = hero(mana=50, spare_weapons=["dagger", "sabre"], **(keys or {}))
    return Game(fighter, orc(), **rules).do(*before, f"initiative {rolls}")


def test_an_impossible_die_is_refused_when_typed_and_not_when_needed():
    mage("declare Hero drink", preset="book").refuses("drink Hero healing 9", "cannot show 9")
    mage("declare Hero cast").refuses("cast Hero heal heavy wounds roll 99", "cannot show 99")


def test_only_the_same_command_continues_a_task():
    game = mage("declare Hero other").do("equip Hero dagger", "next")
    assert (
        game.refuses("equip Hero sabre", "in the middle").do("equip Hero dagger")["Hero"]["weapon"]
        == "dagger"
    )
    game = mage("declare Hero cast", rolls="Hero 5 Orc 1").do("cast Hero blue bolts Orc", "next")
    game.refuses("cast Hero blue bolts Orc", "in the middle")


def test_an_action_of_another_activity_abandons_the_spell():
    game = mage("declare Hero cast", keys={"initiative_bonus": 12}).do(
        "cast Hero heal heavy wounds", "next"
    )
    assert game.do("attack Hero Orc")["Hero"]["actions_left"] == 1
    assert game["Hero"]["stock"]["mana"] == 45


def test_a_declaration_holds_over_an_unfinished_task():
    game = mage("declare Hero cast", rolls="Hero 5 Orc 1").do(
        "cast Hero blue bolts Orc", "end", "declare Hero melee", "initiative Hero 6 Orc 1"
    )
    assert game["Hero"]["initiative"] == 6
    assert game.do("next", "next", "attack Hero Orc")["Hero"]["actions_left"] == 0


def test_by_the_book_a_long_action_counts_whole_against_the_declaration():
    game = mage(rolls="Hero 4 Orc 1", keys={"attacks_per_round": 2}, preset="book").do(
        "attack Hero Orc"
    )
    game.refuses("cast Hero heal light wounds", "half").do("equip Hero dagger")


def test_haste_on_oneself_works_before_the_last_action_of_casting():
    assert mage("declare Hero cast").do("cast Hero haste")["Hero"]["actions_left"] == 3 * 2 - 1


@pytest.mark.parametrize(
    ("declared", "deed", "blow", "expected"),
    [
        (
            "drink",
            "drink Hero healing 6",
            "attack Orc Hero =15 vs =5",
            {"life": 8 + 8 - 9, "status": "fighting"},
        ),
        ("cast", "cast Hero forced dance Orc resist 1", "attack Orc Hero =7 vs =5", {"life": 7}),
        (
            "cast",
            "cast Hero heal light wounds",
            "attack Orc Hero =7 vs =5",
            {"life": 7, "activity": "melee"},
        ),
    ],
)
def test_a_tie_does_not_depend_on_the_order_of_typing(declared, deed, blow, expected):
    for order in ((deed, blow), (blow, deed)):
        game = mage(
            f"declare Hero {declared}",
            rolls="party 3 orcs 3",
            keys={"life": 20, "current_life": 8},
            system="basic",
            preset="book",
        )
        game.do(*order, "end", "initiative")
        assert {key: game["Hero"][key] for key in expected} == expected


def test_two_slow_weapons_strike_at_once():
    game = Game(hero(weapon="halberd"), orc(weapon="halberd"), system="basic").do(
        "initiative party 6 orcs 1"
    )
    assert (
        game.do("attack Hero Orc =99 vs =0", "attack Orc Hero =1 vs =0")["Hero"]["life"] == 60 - 7
    )


@pytest.mark.parametrize("between", [["attack Orc Hero parry", "end"], ["end", "end"]])
def test_a_feint_is_lost_unless_the_attack_comes_next(between):
    game = mage().do("feint Hero Orc", *between, "initiative Hero 6 Orc 1")
    game.refuses("attack Hero Orc 3+4", "cannot show")


def test_an_attack_from_afar_is_taken_as_meant_and_the_log_says_so():
    game = mage(top={"distance": 24}).do("attack Hero Orc")
    assert ("24 m away" in game.log[0], len(game.events(Attacked))) == (True, 1)
