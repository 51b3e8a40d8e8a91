import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import souboj
from tests.helpers import ROOT

CLEAN = """\
edition = "classic"
name = "Přepadení"

[rules]
mortal_wounds = false

[[fighters]]
name = "Žofie Šťastná"
side = "družina"
strength = 15
life = 20
weapon = "široký meč"
shield = true
damage_bonus = -1
knockout_threshold = 2
attacks_per_round = "3/2"
"""
CZECH = """\
Sobotní hra
```toml
EDICE = klasické
název = „Přepadení“
pravidla.smrtelná_zranění = ne

[[Bojovníci]]   # a = "b
Jméno = Žofie Šťastná
strana = 'družina'
síla = "15/+2"
zivoty\u00a0= 20
zbraň = "SIROKY MEC"
štít = True
útočnost = –1
mez vyřazení = 2
útoků za kolo = 3/2
rasa = ""
```
"""


def digest(encounter):
    return (
        encounter.name,
        encounter.world,
        encounter.profiles[0].side,
        souboj.sheets(encounter, lang="en"),
    )


@pytest.mark.parametrize("text", [CLEAN, CZECH], ids=["english", "czech"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_as_people_save_it(tmp_path, text, encoding, newline):
    path = tmp_path / "boj.toml"
    path.write_bytes(text.replace("\n", newline).encode(encoding))
    assert digest(souboj.load(path)) == digest(souboj.loads(CLEAN))


def test_iso_8859_2_is_told_from_windows_1250(tmp_path):
    path = tmp_path / "boj.toml"
    path.write_bytes(CLEAN.encode("iso-8859-2"))
    assert souboj.load(path).profiles[0].name == "Žofie Šťastná"


def test_json_of_the_same_shape():
    fighter = {
        "Jméno": "Žofie Šťastná",
        "side": "družina",
        "Sil": 15.0,
        "life": 20,
        "weapon": "broadsword",
        "shield": 1,
        "damage_bonus": "−1",
        "knockout_threshold": 2,
        "attacks_per_round": 1.5,
        "race": None,
    }
    text = json.dumps(
        {"name": "Přepadení", "rules": {"mortal_wounds": False}, "fighters": [fighter]}
    )
    assert digest(souboj.loads(text)) == digest(souboj.loads(CLEAN))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"fighters": [{"name": "A", "life": 1, "life": 2}]}', "“life” is given twice"),
        ('{"fighters": [\n{"name": "A",}]}', "line 2"),
        ("name = 'Empty'", "no fighters"),
        ("fighters = [5]", "A table of keys and values belongs here"),
        ("fighters = [{name = A, viability = many}]", "not a viability"),
        ("fighters = [{name = A, vulnerability = zvíř}]", "Did you mean “animal”?"),
        ("fighters = [{name = A, attacks_per_round = '4/3'}]", "not a rate"),
        ("fighters = [{name = A, shield = maybe}]", "Choose from: yes, no"),
        ("fighters = [{name = A, at = [1]}]", "exactly 2 values"),
        ("weapons = [{name = X}]", "weapons, X: Give strength"),
    ],
)
def test_other_faults(text, message):
    with pytest.raises(souboj.InputError) as error:
        souboj.loads(text)
    assert message in souboj.explain(error.value, "en")


def test_a_typographic_apostrophe_is_an_apostrophe():
    text = """
        weapons = [{name = "Orla’s pick", strength = 4}]
        fighters = [{name = "A", weapon = "orla's pick"}]
    """
    assert souboj.sheets(souboj.loads(text))[0]["attack_number"] == 4


def test_two_spellings_of_a_side_are_one_side():
    text = 'fighters = [{name = "A", side = "Skřeti"}, {name = "B", side = "skreti"}]'
    assert [profile.side for profile in souboj.loads(text).profiles] == ["Skřeti", "Skřeti"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "strength",
            "strenght",
            "fighter Žofie Šťastná: “strenght” is not a known key. Did you mean “strength”?",
        ),
        (
            "široký meč",
            "široký mek",
            "fighter Žofie Šťastná, weapon: “široký mek” is not a known weapon. Did you mean "
            "“broadsword”?",
        ),
        ("= 15", "= 0", "strength: 0 is not between 1 and 99; the nearest allowed is 1."),
        ("= 15", "= 15.5", "“15.5” is not a whole number"),
        ("= 15", "= [15]", "A single value belongs here"),
        ("= 15", "= 15\nSil = 16", "“strength” and “Sil” are the same key"),
        ("= 15", "= 15\nstrength = 16", "line 11: “strength = 16” repeats a key"),
        ("= 15", "15", "line 10: “strength 15” cannot be read"),
        ("= 20", "= 20\ncurrent_life = 21", "current_life: That is more than the full life of 20."),
        (
            "mortal_wounds = false",
            "mortal_wound = false",
            "rules: “mortal_wound” is not a known key. Did you mean “mortal_wounds”?",
        ),
        ("mortal_wounds = false", "staff_cut_percent = 71", "nearest allowed is 70"),
        ("mortal_wounds = false", "potion_divisor = 1", "nearest allowed is 2"),
        ("mortal_wounds = false", 'extra_weapons = ["kort"]', "Did you mean “smallsword”?"),
        ("mortal_wounds = false", 'system = "basci"', "Did you mean “basic”?"),
        (
            "classic",
            "clasic",
            "edition: “clasic” is not one of the choices. Did you mean “classic”?",
        ),
        ('edition = "classic"', 'edition "classic"', "line 1"),
        ('name = "Žofie Šťastná"', "", "fighter #1: The key name is missing."),
        ("Žofie", "\\u001b[2J", "control character"),
    ],
)
def test_errors_name_the_place_the_cause_and_the_nearest_choice(old, new, message):
    with pytest.raises(souboj.InputError) as error:
        souboj.loads(CLEAN.replace(old, new))
    assert message in souboj.explain(error.value, "en")


def test_a_czech_error(tmp_path):
    (tmp_path / "brod.toml").write_text(CLEAN.replace("strength", "sýla"), encoding="utf-8")
    for name, message in (
        ("brod.toml", "Nemá to být „síla“?"),
        ("brod.tml", "neexistuje. Nemá to být „brod.toml“?"),
        (".", "složka"),
    ):
        with pytest.raises(souboj.InputError) as error:
            souboj.load(tmp_path / name)
        assert message in souboj.explain(error.value, "cs")


@pytest.mark.parametrize(
    "text",
    [
        "#" * (5 * 2**20 + 1),
        "a = " + "[" * 100_000,
        '{"a":' * 100_000,
        "a = [" + "," * 400_000,
        "a." * 100_000 + "a = 1",
        '"a".' * 100_000 + "a = 1",
        "[[fighters]]\nname = 'x'\n" * 5001,
        "[[fighters]]\nname = 'x'\ncount = 3000\n" * 2,
        "[[fighters]]\nname = 'x'\nlife = " + "9" * 5000,
        "[[fighters]]\nname = '" + "x" * 81 + "'",
    ],
    ids=lambda text: f"{text[:12]!r}-{len(text)}",
)
def test_limits(text):
    with pytest.raises(souboj.LimitError):
        souboj.loads(text)


def test_limits_of_a_fight():
    crowd = souboj.loads("[[fighters]]\nname = 'x'\ncount = 501")
    assert len(souboj.sheets(crowd)) == 501
    with pytest.raises(souboj.LimitError):
        souboj.Session(crowd)
    with pytest.raises(souboj.InputError, match="Two fighters"):
        souboj.Session(souboj.loads('fighters = [{name = "Skřet", count = 2}, {name = "skret2"}]'))


@given(
    st.integers(0, len(CZECH)), st.integers(0, 8), st.text("=[]{}\"'„“#,.\n\\ –1aš\x00", max_size=4)
)
def test_a_mangled_file_is_read_or_refused(start, length, insertion):
    with suppress(souboj.InputError):
        assert souboj.sheets(souboj.loads(CZECH[:start] + insertion + CZECH[start + length :]))


def test_a_backup_is_not_taken_for_an_encounter():
    with pytest.raises(souboj.InputError, match="This is a backup"):
        souboj.load(ROOT / "tests" / "store" / "format1" / "library.souboj.json")
