"""Souboj: the combat engine for Dračí doupě. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from souboj.version import __version__ as __version__

if TYPE_CHECKING:
    from souboj.errors import AmbiguousError, IllegalError, InputError, LimitError, SoubojError
    from souboj.formats.encounter import loads
    from souboj.formats.files import load
    from souboj.public.forecasts import balance, compare, duel, odds, simulate, simulate_day
    from souboj.public.session import Session
    from souboj.public.shortcuts import explain, roll, sheets

__all__ = [
    "AmbiguousError",
    "IllegalError",
    "InputError",
    "LimitError",
    "Session",
    "SoubojError",
    "balance",
    "compare",
    "duel",
    "explain",
    "load",
    "loads",
    "odds",
    "roll",
    "sheets",
    "simulate",
    "simulate_day",
]

# Loaded on first use, so that a quick command does not pay for the whole engine.
_HOMES = {
    "load": "formats.files",
    "loads": "formats.encounter",
    "Session": "public.session",
    **dict.fromkeys(("explain", "roll", "sheets"), "public.shortcuts"),
    **dict.fromkeys(
        ("balance", "compare", "duel", "odds", "simulate", "simulate_day"), "public.forecasts"
    ),
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"souboj.{_HOMES.get(name, 'errors')}"), name)
