"""Text is tidied in time that grows no faster than the text."""

import unicodedata

import pytest

from souboj.formats.notation.typed import tidy
from souboj.text import clean_name, counted_names, plain

ACCENTS = "\u0301\u0316" * 5_000


@pytest.mark.parametrize("read", [plain, tidy])
def test_a_long_run_of_accents_is_never_sorted_at_once(monkeypatch, read):
    lengths, normalize = [], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    read(f"a{ACCENTS}")
    assert 0 < max(lengths) < 200


def test_long_text_with_separate_accents_is_read_as_usual():
    from_a_mac = unicodedata.normalize("NFD", "Příšerně žluťoučký kůň " * 3 + "úpí")
    assert clean_name(from_a_mac) == "Příšerně žluťoučký kůň " * 3 + "úpí"
    assert plain(from_a_mac) == "priserne zlutoucky kun " * 3 + "upi"


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        *((text, [("bomba", 2)]) for text in ("bomba 2", "bomba: 2", "bomba ×2", "bomba 2x")),
        *((text, [("bomba", 2)]) for text in ("2 bomba", "2× bomba", " 2 x bomba ")),
        ("3× rachejtle 2", [("3× rachejtle", 2), ("rachejtle 2", 3)]),
        *((text, []) for text in ("bomba", "2", "bomba2", "bomba -2", "bomba 1000001")),
    ],
)
def test_a_name_with_a_count(text, readings):
    assert counted_names(text) == readings
