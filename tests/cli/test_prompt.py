import re

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from souboj.cli.output import Output
from souboj.cli.playing.desk import Desk
from souboj.cli.playing.prompt import FightCompleter, converse, order_line
from souboj.errors import InputError
from souboj.messages import Word
from tests.helpers import PLUS, Game, hero, hound, knight, orc


@pytest.fixture
def game():
    return Game(hero(name="Mu", dice="typed"), orc(name="Skřet", count=2), lang="cs", ask=True)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("uto", ["útok "]),
        ("útok Mu ", ["Skřet 1 ", "Skřet 2 ", "Mu "]),
        ("útok Mu skret ", ["Skřet 1 ", "Skřet 2 "]),
        ("útok Mu Skřet 2 nek", ["nekryje "]),
        ("útok Skřet 2 nek", ["nekryje "]),
        ("přezbroj Mu siroky mec a d", ["široký meč a dýka "]),
        ("nastav Mu únava vy", ["vyčerpání "]),
    ],
)
def test_completion(game, typed, first):
    game.do("iniciativa Mu 6 orcs 1")
    found = [c.text for c in FightCompleter(game.session).get_completions(Document(typed), None)]
    assert found[: len(first)] == first


def test_the_prompt_asks_for_dice_survives_a_mistake_and_keeps_history(game, tmp_path, capsys):
    talk(game, tmp_path, "iniciativa orcs 1", "6", "útk", "u sk1 proti 2 nekryje", "6+3")
    assert game["Skřet 1"]["life"] == 60 - 12
    assert "Nemá to být „útok“?" in capsys.readouterr().out
    assert "iniciativa orcs 1" in (tmp_path / "history.txt").read_text(encoding="utf-8")


def test_the_order_is_always_in_sight(game):
    game.do("iniciativa Mu 2 orcs 3", "zraň skret2 60", "čekej")
    assert order_line(game.session, 80) == "Skřet 1 60/60 • │ Skřet 2 0/60 umírá │ > Mu 60/60 ••"


def talk(game, folder, *lines):
    with create_pipe_input() as keys, create_app_session(input=keys, output=DummyOutput()):
        keys.send_text("\r".join((*lines, "odejdi", "")))
        converse(Desk(game.session, Output(game.session.speaker, json=False)), folder)


@pytest.mark.parametrize(
    ("lines", "margin"),
    [
        (["u sk1 proti 2 nekryje", "6", "3"], (9 + 5) - 2),
        (["u sk1 proti 2 nekryje", "6", "6", "1"], (13 + 5) - 2),
        (["u sk1 6 proti 6 nekryje", "5", "1"], (11 + 5) - 7),
        (["u sk1 6 proti 2 nekryje", "?"], 0),
        (["u sk1 6 proti 2 nekryje", "=9"], 0),
    ],
)
def test_after_a_six_the_prompt_asks_for_the_next_die(game, tmp_path, lines, margin):
    talk(game.do("iniciativa Mu 6 orcs 1"), tmp_path, *lines)
    assert game["Skřet 1"]["life"] == 60 - margin


def test_with_nobody_to_ask_a_lone_six_is_refused(game):
    desk = Desk(game.do("iniciativa Mu 6 orcs 1").session, Output(game.session.speaker, json=True))
    with pytest.raises(InputError, match="cannot end on 6"):
        desk.handle("u sk1 6 proti 2")


@pytest.mark.parametrize(
    ("game", "row"),
    [
        (Game(hero(), orc()).do("set Hero weapon smallsword"), "smallsword 5 −2 −2"),
        (
            Game(knight(name="Hero", shield=None, skills={"swords": 3}), hound(), top=PLUS).do(
                "equip Hero long_sword two_hands"
            ),
            "long sword, two hands 4 6 7",
        ),
    ],
)
def test_the_sheet_begins_with_the_weapon_in_hand(game, row, capsys):
    Desk(game.session, Output(game.session.speaker, json=False)).handle("sheet Hero")
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert next(line for line in lines if "sword" in line).startswith(row)


@pytest.mark.parametrize("game", [Game(hero(), orc()), Game(knight(), hound(), top=PLUS)])
def test_help_lists_every_verb_once_under_a_heading(game, capsys):
    Desk(game.session, Output(game.session.speaker, json=False)).handle("help")
    text = capsys.readouterr().out
    listed = re.findall(r"^  (\w[\w ]*),", text, re.MULTILINE)
    verbs = [game.session.speaker.say(Word(verb.word)) for verb in game.session.language.verbs]
    assert sorted(word for word in listed if word in verbs) == sorted(verbs)
    assert text.index("Attacks") < text.index("  shoot,") < text.index("Movement")
