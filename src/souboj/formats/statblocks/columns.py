"""Several creatures under one set of labels, each in a column."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from souboj.formats.notation.labels import Rank
from souboj.formats.notation.remarks import REMARKS
from souboj.formats.notation.typed import shadow
from souboj.formats.notebook import quoted
from souboj.formats.statblocks.blocks import Block
from souboj.formats.statblocks.titles import title_lines
from souboj.messages import msg

_TAB = re.compile(r"\t")
# A space before a number or its bracket that no operator spans.
_BEFORE_NUMBER = re.compile(
    r"(?<![-+=/,;(x])\s(?=\(\s?[+-]?\s?[0-9]+\s?[-+)]|-?[0-9](?![0-9]?\s?x\b))"
)
_SPACE = re.compile(r"\s")
_BEFORE_WORD = re.compile(r"(?<![,+])(?<!ale)\s(?=[a-z]{4})")


def in_columns(block: Block) -> Iterator[Block]:
    count = _column_count(block)
    if count == 1:
        yield block
        return
    names = _names(block.heading, count)
    split = [
        (f, [f.value] * count if f.label.means(*REMARKS) else _parts(f.value, count))
        for f in block.fields
    ]
    warnings = tuple(
        msg(
            "“{text}” cannot be split into {n} columns, and is not read.",
            text=quoted(f"{field.written}: {field.value}"),
            n=count,
        )
        for field, parts in split
        if not parts
    )
    for column, name in enumerate(names):
        fields = tuple(
            replace(field, value=parts[column] if parts else "") for field, parts in split
        )
        heading = "" if name or column else block.heading
        own = Block(fields, heading, name, block.tail, (*block.warnings, *warnings))
        # The text around is read once, however many columns there are.
        yield own if column else replace(own, preamble=block.preamble, sequel=block.sequel)


def _parts(value: str, count: int) -> list[str]:
    splits = (_split(value, at) for at in (_TAB, _BEFORE_NUMBER, _SPACE, _BEFORE_WORD))
    return next((parts for parts in splits if len(parts) == count), [])


def _column_count(block: Block) -> int:
    """How many creatures stand side by side.

    Two lines must agree, one of them a line that holds a single value for a creature.
    """
    counts, single = Counter[int](), set()
    for field in block.fields:
        if field.label.rank >= Rank.CORE:
            cells = _split(field.value, _TAB)
            count = len(cells if len(cells) > 1 else _split(field.value, _BEFORE_NUMBER))
            counts[count] += 1
            if not field.label.means("attack_number", "properties"):
                single.add(count)
    count, lines = max(counts.items(), key=lambda item: item[::-1], default=(1, 0))
    return count if lines > 1 and count in single else 1


def _split(value: str, at: re.Pattern[str]) -> list[str]:
    plain, starts, depth, seen = shadow(value), [0], 0, 0
    for gap in at.finditer(plain):
        depth += plain.count("(", seen, gap.start()) - plain.count(")", seen, gap.start())
        seen = gap.start()
        if depth <= 0:
            starts.append(gap.end())
    return [
        value[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)
    ]


def _names(heading: str, count: int) -> list[str]:
    """The names of the columns: in a line or one under another, perhaps after a common name."""
    line = heading.strip().rpartition("\n")[2]
    readings = (
        line.split("\t"),
        _by_capitals(line),
        title_lines(heading),
        _by_capitals(heading),
        line.split() if line.islower() else [],
    )
    fitting = (names for names in readings if len(names) - count in (0, 1))
    return next(fitting, [""] * count)[-count:]


def _by_capitals(text: str) -> list[str]:
    marked = "".join(("\t" if word[0].isupper() else " ") + word for word in text.split())
    return marked.strip().split("\t")
