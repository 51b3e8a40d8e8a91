"""The notation of a saving throw (past): `Odl ~ 8 ~ nic/mdloby`, `past 8 (Obr)`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from souboj.errors import InputError
from souboj.messages import Word, msg
from souboj.text import excerpt, plain, printable

_ATTRIBUTES = {
    "strength": ("sil", "sila", "str"),
    "dexterity": ("obr", "obratnost", "dex"),
    "constitution": ("odl", "odol", "odolnost", "con"),
    "intelligence": ("int", "inteligence"),
    "charisma": ("chr", "char", "cha"),
    "level_difference": ("roz", "rozdil"),
    "viability": ("zvt", "zivotaschopnost"),
    "armor": ("kz",),
}
_PROPERTIES = {
    **{key: _ATTRIBUTES[key] for key in ("strength", "intelligence", "charisma")},
    "agility": ("obr", "obratnost"),
    "knack": ("zrc", "zrucnost"),
    "will": ("vol", "vule"),
    "toughness": ("odl", "odolnost"),
    "endurance": ("vdr", "vydrz"),
    "senses": ("sms", "smysly"),
    "speed": ("rch", "rychlost"),
}
"""The properties of DrD+, with their spellings."""
_SHORT = {key: words[0].title() for key, words in (_ATTRIBUTES | _PROPERTIES).items()}
_SHORT |= {"viability": "Žvt", "knack": "Zrč", "armor": "KZ"}
_DASH = r"\s*[~\-–−—]\s*"
_FORMS = (
    re.compile(r"(?:past\s)?(?P<danger>[0-9]{1,3})\s?\((?P<attributes>[^()]+)\)", re.IGNORECASE),
    re.compile(
        rf"(?:past\s)?(?P<attributes>[^\W\d]+(?:\s?[+\-–−]\s?[^\W\d]+)*)(?:{_DASH}|\s)"
        rf"(?P<danger>[0-9]{{1,3}})(?:\s?\+\s?(?P<harder>KZ))?(?:{_DASH}(?P<outcomes>.+))?",
        re.IGNORECASE,
    ),
)


@dataclass(frozen=True, slots=True)
class Trap:
    """What is added to the dice, what the sum must reach, and what follows either way."""

    attributes: tuple[str, ...]
    danger: int
    on_success: str = ""
    on_failure: str = ""
    subtracted: tuple[str, ...] = ()
    """What is taken from the dice, as armor is from a leap aside. Only classic DrD has it."""

    @property
    def needs_level(self) -> bool:
        return "level_difference" in (*self.attributes, *self.subtracted)

    def __str__(self) -> str:
        added = "+".join(_SHORT[key] for key in self.attributes)
        names = "−".join((added, *(_SHORT[key] for key in self.subtracted)))
        outcomes = "/".join(filter(None, (self.on_success, self.on_failure)))
        return " ~ ".join(filter(None, (names, str(self.danger), outcomes)))


def find_trap(text: str, added: Mapping[str, tuple[str, ...]] = _ATTRIBUTES) -> Trap | None:
    by_spelling = {word: key for key, words in added.items() for word in (key, *words)}
    source = printable(" ".join(text.split()))
    for form in _FORMS:
        if match := form.fullmatch(source):
            parts = match.groupdict()
            total = plain(parts["attributes"]) + ("-kz" if parts.get("harder") else "")
            terms = [term.strip() for term in total.replace("-", "+-").split("+")]
            keys = [(term[:1] == "-", by_spelling.get(term.lstrip("- "), "")) for term in terms]
            attributes = tuple(key for is_taken, key in keys if not is_taken)
            subtracted = tuple(key for is_taken, key in keys if is_taken)
            if all((*attributes, *subtracted)) and (added is _ATTRIBUTES or not subtracted):
                outcomes = _outcomes(parts.get("outcomes") or "")
                return Trap(attributes, int(parts["danger"]), *outcomes, subtracted)
    return None


def parse_trap(text: str) -> Trap:
    if trap := find_trap(text):
        return trap
    raise InputError(
        msg(
            "“{text}” is not a saving throw. Write, say, Odl ~ 8 ~ 1k6/3k6; "
            "it may add Sil, Obr, Odl, Int, Chr, Roz and Žvt.",
            text=excerpt(text),
        )
    )


def parse_plus_trap(text: str) -> Trap:
    if trap := find_trap(text, _PROPERTIES):
        return trap
    raise InputError(
        msg(
            "“{text}” is not a roll of a property. Write, say, will ~ 12; it may add {names}.",
            text=excerpt(text),
            names=tuple(map(Word, _PROPERTIES)),
        )
    )


class Notation(NamedTuple):
    """An edition's way to read saving throws. On bad text `find` gives None; `parse` raises."""

    find: Callable[[str], Trap | None]
    parse: Callable[[str], Trap]


CLASSIC = Notation(find_trap, parse_trap)
PLUS = Notation(partial(find_trap, added=_PROPERTIES), parse_plus_trap)


def _outcomes(text: str) -> tuple[str, str]:
    source = re.sub(r"^1/2(?=$|\s*/)", "½", re.sub(r"^1/4(?=$|\s*/)", "¼", text))
    success, _, failure = source.partition("/")
    return success.strip(), failure.strip()
