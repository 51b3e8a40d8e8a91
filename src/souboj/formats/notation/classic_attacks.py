"""The grammar of a classic Útočné číslo.

    line   = { separator | rate | special | attack }
    attack = [ times ] [ name ] sum { (remark) | name | times | range | special }

Reading stops at the first thing that is none of these.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from souboj.formats.notation.effects import apart_from_effect, names_effect
from souboj.formats.notation.sums import Sum, read_sum
from souboj.formats.notation.typed import NUMERALS, shadow

ONCE = 2
"""Rates are per two rounds, so that 3/2 is a whole number."""

_NUMERALS = {"jednou": 1, "jeden": 1, **NUMERALS}
_COUNT = rf"[0-9]{{1,2}}|{'|'.join(_NUMERALS)}"
_RATE = re.compile(
    rf"\b(?P<count>{_COUNT})\s?(?:x(?![a-z])|\*|krat\b|(?P<in_all>utok[yu]?\b))"
    r"(?:\s?(?:za\s|/\s?|v\s)(?:(?P<two>2|dve)\s)?kol[oae]\b|(?!\s?(?:denne|za\s|/)))"
)
_SPECIAL = re.compile(r"(?:[+-]\s?)?(?:(?:pouze|jen)\s)?zvl(?:astn[iye])?\b\.?(?:[0-9]\b)?")
_SEPARATOR = re.compile(r"[,;+]|a\b(?!\))")
_ALTERNATIVE = re.compile(r"(?:a?nebo|alebo|ci|or)\b|[a-f]\)")
_RANGE = re.compile(r"[0-9]{1,3}/[0-9]{1,3}/[0-9]{1,3}")
_REMARK = re.compile(r"\(([^()]*[a-z][^()]*)\)")
_KEYWORD = (
    r"(?:a?nebo|alebo|ci|or|zvl|zvlastn[iye]|pouze|jen|podle|dle|viz|\w+krat)\b|[a-f]\)|a\s[0-9(+]"
)
_WORD = rf"(?!{_KEYWORD})[a-z]+\b"
_NAME = re.compile(rf"(?:[,-]\s?)?({_WORD}(?:\s{_WORD}){{0,3}})(?::|\s-(?=\s))?")
_EFFECT = re.compile(rf"\+\s?{_WORD}")
_MARK_IN_REMARK = re.compile(r"(?:^|\s?[+,]\s?|\s)(?=zvl\b|zvlastn)")
_FURTHER = re.compile(r"\s?(?:[,;+\n]|(?:a|a?nebo|alebo|ci)\s)\s?(?!podle|dle|zbran)(?=[a-z])")
_MAGIC_NAME = re.compile(r"[^0-9]*\+\s?[0-9]{1,2}")
_QUANTITY = re.compile(r"[0-9]+\s?(?:ziv|zt\b|sah|kol|%)")
_SPACE = re.compile(r"\s*")


@dataclass
class Attack:
    sum: Sum
    words: str
    name: str = ""
    remark: str = ""
    """What a bracket says beside the name."""
    rate: int = ONCE
    ranged: bool = False
    alternative: bool = False
    """Whether this attack is made instead of those before it, rather than with them."""


@dataclass
class AttackLine:
    attacks: list[Attack] = field(default_factory=list)
    rate: int | None = None
    """The rate of all the attacks together, where the line states it."""
    special: bool = False
    effects: list[str] = field(default_factory=list)
    """The words for a special attack, where there is more than a mark."""
    unread: list[str] = field(default_factory=list)


def read_attack_line(text: str, is_gear: Callable[[str, str], bool]) -> AttackLine:
    """`is_gear` tells whether a name is of a `weapon`, or of an `armor`."""
    return _Parser(text, is_gear).read()


class _Parser:
    def __init__(self, text: str, is_gear: Callable[[str, str], bool]) -> None:
        self.text, self.shadow, self.at = text, shadow(text), 0
        self.is_weapon, self.is_armor = partial(is_gear, "weapon"), partial(is_gear, "armor")
        self.line = AttackLine()
        self.names_first = False

    def read(self) -> AttackLine:
        separated, alternative, read_to = True, False, 0
        while True:
            if self._take(_ALTERNATIVE):
                separated, alternative = True, bool(self.line.attacks)
            elif self._special() or self._overall_rate():
                read_to = self.at
            elif not separated and self._take(_SEPARATOR):
                separated = True
            elif attack := self._attack(separated=separated):
                attack.alternative = alternative
                self.line.attacks.append(attack)
                separated, read_to = False, self.at
            else:
                self._rest(read_to)
                return self.line

    def _rest(self, start: int) -> None:
        """Keep the unread end.

        Words that are no gear, as in `, ohnivý dech`, are a special attack.
        """
        further = _FURTHER.match(self.shadow, start)
        rest = self.text[further.end() :] if further else ""
        is_words = bool(rest) and not re.search("[0-9]", rest)
        if self.line.attacks and is_words and not self._is_thing(rest):
            self._effect(rest)
        self.line.unread.append(self.text[start:])

    def _is_thing(self, words: str) -> bool:
        name = re.split(r"[,;+(]| a ", words, maxsplit=1)[0].strip()
        return self.is_weapon(name) or self.is_armor(name) or shadow(name) == "stit"

    def _without_effect(self, attack: Attack, name: str) -> str:
        if 1 < len(attack.sum.figures) == name.count(",") + 1:
            return name  # `4/0, 6/0 (tlama, dech)`
        is_second = bool(attack.name) and names_effect(name)  # `4 (zuby) (jed)`
        name, effect = ("", name) if is_second else apart_from_effect(name, self._is_thing)
        if effect:
            self._effect(effect)
        return name

    def _effect(self, words: str) -> None:
        self.line.special = True
        self.line.effects.append(words)

    def _next(self) -> int:
        space = _SPACE.match(self.shadow, self.at)
        return space.end() if space else self.at

    def _sum(self) -> Sum | None:
        return read_sum(self.shadow, self._next(), self.is_weapon)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.shadow, self._next()):
            self.at = match.end()
        return match

    def _special(self) -> bool:
        found = bool(self._take(_SPECIAL))
        self.line.special |= found
        return found

    def _overall_rate(self) -> bool:
        remark = _REMARK.match(self.shadow, self._next())
        rate = _RATE.fullmatch(remark[1]) if remark else _RATE.match(self.shadow, self._next())
        if not (rate and rate["in_all"]):
            return False
        self.line.rate = self.line.rate or _per_two_rounds(rate)
        self.at = (remark or rate).end()
        return True

    def _attack(self, *, separated: bool) -> Attack | None:
        before = self.at
        times = self._take(_RATE)
        may_be_named = self.names_first or not self.line.attacks
        is_named = may_be_named and _NAME.match(self.shadow, self._next()) and not self._sum()
        name = self._take(_NAME) if is_named else None
        times = times or self._take(_RATE)
        start = self._next()
        found = None if _QUANTITY.match(self.shadow, start) else self._sum()
        if not found or not (separated or name or self._is_unmistakable(found)):
            self.at = before
            return None
        self.at = found.end
        self.names_first |= bool(name)
        attack = Attack(found, self.text[start : found.end], self._original(name))
        attack.rate = _per_two_rounds(times) if times else ONCE
        while self._detail(attack):
            pass
        return attack

    def _is_unmistakable(self, found: Sum) -> bool:
        """Whether the sum is surely an attack. A bare number may be anything, such as a page's."""
        named = self.shadow[found.end :].lstrip().startswith("(")
        return named or found.bonus is not None or any(f.damage is not None for f in found.figures)

    def _detail(self, attack: Attack) -> bool:
        before = self.at
        if self._special():
            return True
        if self._take(_RANGE):
            attack.ranged = True
        elif remark := self._take(_REMARK):
            self._remark(attack, remark)
        elif rate := self._take(_RATE):
            if self._sum():  # it multiplies the next attack
                self.at = before
            else:
                self._rate(attack, rate)
        elif not self.names_first:
            self._name_or_effect(attack)
        return self.at > before

    def _name_or_effect(self, attack: Attack) -> None:
        before = self.at
        if effect := self._take(_EFFECT):
            self._effect(self.text[slice(*effect.span())])
        elif not attack.name and (name := self._take(_NAME)):
            if (
                name[0].startswith(",")
                and self.shadow[self._next() :][:1].isdigit()
                and not _RATE.match(self.shadow, self._next())
            ):
                self.at = before  # `5, v noci 7`
            else:
                attack.name = self._without_effect(attack, self._original(name))

    def _remark(self, attack: Attack, remark: re.Match[str]) -> None:
        text = self.text[slice(*remark.span(1))]
        if rate := _RATE.search(remark[1]):
            self._rate(attack, rate)
            text = text[: rate.start()] + text[rate.end() :]
        if mark := _MARK_IN_REMARK.search(shadow(text)):
            self.line.special = True
            if not _SPECIAL.fullmatch(shadow(text), mark.end()):
                self._effect(text[mark.end() :])
            text = text[: mark.start()]
        text = self._without_effect(attack, " ".join(text.split()).strip(" ,;"))
        is_magic = _MAGIC_NAME.fullmatch(text) and self.is_weapon(text)
        if attack.name or (re.search("[0-9]", text) and not is_magic):
            attack.remark = text
            self.line.unread.append(text)
        else:
            attack.name = text

    def _rate(self, attack: Attack, rate: re.Match[str]) -> None:
        if rate["in_all"]:
            self.line.rate = self.line.rate or _per_two_rounds(rate)
        else:
            attack.rate = _per_two_rounds(rate)

    def _original(self, name: re.Match[str] | None) -> str:
        return " ".join(self.text[slice(*name.span(1))].split()) if name else ""


def _per_two_rounds(rate: re.Match[str]) -> int:
    count = _NUMERALS.get(rate["count"]) or int(rate["count"])
    return max(1, count if rate["two"] else ONCE * count)
