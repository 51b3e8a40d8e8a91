"""Against results of the drdplusinfo libraries, read in place: they are not in this repo."""

import csv
import json

import pytest

import souboj
from souboj.plus.events import PainRolled
from souboj.plus.sheet import missing_strength, ranges, scales
from tests.helpers import PLUS, Game, sheet
from tests.needs import outside

REASONS = {
    "weapon_too_heavy": "Too heavy",
    "armor_too_heavy": "Too heavy",
    "shield_too_heavy": "Too heavy",
    "no_hand_for_shield": "No hand is free",
    # These lines may have a second fault, which is found first.
    "incompatible_actions": None,
    "grip_not_allowed": "grip|No hand is free",
}


def lines(name):
    return [
        json.loads(line)
        for line in outside(f"reference/{name}").read_text(encoding="utf-8").splitlines()
    ]


def table(name):
    with outside(f"rules/plus/tables/{name}.csv").open(encoding="utf-8") as file:
        return [
            {key: float(cell) if cell else None for key, cell in row.items()}
            for row in csv.DictReader(file)
        ]


def test_builds():
    builds = lines("plus_builds.jsonl")
    assert len(builds) == 2000
    for line in builds:
        if "refused" in line:
            with pytest.raises(souboj.InputError, match=REASONS[line["refused"]]):
                sheet(line["fighter"], PLUS, preset="book")
            continue
        numbers = sheet(line["fighter"], PLUS, preset="book")
        assert {key: numbers[key] for key in line["expected"]} == line["expected"], line["fighter"]
        for key, terms in numbers["terms"].items():
            assert sum(term["value"] for term in terms) == numbers[key]


def test_wounds():
    sequences = lines("plus_wounds.jsonl")
    assert len(sequences) == 300
    for line in sequences:
        given, expected = line["input"], line["expected"]
        game = Game({"name": "X", "toughness": given["toughness"], "will": given["will"]}, top=PLUS)
        assert game["X"]["wound_limit"] == expected["wound_limit"]
        for hit, step in zip(given["hits"], expected["steps"], strict=True):
            state = game.do(f"damage X {hit['wounds']} pain {hit['pain_dice']}")["X"]
            assert step == {
                "total": state["wounds"],
                "serious_wounds": state["serious_wounds"],
                "rolled_for_pain": bool(game.events(PainRolled)),
                "pain_malus": state["pain"],
                "conscious": state["status"] == "fighting",
                "alive": state["status"] != "dead",
            }, given


def test_formulas_give_every_cell_of_their_tables():
    for row in table("base_of_wounds"):
        assert scales.combine(row["strength"], row["weapon_wounds"]) == row["base_of_wounds"]
    for row in table("wounds"):
        wounds = [scales.wounds_of(int(row["bonus"]), die) for die in range(1, 7)]
        assert wounds == [row["wounds"] * (die <= (row["chance_in_6"] or 6)) for die in range(1, 7)]
    for row in table("attack_by_distance"):
        assert ranges.fine_modifier(row["distance_bonus"]) == row["attack_modifier"]
    for name, ranged in (("strength_sanctions_melee", False), ("strength_sanctions_ranged", True)):
        for row in table(name):
            lack = row.pop("missing_strength")
            assert missing_strength.on_fight_number(lack, ranged) == row.pop("fight_number")
            assert row.pop("loading_rounds", None) in (None, missing_strength.loading_rounds(lack))
            assert {key: getattr(missing_strength, f"on_{key}")(lack) for key in row} == row
