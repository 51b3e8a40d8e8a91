"""The map in a file, and the game master's tools for it."""

import json
import tomllib

import pytest

import souboj
from souboj.core.commands import PlayTurn
from souboj.core.hexmap.geometry import distance
from souboj.core.history import History, Record
from souboj.editions.registry import EDITIONS
from souboj.formats.encounter import from_data, to_data
from souboj.formats.export import as_it_stands
from souboj.formats.inclusion import read_file
from souboj.store import codec
from souboj.table.tokens import initials
from tests.helpers import ROOT, Game, encounter, hero, orc

ROWS = """
# # # # #
 . . 2 . #
# . . .
"""
DRAWN = {"map": {"rows": ROWS}}


def places(game):
    return {name: tuple(fighter["at"]) for name, fighter in game.state["fighters"].items()}


def test_rows_are_staggered_and_end_in_wall():
    board = encounter(hero(), top=DRAWN).board
    assert board.rows == ("#####", "..2.#", "#...#")
    assert (board.cover((2, 1)), board.is_wall((-1, 2)), board.is_open((0, 2))) == (2, True, True)
    assert not board.is_open((-1, 1))


def test_czech_keys():
    text = """
        mapa = { předloha = "chodba", šířka = 30 }
        bojovníci = [{ jméno = "A", pole = [2, 2], natočení = 4 }]
    """
    session = souboj.Session(souboj.loads(text))
    state = session.state()
    assert state["map"]["rows"] == ["#" * 30, *["." * 30] * 3, "#" * 30]
    assert (state["fighters"]["A"]["at"], state["fighters"]["A"]["facing"]) == ([2, 2], 4)


@pytest.mark.parametrize(
    ("top", "keys", "reason"),
    [
        ({"map": "rooom"}, {}, "Did you mean “room”?"),
        ({"map": {"widht": 9}}, {}, "Did you mean “width”?"),
        ({"map": {"width": 101}}, {}, "the nearest allowed is 100"),
        ({"map": {"rows": "..\n.x"}}, {}, "map, rows, line 2: “x” is no mark"),
        ({"map": {"rows": ["." * 101]}}, {}, "from 1 to 100 hexes"),
        ({"map": {"rows": []}}, {}, "from 1 to 100 hexes"),
        ({"map": {"rows": [[".."]]}}, {}, "A text belongs here"),
        ({"map": {"rows": "..", "width": 9}}, {}, "takes no width"),
        ({"map": ["..", ".."]}, {}, "A table of keys and values"),
        (DRAWN, {"at": [0, 0]}, "fighter Hero, at: 0,0 is a wall; the nearest open hex is 0,1"),
        (DRAWN, {"at": [9, 1]}, "9,1 is off the map; the nearest open hex is 3,1"),
    ],
)
def test_a_bad_map_is_refused_with_its_place(top, keys, reason):
    with pytest.raises(souboj.SoubojError) as refusal:
        encounter(hero(**keys), top=top)
    assert reason in souboj.explain(refusal.value, "en")


def test_a_map_too_small_for_everyone_is_refused():
    with pytest.raises(souboj.SoubojError, match="no free hex left for Orc 7"):
        Game(hero(), orc(count=7), top=DRAWN)


def test_places_alone_make_a_map_unless_it_is_switched_off():
    assert places(Game(hero(at=[-3, 2]), orc(at=[20, -9]))) == {"Hero": (-3, 2), "Orc": (20, -9)}
    plain = encounter(hero(at=[0, 0]), top={"map": False})
    assert (plain.board, len(plain.warnings)) == (None, 1)
    assert "map" not in Game(hero(), orc()).state


def test_copies_stand_around_their_hex_but_never_on_anothers():
    game = Game(hero(at=[-5, 0]), orc(count=6, at=[0, 0]), orc(name="Chief", at=[1, 0]))
    found = places(game)
    assert (found["Orc 1"], found["Chief"], len(set(found.values()))) == ((0, 0), (1, 0), 8)
    assert max(distance((0, 0), found[f"Orc {n}"]) for n in range(1, 7)) <= 2
    assert (game["Hero"]["facing"], game["Orc 1"]["facing"]) == (0, 3)


def test_two_on_one_hex_get_a_warning():
    assert "the later stand beside it" in str(*encounter(hero(at=[0, 0]), orc(at=[0, 0])).warnings)


def test_the_unplaced_keep_the_opening_distance():
    found = places(Game(hero(count=3), orc(count=5), top={"map": "field", "distance": 9}))
    heroes, orcs = list(found.values())[:3], list(found.values())[3:]
    assert min(distance(a, b) for a in heroes for b in orcs) == 9


@pytest.mark.parametrize("top", [DRAWN, {"map": "clearing"}, {"map": "none"}, {}])
def test_an_encounter_is_written_back_with_its_map(top):
    read = encounter(hero(at=[1, 1] if top == DRAWN else [3, 7], facing=2), orc(), top=top)
    assert from_data(json.loads(json.dumps(to_data(read)))) == read


def test_importing_keeps_the_map(tmp_path):
    path = tmp_path / "raid.json"
    path.write_text(json.dumps({**DRAWN, "fighters": [hero(at=[1, 1])]}))
    assert read_file(path).encounter().board.rows == ("#####", "..2.#", "#...#")


def test_pulled_fighters_come_onto_this_files_map_without_their_old_hexes(tmp_path):
    (tmp_path / "old.json").write_text(
        json.dumps({"fighters": [hero(at=[40, 40]), orc(at=[41, 40])]})
    )
    pulled = [
        {"from": "old.json", "name": "Hero", "at": [1, 1]},
        {"from": "old.json", "name": "Orc"},
    ]
    (tmp_path / "new.json").write_text(json.dumps({**DRAWN, "fighters": pulled}))
    read = souboj.load(tmp_path / "new.json")
    assert (read.board.rows[1], [p.at for p in read.profiles]) == ("..2.#", [(1, 1), None])


def test_a_fight_saved_before_there_were_maps_opens_without_one():
    stored = (ROOT / "tests" / "map" / "saved_without_map.jsonl").read_text(encoding="utf-8")
    start, *records = map(codec.loads, stored.splitlines())
    history = History(start, (Record(*record) for record in records))
    history.do(EDITIONS["classic"].rules, PlayTurn())
    hero_, orc_ = history.before(3).fighters.values()
    assert (history.fight.board, hero_.profile.at, hero_.pose, hero_.place) == (
        None,
        (0, 0),
        None,
        1,
    )
    assert orc_.life == 60 - ((5 + 5) - (2 + 3 - 3))


def test_a_fight_is_exported_as_it_stands():
    game = Game(hero(), orc(count=2)).do("map room", "paint cover 3,3", "place Orc 2 4,4 face 1")
    again = souboj.Session(from_data(to_data(as_it_stands(game.session.fight))), lang="en")
    assert again.state() == {**game.state, "version": 0}


def test_a_map_can_come_and_go_in_mid_fight_and_all_is_undone():
    game = Game(hero(), orc(), top={"distance": 6}).do("initiative Hero 6 Orc 1")
    game.refuses("step Hero 1,0", "has no map").refuses("paint wall 1,1", "has no map")
    game.refuses("attack Hero Orc via 1,0", "has no map").refuses("map none", "has no map")
    before = game.session.fight
    assert distance(*places(game.do("map room")).values()) == 6
    game.refuses("set Hero distance 3", "place").refuses("place Hero", "Name a hex")
    game.do(
        "place Hero 1,1", "place Orc 4,1", "paint wall 2,1", "add Orc", "remove Orc 2", "map none"
    )
    assert "map" not in game.state
    assert [row["gap"] for row in game.session.status_rows()] == [3, 3]
    assert game.do(*["undo"] * 7).session.fight == before


def test_a_wall_spares_those_who_stand_there():
    game = Game(hero(at=[1, 1]), top=DRAWN).refuses("paint wall 1,1", "changes nothing")
    assert game.do("paint wall 0,1 1,1 2,1").state["map"]["rows"][1] == "#.#.#"
    game.refuses("paint wall 9,9", "off the map").refuses("paint wall 3", "is not a hex")


def test_reinforcements_join_their_side_and_the_fled_come_back_to_a_free_hex():
    game = Game(hero(at=[0, 0]), orc(at=[6, 0])).do("add Orc")
    assert distance(places(game)["Orc 2"], (6, 0)) == 1
    game.do("set Hero fled yes", "paint wall 0,0", "set Hero fled no")
    assert distance(places(game)["Hero"], (0, 0)) == 1


def test_a_hex_is_never_read_as_part_of_a_name():
    game = Game(hero(at=[9, 0]), orc(count=10, at=[9, 9]))
    assert places(game.do("place Orc 1 1,0", "place orc2 1,-1"))["Orc 1"] == (1, 0)
    assert places(game)["Orc 2"] == (1, -1)
    assert places(game.do("postav Orc 10 2,−1 čelem 3"))["Orc 10"] == (2, -1)


def test_initials_tell_fighters_apart():
    names = ["Mu", "Mirek", "Milan", "Skřet 1", "Skřet 12", "Stráž 1", "Pan z Lipé", "7", "!"]
    labels = initials(names)
    assert (labels["Mu"], labels["Skřet 12"], labels["Pan z Lipé"]) == ("Mu", "S12", "Pz")
    assert len(set(labels.values())) == len(names)


def test_the_page_of_the_manual_runs():
    text = (ROOT / "docs" / "map.md").read_text(encoding="utf-8")
    file, commands = (text.split(f"```{kind}\n")[1].split("```")[0] for kind in ("toml", "console"))
    session = souboj.Session(from_data(tomllib.loads(file)), seed=1, lang="en")
    for block in commands.split("> ")[1:]:
        command, *shown = block.splitlines()
        assert set(shown) <= set(session.do(command))
