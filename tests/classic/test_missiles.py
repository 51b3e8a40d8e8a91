import pytest

from souboj.classic.events import Attacked
from tests.helpers import Game, beast, hero, orc, terms


def range_(target=None, *, top=None, archer=None, **rules):
    """A loaded short bow (4/0, 10/20/30 m) is on turn, with four actions."""
    shooter = hero(
        **{"weapon": "short_bow", "loaded": True, "initiative_bonus": 6, **(archer or {})}
    )
    return Game(shooter, target or orc(), top=top, **rules).do("initiative party 6 orcs 1")


def added(game):
    return game.last(Attacked).attack.value - 1 - 4


@pytest.mark.parametrize(
    ("distance", "modifier"), [(2, 1), (10, 1), (11, 0), (20, 0), (21, -1), (30, -1)]
)
def test_range_bands(distance, modifier):
    assert added(range_().do(f"shoot Hero Orc 1 distance {distance}")) == modifier


def test_too_near_and_too_far():
    range_().refuses("shoot Hero Orc distance 1", "at least 2 m").refuses(
        "shoot Hero Orc distance 31", "out of range"
    )


def test_the_distance_defaults_to_the_encounters():
    assert added(range_(top={"distance": 25}).do("shoot Hero Orc 1")) == -1
    assert added(range_(top={"distance": 25}).do("set Orc distance 15", "shoot Hero Orc 1")) == 0


@pytest.mark.parametrize(
    ("size", "rules", "modifier"),
    [
        ("A0", {}, -1),
        ("A0", {"tiny_target_penalty": 2}, -2),
        ("A", {}, 0),
        ("C", {}, 0),
        ("D", {}, 1),
    ],
)
def test_the_targets_size(size, rules, modifier):
    assert added(range_(orc(size=size), **rules).do("shoot Hero Orc 1 distance 15")) == modifier


def test_a_missile_is_never_parried():
    game = range_(orc(shield=True)).do("shoot Hero Orc 1 vs 2 parry cover 3 rear")
    assert terms(game.last(Attacked).defense) == {
        "roll": 2,
        "defense_number": 3,
        "shield": 1,
        "cover": 3,
        "rear": -4,
    }
    assert game["Orc"]["actions_left"] == 2


@pytest.mark.parametrize(
    ("before", "rules", "modifier"),
    [
        ([], {"preset": "book"}, -2),
        (["aim Hero"], {"preset": "book"}, 0),
        (["aim Hero", "aim Hero", "wait Orc"], {"preset": "book"}, 1),
        (["aim Hero", "aim Hero", "wait Orc", "aim Hero"], {"preset": "book"}, 1),
        (
            ["aim Hero", "aim Hero", "wait Orc", "aim Hero"],
            {"preset": "book", "aiming_limit": 3},
            2,
        ),
        (["aim Hero", "aim Hero", "attack Orc Hero =0 vs =9 parry"], {"preset": "book"}, -2),
        (["aim Hero", "damage Hero 1"], {"preset": "book"}, -2),
        ([], {}, 0),
        (["aim Hero"], {}, 1),
    ],
)
def test_aiming(before, rules, modifier):
    assert added(range_(**rules).do(*before, "shoot Hero Orc 1 distance 15")) == modifier


def test_in_the_basic_system_only_the_heavy_crossbow_skips_a_round():
    for weapon, second_round in (("short_bow", True), ("heavy_crossbow", False)):
        game = range_(archer={"weapon": weapon, "loaded": False}, system="basic").do(
            "shoot Hero Orc", "end", "initiative party 6 orcs 1"
        )
        assert ("shoot Hero Orc" in game.session.legal()) is second_round
        assert "shoot Hero Orc" in game.do("end", "initiative party 6 orcs 1").session.legal()


def test_a_thrown_spear_uses_dexterity_and_is_gone():
    game = Game(hero(weapon="spear", dexterity=17), orc()).do(
        "declare Hero shoot", "initiative Hero 6 Orc 1", "shoot Hero Orc 1 distance 8"
    )
    assert (game.last(Attacked).attack.value, game["Hero"]["weapon"]) == (1 + 5 + 3, "unarmed")


@pytest.mark.parametrize(
    ("kind", "attack", "life"),
    [("undead", 9, 60 - 2 - 8), ("undead", 4, 60 - 8), ("undead", 3, 60), ("monster", 9, 60 - 2)],
)
def test_holy_water_ignores_armor_and_its_glass_does_not(kind, attack, life):
    target = beast(kind=kind, dexterity=13, defense_number=5)
    game = range_(target, archer={"holy_water": 1}).do(
        f"throw Hero Beast holy water ={attack} vs 2 damage 7"
    )
    assert game["Beast"]["life"] == life
    game.refuses("throw Hero Beast holy water", "none left")


def test_oil_coats_for_six_rounds_and_burns_for_two():
    game = range_(ask=True).refuses("ignite Orc", "not covered").do("throw Hero Orc oil =4 vs 2")
    assert (game["Orc"]["life"], game.effects("Orc")) == (60, {"oiled": 6})
    game.do("ignite Orc", "set Orc dice typed", "end", "3", "end", "5", "end")
    assert (game["Orc"]["life"], game.effects("Orc")) == (60 - 4 - 6, {})


def test_cold_waters_quench_ordinary_fire():
    assert range_().do("effect Orc cold waters", "effect Orc burning 2", "end")["Orc"]["life"] == 60


def test_a_torch_lights_the_oil():
    game = Game(hero(weapon="torch"), orc()).do(
        "effect Orc oiled 6", "initiative Hero 6 Orc 1", "attack Hero Orc =9 vs =1"
    )
    assert game.effects("Orc") == {"burning": 2}
