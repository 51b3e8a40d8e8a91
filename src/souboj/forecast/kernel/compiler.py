"""Numba's part: compiling a kernel, into a folder or out of it.

As a program, it compiles an edition into a folder, and ends early if its input is closed.
"""

import gc
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from souboj.dice.generator import splitmix
from souboj.forecast.kernel.field import count_fight
from souboj.forecast.kernel.inlining import KEPT_APART
from souboj.forecast.kernel.machine_words import TWINS
from souboj.forecast.kernel.records import Words, layout
from souboj.forecast.kernel.sources import functions_of, part_of

Kernel = Callable[[NDArray[np.void], Words, Words, Words, int, int, int], None]

# Nothing in a kernel divides by zero, is called from C, or has an expression of whole arrays.
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}


def build(edition: str, folder: str | None) -> Kernel:
    """A function that plays a run of fights without holding the interpreter's lock.

    It is taken from the `folder` if it is there, and otherwise saved in it.
    """
    play = part_of(edition, "rounds").play

    def play_many(
        memory: Any, words: Words, saved: Words, spans: Words, seed: int, first: int, stop: int
    ) -> None:
        """`words` is the same memory as the one battle, and `saved` is what it was at the start."""
        battle = memory[0]
        for number in range(first, stop):
            for span in range(len(spans)):
                for word in range(np.uint64(spans[span, 0]), np.uint64(spans[span, 1])):
                    words[word] = saved[word]
            battle.key = np.int64(splitmix(seed, number))
            play(battle)
            count_fight(battle)

    for function in functions_of(edition):
        _register(function)
    record, word = numba.from_dtype(layout(part_of(edition, "state").Battle)), numba.int64
    signature = (record[::1], word[::1], word[::1], word[:, ::1], word, word, word)
    # Numba has the one setting for all functions, and reads it when a function is decorated.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
    try:
        kernel: Kernel = numba.njit(signature, nogil=True, cache=bool(folder), **_OPTIONS)(
            play_many
        )
    finally:
        numba.config.CACHE_DIR = usual
    return kernel


@cache
def _register(function: FunctionType) -> None:
    """Let compiled code call this function of ours."""
    options = {**_OPTIONS, "forceinline": function not in KEPT_APART}
    overload(function, jit_options=options, strict=False)(lambda *_: TWINS.get(function, function))


def _end_with_input() -> None:
    with suppress(OSError):
        os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_input, daemon=True).start()
    gc.disable()  # next to nothing that the compiler makes is garbage before it is done
    build(*sys.argv[1:])
    os._exit(0)
