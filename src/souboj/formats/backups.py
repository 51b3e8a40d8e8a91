"""Telling a backup, which is JSON too, from an encounter."""

import re

from souboj.errors import InputError
from souboj.messages import msg

_HEAD = re.compile(r'\W*"souboj":\s*"\w+",\s*"format":')
_BEGINNING = 200


def is_backup(source: bytes | str) -> bool:
    beginning = source[:_BEGINNING]
    text = beginning if isinstance(beginning, str) else beginning.decode("ascii", "ignore")
    return _HEAD.match(text) is not None


def a_backup() -> InputError:
    return InputError(
        msg("This is a backup of Souboj. Open it at the table, with “Open a backup…”.")
    )
