"""A text cut at its labels. Lines count for little, since a PDF moves them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from souboj.errors import LimitError
from souboj.formats.notation.labels import Label, Rank, exact_label, likely_label
from souboj.formats.notation.remarks import REMARKS
from souboj.formats.notation.typed import shadow
from souboj.limits import COMMAND_CHARACTERS, VALUES_IN_FILE
from souboj.messages import msg

_WORD = r"[a-z]{1,30}"
_JOINT = r"(?:[.;]\s?|[\s_-])"
_LAST_WORDS = re.compile(rf"(?<![a-z]){_WORD}(?:{_JOINT}{_WORD}){{0,4}}\Z")
_LABEL_END = re.compile(
    r"(?<=[a-z])(?![a-z])(?P<dot>\.)?(?:(?P<colon>[ \t]?:)|(?:\s?=|\s-(?=\s[0-9(+]))?(?="
    r"\s{0,2}(?:(?P<number>\(?\s?[+-]?\s?[0-9½](?![0-9]?\s?x\b))|-(?:[/\n]|\Z|\s[a-z]))"
    r"|\s{1,2}(?:viz|pouze|podle|(?P<weapon>zraneni\szbrane)|vol\s\(obvykle)\b"
    r"|\s{1,2}(?P<letter>[a-psψ])(?![a-z])"
    r"|\s{1,2}(?P<kind>zvire|humanoid|drak|lykantrop|nemrtvy|nevideny)\b"
    r"|\s{1,2}(?P<attack>(?:[a-z]{3,20}\s){1,2}[+-]?[0-9]{1,2}/[+-]?[0-9])"
    r"|(?P<tab>\t)))"
)
_TRAP = re.compile(r"\s?[~-]\s?[0-9]{1,2}\s?[~-]\s?[a-z0-9]")
# Where a value ends and prose, a heading or a label that we do not know begins.
_BREAK = re.compile(
    r"\n\n|\n(?=[0-9]{1,3}\. [^\W\d])|(?P<numbered>\n)(?=[0-9]{1,3}\) [^\W\d])|[()]"
    r"|\n(?=[0-9]{1,3} ?[x×] [A-ZČĎŘŠŤÚŽ][^\d\n()]{1,80}(?:\n|\Z))"
    r"|(?P<line>\n)(?=[^\W\d]{3}|(?:[UV]|[A-Z][a-z]) [^\W\d]{2})"
    r"|(?P<sentence>(?<=[.!?])[ \t])(?=[^\W\d]{2})"
    r"|(?P<label>[ \t])(?=[^\W\d]{3,30}(?: [^\W\d]{1,30}){0,2}:)"
)
_CONTINUES = re.compile(r"(?:nebo|zraneni\szbrane|vol\s\(o)")
_UNKNOWN_LABEL = re.compile(r"[^\W\d]{1,30}(?: [^\W\d]{1,30}){0,2}:")
_ABBREVIATED = re.compile(r" \w{1,4}\Z")  # `Šimon ml.`, `Karel IV.`
_LONGEST_LABEL = 60
_NEARBY = 60
"""Characters within which a label belongs to the same run of values as the one before."""


@dataclass(frozen=True)
class Field:
    label: Label
    written: str
    value: str
    firm: bool
    """It has a colon or begins a line, and so is no chance word of a sentence."""
    lead: str
    """What lies between the previous value and the label."""
    starts_line: bool


@dataclass(frozen=True)
class _Mark:
    label: Label
    start: int
    end: int
    firm: bool


def read_fields(text: str) -> tuple[list[Field], str]:
    """The fields of a tidy text, and what follows the last."""
    marks = list(_marks(text))
    fields = []
    lead = [text[: marks[0].start] if marks else text]
    for mark, following in pairwise(
        chain(marks, [_Mark(Label(), len(text), len(text), firm=False)])
    ):
        written = " ".join(text[mark.start : mark.end].rstrip(" \t\n:=-").split())
        cut = _cut_prose if mark.label.means(*REMARKS) else _cut
        value, rest = cut(text[mark.end : following.start])
        if mark.label.means("name") and rest.startswith(".\n") and _ABBREVIATED.search(value):
            value, rest = value + ".", rest[1:]
        if mark.label.is_used:
            starts_line = text[mark.start - 1 : mark.start] in ("", "\n")
            fields.append(Field(mark.label, written, value, mark.firm, "".join(lead), starts_line))
            lead = [rest]
        else:
            lead.append(f"\n{written}: {value}{rest}")
    return fields, "".join(lead)


def _marks(text: str) -> Iterator[_Mark]:
    plain = shadow(text)
    previous = _Mark(Label(), 0, 0, firm=False)
    for count, end in enumerate(_LABEL_END.finditer(plain)):
        if count > VALUES_IN_FILE:
            raise LimitError(msg("A file may have at most {n} values.", n=VALUES_IN_FILE))
        earliest = max(end.start() - _LONGEST_LABEL, previous.end)
        mark = _mark_before(end, plain, earliest)
        if mark and _is_label(mark, previous, end, text):
            yield mark
            previous = mark


def _mark_before(end: re.Match[str], plain: str, earliest: int) -> _Mark | None:
    """The longest label that ends here: `Síla mysli` is not `Síla`."""
    phrase = _LAST_WORDS.search(plain, earliest, end.start())
    found = list(re.compile(_WORD).finditer(plain, *phrase.span())) if phrase else []
    spelling = tuple(word[0] for word in found)

    def mark(first: int, label: Label) -> _Mark:
        start = found[first].start()
        begins_line = plain[start - 1 : start] in ("", "\n")
        is_cell = begins_line and plain.startswith("\t", end.end())
        firm = bool(end["colon"]) or is_cell or (begins_line and label.rank > Rank.KEY)
        return _Mark(label, start, end.end(), firm)

    for first in range(len(found)):
        if label := exact_label(spelling[first:], abbreviated=bool(end["dot"])):
            return mark(first, label)
    for first in reversed(range(len(found))[-2:]):
        if exact_label(spelling[first:-1]):
            break  # a label and the start of its value
        abbreviated = "." in plain[found[first].start() : end.end()]
        if (label := likely_label(spelling[first:], abbreviated=abbreviated)) and (
            mark(first, label).firm or label.rank >= Rank.CORE or end["dot"]
        ):
            return mark(first, label)
    return None


def _is_label(mark: _Mark, previous: _Mark, end: re.Match[str], text: str) -> bool:
    """A label's words also occur inside values and in prose."""
    label, is_lower = mark.label, text[mark.start].islower()
    before = text[max(mark.start - _NEARBY, previous.end) : mark.start]
    if is_lower and label.rank < Rank.CORE and _ends_with_capitalized_word(before):
        return False  # the end of a longer label, such as `Magická odolnost`
    if end["colon"] or (mark.firm and text.startswith("\t", mark.end)):
        return True
    if label.rank is Rank.KEY or not _has_value(label, end, text):
        return False
    if before.rstrip().endswith(("+", "past")) or (is_lower and _is_in_value(mark, previous, text)):
        return False
    if mark.firm or label.rank >= Rank.CORE:
        return True
    if previous.end and mark.start - previous.end <= _NEARBY:
        return before.count("(") <= before.count(")")
    return not is_lower


def _ends_with_capitalized_word(text: str) -> bool:
    word = text.rsplit(maxsplit=1)[-1] if text.strip() and text.endswith(" ") else ""
    return len(word) > 2 and word.isalpha() and word.istitle()


def _has_value(label: Label, end: re.Match[str], text: str) -> bool:
    """Whether what follows could be this label's value."""
    if end["letter"]:
        at = end.start("letter")
        is_word = text[at].islower() and text[at + 1 : at + 2] == " "  # `Velikost a váha`
        return label.means("size", "vulnerability", "immunities") and not is_word
    if end["kind"]:
        return label.means("vulnerability")
    if end["attack"]:
        return label.means("attack_number")
    if end["weapon"]:
        return label.means("wounds")
    return not end["tab"] and not _TRAP.match(end.string, end.start())


def _is_in_value(mark: _Mark, previous: _Mark, text: str) -> bool:
    """`1–4 životy` under Životaschopnost, or a key in a line that is a table of keys."""
    value = text[previous.end : min(mark.start, previous.end + COMMAND_CHARACTERS)]
    if previous.label.means("viability") and mark.label.means("life"):
        return value.rstrip()[-1:].isdigit()
    return previous.label.means("skills", "attacks", "situation", "tactics") and "\n" not in value


def _cut(text: str) -> tuple[str, str]:
    """A value, and what follows it up to the next label."""
    text = text.lstrip()
    end, depth = min(len(text), COMMAND_CHARACTERS), 0
    for mark in _BREAK.finditer(text, 0, end):
        depth += (mark[0] == "(") - (
            mark[0] == ")" and not _is_enumerator(text, mark.start(), depth)
        )
        if (
            depth < 0
            or (mark[0].isspace() and not mark.lastgroup)
            or (not depth and _begins_prose(text, mark))
        ):
            end = mark.start()
            break
    value = text[:end].rstrip(" \t\n,;/(")
    value = value.removesuffix(".")
    return value, text[len(value) :]


def _cut_prose(text: str) -> tuple[str, str]:
    """To the end of its line at least, however many sentences that is."""
    text = text.lstrip(" \t")
    end = max(len(text.partition("\n")[0]), len(text) - len(_cut(text)[1]))
    return text[:end].strip(), text[end:]


def _is_enumerator(text: str, bracket: int, depth: int) -> bool:
    return (
        not depth and re.search(r"(?:^|\s)[a-f]\Z", text[max(0, bracket - 2) : bracket]) is not None
    )


def _begins_prose(text: str, mark: re.Match[str]) -> bool:
    following = text[mark.end() : mark.end() + _LONGEST_LABEL]
    if mark[0] in "()" or _CONTINUES.match(shadow(following)):
        return False
    if mark["numbered"]:
        return True
    return following[:1].isupper() or bool(mark["line"] and _UNKNOWN_LABEL.match(following))
