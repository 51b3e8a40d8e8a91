"""The limits that the docs state, at them and just past them, each in a process under caps."""

import json
import os
import subprocess
import sys
from typing import NamedTuple

import pytest

from tests.helpers import ROOT

pytest.importorskip("resource")

MB = 2**20
NO_BACKUP, NOT_EXACT = "not a backup", "Exact odds take at most"


class Limit(NamedTuple):
    input: str
    most: int
    past: str
    at: str = "accepted"
    is_slow: bool = False
    """At the limit, that is."""


LIMITS = [
    Limit("file_bytes", 5 * MB, "at most 5 MB"),
    Limit("file_values", 400_000, "400000 values", "not a known key", is_slow=True),
    Limit("nesting", 20, "20 deep", "not a known key"),
    Limit("file_fighters", 5_000, "5000 fighters", is_slow=True),
    Limit("stat_blocks", 5_000, "5000 fighters", is_slow=True),
    Limit("rows", 5_000, "5000 fighters", is_slow=True),
    Limit("sources", 100, "100 sources"),
    Limit("link_parameters", 500, "500 parameters"),
    Limit("unpacked_bytes", 30 * MB, "at most 30 MB"),
    Limit("workbook_elements", 2_000_000, "2000000 values", is_slow=True),
    Limit("workbook_nesting", 100, "100 deep"),
    Limit("cell_characters", 131_072, "131072 characters"),
    Limit("backup_bytes", 64 * MB, "at most 64 MB"),
    Limit("backup_tables", 4_000_000, NO_BACKUP, is_slow=True),
    Limit("backup_values", 8_000_000, NO_BACKUP, is_slow=True),
    Limit("backup_damage", 10_000, NO_BACKUP),
    Limit("list_items", 200, "200 items"),
    Limit("name", 80, "80 characters"),
    Limit("notes", 10_000, "10000 characters"),
    Limit("number", 1_000_000, "at most 1000000"),
    Limit("command", 1_000, "1000 characters"),
    Limit("dice", 1_000, "1000 dice"),
    Limit("map_side", 100, "between 5 and 100"),
    Limit("fight_fighters", 500, "500 fighters"),
    Limit("abilities", 60, "60 abilities"),
    Limit("delayed_effects", 8, "8 items"),
    Limit("threads", 256, "from 1 to 256"),
    Limit("day_fights", 10, "from 1 to 10"),
    Limit("exact_dice", 200, NOT_EXACT),
    Limit("exact_open_dice", 20, NOT_EXACT),
    Limit("exact_faces", 3_000, NOT_EXACT),
    Limit("exact_steps", 200_000, "so far", is_slow=True),
    Limit("exact_digits", 1_000, "1000 digits"),
    Limit("exact_wounds", 100, "simulated", "exact", is_slow=True),
    Limit("duel_states", 300, "simulated", "exact"),
    Limit("duel_attacks", 5, "simulated", "exact"),
]


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    def ask(function, size):
        print(function, size, file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    paths = os.pathsep.join([str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])])
    # Each core would have a buffer of numpy's, and those count against the cap.
    lean = {"PYTHONPATH": paths, "NUMBA_DISABLE_JIT": "1", "OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen(
        [sys.executable, "-c", "from tests.limits.inputs import serve; serve()"],
        cwd=tmp_path_factory.mktemp("limits"),
        env=os.environ | lean,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        yield ask


@pytest.mark.parametrize(
    "limit",
    [pytest.param(own, id=own.input, marks=[pytest.mark.slow] * own.is_slow) for own in LIMITS],
)
def test_at_the_limit(outcome, limit):
    assert limit.at in outcome(limit.input, limit.most)


@pytest.mark.parametrize("limit", LIMITS, ids=lambda limit: limit.input)
def test_past_the_limit(outcome, limit):
    assert limit.past in outcome(limit.input, limit.most + 1)


@pytest.mark.slow
def test_the_fights_of_a_backup_unpack_to_a_gigabyte(outcome):
    assert outcome("backup_fights", 16) == "accepted"
    assert NO_BACKUP in outcome("backup_fights", 17)
