"""One run of fights: handing them out in parts, and deciding when compiling is worth its time."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from importlib.util import find_spec
from time import perf_counter
from typing import TYPE_CHECKING, Generic, Protocol, Self, TypeVar

from souboj.forecast.settings import Settings
from souboj.limits import THREADS

if TYPE_CHECKING:
    from souboj.forecast.kernel.shelf import Shelf

_CHUNK_SECONDS = 0.03
"""The time of one batch: long enough to hide its overhead, short enough to stop at once."""
_LOADING_SECONDS, _COMPILING_SECONDS = 1.0, 10.0
"""About what the compiled kernel costs, if it is on the disk and if it is not."""
_LEAST_SECONDS_A_FIGHTER = 50e-6
_uncompiled_seconds: dict[str, float] = {}
"""The time that this process has spent without each compiled kernel: short runs add up."""


class _Counted(Protocol):
    """The tally of fights, or of days."""

    @property
    def fights(self) -> int: ...

    @property
    def fighters(self) -> int: ...

    def plus(self, other: Self, /) -> Self: ...


T = TypeVar("T", bound=_Counted)
T_co = TypeVar("T_co", bound=_Counted, covariant=True)


class Engine(Protocol[T_co]):
    def play(self, seed: int, numbers: range) -> T_co: ...


class Kernel(Engine[T_co], Protocol):
    """A kernel running as plain Python, which can also give its compiled engine."""

    @property
    def shelf(self) -> "Shelf": ...

    def compiled(self) -> Engine[T_co]: ...


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, THREADS)


def can_compile() -> bool:
    """Whether numba is there and switched on. It has no build for Intel Macs."""
    return os.environ.get("NUMBA_DISABLE_JIT", "0") == "0" and find_spec("numba") is not None


@dataclass
class Run(Generic[T]):
    """A run of fights, played in order and with no gap, so a stopped run equals a shorter one."""

    tally: T
    n: int
    settings: Settings
    _began: float = field(default_factory=perf_counter)
    _busy: float = 0.0
    """The seconds that the engines have taken, without any to start an executor."""

    def __post_init__(self) -> None:
        self._report()

    @property
    def seconds(self) -> float:
        """The time since the run began, without any wait for the compiled kernel."""
        return perf_counter() - self._began

    @property
    def threads(self) -> int:
        return self.settings.threads or cores()

    def is_over(self) -> bool:
        is_late = bool(self.settings.patience and self.seconds > self.settings.patience)
        return self.tally.fights >= self.n or is_late or self.settings.stop()

    def play_in_python(self, engine: Engine[T], until: Callable[[], bool] = bool) -> None:
        """Play uncompiled, on one thread unless there is an executor: more would take turns."""
        self._play(engine, self.threads if self.settings.executor else 1, until)

    def play_kernel(self, kernel: Kernel[T]) -> None:
        """Play uncompiled, until that promises to take longer than getting the compiled kernel."""
        shelf, spent = kernel.shelf, _uncompiled_seconds.get(kernel.shelf.name, 0)
        if not (self.settings.compiles or shelf.loaded):
            price = _LOADING_SECONDS if shelf.find() else _COMPILING_SECONDS
            self.play_in_python(kernel, lambda: spent + self._expected_seconds() > price)
            _uncompiled_seconds[shelf.name] = spent + self._busy
        if self.is_over():
            return
        paused = perf_counter()
        while not (shelf.order(_CHUNK_SECONDS) or self.settings.stop()):
            self.settings.waiting()
        if not self.settings.stop():
            shelf.load()
        engine = kernel.compiled()
        self._began += perf_counter() - paused
        self._play(engine, self.threads, bool)

    def _expected_seconds(self) -> float:
        """The expected time of the whole run. Until enough fights are played, it is a guess."""
        if self.tally.fights and self._busy > 5 * _CHUNK_SECONDS:
            return self._busy * self.n / self.tally.fights
        return self.n * self.tally.fighters * _LEAST_SECONDS_A_FIGHTER

    def _report(self) -> None:
        if self.settings.progress:
            self.settings.progress(self.tally.fights, self.n)

    def _play(self, engine: Engine[T], threads: int, until: Callable[[], bool]) -> None:
        running = deque[Future[tuple[T, float]]]()
        handed_out, size = self.tally.fights, 1
        with ExitStack() as stack:
            pool = self.settings.executor or stack.enter_context(ThreadPoolExecutor(threads))
            stack.callback(lambda: [future.cancel() for future in running])
            while (running or handed_out < self.n) and not (self.is_over() or until()):
                while handed_out < self.n and len(running) < 2 * threads:
                    fair_share = -((handed_out - self.n) // threads)
                    numbers = range(handed_out, handed_out + min(size, fair_share))
                    running.append(pool.submit(_timed, engine, self.settings.seed, numbers))
                    handed_out = numbers.stop
                part, seconds = running.popleft().result()
                size = max(1, int(part.fights * min(_CHUNK_SECONDS / max(seconds, 1e-6), 100)))
                self.tally, self._busy = self.tally.plus(part), self._busy + seconds
                self._report()


def _timed(engine: Engine[T], seed: int, numbers: range) -> tuple[T, float]:
    began = perf_counter()
    return engine.play(seed, numbers), perf_counter() - began
