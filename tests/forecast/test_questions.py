"""Balancing an encounter, and comparing gear."""

import pytest

import souboj
from tests.helpers import PLUS, beast, encounter, hero, hound, knight, orc

compiled = pytest.mark.usefixtures("compiled_classic")


def against_orcs(count):
    return encounter(hero(count=3, life=30, armor="chain"), orc(count=count, life=10))


@compiled
@pytest.mark.parametrize(
    ("goal", "holds"),
    [
        ({}, lambda run: run["wins"]["party"] >= 0.9),
        ({"win": 0.3}, lambda run: run["wins"]["party"] >= 0.3),
        ({"death": 0.05}, lambda run: run["party_death"] < 0.05),
    ],
)
def test_balance_finds_what_counting_up_finds(goal, holds):
    runs = (souboj.simulate(against_orcs(count), 20_000, seed=2) for count in range(1, 99))
    most = next(count for count, run in enumerate(runs) if not holds(run))
    assert souboj.balance(against_orcs(1), "orc", seed=1, **goal)["count"] == most > 1


def test_a_party_that_is_knocked_out_does_not_count_as_safe():
    fight = encounter(knight(armor=None, shield=None), hound(count=6), top=PLUS)
    overrun = souboj.simulate(fight, 100, seed=1)
    assert (overrun["wins"]["party"] < 0.1, overrun["party_death"] < 0.2) == (True, True)
    assert souboj.balance(fight, "Hound", death=0.2, n=100, seed=1)["count"] < 6


@compiled
def test_balance_says_when_one_is_too_many_and_when_there_is_no_more_room():
    assert souboj.balance(encounter(hero(life=5), orc()), "Orc", seed=1)["count"] == 0
    ghosts = encounter(beast(side="party", vulnerability="A", count=495), orc(life=1))
    result = souboj.balance(ghosts, "Orc", n=5, seed=1)
    assert (result["count"], result["capped"]) == (5, True)


@pytest.mark.parametrize(("name", "goal"), [("Hero", {}), ("Orc", {"win": 90}), ("Ork", {})])
def test_what_cannot_be_balanced(name, goal):
    with pytest.raises(souboj.InputError):
        souboj.balance(against_orcs(1), name, **goal)


@compiled
def test_classic_gear_is_what_the_profession_may_use_and_better_armor_ranks_higher():
    thief = hero(profession="thief", weapon="dagger", life=20)
    fight = encounter(thief, orc(life=12), system="basic", extra_weapons=False)
    gear = souboj.compare(fight, "Hero", "Orc", n=4_000, seed=1)["gear"]
    weapons = {row["id"]: row for row in gear["weapon"]}
    assert [row["id"] for row in gear["armor"]] == ["leather", "padded", "none"]
    assert "short_sword" in weapons
    assert weapons.keys().isdisjoint({"halberd", "smallsword", "short_bow"})
    assert [name for name, row in weapons.items() if row["current"]] == ["dagger"]

    with_sword = encounter({**thief, "weapon": "short_sword"}, orc(life=12), system="basic")
    exact = souboj.duel(with_sword, "Hero", "Orc")["wins"]["Hero"]
    assert weapons["short_sword"]["win"] == pytest.approx(exact, abs=0.03)


@compiled
def test_a_number_copied_from_paper_stays_with_the_old_weapon():
    fight = encounter(hero(attack_number=30, life=20), orc())
    first, second, *_ = souboj.compare(fight, "Hero", "Orc", n=200, seed=1)["gear"]["weapon"]
    assert (first["current"], second["mean_rounds"] > 1.5 * first["mean_rounds"]) == (True, True)


def test_plus_gear_has_grips_and_nothing_too_heavy():
    weakling = knight(strength=-3, weapon="short_sword", shield="buckler", armor=None, helmet=None)
    gear = souboj.compare(encounter(weakling, hound(), top=PLUS), "Knight", "Hound", n=5, seed=1)
    ways = {(row["id"], row["grip"]) for row in gear["gear"]["weapon"]}
    assert {("short_sword", "main_hand"), ("short_sword", "two_hands")} <= ways
    assert list(gear["gear"]) == ["weapon", "shield", "armor", "helmet"]
    armors = {row["id"] for row in gear["gear"]["armor"]}
    assert ("leather_armor" in armors, "full_plate_armor" in armors) == (True, False)
