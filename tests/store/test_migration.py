"""Data of format 1 becomes format 2, which version 0.1.0 refuses since it cannot read it."""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from souboj.cli.main import main
from souboj.errors import StoreError
from souboj.store import copies
from souboj.store.database import FILE_NAME, Database
from souboj.store.entries import Entries
from souboj.store.fights import Fights
from souboj.table import backup
from souboj.table.migration import open_data
from tests.helpers import ROOT

STORED = ROOT / "tests" / "store" / "format1" / "evening" / f"{FILE_NAME}.gz"
KILLED_AT_A_STATE = """
import os, pathlib, sys
from souboj.store.entries import Entries
from souboj.table.migration import open_data
put = Entries.put
def put_and_die(entries, entry):
    entries.database.run("PRAGMA cache_size = 1")  # so that uncommitted pages reach the disk
    put(entries, entry)
    if entry.id == "archer.now":
        os._exit(9)
Entries.put = put_and_die
open_data(pathlib.Path(sys.argv[1]))
"""


def contents(path):
    with closing(sqlite3.connect(path)) as file:
        tables = [name for (name,) in file.execute("SELECT tbl_name FROM sqlite_master")]
        rows = {table: file.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
        return {"format": file.execute("PRAGMA user_version").fetchone()[0], **rows}


def kept(folder):
    return list(map(contents, (folder / "copies").iterdir()))


@pytest.fixture
def old(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress(STORED.read_bytes()))
    os.utime(tmp_path / FILE_NAME, (1e9, 1e9))
    return contents(tmp_path / FILE_NAME)


def assert_migrates(folder, old):
    open_data(folder).close()
    new = contents(folder / FILE_NAME)
    assert (old["format"], new["format"]) == (1, 2)
    assert all(new[table] == old[table] for table in ("settings", "fights", "records"))
    changed = {key for key, *_ in set(old["library"]) ^ set(new["library"])}
    assert changed == {
        *("classic-troll", "Poutníci", "Hlídka", "Rytíři"),
        *(f"{key}.now" for key in ("mu", "bara", "kuba", "ota", "dog", "knight", "archer")),
        *(f"classic-{key}.now" for key in ("radovan", "jitrenka", "svetlana")),
    }
    assert kept(folder)[0] == old


def test_it_changes_only_sizes_and_what_was_carried_after_a_copy(tmp_path, old):
    assert_migrates(tmp_path, old)


def test_the_copy_has_what_a_crash_left_in_the_log(tmp_path, old):
    crash = "import os, sqlite3; c = sqlite3.connect(%r); c.execute(%r); c.commit(); os._exit(0)"
    change = "UPDATE fights SET name = 'Last'"
    subprocess.run([sys.executable, "-c", crash % (str(tmp_path / FILE_NAME), change)], check=True)
    assert (tmp_path / f"{FILE_NAME}-wal").stat().st_size
    open_data(tmp_path).close()
    assert [row[1] for row in kept(tmp_path)[0]["fights"]] == ["Last"] * len(old["fights"])


@pytest.mark.parametrize("key", ["classic-troll", "Poutníci", "archer.now"])
def test_a_failure_in_the_middle_leaves_format_1_as_it_was(tmp_path, old, monkeypatch, key):
    put = Entries.put

    def put_and_fail(entries, entry):
        put(entries, entry)
        if entry.id == key:
            entries.database.run("INSERT INTO nowhere VALUES (1)")

    with monkeypatch.context() as patch:
        patch.setattr(Entries, "put", put_and_fail)
        with pytest.raises(StoreError):
            open_data(tmp_path)
    assert contents(tmp_path / FILE_NAME) == old
    assert_migrates(tmp_path, old)
    assert kept(tmp_path) == [old]


def test_being_killed_in_the_middle_loses_nothing(tmp_path, old):
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_A_STATE, tmp_path], check=False)
    assert killed.returncode == 9
    assert_migrates(tmp_path, old)


def test_nothing_is_migrated_without_a_copy(tmp_path, old):
    (tmp_path / "copies").write_text("a file in the folder's place")
    with pytest.raises(StoreError, match="copies"):
        open_data(tmp_path)
    assert contents(tmp_path / FILE_NAME) == old


def test_nothing_is_migrated_under_an_older_table_that_still_runs(tmp_path, old):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as running:
        running.execute("SELECT * FROM settings").fetchall()
        with pytest.raises(StoreError, match="older Souboj is still using"):
            open_data(tmp_path)
    assert contents(tmp_path / FILE_NAME) == old


def test_old_data_cannot_be_opened_past_the_migration(tmp_path, old):
    with pytest.raises(ValueError, match="open_data"):
        Database(tmp_path)
    assert contents(tmp_path / FILE_NAME) == old


@pytest.mark.parametrize("command", ["play", "simulate"])
def test_the_user_is_told_of_the_copy_once(tmp_path, old, capsys, monkeypatch, command):
    example = str(ROOT / "examples" / "ford.toml")

    def told():
        with Path(os.devnull).open(encoding="utf-8") as nothing:
            monkeypatch.setattr("sys.stdin", nothing)
            main([command, example, "--resume", "--data", str(tmp_path), "--lang", "en"])
        return capsys.readouterr().err

    first, second = told(), told()
    [copy] = (tmp_path / "copies").iterdir()
    assert (str(copy) in first, str(copy) in second, contents(copy)) == (True, False, old)


def test_the_copy_outlives_the_dated_ones_and_is_the_last_to_go_back_to(tmp_path, old):
    for day in range(1, 9):
        with closing(open_data(tmp_path)) as database:
            database.set("mark", day)
        os.utime(tmp_path / FILE_NAME, (day, day))
        copies.keep_copy(tmp_path, datetime(2100, 1, day))
    assert len(copies.dated_copies(tmp_path)) == copies.DAYS_KEPT
    for copy in copies.dated_copies(tmp_path):
        copy.path.write_text("torn")
    copies.go_back(tmp_path, copies.latest_whole(tmp_path))
    assert contents(tmp_path / FILE_NAME) == old


@pytest.mark.usefixtures("old")
def test_whatever_is_written_says_format_2(tmp_path):
    with closing(open_data(tmp_path)) as used, closing(open_data(tmp_path / "new")) as new:
        files = [backup.export_fight(Fights(used), 1), *map(backup.export_all, (used, new))]
        assert new.notices == {}
    assert [json.loads(file)["format"] for file in files] == [2, 2, 2]
    assert contents(tmp_path / "new" / FILE_NAME)["format"] == 2
