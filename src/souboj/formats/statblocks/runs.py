"""Fields that follow one another with no prose between them, and how such a run looks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from souboj.formats.notation.classic import SCORES
from souboj.formats.notation.labels import Label, Rank, exact_label, words_of
from souboj.formats.notation.remarks import REMARKS
from souboj.formats.notation.typed import is_gap, is_sentence, shadow
from souboj.formats.statblocks.fields import LIFE, Field
from souboj.formats.statblocks.titles import title_in, title_lines

_LONGEST_RUN = 24
_LETTER = re.compile(r"[^\W\d]")
_KEYLESS = re.compile(r"(?P<label>[^\W\d][\w. ]{0,40}):(?P<value>.*)")
_WORDS_IN_LABEL = 3
_DESCRIBING = re.compile(r"zvl|spec|popis: \S")
_NOTATION = re.compile(r"\bzvl|\b(?:podle|dle)\szbr|[0-9]\)?\s?(?:[/=,;(\n]|[bsdψ]\b|$)")
_SET_OFF = (":", "-", "–", "—")


class Lead(IntEnum):
    """What stands before a label."""

    NOTHING = 0
    """Nothing, or only lines that have no key, such as `Poklady: nic`."""
    WORDS = 1
    """Some on its own line, of which it may be a part: `Jed: oběť má Obr −2`."""
    PROSE = 2


@dataclass(frozen=True)
class Run:
    fields: Sequence[Field]
    lead: Lead
    after: str
    """The text up to the next field."""

    @cached_property
    def core(self) -> set[Label]:
        given = (field for field in self.fields if field.value and not is_in_words(field))
        return {field.label for field in given if field.label.rank >= Rank.CORE}

    @cached_property
    def is_whole(self) -> bool:
        """Whether it is enough for a fighter: life and one more number, any three, or scores."""
        has_life = any(label.means(*LIFE) for label in self.core)
        return len(self.core) + has_life > 2 or is_character(self.fields)

    def is_mention(self, *, in_lines: bool) -> bool:
        """Within a sentence, as opposed to `Vlk: ÚČ 4, OČ 2` or `Vlk (ÚČ 4, OČ 2)` in a list.

        `in_lines`: the text has kept its lines, so that a block would begin one.
        """
        first = self.fields[0]
        before = first.lead.rpartition("\n")[2]
        if first.starts_line:
            is_titled = bool(title_lines(first.lead.rstrip().rpartition("\n")[2]))
            return not first.has_colon and (first.in_sentence or (self._goes_on and not is_titled))
        if first.has_colon and not (before.endswith("(") or (in_lines and self._goes_on)):
            return False
        title = before.rstrip(" (:-–—")
        is_item = bool(title_lines(title)) and title.endswith(title_in(first.lead))
        return not is_item or (self._goes_on and not before.rstrip().endswith(_SET_OFF))

    @property
    def _goes_on(self) -> bool:
        last, rest = self.fields[-1], self.after.partition("\n")[0]
        return last.in_sentence or last.value.endswith("!") or bool(re.search(r"[\w.!?]", rest))


def find_runs(fields: Sequence[Field], tail: str) -> dict[int, Run]:
    """The runs by their first position. Each field that does not just continue starts one."""
    leads, runs = list(map(_lead, fields)), {}
    for start, first in enumerate(fields):
        if not start or leads[start] or _stands_out(first, fields[start - 1]):
            end, limit = start + 1, min(start + _LONGEST_RUN, len(fields))
            while end < limit and not leads[end] and not _ends(first, *fields[end - 1 : end + 1]):
                end += 1
            after = fields[end].lead if end < len(fields) else tail
            runs[start] = Run(fields[start:end], leads[start], after)
    return runs


def is_character(fields: Sequence[Field]) -> bool:
    """Whether the fields give three scores, not counting a change such as `Sil −2`."""
    return len({f.label for f in fields if f.label.means(*SCORES) and f.value[:1].isdigit()}) > 2


def is_in_words(field: Field) -> bool:
    """Whether the field has words where a number belongs: `Útok: vrhá se na nejbližšího`."""
    value = shadow(field.value)
    is_numeric = field.label.rank >= Rank.CORE
    return is_numeric and value[:1].isalpha() and not (is_gap(value) or _NOTATION.search(value))


def _lead(field: Field) -> Lead:
    *above, own = field.lead.split("\n")
    if any(_LETTER.search(line) and not _keyless(line) for line in above):
        return Lead.PROSE
    if not _LETTER.search(own):
        return Lead.NOTHING
    if not (line := _keyless(own)):
        return Lead.PROSE
    is_known, value = exact_label(words_of(line["label"])) is not None, line["value"].split()
    is_short = len(value) == 1 or "".join(value)[:1].isdigit()
    is_over = bool(value) and (is_known or (field.has_colon and is_short))
    return Lead.NOTHING if is_over and not own.endswith("(") else Lead.WORDS


def _keyless(line: str) -> re.Match[str] | None:
    """Match a line with no key, such as `Váha: 30 mn`, but no sentence or `Zvláštní útok: jed`."""
    found = _KEYLESS.fullmatch(line.lstrip(" \t,;."))
    if not found or len(found["label"].split()) > _WORDS_IN_LABEL:
        return None
    return None if is_sentence(found["value"]) or _DESCRIBING.match(shadow(found[0])) else found


def _stands_out(field: Field, previous: Field) -> bool:
    """Whether it is in a bracket, a remark or a sentence, or lacks the colon of the line above."""
    if field.label.means(*REMARKS):
        return False
    if field.lead.endswith("(") or _begins_sentence(field):
        return True
    if not field.starts_line:
        return previous.label.means(*REMARKS)
    return is_in_words(field) or (previous.has_colon and not field.has_colon)


def _ends(first: Field, last: Field, following: Field) -> bool:
    """Whether the run ends before `following`: with its own sentence, or before the next."""
    has_stop = "." in following.lead or last.value.endswith("!")
    if following.starts_line and has_stop and not first.starts_line:
        return True
    return _begins_sentence(following) and not following.has_colon


def _begins_sentence(field: Field) -> bool:
    return field.in_sentence and (field.starts_line or "." in field.lead)
