"""Every listed spell and item: against the reference tables, at the table, and in the forecast."""

import csv
import re
from dataclasses import replace

import pytest

import souboj
from souboj.abilities.events import Reminded
from souboj.abilities.record import Trigger, Whom
from souboj.classic.magic.carried import listed_items
from souboj.classic.magic.listed import CONDITIONS, SPELLS
from souboj.forecast.kernel.engine import prepare
from souboj.forecast.readable import ReadableEngine, opening
from souboj.limits import AUTOMATIC_ROUNDS
from souboj.messages import Message
from tests.classic.playing import Turns
from tests.helpers import ROOT, encounter, hero, orc, sheet
from tests.needs import outside

ITEMS = listed_items().rows
CAST_BY_TACTICS = {
    *("blue_bolts", "green_bolts", "yellow_bolts", "violet_bolts", "red_bolts", "white_bolt"),
    *("black_bolt", "phantom_bolt", "fireball", "fire_rain", "white_missile", "jelly", "slay"),
    *("death_cloud", "hold_person", "trance_cloud", "forced_dance", "protoplasm", "haste"),
    *("magic_shield", "heal_light", "heal_heavy", "remove_paralysis", "breath_ward"),
    *("warning_strike", "anger_strike", "hatred_strike"),
}
USED_BY_TACTICS = {
    *("speed_potion", "smelling_salts", "curare", "apple_scent", "stink_powder", "smoke_ball"),
    "blood_ring",
}


def reference(name):
    with outside(f"rules/classic/tables/{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_every_spell_whose_cost_is_known_is_listed_with_the_tables_figures():
    rows = [row for row in reference("spells") if row["mana"] != "not recovered"]
    assert list(SPELLS) == [row["id"] for row in rows]
    for row in rows:
        spell = SPELLS[row["id"]]
        assert (spell.name_en, spell.name_cs) == (
            row["name_en"].removesuffix(" (slow)"),
            row["name_cs"],
        )
        assert spell.time == int(row["casting_rounds"]), spell
        assert spell.type == (row["vulnerability"] or spell.type), spell
        assert spell.advanced == ((row["caster"], row["min_level"]) == ("wizard", "6")), spell
        if row["range_m"].isdigit():
            assert spell.range == int(row["range_m"]), spell
        if row["hit_percent"] not in ("", "100"):
            assert spell.hit_percent == int(row["hit_percent"]), spell
        if price := re.match(r"(\d+)(?:$| per| \+ (\d+) per further)", row["mana"]):
            assert spell.mana == int(price[1]), spell
            assert not price[2] or spell.mana_further == int(price[2]), spell
        if danger := re.match(r"[a-z+5]+ (\d+)", row["save"]):
            assert f"~ {danger[1]}" in str(spell.save or spell.reminder), spell


def test_mana_is_the_tables_up_to_level_15():
    for row in (*reference("mana"), *reference("mana_from_level_6")):
        names = {"wizard": ("wizard", "mage", "sorcerer"), "walker": ("strider",)}
        for profession in names.get(row["class_id"], (row["class_id"],)):
            keys = {"profession": profession, "level": int(row["level"])}
            mana = sheet({**keys, "intelligence": int(row["intelligence_max"])})["mana"]
            assert (mana or 0) == int(row["mana"]), row


def test_the_rows_pass_the_checks_that_a_file_must():
    abilities = (item.ability for item in ITEMS.values() if item.ability)
    for record in (*SPELLS.values(), *abilities, *(row.record for row in CONDITIONS)):
        assert record.check() is None


@pytest.mark.parametrize("name", SPELLS)
def test_a_spell_costs_mana_takes_its_time_and_does_or_tells_something(name):
    spell, caster = SPELLS[name], hero(mana=500, level=9, current_life=30)
    target = orc(kind="magical" if name == "white_missile" else "humanoid")
    game = Turns(caster, target, system="basic")
    aim = "" if spell.target is Whom.SELF else "Orc" if spell.save or spell.damage else "Hero"
    asked = "".join(f" {figure} 100" for figure in spell.asks)
    luck = " hit 1" * (spell.hit_percent not in (None, 100)) + " resist 1" * bool(spell.save)
    before = game.state["fighters"]
    game.do("modifier Orc save -20").act(f"cast Hero {name} {aim}{asked}{luck}")
    for _ in range(spell.time - 1):
        assert (game["Orc"]["life"], game["Hero"]["life"], game.effects("Hero")) == (60, 30, {})
        game.act("continue Hero")
    assert game["Hero"]["stock"]["mana"] < 500
    changed = {
        key
        for who in before
        for key in ("life", "subdual", "effects")
        if game[who][key] != before[who][key]
    }
    assert changed or game.events(Reminded)
    assert bool(game.events(Reminded)) == bool(spell.reminder)


@pytest.mark.parametrize("name", [name for name, item in ITEMS.items() if item.ability])
def test_an_item_is_used_up(name):
    ability = ITEMS[name].ability
    game = Turns(hero(items=[f"{name} x2"]), orc(life=900), system="basic")
    if ability.when is Trigger.ALWAYS:
        assert game["Hero"]["uses"] == {}
        return
    aim = "Orc" if ability.save or ability.damage or ability.margin else ""
    command = f"use Hero {name} {aim}" if ability.when is Trigger.USED else "attack Hero Orc 5 vs 1"
    game.act(*[command] * (ability.time or 1)).do("end", "rest Hero")
    assert game["Hero"]["uses"] == {name: 1}


def trial(system, distance, **carried):
    """A fight with a use for anything: friends to heal and free, and foes of several kinds."""
    breath = {"name": "breath", "breath": True, "range": 30, "uses": 1}
    numbing = {"name": "numbing", "range": 30, "uses": 1, "condition": "paralyzed", "rounds": 4}
    weak = {"weapon": "dagger", "level": 9, "mana": 60, "life": 90, "current_life": 40}
    fighters = (
        hero(**weak, **carried, tactics={"healing": "half"}),
        hero(name="Friend", life=80, current_life=70),
        orc(life=12, weapon="short_bow", abilities=[numbing]),
        orc(name="Imp", kind="magical", size="D", life=12, weapon="sling", abilities=[breath]),
    )
    return encounter(*fighters, top={"distance": distance}, system=system)


def counted_by_both_engines(name, **carried):
    """The compiled kernel is held to the plain one in `test_kernel`."""
    is_counted = False
    for system, distance in (("basic", 5), ("extended", 9), ("extended", 6)):
        fight = trial(system, distance, **carried)
        start = replace(opening(fight, 0, 0), round=AUTOMATIC_ROUNDS - 6)
        kernel = prepare(start, opening(start, 0, 0))
        assert not isinstance(kernel, Message)
        assert kernel.play(1, range(1)) == ReadableEngine(start).play(1, range(1))
        idle = souboj.simulate(start, 10, seed=1, lang="en")["not_counted"]
        is_counted |= {"who": "Hero", "what": name} not in idle
    return is_counted


@pytest.mark.parametrize("name", SPELLS)
def test_a_spell_is_played_by_both_engines_or_named_as_not_counted(name):
    is_counted = counted_by_both_engines(SPELLS[name].name_en, spells=[name])
    assert is_counted == (name in CAST_BY_TACTICS)


@pytest.mark.parametrize("name", ITEMS)
def test_so_is_an_item(name):
    assert counted_by_both_engines(ITEMS[name].name.en, items=[name]) == (name in USED_BY_TACTICS)


def test_the_docs_sort_every_spell_and_item():
    page = (ROOT / "docs" / "classic.md").read_text(encoding="utf-8")
    (played,) = (line for line in page.splitlines() if line.startswith("| in full, and cast by"))
    assert set(re.findall(r"`(\w+)`", played)) == CAST_BY_TACTICS
    assert len(CAST_BY_TACTICS) >= 22
    assert [name for name in (*SPELLS, *ITEMS) if f"`{name}`" not in page] == []


@pytest.mark.parametrize(("page", "noun"), [("README.md", "spells"), ("README.cs.md", "kouzel")])
def test_the_readme_counts_the_spells_right(page, noun):
    assert f" {len(SPELLS)} {noun}" in (ROOT / page).read_text(encoding="utf-8")
