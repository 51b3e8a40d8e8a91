"""Invented entries, each with a trouble that real ones have. `expected.json` is model-labelled."""

import json
from pathlib import Path

import pytest

import souboj
from souboj.formats.sources import read_source
from tests.formats.samples import said

PAGES = Path(__file__).with_name("pages")
CASES = json.loads((PAGES / "expected.json").read_text(encoding="utf-8"))
VICTIM = {"name": "Victim", "side": "party", "life": 100, "defense_number": 4}


def part_of(found, expected):
    """As much of `found` as `expected` speaks of."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: part_of(found.get(key), value) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(found, list) and len(found) == len(expected):
        return list(map(part_of, found, expected))
    return found


@pytest.mark.parametrize("name", CASES)
def test_a_page(name):
    reading, case = read_source((PAGES / name).read_bytes()), CASES[name]
    fighters = [dict(fighter.keys) for fighter in reading.fighters]
    first = fighters[0]
    assert (reading.edition, reading.rejected) == (case["edition"], ())
    assert part_of(fighters, case["fighters"]) == case["fighters"]
    assert first.keys() >= set(case.get("present", ()))
    assert first.keys().isdisjoint(case.get("absent", ()))
    assert case.get("notes_hold", "") in first.get("notes", "")
    assert case.get("warns_of", "") in said(reading.all_warnings())
    for key, number in case.get("sheet", {}).items():
        assert reading.fighters[0].sheet.numbers[key] == number
    if "plays" in case:
        beast = first | {"name": "Beast", "side": "beasts", "life": 50}
        play(reading.data() | {"fighters": [beast, VICTIM]}, case["plays"])


def play(encounter, steps):
    session = souboj.Session(souboj.loads(json.dumps(encounter)), seed=0)
    session.do("initiative Beast 6 Victim 1")
    for step in steps:
        session.do(step["say"])
        expected = {key: value for key, value in step.items() if key != "say"}
        assert part_of(session.state()["fighters"], expected) == expected, step["say"]
