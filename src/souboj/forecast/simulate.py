"""Many fights played by tactics. The result depends on the seed and their number alone."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from souboj.core.fight import AnyFight
from souboj.dice.generator import fresh_seed, seed_or_fresh
from souboj.editions.automatic import require_two_sides
from souboj.errors import LimitError
from souboj.forecast.readable import (
    ReadableEngine,
    Start,
    is_dead_before,
    no_fights,
    opening,
    without_map,
)
from souboj.forecast.results import Forecast, summarize
from souboj.forecast.run import Engine, Kernel, Run, T, can_compile, cores
from souboj.limits import SIMULATED_FIGHTS, THREADS
from souboj.messages import Message, msg

USUAL_FIGHTS = 100_000
USUAL_UNCOMPILED_FIGHTS = 2_000
USUAL_READABLE_FIGHTS = 200


@dataclass(frozen=True, kw_only=True)
class Simulator:
    """The settings of the runs behind one question. All use one seed, to be comparable."""

    n: int | None = None
    usual: int = USUAL_FIGHTS
    """In place of `n`. They are far fewer if the compiled kernel cannot play them."""
    seed: int = field(default_factory=fresh_seed)
    threads: int | None = None
    """By default one for each core. On an `executor`, how many parts it is given at a time."""
    executor: Executor | None = None
    progress: Callable[[int, int], None] | None = None
    """Hears how many fights are done of how many, first when they begin."""
    waiting: Callable[[], object] = bool
    """Hears that the fights wait for the kernel to be compiled."""
    stop: Callable[[], bool] = bool
    """Ends a run early, with the fights finished so far."""
    patience: float | None = None
    """The same, after so many seconds of fighting."""
    compiles: bool | None = None
    """Whether the kernel is compiled. By default it is once the fights are worth the wait."""

    def __post_init__(self) -> None:
        check_between(msg("The number of fights"), self.n, SIMULATED_FIGHTS)
        check_between(msg("The number of threads"), self.threads, THREADS)

    def __call__(self, start: Start, at_most: int = SIMULATED_FIGHTS) -> Forecast:
        """Play from an encounter, or on from the middle of a fight."""
        # The kernel needs numpy, which a command that simulates nothing should not wait for.
        from souboj.forecast.kernel.engine import prepare  # noqa: PLC0415

        given, start = start, without_map(start)
        fight = opening(start, self.seed, 0)
        require_two_sides(fight)
        kernel = prepare(start, fight)
        fallback = kernel if isinstance(kernel, Message) else None
        run = self.run(no_fights(fight), kernel, partial(ReadableEngine, start), at_most)
        party = (f for f in fight.fighters.values() if f.side == fight.party)
        return replace(
            summarize(fight, run.tally, self.seed, run.seconds, fallback),
            dead_before=sum(is_dead_before(start, f) for f in party if not f.profile.companion),
            caveat=None if given.board is None else map_ignored(fight),
            has_compiler=can_compile(),
        )

    def run(
        self,
        empty: T,
        kernel: Kernel[T] | Message,
        readable: Callable[[Callable[[], bool]], Engine[T]],
        at_most: int = SIMULATED_FIGHTS,
    ) -> Run[T]:
        """Where there is a reason in place of a `kernel`, the `readable` engine is made."""
        is_compilable = can_compile()
        most = self.usual if is_compilable else USUAL_UNCOMPILED_FIGHTS
        n = self.n or min(
            self.usual, USUAL_READABLE_FIGHTS if isinstance(kernel, Message) else most
        )
        run = Run(
            empty,
            min(n, at_most),
            seed=self.seed,
            threads=self.threads or cores(),
            executor=self.executor,
            progress=self.progress,
            stop=self.stop,
            patience=self.patience,
        )
        if isinstance(kernel, Message):
            # `is_over` may not survive the way to another process.
            run.play_in_python(readable(bool if self.executor else run.is_over))
        elif is_compilable and self.compiles is not False:
            run.play_kernel(kernel, self.waiting, at_once=bool(self.compiles))
        else:
            run.play_in_python(kernel)
        return run


def simulate(
    start: Start, n: int | None = None, *, seed: int | None = None, **settings: Any
) -> Forecast:
    """One run, with the `settings` of a `Simulator`."""
    return Simulator(n=n, seed=seed_or_fresh(seed), **settings)(start)


def map_ignored(on_line: AnyFight) -> Message:
    return msg(
        "The forecast ignores the map: it only starts the sides {n} m apart.",
        n=on_line.encounter.distance,
    )


def check_between(what: Message, value: int | None, most: int) -> None:
    if value is not None and not 1 <= value <= most:
        raise LimitError(msg("{what} must be from 1 to {most}.", what=what, most=most))
