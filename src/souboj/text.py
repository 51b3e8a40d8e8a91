"""Reading words and numbers the way people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import filterfalse
from typing import Literal

from souboj.errors import InputError, LimitError
from souboj.limits import COMMAND_CHARACTERS, LARGEST_NUMBER, NAME_CHARACTERS
from souboj.messages import Message, msg

_TYPOGRAPHY = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("’‘´", "'"))
_SEPARATORS = re.compile(r"[\s_-]+")
_SPACE_NOT_BETWEEN_DIGITS = re.compile(r"(?<!\d) | (?!\d)")
_WHOLE_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,3}(?: [0-9]{3})+|[0-9]+)(?:[.,]0)?")
_COUNTED = (
    re.compile(r"(?P<name>.+?):? (?:[x×] ?)?(?P<count>[0-9]{1,7})[x×]?"),
    re.compile(r"(?P<count>[0-9]{1,7}) ?[x×]? (?P<name>.+)"),
)
_LONGEST_RUN = 100
_LONG_RUN = re.compile(rf"[^\0-\x7f][^\0-\x7f]{{{_LONGEST_RUN}}}")
_ACCENTED = re.compile(rf"[\0-\x7f]?[^\0-\x7f]{{1,{_LONGEST_RUN}}}")
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def normalized(form: Literal["NFC", "NFD"], text: str) -> str:
    """Unicode normalization. A long run of accents would be quadratic, so it is done in pieces."""
    if len(text) <= _LONGEST_RUN or not _LONG_RUN.search(text):
        return unicodedata.normalize(form, text)
    return _ACCENTED.sub(lambda piece: unicodedata.normalize(form, piece[0]), text)


def plain(text: str) -> str:
    """Lower case without diacritics, with one kind of dash and apostrophe, and single spaces."""
    if not text.isascii():
        letters = normalized("NFD", text.translate(_TYPOGRAPHY).casefold())
        return " ".join("".join(filterfalse(unicodedata.combining, letters)).split())
    return " ".join(text.lower().split())


@lru_cache(maxsize=16_384)
def fold(text: str) -> str:
    """What two spellings of one name share: `Skřet 2`, `skret2` and `SKRET_2` fold alike."""
    return _SPACE_NOT_BETWEEN_DIGITS.sub("", _SEPARATORS.sub(" ", plain(text)))


def has_word(name: str, word: str) -> bool:
    return f" {plain(word)} " in f" {plain(name)} "


def nearest(text: str, choices: Iterable[str]) -> str | None:
    """The choice most like `text`, unless none is like it at all."""
    from rapidfuzz import fuzz, process  # noqa: PLC0415 - only an error needs it

    short = text[:NAME_CHARACTERS]
    choices = list(choices)
    begun = [choice for choice in choices if plain(choice).startswith(plain(short) + " ")]
    if begun:
        return begun[0]
    found = process.extractOne(short, choices, scorer=fuzz.ratio, processor=fold)
    return found[0] if found and found[1] > 50 else None


def unknown(text: str, kind: Message, choices: Iterable[object]) -> InputError:
    cause = msg("“{text}” is not a known {kind}.", text=excerpt(text), kind=kind)
    return InputError(cause, got=text, choices=choices)


def check_length(text: str, longest: int = COMMAND_CHARACTERS) -> None:
    if len(text) > longest:
        raise LimitError(msg("The text is longer than {n} characters.", n=longest))


def too_large() -> LimitError:
    return LimitError(msg("A number may be at most {limit}.", limit=LARGEST_NUMBER))


def is_whole_number(text: str) -> bool:
    return _WHOLE_NUMBER.fullmatch(plain(text)) is not None


def whole_number(text: str) -> int:
    match = _WHOLE_NUMBER.fullmatch(plain(text))
    if not match:
        raise InputError(msg("“{text}” is not a whole number.", text=excerpt(text)))
    digits = match[2].replace(" ", "").lstrip("0") or "0"
    if len(digits) > len(str(LARGEST_NUMBER)) or int(digits) > LARGEST_NUMBER:
        raise too_large()
    return int(match[1] + digits)


def counted_names(text: str, most: int = LARGEST_NUMBER) -> list[tuple[str, int]]:
    """The text as a name and a count: read as `bomba 2`, then as `2× bomba`, where these fit."""
    found = filter(None, (form.fullmatch(text.strip()) for form in _COUNTED))
    return [(each["name"], int(each["count"])) for each in found if int(each["count"]) <= most]


def printable(text: str) -> str:
    """The text without anything that a terminal would obey rather than show."""
    if text.isprintable():
        return text
    return "".join(
        "\ufffd" if unicodedata.category(c) in _UNPRINTABLE or c in _DIRECTION_MARKS else c
        for c in text
    )


def excerpt(text: str) -> str:
    """As much of a user's text as an error should repeat."""
    short = text if len(text) <= NAME_CHARACTERS else text[:NAME_CHARACTERS] + "…"
    return printable(short.replace("\t", " "))


def clean_name(text: str) -> str:
    """A name fit to be shown and typed again."""
    name = normalized("NFC", " ".join(text.split()))
    if len(name) > NAME_CHARACTERS:
        raise LimitError(msg("A name may have at most {limit} characters.", limit=NAME_CHARACTERS))
    if not fold(name):
        raise InputError(msg("A name cannot be empty."))
    if printable(name) != name:
        raise InputError(msg("“{text}” contains a control character.", text=excerpt(name)))
    return name


def clean_text(text: str) -> str:
    """Prose made safe to show, with single spaces and with its line breaks kept."""
    lines = (" ".join(line.split()) for line in text.strip().splitlines())
    return "\n".join(printable(normalized("NFC", line)) for line in lines)


def clean_remark(text: str) -> str | None:
    """Prose on one line. A lone dash gives None, which lets a command remove a remark."""
    return None if plain(text) in ("", "-") else clean_text(" ".join(text.split()))
