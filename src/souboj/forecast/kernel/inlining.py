"""A kernel is inlined into one function, except for the parts that are marked here."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
KEPT_APART: set[object] = set()
MERGED: set[object] = set()


def not_inlined(function: Function) -> Function:
    """Mark a function as not to be inlined, since copies would cost too much time to compile."""
    KEPT_APART.add(function)
    return function


def merged(function: Function) -> Function:
    """Mark a large function with one caller, to be compiled only as a part of that caller.

    Any other function is compiled by itself, and once more with each one above it.
    """
    MERGED.add(function)
    return function
