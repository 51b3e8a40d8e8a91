"""A library in use gets new and better ready entries, and keeps all that its owner has done."""

from dataclasses import replace

import pytest

import souboj
from souboj.forecast.kernel.engine import prepare
from souboj.forecast.readable import ReadableEngine, opening
from souboj.language.speaker import Speaker
from souboj.store.entries import Entries, Entry
from souboj.table import plans, stock
from souboj.table.library import Library
from tests.camp.evening import carry_over

FIRST = """
[[characters]]
name = "Ann"
life = 9
[[creatures]]
name = "Imp|Šotek"
life = 5
[[creatures]]
name = "Elk|Los"
life = 20
[[parties]]
name = "Us|My"
members = ["Ann"]
[[encounters]]
name = "One|Jedna"
enemies = [{ name = "Imp", count = 1 }]
"""
SECOND = (
    FIRST.replace("life = 5", 'life = 6\nabilities = ["sting|žihadlo"]').replace("20", "21")
    + """
[[abilities]]
name = "sting|žihadlo"
condition = "itching|svědění"
[[conditions]]
name = "itching|svědění"
attack = -1
[[creatures]]
name = "Ox|Vůl"
life = 30
[[parties]]
name = "Them|Oni"
members = ["Ann"]
[[encounters]]
name = "Two|Dvě"
party = "Them"
enemies = [{ name = "Elk", count = 1 }, { name = "Ox", count = 2 }]
"""
)


@pytest.fixture
def release(table, tmp_path_factory, monkeypatch):
    """Opens the library as a release with these ready entries would."""

    def opened(text, lang="en"):
        folder = tmp_path_factory.mktemp("release")
        (folder / "classic.toml").write_text(text, encoding="utf-8")
        monkeypatch.setattr(stock, "DATA", folder)
        return table.library("classic", lang)

    return opened


def lives(library):
    return {entry.name: entry.data["life"] for entry in library.of("creature")}


def names(library, *kinds):
    return [entry.name for entry in library.of(*kinds)]


def test_new_and_improved_entries_come_in_the_librarys_language(release):
    release(FIRST, "cs")
    library = release(SECOND, "en")
    assert lives(library) == {"Šotek": 6, "Los": 21, "Vůl": 30}
    assert names(library, "abilities", "conditions") == ["svědění", "žihadlo"]
    first, second = (entry.data for entry in library.of("encounter"))
    assert (first["party"], second["party"]) == ("classic-us", "classic-them")
    assert plans.encounter_of(library, first, Speaker("cs")).warnings == ()


def test_an_edit_is_kept_through_every_release(release):
    library = release(FIRST)
    elk = library.entries.get("classic-elk")
    library.save(replace(elk, data={**elk.data, "life": 77}))
    assert lives(release(SECOND))["Elk"] == 77
    assert lives(release(SECOND.replace("21", "22").replace("30", "31"))) == {
        **{"Imp": 6, "Elk": 77, "Ox": 31}
    }


def test_what_was_deleted_stays_away_and_so_does_what_needs_it(release):
    library = release(FIRST)
    library.delete(library.entries.get("classic-elk"))
    library = release(SECOND)
    assert (lives(library), names(library, "encounter")) == ({"Imp": 6, "Ox": 30}, ["One"])


def test_nobody_is_improved_with_an_ability_that_was_deleted(release):
    library = release(SECOND.replace('abilities = ["sting|žihadlo"]', ""))
    library.delete(*library.of("abilities"))
    library = release(SECOND.replace("life = 6", "life = 7"))
    assert (lives(library)["Imp"], library.of("abilities")) == (6, [])


def test_the_groups_own_entries_keep_their_names(release):
    library = release(FIRST)
    library.save(Entry("classic", "creature", {"name": "ox", "life": 1}))
    own = library.save(Entry("classic", "abilities", {"name": "Sting", "damage": 3}))
    library = release(SECOND)
    assert (lives(library)["ox"], lives(library)["Ox (B)"]) == (1, 30)
    assert library.of("abilities") == [own]


def as_first_released(database, lang):
    """Three of its entries, of which the vampire is edited, in a library that has no ledger."""
    ready = {entry.id: entry for entry in stock.stock_entries("classic", lang)}
    for key in ("classic-troll", "classic-giantspider", "classic-vampire"):
        data = {k: v for k, v in ready[key].data.items() if k != "abilities"}
        data |= {"life": 70} if key == "classic-vampire" else {}
        Entries(database).put(replace(ready[key], data=data))
    database.set("stocked.classic", True)


def test_a_library_from_before_ledgers(table):
    as_first_released(table.database, "cs")
    library = table.library("classic", "en")
    creatures = {entry.name: entry.data for entry in library.of("creature")}
    assert list(creatures) == ["Troll", "Obří pavouk", "Upír", "Temný čaroděj", "Mladý drak"]
    assert ["abilities" in creatures[name] for name in ("Troll", "Upír")] == [True, False]
    assert names(library, "encounter") == ["Drak a čaroděj"]


def test_a_restored_library_gets_no_deleted_entry_back(table, other_table):
    library = table.library("classic", "en")
    library.delete(library.entries.get("classic-thedragonandthesorcerer"))
    Library(other_table.database, "classic").stock(None)
    for entry in library.entries.all():
        Entries(other_table.database).put(entry)
    assert other_table.library("classic", "cs").entries.all() == library.entries.all()


def begun(library, key):
    return plans.encounter_of(library, library.entries.get(key).data, Speaker("en"))


@pytest.mark.parametrize("key", ["thedragonandthesorcerer", "websintheoldmill", "thetroll'sden"])
def test_both_engines_play_the_ready_monsters_alike(table, key):
    start = begun(table.library("classic", "en"), f"classic-{key}")
    kernel = prepare(start, opening(start, 0, 0))
    assert kernel.play(1, range(4)) == ReadableEngine(start).play(1, range(4))
    idle = {row["who"] for row in souboj.simulate(start, 30, seed=1, lang="en")["not_counted"]}
    assert idle.isdisjoint({"Young dragon", "Giant spider", "Troll"})


def after_a_fight(library, key, *commands):
    """The fighters as the next fight finds them."""
    session = souboj.Session(begun(library, key), seed=len(commands))
    for command in commands:
        session.do(command)
    carry_over(library, library.of("party")[1], session._inner.history)
    return souboj.Session(begun(library, key), seed=1).state()["fighters"]


def test_what_a_party_has_used_stays_used_and_what_it_buys_is_there(table):
    library, key = table.library("classic", "en"), "classic-thedragonandthesorcerer"
    spending = '!use Doutnák bomb "Young dragon"', "!use Doutnák cool_waters"
    reading = ("!cast Zdislava fireball Doutnák item", "!cast Zdislava light item")
    after_a_fight(library, key, *spending, *reading)
    sheet = library.entries.get("classic-doutnak")
    items = [*sheet.data["items"], "speed_potion"]
    library.save(replace(sheet, data={**sheet.data, "items": items}))
    third = after_a_fight(library, key)
    uses = {"bomb": 0, "cool_waters": 1, "smelling_salts": 1, "speed_potion": 1}
    assert third["Doutnák"]["uses"] == uses
    stock = third["Zdislava"]["stock"]
    assert (stock["sun_ring"], stock["scroll fireball"]) == (10 - 2, 0), "until a night has passed"


def test_a_potion_of_drd_plus_stays_drunk(table):
    library, key = table.library("plus", "en"), "plus-thedragonandthenecromancer"
    after_a_fight(library, key, "drink Mojmír healing potion")
    third = after_a_fight(library, key)
    assert [third[name]["uses"]["healing potion"] for name in ("Mojmír", "Jasna")] == [0, 1]


def test_renamed_gear_takes_its_magic_pieces_along(table):
    library = table.library("classic", "en")
    sting = library.save(Entry("classic", "weapons", {"name": "Sting", "like": "dagger"}))
    imp = library.save(Entry("classic", "creature", {"name": "Imp", "weapon": "sting +2"}))
    library.save(replace(sting, data={**sting.data, "name": "Thorn"}))
    assert library.entries.get(imp.id).data["weapon"] == "Thorn +2"
