import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import souboj
from souboj.formats.catalogs import in_language
from souboj.formats.encounter import from_data, to_data
from souboj.formats.export import Format, export
from souboj.formats.sources import read_source
from tests.engine.strategies import EDITIONS, encounters
from tests.formats.samples import HOUND, LINK, SNAPPER, keys_of, said
from tests.helpers import ROOT, beast, encounter, hero


def fighters(of):
    return [in_language(profile, of.edition, of.world, "en") for profile in of.profiles]


def sheets(of):
    """Without the terms, since a block does not tell a given number from a derived one."""
    unsaid = ("terms", "warnings", "viability")
    found = souboj.sheets(replace(of, profiles=tuple(fighters(of))), lang="en")
    return [{key: sheet[key] for key in sheet if key not in unsaid} for sheet in found]


def check_round_trips(original):
    assert souboj.loads(export(original, Format.TOML).text) == original
    for lang in ("cs", "en"):
        reading = read_source(export(original, Format.CSV, lang).content, joining=original)
        assert (fighters(reading.encounter()), reading.rejected) == (fighters(original), ())
    blocks = export(original, Format.TXT)
    assert "read back" not in said(blocks.warnings), blocks.text
    data = read_source(blocks.text, joining=original)
    assert sheets(from_data({**data.data(), **world_of(original)})) == sheets(original)


def world_of(original):
    return {key: value for key, value in to_data(original).items() if key != "fighters"}


@pytest.mark.parametrize("edition", EDITIONS)
@settings(max_examples=30)
@given(data=st.data())
def test_any_encounter_reads_back(edition, data):
    check_round_trips(from_data(data.draw(encounters(edition))))


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.toml")), ids=lambda path: path.stem)
def test_the_examples_read_back(path):
    check_round_trips(souboj.load(path))


@pytest.mark.parametrize(
    "name", ["=1+1", "+420", "-x", "@Mu", "'=x", "3/2", 'Jan "Rudý"; ml.', "Mu, 2. syn"]
)
def test_a_name_stays_text_in_a_spreadsheet(name):
    written = export(encounter(hero(name=name)), Format.CSV, "cs")
    _, row = csv.reader(io.StringIO(written.text), delimiter=";")
    assert row[0][0] not in "=+-@0123456789"
    assert read_source(written.content).fighters[0].name == name


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_csv_shows_its_edition_however_little_it_holds(edition):
    written = export(encounter({"name": "Mu"}, top={"edition": edition}), Format.CSV, "cs")
    assert (written.content[:3], read_source(written.content).edition) == (b"\xef\xbb\xbf", edition)


def test_the_layout_of_a_classic_block():
    assert export(read_source(SNAPPER).encounter(), Format.TXT).text.splitlines() == [
        "Bahenní chňapal",
        "Životaschopnost: 3+1",
        "Útočné číslo: 5/+1 (tlama) + 3/-1 (ocas)",
        "Obranné číslo: (+1 + 3) = 4",
        "Odolnost: 15",
        "Velikost: C",
        "Bojovnost: 8",
        "Zranitelnost: zvíře, ale G 1/2",
        "Pohyblivost: 12/šelma",
        "Obratnost: 13",
        "Zkušenost: 1250",
        "Poznámky: Poklady: 200/10",
    ]
    assert (
        "Útočné číslo: 5/0 (široký meč)\nObranné číslo: 1\n"
        in export(encounter(hero()), Format.TXT).text
    )


def test_the_layout_of_a_plus_block():
    text = export(read_source(HOUND).encounter(), Format.TXT).text
    assert "Vlastnosti: 2/4/-8/0/-6/1\nOdolnost: 3\nBČ: 5\nÚČ: 4 zuby\n\t-1 drápy\n" in text
    assert "Zranění: 3 B, zuby\n\t1 S, drápy\n" in text


def test_what_a_format_cannot_hold_is_said():
    assert "without this: rules" in said(
        export(encounter(hero(), system="basic"), Format.CSV).warnings
    )
    odd = encounter(beast(attacks=[{"name": "a; OČ: 9", "attack_number": 1}]))
    assert "do not read back exactly: Beast" in said(export(odd, Format.TXT).warnings)
    assert "do not read back exactly: Beast" in said(export(odd, Format.CSV).warnings)


@pytest.mark.parametrize("name", ["Šimon ml.", "Karel IV.", "Skřet (4×)", "Lia, elf"])
def test_a_name_that_is_no_plain_title_reads_back_from_a_block(name):
    result = export(from_data({"fighters": [{"name": name, "life": 9}]}), Format.TXT)
    assert (keys_of(result.text), result.warnings) == ([{"name": name, "life": 9}], ())


@pytest.mark.parametrize("to", Format)
@pytest.mark.parametrize(
    "notes", ['edition = "plus"\n[[fighters]]', 'Takto:\n{"a": 1}\nx = [1]', "[[Wiki]]", LINK]
)
def test_notes_may_quote_a_source_of_another_kind(notes, to):
    original = from_data({"fighters": [hero(notes=notes)]})
    assert [keys["notes"] for keys in keys_of(export(original, to).content)] == [notes]


@pytest.mark.parametrize(("side", "is_warned"), [('side = "party"', False), ("", True)])
def test_a_side_is_missed_only_if_the_source_has_none(side, is_warned):
    text = f'[[fighters]]\nname = "Mu"\n{side}\n[[fighters]]\nname = "Orc"\nside = "foes"'
    assert ("With no side" in said(read_source(text).encounter().warnings)) == is_warned
