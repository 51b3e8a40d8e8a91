"""How many fights a forecast plays, with what, and who hears of them."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field

from souboj.dice.generator import fresh_seed
from souboj.errors import LimitError
from souboj.limits import SIMULATED_FIGHTS, THREADS
from souboj.messages import Message, msg

USUAL_FIGHTS = 100_000


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The settings of the runs behind one question. All use one seed, to be comparable."""

    n: int | None = None
    usual: int = USUAL_FIGHTS
    """The fights to play if `n` is None. Far fewer are played without the compiled kernel."""
    seed: int = field(default_factory=fresh_seed)
    threads: int | None = None
    """By default one for each core. On an `executor`, how many parts it is given at a time."""
    executor: Executor | None = None
    progress: Callable[[int, int], None] | None = None
    """Called with the fights done and their total, first when they begin."""
    waiting: Callable[[], object] = bool
    """Called repeatedly while the fights wait for the kernel to be compiled."""
    stop: Callable[[], bool] = bool
    """Ends a run early, with the fights finished so far."""
    patience: float | None = None
    """Ends a run early after that many seconds of fighting."""
    compiles: bool | None = None
    """Whether the kernel is compiled. By default it is once the fights are worth the wait."""

    def __post_init__(self) -> None:
        check_between(msg("The number of fights"), self.n, SIMULATED_FIGHTS)
        check_between(msg("The number of threads"), self.threads, THREADS)


def check_between(what: Message, value: int | None, most: int) -> None:
    if value is not None and not 1 <= value <= most:
        raise LimitError(msg("{what} must be from 1 to {most}.", what=what, most=most))
