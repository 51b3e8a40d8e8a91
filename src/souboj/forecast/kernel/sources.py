"""Which functions a kernel is made of, and a fingerprint of exactly those."""

from collections.abc import Callable, Iterator
from dis import get_instructions
from enum import EnumType
from functools import cache
from hashlib import sha256
from importlib import import_module
from types import CodeType, FunctionType, ModuleType
from typing import Any

from souboj.editions.registry import EDITIONS
from souboj.forecast.kernel.day.state import Stop
from souboj.forecast.kernel.dice import seed_dice
from souboj.forecast.kernel.field import count_fight
from souboj.forecast.kernel.inlining import KEPT_APART, MERGED
from souboj.forecast.kernel.machine_words import TWINS
from souboj.forecast.kernel.records import layout

_DAYS = "_days"


def of_days(edition: str) -> str:
    """The name of an edition's kernel of days. Its kernel of fights is named as the edition."""
    return edition + _DAYS


def is_of_days(kernel: str) -> bool:
    return kernel.endswith(_DAYS)


def part_of(kernel: str, module: str) -> Any:
    return import_module(f"{__package__}.{EDITIONS[kernel.removesuffix(_DAYS)].package}.{module}")


@cache
def roots_of(kernel: str) -> dict[str, Any]:
    """What is called for each fight or day, in this order."""
    course = part_of(kernel, "course")
    if is_of_days(kernel):
        bind = import_module(f"{__package__}.day.course").bind
        parts = (part_of(kernel, module) for module in ("primitives", "bound", "camp"))
        return {"play_day": bind(course, *parts)}
    steps = (seed_dice, course.roll_lives, course.play, count_fight)
    return {step.__name__: step for step in steps}


def functions_of(kernel: str) -> list[FunctionType]:
    """All our functions that the kernel can call, through globals, modules and closures."""
    found: dict[FunctionType, None] = {}
    waiting: list[object] = list(roots_of(kernel).values())
    while waiting:
        value = waiting.pop()
        if isinstance(value, FunctionType) and is_ours(value) and value not in found:
            found[value] = None
            waiting += _named_by(TWINS.get(value, value))
    return list(found)


def fingerprint(kernel: str) -> str:
    """A hash of the kernel's code, the constants that it names, and the layout of its memory."""
    parts: list[object] = [layout(part_of(kernel, "state").Battle)]
    parts += [layout(Stop)] * is_of_days(kernel)
    for function in functions_of(kernel):
        source = TWINS.get(function, function)
        parts += [function in KEPT_APART, function in MERGED, source.__annotations__]
        parts += map(_described, (source.__code__, *_named_by(source)))
    return sha256(repr(parts).encode()).hexdigest()


def is_ours(value: object) -> bool:
    if isinstance(value, FunctionType):
        return value.__module__.startswith("souboj.")
    return isinstance(value, ModuleType) and value.__name__.startswith("souboj.")


def globals_of(function: Callable[..., Any]) -> dict[str, object]:
    names = _global_names(function.__code__)
    return {name: function.__globals__[name] for name in names if name in function.__globals__}


@cache
def _global_names(code: CodeType) -> list[str]:
    return [step.argval for step in get_instructions(code) if step.opname == "LOAD_GLOBAL"]


def _named_by(function: Callable[..., Any]) -> Iterator[object]:
    names = function.__code__.co_names
    cells = (cell.cell_contents for cell in function.__closure__ or ())
    for value in (*globals_of(function).values(), *cells):
        yield value
        if isinstance(value, ModuleType) and is_ours(value):
            yield from map(vars(value).get, names)


def _described(value: Any) -> object:
    """A description of the value that has no addresses, paths or line numbers."""
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, list(map(_described, value.co_consts))
    if isinstance(value, FunctionType):
        return value.__module__, value.__qualname__
    if isinstance(value, ModuleType):
        return value.__name__
    return list(value) if isinstance(value, EnumType) else value
