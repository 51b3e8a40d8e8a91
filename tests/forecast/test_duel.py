"""The exact duel agrees with icepool, and the simulator with the exact duel."""

from math import sqrt

import pytest

import souboj
from benchmarks.icepool_duel import Duelist, duel
from tests.helpers import PLUS, beast, encounter, hero, hound, knight, orc

FIGHTS = 100_000
CLAWS = [
    {"name": "claw", "attack_number": 2},
    {"name": "bite", "attack_number": 6, "damage_bonus": 2},
]


def test_a_duel_equals_icepool():
    ours = souboj.duel(encounter(hero(life=13), orc(life=11), system="basic"), "Hero", "Orc")
    one, other = Duelist(13, 5, 0, 1, out_at=2, penalty=-2), Duelist(11, 4, -1, 2, 1, -2)
    theirs = duel(one, other, depth=14, rounds=22)
    assert ours["exact"]
    assert (*ours["wins"].values(), ours["draw"]) == pytest.approx(theirs, abs=1e-10)


@pytest.mark.parametrize(
    ("one", "other", "rules"),
    [
        (hero(life=30), orc(life=28), {}),
        (hero(life=20, attacks_per_round="3/2"), orc(life=30, attacks_per_round=3), {}),
        (hero(life=30, attacks_per_round=2), orc(life=40, tactics={"parrying": "wounded"}), {}),
        (hero(life=30, attacks_per_round="1/2"), orc(life=9, tactics={"parrying": "never"}), {}),
        (hero(life=25, first_strike="never"), orc(life=25, first_strike="never"), {}),
        (hero(life=25, current_life=7), orc(life=12, first_strike="always"), {"tie_hits": True}),
        (hero(life=30, damage_bonus=-4), orc(life=10, constitution=4), {"wound_penalties": False}),
        (hero(life=30), beast(life=25, attacks=CLAWS, attacks_per_round="3/2", size="C"), {}),
        (hero(life=12), beast(life=None, viability="2+1"), {"natural_parry": True}),
        (hero(life=30), beast(life=12, kind="undead", vulnerability="B 1/2"), {}),
        (hero(life=30, weapon="plain_staff"), orc(life=20), {"weapon_breaking": False}),
        pytest.param(
            hero(life=90, attack_number=0),
            orc(life=60, defense_number=7, attack_number=0),
            {},
            marks=pytest.mark.slow,  # many last until the draw
        ),
    ],
)
@pytest.mark.usefixtures("compiled_classic")
def test_the_simulator_agrees_with_the_exact_duel(one, other, rules):
    fight = encounter(one, other, system="basic", **rules)
    exact = souboj.duel(fight, one["name"], other["name"])
    played = souboj.simulate(fight, FIGHTS, seed=1)
    assert exact["exact"]
    pairs = [
        *zip(exact["wins"].values(), played["wins"].values(), strict=True),
        (exact["draw"], played["draw"]),
        *((chance, played["rounds"].get(n, 0)) for n, chance in exact["rounds"].items()),
    ]
    for chance, share in pairs:
        assert abs(share - chance) < 4.5 * sqrt(abs(chance * (1 - chance)) / FIGHTS) + 2 / FIGHTS


def test_two_who_cannot_hurt_each_other_draw():
    ghosts = beast(name="A", vulnerability="A"), beast(name="B", vulnerability="A")
    result = souboj.duel(encounter(*ghosts, system="basic"), "A", "B")
    assert (result["draw"], result["rounds"]) == (pytest.approx(1), {"200": pytest.approx(1)})


@pytest.mark.parametrize(
    ("fight", "why"),
    [
        (encounter(hero(), orc()), "basic system"),
        (encounter(knight(), hound(), top=PLUS), "basic system"),
        (encounter(hero(weapon="smallsword"), orc(), system="basic"), "smallsword (Hero)"),
        (encounter(hero(potions=1), orc(), system="basic"), "potions (Hero)"),
        (encounter(hero(), beast(morale=7), system="basic"), "flight (Beast)"),
        (encounter(hero(life=301), orc(), system="basic"), "values of life (Hero)"),
        (encounter(hero(), beast(life=None, viability="1k6+"), system="basic"), "life (Beast)"),
    ],
)
def test_any_other_duel_is_simulated_and_says_so(fight, why):
    names = [profile.name for profile in fight.profiles]
    result = souboj.duel(fight, *names, n=10, seed=1, lang="en")
    assert (result["exact"], result["fights"], list(result["wins"])) == (False, 10, names)
    assert why in result["notes"][0]
