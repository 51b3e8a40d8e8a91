"""Numba's part: compiling a kernel into a folder, or loading it from there.

As a program, it compiles the named kernel into a folder, and ends early if its input is closed.
"""

import gc
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import is_dataclass
from enum import EnumType
from functools import cache
from inspect import signature
from types import CellType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import lower_builtin, type_callable

from souboj.abilities.primitives import Amount, Who, World
from souboj.abilities.program import Numbers
from souboj.forecast.kernel import lore
from souboj.forecast.kernel.day.state import Stop
from souboj.forecast.kernel.inlining import KEPT_APART, MERGED
from souboj.forecast.kernel.machine_words import TWINS
from souboj.forecast.kernel.records import Words, layout
from souboj.forecast.kernel.sources import globals_of, is_of_days, is_ours, part_of, roots_of
from souboj.forecast.kernel.state import Battle

Kernel = Callable[..., None]
"""A compiled `_play_many` or `_play_days`."""

# Nothing in a kernel divides by zero, is called from C, or has an expression of whole arrays.
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}
roots: Any = None
link: Any = None
"""Placeholders. `build` copies the two functions below, with its own `roots` and `link`."""


def _play_many(
    memory: Any, words: Words, saved: Words, spans: Words, seed: int, first: int, stop: int
) -> None:
    """`words` is the same memory as the one battle, and `saved` is what it was at the start."""
    link()
    battle = memory[0]
    for number in range(first, stop):
        _restore(words, saved, spans)
        roots.seed_dice(battle, seed, number)
        roots.roll_lives(battle)
        roots.play(battle)
        roots.count_fight(battle)


def _play_days(
    memory: Any,
    words: Words,
    saved: Words,
    spans: Words,
    seed: int,
    first: int,
    stop: int,
    stops: Any,
) -> None:
    link()
    for number in range(first, stop):
        _restore(words, saved, spans)
        roots.play_day(memory, stops, seed, number)


def _restore(words: Words, saved: Words, spans: Words) -> None:
    for span in range(len(spans)):
        for word in range(np.uint64(spans[span, 0]), np.uint64(spans[span, 1])):
            words[word] = saved[word]


def build(name: str, folder: str | None) -> Kernel:
    """A function that plays a run of fights or days without holding the interpreter's lock.

    It is taken from the `folder` if it is there, and otherwise saved in it.
    """
    compiler, is_days = _Compiler(name), is_of_days(name)
    names = {
        "roots": compiler.on_demand("roots", roots_of(name)),
        "link": compiler.link,
        "_restore": numba.njit(_restore, inline="always"),
        "np": np,
    }
    code = _play_days.__code__ if is_days else _play_many.__code__
    play_many = FunctionType(code, {**names, "__name__": __package__})
    record, word = compiler.type_of(part_of(name, "state").Battle), numba.int64
    stops = [compiler.type_of(Stop)[::1]] if is_days else []
    types = (record[::1], word[::1], word[::1], word[:, ::1], word, word, word, *stops)
    # Numba has the one setting for all functions, and reads it when a function is decorated.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
    try:
        kernel: Kernel = numba.njit(types, nogil=True, cache=bool(folder), **_OPTIONS)(play_many)
    finally:
        numba.config.CACHE_DIR = usual
    return kernel


class _Compiler:
    """Gives numba a copy of each function of ours, which names only other such copies."""

    def __init__(self, kernel: str) -> None:
        self._records = vars(lore) | vars(part_of(kernel, "state"))
        self._done: dict[FunctionType, Any] = {}
        self._libraries: list[Any] = []
        self.link = _builtin(lambda: None, numba.none(), self._link)

    def on_demand(self, title: str, names: dict[str, Any]) -> ModuleType:
        """A module whose functions are compiled only if numba asks, as it does not for a cache."""

        def find(name: str) -> Any:
            if name not in names:
                raise AttributeError(name)
            return self._swapped(names[name])

        module = ModuleType(title)
        vars(module)["__getattr__"] = find
        return module

    def type_of(self, kind: Any) -> Any:
        """Numba's type for an annotation, or None. A shared record means the edition's own."""
        kind = {World: Battle, Numbers: lore.Program, Who: int, Amount: int}.get(kind, kind)
        if is_dataclass(kind) and isinstance(kind, type):
            return _record_type(self._records.get(kind.__name__, kind))
        if isinstance(kind, EnumType):
            return numba.typeof(next(iter(kind)))
        return {int: numba.int64, bool: numba.boolean}.get(kind)

    def _swapped(self, value: Any) -> Any:
        if not is_ours(value):
            return value
        if isinstance(value, ModuleType):
            return self.on_demand(value.__name__, vars(value))
        if value not in self._done:
            self._done[value] = self._compiled(value)
        return self._done[value]

    def _compiled(self, function: FunctionType) -> Any:
        source = TWINS.get(function, function)
        names = {name: self._swapped(value) for name, value in globals_of(source).items()}
        cells = tuple(CellType(self._swapped(c.cell_contents)) for c in source.__closure__ or ())
        copy = FunctionType(
            source.__code__, {**names, "__name__": source.__module__}, closure=cells
        )
        if function in MERGED:
            return numba.njit(copy, inline="always")
        # With its types given, it is compiled once, and not for each constant that it is passed.
        types = tuple(self.type_of(p.annotation) for p in signature(source).parameters.values())
        options = {"forceinline": function not in KEPT_APART, "no_cpython_wrapper": True}
        compiled = numba.njit(None if None in types else types, **options, **_OPTIONS)(copy)
        if None in types:
            return compiled
        (result,) = compiled.overloads.values()
        self._libraries.append(result.library)
        return _declared(copy, compiled) if function in KEPT_APART else compiled

    def _link(self, context: Any, *_: object) -> Any:
        """The whole kernel goes into its first function. Callers come before what they call."""
        context.add_linking_libs(reversed(self._libraries))
        return context.get_dummy_value()


def _declared(function: FunctionType, compiled: Any) -> Any:
    """A stand-in that only calls the function, or numba would recompile it with each caller."""
    (result,) = compiled.overloads.values()
    # Marked cold, so that its callers keep their registers on the paths that do not call it.
    result.library.get_function(result.fndesc.mangled_name).add_function_attribute("cold")

    def call(context: Any, builder: Any, *rest: Any) -> Any:
        return context.call_internal_no_propagate(builder, result.fndesc, *rest)[1]

    name = FunctionType(function.__code__, {}, closure=function.__closure__)
    _builtin(name, result.signature, call)
    compiled.typingctx.refresh()  # its caller is being typed already
    compiled.targetctx.refresh()
    return name


@cache
def _record_type(kind: type) -> Any:
    return numba.from_dtype(layout(kind))


def _builtin(name: Any, types: Any, emit: Callable[..., Any]) -> Any:
    """Make numba answer a call of the function `name` with the code that `emit` writes."""

    def typer(*_: object) -> Any:
        return types

    vars(typer)["pysig"] = signature(name)
    type_callable(name)(lambda _context: typer)
    lower_builtin(name, *types.args)(emit)
    return name


def _end_with(pipe: int) -> None:
    with suppress(OSError):
        os.read(pipe, 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=[os.dup(0)], daemon=True).start()
    # On Windows, loading a library can hang while a thread waits for standard input.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    gc.disable()  # next to nothing that the compiler makes is garbage before it is done
    build(*sys.argv[1:])
    os._exit(0)
