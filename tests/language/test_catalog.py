import re
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import get_args

import pytest

from souboj.core.schema import option_of
from souboj.editions.registry import EDITIONS
from souboj.language import words
from souboj.language.speaker import system_language
from souboj.language.values import key_word
from souboj.text import fold
from tools import catalog


def placeholders(text):
    return set(re.findall(r"\{\w+\}|%\(\w+\)[sr]|%[sr]\b", text))


def test_the_czech_catalog_is_complete_and_compiled():
    czech = catalog.czech_catalog()
    assert {m.id for m in czech if m.id} == {m.id for m in catalog.messages_in_source() if m.id}
    assert catalog.untranslated(czech) == []
    assert catalog.MO.read_bytes() == catalog.compiled(czech)


def test_translations_keep_their_placeholders():
    for message in filter(lambda message: message.id, catalog.czech_catalog()):
        if message.pluralizable:
            assert [placeholders(text) for text in message.string] == [
                placeholders(message.id[n]) for n in (0, 1, 1)
            ]
        else:
            assert placeholders(message.string) == placeholders(message.id)


def vocabularies(kind):
    """Each set of words among which a file or a command chooses."""
    if isinstance(kind, type) and issubclass(kind, Enum):
        yield [words.word_of(member) for member in kind]
    elif isinstance(kind, type) and is_dataclass(kind):
        yield [key_word(field.name) for field in fields(kind)]
        for field in fields(kind):
            yield from vocabularies(field.type)
    elif not any(hasattr(argument, "parse") for argument in get_args(kind)):
        for argument in get_args(kind):
            yield from vocabularies(argument)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_key_and_value_has_czech_spellings_of_its_own(edition):
    entry = EDITIONS[edition]
    settings = [key_word(key) for key in entry.rules.settings]
    for vocabulary in (
        *vocabularies(entry.sheets.profile),
        *vocabularies(entry.sheets.world),
        settings,
    ):
        assert [word for word in vocabulary if not words.is_listed(word)] == []
        lexicon = words.lexicon((word, word) for word in vocabulary)
        assert [
            (s, word)
            for word in vocabulary
            for s in words.spellings(word)
            if lexicon[fold(s)] != word
        ] == []


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_other_word_hides_the_name_of_an_option(edition):
    rules = type(EDITIONS[edition].sheets.world().rules)
    for field in fields(rules):
        if option := option_of(rules, field.name):
            assert set(option.czech) <= set(words.spellings(key_word(field.name)))


@pytest.mark.parametrize(
    ("setting", "language"),
    [("en_GB.UTF-8", "en"), ("cs_CZ.UTF-8", "cs"), ("de_DE", "cs"), ("C.UTF-8", "cs")],
)
def test_the_systems_language_else_czech(monkeypatch, setting, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", setting)
    assert system_language() == language
