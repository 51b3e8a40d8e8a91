"""The primer's statements about gear, in its order, each as the change that it makes.

Boj, Útok, Obrana and Střelba are in test_numbers, and parries and blocks in test_fight.
"""

import pytest

from souboj.cli.output import Output
from souboj.cli.playing.desk import Desk
from souboj.plus.sheet.gear import WEAPONS
from tests.helpers import PLUS, Game, hound, knight, sheet

NUMBERS = ("fight_number", "attack_number", "base_of_wounds", "defense_number_with_weapon")
BLADE = {"category": "swords", "length": 2, "offensiveness": 3, "wounds": 4, "cover": 3}
BOW = {"category": "bows", "range": 20, "wounds": 4, "maximal_strength": 5}


def numbers(weapon=BLADE, shield=None, armor=None, **keys):
    """A fighter of Sil 4 and Obr 4, a master of all that is held and not of armor or shields."""
    gear = {"weapon": weapon, "shield": shield, "armor": armor}
    gear = {kind: figures for kind, figures in gear.items() if figures}
    body = {"profession": "fighter", "strength": 4, "agility": 4}
    return sheet(
        {**body, "skills": {"swords": 3, "bows": 3}, **{k: f"own {k}" for k in gear}, **keys},
        top={**PLUS, **{f"{k}s": [{"name": f"own {k}", **v}] for k, v in gear.items()}},
    )


def change(before, after):
    return tuple(after[key] - before[key] for key in NUMBERS)


def test_the_four_numbers_are_the_fighters_own_plus_the_weapons():
    assert [numbers()[key] for key in NUMBERS] == [4 + 2, 2 + 3, 5, 2 + 3]
    assert numbers()["defense_number"] == 2


@pytest.mark.parametrize(
    ("figure", "moves"), [("length", 0), ("offensiveness", 1), ("wounds", 2), ("cover", 3)]
)
def test_each_figure_of_a_weapon_raises_one_number(figure, moves):
    better = numbers({**BLADE, figure: BLADE[figure] + 2})
    assert [n > 0 for n in change(numbers(), better)] == [n == moves for n in range(4)]
    assert [better[key] for key in ("fight", "attack", "defense")] == [4, 2, 2]


def test_strength_raises_the_wound_alone():
    assert [n > 0 for n in change(numbers(), numbers(strength=8))] == [False, False, True, False]


@pytest.mark.parametrize("required_strength", [0, 12])
def test_armor_protects_and_has_no_effect_on_the_defense_number(required_strength):
    clad = numbers(armor={"protection": 6, "required_strength": required_strength})
    assert (clad["protection"], clad["defense_number"], change(numbers(), clad)[3]) == (6, 2, 0)


def test_two_hands_need_2_less_strength():
    rows = numbers({**BLADE, "required_strength": 7})["weapons"]
    notes = {row["grip"]: row["notes"] for row in rows}
    assert (notes["main_hand"], notes["two_hands"]) == (
        ["3 strength missing"],
        ["1 strength missing"],
    )


@pytest.mark.parametrize("missing", range(1, 11))
def test_missing_strength_tells_most_on_the_fight_number(missing):
    fight, *others = change(numbers(), numbers({**BLADE, "required_strength": 4 + missing}))
    assert fight < 0
    assert fight <= min(others) <= max(others) <= 0
    assert missing < 5 or max(others) < 0


def test_a_shield_that_is_too_heavy_tells_too():
    light, heavy = (numbers(shield={"cover": 5, "required_strength": n}) for n in (0, 8))
    for key in ("fight_number", "defense_number_with_shield"):
        assert heavy[key] < light[key]


def test_every_ranged_weapon_has_length_0():
    assert {weapon.length for weapon in WEAPONS.values() if weapon.ranged} == {0}
    assert numbers({**BOW, "length": 3})["fight_number"] == 4


def test_restriction_adds_to_the_fight_number_unless_skill_removes_it():
    gear = {"shield": {"restriction": -2}, "armor": {"protection": 1, "restriction": -3}}
    assert change(numbers(), numbers(**gear)) == (-5, 0, 0, 0)
    assert change(numbers(), numbers(**gear, skills={"swords": 3, "armor": 3, "shield": 2}))[0] == 0


def test_strength_past_a_bows_maximum_is_wasted():
    weak, enough, strong = (numbers(BOW, strength=n) for n in (2, 5, 12))
    for key in ("base_of_wounds", "encounter_range"):
        assert weak[key] < enough[key] == strong[key]


def test_a_swarms_sheet_leaves_out_what_it_never_rolls(capsys):
    game = Game(knight(), {"name": "Wasps", "side": "b", "swarm": True}, top=PLUS)
    Desk(game.session, Output(game.session.speaker, json=False)).handle("sheet Wasps")
    text = capsys.readouterr().out.lower()
    assert "wound limit 10" in text
    assert [word for word in ("fight", "attack", "shooting", "speed") if word in text] == []


def test_a_will_of_99_never_feels_pain():
    game = Game(knight(), hound(will=99), top=PLUS).do("damage Hound 12 pain 2")
    assert (game["Hound"]["wounds"], game["Hound"]["pain"]) == (12, 0)
