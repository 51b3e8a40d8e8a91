"""`souboj sheet`"""

from argparse import Namespace
from pathlib import Path

from souboj.cli.display.sheet_text import sheet_lines
from souboj.cli.output import Output
from souboj.errors import located
from souboj.formats.encounter import Entry
from souboj.formats.files import load_entries
from souboj.language.data import sheets_data
from souboj.language.speaker import Speaker
from souboj.messages import msg


def run(options: Namespace, output: Output) -> int:
    with located(options.file):
        encounter, entries = load_entries(Path(options.file))
    output.warnings(encounter.warnings)
    if changed := tuple(profile.name for profile in encounter.profiles if profile.now):
        output.warnings([msg("The sheet leaves out the present state: {names}.", names=changed)])
    if output.json:
        output.data(
            {"fighters": [data for entry in entries for data in _data(entry, output.speaker)]}
        )
    else:
        for entry in entries:
            if entry.profile and entry.sheet:
                print(*sheet_lines(entry.profile, entry.sheet, output.speaker), "", sep="\n")
            elif entry.error:
                output.error(entry.error)
    return int(any(entry.error for entry in entries))


def _data(entry: Entry, speaker: Speaker) -> list[dict[str, object]]:
    if not (entry.profile and entry.sheet):
        return [{"name": entry.name, "error": speaker.say(entry.error)}]
    return sheets_data(entry.profile, entry.sheet, speaker)
