"""Which fields belong to one creature."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from souboj.formats.notation.labels import Label, Rank
from souboj.formats.notation.typed import is_gap, shadow
from souboj.formats.notebook import quoted
from souboj.formats.statblocks.fields import Field, read_fields
from souboj.formats.statblocks.prose import without_prose
from souboj.formats.statblocks.runs import is_character
from souboj.formats.statblocks.titles import (
    rival_title,
    split_at_title,
    title_in,
    title_lines,
    trailing_name,
)
from souboj.limits import COMMAND_CHARACTERS
from souboj.messages import Message, msg


@dataclass(frozen=True)
class Block:
    fields: tuple[Field, ...]
    heading: str = ""
    """All that stands before the first label."""
    name: str = ""
    tail: str = ""
    warnings: tuple[Message, ...] = ()
    caste: str = ""
    """Which of the creatures that share the name."""
    preamble: str = ""
    """Text before the first block, with labels too few to be one."""
    sequel: str = ""
    """Text after this block, with labels too few to be another."""

    @property
    def is_stat_block(self) -> bool:
        """Whether it has enough labels.

        One number in a sentence must be set off: `Chodec (ÚČ 12)`.
        """
        core = [field for field in self.fields if field.label.rank >= Rank.CORE]
        if len(self.fields) == len(core) == 1:
            return core[0].firm or self.heading.endswith("(")
        return bool(core) or sum(f.firm for f in self.fields) > 1 or is_character(self.fields)

    @property
    def text(self) -> str:
        fields = (f"{field.lead}{field.written}: {field.value}" for field in self.fields)
        return "\n".join((self.heading, *fields, self.tail))


class _Gathering:
    """The block being read."""

    def __init__(self) -> None:
        self.fields: list[Field] = []
        self._positions: dict[Label, int] = {}
        self._last_title = 0
        self._described = False

    def add(self, current: Field) -> None:
        if _is_titled(current):
            self._last_title = len(self.fields)
        if current.label not in self._positions or not is_gap(current.value):
            self._positions[current.label] = len(self.fields)
        self._described |= "popis:" in shadow(current.lead)
        self.fields.append(current)

    def end_before(self, current: Field) -> int | None:
        """How many fields make the block, if `current` shows that another has begun."""
        position = self._positions.get(current.label)
        if not self.fields:
            return None
        if _is_mention(current) or (position is not None and self._opens_again(current, position)):
            return len(self.fields)
        if position is None:
            is_other_edition = current.label.rank is Rank.ANCHOR and any(
                label.rank is Rank.ANCHOR for label in self._positions
            )
            return (
                len(self.fields)
                if is_other_edition and current.value and _is_titled(current)
                else None
            )
        # The next creature may have begun with a label that this one lacks.
        is_repeated = current.label.rank >= Rank.CORE and not is_gap(self.fields[position].value)
        return self._last_title if is_repeated and position < self._last_title else None

    def _opens_again(self, current: Field, position: int) -> bool:
        """Whether a repeated label begins a new block.

        Under `Popis:`, a repeated label corrects the header, unless a name stands above it.
        """
        earlier, is_anchor = self.fields[position], current.label.rank is Rank.ANCHOR
        if current.label.means("name"):
            return True
        if _is_list_item(current) and not self._described:
            return True
        if _is_titled(current):
            return is_anchor or not is_gap(earlier.value)
        is_prose = not current.firm and all(field.firm for field in self.fields[:2])
        is_correction = "popis:" in shadow(current.lead) or self._described or is_gap(earlier.value)
        opens = is_anchor or current.label == self.fields[0].label
        return opens and not is_prose and not is_correction and position >= self._last_title


def read_blocks(text: str) -> Iterator[Block]:
    """The stat blocks in a text. Stray labels that make none stay in the text around one."""
    last, strays = None, list[str]()
    for block in _candidates(text):
        if not block.is_stat_block:
            strays.append(block.text)
            continue
        if last:
            yield replace(last, sequel="\n".join(strays)) if strays else last
        last, strays = block if last else replace(block, preamble="\n".join(strays)), []
    if last:
        yield replace(last, sequel="\n".join(strays))


def _candidates(text: str) -> Iterator[Block]:
    fields, tail = without_prose(*read_fields(text))
    gathering, above = _Gathering(), ""
    for current in _side_by_side(fields):
        following = [current]
        if end := gathering.end_before(current):
            own, following = gathering.fields[:end], [*gathering.fields[end:], current]
            first = following[0]
            if not (name := title_in(first.lead)):
                own[-1], first = _with_name_moved(own[-1], first)
                name = title_in(first.lead)
            description, heading = split_at_title(first.lead, name)
            following[0] = replace(first, lead=heading)
            yield _block(own, above, description)
            gathering, above = _Gathering(), description
        for each in following:
            gathering.add(each)
    if gathering.fields:
        yield _block(gathering.fields, above, tail)


def _block(fields: list[Field], above: str, tail: str) -> Block:
    """`above` is the description of the block before."""
    first, *others = fields
    name, warnings = title_in(first.lead), [doubt for field in fields for doubt in field.doubts]
    is_named = any(field.label.means("name") for field in fields)
    if name and not is_named and (rival := rival_title(above + first.lead)):
        doubt = msg("Check the name. It might also be in the line “{text}”.", text=quoted(rival))
        warnings.insert(0, doubt)
    return Block((replace(first, lead=""), *others), first.lead, name, tail, tuple(warnings))


def _is_titled(current: Field) -> bool:
    return current.firm and bool(title_lines(current.lead))


def _is_mention(current: Field) -> bool:
    lead = current.lead
    return current.label.rank >= Rank.CORE and lead.endswith("(") and bool(title_in(lead))


def _is_list_item(current: Field) -> bool:
    """Whether the field is on a line of a list, such as `Vlk: ÚČ 4` or `Vlk – ÚČ 4`."""
    _, line_end, line = current.lead.rpartition("\n")
    is_set_off = line.rstrip().endswith((":", "-", "–", "—"))
    return current.label.rank >= Rank.CORE and bool(
        line_end and is_set_off and title_lines(line.rstrip(" -–—"))
    )


def _with_name_moved(last: Field, first: Field) -> tuple[Field, Field]:
    """Move a name from the end of one block's last value to the lead of the next block."""
    start = trailing_name(last.value)
    if not start:
        return last, first
    kept = replace(last, value=last.value[:start].rstrip(" \t\n,;."))
    return kept, replace(first, lead=last.value[start:] + first.lead)


def _side_by_side(fields: list[Field]) -> Iterator[Field]:
    """A label repeated along a line makes columns; an attack repeated below is one more."""
    last = None
    for current in fields:
        is_repeat = last and last.label == current.label and not current.lead.strip(" \t\n,;")
        adds_attack = current.label.means("attack_number", "wounds")
        if (
            last
            and is_repeat
            and (adds_attack or not current.starts_line)
            and len(last.value) < COMMAND_CHARACTERS
        ):
            joint = "\n" if current.starts_line else "\t"
            last = replace(last, value=last.value + joint + current.value, doubts=current.doubts)
            continue
        if last:
            yield last
        last = current
    if last:
        yield last
