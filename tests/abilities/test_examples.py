"""A new rule takes one data file and one test."""

from pathlib import Path

import souboj


def lives(name, who, *rounds):
    """After each round's commands."""
    path = Path(__file__).with_name("examples") / f"{name}.toml"
    session, seen = souboj.Session(souboj.load(path), seed=1), []
    for commands in rounds:
        for command in commands.split("; "):
            session.do(command)
        seen.append(session.state()["fighters"][who]["life"])
    return seen


def test_a_poison():
    strike = "initiative Scorpion 6 Hero 1; attack Scorpion Hero 2 vs 3 parry with"  # for 2
    rounds = (f"{strike} sting resist 5; end", f"{strike} sting resist 6; end roll 12")
    rounds += (f"{strike} tail; end roll 3", "end")
    assert lives("poison", "Hero", *rounds) == [38, 38 - 2 - 12, 24 - 2 - 3, 19]


def test_a_troll():
    rounds = ("damage Troll 44; end", "damage Troll 1 type fire; end", "end")
    assert lives("troll", "Troll", *rounds) == [8, 7, 11]


def test_the_two_sixes():
    strike = "initiative Hero 6 Ogre 1; attack Hero Ogre {} vs 2; end"
    rounds = map(strike.format, ("6+5", "6+6+1"))
    assert lives("two_sixes", "Ogre", *rounds) == [80 - 10, 70 - 2 * 12]
