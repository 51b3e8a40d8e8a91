"""A kernel is inlined into one function, except for the parts that are marked here."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
KEPT_APART: set[object] = set()
MERGED: set[object] = set()


def not_inlined(function: Function) -> Function:
    """Copies of this function would cost more time to compile than they save."""
    KEPT_APART.add(function)
    return function


def merged(function: Function) -> Function:
    """Large and called from one place, so it is compiled only as a part of its caller.

    Any other function is compiled by itself, and once more with each one above it.
    """
    MERGED.add(function)
    return function
