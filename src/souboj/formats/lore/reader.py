"""From a description to abilities, each with its words, and to what is not understood.

    text -> tokens -> phrases -> statements -> facts -> records

A statement gives a record only if the record says all of it. Any other is left unsettled.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise

from souboj.editions.registry import EDITIONS
from souboj.errors import SoubojError
from souboj.formats.lore.bearer import Bearer
from souboj.formats.lore.facts import Facts, UnsureError
from souboj.formats.lore.immunities import immunities
from souboj.formats.lore.records import RECORDS, Record
from souboj.formats.lore.statements import Sentence, Statement, Topic, statements_of, words_of
from souboj.formats.lore.tokens import tokens_of
from souboj.formats.reading import Data, Finding
from souboj.language.values import read_table
from souboj.language.writing import write_table
from souboj.text import printable

MOST_FINDINGS = 20
_LONGEST_QUOTE = 400
_NAMED = ("HARM", "CONDITION", "EFFECT")
_MEANS = ("CONTACT", "AFAR", "BREATH", "HARM", "CHARGE")


def read_lore(edition: str, text: str, keys: Data, specials: Sequence[str] = ()) -> list[Finding]:
    """The findings in a description.

    `keys` are the fighter's, and `specials` the attack lines that announce a special attack.
    """
    bearer = Bearer(edition, keys, specials)
    every = (found for statement in statements_of(text) for found in _findings(statement, bearer))
    found = list(islice(every, MOST_FINDINGS))
    if next(every, None):
        found[-1] = _unsettled(f"{found[-1].words} …")
    if sum(map(_explains_a_mark, found)) < _marks_in(specials):
        found.append(_unsettled("; ".join(specials)))
    return found


def _findings(statement: Statement, bearer: Bearer) -> Iterator[Finding]:
    """The findings from as many of the statement's first sentences as are understood."""
    topic, sentences, lead = statement.topic, statement.sentences, statement.lead
    if topic is Topic.IMMUNITY and bearer.edition != "plus":
        return  # the block's vulnerability has said it
    needs_lead = topic in (Topic.SAVE, Topic.VENOM) and not sentences[0].has(*_MEANS)
    before = [lead] if lead and needs_lead and lead.has(*_MEANS) else []
    most = next(
        (at for at, own in enumerate(sentences) if at and own.is_mere_words), len(sentences)
    )
    for count in range(most, 0, -1):
        with suppress(UnsureError, SoubojError):
            yield from _understood(topic, [*before, *sentences[:count]], bearer)
            if rest := sentences[count:]:
                yield _unsettled(words_of(rest))
            return
    yield _unsettled(words_of([*before, *sentences]))


def _understood(topic: Topic, sentences: Sequence[Sentence], bearer: Bearer) -> list[Finding]:
    facts, words = Facts(sentences), _quote(words_of(sentences))
    if topic is Topic.IMMUNITY:
        effects = immunities(facts, bearer)
        facts.check()
        return [Finding("immunities", effects, words)] if effects else []
    if topic not in RECORDS:
        raise UnsureError
    records = list(RECORDS[topic](facts, bearer))
    facts.check_bounds(bearer.names)
    facts.check()
    return [_checked(_stated(record), words, bearer.edition) for record in records]


def _stated(record: Record) -> Record:
    given = ((key, value) for key, value in record.items() if value is not None)
    return {key: _stated(value) if isinstance(value, dict) else value for key, value in given}


def _checked(record: Record, words: str, edition: str) -> Finding:
    """The record as a finding, checked and spelled as in an encounter file."""
    conditions = [record["condition"]] if isinstance(record.get("condition"), dict) else []
    ability = record | {"condition": conditions[0]["name"]} if conditions else record
    own = {"abilities": [ability], "conditions": conditions}
    written = write_table(read_table(own, EDITIONS[edition].sheets.world))
    return Finding(
        "abilities", written["abilities"][0], words, tuple(written.get("conditions", ()))
    )


def _unsettled(words: str) -> Finding:
    return Finding("unsettled", _quote(words), _quote(words))


def _quote(words: str) -> str:
    line = printable(" ".join(words.split()))
    return line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…"


def _explains_a_mark(finding: Finding) -> bool:
    if finding.key == "abilities":
        return "save" in finding.value or "condition" in finding.value
    return finding.key == "unsettled"


def _marks_in(specials: Sequence[str]) -> int:
    """How many special attacks are announced: `zvl.1` and `zvl.2` are two, as are two names."""
    tokens = [token for line in specials for token in tokens_of(line) if not token.fits(".")]
    numbers = {
        after.text
        for mark, after in pairwise(tokens)
        if mark.fits("MARK") and after.fits("NUMBER") and after.start <= mark.end + 1
    }
    named = {
        after.text for plus, after in pairwise(tokens) if plus.fits("+") and after.fits(*_NAMED)
    }
    return len(numbers | named) or bool(specials)
