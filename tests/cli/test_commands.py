import json
import os
import subprocess
import sys

import pytest

from tests.helpers import ROOT, hero, orc


def souboj(*arguments, script=b"", prefix=("-m", "souboj")):
    environment = {**os.environ, "LANGUAGE": "en", "COLUMNS": "100"}
    done = subprocess.run(
        [sys.executable, *prefix, *map(str, arguments)],
        input=script,
        capture_output=True,
        env=environment,
        check=False,
    )
    out, err = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in err
    return done.returncode, out, err


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.json"
    path.write_text(json.dumps({"fighters": [hero(), orc(name="Skřet [bold]")]}))
    return path


def test_an_area_is_one_table_in_the_terminal(tmp_path):
    burst = {"name": "burst", "range": 9, "radius": 1, "save": "Obr ~ 6 ~ 1/2", "damage": 8}
    orcs = [orc(name=name, at=[q, 1]) for name, q in (("Ag", 4), ("Bog", 5), ("Far", 8))]
    path = tmp_path / "area.json"
    fighters = [hero(abilities=[burst], at=[1, 1]), *orcs]
    path.write_text(json.dumps({"map": {"width": 10, "height": 5}, "fighters": fighters}))
    out = souboj("play", path, script=b"!use Hero burst at 4,1 resist 6 5\n")[1]
    rows = [" ".join(line.split()) for line in out.splitlines() if "✓" in line or "✗" in line]
    assert [row.split(" (")[0] for row in rows] == ["Ag ✓ 6", "Bog ✗ 5"]
    assert [row.split()[-1] for row in rows] == ["56/60", "52/60"]


def test_roll():
    status, out, _ = souboj("roll", "-4+3k6", "--seed", 5, "--json")
    result = json.loads(out)
    assert (status, len(result["dice"]), result["total"]) == (0, 3, sum(result["dice"]) - 4)
    assert souboj("--json", "roll", "-4", "+", "3k6", "--seed", 5)[1] == out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["2k6+"], "as in classic"),
        (["2k6+", "--edition", "plus"], "as in DrD+"),
        (["2k6+3", "--edition", "plus"], "2k6+ +3"),
        (["Odl ~ 8"], "succeeds with a bonus"),
        (["k6", "--lang", "cs"], "padlo"),
    ],
)
def test_roll_prints_its_reading(arguments, said):
    assert said in souboj("roll", *arguments)[1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["rol", "k6"], "Did you mean “roll”?"),
        (["roll", "k6", "--sed", "1"], "Did you mean “--seed”?"),
        (["roll", "k6", "--lang", "xx"], "Choose from: cs, en"),
        (["sheet", "--lang", "cs"], "chybí povinný argument SOUBOR"),
        (["--lang=cs", "roll", "2000k6"], "nejvýš 1000 kostek"),
        (["fight", "nowhere.toml"], "nowhere.toml: There is no such file."),
    ],
)
def test_bad_input_exits_non_zero_and_keeps_json_clean(arguments, said):
    status, out, err = souboj(*arguments, "--json")
    assert (status, json.loads(out)["ok"]) == (2, False)
    assert said in err


def test_help_is_czech_too():
    status, out, _ = souboj("play", "--help", "--lang", "cs")
    assert (status, out.split()[0]) == (0, "použití:")
    assert "show" not in out


def test_sheet_prints_the_good_fighters_beside_a_bad_one(tmp_path):
    path = tmp_path / "party.json"
    path.write_text(json.dumps({"fighters": [hero(weapon="lightsaber"), orc(count=2)]}))
    status, out, _ = souboj("sheet", path, "--json")
    bad, good, _ = json.loads(out)["fighters"]
    assert (status, set(bad), good["name"], good["defense_number"]) == (
        1,
        {"name", "error"},
        "Orc 1",
        3,
    )
    assert good["terms"]["attack_number"] == [{"label": "weapon", "value": 4}]
    status, out, err = souboj("sheet", path)
    assert (status, "Orc ×2" in out, "lightsaber" in err) == (1, True, True)


def test_sheet_imports_nothing_that_it_does_not_need():
    _, _, imports = souboj(
        "sheet", ROOT / "examples" / "ford.toml", prefix=("-X", "importtime", "-m", "souboj")
    )
    assert "souboj.classic.sheet.build" in imports
    for needless in (
        "rich",
        "prompt_toolkit",
        "rapidfuzz",
        "souboj.classic.combat.melee",
        "souboj.core.events",
        "souboj.plus",
        "souboj.formats.sources",
    ):
        assert f" {needless}" not in imports


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1250", "utf-16"])
def test_a_script_gets_one_line_for_each_command_and_goes_on_after_a_refusal(duel, encoding):
    script = "zraň Skřet 5\r\n\r\n# a comment\r\nattack Hero Skřet\r\niniciativa Hero 6 Skřet 1\r\n"
    status, out, err = souboj("play", duel, "--json", script=script.encode(encoding))
    first, refused, last = map(json.loads, out.splitlines())
    assert (status, first["round"], first["fighters"]["Skřet [bold]"]["life"]) == (1, 0, 55)
    assert (set(refused), last["turn"]) == ({"ok", "error"}, "Hero")
    assert "line 4: No round is open" in err


def test_an_endless_line_is_one_refusal(duel):
    status, out, _ = souboj("play", duel, "--json", script=b"x" * 100_000 + b"\nend\n")
    assert (status, [json.loads(line)["ok"] for line in out.splitlines()]) == (1, [False, True])


def test_a_script_in_words(duel):
    script = b"initiative Hero 6 orcs 1\rlegal\rhelp\nhelp heal\nsheet\nsummary\nquit\nend\n"
    status, out, _ = souboj("play", duel, script=script)
    assert status == 0
    for shown in (
        "attack Hero Skřet [bold]",
        "Take back the last command",
        "heal WHO N|DICE [spell|potion",
        "knockout threshold 10",
        "60/60",
    ):
        assert shown in out
    assert "End of round" not in out


def test_fight(duel):
    state = json.loads(souboj("fight", duel, "--seed", 4, "--json", "--lang", "cs")[1])
    status, out, _ = souboj("fight", duel, "--seed", 4, "--lang", "cs")
    assert status == 0
    assert f"Vítězí {state['winner']}." in out
    assert f"Konec {state['round']}. kola." in out
