"""`souboj import`"""

import sys
from argparse import Namespace
from pathlib import Path

from souboj.cli.arguments import key_and_value
from souboj.cli.display.preview import preview_lines
from souboj.cli.output import Output
from souboj.errors import InputError, located
from souboj.formats.encoding import write_new
from souboj.formats.export import Format, export
from souboj.formats.inclusion import read_file
from souboj.formats.notebook import answered, answered_all
from souboj.formats.reading import Reading
from souboj.formats.sources import is_address, read_source
from souboj.language.values import key_word
from souboj.limits import FILE_BYTES
from souboj.messages import msg, msg_n
from souboj.text import unknown


def run(options: Namespace, output: Output) -> int:
    to = _format(options)
    reading = _read(options.source, options.edition, output)
    with located("--set"):
        reading = answered_all(reading, dict(map(key_and_value, options.set or ())))
    # Standard output is the preview's, unless the result goes there.
    if not output.json and (options.output or not to):
        print(*preview_lines(reading, output.speaker), sep="\n")
    else:
        output.warnings(reading.all_warnings())
    sys.stdout.flush()
    for error in reading.rejected:
        print(output.speaker.say(msg("Error: {text}", text=error)), file=sys.stderr)
    if to:
        reading = _completed(reading, output)
        _write(reading, to, options.output, output)
    if output.json:
        missing = (f.about(need.message) for f in reading.fighters for need in f.missing)
        warnings = (*reading.rejected, *reading.all_warnings(), *missing)
        output.data({**reading.data(), "warnings": list(map(output.speaker.say, warnings))})
    return int(bool(reading.rejected))


def _format(options: Namespace) -> Format | None:
    if options.to and options.json and not options.output:
        raise InputError(msg("With --json, --to needs --output."))
    if not (options.to or options.output):
        return None
    name = (options.to or Path(options.output).suffix[1:] or Format.TOML).lower()
    if name not in tuple(Format):
        raise unknown(name, msg("format"), (member.value for member in Format))
    return Format(name)


def _read(source: str, edition: str | None, output: Output) -> Reading:
    if is_address(source):
        return read_source(source, edition=edition)
    if source != "-":
        with located(source):
            return read_file(Path(source), edition)
    if sys.stdin.isatty():
        hint = msg("Paste the text, then press Enter and Ctrl+D (on Windows, Ctrl+Z and Enter).")
        print(output.speaker.say(hint), file=sys.stderr)
    return read_source(sys.stdin.buffer.read(FILE_BYTES + 1), edition=edition)


def _completed(reading: Reading, output: Output) -> Reading:
    """Ask for what is missing, if anyone is there to answer."""
    say = output.speaker.say
    for position in range(len(reading.fighters)):
        while (fighter := reading.fighters[position]).missing:
            need = fighter.missing[0]
            key = say(key_word(need.keys[0]))
            print(say(fighter.about(need.message)), file=sys.stderr)
            if not (answer := _ask(f"{key}: ")):
                raise InputError(msg('Nothing is written. Add --set "{key}=…".', key=key))
            try:
                reading = answered(reading, position, {key: answer})
            except InputError as error:
                print(say(error), file=sys.stderr)
    return reading


def _ask(prompt: str) -> str:
    if not sys.stdin.isatty():
        return ""
    print(prompt, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip()


def _write(reading: Reading, to: Format, path: str | None, output: Output) -> None:
    result = export(reading.encounter(), to, output.speaker.lang)
    output.warnings(result.warnings)
    if not path:
        sys.stdout.buffer.write(result.content)
        return
    with located(path):
        write_new(Path(path), result.content)
    if not output.json:
        count = len(reading.fighters)
        output.line(
            msg_n(
                "{n} fighter is saved in {path}.",
                "{n} fighters are saved in {path}.",
                count,
                path=path,
            )
        )
