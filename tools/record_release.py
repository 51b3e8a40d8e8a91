"""Write down a release's examples and what it answers to them, for tests/released to ask again.

    PYTHONPATH=CHECKOUT/src:$PWD python tools/record_release.py CHECKOUT

CHECKOUT is the release, whose docs and code are used. Run it once for each release.
"""

import csv
import gzip
import json
import os
import re
import sys
import tempfile
import tomllib
from contextlib import chdir
from enum import Enum
from pathlib import Path

import souboj
from tests.released import using

TESTS = Path(__file__).resolve().parent.parent / "tests"
FORD, PASS = "examples/ford.toml", "examples/pass.toml"
PAGES = ("commands", "http", "library")
FLAGS = (
    "--version",
    "--help",
    "roll 1-6/4-24 --seed 3",
    "roll 2k6+ --edition plus --seed 3",
    "roll nonsense",
    "import examples/party.csv --output again.toml",
    f"odds {FORD} Mu Vlčák --defense none --distance 1",
    f"odds {FORD} Mu Vlčák --duel --distance 9 --seed 1",
    f"odds {FORD} Mu 'Roz ~ 8' --level 3",
    "odds 'Odl ~ 8'",
    "odds 2k6+ --at-least 13 --edition plus",
    f"play {FORD} --seed 1 --new --data saved",
    f"play {FORD} --resume --data saved",
    f"simulate {FORD} --resume --data saved",
    f"simulate {FORD} --seed 1 --threads 2",
    f"balance {FORD} Skřet --death 20 --seed 1",
    f"compare {FORD} Mu Vlčák --all --distance 2 --seed 1",
    f"compare {FORD} --rules preset=book --against system=basic --seed 1",
)
"""What the docs name without an example."""
DICE = "2k6|K10|d20|-4 + 1k6|3k6×10|lk6|1k6+|1k6+ +1|2k6±|1k6±|k%|k100|2k10 01-33|4–14|1–3|1–20"
DICE += "|2k10 až 3k10|Int + 2k6+|2k6+proti"
EFFECTS = {
    "classic": "haste slow magic_shield invisibility invisible unseen forced_dance bound asleep "
    "stunned oiled burning cold_waters dosed berserk routed",
    "plus": "prone bound asleep",
}
GEAR = {
    "classic": {"weapons": "weapon", "armors": "armor", "races": "race"},
    "plus": {"weapons": "weapon", "armors": "armor", "races": "race", "projectiles": "projectile"},
}


def said(who, text, version="now"):
    return [who, "open/commands", {"text": text, **({"version": version} if version else {})}]


REQUESTS = (
    ["nobody", "open"],
    ["gm", "99"],
    ["gm", "1"],
    ["anna", "open"],
    said("gm", "nonsense"),
    said("anna", "declare Mu melee"),
    ["anna", "open/claims", {"name": "Mu"}],
    ["petr", "open/claims", {"name": "Mu"}],
    ["petr", "open/claims", {"name": "Vlčák"}],
    said("anna", "set Mu parrying always"),
    said("anna", "set Mu life 99"),
    said("petr", "set Mu dice rolled"),
    said("anna", "declare Mu melee"),
    said("gm", "set Vlčák alias Stín"),
    said("gm", "set Skřet hidden true"),
    said("gm", "damage Mu 1", version=1),
    said("gm", "initiative Letomor =1 Jasna =1 skřeti =1"),
    said("petr", "6", version=None),
    said("anna", "6", version=None),
    said("anna", "undo"),
    said("gm", "attack Mu Vlčák 5 vs 1 none"),
    ["anna", "open"],
)


def read(path):
    return path.read_text(encoding="utf-8")


def files_and_scripts(checkout):
    """The examples, the docs' blocks, every listed piece of gear, and fights of every command."""
    files = {f"examples/{path.name}": read(path) for path in checkout.glob("examples/*")}
    scripts = {}
    for page in sorted(checkout.glob("docs/*.md")):
        for n, (kind, block) in enumerate(re.findall(r"```(\w+)\n(.*?)```", read(page), re.DOTALL)):
            if kind in ("toml", "text"):
                name = f"{page.stem}-{n}.{kind.replace('text', 'txt')}"
                files[name] = block
            elif kind == "console":
                scripts[name] = scripts.get(name, "") + "".join(re.findall(r"(?m)^> (.*\n)", block))
    files |= {"raid.toml": files["terminal-0.toml"], "prepad.toml": files["terminal.cs-0.toml"]}
    # The table takes no seed, so neither life nor morale may be rolled.
    unrolled = re.sub(r"(?m)^viability = .*", "life = 9", files[FORD])
    files["served.toml"] = re.sub(r"(?m)^morale = .*", "", unrolled)
    for edition in GEAR:
        fighters = [{"name": f"N{n}", **keys} for n, keys in enumerate(gear(checkout, edition))]
        files[f"gear-{edition}.json"] = json.dumps({"edition": edition, "fighters": fighters})
        for n, rules in enumerate(options(checkout, edition)):
            top = {"edition": edition, "rules": rules, "fighters": [{"name": "X"}]}
            files[f"options-{edition}-{n}.json"] = json.dumps(top)
        files[name := f"effects-{edition}.json"] = json.dumps(top | {"rules": {}})
        names = (word for effect in EFFECTS[edition].split() for word in spelled(checkout, effect))
        scripts[name] = "".join(f'effect X "{word}" 2\nundo\n' for word in names)
    for name, fight in tomllib.loads(read(TESTS / "store/format1/frozen/scripts.toml")).items():
        files[f"{name}.json"] = json.dumps(fight["encounter"])
        scripts[f"{name}.json"] = fight["script"] + "legal\nstatus\nsheet\nsummary\nhelp\nquit\n"
    return files, scripts


def spelled(checkout, word):
    rows = csv.reader(read(checkout / "src/souboj/language/words.csv").splitlines())
    cells = (cell for key, *row in rows if key == word for cell in row)
    return [word, *filter(None, "|".join(cells).split("|"))]


def options(checkout, edition):
    """Every option under each of its spellings, with the switches turned over."""
    usual = souboj.loads(json.dumps({"edition": edition, "fighters": [{"name": "X"}]})).world.rules
    values = {
        key: not value if isinstance(value, bool) else getattr(value, "name", value)
        for key, value in vars(usual).items()
        if isinstance(value, int | Enum)
    }
    for n in range(3):
        yield {spelled(checkout, key)[: n + 1][-1]: value for key, value in values.items()}


def gear(checkout, edition):
    body = {"life": 9} if edition == "classic" else {"strength": 14}
    for table, key in GEAR[edition].items():
        text = read(checkout / "src" / "souboj" / edition / "data" / f"{table}.csv")
        for row in csv.DictReader(text.splitlines()):
            slot = "helmet" if row.get("part") == "head" else key
            slot = "shield" if row.get("category") in ("shield", "shields") else slot
            yield from ({**body, slot: row[name]} for name in ("id", "name_en", "name_cs"))


def command_lines(checkout, files):
    docs = " ".join(map(read, sorted(checkout.glob("docs/*.md"))))
    mentioned = dict.fromkeys(re.findall(r"`souboj (\w+ [^`]+)`", docs))
    # Not a synopsis, such as `roll EXPR`, or a mention, such as `sheet --json`.
    for given in (*(m for m in mentioned if not re.match(r"\w+ (\[|--|[A-Z]{4})", m)), *FLAGS):
        is_many = re.match(r"simulate(?!.*--replay)|balance|compare|odds .* --duel", given)
        line = f"{given} -n 9" if is_many else given
        yield line
        if not re.search(r"^--|--json|-o |--output|--to ", line):
            is_by_chance = is_many or re.match("fight|roll|play", line)
            seed = " --seed 1" if is_by_chance and "--seed" not in line else ""
            yield f"{line}{seed} --json"
    yield from (f"roll --json --seed 1 ' {dice}'" for dice in DICE.split("|"))
    for name in files:
        yield f"sheet {name} --json"
        if not name.startswith("gear"):
            yield f"import {name} --json"
    yield from (f"fight {name} --seed 1 --json" for name in (FORD, PASS, "examples/guardroom.toml"))


def main(checkout):
    files, scripts = files_and_scripts(checkout)
    runs = [[line, ""] for line in command_lines(checkout, files)]
    runs += [[f"play {name} --seed 1 --json", script] for name, script in scripts.items()]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["SOUBOJ_DATA"] = folder
        using.write(files)
        answers = [[*run, using.run(*run)] for run in runs]
        with using.table("served.toml", "--new", "--data", "table") as told:
            requests = [[request, using.ask(told, *request)] for request in REQUESTS]
        encounters = (name for name in files if name.endswith((".toml", ".json")))
        sources = {name: using.source(name) for name in encounters if not name.startswith("gear")}
    record = {
        "pages": {name: read(checkout / "docs" / f"{name}.md") for name in PAGES},
        "files": files,
        "runs": answers,
        "library": using.library(),
        "told": list(told),
        "requests": requests,
        "sources": sources,
    }
    path = TESTS / "released" / f"{souboj.__version__}.json.gz"
    with path.open("xb") as file:
        file.write(gzip.compress(json.dumps(record).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
