"""`souboj`: choose the language, read the arguments, run one command, word any error."""

import argparse
import atexit
import gc
import gettext
import io
import os
import re
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from itertools import pairwise
from keyword import iskeyword
from typing import NoReturn

from souboj import __version__
from souboj.cli.arguments import COMMANDS, COMMON, Argument
from souboj.cli.output import INTERRUPTED, Output
from souboj.errors import InputError, SoubojError
from souboj.language.speaker import CATALOGS, DOMAIN, Speaker, system_language
from souboj.messages import msg
from souboj.text import unknown

# argparse words these itself, through gettext; naming them here puts them in our catalog.
_ARGPARSE = (
    msg("usage: "),
    msg("positional arguments"),
    msg("options"),
    msg("show this help message and exit"),
    msg("the following arguments are required: %s"),
    msg("argument %(argument_name)s: %(message)s"),
    msg("expected one argument"),
    msg("ignored explicit argument %r"),
    msg("invalid %(type)s value: %(value)r"),
)
_BAD_INPUT = 2
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""Loading makes a great many objects and no garbage, so the usual 700 would only waste time."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(
            msg("{problem}. See “{command} --help”.", problem=message, command=self.prog)
        )


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise get an encoding that lacks Czech letters.
            stream.reconfigure(encoding="utf-8", errors="replace")
    given = [_unlike_an_option(word) for word in (sys.argv[1:] if arguments is None else arguments)]
    output = Output(Speaker(system_language()), json="--json" in given)
    try:
        output.speaker = Speaker(_chosen_language(given))
        return _run(given, output)
    except SoubojError as error:
        output.error(error)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _unlike_an_option(word: str) -> str:
    """Put a space before dice such as `-4+1k6`, so that argparse does not take them for a flag."""
    return f" {word}" if re.match(r"-[0-9]+[^0-9]", word) else word


def _chosen_language(given: list[str]) -> str | None:
    """The value of `--lang`, read before parsing because the parser's own texts need it."""
    words = [
        part
        for word in given
        for part in (word.split("=", 1) if word.startswith("--lang=") else [word])
    ]
    chosen = [value for option, value in pairwise(words) if option == "--lang"]
    return chosen[-1].lower() if chosen else None


def _run(given: list[str], output: Output) -> int:
    os.environ["LANGUAGE"] = output.speaker.lang
    # Numpy's own threads would only spin, and on a busy machine slow an exact duel tenfold.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gettext.bindtextdomain(DOMAIN, CATALOGS)
    gettext.textdomain(DOMAIN)
    parser = _parser(output.speaker)
    named = (w for before, w in pairwise(["", *given]) if w[:1] != "-" and before != "--lang")
    if (name := next(named, None)) is not None and name not in COMMANDS:
        raise unknown(name, msg("command"), list(COMMANDS))
    options, extra = parser.parse_known_args(given)
    if extra:
        known = (*COMMON, *(COMMANDS[name].arguments if name else ()))
        flags = (flag for argument in known for flag in argument.names if flag.startswith("-"))
        raise unknown(extra[0], msg("argument"), flags)
    if name is None:
        parser.print_help(sys.stderr if output.json else sys.stdout)
        return 0
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # the last collection would only put off the exit
    command = import_module(f"souboj.cli.{name}_" if iskeyword(name) else f"souboj.cli.{name}")
    status: int = command.run(options, output)
    return status


def _parser(speaker: Speaker) -> argparse.ArgumentParser:
    say = speaker.say

    def as_help(text: object) -> str:
        return say(text).replace("%", "%%")

    def add(parser: argparse.ArgumentParser, arguments: Iterable[Argument]) -> None:
        for argument in arguments:
            worded = {"metavar": say(argument.value)} if argument.value else {}
            about = as_help(argument.about) if argument.about else None
            parser.add_argument(*argument.names, help=about, **argument.settings | worded)

    about = say(msg("The combat engine for the role-playing game Dračí doupě."))
    parser = _Parser(prog="souboj", description=about, allow_abbrev=False)
    add(parser, COMMON)
    parser.add_argument(
        "--version", action="version", version=__version__, help=say(msg("show the version"))
    )
    commands = parser.add_subparsers(title=say(msg("commands")), metavar=say(msg("COMMAND")))
    for name, usage in COMMANDS.items():
        command = commands.add_parser(
            name, help=as_help(usage.about), description=say(usage.about), allow_abbrev=False
        )
        add(command, (*COMMON, *usage.arguments))
    return parser
