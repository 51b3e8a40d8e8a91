"""What a player may not know is in no byte sent to the player."""

import html
import re
import sqlite3
from contextlib import closing

import pytest

from tests import lore
from tests.helpers import PLUS, beast, hero, hound, knight, orc


def sent_to(server, seat="one"):
    player = server.player(seat)
    answers = [player.get(address) for address in (server.api, "/play", "/play/table", "/play/tv")]
    assert {answer.status_code for answer in answers} == {200}
    return html.unescape(" ".join(answer.text for answer in answers))


@pytest.mark.parametrize(
    ("ours", "theirs", "top", "rules"),
    [(hero, beast, None, {}), (hero, orc, None, {"system": "basic"}), (knight, hound, PLUS, {})],
)
@pytest.mark.parametrize("disguise", [{"hidden": True}, {"alias": "Shadow"}])
def test_a_true_name_never_arrives(serve, ours, theirs, top, rules, disguise):
    secret = theirs(name="Zorblax", side="Zorblaxes", count=2, **disguise)
    server = serve(ours(), secret, top=top, **rules)
    for command in ["initiative", *["auto"] * 6, "add Zorblax", "damage Zorblax 1 500", "undo"]:
        server.send(command)
        assert "zorblax" not in sent_to(server).lower()
    assert ("Shadow 2" in sent_to(server)) == ("alias" in disguise)


def test_an_error_does_not_tell_a_hidden_name_from_a_wrong_one(serve):
    server = serve(hero(), orc(name="Zorblax", hidden=True))
    player = server.player()
    player.post(f"{server.api}/claims", json={"name": "Hero"})
    texts = ["declare Zorblax melee", "declare Zorblux melee", "declare Nobody melee"]
    assert len({server.send(text, player).text for text in texts}) == 1


def test_a_hidden_attacker_is_someone(serve):
    server = serve(hero(), orc(name="Zorblax", hidden=True))
    server.do("initiative Hero 1 Zorblax 5", "attack Zorblax Hero 5 vs 2")
    assert "Someone attacks" in sent_to(server)
    assert "55/60" in sent_to(server)


@pytest.mark.parametrize(
    ("shown", "seen", "unseen"),
    [("exact", "777/987", "hurt"), ("word", "hurt", "777"), ("nothing", "Orc", "hurt")],
)
def test_health_is_exact_a_word_or_nothing(serve, shown, seen, unseen):
    server = serve(hero(), orc(life=987))
    server.do(f"set orcs shown_health {shown}", "damage Orc 210")
    sent = sent_to(server).split("data-revision")[0] + sent_to(server).split("<main>")[-1]
    assert (seen in sent, unseen in sent) == (True, False)


def test_a_monsters_numbers_stay_behind_until_revealed(serve):
    server = serve(hero(), beast(defense_number=37))
    server.do("initiative Hero 5 Beast 1", "attack Hero Beast 3 vs 2")
    assert "defense number 37" not in sent_to(server)
    assert "defense_number" not in server.player().get(server.api).json()["fighters"]["Beast"]
    server.do("set Beast shown_defense yes")
    assert server.player().get(server.api).json()["fighters"]["Beast"]["defense_number"] == 37


def test_a_secret_effect_and_its_end_stay_private(serve):
    server = serve(hero(), orc())
    commands = [
        "initiative Hero 5 Orc 1",
        "effect Hero doom 1 attack -2 secret",
        "attack Orc",
        "end",
    ]
    for command in commands:
        server.do(command)
        assert "doom" not in sent_to(server)
    assert "doom" in server.gm.get("/fights/1").text


def test_a_player_is_not_told_where_the_data_is(serve):
    server = serve(hero(), orc())
    with closing(sqlite3.connect(server.folder / "souboj.sqlite3")) as meddler:
        meddler.execute("DROP TABLE records")
    answers = [client.get(server.api) for client in (server.gm, server.player())]
    assert [(a.status_code, "sqlite3" in a.text) for a in answers] == [(507, True), (507, False)]


@pytest.mark.parametrize(
    ("disguise", "known"),
    [({}, "Zorblax"), ({"alias": "Shadow"}, "Shadow"), ({"hidden": True}, "Someone")],
)
@pytest.mark.parametrize("attack", ["attack Zorblax Hero", "auto"])
def test_one_who_must_defend_is_told_who_attacks(serve, disguise, known, attack):
    server = serve(hero(), orc(name="Zorblax", **disguise))
    server.do("initiative Hero 1 Zorblax 5")
    server.player().post(f"{server.api}/claims", json={"name": "Hero"})
    server.do(attack)
    assert f"Attacking: {known}<" in sent_to(server)
    assert ("Zorblax" in sent_to(server)) == (not disguise)


def test_the_fallen_have_no_word_for_their_health(serve):
    server = serve(hero(), orc(life=10))
    server.do("damage Orc 1")
    assert server.player().get(server.api).json()["fighters"]["Orc"]["health"] == "hurt"
    server.do("damage Orc 50")
    assert "health" not in server.player().get(server.api).json()["fighters"]["Orc"]


@pytest.mark.parametrize("disguise", ["hidden yes", "alias Shadow"])
def test_a_disguise_outlasts_removal_renaming_and_copying(serve, disguise):
    server = serve(hero(), orc(name="Zorblax", count=2))
    server.do(
        "initiative Hero 1 Zorblax 5", "attack Hero", "attack Hero", f"set Zorblax {disguise}"
    )
    for command in (
        "add Zorblax",
        "set Zorblax 2 name Zorblaxina",
        "remove Zorblax 1",
        "remove Zorblax 3",
        "add 2 Zorblax",
        "undo",
        "undo",
    ):
        server.do(command)
        assert "zorblax" not in sent_to(server).lower(), command


def test_reinforcements_arrive_hidden_or_under_an_alias(table):
    server, gm = table(hero(), orc())
    gm.press("p", "2 goblins").fill("#add", hidden=True).press("Enter")
    gm.press("p", "troll").fill("#add", alias="Boulder").press("Enter")
    server.do('add skeleton alias "Old Rattle"', "přidat rat skrytý")
    assert len(server.state["fighters"]) == 7
    known = server.player().get(server.api).json()["fighters"]
    assert list(known) == ["Hero", "Orc", "Boulder", "Old Rattle"]
    assert not any(name in sent_to(server) for name in ("Goblin", "Troll", "Skeleton"))


@pytest.mark.parametrize("disguise", [{"hidden": True}, {"alias": "Shadow"}, {}])
def test_the_partys_working_tells_nothing_of_a_disguised_enemy(serve, disguise):
    server = serve(hero(profession="ranger"), beast(kind="animal", size="D", **disguise))
    server.do("initiative Hero 5 Beast 1", "attack Hero Beast 3 vs 2", "attack Beast Hero 3 vs 2")
    sent = sent_to(server)
    assert ("ranger against an animal" in sent, "size 2" in sent) == (not disguise, not disguise)
    assert "roll 3 + attack number 5" in sent


def test_an_alias_has_the_color_and_the_side_of_its_allies(serve):
    server = serve(hero(), orc(), beast(alias="Shadow"))
    server.do("map room")
    sides = {
        name: side
        for side, name in re.findall(r'token (side-\d)[^>]*data-name="(\w+)"', sent_to(server))
    }
    assert sides["Shadow"] == sides["Orc"] != sides["Hero"]
    assert server.player().get(server.api).json()["fighters"]["Shadow"]["side"] == "orcs"


DORMANT = [
    {"name": "Zorblax breath", "uses": 3, "time": 9, "damage": "1k6"},
    {"name": "Zorblax hide", "when": "always", "defense": 2, "protection": 1, "initiative": 1},
    {"name": "Zorblax skill", "when": "always", "attack": 2},
    {"name": "Zorblax stance", "when": "declared", "attack": 1},
    {"name": "Zorblax luck", "when": "wounded", "chance": 1, "damage": "1"},
    {"name": "Zorblax blow", "when": "hits", "roll_at_least": 99, "multiply": 2},
    {"name": "Zorblax end", "when": "falls", "damage": "1"},
]


@pytest.mark.parametrize("layout", [(), ("map room",)])
@pytest.mark.parametrize(("ours", "theirs", "top"), [(hero, beast, {}), (knight, hound, PLUS)])
def test_notes_never_arrive_and_an_enemys_ability_not_before_it_acts(
    serve, ours, theirs, top, layout
):
    one = ours(name="Ours", notes="Zorblax has cursed him.", unsettled="Zorblax bites.")
    other = theirs(name="Foe", abilities=DORMANT, notes="Serves Zorblax.", shown_defense=True)
    granted = {"name": "Zorblax gift", "when": "always", "attack": 1}
    doom = {"name": "Zorblax doom", "attack": -1, "each_round": {"damage": "1"}}
    server = serve(one, other, top={**top, "abilities": [granted], "conditions": [doom]})
    server.player().post(f"{server.api}/claims", json={"name": "Ours"})
    for command in (
        *layout,
        "set Ours dice rolled",
        "grant Foe Zorblax gift",
        "use Foe Zorblax stance",
        "effect Ours Zorblax doom 2 secret",
        "initiative Foe =30 Ours =1",
        "use Foe Zorblax breath Ours",
        "!attack Foe Ours 5 vs 3 none",
        "!attack Foe Ours =15 vs 3 none",
        "!attack Ours Foe 9 vs 2 none luck 50",
        "set Foe notes Zorblax is near",
        "set Foe unsettled Zorblax stings",
        "revoke Foe Zorblax skill",
        "add Foe",
        "end",
        "end",
    ):
        server.do(command)
        assert "zorblax" not in sent_to(server).lower(), command
    assert "uses" not in server.player().get(server.api).json()["fighters"]["Foe"]
    assert "Zorblax is near" in server.gm.get("/fights/1/table?selected=Foe").text

    server.do("!use Foe Zorblax breath Ours roll 1")
    assert re.findall(r"Zorblax \w+", sent_to(server)) == ["Zorblax breath"] * 3


def test_a_player_declares_only_an_own_stance_and_learns_of_no_other_ability(serve):
    server = serve(hero(abilities=["fury", "web"]), beast(abilities=["venom"]), top=lore.CLASSIC)
    player = server.player()
    player.post(f"{server.api}/claims", json={"name": "Hero"})
    refused = ["use Hero venom", "use Hero vennom", "use Hero venom Beast", "use Beast fury"]
    refused += ["!use Hero fury", "declare Hero venom", "grant Hero venom", "revoke Hero web"]
    answers = {(a.status_code, a.text) for a in (server.send(text, player) for text in refused)}
    assert [status for status, _ in answers] == [403]
    assert server.send("declare Hero fury", player).status_code == 200
    assert server["Hero"]["uses"] == {"fury": 1, "web": 2}
