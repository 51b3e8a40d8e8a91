import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from souboj.cli.desk import Desk
from souboj.cli.output import Output
from souboj.cli.prompt import FightCompleter, converse, order_line
from tests.helpers import Game, hero, orc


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
    with create_pipe_input() as keys, create_app_session(input=keys, output=DummyOutput()):
        keys.send_text("iniciativa orcs 1\r6\rútk\ru sk1 proti 2 nekryje\r6+3\rodejdi\r")
        converse(Desk(game.session, Output(game.session.speaker, json=False)), tmp_path)
    assert game["Skřet 1"]["life"] == 60 - 12
    assert "Nemá to být „útok“?" in capsys.readouterr().out
    assert "iniciativa orcs 1" in (tmp_path / "history.txt").read_text(encoding="utf-8")


def test_the_order_is_always_in_sight(game):
    game.do("iniciativa Mu 2 orcs 3", "zraň skret2 60", "čekej")
    assert order_line(game.session, 80) == "Skřet 1 60/60 • │ Skřet 2 0/60 umírá │ > Mu 60/60 ••"
