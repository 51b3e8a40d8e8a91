"""The fighter whom a description is about, and which of its attacks the words mean."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from souboj.formats.lore.facts import Facts
from souboj.formats.lore.tokens import Token, tokens_of
from souboj.formats.reading import Data

_SHORTEST_STEM, _LONGEST_ENDING = 3, 3


@dataclass(frozen=True)
class Bearer:
    edition: str
    keys: Data
    specials: Sequence[str]
    """The attack lines that announce a special attack."""

    @property
    def name(self) -> str:
        return str(self.keys.get("name", ""))

    @cached_property
    def attacks(self) -> dict[str, Data]:
        return {attack.get("name", ""): attack for attack in self.keys.get("attacks", ())}

    @cached_property
    def names(self) -> set[str]:
        """The words of its own name and of its attacks', each also without its ending."""
        words = {word.text for name in (self.name, *self.attacks) for word in tokens_of(name)}
        return words | {word[:-2] for word in words}

    @cached_property
    def marked(self) -> set[str]:
        """The attacks that have a `+ zvl.` or a `+ jed`."""
        return {name for line in self.specials for name in self._marked_in(tokens_of(line))}

    def attacks_in(self, facts: Facts) -> set[str]:
        """The attacks that the facts name; or else those whose limb fits a verb such as bite."""
        named = {name for token in facts.tokens() for name in self._called(token)}
        deeds = facts.meanings("CONTACT")
        return named or {
            name
            for name, words in self._words.items()
            if any(word.roles.get("LIMB") in deeds for word in words)
        }

    @cached_property
    def _words(self) -> dict[str, list[Token]]:
        return {name: tokens_of(name) for name in self.attacks}

    def _called(self, token: Token) -> list[str]:
        own = self._words.items()
        return [name for name, words in own if any(_is_form_of(token, word) for word in words)]

    def _marked_in(self, tokens: list[Token]) -> Iterator[str]:
        """The name stands before the mark, or in a bracket right after it."""
        last: list[str] = []
        for at, token in enumerate(tokens):
            if token.fits("MARK", "SPECIAL") or (token.fits("HARM") and tokens[at - 1].fits("+")):
                after = [t for t in tokens[at + 1 : at + 5] if not t.fits(".", "NUMBER")]
                is_named_after = len(after) > 1 and after[0].fits("(")
                yield from (is_named_after and self._called(after[1])) or last
            last = self._called(token) or last


def _is_form_of(token: Token, word: Token) -> bool:
    """Whether `token` is an inflected form of `word`, as `ocasem` is of `ocas`."""
    stem = word.text.rstrip("aeiouy")
    is_stem = stem.isalpha() and len(stem) >= _SHORTEST_STEM and token.text.startswith(stem)
    return is_stem and len(token.text) - len(stem) <= _LONGEST_ENDING
