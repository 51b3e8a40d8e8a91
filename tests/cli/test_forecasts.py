"""`odds`, `simulate`, `balance` and `compare`, as a user types them."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys

import pytest

from souboj.cli.main import main
from tests.helpers import ROOT, hero, orc

FORD = ROOT / "examples" / "ford.toml"


@pytest.fixture
def souboj(capsys, monkeypatch):
    def run(*arguments, status=0):
        monkeypatch.setenv("LANGUAGE", "en")
        assert main(list(map(str, arguments))) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in arguments else " ".join((out + err).split())

    return run


@pytest.fixture
def duel(tmp_path):
    fighters = [hero(attack_number=4, life=20, dexterity=17), orc(name="Skřet [bold]", life=20)]
    path = tmp_path / "duel.json"
    path.write_text(json.dumps({"rules": {"system": "basic"}, "fighters": fighters}))
    return path


def test_odds_of_an_attack(souboj, duel):
    odds = souboj("odds", duel, "hero", "skret [bold]", "--json")
    assert (odds["hit_exact"], odds["hit"]) == ("24/35", 24 / 35)
    said = souboj("odds", duel, "hero", "skret [bold]", "--lang", "cs")
    assert ["Skřet [bold]" in said, "kryje 68,6 % 24/35" in said, "█" in said] == [True] * 3
    assert (
        souboj("odds", duel, "hero", "skret [bold]", "--defense", "nekryje", "--json")["hit"] > 0.8
    )


def test_odds_of_a_duel(souboj, duel):
    result = souboj("odds", duel, "Hero", "Skřet [bold]", "--duel", "--json")
    assert sum(result["wins"].values()) + result["draw"] == pytest.approx(1)
    assert "These odds are exact" in souboj("odds", duel, "Hero", "Skřet [bold]", "--duel")
    assert "Only a duel in the basic system" in souboj(
        "odds", FORD, "Mu", "Vlčák", "--duel", "-n", 9
    )


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["2k6", "--at-least", "10"], "10 or more: 16.7 % (1/6)."),
        (["1k6+ + 2 proti 1k6+"], "The first is higher: 68.6 % (24/35)."),
        (["2k6+", "--edition", "plus", "--at-least", "14"], "(1/144)"),
        (["2k6", "--at-least", "1000000"], "1000000 or more: 0 %"),
        (["1k6+", "--at-least", "-1000000"], "or more: 100 %"),
        (["-4+1k6"], "Mean: −0.50."),
        (["Odl ~ 8"], "+2 50.0 %"),
    ],
)
def test_odds_of_dice(souboj, arguments, said):
    assert said in souboj("odds", *arguments)


def test_odds_of_a_fighters_saving_throw(souboj, duel):
    # Dexterity 17 gives +3, so a k10 must show 5 or more.
    assert souboj("odds", duel, "Hero", "Obr ~ 8", "--json")["chance_exact"] == "3/5"
    assert souboj("odds", duel, "Hero", "Roz ~ 8", "--level", 2, "--json")["chance_exact"] == "1/5"


def test_a_replay_is_that_fight_of_the_simulation(souboj):
    runs = [souboj("simulate", FORD, "-n", n, "--seed", 5, "--json") for n in (6, 7)]
    replay = souboj("simulate", FORD, "--seed", 5, "--replay", 7, "--json")
    for name, fighter in replay["fighters"].items():
        before, after = (run["fighters"][name]["life_left"] * run["fights"] for run in runs)
        assert after - before == pytest.approx(max(0, fighter["life"]))
    assert "Round 1" in souboj("simulate", FORD, "--seed", 5, "--replay", 7)


def test_simulate_from_a_saved_fight(souboj, duel, tmp_path):
    assert "No unfinished fight" in souboj(
        "simulate", duel, "--resume", "--data", tmp_path, status=2
    )
    play = [sys.executable, "-m", "souboj", "play", duel, "--data", tmp_path]
    subprocess.run(play, input=b"set Hero attack_number 90\n", capture_output=True, check=True)
    resumed = souboj("simulate", duel, "--resume", "--data", tmp_path, "-n", 100, "--json")
    assert resumed["rounds"] == {"1": 1}


def test_the_reports_in_words(souboj, duel):
    assert "Někdo z družiny zemře" in souboj("simulate", FORD, "-n", 100, "--lang", "cs")
    assert "at most 1." in souboj("balance", duel, "Skřet [bold]", "--win", "50 %", "-n", 500)
    assert "knight harness" in souboj("compare", duel, "Hero", "Skřet [bold]", "-n", 100)


def test_compare_rules_is_two_simulations(souboj, tmp_path):
    flags = ("-n", 3_000, "--seed", 2, "--json")
    result = souboj("compare", FORD, "--rules", "smrtelná zranění=ne", *flags)
    edited = tmp_path / "edited.toml"
    edited.write_bytes(FORD.read_bytes() + b"[rules]\nmortal_wounds = false\n")
    first, second = (souboj("simulate", file, *flags)["party_death"] for file in (FORD, edited))
    assert [result[key]["party_death"] for key in ("first", "second")] == [first, second]
    assert second > first
    assert "Jasna dies" in souboj("compare", FORD, "--rules", "preset=book", "-n", 9)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["odds", FORD, "Mu"], "Name two fighters"),
        (["odds", FORD, "Mu", "Vlcik"], "Did you mean “Vlčák”"),
        (["odds", "nowhere.toml", "A", "B"], "nowhere.toml"),
        (["odds", FORD, "Mu", "Roz ~ 5"], "--level"),
        (["odds", FORD, "Jasna", "Mu", "--distance", "-3"], "nearest allowed is 0"),
        (["odds", "500k6"], "at most 200 dice"),
        (["odds", "1k6+", "--at-least", 1_000_000], "so far"),
        (["odds", "2k6±", "--at-least", 15_000], "1000 digits"),
        (["odds", "0 - 1k6+", "--at-least", -1_000_000], "so far"),
        (["odds", "10k6+ vs 10k7+"], "1000 digits"),
        (["simulate", FORD, "-n", 0], "from 1 to"),
        (["simulate", FORD, "-n", 10**9 + 1], "from 1 to"),
        (["balance", FORD, "Skřet", "-n", 10**9 + 1], "from 1 to"),
        (["compare", FORD, "Mu", "Vlčák", "-n", 10**9 + 1], "from 1 to"),
        (["simulate", FORD, "--replay", 3], "--seed"),
        (["balance", FORD, "Mu"], "of the party"),
        (["balance", FORD, "Skřet", "--win", 100], "less than 100 %"),
        (["compare", FORD, "Mu"], "a character and an opponent"),
        (["compare", FORD, "--rules", "mortal_wound=no"], "Did you mean “mortal_wounds”"),
        (["compare", FORD, "--rules", "mortal_wounds"], "KEY=VALUE"),
        (["compare", FORD, "--rules", "mortal_wounds=yes"], "are the same"),
    ],
)
def test_bad_input_is_explained(souboj, arguments, said):
    assert said in souboj(*arguments, status=2)


def test_every_command_in_the_docs_runs(souboj, monkeypatch):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs" / "forecast.md").read_text(encoding="utf-8")
    commands = re.findall(r"\| `souboj (.*)` \|", page)
    assert len(commands) == 11
    for command in commands:
        assert souboj(*shlex.split(command), "-n", 20, "--lang", "cs")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_progress_is_shown_and_ctrl_c_reports_the_fights_so_far():
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "souboj", "simulate", FORD, "-n", "1000000000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while shown.count(b" / ") < 2:
            shown += os.read(screen, 999)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate()[0])
    os.close(screen)
    assert (process.returncode, result["interrupted"]) == (130, True)
    assert 0 < result["fights"] < 10**9


def test_a_day_of_several_files(souboj, duel):
    day = ("simulate", duel, duel, duel, "--rest", 2, "--seed", 4, "-n", 40)
    result = souboj(*day, "--json")
    legs = result["encounters"]
    assert [leg["after_rest"] for leg in legs] == [False, False, True]
    assert result["through"] + sum(leg["lost"] for leg in legs) == pytest.approx(1)
    said = souboj(*day, "--lang", "cs", "--care", "žádná")
    assert f"Družina zvládne celý den {100 * result['through']:.1f} %".replace(".", ",") in said
    assert "Mezi boji nikdo nikoho neléčí." in said


def test_a_day_is_replayed_as_it_was_counted(souboj):
    day = ("simulate", FORD, FORD, "--seed", 3)
    legs = souboj(*day, "-n", 1, "--json")["encounters"]
    fights = souboj(*day, "--replay", 1, "--json")["fights"]
    assert [max(0, fight["fighters"]["Mu"]["life"]) for fight in fights] == [
        leg["if_reached"]["fighters"]["Mu"]["life_left"] for leg in legs
    ]
    assert souboj(*day, "--replay", 1).count("Přepadení u brodu") == 2


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((FORD, "--rest", 1), "give two files or more"),
        ((FORD, FORD, "--rest", 2), "cannot follow fight 2 of 2"),
        ((FORD, FORD, "--resume"), "one file only"),
        ((FORD, FORD, "--care", "hlaf"), "half"),
        ((FORD, FORD.with_name("pass.toml")), "pass.toml: This is of another edition"),
    ],
)
def test_a_day_that_cannot_be(souboj, arguments, reason):
    assert reason in souboj("simulate", *arguments, status=2)
