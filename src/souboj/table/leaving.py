"""Being told to leave: by a closed window, or by a system that shuts down."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SIGNALS = [getattr(signal, n) for n in ("SIGHUP", "SIGTERM", "SIGBREAK") if hasattr(signal, n)]


@contextmanager
def on_leaving(leave: Callable[[int], object]) -> Iterator[None]:
    """Call `leave` with the first signal's number only. A closing window often sends two."""
    heard = []

    def hear(number: int, _: object) -> None:
        heard.append(number)
        if len(heard) == 1:
            leave(number)

    # One that is ignored stays so, as under nohup.
    wanted = (number for number in _SIGNALS if signal.getsignal(number) is not signal.SIG_IGN)
    is_main = threading.current_thread() is threading.main_thread()
    before = {number: signal.signal(number, hear) for number in wanted if is_main}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, signal.SIG_IGN if heard else handler)
