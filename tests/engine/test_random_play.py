"""What holds in every fight of every edition, checked over random legal play."""

import json
import re
from dataclasses import fields, is_dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import souboj
from souboj.core.commands import Answer, Redo, Undo
from souboj.core.decide import apply
from souboj.core.explained import Explained
from souboj.core.history import History
from souboj.language.speaker import Speaker
from tests.engine.playing import every_edition, random_encounter, random_play
from tests.helpers import ROOT, Game, hero, orc


def health(state):
    return state.get("life", 0) - state.get("wounds", 0)


def explained_in(event):
    values = (getattr(event, field.name) for field in fields(event)) if is_dataclass(event) else ()
    return [value for value in values if isinstance(value, Explained)]


@every_edition
@settings(max_examples=40)
@given(data=st.data())
def test_what_holds_after_every_command(edition, data):
    for session, before, record in random_play(data, edition):
        fight, state = session.fight, session.state()
        assert apply(before, record.events) == fight
        assert all(fighter.get("actions_left", 0) >= 0 for fighter in state["fighters"].values())
        assert fight.turn is None or (fight.round_open and fight.turn in fight.fighters)
        json.dumps(state)
        assert len(record.events) < 5_000  # no chain of abilities runs on
        session.tell(record)
        session.speaker.say(
            [list(row.values()) for row in (*session.status_rows(), *session.summary())]
        )

        target = getattr(record.command, "target", None)
        if (
            type(record.command).__name__ in ("Attack", "Shoot", "Throw")
            and not fight.world.abilities
        ):
            was = session.edition.state(before, before.fighters[target])
            assert health(state["fighters"][target]) <= health(was)


@every_edition
@settings(max_examples=25)
@given(data=st.data())
def test_the_terms_as_told_add_up(edition, data):
    speaker = Speaker("en")
    for _, _, record in random_play(data, edition):
        for number in (n for event in record.events for n in explained_in(event)):
            total, _, working = (
                re.sub(r" \[.*?\]", "", speaker.say(number)).replace("−", "-").partition(" (")
            )
            if len(number.terms) > 1 and all(term.kind == "add" for term in number.terms):
                parts = working.removesuffix(")").replace(" - ", " + minus ").split(" + ")
                values = [
                    int(part.split()[-1]) * (-1 if part.startswith("minus ") else 1)
                    for part in parts
                ]
                assert sum(values) == int(total)


@every_edition
@settings(max_examples=25)
@given(data=st.data())
def test_undo_redo_and_replay(edition, data):
    earlier = []
    for session, before, record in random_play(data, edition):  # noqa: B007
        if not isinstance(record.command, Answer):
            earlier.append(before)
    last, undos = session.fight, data.draw(st.integers(1, len(earlier)))
    for n in range(1, undos + 1):
        session.submit(Undo())
        assert session.fight == earlier[-n]
    assert History(session.history.start, session.history.records).fight == earlier[-undos]
    for _ in range(undos):
        session.submit(Redo())
    assert session.fight == last
    assert History(session.history.start, session.history.records).fight == last


@every_edition
@settings(max_examples=30)
@given(data=st.data())
def test_tactics_finish_any_fight(edition, data):
    encounter = random_encounter(data, edition, data.draw(st.integers(0, 2**32)))
    session = souboj.Session(encounter, seed=3)
    list(session.play_out())
    standing = {
        f["side"] for f in session.state()["fighters"].values() if f["status"] == "fighting"
    }
    assert len(standing) <= 1 or session.state()["round"] == 200


@pytest.mark.parametrize(
    "path",
    [*sorted(ROOT.glob("examples/*.toml")), *sorted(ROOT.glob("tests/encounters/*.toml"))],
    ids=lambda path: path.stem,
)
def test_the_shipped_encounters_play_to_the_end_alike_for_a_seed(path):
    encounter = souboj.load(path)
    assert encounter.warnings == () or "tests" in path.parts
    logs = [list(souboj.Session(encounter, seed=seed).play_out()) for seed in (1, 1, 2)]
    assert logs[0] == logs[1] != logs[2]
    session = souboj.Session(encounter, seed=1)
    list(session.play_out())
    assert session.state()["winner"] in {profile.side for profile in encounter.profiles}
    assert "dying" not in {fighter["status"] for fighter in session.state()["fighters"].values()}


def test_a_fight_that_nobody_can_win_is_a_draw_after_200_rounds():
    game = Game(hero(vulnerability="J"), orc(vulnerability="J"))
    list(game.session.play_out())
    assert (game.state["round"], game.state["winner"]) == (200, None)


def test_tactics_finish_a_fight_in_which_a_question_waits():
    game = Game(hero(dice="typed"), orc(life=5), ask=True).do("initiative")
    assert game.state["questions"]
    list(game.session.play_out())
    assert game.state["winner"] == "party"


def test_a_surprised_fighter_who_is_given_an_action_can_use_it():
    game = Game(hero(), orc(surprised=True), system="basic")
    game.do("initiative party 6 orcs 1", "set Orc actions 1", "next")
    assert game.turn == "Orc"
    assert game.do("next").turn is None


def test_a_mistyped_roll_is_refused_before_anyone_is_asked():
    game = Game(hero(tactics={"parrying": "ask"}), orc(), ask=True).do("initiative Hero 1 Orc 5")
    game.refuses("attack Orc Hero 0 vs 3", "0")
    assert game.do("attack Orc Hero 4 vs 3").state["questions"][0]["who"] == "Hero"


def test_a_mistyped_roll_is_refused_before_a_long_action_begins():
    game = Game(hero(profession="warrior"), orc(morale=8))
    game.do("declare Hero intimidate", "initiative Hero 5 Orc 1")
    game.refuses("intimidate Hero 120", "cannot show 120")
