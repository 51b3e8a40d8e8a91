"""Abilities and notes in each format: carried, or plainly left out."""

import pytest

import souboj
from souboj.formats.export import Format, export
from souboj.formats.sources import read_source
from souboj.language.speaker import Speaker
from tests import lore
from tests.helpers import beast, encounter, hero, hound, knight

NOTES = 'Drops from above. Flees fire; says "no".\nNever alone.'
DRAIN = {
    "name": "drain",
    "when": "hits",
    "with": "bite",
    "against": ["humanoid", "A0"],
    "save": "Odl ~ 9",
    "lower": {"level": 1},
    "on_success": {"damage": "1k6+1", "lower": {"mana": 2}},
}
SPIDER = beast(abilities=["web", DRAIN], notes=NOTES, companion=True)
CLASSIC = encounter(hero(), SPIDER, top=lore.CLASSIC, house_rules=["two sixes"])
PLUS = encounter(
    knight(),
    hound(abilities=["sting", {**lore.BLAST, "name": "howl", "rounds": "2k6+"}], notes=NOTES),
    top=lore.PLUS,
)
BLOCK = "Pavouk\nŽivotaschopnost: 2\nÚČ: 4/0\nOČ: 3\nOdolnost: 10\nVelikost: B\n"


def said(warnings):
    return " ".join(map(Speaker("en").say, warnings))


@pytest.mark.parametrize("original", [CLASSIC, PLUS])
def test_toml_holds_everything(original):
    result = export(original, Format.TOML)
    assert (souboj.loads(result.text), result.warnings) == (original, ())
    imported = read_source(result.text).encounter()
    assert (imported.world, imported.profiles) == (original.world, original.profiles)


@pytest.mark.parametrize(
    ("original", "names"), [(CLASSIC, ["web", "drain"]), (PLUS, ["sting", "howl"])]
)
@pytest.mark.parametrize(
    ("to", "lang"), [(Format.CSV, "en"), (Format.CSV, "cs"), (Format.TXT, "cs")]
)
def test_a_table_and_a_block_hold_notes_and_names_and_say_what_they_lack(original, names, to, lang):
    result = export(original, to, lang)
    losses = said(result.warnings)
    assert "do not read back" not in losses
    assert all(word in losses for word in (*names, "conditions", "only TOML"))

    reading = read_source(result.text, name=f"file.{to}", joining=original)
    keys, (listed, written_out) = reading.fighters[1].keys, names
    notes, _, added = keys["notes"].rpartition("\n")
    assert notes == (NOTES if to is Format.CSV else NOTES.replace("\n", " "))
    assert (keys["abilities"], added.partition(": ")[2]) == ([listed], ", ".join(names))
    assert f"only kept in the notes: {written_out}" in said(reading.all_warnings())


@pytest.mark.parametrize(
    "source",
    [
        BLOCK + "Schopnosti: vidí ve tmě, šplhá po zdi\nPoznámka: Loví v noci. Bojí se ohně.\n",
        "jméno;životy;schopnosti;poznámka\n"
        "Pavouk;9;vidí ve tmě, šplhá po zdi;Loví v noci. Bojí se ohně.\n",
    ],
)
def test_abilities_in_prose_stop_no_import_and_go_to_the_notes(source):
    reading = read_source(source, edition="classic")
    (profile,) = reading.encounter().profiles
    assert profile.abilities == ()
    assert (
        profile.notes.lower() == "loví v noci. bojí se ohně.\nschopnosti: vidí ve tmě, šplhá po zdi"
    )
    assert "only kept in the notes" in said(reading.all_warnings())


def test_a_note_does_not_swallow_the_next_creature():
    fighters = read_source(
        f"{BLOCK}Poznámky: Loví v noci.\n{BLOCK.replace('Pavouk', 'Štír')}"
    ).fighters
    assert [(f.name, f.keys.get("notes")) for f in fighters] == [
        ("Pavouk", "Loví v noci."),
        ("Štír", None),
    ]


def test_a_fighter_pulled_from_a_file_brings_its_abilities_and_can_be_given_more(tmp_path):
    (tmp_path / "lair.toml").write_text(export(CLASSIC, Format.TOML).text, encoding="utf-8")
    (tmp_path / "fight.toml").write_text(
        """
        [[fighters]]
        from = "lair.toml"
        name = "Hero"
        abilities = [{ name = "spit", with = "broadsword", save = "Obr ~ 6", damage = "1k6" }]

        [[fighters]]
        from = "lair.toml"
        name = "Beast"
        """
    )
    session = souboj.Session(souboj.load(tmp_path / "fight.toml"))
    session.do("!use Hero spit Beast resist 1 roll 4")
    session.do("!use Beast web Hero resist 1")
    fighters = session.state()["fighters"]
    assert (fighters["Beast"]["life"], fighters["Hero"]["effects"][0]["name"]) == (56, "webbed")
