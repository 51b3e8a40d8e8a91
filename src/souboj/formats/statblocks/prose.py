"""Which labels are lines of a block, and which only occur in its description.

A description begins at the first sentence or heading. From there on a label is a word like any
other, unless it begins another creature, or has a line to itself and says what the block has not.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from souboj.editions.registry import EDITIONS
from souboj.errors import InputError
from souboj.formats.notation.cells import read_cell
from souboj.formats.notation.classic import SCORES
from souboj.formats.notation.labels import Label, Rank, exact_label, words_of
from souboj.formats.notation.plus import PROPERTIES
from souboj.formats.notation.remarks import REMARKS
from souboj.formats.notation.typed import is_gap, shadow
from souboj.formats.notebook import key_types, quoted
from souboj.formats.statblocks.fields import LIFE, Field
from souboj.formats.statblocks.runs import Lead, Run, find_runs, is_in_words
from souboj.formats.statblocks.titles import is_block_heading, is_heading, title_in, title_lines
from souboj.messages import Message, msg

_ESSENTIALS = (LIFE, ("attack_number",), ("defense_number",))
_FIGHTING = ("attack_number", "defense_number")
_LATE_LINES = (
    *("constitution", "intelligence", "charisma", "size", "vulnerability", "morale", "mobility"),
    *("experience", "mana", "items", "spells", "fight_number", "protection", "wounds"),
    *("immunities", "speed", "endurance"),
)
"""What a bestiary has last, and so may follow any prose in whatever words."""
_BELONGINGS = ("weapon", "armor", "shield", "helmet", "profession", "race")
"""What no poison or breath has of its own."""
_INTRODUCTION = re.compile(r"\w \w{1,30} \w{1,30}:\s*\Z")
_UNDER_HEADING = re.compile(r"popis:\W*\Z")
_SPECIAL = re.compile(r"zvl|spec|schopnosti|utoky")
_NEARBY = 80
_WORDS_IN_SCRAP = 4
_MOST_DOUBTS = 10


class _Creature:
    """What one creature's block has said so far."""

    def __init__(self, first: Field) -> None:
        self.first = first
        self.stated: set[Label] = set()
        self.gaps: set[Label] = set()
        self.is_described = False
        self.is_aside = False
        """Whether we are under a heading of something else, such as its venom."""
        self._inside_lines = 0

    def add(self, field: Field) -> None:
        self._inside_lines += not field.starts_line and field.has_colon == self.first.has_colon
        is_placeholder = is_gap(field.value) or (field.value == "0" and len(self.gaps) > 1)
        if not is_in_words(field):
            (self.gaps if is_placeholder else self.stated).add(field.label)

    def has(self, *keys: str) -> bool:
        return any(label.means(*keys) for label in self.stated)

    @property
    def is_reflowed(self) -> bool:
        """Whether its labels stand anywhere in a line, as in text out of a PDF."""
        return self._inside_lines > 1 and not self.first.lead.endswith("(")

    @property
    def is_laid_out(self) -> bool:
        """Whether it is laid out as a bestiary's entry, and is not a mention in an adventure."""
        return self.first.firm and not self.first.lead.endswith("(")


def without_prose(fields: list[Field], tail: str) -> tuple[list[Field], str]:
    """The lines of blocks. Every other field is again a part of the text between them."""
    runs = find_runs(fields, tail)
    kept, prose = list[Field](), list[str]()
    doubts = defaultdict[int, list[Message]](list)
    for position, is_line in enumerate(_verdicts(fields, runs)):
        field = fields[position]
        if is_line:
            kept.append(replace(field, lead="".join((*prose, field.lead))) if prose else field)
            prose.clear()
        else:
            prose += (field.lead, field.source)
            doubts[len(kept)] += _doubts(field, runs.get(position))
    for count, own in doubts.items():
        if count and own:
            kept[count - 1] = replace(kept[count - 1], doubts=tuple(own[:_MOST_DOUBTS]))
    return kept, "".join((*prose, tail))


def _verdicts(fields: list[Field], runs: dict[int, Run]) -> Iterator[bool]:
    """For each field, whether it is a line of a block."""
    has_whole = any(run.is_whole for run in runs.values())
    creature, is_line = None, False
    for position, field in enumerate(fields):
        run = runs.get(position)
        follows = is_line and not run
        if run and (_opens(creature, run) if creature else not has_whole or _may_be_first(run)):
            creature, is_line = _Creature(field), True
        elif creature and follows and field.label.rank is Rank.ANCHOR:
            # Where blocks are run together, no title shows that the next has begun.
            creature = _Creature(creature.first) if field.label in creature.stated else creature
        elif creature:
            creature.is_described |= run is not None and run.lead is Lead.PROSE
            creature.is_aside = _is_aside(field, so_far=creature.is_aside)
            is_line = _belongs(creature, field, follows=follows)
            creature.is_described |= not is_line
        if creature and is_line:
            creature.add(field)
        yield is_line


def _may_be_first(run: Run) -> bool:
    return run.is_whole or not (run.is_mention(in_lines=False) or run.fields[0].in_sentence)


def _opens(creature: _Creature, run: Run) -> bool:
    """Whether the run begins the next creature."""
    first, is_mention = run.fields[0], run.is_mention(in_lines=creature.first.starts_line)
    if first.label.means("name") and first.has_colon and not first.in_sentence:
        return True
    if creature.is_laid_out and is_mention:
        return False
    if run.is_whole:
        return bool(creature.stated & run.core or title_in(first.lead))
    title = title_in(first.lead)
    if not title or not (run.core or first.firm) or _is_introduced(first) or is_in_words(first):
        return False
    if first.lead.endswith("("):  # `Chodec (ÚČ 12)`, but not `na klenbě (OČ 9 proti šípům)`
        is_bare = not any(re.search("[a-z]{3}", field.value) for field in run.fields)
        return not creature.is_laid_out and is_bare and title[0].isupper()
    return _is_like(creature, run) and not (first.in_sentence or is_mention)


def _is_like(creature: _Creature, run: Run) -> bool:
    """Whether a line or two under a title are enough like this block to begin another."""
    is_person = not creature.has("viability", "properties")
    if all(any(label.means(key) for label in run.core) for key in _FIGHTING):
        return True
    return run.fields[0].label == creature.first.label or any(
        (field.label.means(*LIFE) and field.value[:1].isdigit())
        or (is_person and field.label in creature.stated)
        for field in run.fields
    )


def _belongs(creature: _Creature, field: Field, *, follows: bool) -> bool:
    """Whether the field is a line of the block. `follows` says that it comes right after one."""
    label = field.label
    if label.means(*REMARKS):
        return follows or field.starts_line
    if follows and not creature.is_described:
        return True
    is_said = creature.has(label.classic or label.plus)
    if not is_said and _is_whole_line(creature, field, follows=follows):
        return True
    if is_in_words(field) or (field.in_sentence and (is_said or not field.has_colon)):
        return False
    if (
        not creature.is_described
        and _is_under_heading(field)
        and (is_said or label in creature.gaps)
    ):
        return True
    if not (follows or _has_own_line(creature, field)):
        return False
    if is_said:
        return follows and label.means("attack_number", "wounds")
    return label in creature.gaps or _may_come_late(creature, field)


def _is_whole_line(creature: _Creature, field: Field, *, follows: bool) -> bool:
    """Whether the line is just `Label: value`, with a value that the key can hold."""
    label = field.label
    is_wrapped = field.written[0].islower() and creature.first.written[0].isupper()
    if not (field.has_colon and field.value and (field.starts_line or follows)) or is_wrapped:
        return False
    if field.in_sentence or _is_introduced(field):
        return False
    if is_in_words(field):  # the reader says what it cannot read
        return not creature.is_described
    if creature.has("properties") and label.means(*PROPERTIES, "base_of_wounds"):
        return False
    if label.means(*_BELONGINGS):
        return True
    is_headed = follows or is_block_heading(_line_above(field))
    if creature.is_aside or (_is_change(creature, field) and not is_headed):
        return False
    return _is_readable(field)


def _is_readable(field: Field) -> bool:
    for edition in EDITIONS:
        if kind := key_types(edition).get(field.label.key(edition)):
            with suppress(InputError):
                read_cell(field.value, kind)
                return True
    return field.label.means("senses") and field.value.lstrip("+-−–")[:1].isdigit()


def _is_aside(field: Field, *, so_far: bool) -> bool:
    """Whether the field is in an aside, judged by the line above.

    `Jed` and `Dech: 2× denně` begin an aside, and a sentence ends one.
    """
    line = _line_above(field)
    heading = line.partition(":")[0]
    if not re.search(r"\w", line):
        return so_far
    if _SPECIAL.match(shadow(line)):
        return True
    is_known = is_heading(heading) or exact_label(words_of(heading)) is not None
    return not is_known and bool(title_lines(heading))


def _line_above(field: Field) -> str:
    return field.lead.rstrip().rpartition("\n")[2]


def _is_change(creature: _Creature, field: Field) -> bool:
    """Whether the field is a change of a score, such as a poison's `Síla: −2`."""
    is_signed = shadow(field.value).startswith(("+", "-"))
    return field.label.means(*SCORES) and is_signed and creature.has("viability", "life")


def _has_own_line(creature: _Creature, field: Field) -> bool:
    """Whether the field has a line of its own, or had one before the text was reflowed."""
    if _is_introduced(field) and not (field.has_colon and field.label in creature.gaps):
        return False
    if creature.is_reflowed and field.written[0].isupper() and not field.lead.endswith("("):
        return field.has_colon or len(field.lead[-_NEARBY:].split()) <= _WORDS_IN_SCRAP
    return field.starts_line and (field.has_colon or not creature.is_described)


def _may_come_late(creature: _Creature, field: Field) -> bool:
    """Whether a line that the block lacks may come after prose. A late `ZZ` may be a breath's."""
    label = field.label
    if _is_change(creature, field):
        return False
    if not all(creature.has(*keys) for keys in _ESSENTIALS):
        return True
    if creature.has("properties") and label.means(*PROPERTIES, "base_of_wounds"):
        return False
    return not creature.is_described or (label.means(*_LATE_LINES) and not field.in_sentence)


def _is_introduced(field: Field) -> bool:
    """Whether a sentence that ends in a colon leads up to the field."""
    return _INTRODUCTION.search(field.lead[-_NEARBY:]) is not None


def _is_under_heading(field: Field) -> bool:
    """Whether the field is first under `Popis:`, where authors put a web form's real numbers."""
    return field.has_colon and bool(_UNDER_HEADING.search(shadow(field.lead[-_NEARBY:])))


def _doubts(field: Field, run: Run | None) -> Iterator[Message]:
    if run and run.is_whole:
        text = quoted(", ".join(own.source for own in run.fields))
        yield msg("“{text}” is in the description. For another fighter, paste it alone.", text=text)
    elif field.starts_line and field.has_colon and _looks_like_value(field):
        text = quoted(field.source)
        yield msg("“{text}” is in the description, so it changes no number.", text=text)


def _looks_like_value(field: Field) -> bool:
    is_short = bool(field.value) and not (field.in_sentence or is_gap(field.value))
    return is_short or re.match(r"\W{0,3}[0-9]", field.value) is not None
