"""A classic Zranitelnost, of which one odd word does not void the rest."""

import re

from souboj.core.catalog import read_rows
from souboj.formats.notation.typed import shadow
from souboj.formats.notation.values import Value, fits, read_plain
from souboj.formats.notebook import Notebook
from souboj.messages import msg
from souboj.text import plain

_KINDS = [row["name_cs"] for row in read_rows("classic", "vulnerabilities")]
_OTHER_NAMES = {"zviera": "zvíře", "zvierata": "zvíře", "draci": "drak"}
_SHORTEST_STEM, _LONGEST_ENDING = 4, 3
_EXCEPT = ("krome", "mimo", "okrem", "bez", "except")
_JOINTS = ("ale", "but", "a", "i", "jako", "ako")
_PART = re.compile(
    r"(?P<remark>\([^()]{0,200}[a-z]{2}[^()]{0,200}\))|(?P<word>[a-z]{2,})"
    r"|(?P<letter>[a-p])(?P<factor>\s?[*x]?\s?(?:[½¼¾]|[0-9]{1,3}(?:/[1-9][0-9]{0,2})?)x?)?(?![a-z])"
    r"|[^\s,;+()]+"
)


def read_vulnerability(notes: Notebook, key: str, value: Value) -> None:
    understood, odd = _sorted_out(value.text)
    # `zvýře, ale G 1/2` without its first word would be proof against every weapon.
    lacks_kind = odd and value.text.startswith(odd[0]) and re.search(r"\bale\b|\+\s", value.text)
    is_plain = fits(notes, key, value) and not re.search(r" [ai] [A-P]", value.text)
    if is_plain or lacks_kind or not understood:
        read_plain(notes, key, value)
    else:
        notes.take(key, ", ".join(understood), value.words)
        if odd:
            notes.skip(" ".join(odd), value.words)
    for sign in re.findall(r"\b[A-P]\+(?=\s?(?:,|$))", value.text):
        notes.warn(msg("The plus in “{text}” is not read; the letter counts in full.", text=sign))


def _sorted_out(text: str) -> tuple[list[str], list[str]]:
    """Split the text into kinds and letters, and the rest. Of a repeated letter the first holds."""
    understood, odd, is_excepted = dict[str, str](), [], False
    for part in _PART.finditer(shadow(text)):
        typed = text[slice(*part.span())]
        letter = part["letter"] if typed[0].isupper() or text.islower() else None
        if kind := _kind(part["word"] or ""):
            understood[kind] = kind
        elif letter and letter not in understood:
            factor = "0" if is_excepted else (part["factor"] or "").strip(" *x")
            understood[letter] = letter.upper() + factor
        elif part[0] in (*_EXCEPT, *_JOINTS) and not letter:
            is_excepted = part[0] in _EXCEPT or (is_excepted and len(part[0]) == 1)
        else:
            odd.append(typed)
    return list(understood.values()), odd


def _kind(word: str) -> str | None:
    """The kind of creature that a word names, in any case and number: `nemrtví`, `zvířata`."""
    for kind in _KINDS:
        stem = plain(kind)[: max(_SHORTEST_STEM, len(kind) - 1)]
        if word.startswith(stem) and len(word) - len(stem) <= _LONGEST_ENDING:
            return kind
    return _OTHER_NAMES.get(word)
