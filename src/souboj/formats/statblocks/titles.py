"""A creature's name, in the text before its first label."""

import re

from souboj.formats.notation.people import is_epithet
from souboj.formats.notation.typed import shadow
from souboj.formats.statblocks.pages import without_page_header
from souboj.limits import NAME_CHARACTERS

_WORDS_IN_TITLE = 8
_WORDS_IN_MENTION = 4
_STEM = 3
_BLOCK_HEADINGS = (
    r"statistiky|hodnoty|parametry|atributy|ostatni|dalsi|vybava|vybaveni|vyzbroj|boj"
    r"|(?:(?:zakladni|bojove|herni|odvozene|ostatni|dalsi) )?(?:vlastnosti|informace|udaje)"
    r"|(?:zakladni|bojove|herni|odvozene) (?:hodnoty|parametry|statistiky|charakteristiky)"
)
_HEADINGS = re.compile(
    rf"{_BLOCK_HEADINGS}|popis|bestiar|vyskyt|vzhled|chovani|povaha|potrava|puvod|historie|taktika"
    r"|prostredi|ekologie|rozmnozovani|zpusob (?:boje|zivota)|poklady?|slabin[ay]|poznamk[ay]"
    r"|(?:(?:zvlastni|specialni) )?(?:vlastnosti|informace|schopnosti|utoky?|obrana)"
)
_FIGURES = re.compile(r"\b(?:hodnoty|statistiky|parametry|vlastnosti|cisla|tyto|takto|nasleduj)")
_PREDICATE = re.compile(
    r"\b(?:m[áa]|maj[íi]|mívá|mívají|je|jsou|používá|používají)\b", re.IGNORECASE
)
_PHRASE = re.compile(
    r" (?:[aikosuvz]|ze|ve|se|na|do|od|po|pro|bez|nebo|je|jsou|kter[ýáé]) |,"
    r"|^(?:Postrach|Hrůza|Děs|Metla|Zhouba|Zkáza|Prokletí|Noční můra) "
)
"""What a subtitle has more often than a name."""
_NAMED = re.compile(r"(?<=[^\W\d])(?:, | [-–—] | \()")
_SENTENCE_END = re.compile(r"[.!?](?<![0-9].)[ \t]|\n")
_LAST_WORDS = re.compile(r"[^.!?:;,()0-9]*\Z")
_WORD = re.compile(r"[^\W\d]{2,}")
_LINE_BREAK = re.compile(r"\n(?<=[^\n]\n)(?=([^\W\d]|\()(?![^\n:]{0,40}:))")
_NUMBERING = re.compile(r"^[0-9]{1,3}(?:[.)]| ?[x×]) ")
_BEGINS_WITH_LETTER = re.compile(r"[„\"]?[^\W\d]")
_PUNCTUATED = re.compile(r"[:=]|[.!?,;]$|\w{4}[.!?] .* ")
_VERBS = re.compile(r"spí|sedí|stojí|leží|útočí|žij[eí]|(?:hlíd|číh|ček)(?:á|ají)|jsou|je")
"""What the creatures of an adventure do, just before they are named."""


def title_in(heading: str) -> str:
    """The words just before the label, or else the last line that looks like a title."""
    if not heading.strip():
        return ""
    return _title_in(without_page_header(heading)) or _title_in(
        without_page_header(heading, below=False)
    )


def rival_title(heading: str) -> str:
    """Another line that may be the name, where the layout does not settle it."""
    own = without_page_header(heading)
    text = _unwrapped(own)
    lines = list(map(_bare, text.split("\n")))
    if lines[-1] or not (name := _title_in(own) or title_in(heading)):
        return ""
    last = text.rstrip().rpartition("\n")[2]
    if _is_introduction(last):
        return last
    if name not in lines:
        return ""
    at = len(lines) - 1 - lines[::-1].index(name)
    above, below = lines[:at], lines[at + 1 :]
    if later := next(filter(_is_title, below), ""):
        return later
    is_credited = without_page_header(under := heading.rpartition(name)[2]) != under
    # A heading of a section has prose under it too, but that does not call it by name.
    is_over_prose = any(line.endswith(".") for line in below) and name[:_STEM].lower() not in (
        under.lower()
    )
    rivals = [] if is_credited else above if is_over_prose else above[-1:]
    return next(filter(_is_title, reversed(rivals)), "")


def is_heading(line: str) -> bool:
    """Whether the line is the heading of a section that any entry may have."""
    return _HEADINGS.fullmatch(shadow(line)) is not None


def is_block_heading(line: str) -> bool:
    """Whether the line heads a part of the block, such as `Vlastnosti` or `Ostatní`."""
    return re.fullmatch(_BLOCK_HEADINGS, shadow(_bare(line))) is not None


def split_at_title(heading: str, name: str) -> tuple[str, str]:
    """What belongs to the text above, and the rest from the line or sentence with the name."""
    words = name.split()
    if not words:
        return heading, ""
    title = r"\s+".join(map(re.escape, words))
    lines = list(re.finditer(rf"^(?:{_NUMBERING.pattern[1:]})?{title}:?$", heading, re.MULTILINE))
    places = list(re.finditer(title, heading))
    if not places:
        return heading, ""
    is_mention = "\n" not in heading[places[-1].end() :]
    at = (places if is_mention else lines or places)[-1].start()
    start = max((end.end() for end in _SENTENCE_END.finditer(heading, 0, at)), default=0)
    return heading[:start], heading[start:]


def _title_in(heading: str) -> str:
    lines = _unwrapped(heading).split("\n")
    line, above = lines[-1][-2 * NAME_CHARACTERS :].rstrip(" \t(:,-–—"), _title_above(lines)
    if not line:
        return " ".join(above.split())
    if ":" in line:  # `Poklady: nic Vlk`, but not `Skupina: Drak`
        value = line.rpartition(":")[2].strip()
        name = above or value[trailing_name(value) or len(value) :]
    elif _is_title(line) and len(line.split()) <= _WORDS_IN_MENTION and not _is_clause(line):
        name = line
    else:
        name = _character(line) or _mention(line) or above
    return " ".join(name.split())


def _title_above(lines: list[str]) -> str:
    """The last line that looks like a title, or the one that it is the subtitle of."""
    bare = list(map(_bare, lines))
    titles = [at for at, line in enumerate(bare) if _is_title(line)]
    if not titles:
        return ""
    last = titles.pop()
    if _is_introduction(lines[last]):
        return _introduced(bare[last], bare[titles[-1]] if titles else "")
    is_set_off, at = bare[last + 1 : last + 3] == ["", ""], last
    while _PHRASE.search(bare[at]) and not _character(bare[at]):
        if not titles or bare[titles[-1] + 1 : at] not in ([], [""] if is_set_off else []):
            return bare[last]
        at = titles.pop()
    return bare[at]


def _is_introduction(line: str) -> bool:
    return line.endswith(":") and bool(_FIGURES.search(shadow(line))) and _is_title(_bare(line))


def _introduced(line: str, above: str) -> str:
    """Who `Náčelník má tyto hodnoty` is about. `Má tyto hodnoty` is about the title above."""
    subject, *predicate = map(str.strip, _PREDICATE.split(line, maxsplit=1))
    if not predicate:
        return line
    if not subject or _FIGURES.search(shadow(subject)):
        return above or line
    return above if above.startswith(subject) else subject


def title_lines(heading: str) -> list[str]:
    lines = _unwrapped(heading).split("\n") if heading.strip() else ()
    return list(filter(_is_title, map(_bare, lines)))


def _bare(line: str) -> str:
    return _NUMBERING.sub("", line.strip().removesuffix(":"))


def trailing_name(value: str) -> int:
    """Where a name begins that ends the text: on its own line, or with a capital. Else 0."""
    above, _, line = value.rpartition("\n")
    if above and _is_title(line):
        return len(above) + 1
    run = _LAST_WORDS.search(value, max(0, len(value) - NAME_CHARACTERS))
    words = _WORD.finditer(value, run.start()) if run else ()
    return next((word.start() for word in words if word[0][0].isupper()), 0)


def _unwrapped(heading: str) -> str:
    """A line in lower case continues the one above, be it a title or prose."""
    if heading.islower():
        return heading
    return _LINE_BREAK.sub(lambda end: "\n" if end[1].isupper() else " ", heading)


def _character(line: str) -> str:
    """The part from the name on, in a line like `Most hlídá Dorn, trpaslík válečník`."""
    for cut in _NAMED.finditer(line):
        if is_epithet(line[cut.end() :]) and (name := _mention(line[: cut.start()]))[:1].isupper():
            return name + line[cut.start() :]
    return ""


def _mention(line: str) -> str:
    """The name that ends a sentence: from the last capital, or the last word and its adjective."""
    run = _LAST_WORDS.search(line)
    words = run[0].split() if run else []
    words = words[
        max((n + 1 for n, word in enumerate(words) if _VERBS.fullmatch(word)), default=0) :
    ]
    last = words[-_WORDS_IN_MENTION:]
    capitals = [position for position, word in enumerate(last) if word[0].isupper()]
    if capitals:
        return " ".join(last[capitals[-1] :])
    before = "".join(words[-2:-1])
    has_adjective = before.endswith(("ý", "í", "ná", "ká", "vá", "é"))
    return " ".join(words[-1 - has_adjective :])


def _is_clause(line: str) -> bool:
    """Whether the line has a verb, or ends with a count of something."""
    counted = re.search(r"[0-9] (?!x )([^\W\d]{3,30})$", line)
    return any(map(_VERBS.fullmatch, line.split())) or bool(counted and counted[1].islower())


def _is_title(line: str) -> bool:
    return (
        0 < len(line) <= NAME_CHARACTERS
        and len(line.split()) <= _WORDS_IN_TITLE
        and _BEGINS_WITH_LETTER.match(line) is not None
        and not _PUNCTUATED.search(line)
        and not is_heading(line)
    )
