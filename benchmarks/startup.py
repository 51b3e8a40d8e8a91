"""How long the commands take from start to exit, beside a bare Python."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

ENCOUNTER = str(Path(__file__).resolve().parent.parent / "examples" / "ford.toml")
RUNS = 21
CASES = {
    "python, doing nothing": ["-c", "pass"],
    "python, importing rich's tables": ["-c", "import rich.table"],
    "souboj sheet": ["-m", "souboj", "sheet", ENCOUNTER],
    "souboj sheet --json": ["-m", "souboj", "sheet", ENCOUNTER, "--json"],
    "souboj roll": ["-m", "souboj", "roll", "2k6+"],
    "souboj fight": ["-m", "souboj", "fight", ENCOUNTER, "--seed", "1"],
}


def seconds(arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    # The cases take turns, so that a busy moment slows all of them alike.
    rounds = [[seconds(arguments) for arguments in CASES.values()] for _ in range(RUNS)]
    for name, times in zip(CASES, zip(*rounds, strict=True), strict=True):
        print(f"{name:34}{1000 * statistics.median(times):5.0f} ms")
