"""Fighters as CSV, a row for each."""

import csv
import io
from collections.abc import Sequence

from souboj.core.encounter import Profile
from souboj.formats.catalogs import in_language
from souboj.formats.notation.cells import spoken
from souboj.formats.notation.remarks import written_remarks
from souboj.formats.notebook import Setting, key_types
from souboj.formats.spreadsheets.delimited import find_delimited, guarded
from souboj.formats.spreadsheets.reader import read_tables
from souboj.language.speaker import Speaker
from souboj.language.values import key_word
from souboj.language.writing import write_table
from souboj.messages import msg

_MARK_OF_EDITION = {"classic": "life", "plus": "fight_number"}
"""Always among the headers, which is how a reader tells the edition."""


def csv_table(
    profiles: Sequence[Profile], setting: Setting, speaker: Speaker
) -> tuple[str, tuple[str, ...]]:
    """The text, and the names of those who do not read back from it."""
    own = [in_language(p, setting.edition, setting.world, speaker.lang) for p in profiles]
    text = _text(own, setting, speaker)
    table = find_delimited(text, is_declared=True)
    read = (
        {setting.profile(f.keys) for f in read_tables([table], setting).fighters}
        if table
        else set()
    )
    return text, tuple(profile.name for profile in own if profile not in read)


def _text(profiles: Sequence[Profile], setting: Setting, speaker: Speaker) -> str:
    """The CSV text. Czech Excel expects semicolons, since its comma is a decimal one."""
    types = key_types(setting.edition)
    rows = [
        {
            key: _cell(spoken(getattr(own, key), types[key]), speaker)
            for key in (*write_table(own), "side")
        }
        | {key: guarded(text) for key, text in written_remarks(own, setting.world).items()}
        for own in profiles
    ]
    used = {_MARK_OF_EDITION[setting.edition]}.union(*rows)
    keys = [key for key in types if key in used]
    headers = (msg("old wounds") if key == "wounds" else key_word(key) for key in keys)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if speaker.lang == "cs" else ",")
    writer.writerow(map(speaker.say, headers))
    writer.writerows([row.get(key, "") for key in keys] for row in rows)
    return text.getvalue()


def _cell(value: object, speaker: Speaker) -> str:
    return str(value) if type(value) is int else guarded(speaker.say(value))
