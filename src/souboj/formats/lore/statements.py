"""A description cut into statements: a sentence that tells of an ability, with those that go on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from souboj.formats.lore.phrases import Phrase, may_state, phrases_of
from souboj.formats.lore.tokens import symbols_of, tokens_of

_BREAK = re.compile(r"[.!?](?<![.!?].)[.!?]*[ \t]+(?=(?P<first>[^\W\d]))|\n\s*(?=(?P<next>\S))")
_ABBREVIATION = re.compile(r"\b(?:zvl|tzv|viz|resp|max|min|cca|např|tj)\Z", re.IGNORECASE)
_LONGEST_ABBREVIATION = 5
_MOST_SENTENCES = 5

_OF_A_FIGHT = ("HARM", "CONDITION", "BREATH", "REGENERATION", "CHARGE", "CONTACT", "AFAR", "EFFECT")
_LINKS = (*_OF_A_FIGHT, "ACTS", "VICTIM", "REACH", "DEATH", "HOLDS")
_LINKING_FACTS = ("success", "failure", "otherwise", "unless", "uses", "range", "radius")
_QUANTITIES = ("ATTRIBUTE", "FIGURE", "CHARGE", "ROUND", "kol", "uc", "hodu", "%")
_MEASURES = ("damage", "lasting", "each_round", "uses", "range", "radius", "bonus", "total")


class Topic(Enum):
    VENOM = auto()
    SAVE = auto()
    BREATH = auto()
    REGENERATION = auto()
    CHARGE = auto()
    IMMUNITY = auto()
    OTHER = auto()
    """A special attack of no kind that can be read."""


class Sentence:
    def __init__(self, text: str, *, opens_paragraph: bool) -> None:
        self.text, self.opens_paragraph = text.strip(), opens_paragraph
        self._tokens = tokens_of(text)
        self._symbols = symbols_of(self._tokens)

    @cached_property
    def phrases(self) -> tuple[Phrase, ...]:
        return tuple(phrases_of(self._tokens, self._symbols))

    @cached_property
    def _facts(self) -> set[str]:
        return {phrase.fact for phrase in self.phrases}

    def states(self, *facts: str) -> bool:
        return may_state(facts, self._symbols) and not self._facts.isdisjoint(facts)

    def has(self, *symbols: str) -> bool:
        return not self._symbols.isdisjoint(symbols)

    @property
    def is_mere_words(self) -> bool:
        return self._facts <= {"", "-"}

    @property
    def has_figures(self) -> bool:
        """Whether it has a number that the rules use, rather than a length or a price."""
        return (
            self.states(*_MEASURES, "healing", "lowering")
            or self.has("DIE")
            or (self.states("amount") and self.has(*_QUANTITIES))
        )

    @property
    def topic(self) -> Topic | None:
        if self.states("period"):
            return Topic.VENOM
        if self.states("save") or (self.has("PAST") and self.has("ATTRIBUTE", "DANGER")):
            return Topic.SAVE
        if (topic := self._measured()) and self.has_figures:
            return topic
        if self.states("special"):
            return Topic.OTHER
        is_scaled = self.has("WOUND") and self.has("SHARE", "DOUBLE")
        return (
            Topic.IMMUNITY if self.has("WOUNDS_OF") and (self.has("IMMUNE") or is_scaled) else None
        )

    def _measured(self) -> Topic | None:
        if self.has("BREATH"):
            return Topic.BREATH
        if self.has("REGENERATION") or (self.has("REGAINS") and self.states("each_round")):
            return Topic.REGENERATION
        if self.has("CHARGE"):
            return Topic.CHARGE
        hurts = self.has("HURTS", "VICTIM", "WOUND", "DIE") and self.states("damage")
        return Topic.OTHER if hurts or self.has(*_OF_A_FIGHT, "uc", "zz", "utoky") else None


@dataclass
class Statement:
    topic: Topic
    sentences: list[Sentence]
    lead: Sentence | None = None
    """The sentence before, which may say how it is done: “Its bite is venomous.”"""


def statements_of(text: str) -> Iterator[Statement]:
    statement: Statement | None = None
    before: Sentence | None = None
    for sentence in _sentences(text):
        topic = sentence.topic
        if statement and (joined := _joined(statement, sentence, topic)):
            statement.topic = joined
            statement.sentences.append(sentence)
            continue
        if statement:
            yield statement
        lead = None if statement or sentence.opens_paragraph else before
        statement = Statement(topic, [sentence], lead) if topic else None
        before = sentence
    if statement:
        yield statement


def words_of(sentences: Sequence[Sentence]) -> str:
    return " ".join(word for sentence in sentences for word in sentence.text.split())


def _joined(statement: Statement, sentence: Sentence, topic: Topic | None) -> Topic | None:
    """What the statement is about with the sentence, if that goes on with it."""
    own, last = statement.topic, statement.sentences[-1]
    if len(statement.sentences) == _MOST_SENTENCES or sentence.states("special"):
        return None
    if last.phrases[-1].fact == "special" or last.text.endswith(":"):  # a heading
        return topic or own if own is Topic.OTHER else own
    if sentence.opens_paragraph and sentence.phrases[0].fact not in _LINKING_FACTS:
        return None
    if topic not in (None, Topic.OTHER):
        is_first_save = topic is Topic.SAVE and own in (Topic.BREATH, Topic.OTHER)
        goes_on = topic is own and own in (Topic.BREATH, Topic.REGENERATION)
        return topic if is_first_save or goes_on else None
    is_linked = sentence.has(*_LINKS) or sentence.states(*_LINKING_FACTS)
    is_linked |= sentence.has("ATTACK") and sentence.has("NOT")
    says_more = sentence.has("NUMBER", "DIE", "NOT", "ONLY", "MORE", "EFFECT", "DEATH")
    says_more |= sentence.has("VICTIM") and sentence.has("CONDITION")
    says_more |= own is Topic.REGENERATION and sentence.has("HARM")
    return own if is_linked and (says_more or sentence.states(*_LINKING_FACTS)) else None


def _sentences(text: str) -> Iterator[Sentence]:
    for words, opens_paragraph in _pieces(text.strip()):
        if words.strip():
            yield Sentence(words, opens_paragraph=opens_paragraph)


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    start, opens_paragraph = 0, True
    for gap in _BREAK.finditer(text):
        if _ends_sentence(text, gap):
            yield text[start : gap.end()], opens_paragraph
            start, opens_paragraph = gap.end(), "\n" in gap[0]
    yield text[start:], opens_paragraph


def _ends_sentence(text: str, gap: re.Match[str]) -> bool:
    """A line that goes on in lower case or with a number was only wrapped."""
    before = text[max(0, gap.start() - _LONGEST_ABBREVIATION) : gap.start()]
    if gap["first"]:
        return gap["first"].isupper() and not _ABBREVIATION.search(before)
    if gap[0].count("\n") > 1 or before.endswith((".", "!", "?", ")")):
        return True
    return gap["next"].isupper() and not before.endswith((",", ":", "past"))
