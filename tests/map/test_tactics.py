"""Automatic play on a map, and what holds whatever is played there."""

import json
import random
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import souboj
from souboj.classic.events import Attacked
from souboj.core.decide import apply, legal
from souboj.core.events import Walked
from souboj.core.hexmap.geometry import distance
from souboj.core.history import History, Record
from souboj.forecast.settings import Settings
from souboj.forecast.simulate import simulate
from souboj.store import codec
from souboj.table.session import Session
from tests.engine.strategies import EDITIONS, encounters
from tests.helpers import PLUS, Game, encounter, hero, hound, knight, orc

WALLED = {"map": {"rows": ["..#..", "..#..", "..#..", "....."]}}
MAPS = st.sampled_from(["room", "corridor", "clearing", {"width": 40, "height": 6}])
every_edition = pytest.mark.parametrize("edition", EDITIONS)


def meters_until_first_blow(game, who):
    meters = 0
    list(game.session.play_out())
    for event in game.session.history.events():
        if type(event).__name__ == "Attacked" and event.who == who:
            return meters
        meters += event.meters if isinstance(event, Walked) and event.who == who else 0
    return None


@pytest.mark.parametrize(
    ("fighters", "top", "rules"),
    [
        ((hero, orc), {}, {}),
        ((hero, orc), {}, {"system": "basic"}),
        ((hero, orc), {}, {"preset": "book"}),
        ((hound, knight), PLUS, {}),
    ],
)
def test_tactics_take_the_shortest_way_round_a_wall(fighters, top, rules):
    """By 1,1, 0,2, 0,3, 1,3 and 2,2 to 3,1, which is beside the target."""
    own, other = fighters
    game = Game(own(name="A", at=[1, 0]), other(name="B", at=[3, 0]), top=top | WALLED, **rules)
    assert meters_until_first_blow(game.do("effect B bound"), "A") == 6


@pytest.mark.parametrize("weapon", ["halberd", "spear"])
def test_a_polearm_keeps_its_distance(weapon):
    game = Game(hero(weapon=weapon, at=[0, 0]), orc(at=[1, 0])).do(
        "initiative Hero 6 Orc 1", "auto"
    )
    assert (distance(game["Hero"]["at"], (1, 0)), len(game.events(Attacked))) == (2, 1)


def test_a_long_weapon_keeps_its_distance_in_plus():
    game = Game(knight(at=[0, 0]), hound(at=[1, 0]), top=PLUS)
    game.do("initiative Knight 11 Hound 3", "auto")
    assert distance(game["Knight"]["at"], (1, 0)) == 2


def test_an_archer_steps_aside_rather_than_shoot_through_a_friend():
    archer = hero(weapon="short_bow", loaded=True, at=[0, 0])
    game = Game(archer, hero(name="Pal", at=[1, 0]), orc(at=[8, 0]))
    game.do("initiative Hero =7 Pal 1 Orc 1", "auto")
    assert (game["Hero"]["at"] != [0, 0], len(game.events(Attacked))) == (True, 1)


def test_an_archer_takes_the_target_that_is_clear():
    archer = hero(weapon="short_bow", loaded=True, at=[0, 0], facing=0)
    game = Game(
        archer, hero(name="Pal", at=[1, 0]), orc(at=[8, 0], life=5), orc(name="Big", at=[0, 5])
    )
    game.do("initiative Hero 6 Pal 1 Orc 1 Big 1", "auto")
    assert (game["Hero"]["at"], game.last(Attacked).target) == ([0, 0], "Big")


def test_the_second_in_a_passage_queues_behind_the_first():
    fighters = hero(at=[0, 0]), hero(name="Pal", at=[3, 0]), orc(at=[4, 0])
    game = Game(*fighters, top={"map": {"rows": "......"}})
    assert game.do("initiative Hero =7 Pal 1 Orc 1", "auto")["Hero"]["at"] == [2, 0]


def test_a_healer_walks_to_the_dying():
    healer = hero(at=[0, 0], potions=1)
    game = Game(healer, hero(name="Pal", at=[3, 0]), orc(at=[0, 9])).do("damage Pal 60")
    game.do("initiative Hero =13 Orc 1", "auto")
    assert (game["Hero"]["at"], game["Hero"]["stock"]["potions"]) == ([2, 0], 0)


def test_sides_that_cannot_meet_draw():
    game = Game(hero(at=[0, 0]), orc(at=[2, 0]), top={"map": {"rows": ".#."}})
    list(game.session.play_out())
    assert (game.state["round"], game.state["winner"]) == (200, None)


def check_places(fight):
    assert all(fight.board.is_open(f.pose.at) for f in fight.fighters.values() if f.present)


@every_edition
@settings(max_examples=25)
@given(data=st.data())
def test_tactics_never_walk_into_a_wall_or_a_body_and_all_is_saved(edition, data):
    raw = {**data.draw(encounters(edition)), "map": data.draw(MAPS)}
    session = Session.begin(souboj.loads(json.dumps(raw)), seed=3)
    for _ in session.play_out():
        if session.fight.round > 12:
            break
    fight = session.history.start
    standing = [f.pose.at for f in fight.fighters.values()]
    assert all(a != b for a, b in combinations(standing, 2))
    for event in session.history.events():
        if isinstance(event, Walked) and not fight.fighters[event.who].tiny:
            others = [f for f in fight.fighters.values() if f.on_feet and not f.tiny]
            assert event.pose.at not in [f.pose.at for f in others]
            assert distance(fight.fighters[event.who].pose.at, event.pose.at) <= event.meters
        fight = event.apply(fight)
        check_places(fight)
    stored = [codec.dumps((r.command, r.events)) for r in session.history.records]
    start = codec.loads(codec.dumps(session.history.start))
    assert History(start, (Record(*codec.loads(text)) for text in stored)).fight == session.fight


@every_edition
@settings(max_examples=15)
@given(data=st.data())
def test_random_play_on_a_map(edition, data):
    raw = {**data.draw(encounters(edition)), "map": {"width": 6, "height": 5}}
    session = Session.begin(souboj.loads(json.dumps(raw)), seed=3, lang="cs")
    chooser = random.Random(data.draw(st.integers(0, 2**32)))
    for _ in range(40):
        before = session.fight
        at = "{},{}".format(*chooser.choice(list(before.board.marks)))
        text = chooser.choice([f"walk {at}", f"!step {at} face 2", f"paint wall {at}", "auto"])
        command = chooser.choice(legal(session.edition, before))
        assert session.language.parse(session.spell(command), before) == command
        try:
            record = session.submit(session.language.parse(text, before))
        except souboj.SoubojError:
            record = session.submit(command)
        session.tell(record)
        assert apply(before, record.events) == session.fight
        check_places(session.fight)


def test_a_forecast_keeps_only_the_opening_distance_and_says_so():
    bow = {"weapon": "short_bow", "life": 20}
    on_map = encounter(hero(**bow, at=[0, 0]), orc(life=20, at=[4, 0]), top=WALLED)
    on_line = encounter(hero(**bow), orc(life=20), top={"distance": 4})
    mid_fight = [Session.begin(start, seed=1).fight for start in (on_map, on_line)]
    for starts in ((on_map, on_line), mid_fight):
        mapped, plain = (simulate(start, Settings(n=300, seed=1)) for start in starts)
        assert (mapped.wins, mapped.rounds, mapped.fallback) == (plain.wins, plain.rounds, None)
        assert ("sides 4 m apart" in str(mapped.caveat), plain.caveat) == (True, None)
