"""What the terminal shows while fights are simulated, and what Ctrl-C does to them."""

import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from time import monotonic
from typing import Protocol, TypeVar

from souboj.cli.display.charts import Charts
from souboj.cli.output import INTERRUPTED, Output
from souboj.dice.generator import seed_or_fresh
from souboj.errors import located
from souboj.forecast.settings import USUAL_FIGHTS, Settings
from souboj.language.figures import thousands
from souboj.language.speaker import Speaker
from souboj.language.values import read_between
from souboj.limits import LARGEST_NUMBER
from souboj.messages import Message, msg

_WIDTH = 24
_REDRAW_SECONDS = 0.1


class _Played(Protocol):
    @property
    def fights(self) -> int: ...


Result = TypeVar("Result", bound=_Played)


@dataclass
class Watch:
    output: Output
    keeps_partial: bool
    """Ctrl-C ends the fights but not the command, which reports those that are done."""
    interrupted: bool = False
    _drawn_at: float = 0.0
    _drawn: str = ""

    def progress(self, done: int, total: int) -> None:
        if not done and self.keeps_partial:
            signal.signal(signal.SIGINT, self._interrupt)
        if not done or monotonic() - self._drawn_at > _REDRAW_SECONDS:
            bar = ("█" * (_WIDTH * done // total)).ljust(_WIDTH, "░")
            self.draw(f"{bar} {thousands(done)} / {thousands(total)}")

    def waiting(self) -> None:
        self.draw(self.output.speaker.say(msg("Compiling the simulator, just this once…")))

    def draw(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text.ljust(len(self._drawn))}\r", end="", file=sys.stderr, flush=True)
            self._drawn, self._drawn_at = text, monotonic()

    def _interrupt(self, *_: object) -> None:
        self.interrupted = True


@contextmanager
def watching(output: Output, *, keeps_partial: bool = False) -> Iterator[Watch]:
    watch = Watch(output, keeps_partial)
    # The compiler would make Python's own handler wait, and nothing here is left half-written.
    usual = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield watch
    finally:
        signal.signal(signal.SIGINT, usual)
        watch.draw("")


def run_and_report(
    options: Namespace,
    output: Output,
    simulate: Callable[[Settings], Result],
    data: Callable[[Result, Speaker], Mapping[str, object]],
    show: Callable[[Charts, Result], None],
    cut_short: Message,
) -> int:
    """Print what has been played by the end or by Ctrl-C, and return the exit code."""
    with watching(output, keeps_partial=True) as watch:
        result = simulate(replace(settings_of(options, watch), threads=options.threads))
    if output.json:
        output.data({**data(result, output.speaker), "interrupted": watch.interrupted})
    elif result.fights:
        charts = Charts(output.speaker)
        show(charts, result)
        if watch.interrupted:
            charts.say(cut_short, "yellow")
    return INTERRUPTED if watch.interrupted else 0


def read_distance(options: Namespace) -> int | None:
    with located("--distance"):
        return (
            None if options.distance is None else read_between(options.distance, 0, LARGEST_NUMBER)
        )


def settings_of(options: Namespace, watch: Watch | None, usual: int = USUAL_FIGHTS) -> Settings:
    return Settings(
        n=options.n,
        usual=usual,
        seed=seed_or_fresh(options.seed),
        progress=watch.progress if watch else None,
        waiting=watch.waiting if watch else bool,
        stop=lambda: bool(watch and watch.interrupted),
    )
