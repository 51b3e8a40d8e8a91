"""The state in exports and backups, and what an earlier release's parties carried."""

import json
from dataclasses import replace

import pytest

import souboj
from souboj.formats.encounter import to_data
from souboj.formats.export import Format, export
from souboj.store.entries import Entry
from souboj.table import transfer
from souboj.table.backup import export_all, read_backup
from souboj.table.live import Table
from souboj.table.restoring import Restoration
from tests.camp.evening import EN
from tests.helpers import encounter, hero, knight
from tests.table.backups import migrated, restore

ROT = {"name": "rot", "attack": -2}
ELIXIR = {"name": "elixir", "healing": 4, "consumed": True, "uses": 1}


@pytest.fixture
def wounded(evening):
    ours = evening(hero(), gear=[("conditions", ROT), ("abilities", ELIXIR)])
    ours.after("damage Hero 10", "effect Hero rot").turn("Hero", "experience", 12)
    return ours.deed("acquire", member=ours.ids["Hero"], thing="elixir", count=2)


def test_an_exported_party_is_as_it_is_now_with_all_that_it_names(wounded):
    data = to_data(transfer.encounter_of(wounded.library, wounded.party, EN))
    session = souboj.Session(souboj.loads(json.dumps(data)))
    assert session.state()["fighters"]["Hero"] == wounded["Hero"]
    assert (data["conditions"], data["fighters"][0]["now"]["experience"]) == ([ROT], 12)


@pytest.mark.parametrize("to", [Format.CSV, Format.TXT])
def test_a_table_and_a_stat_block_have_the_sheet_alone_and_say_so(wounded, to):
    written = export(transfer.encounter_of(wounded.library, wounded.party, EN), to, "en")
    plain = export(encounter(hero()), to, "en")
    assert written.text == plain.text
    assert "Only TOML holds the present state of these: Hero." in map(EN.say, written.warnings)


def test_a_spreadsheet_may_have_a_column_of_that_name(tmp_path):
    (tmp_path / "us.csv").write_text("jméno;životy;nyní\nMu;30;12", encoding="utf-8")
    (profile,) = souboj.load(tmp_path / "us.csv").profiles
    assert (profile.life, profile.now) == (30, None)


def test_a_fighter_who_is_pulled_from_a_file_keeps_it(tmp_path):
    (tmp_path / "us.json").write_text(json.dumps({"fighters": [hero(now={"life": 12})]}))
    pulled = [{"from": "us.json", "side": "us"}, {"from": "us.json", "name": "Hero", "count": 2}]
    pulled[1] |= {"now": {"life": 5}, "side": "them"}
    (tmp_path / "ford.json").write_text(json.dumps({"fighters": pulled}))
    fighters = souboj.Session(souboj.load(tmp_path / "ford.json")).state()["fighters"]
    assert [fighter["life"] for fighter in fighters.values()] == [12, 5, 5]


def test_an_imported_state_goes_beside_the_sheet(evening):
    ours = evening(hero(now={"life": 12}))
    assert "now" not in ours.library.entries.get(ours.ids["Hero"]).data
    assert ours["Hero"]["life"] == 12


def test_a_backup_holds_it_and_which_fights_have_returned(wounded, other_table):
    before = wounded["Hero"]
    restore(other_table.database, export_all(wounded.table.database))
    wounded.table, wounded.library = other_table, other_table.library("classic", None)
    with pytest.raises(souboj.SoubojError, match="already"):
        wounded.carry(other_table.session(1, "en"))
    assert wounded["Hero"] == before


def test_an_older_backup_asks_makes_no_second_character_and_can_be_undone(wounded):
    database = wounded.table.database
    older = read_backup(export_all(database))
    restoration = Restoration(database, older)
    assert not restoration.changes.losses
    wounded.turn("Hero", "life", 3)
    restoration = Restoration(database, older)
    assert restoration.changes.losses == (["Hero"],)
    restoration.carry_out()
    assert (wounded["Hero"]["life"], len(wounded.library.of("character"))) == (50, 1)
    assert wounded.deed("undo")["Hero"]["life"] == 3


def test_a_copy_is_fresh_and_a_deleted_character_leaves_nothing(wounded):
    library, entry = wounded.library, wounded.library.entries.get(wounded.ids["Hero"])
    members = {"name": "Us", "members": [library.copy(entry).id]}
    library.save(replace(wounded.party, data=members))
    assert wounded["Hero (B)"]["life"] == 60
    library.delete(entry)
    assert library.of("state") == []


@pytest.mark.parametrize("state", [{"now": {"life": "x"}}, {"now": 3}, {"sheet": 1}, {"fights": 1}])
def test_a_damaged_state_is_named_and_the_sheet_serves(wounded, state):
    (entry,) = wounded.library.of("state")
    wounded.library.entries.put(replace(entry, data=entry.data | state))
    assert list(wounded.table.damage().entries.values()) == ["Hero"]
    assert wounded["Hero"]["life"] == 60


@pytest.mark.parametrize("by", ["start", "backup"])
@pytest.mark.parametrize(
    ("fighter", "carried", "expected"),
    [
        (
            hero(weapon="long_bow", ammunition=20, potions=3, mana=9, items=["bomb 3"]),
            {"current_life": 12, "potions": 1, "mana": 4, "ammunition": 14, "used": {"bomb": 1}},
            {"life": 12, "stock": {"potions": 1, "arrow": 14, "mana": 4}, "uses": {"bomb": 2}},
        ),
        (hero(life=10), {"current_life": 12}, {"life": 10}),
        (hero(), {"current_life": -99}, {"status": "dead"}),
        (knight(), {"wounds": 7}, {"wounds": 7}),
    ],
)
def test_what_a_party_of_format_1_carried(evening, other_table, by, fighter, carried, expected):
    ours = evening(fighter, edition="plus" if "wounds" in carried else "classic")
    old = ours.party.data | {"carried": {ours.ids[fighter["name"]]: carried}}
    ours.library.entries.put(Entry(ours.library.edition, "party", old, ours.party.id))
    if by == "backup":
        restore(other_table.database, export_all(ours.table.database))
    ours.table = other_table if by == "backup" else Table(migrated(ours.table.database))
    ours.library = ours.table.library(ours.library.edition, None)
    assert "carried" not in ours.library.entries.get(ours.party.id).data
    assert expected.items() <= ours[fighter["name"]].items()
    assert expected.items() <= ours.turn(fighter["name"], "experience", 1)[fighter["name"]].items()
