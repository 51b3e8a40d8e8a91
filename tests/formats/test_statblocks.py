import json
import re
import textwrap

import pytest

import souboj
from souboj.formats.notebook import answered
from souboj.formats.sources import read_source
from souboj.text import plain
from tests.formats.samples import (
    HOUND,
    HOUND_KEYS,
    SNAPPER,
    SNAPPER_KEYS,
    keys_of,
    missing,
    only,
    said,
)
from tests.needs import outside

BLOCKS = [(SNAPPER, SNAPPER_KEYS), (HOUND, HOUND_KEYS)]
RETYPED = {
    "as it is": lambda text: text,
    "one line": lambda text: " ".join(text.split()),
    "no colons": lambda text: text.replace(":", ""),
    "one line, no colons": lambda text: " ".join(text.replace(":", "").split()),
    "blank lines": lambda text: re.sub(r"\n(?!\t)", "\n\n", text),
    "values below": lambda text: re.sub(r":\s", "\n", text),
    "dashes": lambda text: text.replace("-", "–").replace(" ", "\xa0"),
    "hyphenated": lambda text: text.replace("Odolnost", "Odol-\nnost").replace("čné", "č\xad\nné"),
    "misspelled": lambda text: text.replace("schop", "shcop").replace("Ochrana", "Ochrna"),
    "abbreviated": lambda text: (
        text.replace("schopnost", "sch.")
        .replace("Velikost", "Vel.")
        .replace("Útočné číslo", "Út. č.")
        .replace("Zranění", "Zran.")
    ),
    "markdown": lambda text: "## " + re.sub(r"(?m)^([^:\n]+:)", r"- **\1**", text),
    "pipes": lambda text: re.sub(r"(?m)^([^:\n]+:)(.*)", r"| \1 | \2 | |", text),
    "html": lambda text: re.sub(r"(?m)^([^:\n]+:)", r"<b>\1</b>&nbsp;", text).replace("\n", "<br>"),
    "prose": lambda text: f"Močál (OČ 3 za rákosím) je 3 dny cesty.\n\n{text}",
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("way", RETYPED)
@pytest.mark.parametrize(("text", "keys"), BLOCKS, ids=["classic", "plus"])
def test_a_block_however_it_is_typed(text, keys, way):
    fighter = only(RETYPED[way](text))
    assert (fighter.keys, fighter.missing, fighter.warnings) == (keys, (), ())


@pytest.mark.parametrize(("text", "keys"), BLOCKS, ids=["classic", "plus"])
def test_a_block_wrapped_at_any_width(text, keys):
    for width in range(16, 90):
        assert keys_of(wrapped(text, width)) == [keys], width


def wrapped(text, width):
    words = " ".join(text.replace("|", "").split())
    return textwrap.fill(words, width, break_long_words=False, break_on_hyphens=False)


@pytest.mark.parametrize(
    "retype", [str.upper, str.lower, lambda text: "\n".join(map(plain, text.split("\n")))]
)
@pytest.mark.parametrize(("text", "keys"), BLOCKS, ids=["classic", "plus"])
def test_letter_case_and_diacritics_change_no_number(text, keys, retype):
    def folded(data):
        return plain(json.dumps(data, sort_keys=True, ensure_ascii=False))

    assert folded(only(retype(text)).keys) == folded(keys)


@pytest.mark.parametrize(
    ("line", "attacks", "rate"),
    [
        ("(+1)+3=4", [(4, 0)], None),
        ("(2+2/-1)=4/-1", [(4, -1)], None),
        ("+2 + 3/+1 = 5", [(5, 1)], None),
        ("(−1 + 3)", [(2, 0)], None),
        ("10+/1", [(10, 1)], None),
        ("(+1 + 12/+1, 10/+2) = 13/+1, 11/+2 (sliz, zuby)", [(13, 1), (11, 2)], None),
        ("5/+1 + 4/0; 3 (ocas)\n2/-1", [(5, 1), (4, 0), (3, 0), (2, -1)], None),
        ("tlama 5/+1, drápy 3", [(5, 1), (3, 0)], None),
        ("5 (hadi)\nÚČ: 3/-1 (dýka)", [(5, 0), (3, -1)], None),
        ("4 (zuby 2× za kolo)", [(4, 0)], "2"),
        ("2×(+1 + 3) = 4", [(4, 0)], "2"),
        ("4 (tlama, třikrát za 2 kola)", [(4, 0)], "3/2"),
        ("2x 4/+1 (drápy) + 6 (tlama)", [(4, 1), (4, 1), (6, 0)], None),
        ("4 (drápy), 6 (tlama) (3 útoky za kolo)", [(4, 0), (6, 0)], "3"),
        ("4 (drápy) nebo 6 (tlama)", [(4, 0), (6, 0)], "1"),
        ("4 (dech 2× denně)", [(4, 0)], None),
    ],
)
def test_classic_attacks(line, attacks, rate):
    keys = only(f"Žvt: 2\nÚČ: {line}\nOČ: 1").keys
    assert [(a["attack_number"], a["damage_bonus"]) for a in keys["attacks"]] == attacks
    assert keys.get("attacks_per_round") == rate


@pytest.mark.parametrize(
    ("text", "viability", "life"),
    [
        ("1 nebo 2 životy", "1-2", None),
        ("½ (1–4 životy)", "1-4", None),
        ("2 životy", None, 2),
        ("3 (15 životů)", "3", 15),
        ("2k6", "2k6", None),
        ("2 - 1", "2-1", None),
        ("2,5", None, None),
    ],
)
def test_viability_and_life(text, viability, life):
    keys = only(f"Životaschopnost: {text}\nOČ: 1").keys
    assert (keys.get("viability"), keys.get("life")) == (viability, life)


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("ÚČ: (+2 + 3) = 6", "does not add up: the bracket gives 5"),
        ("ÚČ: (+2 + 3/+1) = 5/-1", "the bracket gives 5/+1"),
        ("OČ: (+1 + 3) = 5", "the bracket gives 4"),
        ("OČ: 6 (4 zezadu)", "not read: (4 zezadu)"),
        ("ÚČ: 5, v noci 7", "not read: v noci 7"),
        ("ÚČ: 2-5", "not read: -5"),
        ("ÚČ: 2k6", "not understood"),
        ("ÚČ: 5/6", "read as one attack: 5/+6"),
        ("ÚČ: 6/0 5/10/15 (plivanec)", "range of “plivanec”"),
        ("ÚČ: 4 + zvl.", "zvl"),
        ("ÚČ: 4 nebo 6", "alternatives"),
        ("Zranitelnost: zvíře, ale H+", "plus in “H+”"),
        ("Zranitelnost: zvýře", "Did you mean “animal”"),
        ("Velikost: obrovská", "not one of the choices"),
        ("OČ: 3\nPopis: OČ: 5", "“OČ: 5” replaces “OČ: 3”"),
    ],
)
def test_what_is_doubtful_is_flagged(line, warning):
    assert warning in said(only(f"Životaschopnost: 2\n{line}").warnings)


def test_the_preview_names_the_words_and_keeps_what_has_no_key():
    fighter = only(f"Kapitola 3.\n{SNAPPER}Síla mysli: 30\nVytrvalost: 9\nMagická odolnost: 3")
    quotes = {quote.key: quote for quote in fighter.read}
    notes = "Poklady: 200/10\nSíla mysli: 30\nVytrvalost: 9\nMagická odolnost: 3"
    assert fighter.keys == SNAPPER_KEYS | {"notes": notes}
    assert quotes["defense_number"].words == "Obranné číslo: (+1 + 3) = 4"
    assert said([quotes["dexterity"].note], "cs") == "zastupuje bonus +1"
    assert fighter.ignored == ("Kapitola 3.",)


def test_gear_to_be_chosen_is_asked_for():
    reading = read_source("Lapka\nŽvt: 2\nÚČ: +1 + síla zbraně\nOČ: -1 + kvalita zbroje")
    (fighter,) = reading.fighters
    assert missing(fighter) == ["weapon", "armor"]
    assert "šavle" in said(fighter.missing[0].choices, "cs")
    with pytest.raises(souboj.InputError, match="Missing: weapon"):
        reading.encounter()
    with pytest.raises(souboj.InputError, match="not a known weapon"):
        answered(reading, 0, {"weapon": "šavel"})
    complete = answered(reading, 0, {"Zbraň": "šavle", "armor": "kožená"})
    (sheet,) = souboj.sheets(complete.encounter())
    assert (sheet["attack_number"], sheet["defense_number"]) == (1 + 4, -1 + 3)


def test_a_weapon_that_no_table_has_is_asked_for_again():
    (need,) = only("Lapka\nŽivoty: 9\nZbraň: šavel").missing
    assert (need.keys, "Did you mean “sabre”" in said([need.why])) == (("weapon",), True)


def test_a_persons_number_is_fixed_only_where_the_gear_does_not_explain_it():
    keys = only("Kuba\nSíla 16/+2, Obratnost 13\nŽivoty: 9\nZbraň: šavle\nÚČ: 6/+2\nOČ: 7").keys
    assert ("attack_number" in keys, "damage_bonus" in keys, keys["defense_number"]) == (
        False,
        False,
        7,
    )


def test_placeholders_give_nothing_and_a_later_number_wins():
    header = "Přízrak\nŽivotaschopnost: viz níže\nÚtočné číslo: viz. text\nBojovnost: 0\n"
    fighter = only(header)
    assert (fighter.keys, missing(fighter)) == (
        {"name": "Přízrak"},
        ["viability", "attack_number", "defense_number"],
    )
    keys = only(header + "Popis:\nŽivotaschopnost: 4\nÚČ: 6").keys
    assert (keys["viability"], keys["attacks"][0]["attack_number"]) == ("4", 6)
    reading = read_source(header + SNAPPER)
    assert [fighter.keys for fighter in reading.fighters] == [SNAPPER_KEYS]
    assert "left out: Přízrak" in said(reading.warnings)


@pytest.mark.parametrize(
    "text",
    [
        "Bestiář\n\nRudý šotek\nŽvt: 1+2\nÚČ: 4\nOČ: 3\nJe zlý.\n\nPermoník\nŽvt: 3\nÚČ: 5\nOČ: 6",
        "Rudý šotek Žvt: 1+2 ÚČ: 4 OČ: 3 Zranitelnost: zvíře Permoník Žvt: 3 ÚČ: 5 OČ: 6",
        "1. Rudý šotek\nŽvt 1+2, ÚČ 4, OČ 3\n2. Permoník\nŽvt 3, ÚČ 5, OČ 6",
        "Rudý šotek: ÚČ 4, OČ 3, Žvt 1+2\nPermoník: ÚČ 5, OČ 6, Žvt 3",
        "Rudý šotek\nŽvt: 1+2\nÚČ: 4\nOČ: 3\nPermoník\nVelikost: A\nOČ: 6\nÚČ: 5\nŽvt: 3",
        "V díře sedí Rudý šotek (Žvt 1+2, ÚČ 4, OČ 3) a vedle Permoník (Žvt 3, ÚČ 5, OČ 6).",
        "Rudý šotek Permoník\nŽvt: 1 + 2 3\nÚČ: (+1 + 3) = 4 (zuby) (0+5)=5\nOČ: 3 6",
        "Rudý šotek\nPermoník\nŽvt:\t1+2\t3\nÚČ:\t4\t5\nOČ:\t3\t6",
        "Rudý šotek     Permoník\nŽvt: 1+2     Žvt: 3\nÚČ: 4     ÚČ: 5\nOČ: 3     OČ: 6",
    ],
)
def test_several_creatures(text):
    found = [
        (k["name"], k["viability"], [a["attack_number"] for a in k["attacks"]], k["defense_number"])
        for k in keys_of(text)
    ]
    assert found == [("Rudý šotek", "1+2", [4], 3), ("Permoník", "3", [5], 6)]


def test_a_line_that_fits_no_column_is_not_guessed():
    for fighter in read_source("Ax Bx Cx\nŽvt: 1 2 3\nOČ: 4 5 6\nOdolnost: 12 14").fighters:
        assert "constitution" not in fighter.keys
        assert "cannot be split into 3 columns" in said(fighter.warnings)


@pytest.mark.parametrize("text", ["Hlídač (ÚČ 4, 21 životů)", "Hlídač (21 životů, ÚČ 4)"])
def test_a_mention(text):
    fighter = only(text, edition="classic")
    assert (fighter.name, fighter.keys["life"], missing(fighter)) == (
        "Hlídač",
        21,
        ["defense_number"],
    )


def test_a_nameless_block_takes_the_files_name_or_asks():
    nameless = SNAPPER.partition("\n")[2]
    assert missing(only(nameless)) == ["name"]
    assert only(nameless, name="C:\\drd\\Bahenní_chňapal.txt").keys == SNAPPER_KEYS


@pytest.mark.parametrize(
    ("lines", "expected", "needs"),
    [
        (
            "BČ: 1\nÚČ: drápy 2, zuby 4\nZranění: zuby 3 B, drápy 1 S",
            {
                "attacks": [
                    {"name": "drápy", "attack_number": 2, "wounds": 1, "wound_type": "cut"},
                    {"name": "zuby", "attack_number": 4, "wounds": 3, "wound_type": "stab"},
                ]
            },
            [],
        ),
        (
            "BČ: 1\nÚČ: 4\nZranění: viz níže",
            {"attacks": [{"attack_number": 4}]},
            ["base_of_wounds"],
        ),
        ("Boj: 2\nÚtok: 1\nZranění: Zranění zbraně", {"fight": 2, "attack": 1}, ["weapon"]),
        (
            "ZZ hejna: -2, jed\nMez zranění hejna: 6 a více\nRychlost: +3 let",
            {"swarm": True, "base_of_wounds": -2, "wound_limit": 6, "flying": True},
            [],
        ),
        (
            "ÚČ: 1\nZranění: Vol (obvykle 2) +O",
            {"attacks": [{"attack_number": 1, "wounds": 2, "wound_type": "fire_excess"}]},
            ["fight_number"],
        ),
    ],
)
def test_plus_creatures(lines, expected, needs):
    fighter = only(f"Tvor\nVlastnosti: Sil 1/ Obr 2/ Zrč -/ Vol 2\nOdolnost: 1\nOČ: 2\n{lines}")
    assert ({key: fighter.keys[key] for key in expected}, missing(fighter)) == (expected, needs)
    assert "knack" not in fighter.keys


def test_only_a_shape_shifters_first_form_is_read():
    fighter = only("Měňavec\nVlastnosti: 1;4/2;5/0/0/0/-1;-2\nBoj; BČ: 3;7\nObrana; OČ: 1;4")
    assert [fighter.keys[key] for key in ("strength", "charisma", "fight", "defense")] == [
        1,
        -1,
        3,
        1,
    ]
    assert "several forms" in said(fighter.warnings)


def test_the_edition():
    assert [read_source(text).edition for text in (SNAPPER, HOUND)] == ["classic", "plus"]
    assert "fit both editions" in said(read_source("Stín (ÚČ 3)").warnings)
    assert read_source("Stín (ÚČ 3)", edition="DrD+").edition == "plus"
    assert (
        said(read_source(SNAPPER + HOUND).rejected)
        == "block Stínový ohař: This is for the edition plus, not classic."
    )
    with pytest.raises(souboj.InputError, match="edition plus, not classic"):
        read_source(HOUND, edition="classic")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (
            "Šotek\nObranné číslo 15 (kožená zbroj)\nŽivoty 7 (2k6)\nSIL 8 (-1)",
            "Dungeons & Dragons",
        ),
        ("Imp\nArmor Class 13\nHit Points 10 (3d4 + 3)", "Dungeons & Dragons"),
        ("Šotek\nTělo 3, Duše 4, Vliv 2\nSudba 6", "Dračí doupě II"),
        ("Družina došla k řece a útok 3 lapků odrazila.", "No stat block"),
        ("", "No stat block"),
        ("https://example.org/bestiar", "not fetched"),
        (b"%PDF-1.4 ...", "Copy the text"),
    ],
)
def test_what_is_no_block_of_ours_is_named(text, error):
    with pytest.raises(souboj.InputError, match=error):
        read_source(text)


def test_the_published_blocks_are_read_exactly_however_wrapped():
    folder = outside("reference/statblocks")
    cases = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    assert len(cases) == 42
    for name, case in cases.items():
        text = (folder / name).read_text(encoding="utf-8")
        for variant in (text, *(wrapped(text, width) for width in (23, 40, 72, 10_000))):
            reading = read_source(variant)
            assert (reading.edition, len(reading.fighters)) == (
                case["edition"],
                len(case["fighters"]),
            ), name
            for fighter, expected in zip(reading.fighters, case["fighters"], strict=True):
                keys = {key: fighter.keys.get(key) for key in expected}
                attacks = [
                    {k: v for k, v in a.items() if k != "name"}
                    for a in fighter.keys.get("attacks", [])
                ]
                if "attacks" in expected:  # the reference leaves out a psychic type
                    keys["attacks"] = [
                        {k: v for k, v in a.items() if v != "psychic"} for a in attacks
                    ]
                assert keys == expected, (name, variant)
                assert "attacks" in expected or not attacks or fighter.keys["swarm"], name


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Skřet (4x)", {"name": "Skřet", "count": 4}),
        ("Skřet ×4", {"name": "Skřet", "count": 4}),
        ("12× Skřet", {"name": "Skřet", "count": 12}),
        ("Skřet 2", {"name": "Skřet 2"}),
        (
            "Kapitán Bořek, člověk, válečník 5. úrovně",
            {"name": "Kapitán Bořek", "race": "člověk", "profession": "válečník", "level": 5},
        ),
        ("Lia (elf zloděj)", {"name": "Lia", "race": "elf", "profession": "zloděj"}),
        ("Bořek, elf z hor", {"name": "Bořek, elf z hor"}),
    ],
)
def test_what_a_title_says_beside_the_name(title, expected):
    assert only(f"{title}\nŽivoty: 9").keys == {**expected, "life": 9}


def test_a_list_of_creatures_that_begin_with_different_labels():
    found = keys_of(
        "Ghúl – Žvt: 4, ÚČ: 3, OČ: 3\nVlk: ÚČ 4/0, OČ 2, žt 12\n3× Rys - OČ 5, ÚČ 1, žt 7"
    )
    assert [(keys["name"], keys.get("life"), keys["defense_number"]) for keys in found] == [
        ("Ghúl", None, 3),
        ("Vlk", 12, 2),
        ("Rys", 7, 5),
    ]
    assert found[2]["count"] == 3


def test_the_shortest_abbreviations_in_a_sentence():
    fighter = only(
        "Za dveřmi spí zlobr (žvt 5, ÚČ 8, OČ 3, Odl 17, vel. C, 27 žt, boj. 7, zk. 90)."
    )
    wanted = ("name", "size", "life", "morale", "experience")
    assert [fighter.keys.get(key) for key in wanted] == ["zlobr", "C", 27, 7, 90]
    assert only("Vlk\nŽvt: 2, OČ: 1, Vel: A").keys["size"] == "A"


def test_life_given_as_dice_is_rolled():
    assert only("Vlk\nŽivoty: 3k6 + 4\nOČ: 1").keys["viability"] == "3k6+4"


def test_a_base_of_wounds_keeps_its_wound_type():
    fighter = only("Medvěd\nOdl 13 BČ 4 ÚČ 5 OČ 2 Ochrana 3 ZZ 14 S")
    assert (fighter.keys["attacks"], missing(fighter)) == (
        [{"attack_number": 5, "base_of_wounds": 14, "wound_type": "cut"}],
        [],
    )


def test_a_bracket_closed_on_the_next_line_is_no_numbered_heading():
    fighter = only("Stín\nBČ: 1\nÚČ: 5\nZranění: Vol (obvykle\n3) Ψ")
    assert fighter.keys["attacks"] == [{"attack_number": 5, "wounds": 3, "wound_type": "psychic"}]


def test_a_block_that_looks_like_a_line_of_headers():
    text = "Vlk\nÚČ; OČ; Odl\nŽvt 2; ÚČ 4; OČ 3"
    assert [keys["defense_number"] for keys in keys_of(text)] == [3]


class TestArchers:
    ORC = "Skřet: Žvt 2, ÚČ {}, OČ 3, Odl 11, Vel A"
    BANDIT = "Lapka\nBČ 4, ÚČ 6, ZZ +9 (těžká kuše), OČ 3, Ochrana 2, MZ 12"

    def test_a_bow_of_the_tables_is_in_hand_with_the_stated_numbers(self):
        fighter = only(self.ORC.format("7/+2 (krátký luk)"))
        numbers = [fighter.keys[key] for key in ("weapon", "attack_number", "damage_bonus")]
        assert (numbers, fighter.warnings) == (["krátký luk", 7, 2], ())

    def test_a_bow_that_stays_a_natural_attack_earns_a_warning(self):
        fighter = only(self.ORC.format("5/+1 (šavle), 4/0 (krátký luk)"))
        assert "weapon" not in fighter.keys
        assert "counts as melee" in str(*fighter.warnings)

    def test_a_crossbowman_is_strong_enough_for_his_crossbow(self):
        keys = only(self.BANDIT).keys
        wanted = ("weapon", "strength", "attack_number", "base_of_wounds", "wound_limit")
        assert [keys[key] for key in wanted] == ["těžká kuše", 11, 6, 9, 12]

    @pytest.mark.parametrize("text", [ORC.format("4 (krátký luk)"), BANDIT])
    def test_a_missing_defense_is_still_asked_for(self, text):
        assert only(text).missing == ()
        (need,) = only(text.replace("OČ 3, ", "")).missing
        assert "defense_number" in need.keys
