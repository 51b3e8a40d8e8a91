import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import souboj
from tests.helpers import Game, hero, orc


def ford(lang="en"):
    fighters = hero(name="Mu"), hero(name="Mumie z Lipé"), orc(name="Skřet", count=25)
    return Game(*fighters, lang=lang).do("initiative Mu 6 Mumie 1 orcs 2")


def parse(game, text):
    return game.session.language.parse(text, game.session.fight)


@pytest.mark.parametrize(
    "text",
    [
        "útok Mu Skřet 2 6+3 proti 4 kryje zezadu",
        "UTOK mu SKRET2 6 + 3 PROTI 4 zezadu KRYJE",
        'a "Skřet 2" 6+3 vs 4 parry rear',
        "u „skřet 2“ 6+3, proti 4, kryje, zboku",
        "útok na skřeta 2 6+3 proti 4 ano zezadu # a remark",
        "attack sk2 rear parry 6+3 vs 4",
        "  attack\tMu  sk 2 6+3 vs 4 parry rear pain 7 aim head ",
    ],
)
def test_one_command_in_many_spellings(text):
    game = ford()
    assert parse(game, text) == parse(game, "attack Mu Skřet 2 6+3 vs 4 parry rear")


@pytest.mark.parametrize(
    ("text", "who", "life"),
    [
        ("damage Skřet 2 5", "Skřet 2", 55),
        ("damage Skřet 25 2", "Skřet 25", 58),
        ("damage Mu 3", "Mu", 57),
        ("- mum 3", "Mumie z Lipé", 57),
        ("zraň mumie z lipe 4", "Mumie z Lipé", 56),
    ],
)
def test_the_longest_name_wins(text, who, life):
    assert ford().do(text)[who]["life"] == life


@pytest.mark.parametrize(
    ("text", "english", "czech"),
    [
        ("atack Mu skret1", "Did you mean “attack”?", "Nemá to být „útok“?"),
        ("attack Mu Skert1", "Did you mean “Skřet 1”?", "útok: „Skert1“ neznám"),
        ("attack Mu skret", "fits more than one name", "Na výběr je: Skřet 1, Skřet 2"),
        ("attack Mu skret1 pary", "Did you mean “parry”?", "Nemá to být „kryje“?"),
        ("attack Mu skret1 6 vs 2", "type both, as in 6+3", "Zadejte obojí"),
        ("attack Mu skret1 3 vs x", "attack, vs: “x” is not a roll", "útok, proti: „x“ není hod"),
        ("damage Skřet 5", 'whole group, write "Skřet"', 'napište "Skřet"'),
        ("damage Mu", "lacks this: a number", "V příkazu chybí číslo"),
        ("damage Mu -5", "cannot be negative", "záporné"),
        ("switch Mu drnk", "Did you mean “drink”?", "Nemá to být „pití“?"),
        ("equip Mu savle", "A leading ! overrules", "oznámené činnosti"),
        ("equip Mu hul", "iron-shod staff", "hůl okovaná"),
        ("equip Mu šavel", "Did you mean “sabre”?", "Nemá to být „šavle“?"),
        ("wait " + "x" * 1000, "longer than 1000", "delší než 1000"),
        ("wait \x1b[2J", "\ufffd[2J", "\ufffd[2J"),
    ],
)
def test_errors_name_the_place_the_cause_and_the_nearest_choice(text, english, czech):
    ford("en").refuses(text, english)
    ford("cs").refuses(text, czech)


def test_a_short_form_hides_no_other_verb():
    game = ford()
    language = game.session.language
    for verb in language.verbs:
        for form in (verb.word, *verb.shorts):
            assert language.verb_of(form, game.session.fight) is verb


def test_a_log_line_is_a_sentence_with_its_arithmetic():
    assert ford("cs").do("útok skret2 6+3 proti 2 kryje").log == [
        "Mu útočí (široký meč) a Skřet 2 se kryje: 14 (hod 9 [6+3] + ÚČ 5) proti "
        "4 (hod 2 + OČ 3 − OZ 1). Zásah za 10. Skřet 2 má 50/60 žt."
    ]


@pytest.mark.parametrize(("rate", "words"), [(1, "2 akce"), (3, "6 akcí")])
def test_czech_plurals(rate, words):
    assert words in Game(hero(attacks_per_round=rate), lang="cs").do("iniciativa Hero 1").log[1]


def test_users_text_is_never_a_template():
    assert (
        Game(hero(name="{who} %s [red]"))
        .do('damage "{who} %s [red]" 1')
        .log[0]
        .startswith("{who} %s [red] takes")
    )


GAME = ford()
VOCABULARY = sorted(
    {
        word
        for verb in GAME.session.language.verbs
        for word in re.findall(r"[a-z_]+", verb.usage(GAME.session.speaker))
    }
)
WORD = st.one_of(
    st.sampled_from(VOCABULARY),
    st.sampled_from(
        [
            "Mu",
            "skret2",
            "orcs",
            "3",
            "6+3",
            "=9",
            "-1",
            "?",
            "2k6",
            "life",
            "haste",
            '"',
            "~",
            "Odl",
        ]
    ),
    st.text(max_size=4),
)


@given(
    st.sampled_from(["", "!"]),
    st.sampled_from(GAME.session.language.verbs),
    st.lists(WORD, max_size=6),
)
def test_any_line_is_done_or_refused_without_a_trace(ruling, verb, words):
    session, text = ford().session, " ".join([ruling + verb.word, "Mu", *words])
    before = session.fight
    with suppress(souboj.SoubojError):
        session.do(text)
        assert session.history.version == 2
        return
    assert session.fight is before


def test_neighboring_words_do_not_fuse_into_another_name_or_verb():
    game = Game(hero(name="A"), orc(name="Lex"), orc(name="Alex")).do("initiative A 6 orcs 1")
    assert game.do("attack A Lex =9 vs =1", "změň A pití")["Lex"]["life"] == 52


def test_leaving_out_the_fighter_between_rounds_says_so():
    Game(hero(), orc()).refuses("attack Orc 3 vs 2", "Nobody is on turn. Go on with “initiative”.")


@pytest.mark.parametrize(
    "name", ["Jan, syn kováře", 'Jan "Pěst" Novák', "Orc # 2", "d'Artagnan", "7"]
)
def test_any_name_can_be_typed(name):
    game = Game(hero(), orc(name=name)).do("initiative party 6 orcs 1")
    attack = next(command for command in game.session.legal() if command.startswith("attack"))
    assert game.do(f"{attack} =9 vs =1")[name]["life"] == 52


def test_a_mistyped_name_is_not_taken_for_the_amount():
    Game(hero(), orc()).do("initiative").refuses("damage Herro 3", "Hero")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Krysa", "krysy"),
        ("Kostlivec", "kostlivců"),
        ("Vlk", "vlci"),
        ("Wolf", "wolves"),
        ("Bažinná zmije", "bažinné zmije"),
        ("Obří pavouk", "obřích pavouků"),
        ("Temný čaroděj", "temní čarodějové"),
        ("Ohnivý pes", "ohniví psi"),
        ("Lev", "lvů"),
        ("Duch", "duši"),
        ("Giant rat", "giant rats"),
    ],
)
def test_a_name_may_be_in_the_plural(name, typed):
    game = Game(hero(), orc(name=name, count=0)).do(f"add 3 {typed}")
    assert list(game.state["fighters"])[1:] == [f"{name} {n}" for n in (1, 2, 3)]


def wolves():
    fighters = hero(name="Mu"), orc(name="Vlk", side="šelmy", count=2)
    return Game(*fighters).do("initiative Mu 6 šelmy 1")


@pytest.mark.parametrize("command", ["effect Vlkk asleep 2", "clear Vlkk asleep"])
def test_a_name_is_never_taken_for_the_start_of_an_effects_name(command):
    assert wolves().refuses(command, "Vlk 1").effects("Mu") == {}


@pytest.mark.parametrize("whom", ["Vlk", "šelmy"])
def test_a_group_or_a_side_takes_an_effect_as_one(whom):
    game = wolves().do(f"effect {whom} asleep 2")
    assert [game.effects(who) for who in ("Mu", "Vlk 1", "Vlk 2")] == [{}, *[{"asleep": 2}] * 2]
    game.do(f"clear {whom} asleep")
    assert game.effects("Vlk 1") == game.effects("Vlk 2") == {}


def test_a_group_in_quotes_takes_a_number_that_could_be_one_of_its_members():
    game = wolves()
    before = game["Vlk 1"]["life"]
    game.do('damage "Vlk" 2')
    assert game["Vlk 1"]["life"] == game["Vlk 2"]["life"] == before - 2


def test_the_fighter_on_turn_still_takes_an_effect_of_several_words():
    assert wolves().do("effect slow poison 2").effects("Mu") == {"slow poison": 2}


def test_an_effect_with_no_rules_says_so():
    assert "only a reminder" in wolves().do("effect Mu kocovina 4").log[0]
    assert "only a reminder" not in wolves().do("effect Mu kocovina 4 attack -2").log[0]
    assert "only a reminder" not in wolves().do("effect Mu bound 4").log[0]


@pytest.mark.parametrize(
    ("amount", "dice"),
    [
        *((text, "2k6 - 1") for text in ("2k6 - 1", "2k6 -1", "2k6 – 1", "2k6- 1", "2k6 + -1")),
        ("2k6 +1", "2k6 + 1"),
        ("2k6 + 1k10 - 2", "2k6 + 1k10 - 2"),
        ("1k6+ -1", "1k6+ - 1"),
    ],
)
def test_an_amount_may_have_spaces_round_its_signs(amount, dice):
    command = parse(wolves(), f"damage Mu {amount} by Vlk 1")
    assert (str(command.amount), command.by) == (dice, "Vlk 1")


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("skřeti", "Skřet"),
        ("skřetů", "Skřet"),
        ("skřetí šamani", "Skřetí šaman"),
        ("skřetí š", "Skřetí šaman"),
    ],
)
def test_a_plural_is_not_the_start_of_a_longer_name(typed, kind):
    game = Game(hero(), orc(name="Skřet"), orc(name="Skřetí šaman"))
    assert parse(game, f"add 3 {typed}").template == kind


def test_a_word_of_several_weapons_lists_them():
    wolves().refuses("set Mu weapon luk", "short bow, long bow")
