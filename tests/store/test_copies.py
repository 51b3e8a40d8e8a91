import os
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from souboj.errors import StoreError
from souboj.store import copies
from souboj.store.database import FILE_NAME, Database


def change(folder, value):
    with closing(Database(folder)) as database:
        database.set("mark", value)
    os.utime(folder / FILE_NAME, (value, value))  # a file's clock may be too coarse for a test


def marks(folder):
    found = []
    for copy in copies.dated_copies(folder):
        with closing(sqlite3.connect(copy.path)) as connection:
            found += [int(value) for (value,) in connection.execute("SELECT value FROM settings")]
    return found


def test_the_last_three_stay_and_the_last_of_each_of_five_evenings(tmp_path):
    for day in range(1, 8):
        for hour in range(18, 22):
            change(tmp_path, 100 * day + hour)
            copies.keep_copy(tmp_path, datetime(2026, 3, 4 * day, hour))
    assert marks(tmp_path) == [721, 720, 719, 621, 521, 421, 321]
    assert len(list((tmp_path / "copies").iterdir())) == 7


def test_starts_that_change_nothing_push_no_copy_out(tmp_path):
    change(tmp_path, 1)
    for day in (1, 2):
        Database(tmp_path).close()
        copies.keep_copy(tmp_path, datetime(2026, 3, day))
    assert marks(tmp_path) == [1]


def test_damaged_data_is_not_copied(tmp_path):
    change(tmp_path, 1)
    whole = (tmp_path / FILE_NAME).read_bytes()
    (tmp_path / FILE_NAME).write_bytes(whole[:-4096] + b"\xff" * 4096)
    with pytest.raises(StoreError, match="damaged"):
        copies.keep_copy(tmp_path, datetime(2026, 3, 1))
    assert list((tmp_path / "copies").iterdir()) == []


def test_an_emptied_file_with_a_copy_beside_it_is_no_fresh_start(tmp_path):
    change(tmp_path, 1)
    copies.keep_copy(tmp_path, datetime(2026, 3, 1))
    (tmp_path / FILE_NAME).write_bytes(b"")
    with pytest.raises(StoreError, match="damaged"):
        Database(tmp_path)
