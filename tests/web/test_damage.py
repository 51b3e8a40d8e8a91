"""Whatever happens to the saved data costs as little as it can, and the game master is told."""

import json
import os
import pty
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from souboj.store.database import FILE_NAME
from tests.cli.test_commands import souboj
from tests.helpers import ROOT, hero, orc
from tests.web.serving import Server

FORD = ROOT / "examples" / "ford.toml"
LOG = f"{FILE_NAME}-wal"


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def commands_in_a_copy_of(folder):
    """Of the main file alone, as a person copies it."""
    copy = shutil.copy(folder / FILE_NAME, folder.parent / "copy.sqlite3")
    try:
        return sql(copy, "SELECT count(*) FROM records")[0][0]
    except sqlite3.DatabaseError:
        return None


def eventually(is_so):
    return any(is_so() or time.sleep(0.05) for _ in range(400))


def killed_in_mid_evening(folder):
    """Leaves the last commands in the log alone."""
    play = [sys.executable, "-m", "souboj", "play", FORD, "--json", "--data", folder]
    with subprocess.Popen(play, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"modifier Mu attack 1\n" * 30)
        process.stdin.flush()
        assert all(json.loads(process.stdout.readline())["ok"] for _ in range(30))
        process.kill()


@pytest.mark.parametrize("sent", [signal.SIGHUP, signal.SIGTERM])
def test_a_closed_window_leaves_one_whole_file_and_a_dated_copy(serve, sent):
    server = serve(hero(), orc())
    server.do("damage Orc 1", "damage Orc 2")
    server.process.send_signal(sent)
    server.process.wait(20)
    assert [path.name for path in server.folder.glob("souboj.*")] == [FILE_NAME]
    assert commands_in_a_copy_of(server.folder) == 2
    assert sql(max(server.folder.glob("copies/*")), "SELECT count(*) FROM records") == [(2,)]


def test_a_closed_terminal_leaves_one_whole_file(tmp_path):
    play = [sys.executable, "-m", "souboj", "play", FORD, "--json", "--data", tmp_path / "data"]
    with subprocess.Popen(play, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"damage Mu 1\n")
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGHUP)
        process.wait(20)
    assert commands_in_a_copy_of(tmp_path / "data") == 1


def test_the_main_file_is_whole_in_any_pause_of_the_game(serve):
    server = serve(hero(), orc())
    server.do("damage Orc 1", "damage Orc 2")
    assert eventually(lambda: commands_in_a_copy_of(server.folder) == 2)


def test_a_good_copy_in_the_files_place_opens_beside_the_old_log(tmp_path):
    souboj("play", FORD, "--data", tmp_path, script=b"set Mu life 17\n")
    good = (tmp_path / FILE_NAME).read_bytes()
    souboj("play", FORD, "--data", tmp_path, script=b"initiative\n" + b"auto\n" * 9)
    killed_in_mid_evening(tmp_path)
    log = (tmp_path / LOG).read_bytes()
    (tmp_path / FILE_NAME).write_bytes(good)
    status, out, said = souboj(
        "play", FORD, "--data", tmp_path, "--resume", "--json", script=b"status\n"
    )
    assert (status, "left out" in said) == (0, True)
    assert json.loads(out)["fighters"]["Mu"]["life"] == 17
    assert [path.read_bytes() for path in tmp_path.glob(f"damaged-*/{LOG}")] == [log]


def test_an_emptied_file_is_damaged_and_its_log_is_kept(tmp_path):
    killed_in_mid_evening(tmp_path)
    log = (tmp_path / LOG).read_bytes()
    (tmp_path / FILE_NAME).write_bytes(b"")
    status, _, said = souboj("play", FORD, "--data", tmp_path)
    assert (status, "damaged" in said, (tmp_path / LOG).read_bytes()) == (2, True, log)


def test_a_kill_during_the_very_first_start_does_not_stop_the_next(tmp_path):
    begun = (
        "import os, sqlite3, sys; c = sqlite3.connect(sys.argv[1], isolation_level=None);"
        "c.executescript('PRAGMA cache_size = 1; BEGIN; CREATE TABLE t AS SELECT zeroblob(99999)');"
        "os._exit(0)"
    )
    path = tmp_path / FILE_NAME
    subprocess.run([sys.executable, "-c", begun, path], check=True)
    # The journal is real. The first start writes one empty page under it.
    sql(tmp_path / "empty", "PRAGMA journal_mode = WAL")
    shutil.copy(tmp_path / "empty", path)
    assert (tmp_path / f"{FILE_NAME}-journal").stat().st_size
    assert souboj("play", FORD, "--data", tmp_path, script=b"initiative\n")[0] == 0


@pytest.fixture
def in_a_window():
    """Starts the table as a launcher does, and answers what it asks. Gives what it has printed."""
    started = []

    def start(folder, answer):
        keyboard, terminal = pty.openpty()
        options = ["--no-browser", "--port", "0", "--lang", "en", "--data", folder]
        command = [sys.executable, "-m", "souboj", "table", *options]
        process = subprocess.Popen(command, stdin=terminal, stdout=subprocess.PIPE, text=True)
        started.append((process, keyboard, terminal))
        os.write(keyboard, answer)
        said = ""
        while "The table is at" not in said and (line := process.stdout.readline()):
            said += line
        return said

    yield start
    for process, *ends in started:
        process.kill()
        process.communicate()
        for end in ends:
            os.close(end)


@pytest.fixture
def ruined(serve):
    """A folder whose file was overwritten after an evening in which Orc was left with 53."""
    server = serve(hero(), orc())
    server.gm.post("/welcome", data={"edition": "classic"})
    server.do("damage Orc 7")
    server.process.send_signal(signal.SIGINT)
    server.process.wait(20)
    (server.folder / FILE_NAME).write_bytes(b"ruined" * 999)
    return server.folder


def test_enter_goes_on_from_the_latest_whole_copy(ruined, in_a_window, open_tab):
    (ruined / "copies").mkdir(exist_ok=True)
    (ruined / "copies" / "souboj-2999-01-01-000000.sqlite3").write_bytes(b"torn" * 999)
    said = in_a_window(ruined, b"\n")
    assert "Press Enter to go on from that copy" in said
    gm = open_tab(said.split()[-1]).sees("Anything later is missing", "#damage")
    assert "Anything later" not in gm.follow("I understand").text()
    gm.follow("Resume", "link").sees("53", "#order")
    assert [p.read_bytes() for p in ruined.glob(f"damaged-*/{FILE_NAME}")] == [b"ruined" * 999]


def test_any_other_answer_leaves_the_damaged_file_as_it_is(ruined, in_a_window):
    said = in_a_window(ruined, b"no\n")
    assert ("Press Enter" in said, "The table is at" in said) == (True, False)
    assert (ruined / FILE_NAME).read_bytes() == b"ruined" * 999
    status, _, said = souboj("table", "--no-browser", "--port", 0, "--data", ruined)
    assert (status, max(ruined.glob("copies/*")).name in said) == (2, True)


def test_with_no_copy_it_offers_to_start_afresh(tmp_path, in_a_window):
    (tmp_path / FILE_NAME).write_bytes(b"ruined" * 999)
    said = in_a_window(tmp_path, b"\n")
    assert ("start afresh" in said, "The table is at" in said) == (True, True)
    assert [p.read_bytes() for p in tmp_path.glob(f"damaged-*/{FILE_NAME}")] == [b"ruined" * 999]


@pytest.fixture
def evening(serve):
    """A library with an own weapon, and a fight begun from it."""
    server = serve()
    server.gm.post("/welcome", data={"edition": "classic", "preset": "book"})
    server.gm.post("/entries/new?kind=weapons", data={"name": "Sting", "like": "dagger"})
    path = server.folder / FILE_NAME
    (key,) = sql(path, "SELECT id FROM library WHERE kind = 'encounter'")[0]
    server.gm.post(f"/encounters/{key}/start")
    server.do("damage Radovan 1")
    return server, path


def keeps_working(server):
    pages = ("/", "/library", "/library/export", "/rules", "/share", "/encounters/new")
    return {page: server.gm.get(page).status_code for page in pages} == dict.fromkeys(pages, 200)


def test_a_bad_row_of_the_library_costs_only_itself_and_is_named(evening):
    server, path = evening
    spoiled = {
        "Troll": "data = replace(data, ',', ';')",
        "Ogre": "data = CAST(CAST(data AS BLOB) || x'ff' AS TEXT)",
        "Bear": "kind = 'creatufe'",
        "Sting": "data = replace(data, 'dagger', 'daxger')",
    }
    for name, change in spoiled.items():
        sql(path, f"UPDATE library SET {change} WHERE data LIKE ?", f'{{"name": "{name}"%')
    assert keeps_working(server)
    assert "Dragon" in server.do("add Dragon")["fighters"]
    home = server.gm.get("/").text
    assert [name for name in spoiled if f"entry “{name}” is damaged" not in home] == []
    assert set(server.gm.get("/library/export").json()["content"]["damaged"]) == set(spoiled)


def test_a_damaged_member_can_be_deleted_and_the_party_fights_on(evening, open_tab):
    server, path = evening
    sql(path, "UPDATE library SET data = data || '}' WHERE id = 'classic-radovan'")
    gm = open_tab(server.told["url"]).sees("“Radovan” is damaged", "#damage")
    gm.follow("Delete", within="#damage").follow("Encounters", "link")
    assert "damaged" not in gm.text()
    gm.follow("Start the fight").sees("Jitřenka", "#order")
    assert "Radovan" not in server.state["fighters"]


def test_a_bad_setting_costs_only_itself_and_is_told(evening):
    server, path = evening
    server.player().post(f"{server.api}/claims", json={"name": "Radovan"})
    server.kill()
    sql(path, "UPDATE settings SET value = '[' || value WHERE key != 'edition'")
    sql(path, "UPDATE library SET data = replace(data, 'Troll', 'Trollo')")
    server.start()
    assert keeps_working(server)
    home = server.gm.get("/").text
    assert all(said in home for said in ("rule options are damaged", "key was damaged", "whom"))
    assert "Trollo" in server.gm.get("/library").text
    assert server.send("undo").status_code == 200


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE fights SET edition = 'clasxic'",
        "UPDATE records SET data = replace(data, 'Radovan', 'Radovxn')",
    ],
)
def test_a_bad_fight_costs_only_itself_and_is_told(evening, change):
    server, path = evening
    server.kill()
    sql(path, change)
    server.start()
    assert keeps_working(server)
    assert "damaged" in server.gm.get("/fights/1").text
    (key,) = sql(path, "SELECT id FROM library WHERE kind = 'encounter'")[0]
    assert server.gm.post(f"/encounters/{key}/start").headers["location"] == "/fights/2"
    assert "is damaged" in server.gm.get("/").text


def test_two_tables_on_one_folder_keep_each_others_claims(serve):
    one = serve(hero(), hero(name="Friend"), orc())
    other = Server(one.folder)
    try:
        for server, seat, name, status in (
            (one, "a", "Hero", 200),
            (other, "b", "Friend", 200),
            (other, "b", "Hero", 403),
        ):
            claim = server.player(seat).post(f"{server.api}/claims", json={"name": name})
            assert claim.status_code == status
    finally:
        other.kill()
    ((claims,),) = sql(one.folder / FILE_NAME, "SELECT value FROM settings WHERE key = 'claims'")
    assert json.loads(claims) == {"Hero": "a", "Friend": "b"}
