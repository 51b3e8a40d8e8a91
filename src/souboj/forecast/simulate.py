"""Many fights played by tactics. The result depends on the seed and their number alone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from souboj.abilities.either import AnyFight
from souboj.editions.automatic import require_two_sides
from souboj.forecast.readable import (
    ReadableEngine,
    Start,
    is_dead_before,
    no_fights,
    opening,
    without_map,
)
from souboj.forecast.results import Forecast, summarize
from souboj.forecast.run import Engine, Kernel, Run, T, can_compile
from souboj.forecast.settings import Settings
from souboj.limits import SIMULATED_FIGHTS
from souboj.messages import Message, msg

USUAL_UNCOMPILED_FIGHTS = 2_000
USUAL_READABLE_FIGHTS = 200


def simulate(start: Start, settings: Settings, at_most: int = SIMULATED_FIGHTS) -> Forecast:
    """Play from an encounter, or on from the middle of a fight."""
    # The kernel needs numpy, which a command that simulates nothing should not wait for.
    from souboj.forecast.kernel.engine import prepare  # noqa: PLC0415

    given, start = start, without_map(start)
    fight = opening(start, settings.seed, 0)
    require_two_sides(fight)
    kernel = prepare(start, fight)
    fallback = kernel if isinstance(kernel, Message) else None
    run = run_of(settings, no_fights(fight), kernel, partial(ReadableEngine, start), at_most)
    party = (f for f in fight.fighters.values() if f.side == fight.party)
    return replace(
        summarize(fight, run.tally, settings.seed, run.seconds, fallback),
        dead_before=sum(is_dead_before(start, f) for f in party if not f.profile.companion),
        caveat=None if given.board is None else map_ignored(fight),
        has_compiler=can_compile(),
    )


def run_of(
    settings: Settings,
    empty: T,
    kernel: Kernel[T] | Message,
    readable: Callable[[Callable[[], bool]], Engine[T]],
    at_most: int = SIMULATED_FIGHTS,
) -> Run[T]:
    """Play a run with the kernel or, if `kernel` is a reason why not, with the readable engine."""
    is_compilable = can_compile()
    most = settings.usual if is_compilable else USUAL_UNCOMPILED_FIGHTS
    n = settings.n or min(
        settings.usual, USUAL_READABLE_FIGHTS if isinstance(kernel, Message) else most
    )
    run = Run(empty, min(n, at_most), settings)
    if isinstance(kernel, Message):
        # `is_over` may not survive the way to another process.
        run.play_in_python(readable(bool if settings.executor else run.is_over))
    elif is_compilable and settings.compiles is not False:
        run.play_kernel(kernel)
    else:
        run.play_in_python(kernel)
    return run


def map_ignored(on_line: AnyFight) -> Message:
    return msg(
        "The forecast ignores the map: it only starts the sides {n} m apart.",
        n=on_line.encounter.distance,
    )
