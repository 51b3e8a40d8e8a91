"""Nothing of a whole entry is lost or misread without a word."""

import random
import re

import pytest

from souboj.formats.sources import read_source
from tests.formats.samples import missing, only, said

NUMBERS = "Žvt: 2\nÚČ: 4 (zuby)\nOČ: 3\n"
WOLF = f"Vlk\n{NUMBERS}"
LYNX = "Rys\nVlastnosti: 1/4/-8/0/-6/1\nBČ: 5\nOČ: 3\nÚČ: 4 zuby\nZranění: 3 B, zuby\n"
VENOM = "past Odl ~ 6 ~ 1k6/2k6"
LINES = [
    *("Dělí se na tři kategorie: @, @ a @.", "Hřbet mu kryjí @ štítky: jsou @ jako ocel."),
    *("Nejvíc mu škodí @ > @ > @.", "Oheň > @ > @ je pořadí slabin.", "Úvod > @ > @"),
    *("Kategorie: @", "Štítky: @, @", "Slabina: viz @", "@: 0", "@: -", "Poklady: @"),
    *("Autor: @", "Autor:\n@", "Autor: prý @ mág, který jej kdysi dávno @.", "Napsal @ 1. 4. 2003"),
    *("@ Hodnocení: @", "Popis: @ a @.", "Popis:", "Výskyt", "@", "@ z @", "@ má tyto hodnoty:"),
    *("V noci má OČ 5 a @.", "Zvláštní útok: @", "Útok: @", "Zbraň: @", "Velikost: B @", ""),
    *("Poznámky: @", "Žije v @. Loví @.", "Mládě @ (Žvt 1, ÚČ 1, OČ 2) je @.", "Jméno: @"),
]


def entry(rng):
    """Each `@` is a word that occurs only once."""
    words = (f"xq{a}{b}{c}" for a in "bdfg" for b in "aeiou" for c in "klmnp")

    def lines(most):
        return "".join(f"{line}\n" for line in rng.choices(LINES, k=rng.randint(0, most)))

    def word(gap):
        return next(words).title() if text[gap.start() - 1] == "\n" else next(words)

    blocks = (f"{lines(1)}@\n{lines(2)}{NUMBERS}{lines(4)}" for _ in range(rng.randint(1, 2)))
    text = "\n".join(blocks)
    return re.sub("@", word, text)


def test_every_word_is_in_a_key_the_notes_or_what_is_left_out():
    for seed in range(600):
        text = entry(random.Random(seed))
        reading = read_source(text)
        shown = "\n".join(
            f"{fighter.keys} {fighter.ignored} {said(need.why for need in fighter.missing)}"
            for fighter in reading.fighters
        )
        lost = [word for word in re.findall(r"[Xx]q\w+", text) if word not in shown]
        assert not lost, text


@pytest.mark.parametrize(
    "line",
    [
        f"Dělí se na tři kategorie: malé, velké a obří. Kousnutí je jedovaté: {VENOM}.",
        "Hřbet mu kryjí kostěné štítky: jsou tvrdé jako ocel.",
        "Nejvíc mu škodí stříbro > železo > bronz.",
        "Kategorie: nemrtvý",
        "Slabina: viz oheň",
    ],
)
def test_prose_that_resembles_the_header_of_a_page_is_kept(line):
    for text in (WOLF + line, f"Vlk\n{line}\n{NUMBERS}"):
        assert (only(text).name, only(text).keys["notes"]) == ("Vlk", line)


def test_credits_and_placeholders_are_listed_as_left_out():
    fighter = only(f"{WOLF}Slabina: viz níže\nVyje.\nAutor: Lia")
    assert fighter.keys["notes"] == "Vyje."
    assert fighter.ignored == ("Slabina: viz níže", "Autor: Lia")


@pytest.mark.parametrize(
    "value",
    [
        *("(zuby + paralýza)", "(zuby + nákaza)", "(zuby + vysátí úrovně)", "(zuby + rez)"),
        *("(zuby, jed)", "(zuby s jedem)", "(zuby) (jed)", "zuby a jed", "(zuby), ohnivý dech"),
        *("(zuby) nebo pohled", "(zuby)\nohnivý dech"),
    ],
)
def test_a_special_attack_needs_no_mark(value):
    keys = only(WOLF.replace("(zuby)", value)).keys
    assert [attack["name"] for attack in keys["attacks"]] == ["zuby"]
    assert keys["unsettled"] == keys["notes"] == " ".join(f"ÚČ: 4 {value}".split())


@pytest.mark.parametrize("value", ["(zuby + jed)", "zuby, paralýza"])
def test_nor_does_it_in_plus(value):
    keys = only(LYNX.replace("4 zuby", f"4 {value}")).keys
    assert [attack["name"] for attack in keys["attacks"]] == ["zuby"]
    assert keys["unsettled"] == f"ÚČ: 4 {value}"


@pytest.mark.parametrize("name", ["zuby + drápy", "meč + štít", "ocas s ostny", "ohnivý bič"])
def test_limbs_and_gear_are_no_special_attack(name):
    keys = only(WOLF.replace("zuby", name)).keys
    assert (keys["attacks"][0]["name"], keys.get("unsettled")) == (name, None)


def test_a_column_with_no_key_is_a_line_of_the_description():
    header = "Jméno;Žvt;ÚČ;OČ;Zvláštní útok;Poklad;Výskyt"
    keys = only(f"{header}\nZmije;1;2 (zuby);3;jed, {VENOM};10 zl;-").keys
    assert keys["notes"] == f"Zvláštní útok: jed, {VENOM}\nPoklad: 10 zl"
    assert [ability["save"] for ability in keys["abilities"]] == ["Odl ~ 6"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Radovan\nPovolání: válečník\nŽivoty: 25\nÚČ: 7\nOČ: 5\nŽoldnéř z Tarsu.\n"
            "Zbraň: široký meč\nZbroj: kroužková",
            {"weapon": "široký meč", "armor": "kroužková", "notes": "Žoldnéř z Tarsu."},
        ),
        (
            "Orm\nŽivoty: 14\nÚČ: 2\nOČ: 1\nŽije ve věži.\nPovolání: kouzelník\nÚroveň: 6",
            {"profession": "kouzelník", "level": 6},
        ),
        (f"{WOLF}Vlastnosti\nSíla: 14\nObratnost: 16", {"strength": 14, "dexterity": 16}),
        (f"{WOLF}Vlastnosti\nSíla: +1\nObratnost: +2", {"strength": 13, "dexterity": 15}),
        (f"{WOLF}Vzhled: velký tvor se žlutýma očima.\nSíla: 14", {"strength": 14}),
        (f"{LYNX}Ostatní\nSmysly: 4", {"senses": 4}),
        (
            f"{WOLF}Výskyt: lesy a hory severu, zejména v zimě.\n"
            "Počet: 6\nSíla: 14\nÚtoků za kolo: 2",
            {"count": 6, "strength": 14, "attacks_per_round": "2"},
        ),
    ],
)
def test_a_whole_line_fills_what_the_block_lacks(text, expected):
    keys = only(text).keys
    assert {key: keys.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    "lines", ["Jed\nSíla: 5", "Vyje.\nJed: kousnutím\nSíla: 5", "Vyje.\nPočet: 2-12"]
)
def test_unless_it_is_about_something_else_or_unreadable(lines):
    fighter = only(WOLF + lines)
    assert fighter.keys == only(WOLF).keys | {"notes": lines}
    assert "is in the description" in said(fighter.warnings)


def test_an_attack_in_words_is_warned_of():
    fighter = only("Lapka\nŽivoty: 12\nÚtok: široký meč\nZbroj: kožená")
    assert fighter.keys["armor"] == "kožená"
    assert "“Útok: široký meč” is not read" in said(fighter.warnings)


def test_a_title_with_attack_and_defense_is_another_fighter():
    _, archer = read_source(f"{WOLF}Skřet lučištník\nÚČ: 4\nOČ: 1").fighters
    assert (archer.name, archer.keys["defense_number"]) == ("Skřet lučištník", 1)
    assert missing(archer) == ["viability"]


@pytest.mark.parametrize("before", ["", f"{WOLF}Vyje.\n\n"], ids=["first", "second"])
@pytest.mark.parametrize(
    ("heading", "name", "is_doubted"),
    [
        ("Rys\nNapsal Gorbag 12. 3. 2008", "Rys", False),
        ("Krysa obří\nVýskyt\nStoky a sklepy.", "Krysa obří", False),
        ("Pán z hor", "Pán z hor", False),
        ("Lesní troll\nNestvůra ze severních hvozdů", "Lesní troll", True),
        ("Medvěd\n\nVelký a nevrlý\nŽije v horách\n", "Medvěd", True),
        ("Náčelník má tyto hodnoty:", "Náčelník", True),
        ("Krysa\nŽije ve stokách.\nMá tyto hodnoty:", "Krysa", True),
        ("Troll\nPostrach hvozdů", "Troll", True),
        ("Postrach hvozdů", "Postrach hvozdů", False),
        ("Šelmy\nRys", "Rys", True),
    ],
)
def test_the_name_is_found_or_doubted(before, heading, name, is_doubted):
    *others, fighter = read_source(f"{before}{heading}\n{NUMBERS}").fighters
    assert fighter.name == name
    assert ("Check the name" in said(fighter.warnings)) == is_doubted
    assert all(name not in other.keys["notes"] for other in others)


def test_a_choice_that_was_read_is_shown_in_the_readers_language():
    read = {quote.key: quote.value for quote in only(f"{WOLF}Pohyblivost: 14/magický tvor").read}
    assert said([read["gait"]], "cs") == "neběhající"
