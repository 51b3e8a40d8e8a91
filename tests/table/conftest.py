from contextlib import closing

import pytest

from souboj.store.database import Database
from souboj.table.live import Table


@pytest.fixture
def table(tmp_path):
    with closing(Database(tmp_path / "one")) as database:
        yield Table(database)


@pytest.fixture
def other_table(tmp_path):
    with closing(Database(tmp_path / "other")) as database:
        yield Table(database)


@pytest.fixture
def rows_read(monkeypatch):
    """The number of rows that each query has given."""
    counts, run = [], Database.run

    def counting(*arguments):
        rows = run(*arguments)
        counts.append(len(rows))
        return rows

    monkeypatch.setattr(Database, "run", counting)
    return counts
