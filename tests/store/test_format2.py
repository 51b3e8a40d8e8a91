"""What format 2 stored opens in every later release.

`tools/freeze_format.py` made the files of format2/. Once the format is released, never change them.
"""

import gzip
import json
import re
import sys
from contextlib import closing

import pytest

from souboj.core.commands import Command
from souboj.core.events import Event
from souboj.store import codec
from souboj.store.database import FILE_NAME
from souboj.table.live import Table
from souboj.table.migration import open_data
from tests.helpers import ROOT
from tests.store import looking
from tests.store.test_frozen_fights import NEVER_STORED, assert_same
from tests.table.backups import restore

STORED = ROOT / "tests" / "store" / "format2"
EDITIONS = ("classic", "plus")


def unzipped(name):
    return gzip.decompress((STORED / f"{name}.gz").read_bytes())


KNOWN = json.loads(unzipped("known.json"))
PLAYERS = len(KNOWN["fights"])


@pytest.fixture
def table(request, tmp_path):
    door = getattr(request, "param", "database")
    if door == "database":
        (tmp_path / FILE_NAME).write_bytes(unzipped(FILE_NAME))
    with closing(open_data(tmp_path)) as database:
        if door != "database":
            restore(database, unzipped(f"{door}.souboj.json"))
        yield Table(database)


def descendants(kind):
    for child in kind.__subclasses__():
        # A dataclass with slots leaves its first draft behind.
        if getattr(sys.modules[child.__module__], child.__name__, None) is child:
            yield from (child, *descendants(child))


@pytest.mark.parametrize(("base", "kind"), [(Event, "events"), (Command, "commands")])
def test_every_event_and_command_is_in_a_frozen_fight(table, base, kind):
    """A new one needs a frozen fight that holds it."""
    stored = "".join(text for (text,) in table.database.run("SELECT data FROM records"))
    tag_of = {each: tag for tag, each in codec.stored_classes().items()}
    tags = {tag_of.get(each, each.__name__) for each in descendants(base)}
    bases = NEVER_STORED[kind] | {"core.Aimed", "Resting"}
    assert tags - set(re.findall(r'"\$":"([\w.]+)"', stored)) - bases == set()


@pytest.mark.parametrize("table", ["database", "all"], indirect=True)
def test_the_fights_and_the_parties_are_as_they_were_left(table):
    for number, known in KNOWN["fights"].items():
        assert_same(known, looking.fight_seen(table, int(number)))
    for edition in EDITIONS:
        assert_same(KNOWN["parties"][edition], looking.party_seen(table, edition))
    damage = table.damage()
    assert (damage.entries, damage.fights, damage.notices) == ({}, {}, [])


@pytest.mark.parametrize("table", ["fight"], indirect=True)
def test_the_backup_of_one_fight(table):
    assert_same(KNOWN["fights"][str(PLAYERS)], looking.fight_seen(table, 1))


def test_every_fight_goes_back_to_its_start_and_returns(table):
    for number, known in KNOWN["fights"].items():
        session = table.session(int(number), "en")
        history, steps = session.history, len(session.history.steps)
        with history.saving():
            for _ in range(steps):
                session.do("undo")
            assert history.fight == history.start
            for _ in range(steps):
                session.do("redo")
        assert_same(known["state"]["fighters"], session.state()["fighters"])


def fighters(table, edition):
    return looking.party_seen(table, edition)["state"]["fighters"]


def test_the_camps_log_is_still_undone_and_redone(table):
    assert {edition: looking.log_seen(table, edition) for edition in EDITIONS} == KNOWN["logs"]
    camp, found = looking.camp_of(table, "classic"), fighters(table, "classic")
    assert (found["Hero"]["life"], found["Squire"]["status"]) == (60 - 25 + (4 + 2), "dead")
    assert (found["Hero"]["stock"]["arrow"], found["Mage"]["stock"]["mana"]) == (14, 3)
    camp.journal.redo(camp.keys)
    assert fighters(table, "classic")["Mage"]["life"] == found["Mage"]["life"] - 2
    for _ in KNOWN["logs"]["classic"]:
        camp.journal.undo(camp.keys)
    assert [f["life"] for f in fighters(table, "classic").values()] == [60, 15, 9]


def test_the_players_keep_their_seats_and_an_early_declaration(table):
    session = table.session(None, "en")
    assert table.seats.holders(session.fight) == {"Hero": "anna", "Scout": "petr"}
    table.submit(session, [session.language.parse("end", session.fight)], None)
    assert session.state()["fighters"]["Scout"]["activity"] == "flee"
    table.release("Hero")
    session.do("initiative")
    assert [question["who"] for question in session.state()["questions"]] == ["Scout"]
