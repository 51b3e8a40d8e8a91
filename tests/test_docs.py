"""The docs' examples run, and their reference pages leave nothing out."""

import doctest
import re
from dataclasses import fields

import pytest

import souboj
from souboj.cli.playing.desk import REQUESTS
from souboj.editions.registry import EDITIONS
from souboj.formats.sources import read_source
from souboj.language.commands.parser import CommandLanguage
from tests.helpers import ROOT


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, kind):
    return re.findall(rf"```{kind}\n(.*?)```", page(name), re.DOTALL)


@pytest.mark.slow  # it compiles the kernel
def test_the_library_page():
    result = doctest.testfile(
        str(ROOT / "docs" / "library.md"), module_relative=False, encoding="utf-8"
    )
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("name", ["docs/terminal.md", "docs/terminal.cs.md"])
def test_every_command_of_the_guide_is_accepted(name):
    fights = []
    for kind, text in re.findall(r"```(toml|console)\n(.*?)```", page(name), re.DOTALL):
        if kind == "toml":
            fights.append(souboj.Session(souboj.loads(text), seed=1))
        for command in re.findall(r"^> (?!summary|souhrn)(.*)", text, re.MULTILINE):
            fights[-1].do(command)
    assert [fight.state()["version"] for fight in fights] == [18, 8, 6, 5]


@pytest.mark.parametrize(("name", "lang"), [("README.md", "en"), ("README.cs.md", "cs")])
def test_the_readme_shows_real_output(name, lang):
    first, second, *shown = blocks(name, "text")[0].splitlines()
    session = souboj.Session(souboj.load(ROOT / "examples" / "ford.toml"), seed=1, lang=lang)
    session.do(first.partition("> ")[2])
    assert " ".join(shown) in " ".join(session.do(second.partition("> ")[2]))


def test_the_example_files_load():
    for text in blocks("docs/encounters.md", "toml"):
        assert souboj.loads(text).warnings == ()


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_option_key_and_verb_is_documented(edition):
    entry = EDITIONS[edition]
    options, tactics = entry.sheets.world().rules, entry.sheets.profile(name="X").tactics
    verbs = [verb.word for verb in CommandLanguage(entry.rules).verbs]
    for name, words in [
        (f"docs/{edition}.md", [field.name for field in (*fields(options), *fields(tactics))]),
        ("docs/encounters.md", [field.name for field in fields(entry.sheets.profile)]),
        ("docs/commands.md", [*verbs, *REQUESTS]),
    ]:
        assert [word for word in words if not re.search(rf"`{word}\b", page(name))] == []


@pytest.mark.parametrize(
    "name", sorted(p.relative_to(ROOT) for p in ROOT.glob("docs/*.md")), ids=str
)
def test_every_link_leads_to_a_file(name):
    targets = re.findall(r"\]\(([^):#]+)[)#]", page(name))
    assert [target for target in targets if not (ROOT / "docs" / target).exists()] == []


@pytest.mark.parametrize("edition", EDITIONS)
def test_each_option_leads_to_a_module_that_reads_it(edition):
    rows = [line for line in page(f"docs/{edition}.md").splitlines() if line.startswith("|")]
    rules = type(EDITIONS[edition].sheets.world().rules)
    for option in rules.__annotations__.keys() - {"preset"}:
        own = " ".join(row for row in rows if f"`{option}`" in row)
        modules = re.findall(r"\]\(\.\./(.*?\.(?:py|toml))\)", own)
        read = "rules.basic" if option == "system" else f"rules.{option}"
        ways = (read, f'needs_rule = "{option}"')
        assert any(way in page(module) for way in ways for module in modules), option


def test_the_import_page_shows_a_block_that_is_read_whole():
    (fighter,) = read_source(blocks("docs/import.md", "text")[0]).fighters
    assert (fighter.keys["count"], fighter.keys["size"]) == (3, "C")
    assert (fighter.missing, fighter.warnings) == ((), ())
