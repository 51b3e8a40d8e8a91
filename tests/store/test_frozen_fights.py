"""Fights of format 1 open, read and play on as they did when they were saved.

Everything in format1/frozen, and format1/terms.txt, was made with commit eeb1d1b: the fights of
scripts.toml as one database and as a backup each, their narration, and their states. Never change
those files or make them again. What a later release says differently on purpose is listed here.
"""

import gzip
import json
import re
import tomllib
from contextlib import closing

import pytest

import souboj
from souboj.language.labels import LABELS
from souboj.language.narration import narrate
from souboj.store.database import FILE_NAME, Database
from souboj.table.backup import read_backup
from souboj.table.live import Table
from souboj.table.migration import open_data
from souboj.table.restoring import Restoration
from souboj.table.secrecy import public_state
from tests.helpers import ROOT

FROZEN = ROOT / "tests" / "store" / "format1" / "frozen"
FIGHTS = list(tomllib.loads((FROZEN / "scripts.toml").read_text("utf-8")))

# Base classes, which had a tag but were never stored themselves.
NEVER_STORED = {
    "events": {"core.Event", "plus.Regridded"},
    "commands": {"core.Command", "core.FighterCommand", "core.Move", "core.Targeted"}
    | {"classic.Strike", "plus.Strike"},
}

# The fights in which it is said, a pattern of the frozen text, and today's text.
_LONG_SPELLS = ("spells", "half_done")
REWORDED = {
    "en": [
        (_LONG_SPELLS, r"So far (\d) of 3\.", r"So far \1 of 4; it takes hold after 3."),
        (_LONG_SPELLS, r"So far (\d) of 5\.", r"So far \1 of 6; it takes hold after 5."),
        (
            ("spells", "melee"),
            r"is now under: (glow \(2 rounds\)|lantern)\.",
            r"\g<0> The rules do not know it, so it is only a reminder.",
        ),
        (("spells",), r" The outcome: !\.", ""),
        (("plus",), r"table \[(\d+)\]", r"power \1 by the table"),
        (("plus",), r"table \[-(\d+)\]", r"power −\1 by the table"),
    ],
    "cs": [
        (_LONG_SPELLS, r"Zatím (\d) z 3\.", r"Zatím \1 z 4; účinek nastane po 3. akci."),
        (_LONG_SPELLS, r"Zatím (\d) z 5\.", r"Zatím \1 z 6; účinek nastane po 5. akci."),
        (
            ("spells", "melee"),
            r"má nový efekt: (glow \(2 kola\)|lantern)\.",
            r"\g<0> Pravidla tento efekt neznají, je to tedy jen připomínka.",
        ),
        (("spells",), r" Následek: !\.", ""),
        (("plus",), r"tabulka \[(\d+)\]", r"síla \1 podle tabulky"),
        (("plus",), r"tabulka \[-(\d+)\]", r"síla −\1 podle tabulky"),
        (FIGHTS, "Vítězí strana:", "Vítězí"),
        (FIGHTS, r"padá: vyřazení z boje\.", "je mimo boj."),
    ],
}

# Players are now told an aliased fighter's side, if they know another who is on it.
SIDES_NOW_TOLD = {"melee": ("Stranger", "foes"), "plus": ("Shadow", "beasts")}


def text_of(name):
    return (FROZEN / name).read_text("utf-8")


def unzipped(name):
    return gzip.decompress((FROZEN / f"{name}.gz").read_bytes())


def frozen(name):
    return json.loads(text_of(f"{name}.json"))


def as_far_as(known, value):
    """The value without the keys added since, which may not be further fighters."""
    if isinstance(known, dict) and isinstance(value, dict):
        if isinstance(known.get("fighters"), dict):
            assert list(value["fighters"]) == list(known["fighters"])
        return {key: as_far_as(known[key], value[key]) for key in known if key in value}
    if isinstance(known, list) and isinstance(value, list) and len(known) == len(value):
        return list(map(as_far_as, known, value))
    return value


def assert_same(known, state):
    assert as_far_as(known, state) == known


class Fight:
    def __init__(self, database, number):
        self.table, self.number = Table(database), number
        self.session = self.table.session(number, "en")

    def do(self, *commands):
        with self.session.history.saving():
            self.log = " ".join(line for text in commands for line in self.session.do(text))
        return self

    def refuses(self, command, reason):
        with pytest.raises(souboj.IllegalError) as refusal:
            self.session.do(command)
        assert reason in souboj.explain(refusal.value, "en")

    def __getitem__(self, name):
        return self.session.state()["fighters"][name]

    def effects(self, name):
        return {effect["name"]: effect["rounds"] for effect in self[name]["effects"]}

    def questions(self):
        return [(q["who"], q["what"]) for q in self.session.state()["questions"]]


@pytest.fixture
def opened(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(unzipped(FILE_NAME))
    with closing(open_data(tmp_path)) as database:
        yield lambda name: Fight(database, frozen(name)["number"])


@pytest.fixture
def restored(tmp_path):
    def restore(name):
        [number] = Restoration(database, read_backup(unzipped(f"{name}.souboj.json"))).carry_out()
        return Fight(database, number)

    with closing(Database(tmp_path)) as database:
        yield restore


@pytest.mark.parametrize(("kind", "count"), [("events", 59), ("commands", 68)])
def test_the_fights_hold_every_tag_that_could_be_stored(kind, count):
    stored = "".join(unzipped(f"{name}.souboj.json").decode() for name in FIGHTS)
    tags = set(text_of(f"{kind}.txt").split())
    assert len(tags) == count
    assert tags - set(re.findall(r'"\$":"([\w.]+)"', stored)) == NEVER_STORED[kind]


def test_every_stored_term_still_has_its_label():
    assert set((FROZEN.parent / "terms.txt").read_text("utf-8").split()) - set(LABELS) == set()


@pytest.mark.parametrize("door", ["opened", "restored"])
@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_opens_as_it_was_left(request, name, door):
    fight, known = request.getfixturevalue(door)(name), frozen(name)
    assert_same(known["state"], fight.session.state())

    if name in SIDES_NOW_TOLD:
        alias, side = SIDES_NOW_TOLD[name]
        known["public"]["fighters"][alias]["side"] = side
    assert_same(known["public"], public_state(fight.session))

    for lang, rewordings in REWORDED.items():
        story = text_of(f"{name}.{lang}.txt")
        for fights, old, new in rewordings:
            story = re.sub(old, new, story) if name in fights else story
        session = fight.table.session(fight.number, lang)
        told = narrate(session.history.events(), session.speaker)
        assert list(map(str, told)) == story.splitlines()


@pytest.mark.parametrize("name", FIGHTS)
def test_undo_goes_back_to_the_start_and_redo_returns(opened, name):
    fight, known = opened(name), frozen(name)
    steps, version = known["steps"], known["state"]["version"]
    fight.do(*["undo"] * steps).refuses("undo", "nothing to take back")
    assert_same({**known["start"], "version": version + steps}, fight.session.state())
    fight.do(*["redo"] * steps)
    assert_same({**known["state"], "version": version + 2 * steps}, fight.session.state())


def test_what_was_left_undone_can_be_redone(opened):
    state = opened("melee").do("redo").session.state()
    assert ("Rat 3" in state["fighters"], state["winner"]) == (False, "party")


def test_a_spell_that_came_with_reinforcements_stays_with_the_fight(restored):
    fight = restored("melee").do("!cast Archer spark Orc roll 3")
    assert fight["Orc"]["life"] == frozen("melee")["state"]["fighters"]["Orc"]["life"] - 3


# Work that was left half done


def goes_on(fight, who, activity, command):
    """In a new round, with room for all of it in one turn."""
    return fight.do("end", f"declare {who} {activity}", f"initiative {who} =60", command)


def test_a_listed_healing_takes_hold(opened):
    fight = goes_on(opened("half_done"), "Priest", "cast", "cast Priest heal_heavy roll 3+4")
    assert fight["Squire"]["life"] == 40 + (3 + 4 + 2)
    assert (fight["Priest"]["stock"], fight["Priest"]["actions_left"]) == ({"mana": 5}, 20 - 5)


@pytest.mark.parametrize(("resist", "effects"), [(7, {"slow": 4 + 1}), (8, {})])
def test_a_listed_curse_takes_hold_with_the_roll_that_was_typed_ahead(opened, resist, effects):
    cast = f"cast Mage protoplasm resist {resist} roll 4"
    fight = goes_on(opened("half_done"), "Mage", "cast", cast)
    assert "20 against 74" in fight.log  # the chance of Int 15
    assert fight.effects("Orc") == {"trance": 2, **effects}


@pytest.mark.parametrize(("resist", "damage"), [(5, 12), (6, 6)])
def test_an_own_spell_takes_hold_against_its_save(opened, resist, damage):
    cast = f"cast Witch fireball resist {resist} roll 3+4+5"
    fight = goes_on(opened("half_done"), "Witch", "cast", cast)
    assert (fight["Orc"]["life"], fight["Witch"]["stock"]) == (60 - damage, {"mana": 5})


def test_an_unlisted_spell_takes_hold(opened):
    fight = goes_on(opened("half_done"), "Hermit", "cast", "cast Hermit frost mana 2 roll 5")
    assert (fight["Orc"]["life"], fight["Hermit"]["stock"]) == (60 - 5, {"mana": 8})


@pytest.mark.parametrize("who", ["Priest", "Witch", "Seer"])
def test_a_wound_spoils_a_spell_half_cast_or_held_by_concentration(opened, who):
    fight = opened("half_done").do(f"damage {who} 1")
    fight.refuses(f"continue {who}", "nothing unfinished")
    goes_on(fight.do("undo"), who, "cast", f"continue {who}")
    assert f"{who} finishes casting" in fight.log


def test_a_healing_potion_is_drunk_up(opened):
    fight = goes_on(opened("half_done"), "Hero", "drink", "drink Hero healing 4")
    assert (fight["Hero"]["life"], fight["Hero"]["stock"]) == (40 + (4 + 2), {"potions": 1})
    assert fight.effects("Hero") == {"dosed": 6 * 60}


def test_cold_waters_are_drunk_up(opened):
    fight = goes_on(opened("half_done"), "Scout", "drink", "continue Scout")
    assert fight.effects("Scout") == {"cold_waters": 3 * 60}


def test_a_torch_half_drawn_comes_to_hand_and_burns(opened):
    fight = goes_on(opened("half_done"), "Squire", "other", "continue Squire")
    fight.do("attack Squire Orc =9 vs =3 none damage 2")
    assert fight["Orc"]["life"] == 60 - (9 - 3 - 4) - (2 + 1)


def test_spells_of_the_basic_system_take_their_rounds(opened):
    fight = opened("basic").do("initiative party 6 foes 1", "continue Priest", "continue Mage")
    assert (fight["Mage"]["life"], fight.effects("Mage")) == (15, {"invisibility": None})
    fight.do("end", "initiative party 6 foes 1", "cast Priest heal_heavy roll 1+2")
    assert fight["Mage"]["life"] == 15 + (1 + 2 + 2)


def test_the_spent_berserker_dies_when_his_three_rounds_are_over(opened):
    fight = opened("basic")
    assert [fight.do("end")["Hero"]["status"] for _ in range(2)] == ["dying", "dead"]


# Conditions that still last


def on_turn(fight, who):
    return fight.do(f"initiative {who} =60")


def test_conditions_change_initiative(opened):
    expected = {
        "Hero": 4,
        "Hasted": 4 + 6,
        "Slowed": 4 - 3,
        "Blessed": 4 + 3,
        "Berserker": 4 + 3 + 6,  # three attacks in two rounds, and the rage
        **dict.fromkeys(("Bound", "Dancer", "Sleeper", "Stunned")),
    }
    rolls = " ".join(f"{who} 4" for who, total in expected.items() if total)
    fight = opened("conditions").do(f"initiative {rolls}")
    assert {who: fight[who]["initiative"] for who in expected} == expected


@pytest.mark.parametrize(
    ("who", "verb"), [("Bound", "move"), ("Dancer", "move"), ("Sleeper", "act"), ("Stunned", "act")]
)
def test_the_held_and_the_senseless_cannot_act(opened, who, verb):
    fight = on_turn(opened("conditions"), "Hero")
    assert fight[who]["actions_left"] == 0
    fight.refuses(f"attack {who} Hero", f"cannot {verb}")


@pytest.mark.parametrize(
    ("who", "target", "damage"),
    [
        ("Hero", "Bound", (4 + 5) - (3 + 1 - 5 - 3)),
        ("Hero", "Dancer", (4 + 5) - (3 + 1 - 5 - 3)),
        ("Hero", "Sleeper", (4 + 5) - (3 + 1 - 5 - 3)),
        ("Blessed", "Orc", (4 + 5 + 2) - (3 + 3 - 3)),
        ("Kicker", "Slowed", (4 + 0 - 4 + 2) - (3 + 1 - 3)),
        ("Orc", "Blessed", (4 + 4) - (3 + 1 - 3 + 1) - 1),
        ("Orc", "Shielded", (4 + 4) - (3 + 1 - 3 + 5) - 1),
        ("Orc", "Berserker", (4 + 4) - (3 + 1 - 5 - 3) - 1),
    ],
)
def test_conditions_change_a_blow(opened, who, target, damage):
    fight = on_turn(opened("conditions"), who).do(f"attack {who} {target} 4 vs 3 none")
    assert fight[target]["life"] == 60 - damage


@pytest.mark.parametrize(
    ("who", "target"), [("Hero", "Ghost"), ("Hero", "Lurker"), ("Slowed", "Vanished")]
)
def test_the_invisible_are_harder_to_hit_by_four(opened, who, target):
    attack = 1 + (5 if who == "Hero" else 0) - 4
    fight = on_turn(opened("conditions"), who)
    assert fight.do(f"attack {who} {target} 1 vs ={attack} none")[target]["life"] == 60
    assert fight.do(f"attack {who} {target} 1 vs ={attack - 1} none")[target]["life"] == 60 - 5


def test_an_attack_ends_the_spell_of_invisibility_but_not_being_invisible(opened):
    fight = on_turn(opened("conditions"), "Vanished").do("attack Vanished Orc 1 vs 5", "end")
    on_turn(fight, "Ghost").do("attack Ghost Hero 1 vs 5 none")
    assert (fight.effects("Vanished"), fight.effects("Ghost")) == ({}, {"invisible": None})


def test_fire_burns_at_the_end_of_two_rounds(opened):
    fight = opened("conditions").do("set Burning dice typed", "end", "4")
    assert fight["Burning"]["life"] == 60 - (4 + 1)
    fight.do("end", "2", "end")
    assert (fight["Burning"]["life"], fight.effects("Burning")) == (60 - 5 - (2 + 1), {})


def test_a_torch_sets_the_oiled_alight(opened):
    fight = on_turn(opened("conditions"), "Torchbearer")
    fight.do("attack Torchbearer Oiled =9 vs =3 none damage 2")
    assert fight["Oiled"]["life"] == 60 - (9 - 3 - 4) - (2 + 1)
    assert fight.effects("Oiled") == {"burning": 2}


def test_cold_waters_quench_fire(opened):
    fight = opened("conditions").do("effect Quenched burning 2", "end")
    assert fight["Quenched"]["life"] == 60


def test_a_second_potion_knocks_the_dosed_out(opened):
    fight = opened("conditions").do("set Dosed dice typed", "!drink Dosed healing", "2")
    assert (fight["Dosed"]["life"], fight["Dosed"]["status"]) == (45, "out")
    assert fight.effects("Dosed")["asleep"] == 2 * 60


def test_the_berserker_stands_until_minus_the_life_that_he_raged_with(opened):
    fight = opened("conditions")
    assert fight.do("damage Berserker 119")["Berserker"]["status"] == "fighting"
    assert fight.do("damage Berserker 1")["Berserker"]["status"] == "dead"


def test_the_routed_flees_when_tactics_play_it(opened):
    fight = opened("conditions").do("set Routed distance 5", "declare Routed move")
    assert on_turn(fight, "Routed").do("auto")["Routed"]["status"] == "fled"


def test_the_stunned_wakes_with_a_quarter_of_the_bruises(opened):
    stunned = opened("conditions").do("clear Stunned stunned")["Stunned"]
    assert (stunned["life"], stunned["subdual"], stunned["status"]) == (12 - 4, 0, "fighting")


def test_effects_run_out_and_the_dance_tires(opened):
    fight = opened("conditions")
    lasting = ("Hasted", "Slowed", "Shielded", "Blessed", "Dancer")
    fight.do("end")
    assert [list(fight.effects(who).values()) for who in lasting] == [[1]] * 5
    assert (fight["Sleeper"]["status"], fight["Dancer"]["subdual"]) == ("fighting", 2)
    fight.do("end")
    assert [fight.effects(who) for who in lasting] == [{}] * 5
    assert (fight.effects("Oiled"), fight["Dancer"]["subdual"]) == ({"oiled": 3}, 3)


# Questions that still wait


def test_a_spell_goes_on_from_its_second_question(opened):
    fight = opened("asked_spell").do("80")
    assert fight.questions() == [("Mage", "amount")]
    fight.do("1+2+3+4")
    assert (fight["Orc"]["life"], fight["Mage"]["stock"]) == (60 - 10, {"mana": 10 - (4 + 3)})


def test_a_blow_on_the_map_goes_on_from_the_choice_to_parry(opened):
    fight = opened("hexes")
    life = frozen("hexes")["state"]["fighters"]["Hero"]["life"]
    fight.do("parry", "5", "2")
    assert fight["Hero"]["life"] == life - ((5 + 4) - (2 + 1) - 1)


def test_the_prone_knight_dodges_at_minus_four_until_he_gets_up(opened):
    fight = opened("plus_hexes").do("dodge", "3", "10")
    assert (fight.questions(), fight["Knight"]["wounds"]) == ([], 0)  # 3 + 5 against 10 + 2 - 4
    fight.do("undo", "attack Hound Knight 4 vs 10 dodge")
    assert fight.questions() == [("Hound", "damage")]
    fight.do("1", "end", "declare Knight getting_up", "initiative Knight 7 Hound 7", "end")
    assert fight.effects("Knight") == {}


def test_the_bound_and_the_sleeping_of_plus_take_no_turn(opened):
    fight = opened("plus_hexes").do("undo")
    fight.refuses("attack Captive Knight", "cannot move")
    assert [fight.do("end")["Sleeper"]["status"] for _ in range(2)] == ["out", "fighting"]


def test_a_serious_wound_bleeds_on(opened):
    wounds = frozen("plus")["state"]["fighters"]["Bandit"]["wounds"]
    assert opened("plus").do("end")["Bandit"]["wounds"] == wounds + 2
