"""What an import has read, as plain lines."""

import shutil
import textwrap
from collections.abc import Iterator

from souboj.cli.display.sheet_text import wrapped
from souboj.formats.lore.recruits import told
from souboj.formats.notebook import Setting
from souboj.formats.reading import Reading, Recruit
from souboj.language.speaker import Speaker
from souboj.language.values import key_word
from souboj.messages import Word, msg
from souboj.text import excerpt

_INDENT = "  "
_VALUE_WIDTH = 24
_MOST_IGNORED = 20


def preview_lines(reading: Reading, speaker: Speaker) -> Iterator[str]:
    say = speaker.say
    yield say(msg("Edition: {edition}", edition=Word(reading.edition)))
    if reading.shared:
        yield say(msg("Also read: {keys}", keys=tuple(map(key_word, reading.shared))))
    yield from (say(msg("Warning: {text}", text=warning)) for warning in reading.warnings)
    setting = Setting(reading.edition, reading.world)
    for fighter in reading.fighters:
        yield from ("", say(fighter.name))
        yield from (_INDENT + line for line in _fighter_lines(fighter, setting, speaker))


def _fighter_lines(fighter: Recruit, setting: Setting, speaker: Speaker) -> Iterator[str]:
    say = speaker.say
    quotes = [quote for quote in fighter.read if quote.key != "name" or quote.note]
    keys = [say(key_word(quote.key)) for quote in quotes]
    width = max(map(len, keys), default=0)
    for key, quote in zip(keys, quotes, strict=True):
        said = say(quote.value)
        *above, value = [excerpt(said)] if quote.key == "notes" else said.split("; ")
        source = f"← {quote.words}" if quote.words else ""
        note = f"({say(quote.note)})" if quote.note else ""
        lines = [*above, " ".join(filter(None, (value.ljust(_VALUE_WIDTH), source, note)))]
        for position, line in enumerate(lines):
            yield f"{'' if position else key:{width}}  {line}".rstrip()
    yield from _found_lines(fighter, setting, speaker)
    if ignored := fighter.ignored:
        shown = [*ignored[:_MOST_IGNORED], *(["…"] if len(ignored) > _MOST_IGNORED else [])]
        shown[0] = say(msg("Ignored: {text}", text=shown[0]))
        yield from wrapped(shown, _width(), " · ")
    cautions = () if fighter.missing else fighter.sheet.warnings
    yield from (say(msg("Warning: {text}", text=text)) for text in (*fighter.warnings, *cautions))
    yield from (say(need.message) for need in fighter.missing)


def _found_lines(fighter: Recruit, setting: Setting, speaker: Speaker) -> Iterator[str]:
    """What is unsettled has its warning, and what `--set` has replaced is gone."""
    given = {quote.key for quote in fighter.read if not quote.words}
    for finding in fighter.found:
        if finding.key not in ("unsettled", *given):
            title, sentence = told(finding, setting, speaker)
            yield from textwrap.wrap(f"{title}: {sentence}", _width(), subsequent_indent=_INDENT)
            source = textwrap.wrap(f"← {finding.words}", _width() - len(_INDENT))
            yield from (_INDENT + line for line in source)


def _width() -> int:
    return max(_VALUE_WIDTH, shutil.get_terminal_size((100, 24)).columns - len(_INDENT))
