"""Several creatures named inside the values: `matka 6, vojáci 3` or `6 (matka), 3 (vojáci)`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from souboj.formats.notation.labels import Rank
from souboj.formats.notation.typed import shadow
from souboj.formats.statblocks.blocks import Block

_MOST = 12
_NAME = r"(?!nebo|alebo|az\b|ziv)[a-z]{3,20}(?: [a-z]{3,20})?"
_NAME_FIRST = re.compile(rf"(?:^|[,;/\n]\s?)({_NAME})(?::| -)?\s(?=[0-9(½+-])")
_NAME_LAST = re.compile(rf"\(({_NAME})\)(?=\s?[,;/\n]|$)")
_SEPARATORS = " \t\n,;/"


def in_castes(block: Block) -> list[Block]:
    """The line of life names them, and another line must name them all again."""
    life = next((f.value for f in block.fields if f.label.means("viability", "life")), "")
    found = (list(form.finditer(shadow(life))) for form in (_NAME_FIRST, _NAME_LAST))
    names = next(([life[slice(*m.span(1))] for m in ms] for ms in found if len(ms) > 1), [])
    if not 0 < len(names) <= _MOST:
        return [block]
    split = [(field, _parts(field.value, names)) for field in block.fields]
    if sum(f.label.rank >= Rank.CORE and len(parts) == len(names) for f, parts in split) < 2:
        return [block]
    return [
        replace(
            block,
            fields=tuple(
                replace(f, value=parts.get(name, "") if parts else f.value) for f, parts in split
            ),
            caste=name,
        )
        for name in names
    ]


def _parts(value: str, names: Sequence[str]) -> dict[str, str]:
    """Each caste's part of the value, by name. Empty if the value is for them all."""
    plain = shadow(value)
    places = sorted(
        (found.start(), found.end(), name)
        for name in names
        if (found := re.search(rf"\(?\b{_stems(name)}\b(?:\)|:| -(?= ))?", plain))
    )
    if not places:
        return {}
    if places[0][0] == 0:
        ends = [start for start, _, _ in places[1:]] + [len(value)]
        spans = [(start, end) for (_, start, _), end in zip(places, ends, strict=True)]
    else:
        starts = [0] + [end for _, end, _ in places[:-1]]
        spans = [(start, end) for start, (end, _, _) in zip(starts, places, strict=True)]
    return {
        name: value[start:end].strip(_SEPARATORS)
        for (_, _, name), (start, end) in zip(places, spans, strict=True)
    }


def _stems(name: str) -> str:
    """A pattern for the name's forms: `vojáci` matches `voják`, but `samec` not `samice`."""
    words = shadow(name).split()
    return r"\s".join(word[: max(4, len(word) - 2)] + "[a-z]{0,3}" for word in words)
