"""Input of a given size for each limit. What a function returns is what came of it."""

import base64
import hashlib
import io
import json
import multiprocessing
import sys
import zipfile
import zlib
from pathlib import Path

import openpyxl

import souboj
from souboj.dice.exact import distribution
from souboj.dice.notation import parse_dice
from souboj.formats.sources import read_source
from souboj.store.entries import Entry
from souboj.table.backup import read_backup
from tests.formats.samples import LINK
from tests.helpers import Game, beast, encounter, hero, orc
from tests.limits.caps import cap


def file_bytes(n):
    souboj.loads(json.dumps({"fighters": [hero()]}).ljust(n))


def file_values(n):
    souboj.loads("x = [" + "1," * (n - 2) + "1]")


def nesting(n):
    souboj.loads("x = " + "[" * n + "]" * n)


def file_fighters(n):
    encounter(*(hero(name=f"H{i}") for i in range(n)))


def stat_blocks(n):
    read_source("".join(f"Vlk\nŽvt: 1\nÚČ: {i % 9}\nOČ: 2\n\n" for i in range(n)))


def rows(n):
    read_source("Jméno;Životy;ÚČ;OČ\n" + "".join(f"V{i};5;3;2\n" for i in range(n)))


def sources(n):
    for i in range(n):
        Path(f"{i}.toml").write_text(f'[[fighters]]\nname = "A{i}"\nlife = 3')
    Path("all.toml").write_text("".join(f'[[fighters]]\nfrom = "{i}.toml"\n' for i in range(n)))
    souboj.load("all.toml")


def link_parameters(n):
    read_source(LINK + "".join(f"&x{i}=1" for i in range(n - LINK.count("&") - 1)))


def _workbook(filling):
    """Reads an xlsx with one fighter, and after it what `filling` makes of the parts so far."""
    book, file, filled = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["jméno", "síla"])
    book.active.append(["Mu", 16])
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    end = filling(b"".join(parts.values())) + b"</sheetData>"
    with zipfile.ZipFile(filled, "w", zipfile.ZIP_DEFLATED) as copy:
        for name, part in parts.items():
            copy.writestr(name, part.replace(b"</sheetData>", end))
    read_source(filled.getvalue())


def unpacked_bytes(n):
    _workbook(lambda xml: b" " * (n - len(xml)))


def workbook_elements(n):
    _workbook(lambda xml: b"<a/>" * (n - xml.count(b"<") + xml.count(b"</")))


def workbook_nesting(n):
    _workbook(lambda _: b"<a>" * (n - 2) + b"</a>" * (n - 2))


def cell_characters(n):
    _workbook(lambda _: b'<row><c t="inlineStr"><is><t>%s</t></is></c></row>' % (b"a" * n))


def _backup(**given):
    content = {"edition": None, "rules": {}, "entries": [], "fights": [], **given}
    checksum = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    file = {"souboj": "all", "format": 2, "sha256": checksum, "content": content}
    return json.dumps(file, separators=(",", ":")).encode()


def backup_bytes(n):
    read_backup(_backup().ljust(n))


def backup_tables(n):
    read_backup(_backup(more=[{}] * (n - 6)))


def backup_values(n):
    read_backup(_backup(more=[0] * (n - 6)))


def backup_damage(n):
    read_backup(_backup(damaged=["Ford"] * n))


def backup_fights(n):
    """Of 64 MB each, and all damaged, beside an entry that is sound."""
    file = base64.b64encode(zlib.compress(b"x" * (64 * 2**20 - 1))).decode()
    party = vars(Entry("classic", "party", {"name": "Us", "members": []}, id="a"))
    read_backup(_backup(entries=[party], fights=[{"name": "Ford", "file": file}] * n))


def list_items(n):
    encounter(hero(spare_weapons=["dagger"] * n))


def name(n):
    encounter(hero(name="a" * n))


def notes(n):
    encounter(hero(notes="a" * n))


def number(n):
    Game(hero(life=n), orc()).do("initiative")


def command(n):
    Game(hero(), orc()).do("damage Hero".ljust(n - 1) + "1")


def dice(n):
    souboj.roll(f"{n}k6+")


def map_side(n):
    Game(hero(), orc(), top={"map": {"width": n, "height": n}}).do("initiative")


def fight_fighters(n):
    Game(hero(), orc(count=n - 1)).do("initiative", "end")


def abilities(n):
    triggers = ("hits", "wounded", "round_end")
    own = [
        {"name": f"a{i}", "when": triggers[i % 3], "damage": 1, "target": "everyone"}
        for i in range(n)
    ]
    souboj.simulate(encounter(hero(abilities=own), orc(abilities=own)), 3)


def delayed_effects(n):
    late = {"ability": {"name": "venom", "damage": 1, "delay": 1}, "rounds": 1}
    Game(hero(now={"pending": [late] * n}), orc()).do("initiative", "end")


def threads(n):
    souboj.simulate(encounter(hero(), orc(life=3)), 5, threads=n)


def day_fights(n):
    souboj.simulate_day([encounter(hero(), orc(life=3))] * n, 3)


def exact_dice(n):
    distribution(parse_dice(f"{n}k6")).at_least(700)


def exact_open_dice(n):
    distribution(parse_dice(f"{n}k6+")).at_least(100)


def exact_faces(n):
    distribution(parse_dice(f"1k{n}")).at_least(700)


def exact_steps(n):
    distribution(parse_dice("1k1000+")).at_least(n + 1)


def exact_digits(n):
    """Each ten rolled again adds a digit."""
    distribution(parse_dice("1k10+")).at_least(10 * (n - 1))


def _exactness(result):
    return "exact" if result["exact"] else "simulated"


def exact_wounds(n):
    venom = {"name": "venom", "when": "hits", "damage": f"1k{n}"}
    fight = encounter(hero(abilities=[venom]), orc(life=1_000_000))
    return _exactness(souboj.odds(fight, "Hero", "Orc", defense="parry"))


def duel_states(n):
    fight = encounter(hero(life=n), orc(life=n), system="basic")
    return _exactness(souboj.duel(fight, "Hero", "Orc", n=2))


def duel_attacks(n):
    heads = [{"name": f"head {i}", "attack_number": i % 7} for i in range(n)]
    fight = encounter(hero(life=300), beast(attacks=heads), system="basic")
    return _exactness(souboj.duel(fight, "Hero", "Beast", n=2))


def _outcome(function, size):
    try:
        return globals()[function](int(size)) or "accepted"
    except souboj.SoubojError as error:
        return souboj.explain(error, "en")


def _tell(line):
    cap()
    print(json.dumps(_outcome(*line.split())), flush=True)


def serve():
    """Answers each line of a function and a size, in a fork that has caps of its own."""
    for line in sys.stdin:
        process = multiprocessing.get_context("fork").Process(target=_tell, args=(line,))
        process.start()
        process.join()
        if process.exitcode:
            print(json.dumps(f"ended with {process.exitcode}"), flush=True)
