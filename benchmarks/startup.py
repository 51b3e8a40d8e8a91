"""How long the commands take from start to exit, beside a bare Python and another checkout."""

import argparse
import statistics
import time
from pathlib import Path

from opening import BYTECODE, HERE, python

RUNS = 11
CASES = {
    "python, doing nothing": ["-c", "pass"],
    "python, importing rich's tables": ["-c", "import rich.table"],
    "souboj roll": ["-m", "souboj", "roll", "2k6+"],
    "souboj sheet": ["-m", "souboj", "sheet", "{file}"],
    "souboj fight": ["-m", "souboj", "fight", "{file}", "--seed", "1"],
}


def milliseconds(source, arguments):
    """Each checkout reads its own example."""
    file = source.parent / "examples" / "ford.toml"
    start = time.perf_counter()
    with python(source, *(each.format(file=file) for each in arguments)) as process:
        process.communicate()
    assert process.returncode == 0
    return 1000 * (time.perf_counter() - start)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, help="the src folder of another checkout")
    given = parser.parse_args()
    both = [HERE.parent / "src", *([given.against.resolve()] if given.against else [])]
    with BYTECODE:
        for name, arguments in CASES.items():
            # The checkouts take turns, so that a busy moment slows them alike.
            rounds = [[milliseconds(source, arguments) for source in both] for _ in range(RUNS)]
            own, *others = map(statistics.median, zip(*rounds, strict=True))
            ratios = "".join(f"{other:9.0f}{own / other:7.2f}×" for other in others)
            print(f"{name:34}{own:5.0f} ms{ratios}", flush=True)
