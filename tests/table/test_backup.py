import json
import tracemalloc
from dataclasses import replace

import pytest

import souboj
from souboj.limits import TABLES_IN_BACKUP
from souboj.store.entries import Entries, Entry
from souboj.table import backup
from souboj.table.restoring import Restoration
from souboj.table.saved import SavedHistory
from tests.helpers import encounter, hero, orc
from tests.table.backups import library_backup, restore, signed


@pytest.fixture
def exported(table):
    session = table.session(table.start(encounter(hero(dice="typed"), orc(count=3)), ""), "en")
    for command in ("damage Orc 2 99", "remove Orc 1", "set Hero max_life 71", "initiative"):
        session.do(command)
    return backup.export_fight(table.fights, 1)


def test_a_fight_comes_back_with_its_names_its_question_and_its_undo(table, other_table, exported):
    old = table.session(1, "en")
    new = other_table.session(*restore(other_table.database, exported), "en")
    assert list(new.state()["fighters"]) == ["Hero", "Orc 2", "Orc 3"]
    assert new.state()["fighters"]["Hero"]["max_life"] == 71
    for command in ("4", "auto", "undo", "undo", "undo", "redo"):
        assert (new.do(command), new.state()) == (old.do(command), old.state())


def test_a_file_that_an_editor_has_saved_again_still_opens(other_table, exported):
    text = json.dumps(json.loads(exported), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert restore(other_table.database, text.encode(encoding)) == [1]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: data[:-50], "not a backup"),
        (lambda data: data.replace(b"Hero", b"Zero"), "has been changed"),
        (lambda data: data.replace(b'"format":2', b'"format":99'), "newer"),
        (lambda _: b"[]", "not a backup"),
    ],
)
def test_a_spoiled_file_changes_nothing(other_table, exported, spoil, said):
    with pytest.raises(souboj.SoubojError, match=said):
        restore(other_table.database, spoil(exported))
    assert other_table.fights.headings() == []


def test_the_library_comes_back_whole(table, other_table):
    library = table.library("plus", "cs")
    library.set_rules({"bleeding": False})
    library.save(Entry("plus", "character", {"name": "Bára", "strength": 2}))
    for _ in range(2):
        restore(other_table.database, backup.export_all(table.database))
    assert Entries(other_table.database).all() == Entries(table.database).all()
    assert other_table.library("plus", "en").world().rules.bleeding is False


def test_a_restore_keeps_what_it_overwrites_as_a_copy(table):
    library = table.library("classic", "en")
    bara = library.save(Entry("classic", "character", {"name": "Bára", "life": 10}))
    earlier = backup.export_all(table.database)
    library.save(replace(bara, data={"name": "Bára", "life": 20}))
    restore(table.database, earlier)
    lives = {entry.name: entry.data["life"] for entry in library.search("bara", "character")}
    assert lives == {"Bára": 10, "Bára (B)": 20}


def test_namesakes_from_two_laptops_are_told_apart(table, other_table):
    for laptop, n in ((table, 3), (other_table, 4)):
        library = laptop.library("classic", "en")
        library.save(Entry("classic", "weapons", {"name": "Zub", "strength": n}))
        library.save(Entry("classic", "character", {"name": "Bára", "life": n}))
    restore(table.database, backup.export_all(other_table.database))
    library = table.library("classic", "en")
    lives = {entry.name: entry.data["life"] for entry in library.search("bara", "character")}
    assert lives == {"Bára": 4, "Bára (B)": 3}
    assert {entry.name for entry in library.of("weapons")} == {"Zub", "Zub (B)"}


@pytest.mark.parametrize(
    ("old", "new"),
    [('"edition":"classic"', '"edition":"other"'), ('"life":60', '"life":"much"')],
)
def test_a_fight_that_cannot_be_shown_is_refused_despite_its_checksum(
    other_table, exported, old, new
):
    assert restore(other_table.database, signed(json.loads(exported))) == [1]
    spoiled = json.loads(exported.decode().replace(old, new))
    with pytest.raises(souboj.InputError, match="not a backup"):
        restore(other_table.database, signed(spoiled))
    assert len(other_table.fights.headings()) == 1


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("character", 5),
        ("character", {"name": "\ud800"}),
        ("character", {"name": "X", "spare_weapons": 1}),
        ("dragon", {"name": "X"}),
        ("party", {"name": "X", "members": True}),
        ("party", {"name": "X", "members": [], "carried": 12}),
        ("encounter", {"name": "X", "enemies": ["x"]}),
    ],
)
def test_an_entry_of_another_shape_is_refused_despite_its_checksum(table, kind, data):
    file = json.loads(backup.export_all(table.database))
    file["content"]["entries"] = [{"edition": "classic", "kind": kind, "data": data, "id": "x"}]
    with pytest.raises(souboj.InputError):
        restore(table.database, signed(file))
    assert Entries(table.database).all() == []


def test_a_file_of_brackets_is_refused_before_it_fills_the_memory(table):
    brackets = b"[" + b"[]," * TABLES_IN_BACKUP + b"[]]"
    tracemalloc.start()
    try:
        with pytest.raises(souboj.InputError):
            restore(table.database, brackets)
        assert tracemalloc.get_traced_memory()[1] < len(brackets)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("lang", ["cs", "en"])
def test_every_ready_entry_passes_the_check(table, other_table, lang):
    for edition in ("classic", "plus"):
        table.library(edition, lang)
    restore(other_table.database, backup.export_all(table.database))
    assert Entries(other_table.database).all() == Entries(table.database).all()


def versions(table):
    return sorted(table.session(h.id, "en").history.version for h in table.fights.headings())


def test_a_fight_that_has_gone_on_in_either_place_stays_one_fight(table, other_table, exported):
    restore(other_table.database, exported)
    table.session(1, "en").do("4")
    later = backup.read_backup(backup.export_all(table.database))
    assert len(Restoration(other_table.database, later).changes.continued) == 1
    Restoration(other_table.database, later).carry_out()
    restore(other_table.database, exported)
    assert versions(other_table) == [5]


def test_a_fight_that_has_gone_two_ways_is_kept_twice(table, other_table, exported):
    restore(other_table.database, exported)
    table.session(1, "en").do("4")
    other_table.session(1, "en").do("5")
    for _ in range(2):
        restore(other_table.database, backup.export_all(table.database))
    assert versions(other_table) == [5, 5]


def test_fights_from_one_seed_stay_apart(table, other_table):
    for commands in (1, 2, 2):
        history = SavedHistory.create(table.fights, encounter(hero(), orc()), "", seed=1)
        for _ in range(commands):
            table.session(history.id, "en").do("damage Orc 1")
    for _ in range(2):
        restore(other_table.database, backup.export_all(table.database))
    assert versions(other_table) == [1, 2, 2]


def test_a_restored_fight_is_resumed_by_its_encounter(table, other_table):
    table.start(encounter(hero(), orc()), "the ford")
    restore(other_table.database, backup.export_all(table.database))
    assert other_table.start(encounter(hero(), orc()), "the ford") == 1


@pytest.mark.parametrize("spoiled", ["replace(data, 'Orc', 'Orx')", "data || '}'"])
def test_a_damaged_fight_is_left_out_of_everything_by_name(table, other_table, spoiled):
    for name in ("Bad", "Good"):
        number = table.start(encounter(hero(), orc(), top={"name": name}), name)
        table.session(number, "en").do("damage Orc 1")
    table.database.run(f"UPDATE records SET data = {spoiled} WHERE fight = 1")
    read = backup.read_backup(backup.export_all(table.database))
    changes = Restoration(other_table.database, read).changes
    assert (changes.new_fights, changes.damaged) == (["Good"], ["Bad"])


def test_our_fighters_keep_our_weapon_when_a_stranger_takes_its_name(table):
    library = table.library("classic", "en")
    library.save(Entry("classic", "weapons", {"name": "Zub", "strength": 3}))
    ota = library.save(Entry("classic", "character", {"name": "Ota", "life": 9, "weapon": "zub"}))
    restore(table.database, library_backup(("weapons", {"name": "Zub", "strength": 9}, "z")))
    assert library.entries.get(ota.id).data["weapon"] == "Zub (B)"


def test_a_ready_creature_from_an_old_backup_has_its_size_back(table, other_table):
    troll = ("creature", {"name": "Troll", "life": 50}, "classic-troll")
    restore(table.database, library_backup(troll))
    assert Entries(table.database).get("classic-troll").data["size"] == "C"

    Entries(table.database).put(Entry("classic", *troll))
    restore(other_table.database, backup.export_all(table.database))
    assert "size" not in Entries(other_table.database).get("classic-troll").data


def test_restoring_reads_the_library_once(table, rows_read):
    def many(prefix):
        rows = (("creature", {"name": f"Imp {n}", "life": 9}, f"{prefix}{n}") for n in range(200))
        return library_backup(*rows)

    restore(table.database, many("ours"))
    rows_read.clear()
    restore(table.database, many("theirs"))
    assert sum(rows_read) < 3 * 200
    assert len({entry.name for entry in Entries(table.database).all()}) == 400
