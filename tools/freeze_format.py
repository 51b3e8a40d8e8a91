"""Play every kind of event, a camp in each edition and players' turns, and freeze what is stored.

    python -m tools.freeze_format

It writes tests/store/formatN for today's format. Once a format is released, never run it for that
one again: its files stand for the users' own.
"""

import gzip
import json
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

import souboj
from souboj.store.database import FILE_NAME, FORMAT_VERSION, Database
from souboj.store.entries import Entry
from souboj.table import backup
from souboj.table.live import Table
from souboj.table.reinforcements import Reinforcements
from souboj.table.saved import SavedHistory
from tests.camp.evening import Evening
from tests.helpers import ROOT, hero, knight, orc
from tests.store import looking

STORED = ROOT / "tests" / "store"
NOW_A_RULING = "cast Mage magic_shield Shielded"
VENOM = {"name": "slow venom", "damage": 3, "delay": 900}
AGUE = {"name": "ague", "affliction": {"size": 3, "period": "day", "lower": {"strength": 1}}}


def play_scripts(table):
    for path in sorted(STORED.glob("format*/**/scripts.toml")):
        for fight in tomllib.loads(path.read_text(encoding="utf-8")).values():
            encounter = souboj.loads(json.dumps(fight["encounter"]))
            library = table.library(encounter.edition, "en")
            for row in fight.get("library", ()):
                library.entries.put(Entry(encounter.edition, row["kind"], row["data"]))
            number = SavedHistory.create(table.fights, encounter, "", seed=1).id
            session = table.session(number, "en")
            for text in fight["script"].replace(NOW_A_RULING, f"!{NOW_A_RULING}").splitlines():
                command = Reinforcements(session, library).parse(text, session.fight)
                table.submit(session, [command], None)


def camp_in_classic(table):
    archer = hero(weapon="long_bow", ammunition=20, potions=3, items=["bomb 3"], level=5)
    mage = {"name": "Mage", "profession": "wizard", "level": 4, "intelligence": 17, "life": 15}
    fallen = {"name": "Squire", "life": 9}
    ours = Evening(table, archer, mage, fallen, enemy=orc(name="Foe", abilities=[VENOM]))
    ours.after(
        *("damage Hero 25", "set Hero ammunition 14", "set Hero level 4", "set Mage mana 3"),
        *("damage Squire 99", "effect Mage curse defense -1 secret", "effect Hero blinded"),
        '!use Foe "slow venom" Mage',
    )
    ours.do("drink Hero healing 4").deed("award", experience=120).do("damage Mage 2")
    ours.deed("undo")


def camp_in_plus(table):
    ours = Evening(table, knight(), edition="plus", gear=[("conditions", AGUE)])
    ours.after("damage Knight 12 pain 2", "damage Knight 9 pain 3", "afflict Knight ague")
    ours.do("rest Knight").do("tire Knight 16").do("heal Knight 1").deed("undo")


def take_turns(table):
    """It ends with the round played out, and a declaration that waits for the next."""
    fighters = [hero(), hero(name="Scout"), orc(alias="Stranger")]
    encounter = souboj.loads(json.dumps({"name": "Players", "fighters": fighters}))
    session = table.session(table.start(encounter, "players"), "en")
    table.claim(session, "anna", "Hero")
    table.claim(session, "petr", "Scout")
    for seat, text in [
        ("", "initiative Hero =6 Scout =5 Orc =4"),
        *(("anna", "attack Hero Stranger 5"), ("petr", "wait Scout"), ("", "wait Orc")),
        *(("anna", "wait Hero"), ("petr", "wait Scout")),
        ("petr", "declare Scout flee"),
    ]:
        if not seat:
            table.submit(session, [session.language.parse(text, session.fight)], None)
        else:
            player = table.player(session, seat, session.history.version)
            table.play(player, [player.parse(text)])


def main():
    with tempfile.TemporaryDirectory() as folder:
        with closing(Database(Path(folder))) as database:
            table = Table(database)
            database.set("edition", "classic")
            for step in (play_scripts, camp_in_classic, camp_in_plus, take_turns):
                step(table)
            numbers = sorted(heading.id for heading in table.fights.headings())
            known = {
                "fights": {number: looking.fight_seen(table, number) for number in numbers},
                "parties": {e: looking.party_seen(table, e) for e in ("classic", "plus")},
                "logs": {e: looking.log_seen(table, e) for e in ("classic", "plus")},
            }
            files = {
                "known.json": json.dumps(known).encode(),
                "all.souboj.json": backup.export_all(database),
                "fight.souboj.json": backup.export_fight(table.fights, numbers[-1]),
            }
        files[FILE_NAME] = Path(folder, FILE_NAME).read_bytes()
    for name, data in files.items():
        path = STORED / f"format{FORMAT_VERSION}" / f"{name}.gz"
        path.write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    main()
