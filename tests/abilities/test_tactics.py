"""Tactics use what a fighter has."""

import re

import pytest

from tests.abilities.arena import SAVE, Arena

STRONG = {"damage": 30}


def auto(game):
    return game.start().do("auto")


@pytest.mark.parametrize(
    ("ability", "is_used"),
    [
        (STRONG, True),
        ({"damage": 1}, False),
        ({"damage": 1, "worth": "always"}, True),
        (STRONG | {"worth": "never"}, False),
        (STRONG | {"worth": "half"}, False),
        (STRONG | {"uses": 0}, False),
        (STRONG | {"save": "Int ~ 1"}, False),
        (STRONG | {"under": "held"}, False),
        (STRONG | {"target": "everyone"}, False),  # two enemies do not outweigh a friend
        ({"condition": "held", "save": SAVE}, True),
        ({"attack": 2, "rounds": 3}, True),
        ({"healing": 9}, False),
    ],
    ids=str,
)
def test_an_ability_is_used_if_it_is_worth_more_than_a_blow(arena, ability, is_used):
    assert bool(auto(arena(ability)).fired) == is_used


@pytest.mark.parametrize(
    ("prefers", "target"), [(None, "Elk"), ("strongest", "Rat"), ("first", "Rat")]
)
def test_harm_goes_to_the_usual_target_unless_it_prefers_another(arena, prefers, target):
    game = auto(arena(STRONG | {"prefers": prefers}).do("damage Elk 5"))
    assert game.harm[target] >= 30


def test_an_area_takes_in_all_that_it_reaches(arena):
    game = auto(arena(STRONG | {"range": 20, "radius": 2}, distance=10))
    assert game.harm == {"Rat": 30, "Elk": 30}


def test_what_is_out_of_range_is_not_used(arena):
    assert auto(arena(STRONG | {"range": 5}, distance=10)).fired == []


def test_the_strongest_is_hindered_first_and_nobody_twice(arena):
    game = auto(arena({"condition": "blinded", "worth": "always"}).do("damage Rat 5"))
    assert (game.effects("Rat"), game.effects("Elk")) == ({}, {"blinded": None})
    assert auto(game).effects("Rat") == {"blinded": None}
    assert auto(game).fired == []


def test_one_who_can_hinder_without_end_strikes_every_second_round(arena):
    game = arena({"condition": "blinded", "rounds": 1})
    assert [len(auto(game).fired) for _ in range(4)] == [1, 0, 1, 0]


def test_once(arena):
    game = arena(STRONG | {"worth": "once"})
    assert [len(auto(game).fired) for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(("harm", "left"), [(45, 45), (55, 46)])
def test_one_heals_oneself_below_half(arena, harm, left):
    game = arena({"target": "self", "healing": 9}).do(f"damage Ann {harm}")
    assert auto(game).harm["Ann"] == left


def test_a_fallen_friend_is_healed(arena):
    assert auto(arena({"healing": 40}).do("damage Bob 100")).harm == {"Bob": 60}


def test_a_friend_is_freed(arena):
    assert auto(arena({"ends": "held"}).do("effect Bob held")).effects("Bob") == {}


@pytest.mark.parametrize(
    ("spell", "harm", "told"),
    [
        ("haste", 0, "(haste"),
        ("protoplasm", 0, "target: Rat"),
        ("magic shield", 55, "(magic shield"),
        ("magic shield", 0, "Ann attacks"),
        ("invisibility", 0, "Ann attacks"),
    ],
)
def test_spells_that_do_not_hurt_are_cast_when_they_help(spell, harm, told):
    game = Arena("classic", Ann={"spells": [spell], "mana": 20}).do(f"damage Ann {harm}")
    log = game.public.play_out()
    assert told in next(line for line in log if re.match("Ann (attacks|casts|begins)", line))


@pytest.mark.parametrize(
    ("keys", "is_declared"),
    [
        ({"attack": 2, "defense": -2}, True),
        ({"attack": -2, "defense": 1}, False),
        ({"damage": 5}, False),  # it would only hurt its bearer
    ],
    ids=str,
)
def test_a_bold_stance_is_declared(arena, keys, is_declared):
    game = arena({"when": "declared", **keys})
    assert ("Ann declares: gift" in " ".join(game.public.play_out())) == is_declared


def test_play_goes_on_while_a_poison_runs(arena):
    venom = {"name": "venom", "each_round": {"damage": 2}}
    game = arena({"damage": 5, "delay": 4}, conditions=[venom])
    game.do("!use Ann gift Bob", "effect Ann venom 3", "damage foes 300")
    list(game.session.play_out())
    assert game.harm == {"Ann": 6, "Bob": 5, "Rat": 300, "Elk": 300}


def test_what_may_name_several_targets_gets_them(arena):
    assert auto(arena(STRONG | {"most": 3})).harm == {"Rat": 30, "Elk": 30}
