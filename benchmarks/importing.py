"""How the time to read a source grows with its size, for ordinary and for awkward input.

    python benchmarks/importing.py --against ../older/src

The checkouts take turns, and each time is the median of the turns, by processor time.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

HERE = Path(__file__).resolve()
SIZES = (50_000, 200_000)
BLOCK = (
    "Vlk\nŽivotaschopnost: 2+1\nÚtočné číslo: (+1 + 3/+1) = 4/+1 (tlama)\n"
    f"Obranné číslo: (+1 + 2) = 3\nOdolnost: 12\nVelikost: B\n{'Žije v lese. ' * 10}\n\n"
)
SOURCES = {
    "stat blocks": ("", BLOCK),
    "rows": ("jméno;síla;životy;zbraň;poznámka\n", f"Mu;16;30;šavle;{'x' * 200}\n"),
    "prose": (BLOCK, "Družina jde 3 dny lesem, a pak: nic. "),
    "numbers in prose": (BLOCK, "Má OČ 9 a "),
    "mentions": (BLOCK, "(Žvt 1, ÚČ 2, OČ 3) "),
    "subheadings": (BLOCK, "Jed\nÚČ: 3\n"),
    "page headers": (BLOCK, "Autor:\n"),
    "open quotes": (BLOCK, 'Poznámky: """\n'),
    "notes": (BLOCK, "Poznámky: a\n"),
    "pasts": (BLOCK, "past Odl "),
    "provisos": (BLOCK, "pokud a "),
    "venoms": (BLOCK, "jed 2k6, "),
    "full stops": (BLOCK, ". "),
    "one word": (BLOCK, "a"),
    "spaces": ("ÚČ:", " "),
    "line ends": ("ÚČ: 1", "\n"),
    "brackets": ("ÚČ: ", "("),
    "sums": ("ÚČ: ", "(1+"),
    "labels": ("", "OČ 1 "),
    "attacks": ("", "ÚČ: 1\n"),
    "misspelled labels": (BLOCK, "Odolnstx. y: 1 "),
    "titles": ("", "Vlk\n"),
    "markup": ("", "<a [b *"),
    "quotes": ("jméno;síla\n", '"'),
    "cells": ("jméno;síla\n", ";"),
    "a link": ("boj.drdplus.info/?a=", "1"),
    "links": ("", "boj.drdplus.info/?"),
}


def serve():
    """Time each text of the input with the Souboj on this process's path."""
    from souboj import SoubojError  # noqa: PLC0415
    from souboj.formats.sources import read_source  # noqa: PLC0415

    for line in sys.stdin:
        text, start = json.loads(line), time.process_time()
        with suppress(SoubojError):
            read_source(text)
        print(time.process_time() - start, flush=True)


def reader(source):
    return subprocess.Popen(
        [sys.executable, "-c", "import importing; importing.serve()"],
        cwd=HERE.parent,
        env={**os.environ, "PYTHONPATH": str(source)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def seconds(process, text):
    print(json.dumps(text), file=process.stdin, flush=True)
    return float(process.stdout.readline())


def measure(name, own, peers, turns):
    head, piece = SOURCES[name]
    first, short, long = (head + piece * (size // len(piece)) for size in (1_000, *SIZES))
    for process in (own, *peers):
        seconds(process, first)  # loads the tables
    runs = [(own, short), (own, long), *((peer, long) for peer in peers)]
    times = [[seconds(*run) for run in runs] for _ in range(turns)]
    small, large, *others = map(statistics.median, zip(*times, strict=True))
    ratios = "".join(f"{other:9.2f}s{large / other:7.2f}×" for other in others)
    print(f"{name:20}{small:9.2f}s{large:9.2f}s{large / small:7.1f}×{ratios}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(SOURCES), help="all, if none is named")
    parser.add_argument("--against", type=Path, help="the src folder of another checkout")
    parser.add_argument("--turns", type=int, default=3)
    given = parser.parse_args()
    both = [HERE.parents[1] / "src", *([given.against.resolve()] if given.against else [])]
    with ExitStack() as stack:
        own, *peers = (stack.enter_context(reader(source)) for source in both)
        against = f"{'the other':>10}{'ratio':>8}" if peers else ""
        print(f"{'characters':20}{SIZES[0]:>10}{SIZES[1]:>10}{'growth':>8}{against}")
        for kind in given.kinds:
            measure(kind, own, peers, given.turns)
