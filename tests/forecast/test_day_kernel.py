"""The kernel plays the readable engine's days, die for die, and compiled it plays the same.

The readable day goes through the camp's own rules and the present state that a party keeps.
"""

import os
import random
from dataclasses import replace
from functools import cache, partial

import pytest

import souboj
from souboj.forecast.day.care import Care
from souboj.forecast.day.plan import plan_day
from souboj.forecast.day.readable import ReadableDays, openings, visits
from souboj.forecast.kernel import engine
from souboj.forecast.kernel.day.engine import prepare
from souboj.forecast.readable import ReadableEngine, opening
from souboj.messages import Message
from tests.forecast.strategies import OPTIONS, battles
from tests.helpers import PLUS, ROOT, beast, encounter, hero, hound, knight, orc

EXAMPLES = 12 * int(os.environ.get("SOUBOJ_THOROUGH", "1"))
MOST_DICE = 700
"""A day that takes more has a fight with no end, which the readable engine is slow at."""
SALVE = {"name": "salve", "healing": "1k6", "uses": 2, "consumed": True, "target": "self"}
CURES = {
    "classic": [SALVE, {"name": "touch", "healing": "1k6", "uses": 1, "chance": 75}],
    "plus": [
        SALVE,
        {"name": "mend", "healing_power": 0, "mana": 3, "difficulty": 6, "heals": "ordinary"},
    ],
}
VENOM = {"name": "sting", "when": "hits", "chance": 50, "condition": "venom"}
every_system = pytest.mark.parametrize("system", OPTIONS)


def as_a_day(data, chooser):
    """A party that mostly wins and has something to heal with, so that the day goes on."""
    edition, fighters = data["edition"], [dict(fighter) for fighter in data["fighters"]]
    pick = chooser.choice
    for fighter in fighters:
        is_ours, own = fighter["side"] == "red", fighter.get("abilities", [])
        if is_ours:
            fighter["abilities"] = own + chooser.sample(CURES[edition], chooser.randrange(3))
        else:
            fighter["count"] = 1
        if edition == "classic" and is_ours:
            fighter |= {"life": fighter["life"] and fighter["life"] + 12, "current_life": None}
            fighter["now"] = pick([None, {"life": 11}, {"left": ["potions 2"]}])
            fighter |= {"potions": pick([0, 1, 3]), "mana": pick([None, 5, 12])}
        elif edition == "classic":
            fighter |= {"life": chooser.randrange(2, 12), "attack_number": pick([None, 8])}
        elif is_ours:
            fighter |= {"toughness": pick([-2, 2]), "mana": pick([None, 7]), "armor": None}
            fighter["now"] = pick([None, {"fatigue": 9}, {"fatigue": 22, "fatigue_penalty": -2}])
        else:
            fighter |= {"toughness": pick([-9, -5]), "armor": None, "protection": 0}
            fighter["abilities"] = own + [VENOM] * (chooser.random() < 0.3)
    conditions = [
        {**condition, "ends_on": pick([[], ["attack"], ["fight"], ["rest"]])}
        for condition in data.get("conditions", ())
    ]
    if edition == "plus":
        course = {"size": 3, "period": pick(["round", "hour"]), "save": "toughness ~ 7"}
        conditions.append({"name": "venom", "affliction": {**course, "power": -9, "poison": True}})
    return {**data, "fighters": fighters, "conditions": conditions}


@cache
def days(system, has_lore):
    chooser = random.Random(system)
    edit = partial(as_a_day, chooser=chooser)
    found = battles(system, EXAMPLES, chooser, has_lore=has_lore, edit=edit)
    return [
        plan_day(
            [("first", each), ("second", _with_one_enemy(each)), ("third", each)],
            chooser.choice([(), (1,), (2,), (1, 2)]),
            chooser.choice([*Care, Care.FULL]),
        )
        for each in found
    ]


def _with_one_enemy(whole):
    """Whose conditions and poisons are fewer than those that the party may bring."""
    last = next(p for p in reversed(whole.profiles) if p.side != "red")
    return replace(whole, profiles=(replace(last, abilities=()),))


def kernels(all_days, least_share):
    pairs = [(day, prepare(day, openings(day))) for day in all_days]
    refusals = [str(kernel) for _, kernel in pairs if isinstance(kernel, Message)]
    assert 1 - len(refusals) / len(all_days) >= least_share, refusals
    return [(day, kernel) for day, kernel in pairs if not isinstance(kernel, Message)]


def assert_same(day, kernel, seed, numbers):
    """In one run, so that each day must also start clean of the last."""
    tally = kernel.play(seed, numbers)
    assert tally == ReadableDays(day).play(seed, numbers), seed
    return tally


@every_system
@pytest.mark.parametrize("has_lore", [False, True], ids=["plain", "lore"])
def test_random_days(system, has_lore):
    tallies, numbers = [], range(5, 7)
    for seed, (day, kernel) in enumerate(kernels(days(system, has_lore), 0.6), -7):
        legs = kernel.play(seed, numbers).legs
        if sum(leg.dice for leg in legs) <= MOST_DICE * len(numbers) and legs[1].fights:
            tallies.append(assert_same(day, kernel, seed, numbers))
    assert len(tallies) >= EXAMPLES / 4
    assert any(tally.dice for tally in tallies)


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/encounters/*.toml")), ids=lambda p: p.stem)
def test_the_encounters_of_the_benchmark(path):
    each = souboj.load(path)
    ((day, kernel),) = kernels([plan_day([("", each)] * 3, [2], Care.HALF)], 1)
    assert_same(day, kernel, 1, range(2))


SLOW_POISON = {"name": "bane", "when": "hits", "uses": 1, "delay": 230, "damage": "2k6"}
CLUB = {"name": "cosh", "when": "hits", "damage": 14, "subdual": True}
CURSE = {"name": "curse", "when": "hits", "defense": -2, "rounds": 100}
REGENERATION = {"name": "regeneration", "when": "round_end", "healing": "1k2"}
CORNERS = {
    "regeneration before a night": (
        hero(abilities=[REGENERATION], now={"life": 35}),
        orc(life=9),
    ),
    "regeneration, and perhaps bleeding": (
        knight(armor=None, abilities=[REGENERATION | {"healing": 1, "chance": 90}]),
        hound(attacks=[{"attack_number": 7, "wounds": 6}], toughness=-6),
    ),
    "a poison slower than a fight": (hero(), orc(life=9, abilities=[SLOW_POISON])),
    "bruises": (hero(life=20, constitution=12, count=2), orc(life=9, abilities=[CLUB])),
    "a curse that outlasts one pause": (hero(), orc(life=12, abilities=[CURSE])),
    "the last dagger thrown": (
        hero(weapon="thrown_dagger", ammunition=2, spare_weapons=["sabre"]),
        orc(life=9),
    ),
    "a dog of rolled life": (
        hero(potions=1),
        beast(name="Dog", side="party", life=None, viability="2", count=2, morale=7),
        orc(life=14),
    ),
    "one weapon lost, and one that burns up": (
        hero(weapon="sabre", spare_weapons=["torch"], now={"lost": ["sabre"]}),
        orc(life=9),
    ),
    "a potion bought": (hero(now={"life": 20, "left": ["potions 2"]}), orc(life=9)),
    "the last javelin thrown": (
        knight(weapon="javelin", shield=None, ammunition=1, spare_weapons=["long_sword"]),
        hound(toughness=-5),
    ),
    "cracked bones and bleeding": (
        knight(armor=None, count=2, skills={"first_aid": 2}),
        hound(attacks=[{"attack_number": 7, "wounds": 9, "wound_type": "crush"}], toughness=-6),
        hound(name="Cur", attacks=[{"attack_number": 7, "wounds": 9}], toughness=-6),
    ),
}


def corner(name):
    fighters = CORNERS[name]
    rules = {"top": PLUS, "bleeding": True, "cracked_bones": True}
    each = encounter(*fighters, **(rules if fighters[0]["name"] == "Knight" else {}))
    return plan_day([("", replace(each, distance=10))] * 3, [2], Care.HALF)


@pytest.mark.parametrize("name", CORNERS)
def test_what_random_days_seldom_have(name):
    ((day, kernel),) = kernels([corner(name)], 1)
    assert assert_same(day, kernel, 2, range(4)).legs[2].fights


@every_system
def test_one_fight_from_the_state_that_another_has_left(system):
    starts = []
    for day, kernel in kernels(days(system, True), 0.6):
        legs = kernel.play(0, range(1)).legs
        if legs[1].fights and sum(leg.dice for leg in legs) <= MOST_DICE:
            last = list(visits(day, 0, 0))[-1].opening
            alone = (replace(f.profile, name=f.name, count=1) for f in last.fighters.values())
            starts.append(replace(last.encounter, profiles=tuple(alone)))
    assert len(starts) >= EXAMPLES / 4
    for start in starts:
        kernel = engine.prepare(start, opening(start, 0, 0))
        assert kernel.play(3, range(1)) == ReadableEngine(start).play(3, range(1))


@pytest.mark.slow
@every_system
@pytest.mark.usefixtures("compiler")
def test_compiled_it_plays_the_same(system):
    edition = "plus" if system == "plus" else "classic"
    corners = [day for day in map(corner, CORNERS) if day.edition == edition]
    all_days = [*days(system, False), *days(system, True), *corners]
    for seed, (_, kernel) in enumerate(kernels(all_days, 0.6), 2**63 - 7):
        assert kernel.compiled().play(seed, range(3, 7)) == kernel.play(seed, range(3, 7)), seed
