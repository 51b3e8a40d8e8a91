from contextlib import closing
from dataclasses import replace

import pytest

import souboj
from souboj.editions.registry import EDITIONS
from souboj.language.speaker import LANGUAGES, Speaker
from souboj.store.database import Database
from souboj.store.entries import Entry
from souboj.table import plans, transfer
from souboj.table.camp.campsite import Camp
from souboj.table.library import Library
from souboj.table.live import Table
from souboj.table.migration import open_data
from souboj.table.reinforcements import Reinforcements
from tests.camp.evening import carry_over
from tests.table.backups import migrated


def named(library, name):
    return next(entry for entry in library.of(*library.kinds) if entry.name == name)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("preset", ["default", "book"])
def test_the_ready_entries_compute_and_fight(table, edition, lang, preset):
    library = table.library(edition, lang)
    library.set_rules({"preset": preset})
    assert len(library.of("character")) >= 8
    assert len(library.of("creature")) >= 25
    for entry in library.of("character", "creature"):
        assert library.sheet_of(entry, library.world()), entry.name
    for entry in library.of("encounter"):
        session = souboj.Session(plans.encounter_of(library, entry.data, Speaker(lang)), seed=1)
        list(session.play_out())
        assert session.state()["winner"]


def test_the_first_ready_fight_seldom_kills(table):
    library = table.library("classic", "en")
    encounter = plans.encounter_of(library, library.of("encounter")[0].data, Speaker("en"))
    deadly = 0
    for seed in range(30):
        session = souboj.Session(encounter, seed=seed)
        list(session.play_out())
        fighters = session.state()["fighters"].values()
        deadly += any(f["side"] == "party" and f["status"] == "dead" for f in fighters)
    assert deadly <= 5


def test_what_was_deleted_stays_away(table):
    library = table.library("classic", "en")
    library.delete(named(library, "Rat"))
    assert "Rat" not in [entry.name for entry in table.library("classic", "en").of("creature")]


def test_what_is_in_use_is_not_deleted(table):
    library = table.library("classic", "en")
    with pytest.raises(souboj.SoubojError, match="Radovan is still used in"):
        library.delete(named(library, "Radovan"))

    sting = library.save(Entry("classic", "weapons", {"name": "Sting", "like": "dagger"}))
    library.save(Entry("classic", "character", {"name": "Ota", "life": 9, "weapon": "sting"}))
    with pytest.raises(souboj.SoubojError, match="Ota"):
        library.delete(sting)
    assert library.of("weapons") == [sting]


@pytest.mark.parametrize(
    ("edition", "kind", "gear", "keys"),
    [
        ("classic", "weapons", {"like": "dagger"}, ("weapon", "spare_weapons")),
        ("classic", "armors", {"quality": 3}, ("armor",)),
        ("classic", "spells", {"damage": "1k6"}, ("spells",)),
        ("plus", "weapons", {"like": "dagger"}, ("weapon", "second_weapon", "spare_weapons")),
        ("plus", "shields", {"like": "buckler"}, ("shield",)),
        ("plus", "armors", {"protection": 3}, ("armor",)),
        ("plus", "helmets", {"protection": 1}, ("helmet",)),
    ],
)
def test_fighters_follow_their_gear_to_its_new_name(table, edition, kind, gear, keys):
    def carrying(name):
        return {key: [name] if key.endswith("s") else name for key in keys}

    library = table.library(edition, "en")
    body = {"name": "Žihadlo", **({"life": 9} if edition == "classic" else {})}
    piece = library.save(Entry(edition, kind, {"name": "Žihadlo", **gear}))
    owner = library.save(Entry(edition, "character", body | carrying("zihadlo")))
    library.save(replace(piece, data={**piece.data, "name": "Trn"}))
    assert library.entries.get(owner.id).data == body | carrying("Trn")


def test_a_refused_renaming_changes_no_fighter(table):
    library = table.library("classic", "en")
    sting, _ = (
        library.save(Entry("classic", "weapons", {"name": name, "like": "dagger"}))
        for name in ("Sting", "Thorn")
    )
    library.save(Entry("classic", "character", {"name": "Ota", "life": 9, "weapon": "sting"}))
    before = library.entries.all()
    with pytest.raises(souboj.SoubojError, match="already"):
        library.save(replace(sting, data={**sting.data, "name": "thorn"}))
    assert library.entries.all() == before


def test_gear_is_like_a_listed_weapon_even_where_an_own_one_has_its_name(table):
    library = table.library("classic", "en")
    own = library.save(Entry("classic", "weapons", {"name": "dagger", "strength": 9}))
    sting = library.save(Entry("classic", "weapons", {"name": "Sting", "like": "dagger"}))
    library.save(replace(own, data={**own.data, "name": "Thorn"}))
    assert library.entries.get(sting.id) == sting
    with pytest.raises(souboj.SoubojError, match="not a known weapon"):
        library.save(Entry("classic", "weapons", {"name": "Barb", "like": "Thorn"}))


def test_a_ready_creature_gets_its_lost_size_back_once(tmp_path):
    def size_after_a_start():
        open_data(tmp_path).close()
        entries = Table(database).library("classic", "cs").entries
        return [entries.get(f"classic-{name}").data.get("size") for name in ("troll", "dragon")]

    erased = Entry("classic", "creature", {"name": "Můj troll", "life": 50}, "classic-troll")
    shrunk = Entry("classic", "creature", {"name": "Drak", "size": "D"}, "classic-dragon")
    with closing(Database(tmp_path)) as database:
        library = Library(database, "classic")
        library.stock("cs")
        library.entries.put(erased)
        library.entries.put(shrunk)
        migrated(database)
        assert size_after_a_start() == ["C", "D"]
        library.save(erased)
        assert size_after_a_start() == [None, "D"]


def test_saving_many_reads_the_library_once(table, rows_read):
    library = table.library("classic", "en")
    world, had = library.world(), len(library.entries.all())
    imps = [Entry("classic", "creature", {"name": f"Imp {n}", "life": 9}) for n in range(200)]
    rows_read.clear()
    library.put_all(transfer.arrivals(library, world, imps, world))
    assert sum(rows_read) <= had
    assert len(library.entries.all()) == had + 200


def test_two_fighters_cannot_share_a_name(table):
    library = table.library("classic", "cs")
    with pytest.raises(souboj.SoubojError, match="already"):
        library.save(Entry("classic", "character", {"name": "skret", "life": 5}))
    copies = [library.copy(named(library, "Skřet")).name for _ in range(2)]
    assert copies == ["Skřet (B)", "Skřet (C)"]


@pytest.mark.parametrize(
    ("edition", "key", "after"), [("classic", "life", 25), ("plus", "wounds", 5)]
)
def test_a_fight_changes_no_template_and_the_party_only_on_request(table, edition, key, after):
    library, speaker = table.library(edition, "en"), Speaker("en")
    before, plan = library.entries.all(), library.of("encounter")[0].data

    def begin():
        encounter = plans.encounter_of(library, plan, speaker)
        return table.session(table.start(encounter, "", anew=True), "en")

    fight = begin()
    fresh = fight.state()["fighters"]["Jitřenka"]
    fight.do("damage Jitřenka 5")
    assert library.entries.all() == before

    carry_over(library, library.of("party")[0], fight.history)
    assert begin().state()["fighters"]["Jitřenka"][key] == after

    Camp(library, library.of("party")[0], speaker).recover()
    assert begin().state()["fighters"]["Jitřenka"] == fresh


def test_reinforcements_bring_their_own_gear_from_the_library(table):
    library = table.library("classic", "en")
    encounter = plans.encounter_of(library, library.of("encounter")[0].data, Speaker("en"))
    session = table.session(table.start(encounter, ""), "en")
    library.save(Entry("classic", "weapons", {"name": "Sting", "like": "dagger"}))
    library.save(Entry("classic", "creature", {"name": "Imp", "life": 9, "weapon": "sting"}))
    session.submit(Reinforcements(session, library).parse("add 2 imps", session.fight))
    imp = session.state()["fighters"]["Imp 2"]
    assert (imp["side"], imp["life"], imp["weapon"].lower()) == ("enemies", 9, "sting")
