"""What worked with version 0.1.0 works today: its docs' examples, flags, JSON, library and routes.

`tools/record_release.py` wrote down that version's answers. Never make the file again. Keys may
have been added and wording changed; what else differs on purpose is listed here.
"""

import doctest
import gzip
import json
import re
from pathlib import Path

import httpx
import pytest

from souboj.cli.arguments import COMMANDS
from tests.released import using
from tests.store.test_frozen_fights import as_far_as
from tests.test_surface import keys_in

RELEASE = json.loads(gzip.decompress(Path(__file__).with_name("0.1.0.json.gz").read_bytes()))
WORDING = ("log", "error", "warnings", "notes", "legal")
BY_TACTICS = r"fight|simulate|balance|compare|odds .* --duel"
"""Tactics may improve, so only the keys of these answers are held to."""

# Rules that have been corrected: the command of a script from which the numbers may differ.
CORRECTED = {
    "terminal-3.toml": "!cast Ysolde fireball",  # it is listed now, with a saving throw
    "terminal.cs-3.toml": "!",
    "melee.json": "rest Hero",  # effects run down during a night
    "plus.json": "end",  # the least bleeding stops by itself
}
NOW_A_RULING = "cast Mage magic_shield Shielded"  # the spell is only for its caster
SIDE_NOW_TOLD = ("Stín", "skřeti")  # players know an ally of the one under that alias


@pytest.fixture(autouse=True)
def _among_its_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    using.write(RELEASE["files"])


def unworded(value):
    if isinstance(value, dict):
        return {key: type(v) if key in WORDING else unworded(v) for key, v in value.items()}
    return list(map(unworded, value)) if isinstance(value, list) else value


def assert_same(old, new):
    assert as_far_as(unworded(old), unworded(new)) == unworded(old)


def runs(pattern):
    return [run for run in RELEASE["runs"] if re.match(pattern, run[0])]


@pytest.mark.parametrize("command", sorted({line.split()[0] for line, *_ in RELEASE["runs"]}))
def test_its_command_lines(command):
    if command == "simulate":  # there must be a fight to resume
        using.run("play examples/ford.toml --data saved")
    lines = [(line, old) for line, script, old in runs(command) if not script]
    assert lines
    for line, old in lines:
        new = using.run(line)
        if "--json" in line and re.match(BY_TACTICS, line):
            assert (line, new["status"], keys_in(old) - keys_in(new)) == (line, 0, set())
        else:
            assert_same({line: old}, {line: new})


@pytest.mark.parametrize(
    ("line", "script", "old"),
    [pytest.param(*run, id=run[0].split()[1]) for run in runs("play") if run[1]],
)
def test_its_scripts(line, script, old):
    new = using.run(line, script.replace(NOW_A_RULING, f"!{NOW_A_RULING}"))
    assert new["status"] == old["status"]
    corrected, is_same = CORRECTED.get(line.split()[1]), True
    commands = script.removesuffix("quit\n").splitlines()
    for command, then, now in zip(commands, old["printed"], new["printed"], strict=False):
        is_same = is_same and not (corrected and command.startswith(corrected))
        assert (command, now["ok"], keys_in(then) - keys_in(now)) == (command, then["ok"], set())
        assert set(then.get("legal", ())) <= set(now.get("legal", ()))
        if is_same:
            assert_same({command: then}, {command: now})
    assert len(new["printed"]) == len(old["printed"])


def test_every_flag_of_its_synopsis_is_still_taken():
    rows = re.findall(r"(?m)^\| `souboj (\w+) (.*?)`", RELEASE["pages"]["commands"])
    assert len(rows) == 14
    for command, row in rows:
        flags = {name for argument in COMMANDS[command].arguments for name in argument.names}
        assert set(re.findall(r"(?<![\w-])-[a-z-]+", row)) <= flags


def test_the_unfinished_fight_of_a_file_is_still_found():
    assert {name: using.source(name) for name in RELEASE["sources"]} == RELEASE["sources"]


def assert_page_runs(name, **given):
    page = doctest.DocTestParser().get_doctest(RELEASE["pages"][name], given, name, None, 0)
    result = doctest.DocTestRunner().run(page)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_its_library():
    today = json.loads(json.dumps(using.library()))
    for name, old in RELEASE["library"].items():
        assert [each for each in today[name] if each in old] == old, name
        if not name.endswith("Error"):
            added = (each for each in today[name] if each not in old)
            assert all("=" in text and kind == "KEYWORD_ONLY" for text, kind in added), name
    assert_page_runs("library")


@pytest.fixture
def told(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    monkeypatch.setenv("no_proxy", "*")
    with using.table("served.toml", "--new", "--data", "table") as told:
        yield told


def test_its_routes_for_the_game_master_and_for_players(told):
    assert set(RELEASE["told"]) <= set(told)
    alias, side = SIDE_NOW_TOLD
    for request, old in RELEASE["requests"]:
        if aliased := old["body"].get("fighters", {}).get(alias):
            aliased["side"] = side
        assert_same({str(request): old}, {str(request): using.ask(told, *request)})


def test_its_example_of_a_client_is_heard_in_the_news(told):
    address = told["api"].partition("/api/")[0] + "/api/news"
    headers = {"authorization": f"Bearer {told['player_token']}.anna"}
    with httpx.stream("GET", address, headers=headers, timeout=60) as news:
        numbers = (int(line[5:]) for line in news.iter_lines() if line.startswith("data:"))
        first = next(numbers)
        assert_page_runs("http", told=told)
        assert next(numbers) > first
