"""`souboj play`"""

import platform
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from souboj.abilities.lore import AnyEncounter
from souboj.cli.output import Output
from souboj.cli.playing.desk import Desk
from souboj.cli.saved_data import keep_copy, saved_data
from souboj.errors import SoubojError, located
from souboj.formats.encoding import decode
from souboj.formats.files import load
from souboj.limits import COMMAND_CHARACTERS, FILE_BYTES
from souboj.messages import msg
from souboj.store.database import data_folder
from souboj.store.fights import Fights
from souboj.table.saved import SavedHistory, SavedSession, source_of

_LONGEST_LINE_IN_BYTES = 4 * COMMAND_CHARACTERS + 8


def run(options: Namespace, output: Output) -> int:
    is_prompt = _can_prompt() and not output.json
    encounter, folder = load(options.file), data_folder(options.data)
    with saved_data(folder, output, may_ask=is_prompt) as database:
        history = _history(Fights(database), encounter, options, is_prompt=is_prompt)
        output.warnings(encounter.warnings)
        desk = Desk(SavedSession(history, lang=output.speaker.lang, ask=is_prompt), output)
        if not is_prompt:
            return _run_script(desk, output)

        from souboj.cli.playing.prompt import converse  # noqa: PLC0415 - scripts do without it

        database.settle_each_commit()
        keep_copy(database, output)
        converse(desk, folder)
        keep_copy(database, output)
        return 0


def _can_prompt() -> bool:
    """On Windows the prompt cannot be drawn into a pipe or a file."""
    return sys.stdin.isatty() and (sys.stdout.isatty() or platform.system() != "Windows")


def _history(
    fights: Fights, encounter: AnyEncounter, options: Namespace, *, is_prompt: bool
) -> SavedHistory:
    """A resumed or a new fight.

    Scripts and seeded runs resume only on request, to be repeatable.
    """
    source = source_of(Path(options.file), encounter)
    resumes = not options.new and (options.resume or (is_prompt and options.seed is None))
    if resumes and (running := fights.unfinished(source)):
        return SavedHistory(fights, running.id)
    with located(options.file):
        return SavedHistory.create(fights, encounter, source, seed=options.seed)


def _run_script(desk: Desk, output: Output) -> int:
    refused = False
    for number, line in enumerate(_input_lines(), 1):
        try:
            with located(msg("line {n}", n=number)):
                text = decode(line).strip()
                if text and not text.startswith("#") and not desk.handle(text):
                    break
        except SoubojError as error:
            output.error(error)
            refused = True
    if not output.json:
        desk.show_status()
    return int(refused)


def _input_lines() -> Iterator[bytes]:
    """Each line as it arrives, so that a program can converse. An endless one is cut short."""
    stream = sys.stdin.buffer
    while line := stream.readline(_LONGEST_LINE_IN_BYTES):
        if line.startswith((b"\xff\xfe", b"\xfe\xff")):  # UTF-16, as Windows PowerShell saves it
            yield from decode(line + stream.read(FILE_BYTES)).encode().splitlines()
            return
        yield from line.splitlines()
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(_LONGEST_LINE_IN_BYTES)
