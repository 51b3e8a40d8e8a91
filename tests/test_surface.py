"""What a release fixes for good is what the docs describe, and their command lines run."""

import inspect
import io
import json
import re
import shlex
import shutil

import pytest

import souboj
from souboj.cli.arguments import COMMANDS, COMMON
from souboj.cli.main import main
from tests.helpers import ROOT, hero, orc
from tests.test_docs import blocks, page

EXAMPLES = sorted(
    {
        (path.name, example)
        for path in ROOT.glob("docs/*.md")
        for example in re.findall(r"`souboj (\w+ [^`]+)`", path.read_text(encoding="utf-8"))
        # Not a synopsis, such as `roll EXPR`, or a mention, such as `sheet --json`.
        if not re.match(r"\w+ (\[|--|[A-Z]{4})", example)
    }
)
NAMED_BY_DATA = {"fighters", "wins", "wins_interval", "stock", "terms", "defenses", "gear"}
NAMED_BY_DATA |= {"dead", "entering", "supplies"}
FORD, PASS = "examples/ford.toml", "examples/pass.toml"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")

    def command(line, script=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(script)))
        status, printed = main(shlex.split(line)), capsys.readouterr()
        assert status == 0, printed.err
        return printed.out

    return command


def keys_in(value, parent=""):
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item)}
    if not isinstance(value, dict):
        return set()
    own = () if parent in NAMED_BY_DATA else (key for key in value if key[0].isalpha())
    return {*own, *(key for name, item in value.items() for key in keys_in(item, name))}


@pytest.mark.parametrize(("name", "example"), EXAMPLES)
def test_every_example_runs(run, tmp_path, name, example):
    for file in {"raid.toml", "prepad.toml"} & set(example.split()):
        (tmp_path / file).write_text(blocks(f"docs/{name}", "toml")[0], encoding="utf-8")
    assert run(example)


def test_the_pages_with_examples_are_found():
    assert {name for name, _ in EXAMPLES} >= {"commands.md", "forecast.md", "import.md"}


@pytest.mark.parametrize("command", COMMANDS)
def test_the_synopsis_has_the_commands_flags_and_no_other(command):
    rows = re.findall(rf"^\| `souboj {command} .*?`", page("docs/commands.md"), re.MULTILINE)
    flags = {name for argument in COMMANDS[command].arguments for name in argument.names}
    assert set(re.findall(r"(?<![\w-])-[a-z-]+", " ".join(rows))) == {
        flag for flag in flags if flag.startswith("-")
    }
    assert all(f"`{argument.names[0]}" in page("docs/commands.md") for argument in COMMON)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("commands", "roll 1-6/4-24"),
        ("commands", f"sheet {FORD}"),
        ("commands", f"sheet {PASS}"),
        ("commands", "fight examples/guardroom.toml --seed 1"),
        ("commands", f"fight {PASS} --seed 1"),
        ("forecast", f"odds {FORD} Mu Vlčák"),
        ("forecast", f"odds {FORD} Mu Vlčák --duel -n 9"),
        ("forecast", f"odds {FORD} Mu 'Odl ~ 8'"),
        ("forecast", "odds 'Odl ~ 8'"),
        ("forecast", "odds 3k6 --at-least 15"),
        ("forecast", f"simulate {FORD} -n 9"),
        ("forecast", f"simulate {FORD} {FORD} -n 9"),
        ("forecast", f"balance {FORD} Skřet -n 9"),
        ("forecast", f"compare {FORD} Mu Vlčák -n 9"),
        ("forecast", f"compare {FORD} --rules preset=book -n 9"),
    ],
)
def test_every_json_key_is_documented(run, name, line):
    keys = keys_in(json.loads(run(f"{line} --json")))
    assert sorted(key for key in keys if f"`{key}`" not in page(f"docs/{name}.md")) == []


def test_the_keys_of_a_question_and_an_effect_are_documented():
    encounter = souboj.loads(json.dumps({"fighters": [hero(dice="typed"), orc()]}))
    session = souboj.Session(encounter, ask=True)
    for command in ("effect Orc curse 2", "initiative"):
        session.do(command)
    keys = keys_in(session.state())
    assert {"who", "rounds"} <= keys
    assert sorted(key for key in keys if f"`{key}`" not in page("docs/commands.md")) == []


def test_the_library_page_has_every_name_with_its_parameters():
    session = souboj.Session(souboj.load(ROOT / FORD))
    named = {name: getattr(souboj, name) for name in souboj.__all__}
    named |= {f"Session.{n}": getattr(session, n) for n in dir(session) if not n.startswith("_")}
    for name, value in named.items():
        if name.endswith("Error"):
            assert f"`{name}`" in page("docs/library.md")
        else:
            shown = re.search(rf"`{name}\((.*?)\)`", page("docs/library.md"))
            words = re.findall(r"(?:^|, )(\w+)", shown[1]) if shown else None
            assert words == list(inspect.signature(value).parameters), name
