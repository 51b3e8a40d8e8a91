"""What an entry says beside its numbers."""

import re

from souboj.formats.notation.typed import is_sentence, shadow
from souboj.formats.statblocks.blocks import Block
from souboj.formats.statblocks.pages import is_credit, without_page_header
from souboj.formats.statblocks.titles import split_at_title, title_in

_SCRAP = re.compile(r"\W+|popis:")
"""Punctuation between values, or a bare heading."""
_PLACEHOLDER = re.compile(r"[^:]{1,30}: ?(?:-|0|viz\.?(?: (?:nize|vyse|dale|text|popis))?\.?)")
"""What a web form has where its author wrote nothing."""
_KIND = re.compile(r"(?:kategorie|stitky) ?: ?\S")


def description_of(block: Block, *, is_named: bool) -> tuple[str, str]:
    """The prose and the lines that have no key; and all the other text, which is left out."""
    above, titled = (block.heading, "") if is_named else _split(block)
    below, tail, left_out = "", block.tail, [block.preamble, above]
    title, _, under_title = titled.partition("\n")
    if block.heading.endswith("("):  # a mention owns no more than the rest of its paragraph
        tail, _, others = tail.partition("\n\n")
        left_out += (_beside_name(titled, block.name), others)
    elif not (block.name or is_named):
        left_out, below = [block.preamble], block.heading
    else:
        below, header = _apart_from_header(under_title)
        left_out += (_beside_name(title, block.name), *header)
    kept, pieces = [], (below, *(field.lead for field in block.fields), tail, block.sequel)
    for piece in filter(None, (piece.lstrip(" \t\n,;./)") for piece in pieces)):
        lines = list[str]()
        for line in map(str.strip, piece.split("\n")):
            plain = shadow(line)
            if _PLACEHOLDER.fullmatch(plain) or (":" in plain and is_credit(line)):
                left_out.append(line)
            elif not _SCRAP.fullmatch(plain):
                lines.append(line.removeprefix("Popis: "))
        kept.append(re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip())
    return "\n".join(filter(None, kept)), "\n".join(left_out)


def _split(block: Block) -> tuple[str, str]:
    return split_at_title(block.heading, title_in(block.heading))


def _beside_name(title: str, name: str) -> str:
    """The whole line, if it has more words than the name."""
    words = set(re.findall(r"[^\W\d]{2,}", title))
    return title if any(word not in name for word in words) else ""


def _apart_from_header(text: str) -> tuple[str, list[str]]:
    """Split the text under a title from a web page's header.

    Sentences and the kind of creature are the entry's own.
    """
    own = set(without_page_header(text).split("\n"))
    kept, header = list[str](), list[str]()
    for line in text.split("\n"):
        is_own = not line or line in own or is_sentence(line) or _KIND.match(shadow(line))
        (kept if is_own else header).append(line)
    return "\n".join(kept), header
