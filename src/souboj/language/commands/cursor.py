"""A command as words, and finding the names of fighters among them."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from itertools import takewhile
from typing import NamedTuple, TypeVar

from souboj.abilities.either import AnyEdition, AnyFight
from souboj.errors import AmbiguousError, InputError
from souboj.messages import Message, msg
from souboj.text import check_length, excerpt, fold, unknown

T = TypeVar("T")

_LONGEST_NAME_IN_WORDS = 12
_STEM_CHANGES = (("[aeo]$", ""), ("e([cklsv])$", r"\1"), ("k$", "c"), ("ch$", "s"), ("f$", "v"))
_ENDINGS = ("a", "e", "i", "u", "y", "ove", "ovi", "s", "es")
_ADJECTIVE_ENDINGS = ("e", "i", "ych", "ich", "eho", "iho", "ou")
_TOKEN = re.compile(
    r"""["„“”]([^"„“”]*)["“”]|(?:(?<=\s)|^)'([^']*)'(?=\s|$)|((?:[^\s,]|(?<=[0-9]),(?=[-–−]?[0-9]))+)"""
)
HEX = re.compile(r"([-–−]?[0-9]+),([-–−]?[0-9]+)")
_SPLIT_ROLL = re.compile(r"(?<=[0-9]) \+ (?=[0-9])|(?<==) (?=[-–−]?[0-9])")


class Token(NamedTuple):
    text: str
    quoted: bool = False


_REMARK = Token("#")


def tokenize(text: str) -> list[Token]:
    check_length(text)
    joined = _SPLIT_ROLL.sub(lambda match: match[0].strip(), " ".join(text.split()))
    tokens = (
        Token(match[3]) if match[3] else Token(match[1] or match[2] or "", quoted=True)
        for match in _TOKEN.finditer(joined)
    )
    return list(takewhile(lambda token: token != _REMARK, tokens))


@dataclass
class Words:
    tokens: list[Token]
    _: KW_ONLY
    index: int = 0
    keywords: Collection[str] = field(default_factory=frozenset)
    """Folded words of this command, which are never taken for the start of a name."""

    @property
    def at_end(self) -> bool:
        return self.index >= len(self.tokens)

    def peek(self, offset: int = 0) -> str:
        index = self.index + offset
        return self.tokens[index].text if index < len(self.tokens) else ""

    def take(self, what: object) -> str:
        if self.at_end:
            raise missing(what)
        self.index += 1
        return self.tokens[self.index - 1].text

    def take_until_keyword(self, what: object) -> str:
        taken = [self.take(what)]
        while not self.at_end and not self.at_keyword:
            taken.append(self.take(what))
        return " ".join(taken)

    @property
    def at_keyword(self) -> bool:
        return any(text in self.keywords for text, _ in self.spans())

    def spans(self) -> list[tuple[str, int]]:
        """The next words folded together, with how many they are, the longest run first."""
        ahead = self.tokens[self.index : self.index + _LONGEST_NAME_IN_WORDS]
        ends = (n for n, token in enumerate(ahead) if token.quoted or HEX.fullmatch(token.text))
        length = next(ends, len(ahead)) or 1
        return [
            (fold(" ".join(t.text for t in ahead[:n])), n)
            for n in range(min(length, len(ahead)), 0, -1)
        ]

    def match(
        self, lexicon: Mapping[str, T], words: Callable[[T], int] = lambda _: _LONGEST_NAME_IN_WORDS
    ) -> T | None:
        """Consume the longest run of words that the lexicon knows, of at most so many `words`."""
        for text, length in self.spans():
            if text in lexicon and fold(self.peek(length - 1)) and length <= words(lexicon[text]):
                self.index += length
                return lexicon[text]
        return None

    def name(self, meanings: Mapping[str, T], kind: Message) -> T:
        """A name in full or, failing that, the beginning of just one."""
        by_fold = {fold(name): name for name in meanings}
        if (name := self.match(by_fold, words_in)) is not None:
            return meanings[name]
        if self.peek().lower() == "na" and self.peek(1):
            self.index += 1
            return self.name(meanings, kind)
        for text, length in self.spans():
            found = [] if text in self.keywords else _abbreviated(text, by_fold)
            if len(found) == 1:
                self.index += length
                return meanings[by_fold[found[0]]]
            if found:
                typed = " ".join(self.peek(n) for n in range(length))
                cause = msg("“{text}” fits more than one name.", text=excerpt(typed))
                raise AmbiguousError(cause, choices=(by_fold[name] for name in found))
        if self.at_end:
            raise missing(kind, meanings)
        raise unknown(self.peek(), kind, meanings)

    def kind(self, names: Collection[str], what: Message) -> str:
        """Read a kind of creature.

        `skřeti` is the plural of Skřet, not the start of Skřetí šaman.
        """
        by_fold = {fold(name): name for name in names}
        for text, length in self.spans():
            typed = " ".join(self.peek(n) for n in range(length))
            plural_of = [
                folded
                for folded, name in by_fold.items()
                if _is_declined(text, folded) or _is_declined_by_words(typed, name)
            ]
            if len(plural_of) == 1 and text not in by_fold:
                self.index += length
                return by_fold[plural_of[0]]
            if any(name.startswith(text) for name in by_fold):
                break
        return self.name({name: name for name in names}, what)


@dataclass
class Cursor(Words):
    """The words of a command, and the fight that they speak of."""

    fight: AnyFight
    edition: AnyEdition


def typeable(name: str) -> str:
    """The name in quotes, if it would not be read whole without them."""
    words = [token.text for token in tokenize(name)]
    is_whole = " ".join(words) == name and not any(map(HEX.fullmatch, words))
    if is_whole and len(words) <= _LONGEST_NAME_IN_WORDS:
        return name
    return f"'{name}'" if re.search('["„“”]', name) else f'"{name}"'


def words_in(name: str) -> int:
    """How many words a name has, so that `attack Al Ex` is not read as an attack by Alex."""
    return len(re.findall(r"[0-9]+|[^\s0-9_-]+", name))


def missing(what: object, choices: Iterable[object] = ()) -> InputError:
    return InputError(msg("The command lacks this: {what}.", what=what), choices=choices)


def _abbreviated(text: str, names: Iterable[str]) -> list[str]:
    """The names that `text` abbreviates: `sk2` fits `skret2`, and `sk` fits every skřet."""
    stem, number = _split_number(text)
    if not stem:
        return []
    parts = ((name, *_split_number(name)) for name in names)
    return [
        name
        for name, own_stem, own in parts
        if number in ("", own) and (own_stem.startswith(stem) or _is_declined(stem, own_stem))
    ]


def _is_declined(typed: str, name: str) -> bool:
    """Whether `typed` is an inflected form of the name, such as `skřeta`, `goblins` or `vlci`."""
    stems = {name, *(re.sub(end, changed, name) for end, changed in _STEM_CHANGES)}
    return any(
        len(name) > 2 and typed.startswith(stem) and typed[len(stem) :] in _ENDINGS
        for stem in stems
    )


def _is_declined_by_words(typed: str, name: str) -> bool:
    """Every word takes its own ending, as in `bažinné zmije` and `obřích pavouků`."""
    said, own = ([fold(word) for word in text.split()] for text in (typed, name))
    return len(said) == len(own) > 1 and all(
        word == base or _is_declined(word, base) or _is_adjective_of(word, base)
        for word, base in zip(said, own, strict=True)
    )


def _is_adjective_of(typed: str, base: str) -> bool:
    forms = (base[:-1] + ending for ending in _ADJECTIVE_ENDINGS)
    return base.endswith(("y", "a", "e", "i")) and typed in forms


def _split_number(text: str) -> tuple[str, str]:
    stem = text.rstrip("0123456789")
    return stem, text[len(stem) :]
