"""The simulator beside a bare loop in plain Python, and an exact duel beside icepool.

With --against, another checkout of Souboj takes its turns too, and the ratios to it are given.
The cases take turns, so that a busy moment slows all of them alike. One thread and compiling are
timed by the processor's clock; threads and start-up need the wall's, and so a quiet machine.
"""

import argparse
import hashlib
import json
import os
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from icepool_duel import Duelist, duel

import souboj

HERE = Path(__file__).resolve().parent
ENCOUNTERS = ("classic_basic", "classic_extended", "plus")
TURNS = 9
SHORT_TURNS = 31
FIGHTS = 30_000
"""Enough to be compiled for."""
DAYS, DAY_TURNS = 50_000, 3
DUELISTS = [
    {"name": "A", "weapon": "broadsword", "life": 30},
    {"name": "B", "weapon": "short_sword", "armor": "leather", "life": 28, "side": "other"},
]
BY_NUMBERS = Duelist(30, 5, 0, 1, out_at=5, penalty=-2), Duelist(28, 4, -1, 2, out_at=4, penalty=-2)


def path_of(name):
    return HERE.parent / "tests" / "encounters" / f"{name}.toml"


def timed(work, clock=time.process_time):
    start = clock()
    result = work()
    return clock() - start, result


def report(what, values, unit="×"):
    spread = f"({min(values):.3g} to {max(values):.3g})" if len(values) > 1 else ""
    print(f"{what:62}{statistics.median(values):9.3g}{unit:3} {spread}", flush=True)


def ratios(these, those):
    return [this / that for this, that in zip(these, those, strict=True)]


def compare(what, unit, ours, theirs=None):
    report(what, ours, unit)
    if theirs:
        report("    in the other checkout", theirs, unit)
        report("    this one against it", ratios(ours, theirs))


class Checkout:
    """A Souboj in processes of its own. It begins with nothing compiled by numba."""

    def __init__(self, root, stack):
        cache = stack.enter_context(tempfile.TemporaryDirectory())
        self.settings = {
            **os.environ,
            "PYTHONPATH": str(root / "src"),
            "NUMBA_CACHE_DIR": cache,
            "PYTHONPYCACHEPREFIX": cache,
        }
        self.settings.pop("PYTHONDONTWRITEBYTECODE", None)
        self.stack = stack
        # Python's own compiling of the sources is not to be timed.
        self.run("-c", "import numba, souboj.cli.simulate, souboj.forecast.kernel.engine")
        for name in ENCOUNTERS:
            self.run("-m", "souboj", "fight", path_of(name))

    def run(self, *arguments):
        """Seconds by the wall, and by the processor for it and its children (0 on Windows)."""
        before = os.times()
        command = [sys.executable, *map(str, arguments)]
        subprocess.run(command, env=self.settings, check=True, stdout=subprocess.DEVNULL)
        after = os.times()
        return after.elapsed - before.elapsed, sum(after[2:4]) - sum(before[2:4])

    def simulate(self, name, fights):
        return self.run("-m", "souboj", "simulate", path_of(name), "-n", fights)

    def stopwatch(self, **settings):
        process = subprocess.Popen(
            [sys.executable, HERE / "stopwatch.py"],
            env=self.settings | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.stack.enter_context(process)

        def time_of(name, times, fights):
            print(json.dumps([str(path_of(name)), times, fights]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        return time_of


def start(checkouts, _):
    """It must come first, while nothing is compiled."""
    for name in ("classic_basic", "plus"):
        first, compiling, later = [], [], []
        for checkout in checkouts:
            cold = [checkout.simulate(name, fights) for fights in (300, FIGHTS)]
            warm = [checkout.simulate(name, fights) for fights in (300, FIGHTS, FIGHTS, FIGHTS)]
            first.append([cold[0][0]])
            compiling.append([sum(cpu for _, cpu in cold) - sum(cpu for _, cpu in warm[:2])])
            later.append([wall for wall, _ in warm[1:]])
        compare(f"{name}: 300 fights with nothing compiled, to exit", " s", *first)
        compare(f"{name}: compiling", " s", *compiling)
        compare(f"{name}: a later start with {FIGHTS} fights, to exit", " s", *later)


def one_thread(checkouts, baseline):
    bare = runpy.run_path(str(baseline))["party_wins"]
    watches = [checkout.stopwatch() for checkout in checkouts]
    uncompiled = checkouts[0].stopwatch(NUMBA_DISABLE_JIT="1")
    for name in ENCOUNTERS:
        if len({watch(name, 1, FIGHTS)[1] for watch in watches}) > 1:
            print(f"{name}: the two checkouts play different fights with one seed.")
        peer, small, large = [], [[] for _ in watches], [[] for _ in watches]
        for _ in range(SHORT_TURNS):
            peer.append(500 / timed(lambda: [bare() for _ in range(500)])[0])
            for watch, few, many in zip(watches, small, large, strict=True):
                few.append(1 / watch(name, 1, 10_000)[0])
                many.append(1 / watch(name, 10, 500)[0])
        thousands = ([rate / 1000 for rate in rates] for rates in small)
        compare(f"{name}: thousand fights a second", "", *thousands)
        compare(f"{name}: against the bare loop", "×", *(ratios(rates, peer) for rates in small))
        compare(f"{name}: cost of ten times the fighters", "×", *map(ratios, small, large))
        plain = [1 / uncompiled(name, 1, 100)[0] for _ in range(5)]
        report(f"{name}: fights a second, uncompiled", plain, "")


def abilities(checkouts, _):
    """The same four against six, with a venom, a regeneration, an area and a caster."""
    watch = checkouts[0].stopwatch()
    for name in ENCOUNTERS:
        watch(name, 1, FIGHTS)
        turns = [
            [watch(each, 1, 10_000)[0] for each in (name, f"{name}_abilities")]
            for _ in range(SHORT_TURNS)
        ]
        report(f"{name}: speed with abilities against plain", ratios(*zip(*turns, strict=True)))


def day(*_):
    """Three fights and a night, against those fights played apart as often as days get to them."""
    for name in (*ENCOUNTERS, *(f"{name}_abilities" for name in ENCOUNTERS)):
        whole = souboj.load(path_of(name))
        first = whole.profiles[0].side
        fewer = (replace(p, count=p.count if p.side == first else 1) for p in whole.profiles)
        fights = [replace(whole, profiles=tuple(fewer))] * 2 + [whole]

        def in_a_row(fights=fights):
            return souboj.simulate_day(fights, DAYS, rests=[2], seed=1, threads=1)

        reached = [leg["if_reached"]["fights"] for leg in in_a_row()["encounters"]]

        def apart(fights=fights, reached=reached):
            for fight, times in zip(fights, reached, strict=True):
                souboj.simulate(fight, times, seed=1, threads=1)

        apart()
        turns = [(timed(in_a_row)[0], timed(apart)[0]) for _ in range(DAY_TURNS)]
        together, alone = zip(*turns, strict=True)
        report(f"{name}: thousand days a second", [DAYS / 1000 / s for s in together], "")
        report(
            f"    against its fights apart ({sum(reached) / DAYS:.2f} a day)",
            ratios(together, alone),
        )


def two_threads(*_):
    encounter = souboj.load(path_of("classic_extended"))

    def seconds(threads):
        return souboj.simulate(encounter, 5 * FIGHTS, seed=1, threads=threads)["seconds"]

    def hashing(threads):
        with ThreadPoolExecutor(threads) as pool:
            return timed(lambda: list(pool.map(hashlib.md5, blocks)), time.perf_counter)[0]

    blocks = [bytes(2**24)] * 20
    turns = [(seconds(1) / seconds(2), hashing(1) / hashing(2)) for _ in range(TURNS)]
    ours, ceiling = zip(*turns, strict=True)
    report("two threads against one", ours)
    report("the same for hashing, which shares nothing", ceiling)


def exact_duel(*_):
    encounter = souboj.loads(json.dumps({"rules": {"system": "basic"}, "fighters": DUELISTS}))
    ours, theirs = [], []
    for _ in range(3):
        seconds, exact = timed(lambda: souboj.duel(encounter, "A", "B"))
        ours.append(seconds)
        seconds, (won, _, _) = timed(lambda: duel(*BY_NUMBERS, depth=4, rounds=20))
        theirs.append(seconds)
    report("an exact duel", [1000 * seconds for seconds in ours], " ms")
    report("the duel against icepool", ratios(theirs, ours))
    print(
        f"Icepool, stopped at 4 sixes and 20 rounds, is off by {abs(won - exact['wins']['A']):.0e}."
    )


def main():
    parts = {
        part.__name__: part for part in (start, one_thread, abilities, day, two_threads, exact_duel)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts), default=list(parts))
    parser.add_argument("--against", type=Path, help="the root of another checkout")
    usual = HERE / "plain_fight.py"
    parser.add_argument("--baseline", type=Path, default=usual, help="defines party_wins()")
    options = parser.parse_args()
    if options.against and not (options.against / "src" / "souboj").is_dir():
        parser.error(f"{options.against} has no src/souboj")
    with ExitStack() as stack:
        roots = filter(None, (HERE.parent, options.against))
        checkouts = [Checkout(root.resolve(), stack) for root in roots]
        os.environ["NUMBA_CACHE_DIR"] = checkouts[0].settings["NUMBA_CACHE_DIR"]
        for name in sorted(options.parts, key=list(parts).index):
            parts[name](checkouts, options.baseline)
            if hasattr(os, "getloadavg"):
                print(f"Load of the machine: {os.getloadavg()[0]:.1f}\n")


if __name__ == "__main__":
    main()
