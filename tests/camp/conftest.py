import pytest

from tests.camp.evening import Evening
from tests.table.conftest import other_table, table  # noqa: F401


@pytest.fixture
def evening(table):  # noqa: F811
    return lambda *members, **keys: Evening(table, *members, **keys)
