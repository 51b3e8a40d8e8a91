"""What format 1 stored opens in every later release. Never change the files in format1/."""

import shutil
from contextlib import closing

import pytest

from souboj.language.speaker import Speaker
from souboj.store.database import FILE_NAME
from souboj.table import plans
from souboj.table.live import Table
from souboj.table.migration import open_data
from tests.helpers import ROOT
from tests.table.backups import restore
from tools import pin_format

STORED = ROOT / "tests" / "store" / "format1"


@pytest.fixture(params=["database", "backups"])
def table(request, tmp_path):
    if request.param == "database":
        shutil.copy(STORED / FILE_NAME, tmp_path)
    with closing(open_data(tmp_path)) as database:
        for path in sorted(STORED.glob("*.souboj.json")) if request.param == "backups" else ():
            restore(database, path.read_bytes())
        yield Table(database)


def fighter(session, name):
    return session.state()["fighters"][name]


def test_letomor_is_still_dying_and_his_death_can_be_redone(table):
    session = table.session(1, "cs")
    assert (fighter(session, "Letomor")["life"], session.fight.round_open) == (-27, True)
    session.do("redo")
    assert fighter(session, "Letomor")["life"] == -37
    for _ in range(6):
        session.do("undo")
    assert fighter(session, "Letomor")["life"] == 35


def test_the_wolf_is_still_in_pain_and_bites_on(table):
    session = table.session(2, "en")
    assert (fighter(session, "Wolf")["wounds"], fighter(session, "Wolf")["pain"]) == (13, -3)
    session.do("attack Wolf Knight 11 vs 3 dodge damage 6")
    assert fighter(session, "Knight")["wounds"] == 3


def test_the_question_on_the_map_still_waits(table):
    session = table.session(3, "en")
    assert fighter(session, "Hero")["at"] == [3, 1]
    session.do("4")
    assert fighter(session, "Orc")["life"] == 60 - ((4 + 5) - (2 + 3 - 3))


def test_the_library_still_makes_its_encounter(table):
    library = table.library(table.edition, "cs")
    encounter = plans.encounter_of(library, library.of("encounter")[0].data, Speaker("cs"))
    session = table.session(table.start(encounter, "new"), "cs")
    assert list(session.fight.fighters) == ["Bára", "Krysa 1", "Krysa 2"]
    assert (fighter(session, "Bára")["life"], fighter(session, "Bára")["weapon"]) == (15, "Žihadlo")
    assert session.fight.world.rules.mortal_wounds is False


def test_no_stored_class_field_or_default_has_changed():
    """Changing one needs a new format version and a migration."""
    assert pin_format.pinned() - set(pin_format.shapes()) == set()


def test_every_stored_class_is_pinned():
    """Give a new field a default, and run tools/pin_format.py."""
    assert set(pin_format.shapes()) - pin_format.pinned() == set()
