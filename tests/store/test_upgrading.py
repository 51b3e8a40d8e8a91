"""A group that has played with version 0.1.0 starts today's table, on its data or its backups.

That version made all of format1/evening, `known.json` included. Never make those files again.
"""

import gzip
import json
import re
from contextlib import closing

import pytest

from souboj.store.database import FILE_NAME, Database
from souboj.store.entries import Entries
from tests.helpers import ROOT
from tests.store.test_frozen_fights import assert_same
from tests.table.backups import library_backup
from tests.web.serving import Server

EVENING = ROOT / "tests" / "store" / "format1" / "evening"


def unzipped(name):
    return gzip.decompress((EVENING / f"{name}.gz").read_bytes())


KNOWN = json.loads(unzipped("known.json"))


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    servers = []

    def started(door):
        if door == "database":
            (tmp_path / FILE_NAME).write_bytes(unzipped(FILE_NAME))
        servers.append(server := Server(tmp_path))
        server.gm.cookies.set("souboj_lang", "cs")
        for name in ("library", "fight") if door == "backups" else ():
            server.gm.post("/backup", files={"file": unzipped(f"{name}.souboj.json")})
        return server

    yield started
    for server in servers:
        server.kill()
        assert server.faults == ""


def next_fight(server, party):
    """The party's fighters, in a fight that has just begun."""
    server.gm.post(f"/encounters/{party}-plan/start")
    state = server.gm.get("/api/fights/open").json()
    assert state["version"] == 0
    return {name: f for name, f in state["fighters"].items() if f["side"] == "družina"}


def outdated(server, number):
    """Those of whom the summary says that they have changed since the fight began."""
    page = server.gm.get(f"/fights/{number}/summary").text
    return set(re.findall(r'name="overwritten" value="(.*?)"', page))


@pytest.mark.parametrize("door", ["database", "backups"])
def test_each_party_goes_into_its_next_fight_as_it_would_have(start, door):
    server = start(door)
    for party, fighters in KNOWN["next"].items():
        assert server.gm.get(f"/parties/{party}/camp").status_code == 200
        found = next_fight(server, party)
        if "Pes" in found:  # its full life is rolled
            found["Pes"]["max_life"] = fighters["Pes"]["max_life"]
        assert_same(fighters, found)
    with closing(Database(server.folder)) as database:
        entries = Entries(database)
        assert entries.find("classic-griffin") is None
        assert entries.get("classic-troll").data["size"] == "C"


def test_the_fights_links_and_claims_are_as_they_were_left(start):
    server = start("database")
    assert [server.told["gm_token"], server.told["player_token"]] == KNOWN["tokens"]
    assert "before-upgrade" in server.gm.get("/").text
    for number, known in KNOWN["fights"].items():
        assert_same(known["state"], server.gm.get(f"/api/fights/{number}").json())
        assert server.gm.get(f"/fights/{number}").status_code == 200
    api, anna, petr = "/api/fights/open", server.player("anna"), server.player("petr")
    assert_same(KNOWN["fights"]["5"]["public"], anna.get(api).json())
    assert anna.post(f"{api}/claims", json={"name": "Bára"}).status_code == 403
    assert anna.post(f"{api}/commands", json={"text": "3"}).status_code == 403
    assert petr.post(f"{api}/commands", json={"text": "3"}).json()["questions"] == []


@pytest.mark.parametrize(("door", "number"), [("database", 5), ("backups", 1)])
def test_a_fight_that_was_not_yet_carried_over_adds_to_the_wounds(start, door, number):
    server = start(door)
    assert outdated(server, number) == set()
    server.gm.post(f"/fights/{number}/carry")
    found = next_fight(server, "Poutníci")
    assert (found["Mu"]["life"], found["Mu"]["stock"]["arrow"]) == (34 - 10 - 5, 11)
    assert (found["Bára"]["stock"], found["Kuba"]["status"]) == ({"mana": 3}, "dead")


def test_an_older_fight_overwrites_nothing_unasked(start):
    server = start("database")
    assert outdated(server, 3) == {"knight", "archer"}
    server.gm.post("/fights/4/carry")
    server.gm.post("/fights/3/carry")
    found = next_fight(server, "Rytíři")
    assert (found["Rytíř"]["wounds"], found["Lučištník"]["ammunition"]) == (7 + 2, 4)

    server.gm.post("/parties/Poutníci/camp", data={"deed": "recover"})
    assert {"mu", "bara", "ota"} <= outdated(server, 5)


def test_a_companion_whose_life_is_rolled_loses_none_of_it(start):
    server = start("nothing")
    dog = {"name": "Pes", "viability": "2", "defense_number": 3}
    party = {"name": "My", "members": ["dog"], "carried": {"dog": {"current_life": 16}}}
    plan = {"name": "Boj", "party": "us", "enemies": [{"id": "wolf"}]}
    entries = [("creature", dog, "dog"), ("party", party, "us"), ("encounter", plan, "us-plan")]
    entries.append(("creature", dog | {"name": "Vlk"}, "wolf"))
    server.gm.post("/backup", files={"file": library_backup(*entries)})
    assert next_fight(server, "us")["Pes"]["life"] == 16
