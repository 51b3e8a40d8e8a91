"""What earlier releases stored, as today's tags and fields.

A class whose stored shape must change gets a new tag, and its old tag an upgrader here. Upgraders
work on plain JSON, from the inside out, and know no class: what they give must never change.
"""

from collections.abc import Callable
from typing import Any

Table = dict[str, Any]

RETIRED: dict[str, Callable[[Table], Table]] = {}


def upgraded(table: Table) -> Table:
    while upgrade := RETIRED.get(table["$"]):
        table = upgrade(table)
    return table
