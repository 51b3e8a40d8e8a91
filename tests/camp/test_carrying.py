"""A fight starts from the present state, and returns to it."""

import re
from dataclasses import replace

import pytest

import souboj
from souboj.errors import IllegalError
from souboj.table import plans
from souboj.table.backup import export_all
from souboj.table.camp.reminder import dismiss, forgotten
from souboj.table.camp.returning import Return
from souboj.table.live import Table
from souboj.table.reinforcements import Reinforcements
from souboj.table.saved import source_of
from tests.camp.evening import EN
from tests.helpers import Game, hero, knight, orc
from tests.table.backups import migrated, restore

DRAIN = {"name": "drain", "lower": {"level": 1, "strength": 2}}
WIZARD = hero(profession="wizard", level=5, intelligence=18, life=20, weapon="dagger")


class TestWhatIsKept:
    def test_each_kind_of_ammunition_by_itself(self, evening):
        archer = hero(weapon="light_crossbow", spare_weapons=["thrown dagger"], ammunition=15)
        ours = evening(archer | {"loaded": True}).after("!shoot Hero Orc")
        assert sorted(ours["Hero"]["stock"].values()) == [14, 15]

    def test_the_whole_wound_grid_with_its_pain(self, evening):
        ours = evening(knight(wound_limit=10), edition="plus", bleeding=False)
        ours.after("damage Knight 3", "damage Knight 6", "damage Knight 2 pain 3")
        wounds = ours.fighter("Knight").wounds
        assert (wounds.fresh, [w.points for w in wounds.serious]) == (5, [6])
        assert ours["Knight"]["pain"] == -3

    def test_a_drained_level_and_the_experience_that_goes_with_it(self, evening):
        """The rules' example: 6,000 falls to 5,249, and a night gives 23 mana in place of 28."""
        ours = evening(WIZARD, enemy=orc(abilities=[DRAIN])).turn("Hero", "experience", 6000)
        ours.after("!use Orc drain Hero")
        own = ours.fighter("Hero")
        assert (own.build.level, own.profile.strength, own.max_life) == (4, 9, 20)
        assert (own.stock["mana"], ours.now("Hero").experience) == (28, 5249)
        assert ours.deed("rest")["Hero"]["stock"]["mana"] == 23
        assert ours.after("!use Orc drain Hero").fighter("Hero").build.level == 3

    def test_life_that_follows_from_the_level_does_not_fall_with_it(self, evening):
        ours = evening(hero(profession="warrior", level=3, life=None), enemy=orc(abilities=[DRAIN]))
        assert ours.after("!use Orc drain Hero")["Hero"]["max_life"] == 10 + 11

    def test_a_lowered_full_life(self, evening):
        assert evening(hero()).after("set Hero max_life 45")["Hero"]["max_life"] == 45

    def test_a_companions_rolled_life(self, evening):
        ours = evening(hero(life=None, viability="9"))
        session = ours.fight("damage Hero 1")
        rolled = session.state()["fighters"]["Hero"]["max_life"]
        ours.carry(session)
        assert {(ours["Hero"]["life"], ours["Hero"]["max_life"]) for _ in range(5)} == {
            (rolled - 1, rolled)
        }

    def test_each_of_several_copies_has_its_own(self, evening):
        ours = evening(hero(count=2)).after('damage "Hero 2" 7')
        assert (ours["Hero 1"]["life"], ours["Hero 2"]["life"]) == (60, 53)

    def test_what_lasts_stays_and_what_belongs_to_the_fight_ends(self, evening):
        ours = evening(hero()).after(
            "effect Hero blinded",
            "effect Hero curse defense -2 secret",
            "effect Hero light 100",
            "effect Hero haste 60",
            "effect Hero downed",
            "mod Hero attack 3",
        )
        assert ours.effects("Hero") == {"blinded": None, "curse": None, "light": 40}
        curse = ours.fighter("Hero").effect("curse")
        assert (curse.secret, [n for _, n in curse.modifiers]) == (True, [-2])

    def test_the_pause_is_an_option(self, evening):
        ours = evening(hero(), pause_minutes=1).after("effect Hero haste 10")
        assert ours.effects("Hero") == {"haste": 4}

    def test_one_who_was_stunned_wakes_with_a_quarter_of_the_bruises(self, evening):
        club = {"name": "club", "subdual": True, "damage": 21}
        ours = evening(hero(life=20), enemy=orc(abilities=[club]))
        own = ours.after("!use Orc club Hero")["Hero"]
        assert (own["life"], own["subdual"], own["status"]) == (20 - 6, 0, "fighting")

    def test_a_poison_that_has_yet_to_act_acts_in_camp(self, evening):
        poison = {"name": "venom", "damage": 9, "delay": 3}
        ours = evening(hero(), enemy=orc(abilities=[poison])).after("!use Orc venom Hero")
        assert (ours["Hero"]["life"], ours.camp.urgent) == (60, ["Hero"])
        assert ours.deed("wait", time=1, unit="hours")["Hero"]["life"] == 51
        assert ours.camp.urgent == []

    def test_an_affliction_gives_back_what_it_took(self, evening):
        ours = evening(knight(), edition="plus").after("afflict Knight severed_arm")
        assert ours.fighter("Knight").profile.strength == 5 - 6
        assert ours.now("Knight").lowered is None
        assert ours.do("clear Knight severed_arm").fighter("Knight").profile.strength == 5

    def test_who_has_fled_comes_back_and_who_was_removed_is_as_they_left(self, evening):
        ours = evening(hero(), hero(name="Bára"))
        ours.after("set Hero fled yes", "damage Bára 8", "remove Bára")
        assert (ours["Hero"]["status"], ours["Bára"]["life"]) == ("fighting", 52)

    def test_one_who_joins_late_comes_as_they_are_and_returns(self, evening):
        ours = evening(hero(), hero(name="Bára")).turn("Bára", "life", 30)
        ours.plan["party"] = ours.save("party", {"name": "Van", "members": [ours.ids["Hero"]]}).id
        session = ours.fight()
        session.submit(Reinforcements(session, ours.library).parse("add Bára", session.fight))
        session.do("damage Bára 4")
        ours.plan["party"] = ours.party.id
        assert ours.carry(session)["Bára"]["life"] == 26


class TestIdentity:
    def test_characters_who_have_swapped_names_keep_their_own_wounds(self, evening):
        ours = evening(hero(name="Ana"), hero(name="Bára"))
        session = ours.fight("damage Ana 10", "set Ana name Anička")
        for who, name in (("Ana", "X"), ("Bára", "Ana"), ("Ana", "Bára")):
            ours.edit_sheet(who, name=name)
        ours.carry(session)
        assert (ours["Bára"]["life"], ours["Ana"]["life"]) == (50, 60)

    def test_a_character_is_as_wounded_in_another_party(self, evening):
        ours = evening(hero()).after("damage Hero 10")
        ours.plan["party"] = ours.save("party", {"name": "Van", "members": [ours.ids["Hero"]]}).id
        assert ours["Hero"]["life"] == 50

    def test_a_later_edit_of_the_sheet_holds_and_leaves_the_rest(self, evening):
        ours = evening(hero(potions=3, oil=3)).after("damage Hero 10", "set Hero potions 1")
        session = ours.fight("set Hero oil 2")
        ours.edit_sheet("Hero", potions=5, life=70)
        assert ours["Hero"]["stock"] == {"potions": 5, "oil": 3}
        ours.carry(session)
        own = ours["Hero"]
        assert (own["stock"], own["life"], own["max_life"]) == ({"potions": 5, "oil": 2}, 50, 70)

    def test_what_an_edit_has_replaced_never_comes_back(self, evening):
        ours = evening(hero(potions=3)).after("set Hero potions 0")
        ours.edit_sheet("Hero", potions=4)
        ours.edit_sheet("Hero", potions=3)
        assert ours["Hero"]["stock"] == {"potions": 3}

    def test_a_drain_that_is_written_on_the_sheet_counts_once(self, evening):
        ours = evening(WIZARD, enemy=orc(abilities=[DRAIN])).after("!use Orc drain Hero")
        ours.edit_sheet("Hero", level=4)
        assert (ours.fighter("Hero").build.level, ours.fighter("Hero").profile.strength) == (4, 9)

    def test_a_condition_follows_its_new_name_and_outlives_its_entry(self, evening):
        ours = evening(hero(), gear=[("conditions", {"name": "rot", "attack": -2})])
        ours.after("effect Hero rot").turn("Hero", "life", 5)
        (rot,) = ours.library.of("conditions")
        ours.library.save(replace(rot, data=rot.data | {"name": "mummy rot"}))
        assert ours.deed("undo").fighter("Hero").effect("mummy rot").modifiers
        ours.library.delete(rot)
        assert ours.effects("Hero") == {"mummy rot": None}

    def test_what_the_library_has_lost_is_dropped_and_the_rest_stays(self, evening):
        gear = [
            ("abilities", {"name": "elixir", "healing": 4, "consumed": True, "uses": 1}),
            ("abilities", {"name": "doom", "damage": 1, "delay": 500}),
        ]
        ours = evening(hero(potions=2), gear=gear).turn("Hero", "left:potions", 1)
        ours.after("!use Orc doom Hero").deed("acquire", member=ours.ids["Hero"], thing="elixir")
        assert (len(ours.now("Hero").left), len(ours.now("Hero").pending)) == (2, 1)
        for entry in ours.library.of("abilities"):
            ours.library.entries.delete(entry.id)
        assert ours.now("Hero").left == ("potions 1",)
        assert [each.rounds for each in ours.now("Hero").pending] == [500]


class TestALostWeapon:
    SNAP = "!attack Hero Orc break 1"

    def test_it_stays_broken_until_it_is_restored(self, evening):
        ours = evening(hero(weapon="smallsword"), weapon_breaking=True).after(self.SNAP)
        assert "smallsword 1 → 0" in ours.told
        assert ours.deed("rest").deed("recover").after()["Hero"]["weapon"] == "unarmed"
        assert ours.turn("Hero", "weapon:smallsword", "+1")["Hero"]["weapon"] == "smallsword"
        assert ours.deed("undo").now("Hero").lost == ("smallsword",)

    @pytest.mark.parametrize("spare", ["sabre", "smallsword"])
    def test_the_first_spare_one_takes_its_place(self, evening, spare):
        fencer = hero(weapon="smallsword", spare_weapons=[spare, "dagger"])
        own = evening(fencer, weapon_breaking=True).after(self.SNAP).fighter("Hero")
        assert [weapon.id for weapon in (own.weapon, *own.spare)] == [spare, "dagger"]

    def test_a_thrown_one_is_lost_unless_it_is_counted(self, evening):
        ours = evening(hero(weapon="spear"), hero(name="Ana", weapon="javelin", ammunition=1))
        ours.after("!shoot Hero Orc", "!shoot Ana Orc")
        assert ours.now("Hero").lost == ("spear",)
        assert (ours.now("Ana").lost, ours.now("Ana").left) == ((), ("javelin 0",))

    def test_a_bow_and_a_shield_of_drd_plus(self, evening):
        spare = ["two_handed_sword", "short_sword"]  # the first is too heavy for him
        archer = knight(name="Al", weapon="short_bow", shield=None, strength=-3, armor=None)
        ours = evening(archer | {"spare_weapons": spare}, knight(), edition="plus")
        ours.after("initiative", "!attack Hound Al 2 vs 11 parry break 1", "set Knight shield none")
        assert (ours["Al"]["weapon"], ours.now("Al").lost) == ("short_sword", ("short_bow",))
        assert ours.fighter("Knight").hands.shield is None
        assert ours.turn("Al", "weapon:short_bow", "+1")["Al"]["weapon"] == "short_bow"

    def test_it_is_found_with_the_charges_that_it_had(self, evening):
        zap = {"name": "zap", "damage": 1, "uses": 3}
        wand = {"name": "wand", "like": "spear", "abilities": [zap]}
        ours = evening(hero(weapon="wand", now={"left": ["zap 1"]}), gear=[("weapons", wand)])
        ours.turn("Hero", "weapon:wand", 0).after("damage Hero 1")
        assert ours["Hero"]["uses"] == {}
        assert ours.turn("Hero", "weapon:wand", "+1")["Hero"]["uses"] == {"zap": 1}

    def test_a_new_weapon_on_the_sheet_ends_the_loss(self, evening):
        ours = evening(hero(weapon="smallsword"), weapon_breaking=True).after(self.SNAP)
        ours.edit_sheet("Hero", weapon="sabre")
        ours.edit_sheet("Hero", weapon="smallsword")
        assert ours["Hero"]["weapon"] == "smallsword"

    def test_the_loss_follows_a_new_name(self, evening):
        own = ("weapons", {"name": "Sting", "like": "dagger"})
        ours = evening(hero(weapon="Sting", now={"lost": ["sting"]}), gear=[own])
        (sting,) = ours.library.of("weapons")
        ours.library.save(replace(sting, data=sting.data | {"name": "Bite"}))
        assert ours.now("Hero").lost == ("Bite",)


class TestOnce:
    def test_a_fight_returns_once_unless_that_is_undone(self, evening):
        ours = evening(hero(), enemy=orc(experience=70))
        session = ours.fight("damage Hero 10", "damage Orc 99")
        ours.carry(session)
        with pytest.raises(IllegalError, match="already"):
            ours.carry(session)
        assert ours.deed("undo")["Hero"]["life"] == 60
        assert ours.carry(session).now("Hero").experience == 70

    def test_an_older_fight_overwrites_only_those_who_are_named(self, evening):
        ours = evening(hero(name="Ana"), hero(name="Bára"), hero(name="Cyril"))
        older = ours.fight("damage party 10")
        ours.after("damage Ana 1", "damage Bára 2")
        ours.carry(older, overwritten=[ours.ids["Bára"]], experience={ours.ids["Ana"]: 5})
        assert [ours[name]["life"] for name in ours.ids] == [59, 50, 60]
        assert ours.now("Ana").experience == 5
        assert "Ana keeps the newer state." in ours.told

    def test_nor_one_who_has_healed_since(self, evening):
        ours = evening(hero())
        older = ours.fight("damage Hero 999")
        ours.after("damage Hero 5").deed("recover")
        assert ours.carry(older)["Hero"]["life"] == 60

    def test_an_edit_in_camp_during_the_fight_holds_beside_its_outcome(self, evening):
        ours = evening(hero(potions=3)).do("effect Hero curse")
        session = ours.fight("damage Hero 40", "set Hero potions 2", "effect Hero blinded")
        ours.turn("Hero", "left:oil", 2).do("clear Hero curse").carry(session)
        assert (ours["Hero"]["life"], ours["Hero"]["stock"]) == (20, {"potions": 2, "oil": 2})
        assert ours.effects("Hero") == {"blinded": None}

    def test_an_edit_of_what_the_fight_has_changed_too_is_asked_about(self, evening):
        ours = evening(hero())
        session = ours.fight("damage Hero 40")
        ours.turn("Hero", "life", 55)
        assert Return(ours.library, ours.party, session.history).returners[0].is_outdated

    def test_a_retreat_that_is_carried_over_is_not_resumed(self, evening):
        ours = evening(hero())

        def start():
            encounter = plans.encounter_of(ours.library, ours.plan, EN)
            return ours.table.start(encounter, source_of("ford", encounter), party=ours.party.id)

        assert (start(), start()) == (1, 1)
        ours.carry(ours.table.session(1, "en"))
        assert start() == 2

    def test_experience_adds_up_from_the_least_of_the_level(self, evening):
        ours = evening(hero(profession="warrior", level=3), enemy=orc(experience=500))
        ours.after("damage Orc 99").after("damage Orc 99")
        assert ours.now("Hero").experience == 900 + 2 * 500

    def test_one_who_came_dead_has_no_share(self, evening):
        ours = evening(hero(), hero(name="Bára"), enemy=orc(experience=100))
        ours.after("damage Bára 999").after("damage Orc 99")
        assert (ours.now("Hero").experience, ours.now("Bára").experience) == (100, None)


class TestTheReminder:
    def test_it_lasts_from_the_end_of_a_fight_until_that_is_carried_over(self, evening):
        ours = evening(hero())
        session, fights = ours.fight(), ours.table.fights
        assert forgotten(fights) is None
        session.do("damage Orc 99")
        assert forgotten(fights, ours.party.id).name == "Ford"
        ours.carry(session)
        assert forgotten(fights) is None

    def test_it_is_dismissed_for_one_fight_only(self, evening):
        ours = evening(hero())
        session, fights = ours.fight("damage Hero 5", "damage Orc 99"), ours.table.fights
        dismiss(fights, forgotten(fights))
        assert forgotten(fights) is None
        assert ours.carry(session).now("Hero").life == 55
        ours.table.delete(1)
        ours.fight("damage Orc 99")
        assert forgotten(fights).name == "Ford"

    def test_not_of_what_was_over_before_an_upgrade_or_in_a_backup(self, evening, other_table):
        ours = evening(hero())
        ours.fight()
        ours.fight("damage Orc 99")
        restore(other_table.database, export_all(ours.table.database))
        for table in (other_table, Table(migrated(ours.table.database))):
            assert forgotten(table.fights) is None
            unfinished = next(h for h in table.fights.headings() if not h.decided)
            table.session(unfinished.id, "en").do("damage Orc 99")
            assert forgotten(table.fights).id == unfinished.id


class TestInAFile:
    def test_in_czech(self):
        text = """
            [[bojovníci]]
            jméno = "Mu"
            životy = 30
            zbraň = "dlouhý luk"
            [bojovníci.nyní]
            životy = 12
            zbývá = ["šípy 14", "2× léčivé lektvary", "bomba: 1"]
            stavy = ["oslepení", { jméno = "kletba", vlastní = true, útok = "–1" }]
            sníženo = { síla = 3 }
        """
        session = souboj.Session(souboj.loads(text))
        own = session.state()["fighters"]["Mu"]
        assert (own["life"], own["stock"], own["uses"]) == (
            12,
            {"arrow": 14, "potions": 2},
            {"bomb": 1},
        )
        assert [effect["name"] for effect in own["effects"]] == ["blinded", "kletba"]

    @pytest.mark.parametrize("fighter", [hero, knight])
    def test_the_dead_stay_dead(self, fighter):
        top = {"edition": "classic" if fighter is hero else "plus"}
        (own,) = Game(fighter(now={"dead": True}), top=top).state["fighters"].values()
        assert own["status"] == "dead"

    @pytest.mark.parametrize(
        ("now", "said"),
        [
            ({"left": ["arows 3"]}, "left: .*arows.*arrows"),
            ({"left": ["arrows"]}, "left, item 1: .*a name and a count"),
            ({"left": ["sun ring 1"]}, "belongs on the sheet"),
            ({"conditions": ["blnded"]}, "conditions: .*blnded.*blinded"),
            ({"lost": ["long bov"]}, "lost: .*long bov.*long bow"),
            ({"lost": ["dlouhý luk", "long bow"]}, "lost: .*does not carry"),
            ({"subdal": 3}, "subdal.*subdual"),
        ],
    )
    def test_a_mistake_is_named(self, now, said):
        with pytest.raises(souboj.SoubojError) as refusal:
            Game(hero(weapon="long_bow", now=now))
        assert re.search(f"fighter Hero, now.*{said}", souboj.explain(refusal.value, "en"))
