"""What a web page says about an entry, as opposed to what the entry says."""

import re

from souboj.formats.notation.typed import LONGEST_LINE, is_sentence, shadow

_CREDITS = (
    r"autor(?:ka)?|pridano|vlozeno|vlozil|upraveno|datum|hodnoceni|hlasovalo|hlasu|zobrazeno"
    r"|precteno|komentare|komentaru|rubrika"
)
_DATE = r"[0-9]{1,2}\. ?(?:[0-9]{1,2}\.|[a-z]{4,9}) ?[0-9]{4}"
_BYLINE = (
    r"^(?:(?:napsal|sepsal|zapsal|vlozil|pridal|zaslal|vytvoril|publikoval)a? "
    rf"|autor(?:ka)? |[^\n]{{0,40}}{_DATE})"
)
_CREDIT = re.compile(rf"(?:{_CREDITS}) ?:")
_HEADER = re.compile(
    rf"\b(?:{_CREDITS}|kategorie|stitky) ?:"
    r"(?:[ \t]?\n(?=[^\n:]{1,40}\n{1,2}(?:[^\n:]{1,20}:|\Z))(?P<below>))?[^\n]*"
    rf"|{_BYLINE}[^\n:]{{0,40}}$(?<![a-z][.!?])"
    r"|(?P<path>^(?:[^\n>»]{1,40} [>»] ){1,6})",
    re.MULTILINE,
)
"""A label with its value after or below it, a byline, or a path of links."""


def without_page_header(text: str, *, below: bool = True) -> str:
    """The text without a web page's header, to look for a title in.

    `below` takes a line under a bare `Autor:` for its value.
    """
    kept, at = [], 0
    for found in _HEADER.finditer(shadow(text)):
        if not _is_in_prose(text, found):
            kept.append(text[at : found.start()].rstrip(" \t"))
            at = found.end() if below or found["below"] is None else found.start("below") - 1
    return "".join((*kept, text[at:]))


def is_credit(line: str) -> bool:
    """Whether the line is a byline such as `Autor: Gorbag`, above or under an entry."""
    return _CREDIT.match(shadow(line)) is not None and line[0].isupper() and not is_sentence(line)


def _is_in_prose(text: str, found: re.Match[str]) -> bool:
    """Whether what looks like a header is in a sentence, such as `Škodí mu stříbro > železo.`"""
    start = found.start()
    if found["path"]:
        rest = text[found.end() : found.end() + LONGEST_LINE].partition("\n")[0]
        return rest[:1].islower() or rest.endswith((".", "!", "?"))
    return text[start].islower() and text[start - 1 : start] not in ("", "\n")
