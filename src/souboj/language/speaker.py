"""Turning messages, numbers and errors into one reader's language."""

import gettext
import locale
import os
from enum import Enum
from functools import cache
from pathlib import Path

from souboj.core.effects import Effect
from souboj.core.explained import Explained, Term, TermKind
from souboj.core.views import Gauge, Grid, Meters, Price
from souboj.errors import AmbiguousError, ForbiddenError, SoubojError
from souboj.language import words
from souboj.language.labels import label
from souboj.messages import Message, Name, Word, msg, msg_n
from souboj.text import nearest, printable, unknown

LANGUAGES = ("cs", "en")
DOMAIN = "souboj"
CATALOGS = Path(__file__).with_name("locale")
_CHOICES_LISTED = 12
_SELF_EVIDENT = ("given", "roll", "margin")


def system_language() -> str:
    """English where the system speaks it; otherwise Czech."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    setting = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "en" if setting.lower().startswith("en") else "cs"


def number(value: int, *, signed: bool = False) -> str:
    return (f"{value:+}" if signed else str(value)).replace("-", "−")


@cache
def _catalog(lang: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, CATALOGS, [lang], fallback=True)


class Speaker:
    def __init__(self, lang: str | None = None) -> None:
        self.lang = lang or system_language()
        if self.lang not in LANGUAGES:
            raise unknown(self.lang, msg("language"), LANGUAGES)
        self._catalog = _catalog(self.lang)

    def say(self, value: object) -> str:
        match value:
            case Message():
                return self._message(value)
            case Name():
                return printable(value.cs if self.lang == "cs" else value.en)
            case Word():
                return words.shown(value, self.lang)
            case Enum():
                return words.shown(words.word_of(value), self.lang)
            case bool():
                return self.say(Word("yes" if value else "no"))
            case int():
                return number(value)
            case Explained():
                return self.sum(number(value.value), self.working(value))
            case Effect():
                return self._effect(value)
            case Gauge() | Grid() | Meters() | Price():
                return self._measure(value)
            case tuple() | list():
                return ", ".join(map(self.say, value))
            case SoubojError():
                return self._error(value)
            case None:
                return "–"
        name = getattr(value, "name", None)
        return self.say(name) if isinstance(name, Name) else printable(str(value))

    def _message(self, message: Message) -> str:
        if message.plural:
            template = self._catalog.ngettext(message.text, message.plural, abs(message.count))
        else:
            template = self._catalog.gettext(message.text)
        return template.format_map({key: self.say(value) for key, value in message.params.items()})

    def sum(self, total: str, working: str) -> str:
        return f"{total} ({working})" if working else total

    def working(self, explained: Explained) -> str:
        """How the number comes about; nothing if that is evident."""
        terms = explained.terms
        if len(terms) <= 1 and all(t.key in _SELF_EVIDENT and not _has_faces(t) for t in terms):
            return ""
        if len(terms) == 1:
            (only,) = terms
            faces = f" {only.detail}" if _has_faces(only) else ""
            return f"{self.say(label(only.key, only.detail))}{faces}"
        text, so_far = "", 0
        for term in terms:
            so_far += term.value
            text += self._term(term, so_far, first=not text, last=term is terms[-1])
        return text

    def _term(self, term: Term, so_far: int, *, first: bool, last: bool) -> str:
        name = self.say(label(term.key, term.detail))
        if term.kind is TermKind.STEP:
            return f", {name}" if last else f", {name} = {number(so_far)}"
        faces = f" [{term.detail}]" if _has_faces(term) else ""
        name = "" if term.key in ("constant", "given") else f"{name} "
        if first:
            return f"{name}{number(term.value)}{faces}"
        return f" {'−' if term.value < 0 else '+'} {name}{abs(term.value)}{faces}"

    def _effect(self, effect: Effect) -> str:
        name = self.say(Word(effect.name) if effect.known else effect.name)
        details = [
            f"{self.say(scope)} {number(value, signed=True)}" for scope, value in effect.modifiers
        ]
        if effect.secret:
            details.append(self.say(Word("secret")))
        if effect.rounds:
            details.append(self.say(msg_n("{n} round", "{n} rounds", effect.rounds)))
        return f"{name} ({', '.join(details)})" if details else name

    def _measure(self, value: Gauge | Grid | Meters | Price) -> str:
        if isinstance(value, Gauge):
            return f"{number(value.current)}/{value.maximum}"
        if isinstance(value, Grid):
            return f"{value.wounds}/{3 * value.limit}"
        if isinstance(value, Meters):
            return str(value).replace(".", "," if self.lang == "cs" else ".")
        gold, rest = divmod(value.coppers, 100)
        coins = zip((gold, *divmod(rest, 10)), ("zl", "st", "md"), strict=True)
        return " ".join(f"{count} {coin}" for count, coin in coins if count) or "0"

    def _error(self, error: SoubojError) -> str:
        return " ".join(map(self.say, filter(None, (self.complaint(error), self.hint(error)))))

    def complaint(self, error: SoubojError) -> str:
        """The place and the cause, without advice."""
        place, cause = ", ".join(map(self.say, error.place)), self.say(error.cause)
        return f"{place}: {cause}" if place else cause

    def suggestions(self, error: SoubojError) -> tuple[str, ...]:
        """What was probably meant: all that the text fits, or else the nearest choice."""
        if not error.got:
            return ()
        if isinstance(error, AmbiguousError):
            return tuple(map(self.say, error.choices))[:_CHOICES_LISTED]
        meanings = {text: choice for choice in error.choices for text in spellings_of(choice)}
        near = nearest(error.got, meanings)
        return (self.say(meanings[near]),) if near else ()

    def hint(self, error: SoubojError) -> Message | None:
        if isinstance(error, ForbiddenError):
            return msg("(A leading ! overrules this.)")
        if not error.choices:
            return None
        near = self.suggestions(error)
        if len(near) > 1:
            return msg("Which of these: {choices}?", choices=near)
        if near:
            return msg("Did you mean “{choice}”?", choice=near[0])
        listed = tuple(dict.fromkeys(map(self.say, error.choices)))
        more = ("…",) if len(listed) > _CHOICES_LISTED else ()
        return msg("Choose from: {choices}.", choices=listed[:_CHOICES_LISTED] + more)


def _has_faces(term: Term) -> bool:
    """Whether the term is a roll of several dice."""
    return term.key == "roll" and any(mark in str(term.detail) for mark in "+,")


def spellings_of(choice: object) -> list[str]:
    match choice:
        case Name():
            return [choice.en, choice.cs]
        case Enum():
            return words.spellings(words.word_of(choice))
        case Word():
            return words.spellings(choice)
    return [str(choice)]
