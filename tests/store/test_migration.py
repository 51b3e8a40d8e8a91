"""Data of format 1 becomes format 2, which version 0.1.0 refuses since it cannot read it."""

import json
import shutil
import sqlite3
from contextlib import closing

from souboj.store.database import FILE_NAME, Database, is_whole
from souboj.table import backup
from souboj.table.live import Table
from tests.helpers import ROOT

STORED = ROOT / "tests" / "store" / "format1" / FILE_NAME


def contents(path):
    with closing(sqlite3.connect(path)) as file:
        tables = ("settings", "library", "fights", "records")
        rows = [file.execute(f"SELECT * FROM {table}").fetchall() for table in tables]
        return file.execute("PRAGMA user_version").fetchone()[0], rows


def test_opening_raises_the_version_and_changes_no_row(tmp_path):
    path = shutil.copy(STORED, tmp_path)
    version, rows = contents(path)
    Database(tmp_path).close()
    assert (version, contents(path)) == (1, (2, rows))


def test_a_dated_copy_of_format_1_is_still_one_to_go_back_to(tmp_path):
    assert is_whole(tmp_path / shutil.copy(STORED, tmp_path))


def test_whatever_is_written_says_format_2(tmp_path):
    shutil.copy(STORED, tmp_path)
    with closing(Database(tmp_path)) as old, closing(Database(tmp_path / "new")) as new:
        files = [backup.export_fight(Table(old).fights, 1), *map(backup.export_all, (old, new))]
    assert [json.loads(file)["format"] for file in files] == [2, 2, 2]
    assert contents(tmp_path / "new" / FILE_NAME)[0] == 2
