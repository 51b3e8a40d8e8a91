"""Backing up and restoring, as the game master meets them."""

import json
import random
import re

import pytest

from tests.helpers import ROOT, hero, orc
from tests.table.backups import library_backup, signed
from tests.web.serving import Server

STORED = ROOT / "tests" / "store" / "format1"


@pytest.fixture
def server(serve):
    server = serve(hero(), orc(), top={"name": "Ambush"})
    server.gm.post("/welcome", data={"edition": "classic", "preset": "default"})
    server.do("damage Orc 7")
    return server


def choose(gm, data, field="[type=file][accept='.json']"):
    file = {"name": "backup.souboj.json", "mimeType": "application/json", "buffer": data}
    with gm.page.expect_navigation():
        gm.page.locator(field).first.set_input_files(file)
    return gm.settle()


def library_of(server):
    content = server.gm.get("/library/export").json()["content"]
    return {row["data"]["name"]: row["data"] for row in content["entries"]}, content["rules"]


def test_one_file_moves_everything_and_a_second_time_doubles_nothing(server, serve, open_tab):
    file, new = server.gm.get("/library/export").content, serve()
    gm = choose(open_tab(new.told["url"]), file)
    assert (new.gm.get("/api/fights/1").json(), library_of(new)) == (
        server.state,
        library_of(server),
    )
    gm.sees("The backup is restored").sees("Fights: Ambush", "#added")
    choose(gm, file).sees("Nothing new", "#added").follow("Open the fight", "link").sees("53")
    assert new.gm.get("/api/fights/2").status_code == 404


def test_it_asks_before_it_replaces_and_reports_afterwards(server, open_tab):
    troll = ("creature", {"name": "Troll", "life": 5, "size": "D"}, "classic-troll")
    file = library_backup(troll, rules={"mortal_wounds": False})
    server.gm.post("/entries/classic-troll", data={"name": "Troll", "life": 77})
    before = library_of(server)
    gm = choose(open_tab(f"{server.root}/?token={server.told['gm_token']}"), file)
    assert library_of(server) == before
    gm.sees("mortal wounds", "#replaced").sees("Troll: yours stays as “Troll (B)”", "#replaced")
    choose(gm.follow("Leave everything as it is", "link"), file)
    assert library_of(server) == before

    gm.follow("Restore and replace").sees("What it has replaced")
    entries, rules = library_of(server)
    assert (entries["Troll"]["life"], entries["Troll (B)"]["life"]) == (5, 77)
    assert rules["classic"] == {"mortal_wounds": False}


def test_a_deleted_fight_comes_back_without_the_old_library(server, open_tab):
    file = server.gm.get("/library/export").content
    server.gm.post("/fights/1/delete")
    server.gm.post("/entries/classic-troll", data={"name": "Troll", "life": 77})
    before = library_of(server)
    gm = choose(open_tab(f"{server.root}/?token={server.told['gm_token']}"), file)
    gm.follow("Restore only the fights").follow("Open the fight", "link").sees("53", "#order")
    assert library_of(server) == before


def test_what_is_edited_after_the_question_is_asked_about_too(server):
    file = server.gm.get("/library/export").content
    server.gm.post("/entries/classic-troll", data={"name": "Troll", "life": 77})
    question = server.gm.post("/backup", files={"file": file}).headers["location"]
    server.gm.post("/entries/classic-ogre", data={"name": "Ogre", "life": 88})
    server.gm.post(question)
    assert library_of(server)[0]["Ogre"]["life"] == 88
    assert "Ogre (B)" in server.gm.get(question).text


def test_a_backup_dropped_on_the_library_is_opened_as_a_backup(server, open_tab):
    file = library_backup(("character", {"name": "Bára", "life": 9}, "bara"))
    gm = open_tab(f"{server.root}/library?token={server.told['gm_token']}").click("Paste or import")
    choose(gm, file, "#import [type=file]").sees("To the library: Bára", "#added")
    assert "Bára" not in library_of(server)[0]
    gm.follow("Restore")
    assert library_of(server)[0]["Bára"]["life"] == 9


def test_a_backup_dropped_on_a_fight_is_called_one(server):
    file = server.gm.get("/fights/1/export").content
    address = "/import/preview?into=fight&edition=classic&fight=1"
    assert "This is a backup" in server.gm.post(address, files={"file": ("a.json", file)}).text


def places(value):
    keys = range(len(value)) if isinstance(value, list) else value
    for key in keys if isinstance(value, list | dict) else ():
        yield value, key
        yield from places(value[key])


def mangled(text, chance):
    """One value is dropped or made another, and the checksum is made to fit."""
    file = json.loads(text)
    spots = list(places(file["content"]))
    (holder, key), (other, other_key) = chance.choice(spots), chance.choice(spots)
    swapped = json.loads(json.dumps(other[other_key]))
    holder[key] = chance.choice([None, -1, 10**30, 1.5, "x", "", [], {}, True, swapped, swapped])
    if chance.random() < 0.2:
        del holder[key]
    return signed(file)


def addresses_in(server):
    yield from ("/", "/library", "/encounters/new")
    sections = {"party": "parties", "encounter": "encounters"}
    for row in server.gm.get("/library/export").json()["content"]["entries"][:8]:
        yield f"/{sections.get(row['kind'], 'entries')}/{row['id']}"
        yield f"/entries/{row['id']}/export"


def pages_of_the_only_fight(server):
    (address,) = set(re.findall(r'href="(/fights/\d+)"', server.gm.get("/").text))
    yield from (server.gm.get(address + page) for page in ("", "/summary", "/export"))
    yield server.player().get("/play")
    for text in ("auto", "undo", "undo"):
        yield server.send(text)
        yield server.gm.get(address)
    server.gm.post(f"{address}/delete")


@pytest.mark.parametrize("tries", [10, pytest.param(400, marks=pytest.mark.slow)])
def test_no_backup_with_a_fresh_checksum_breaks_a_page(serve, tries):
    server, chance, statuses = serve(), random.Random(tries), set()
    server.gm.post("/backup", files={"file": (STORED / "library.souboj.json").read_bytes()})
    for path in sorted(STORED.glob("*.souboj.json")):
        for _ in range(tries):
            answer = server.gm.post("/backup", files={"file": mangled(path.read_bytes(), chance)})
            statuses.add(answer.status_code)
            if answer.status_code == 303:
                server.gm.post(answer.headers["location"])
                pages = map(server.gm.get, addresses_in(server))
                for page in pages_of_the_only_fight(server) if "fight" in path.name else pages:
                    statuses.add(page.status_code)
    assert {200, 303, 422} <= statuses
    assert 500 not in statuses


class Watched(Server):
    """Fails if the fighter Probe is worked on in the thread that answers everyone."""

    program = (
        "-c",
        """
import threading
from souboj.language import writing
write_value = writing.write_value
def watched(value, *kind):
    assert value != "Probe" or threading.current_thread() is not threading.main_thread()
    return write_value(value, *kind)
writing.write_value = watched
import souboj.__main__
""",
    )


def test_restoring_and_importing_leave_the_table_free_to_answer(tmp_path):
    server = Watched(tmp_path)
    try:
        file = library_backup(("creature", {"name": "Probe", "life": 9}, "probe"))
        assert server.gm.post("/backup", files={"file": file}).status_code == 303
        server.gm.post("/entries/probe/delete")
        rows = {"file": ("a.csv", "jméno;životy\nProbe;5\n".encode())}
        assert server.gm.post("/import?into=library&edition=classic", files=rows).status_code == 200
        assert library_of(server)[0]["Probe"]["life"] == 5
    finally:
        server.kill()
