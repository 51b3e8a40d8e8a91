"""Processor time and memory to start the table and to open a long fight, beside another checkout.

    python benchmarks/opening.py --against ../older/src

Each checkout opens a fight that it has saved itself. It needs Linux, for /proc.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from table import Client

HERE = Path(__file__).resolve().parent
FIGHTERS = 50
BYTECODE = tempfile.TemporaryDirectory()
PREPARE = (
    "import pathlib, sys, table; table.prepare(pathlib.Path(sys.argv[1]), *map(int, sys.argv[2:]))"
)


def python(source, *arguments):
    # Both checkouts get their bytecode, as an installed package has it.
    cache = {"PYTHONPYCACHEPREFIX": BYTECODE.name, "PYTHONDONTWRITEBYTECODE": ""}
    environment = {**os.environ, **cache, "PYTHONPATH": str(source)}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.Popen(command, cwd=HERE, env=environment, stdout=subprocess.PIPE)


def used(pid):
    """The main thread's processor time in ms, and the most memory so far in MB."""
    nanoseconds = int(Path(f"/proc/{pid}/schedstat").read_text().split()[0])
    peak = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]
    return nanoseconds / 1e6, int(peak) / 1024


def measure(source, folder, has_fight):
    began = time.perf_counter()
    options = ("--no-browser", "--json", "--port", 0, "--data", folder)
    with python(source, "-m", "souboj", "table", *options) as server:
        try:
            told = json.loads(server.stdout.readline())
            listening, _ = used(server.pid)
            gm = Client(told["url"], told["gm_token"])
            gm.timed("/fingerprint")
            elapsed, (started, _) = 1000 * (time.perf_counter() - began), used(server.pid)
            if not has_fight:
                return {
                    "listening, ms": listening,
                    "first answer, ms": started,
                    "  by the clock, ms": elapsed,
                }
            gm.timed("/api/fights/1")
            opened, _ = used(server.pid)
            gm.timed("/fights/1")
            Client(told["url"], f"{told['player_token']}.one").timed("/play")
            shown, peak = used(server.pid)
            return {
                "opening, ms": opened - started,
                "  with both first pages, ms": shown - started,
                "  from the start, ms": shown,
                "  memory, MB": peak,
            }
        finally:
            server.kill()


def report(sources, commands, runs):
    with tempfile.TemporaryDirectory() as root:
        folders = {source: Path(root, str(n)) for n, source in enumerate(sources)}
        if commands:
            jobs = [python(s, "-c", PREPARE, f, FIGHTERS, commands) for s, f in folders.items()]
            for job in jobs:
                job.communicate()
                assert job.returncode == 0
        # The checkouts take turns, so that a busy moment slows them alike.
        rounds = [[measure(*pair, commands) for pair in folders.items()] for _ in range(runs)]
    print(f"{commands:,} commands, {FIGHTERS} fighters" if commands else "no fight")
    for name in rounds[0][0]:
        own, *others = (statistics.median(r[name] for r in by) for by in zip(*rounds, strict=True))
        ratios = "".join(f"{other:9.0f}{own / other:7.2f}×" for other in others)
        print(f"  {name:30}{own:7.0f}{ratios}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, help="the src folder of another checkout")
    parser.add_argument("--commands", type=int, nargs="*", default=[0, 1_000, 10_000])
    given = parser.parse_args()
    both = [HERE.parent / "src", *([given.against.resolve()] if given.against else [])]
    with BYTECODE:
        for count in given.commands:
            report(both, count, runs=3 if count else 7)
