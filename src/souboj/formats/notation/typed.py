"""Text as it comes from a PDF, a web page or a forum."""

import html
import re

from souboj.text import normalized, plain

INTEGER = r"(?:[+-]\s?)?[0-9]{1,3}(?![0-9]|[.,][0-9](?![0-9]*/)|\.[a-z]|\s?k[0-9%])"
"""A whole number that is not the start of a decimal, a date or a roll."""
NUMERALS = {
    **{"dva": 2, "dve": 2, "dvaja": 2, "tri": 3, "traja": 3, "ctyri": 4, "styri": 4, "pet": 5},
    **{"sest": 6, "sedm": 7, "osm": 8, "devet": 9, "deset": 10, "tucet": 12},
}

# A pattern that begins with its sign, and only then looks behind, is searched for much faster.
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]|\xad\n?")
_ROW_END = re.compile(r"<(?:br ?/?|/p|/tr|/li|/div|/h[1-6])>")
_MARKUP = re.compile(
    r"\*\*|__|`|</?[a-z][^<>\n]{0,200}>|\[/?(?:[biu]|color|size)(?:=[#\w]{1,20})?\]"
)
_EMPHASIS = re.compile(r"[*_](?:(?<!\w.)(?=[^\W\d])|(?<=[^\W\d].|:.)(?!\w))")
_BLANKS = re.compile(r"(?! [^\s|])(?:[^\S\n]|\|)+")
"""A run of blanks, but not the usual lone space before a word."""
_LINE_EDGE = re.compile(r"^[ \t]?(?:[#>•·▪*]{1,6} ?|- (?=[^\W\d]{2}))?|[ \t]$", re.MULTILINE)
_RULE = re.compile(r"^(?=.{3})[-=_:\t ]+$", re.MULTILINE)
_BROKEN_WORD = re.compile(r"[-‐](?<=[^\W\d]{2}.)\n(?=([^\W\d]))")
_BLANK_LINES = re.compile(r"\n{3,}")
_BRACKET = re.compile(r"\([^()]*\)")
_WORD = re.compile(r"[^\W\d]+")
_FIGURES = re.compile(r"[0-9]/[+-]?[0-9]|\) ?=|[0-9],? [BSDΨ]\b")
_FULL_STOP = re.compile(r"[.!?](?<!\bviz.)(?<!\bzvl.)[“\")]?(?:\s|\Z)")
LONGEST_LINE = 200
_RUNNING_WORDS = 6
_GAP = re.compile(r"[-?/\s]*|\(?viz\b[^0-9]*|ruzn[aey]\b.*|neni|nema|n/a", re.DOTALL)


def tidy(text: str) -> str:
    """No markup and no broken words; one space between words, and one tab between columns.

    No run of white space is left longer than two, which keeps every later pattern linear.
    """
    text = "\n".join(normalized("NFC", text).splitlines())
    text = _ROW_END.sub("\n", text).replace("</td>", "\t").replace("</th>", "\t")
    text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), _MARKUP.sub("", text))
    text = _EMPHASIS.sub("", _INVISIBLE.sub("", text))
    text = _BLANKS.sub(
        lambda run: " " if len(run[0]) < 3 and not {"\t", "|"} & set(run[0]) else "\t", text
    )
    text = _RULE.sub("", _LINE_EDGE.sub("", text))
    text = _BROKEN_WORD.sub(lambda hyphen: "" if hyphen[1].islower() else hyphen[0], text)
    return _BLANK_LINES.sub("\n\n", text)


class _Shadows(dict[int, str]):
    """A table for `str.translate`, filled in as letters are met."""

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        return self.setdefault(code, plain(letter)[:1] or letter)


_SHADOWS = _Shadows({ord("×"): "x"})


def shadow(text: str) -> str:
    """The text as `plain` has it, but letter for letter, so that a match has the same offsets."""
    return text.lower() if text.isascii() else text.translate(_SHADOWS)


def is_sentence(text: str) -> bool:
    """Whether the first line's words run on, or end in a full stop, as those of a value do not."""
    line = text[:LONGEST_LINE].partition("\n")[0]
    words = sum(map(str.islower, _WORD.findall(_BRACKET.sub("", line))))
    is_long = words >= _RUNNING_WORDS or (words > 1 and bool(_FULL_STOP.search(line)))
    return is_long and not _FIGURES.search(line[:24])


def integer(text: str) -> int:
    return int("".join(text.split()))


def is_gap(value: str) -> bool:
    """A dash or “viz text”, where a number might have stood."""
    return _GAP.fullmatch(shadow(value)) is not None
