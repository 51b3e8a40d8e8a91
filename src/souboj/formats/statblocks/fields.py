"""A text cut at its labels. Lines count for little, since a PDF moves them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise

from souboj.errors import LimitError
from souboj.formats.encounter import check_count
from souboj.formats.notation.labels import Label, Rank, exact_label, likely_label
from souboj.formats.notation.remarks import REMARKS
from souboj.formats.notation.typed import is_sentence, shadow
from souboj.limits import COMMAND_CHARACTERS, NOTE_CHARACTERS, VALUES_IN_FILE
from souboj.messages import Message, msg

LIFE = ("viability", "life", "properties")

_WORD = r"[a-z]{1,30}"
_WORDS = re.compile(_WORD)
_JOINT = r"(?:[.;]\s?|[\s_-])"
_LAST_WORDS = re.compile(rf"(?<![a-z]){_WORD}(?:{_JOINT}{_WORD}){{0,4}}\Z")
_LABEL_END = re.compile(
    r"(?<=[a-z])(?![a-z])(?P<dot>\.)?(?:(?P<colon>[ \t]?:)|(?:\s?=|\s-(?=\s[0-9(+]))?(?="
    r"\s{0,2}(?:(?P<number>\(?\s?[+-]?\s?[0-9½](?![0-9]?\s?x\b))|-(?:[/\n]|\Z|\s[a-z]))"
    r"|\s{1,2}(?:viz|pouze|podle|(?P<weapon>zraneni\szbrane)|vol\s\(obvykle)\b"
    r"|\s{1,2}(?P<letter>[a-psψ])(?![a-z])"
    r"|\s{1,2}(?P<kind>zvire|zviera|humanoid|drak|lykantrop|nemrtvy|nevideny)\b"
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
    r"|(?P<label>[ \t])(?=[^\W\d]{3,30}(?: [^\W\d]{1,30}){0,2}:)|(?P<other_line>\n)"
)
_LIFE = r"(?P<number>[0-9]{1,4}) (?P<label>[žz]ivot(?:[ůuy]|ov)|[žz]t)\b"
_LIFE_BEFORE = re.compile(rf"(?:(?<=\()|(?<=, )){_LIFE}(?=[,;] ?\Z)", re.IGNORECASE)
_LIFE_AFTER = re.compile(rf"(?P<comma>[,;]\s?){_LIFE}", re.IGNORECASE)
_FULL_STOP = re.compile(r"\b(\w{1,30})\W?[.!?](?:$| [^\W\d])")
_CONTINUES = re.compile(r"(?:nebo|alebo|zraneni\szbrane|vol\s\(o)")
_UNKNOWN_LABEL = re.compile(r"[^\W\d]{1,30}(?: [^\W\d]{1,30}){0,2}:")
_ABBREVIATED = re.compile(r" \w{1,4}\Z")  # `Šimon ml.`, `Karel IV.`
_LONGEST_LABEL = 60
_LONGEST_SENTENCE = 300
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
    source: str
    """The label and the value as they were typed."""
    has_colon: bool = False
    in_sentence: bool = False
    """Its line goes on as a sentence does."""
    doubts: tuple[Message, ...] = ()
    """About the prose that follows it."""


@dataclass(frozen=True)
class _Mark:
    label: Label
    start: int
    end: int
    firm: bool


def read_fields(text: str) -> tuple[list[Field], str]:
    """The fields of a tidy text, and what follows the last."""
    marks = list(_counted(_marks(text)))
    fields: list[Field] = []
    lead = [text[: marks[0].start] if marks else text]
    for mark, following in pairwise(
        chain(marks, [_Mark(Label(), len(text), len(text), firm=False)])
    ):
        field = _field(text, mark, following.start, "".join(lead) if mark.label.is_used else "")
        rest = text[mark.start + len(field.source) : following.start]
        if mark.label.is_used:
            fields += _with_life(field)
            lead = [rest]
        elif field.has_colon or (field.written[0].isupper() and not field.in_sentence):
            line_end = "" if field.starts_line else "\n"
            value = field.value if field.in_sentence else " ".join(field.value.split())
            lead.append(f"{line_end}{field.written}: {value}{rest}")
        else:
            lead.append(field.source + rest)
    return fields, "".join(lead)


def _field(text: str, mark: _Mark, limit: int, lead: str) -> Field:
    label = text[mark.start : mark.end]
    start = limit - len(text[mark.end : limit].lstrip())
    end = _value_end(text, start, limit)
    if mark.label.means(*REMARKS):  # to the end of its line at least, however many sentences
        end = max(end, mark.end + len(text[mark.end : limit].partition("\n")[0].rstrip()))
    is_name = mark.label.means("name") and _ABBREVIATED.search(text[start:end])
    end += bool(is_name and text.startswith(".\n", end))
    return Field(
        mark.label,
        written=" ".join(label.rstrip(" \t\n:=-").split()),
        value=text[start:end],
        firm=mark.firm,
        lead=lead,
        starts_line=text[mark.start - 1 : mark.start] in ("", "\n"),
        source=text[mark.start : end if end > start else mark.end],
        has_colon=label.endswith(":") or text.startswith("\t", mark.end),
        in_sentence=is_sentence(text[mark.end : limit]),
    )


def _with_life(field: Field) -> list[Field]:
    """Split off a life that has its number first: `(21 životů, ÚČ 4)`, `OČ 3, 21 životů`."""
    if before := _LIFE_BEFORE.search(field.lead, max(0, len(field.lead) - _LONGEST_LABEL)):
        life = _life(before, before["number"], before[0], field.lead[: before.start()])
        return [life, replace(field, lead=field.lead[before.end() :])]
    after = _LIFE_AFTER.search(field.value)
    if not after or field.label.means("viability", "life", *REMARKS):
        return [field]
    value, rest = field.value[: after.start()], field.value[after.start("number") :]
    if value.count("(") > value.count(")"):
        return [field]
    own = replace(field, value=value, source=field.source.removesuffix(after["comma"] + rest))
    return [own, _life(after, after["number"] + field.value[after.end() :], rest, after["comma"])]


def _life(found: re.Match[str], value: str, source: str, lead: str) -> Field:
    label = exact_label(["life"]) or Label()
    return Field(
        label, found["label"], value, firm=False, lead=lead, starts_line=False, source=source
    )


def _marks(text: str) -> Iterator[_Mark]:
    plain = shadow(text)
    previous = _Mark(Label(), 0, 0, firm=False)
    ends = list(islice(_LABEL_END.finditer(plain), VALUES_IN_FILE + 1))
    if len(ends) > VALUES_IN_FILE:
        raise LimitError(msg("A file may have at most {n} values.", n=VALUES_IN_FILE))
    for end in ends:
        earliest = max(end.start() - _LONGEST_LABEL, previous.end)
        mark = _mark_before(end, plain, earliest)
        if mark and _is_label(mark, previous, end, text):
            yield mark
            previous = mark


def _counted(marks: Iterator[_Mark]) -> Iterator[_Mark]:
    """Refuse too many fighters early, by the line that gives each its life."""
    lines = Counter[Label]()
    for mark in marks:
        if mark.firm and mark.label.means(*LIFE):
            lines[mark.label] += 1
            check_count(lines[mark.label])
        yield mark


def _mark_before(end: re.Match[str], plain: str, earliest: int) -> _Mark | None:
    """The longest label that ends here: `Síla mysli` is not `Síla`."""
    phrase = _LAST_WORDS.search(plain, earliest, end.start())
    found = list(_WORDS.finditer(plain, *phrase.span())) if phrase else []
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
    if _is_in_routine(mark, previous, end, text) or _is_in_remark(mark, previous, text):
        return False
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


def _is_in_remark(mark: _Mark, previous: _Mark, text: str) -> bool:
    """Whether the label is only a part of a remark, as in `Poznámky: v noci ÚČ 9`."""
    is_near = mark.start - previous.end < NOTE_CHARACTERS
    is_remark = previous.label.means(*REMARKS) and is_near and not mark.firm
    return is_remark and text.find("\n", previous.end, mark.start) < 0


def _is_in_routine(mark: _Mark, previous: _Mark, end: re.Match[str], text: str) -> bool:
    """Whether the label is inside a list of attacks: `Útok: tlama ÚČ 5, ZZ 4 B; ocas ÚČ 3`."""
    value = text[previous.end : min(mark.start, previous.end + COMMAND_CHARACTERS)]
    return (
        previous.label.plus == "attack"
        and mark.label.plus in ("attack_number", "wounds", "base_of_wounds")
        and not (end["colon"] or mark.firm)
        and value.lstrip()[:1].isalpha()
    )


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
    """Whether the label is part of a value: `1–4 životy` of a viability, or a key in a table."""
    value = text[previous.end : min(mark.start, previous.end + COMMAND_CHARACTERS)]
    if previous.label.means("viability") and mark.label.means("life"):
        return value.rstrip()[-1:].isdigit()
    return previous.label.means("skills", "attacks", "situation", "tactics") and "\n" not in value


def _value_end(text: str, start: int, limit: int) -> int:
    end, depth = min(limit, start + COMMAND_CHARACTERS), 0
    for mark in _BREAK.finditer(text, start, end):
        depth += (mark[0] == "(") - (
            mark[0] == ")" and not _is_enumerator(text, mark.start(), depth)
        )
        if (
            depth < 0
            or (mark[0].isspace() and not mark.lastgroup)
            or (not depth and _begins_prose(text, mark, end))
        ):
            end = mark.start()
            break
    return start + len(text[start:end].rstrip(" \t\n,;/(").removesuffix("."))


def _is_enumerator(text: str, bracket: int, depth: int) -> bool:
    return (
        not depth and re.search(r"(?:^|\s)[a-f]\Z", text[max(0, bracket - 2) : bracket]) is not None
    )


def _begins_prose(text: str, mark: re.Match[str], end: int) -> bool:
    following = text[mark.end() : min(end, mark.end() + _LONGEST_LABEL)]
    if mark[0] in "()" or _CONTINUES.match(shadow(following)):
        return False
    if mark["numbered"]:
        return True
    is_label = mark["line"] and _UNKNOWN_LABEL.match(following)
    if not mark["other_line"] and (following[:1].isupper() or is_label):
        return True
    return mark[0] == "\n" and _begins_sentence(text, mark.end(), end)


def _begins_sentence(text: str, start: int, label: int) -> bool:
    """Whether a sentence begins at `start`.

    It may contain a label, and the dot of `Vel.` is no full stop.
    """
    line = text[start : start + _LONGEST_SENTENCE].partition("\n")[0]
    has_stop = not all(map(_is_abbreviation, _FULL_STOP.findall(line)))
    return is_sentence(line[: label - start] + ("." if has_stop else ""))


def _is_abbreviation(word: str) -> bool:
    spelling = (shadow(word),)
    known = exact_label(spelling) or likely_label(spelling, abbreviated=True)
    return known is not None or word.lower() in ("út", "č")
