"""What some sentences state, and the check that none of it is passed over."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace

from souboj.dice.expression import Dice
from souboj.dice.notation import parse_dice
from souboj.formats.lore.phrases import Phrase, Slots
from souboj.formats.lore.statements import Sentence
from souboj.formats.lore.tokens import Token
from souboj.plus.sheet.scales import LONGEST_TIME, rounds_of

_DOUBTS = ("DOUBT", "IF", "EXCEPT", "ONLY", "NOT", "AMID", "EFFECT", "MARK")
_FIGURES = ("FIGURE", "TIME", "OFTEN", "DAILY", "AROUND", "/", "~", "=")
_MEANS = ("CONTACT", "LIMB", "AFAR", "BREATH", "HARM", "CHARGE")
_SHORTEST_STEM = 3
_SILENT = ("", "-", "special")


class UnsureError(Exception):
    """The words do not say one thing that a record can."""


class Facts:
    """The facts that some sentences state.

    A reader takes those it uses; `check` refuses the rest.
    """

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.phrases = [phrase for sentence in sentences for phrase in sentence.phrases]
        self._taken = set(_SILENT)

    def take(self, fact: str) -> Slots | None:
        """The slots of that fact, if it is stated. Stated twice, it must be the same both times."""
        found = [phrase.slots for phrase in self.take_all(fact) if phrase.fact == fact]
        only({str({key: spelled(own) for key, own in slots.items()}) for slots in found})
        return found[0] if found else None

    def need(self, fact: str) -> Slots:
        if (slots := self.take(fact)) is None:
            raise UnsureError
        return slots

    def take_all(self, *facts: str) -> list[Phrase]:
        """Take these facts. Returns their phrases and the lone words, in the order of the text."""
        self._taken.update(facts)
        return [phrase for phrase in self.phrases if phrase.fact in ("", *facts)]

    def number(self, fact: str) -> int | None:
        slots = self.take(fact)
        return number(slots["number"]) if slots else None

    def tokens(self) -> Iterator[Token]:
        return (token for phrase in self.phrases for token in phrase.tokens)

    def meanings(self, role: str) -> set[str]:
        return {token.roles[role] for token in self.tokens() if role in token.roles}

    def check_words(self, names: Container[str]) -> None:
        """Raise on any unknown word: with no notation to go by, it may limit who or when."""
        _require_known(self.phrases, names)

    def check_bounds(self, names: Container[str]) -> None:
        """Unknown words may stand between the means and the figures.

        Before the means or right after it they may tell whose it is, as in “the queen's sting”,
        and after the figures they may take something back.
        """
        phrases = self.phrases
        means = next((at for at, own in enumerate(phrases) if _is_a_means(own)), len(phrases))
        last = max((at for at, own in enumerate(phrases) if own.fact not in _SILENT), default=0)
        head = [] if phrases[0].fact == "special" else phrases[: means + 2]
        _require_known([*head, *phrases[last:]], names)

    def check(self) -> None:
        """A number, a proviso or an effect that is left over might change everything."""
        for phrase in self.phrases:
            is_stray = not phrase.fact and phrase.tokens[0].fits(*_DOUBTS, *_FIGURES)
            if is_stray or phrase.fact not in self._taken:
                raise UnsureError


def _is_a_means(phrase: Phrase) -> bool:
    return any(token.fits(*_MEANS) for token in phrase.tokens)


def _require_known(phrases: Iterable[Phrase], names: Container[str]) -> None:
    lone = (phrase.tokens[0] for phrase in phrases if not phrase.fact)
    for word in (token.text for token in lone if token.text.isalpha() and not token.roles):
        stems = (word[:end] for end in range(max(_SHORTEST_STEM, len(word) - 3), len(word)))
        if not any(each in names for each in (word, *stems)):
            raise UnsureError


def only(values: Iterable[str]) -> str | None:
    """The one that they all are, if there is any."""
    distinct = set(values)
    if len(distinct) > 1:
        raise UnsureError
    return next(iter(distinct), None)


def spelled(tokens: Sequence[Token]) -> str:
    """The tokens in the rules' notation: `tři až 8` is `3-8`, and `odolnost` is `Odl`."""
    roles = ("NUMBER", "OFTEN", "ATTRIBUTE")
    words = (next((t.roles[role] for role in roles if role in t.roles), t.text) for t in tokens)
    return "".join("-" if word == "az" else word for word in words)


def number(tokens: Sequence[Token]) -> int:
    return int(spelled([token for token in tokens if token.fits("+", "-", "NUMBER", "OFTEN")]))


def dice(tokens: Sequence[Token]) -> Dice:
    amount = [token for token in tokens if token.fits("+", "-", "az", "NUMBER", "DIE")]
    return parse_dice(spelled(amount))


def rounds_in(unit: Sequence[Token]) -> int:
    return int(unit[0].roles["TIME"])


def multiplied(amount: Dice, factor: int) -> Dice:
    pools = tuple(replace(pool, factor=pool.factor * factor) for pool in amount.pools)
    return Dice(pools, amount.constant * factor)


def fixed_rounds(span: Slots | None) -> int | None:
    """The rounds in a time or a DrD+ time bonus. A rolled time is refused: no record holds one."""
    if span is None:
        return None
    if "bonus" in span and number(span["bonus"]) <= LONGEST_TIME:
        return rounds_of(number(span["bonus"]))
    if "bonus" in span or (amount := dice(span["amount"])).pools:
        raise UnsureError
    return amount.constant * rounds_in(span["unit"])
