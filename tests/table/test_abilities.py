"""The library holds abilities and conditions, which fighters, gear, rules and they name."""

from dataclasses import replace

import pytest

import souboj
from souboj.formats.export import Format, export
from souboj.formats.sources import read_source
from souboj.language.speaker import Speaker
from souboj.store.entries import Entry
from souboj.table import backup, plans, transfer
from souboj.table.reinforcements import Reinforcements
from tests import lore
from tests.helpers import beast, encounter, hero, orc
from tests.table.backups import restore

ENGLISH = Speaker("en")
ENTRIES = {
    "conditions": [
        lore.WEBBED,
        {"name": "choking", "each_round": {"damage": "1", "condition": "webbed", "rounds": "1"}},
        {"name": "unused"},
    ],
    "abilities": [lore.WEB, lore.TWO_SIXES, lore.BREATH, lore.FURY],
    "weapons": [{"name": "Lash", "like": "dagger", "abilities": ["web"]}],
    "spells": [{"name": "tangle", "condition": "webbed"}],
    "creature": [
        {"name": "Weaver", "life": 20, "weapon": "Lash", "notes": "Lurks.\nThen bites."},
        {"name": "Drake", "life": 20, "abilities": ["dech"]},
        {
            "name": "Vine",
            "life": 20,
            "abilities": [
                {"name": "coil", "save": "Sil ~ 5", "on_success": {"condition": "choking"}}
            ],
        },
    ],
}


def filled(table):
    library = table.library("classic", "en")
    for kind, entries in ENTRIES.items():
        for data in entries:
            library.save(Entry("classic", kind, data))
    library.set_rules({"house_rules": ["two sixes"]})
    return library


@pytest.fixture
def library(table):
    return filled(table)


def named(library, name):
    return next(entry for entry in library.of(*library.kinds) if entry.name == name)


def change(library, called, **keys):
    entry = named(library, called)
    return library.save(replace(entry, data=entry.data | keys))


def against(library, name):
    enemies = [{"id": named(library, name).id}]
    plan = {"name": "Lair", "party": library.of("party")[0].id, "enemies": enemies}
    return plans.encounter_of(library, plan, ENGLISH)


def names(world):
    kinds = ("weapons", "spells", "abilities", "conditions")
    return {record.name for kind in kinds for record in getattr(world, kind)}


def test_an_encounter_plays_what_a_weapon_and_the_rules_name(library):
    session = souboj.Session(against(library, "Weaver"), seed=1)
    session.do("!use Weaver web Radovan resist 1")
    session.do("!attack Radovan Weaver 6+6+1 vs 1 none")
    fighters = session.state()["fighters"]
    assert fighters["Radovan"]["effects"] == [{"name": "webbed", "rounds": None}]
    assert "two sixes" in " ".join(session.do("undo") + session.do("redo"))


def test_whatever_names_a_condition_follows_it_to_its_new_name(library):
    change(library, "webbed", name="stuck")
    change(library, "choking", name="gasping")
    assert named(library, "web").data["condition"] == "stuck"
    assert named(library, "tangle").data["condition"] == "stuck"
    assert named(library, "gasping").data["each_round"]["condition"] == "stuck"
    assert named(library, "Vine").data["abilities"][0]["on_success"] == {"condition": "gasping"}


def test_whatever_names_an_ability_follows_it_under_any_of_its_names(library):
    change(library, "web", name="net")
    change(library, "two sixes", name="boxcars")
    change(library, "breath", name_cs="plamen")
    assert named(library, "Lash").data["abilities"] == ["net"]
    assert library.rules == {"house_rules": ["boxcars"]}
    assert named(library, "Drake").data["abilities"] == ["breath"]


def test_an_ability_follows_the_weapon_that_it_needs(library):
    change(library, "fury", **{"with": "lash"})
    change(library, "Lash", name="Whip")
    assert named(library, "fury").data["with"] == "Whip"


@pytest.mark.parametrize(
    ("name", "users"),
    [
        ("webbed", "choking, web, tangle"),
        ("choking", "Vine"),
        ("web", "Lash"),
        ("breath", "Drake"),
        ("two sixes", "house_rules"),
    ],
)
def test_what_is_named_is_not_deleted(library, name, users):
    before = library.entries.all()
    with pytest.raises(souboj.SoubojError) as refusal:
        library.delete(named(library, name))
    assert souboj.explain(refusal.value, "en") == f"{name} is still used in: {users}."
    assert library.entries.all() == before


def test_what_nothing_names_is_deleted(library):
    library.delete(named(library, "unused"))
    library.delete(named(library, "fury"))
    assert names(library.world()).isdisjoint(("unused", "fury"))


@pytest.mark.parametrize(
    ("name", "keys", "said"),
    [
        ("web", {"condition": "webed"}, "webbed"),
        ("web", {"multiply": 2}, "does not go with"),
        ("Lash", {"abilities": ["wep"]}, "not a known ability"),
        ("tangle", {"when": "hits"}, "A spell is cast"),
        ("webbed", {"each_round": {"condition": "choking"}}, "circle"),
        ("Drake", {"abilities": ["flight"]}, "not a known ability"),
    ],
)
def test_a_bad_record_is_not_saved(library, name, keys, said):
    before = library.entries.all()
    with pytest.raises(souboj.SoubojError) as refusal:
        change(library, name, **keys)
    assert said in souboj.explain(refusal.value, "en")
    assert library.entries.all() == before


def test_a_copy_does_not_answer_to_the_other_names_of_its_original(library):
    change(library, library.copy(named(library, "breath")).name, uses=9)
    assert souboj.Session(against(library, "Drake")).state()["fighters"]["Drake"]["uses"] == {
        "breath": 1
    }


def test_a_lost_condition_stops_only_the_fights_that_need_it_and_can_be_made_anew(library):
    library.entries.delete(named(library, "webbed").id)
    assert names(against(library, "Drake").world) == {"breath", "two sixes"}
    with pytest.raises(souboj.SoubojError, match="webbed"):
        against(library, "Weaver")
    with pytest.raises(souboj.SoubojError, match="nowhere"):
        change(library, "breath", condition="nowhere")
    change(library, "breath", uses=2)
    library.save(Entry("classic", "conditions", lore.WEBBED))
    assert "web" in names(against(library, "Weaver").world)


@pytest.mark.parametrize(
    ("name", "needed"),
    [
        ("Weaver", {"Lash", "web", "webbed"}),
        ("Drake", {"breath"}),
        ("Vine", {"choking", "webbed"}),
    ],
)
def test_an_export_brings_what_it_needs_into_another_library(library, other_table, name, needed):
    exported = transfer.encounter_of(library, named(library, name), ENGLISH)
    assert names(exported.world) == needed | {"two sixes"}

    other = other_table.library("classic", "en")
    reading = read_source(export(exported, Format.TOML).text, joining=transfer.frame_of(other))
    fighters = [Entry("classic", "creature", transfer.own_keys(reading.fighters[0].keys))]
    rules = reading.shared["rules"]
    other.put_all(transfer.arrivals(other, other.world(), fighters, reading.world, rules=rules))
    for each in (name, "two sixes", *needed):
        assert named(other, each).data == named(library, each).data


def test_an_export_keeps_the_groups_own_version_of_a_listed_condition(library):
    library.save(Entry("classic", "conditions", {"name": "burning", "defense": -2}))
    assert "burning" in names(
        transfer.encounter_of(library, named(library, "Drake"), ENGLISH).world
    )


def test_reinforcements_bring_what_they_need_and_no_more(table, library):
    session = table.session(table.start(encounter(hero(), orc()), ""), "en")
    session.submit(Reinforcements(session, library).parse("add Weaver", session.fight))
    assert names(session.fight.world) == {"Lash", "web", "webbed"}
    session.do("!use Weaver web Hero resist 1")
    assert session.state()["fighters"]["Hero"]["effects"][0]["name"] == "webbed"


def test_a_backup_brings_back_the_library_and_a_fight_in_the_middle_of_things(
    table, library, other_table
):
    slow = {"name": "slow venom", "damage": 5, "delay": 2}
    fighters = hero(), beast(abilities=["web", slow], notes="Shy.")
    old = table.session(table.start(encounter(*fighters, top=lore.CLASSIC), ""), "en")
    with old.history.saving():
        for text in (
            "initiative Beast 6 Hero 1",
            "use web Hero resist 1",
            "!use Beast slow venom Hero",
        ):
            old.do(text)
    [number] = restore(other_table.database, backup.export_all(table.database))

    assert other_table.library("classic", "en").world() == library.world()
    new = other_table.session(number, "en")
    assert (new.state(), new.fight) == (old.state(), old.fight)
    new.do("end resist 1")
    new.do("end resist 10")
    after = new.state()["fighters"]
    assert (after["Hero"]["life"], after["Hero"]["effects"]) == (60 - 5, [])
    assert after["Beast"]["uses"] == {"web": 1}


def test_what_is_ours_keeps_to_ours_when_a_backup_brings_namesakes(table, library, other_table):
    theirs = other_table.library("classic", "en")
    theirs.save(Entry("classic", "conditions", {"name": "webbed", "attack": -9}))
    theirs.save(Entry("classic", "abilities", {**lore.TWO_SIXES, "multiply": 9}))
    restore(table.database, backup.export_all(other_table.database))
    assert named(library, "web").data["condition"] == "webbed (B)"
    assert named(library, "webbed (B)").data["attack"] == -3
    assert library.rules == {"house_rules": ["two sixes (B)"]}
