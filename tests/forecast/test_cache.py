"""The compiled kernel is kept on disk, but not past an edit of the rules, or damage."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from souboj.forecast.kernel import shelf, sources
from souboj.forecast.kernel.plus import attacks
from souboj.plus.harm import wound_grid, wounds
from tests.helpers import PLUS, hound, knight


def zero_a_block(path):
    data = bytearray(path.read_bytes())
    size = min(4096, len(data) // 2)
    data[size : 2 * size] = bytes(size)
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("holder", "name", "value", "is_compiled"),
    [
        (wounds.after_immunity, "__code__", (lambda points, halves: 0).__code__, True),  # noqa: ARG005
        (attacks, "HEAD_POWER", 3, True),
        (wound_grid, "FATAL_SERIOUS_WOUNDS", 99, True),
        (wounds.through_immunity, "__code__", (lambda: 0).__code__, False),
    ],
)
def test_exactly_what_is_compiled_makes_the_fingerprint(
    monkeypatch, holder, name, value, is_compiled
):
    before = sources.fingerprint("plus")
    monkeypatch.setattr(holder, name, value)
    assert (sources.fingerprint("plus") != before) == is_compiled


def test_a_function_is_followed_into_its_closure(monkeypatch):
    def factory(primitive):
        return lambda points, halves: primitive(points + 1, halves)

    made = factory(wounds.through_immunity)
    made.__module__ = wounds.__name__
    assert wounds.through_immunity not in sources.functions_of("plus")
    monkeypatch.setattr(attacks, "after_immunity", made)
    assert wounds.through_immunity in sources.functions_of("plus")


def test_another_process_takes_the_same_fingerprint():
    code = "from souboj.forecast.kernel.sources import *; print(*map(fingerprint, EDITIONS))"
    theirs = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert theirs == [sources.fingerprint("classic"), sources.fingerprint("plus")]


@pytest.mark.usefixtures("compiler")
@pytest.mark.parametrize("damage", [zero_a_block, lambda path: path.write_bytes(b""), os.remove])
@pytest.mark.parametrize("file", ["*.nbc", "*.nbi"])
def test_a_damaged_kernel_is_not_taken(monkeypatch, tmp_path, file, damage):
    classic = shelf.shelf_of("classic")
    classic.order(None)
    copy = shutil.copytree(classic.find(), tmp_path / classic.find().name)
    monkeypatch.setattr(shelf, "_home", lambda: tmp_path)
    assert classic.find() == copy
    damage(next(copy.rglob(file)))
    assert classic.find() is None


@pytest.mark.slow
@pytest.mark.usefixtures("compiler")
def test_a_kernel_is_compiled_once_and_again_after_damage(tmp_path):
    fight = tmp_path / "fight.json"
    fight.write_text(json.dumps({**PLUS, "fighters": [knight(), hound()]}))
    settings = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}

    def simulate():
        command = [sys.executable, "-m", "souboj", "simulate", fight, "--seed", "1", "--json"]
        result = json.loads(subprocess.check_output(command, env=settings))
        (kernel,) = tmp_path.rglob("*.nbc")
        return result["fighters"], kernel, kernel.stat().st_mtime_ns

    fates, kernel, made_at = first = simulate()
    assert simulate() == first
    zero_a_block(kernel)
    again, _, remade_at = simulate()
    assert (again, remade_at > made_at) == (fates, True)
