"""What is done in camp: healing by the rules, rest, time, edits, and taking it all back."""

from dataclasses import replace

import pytest

import souboj
from souboj.errors import ForbiddenError, IllegalError, InputError
from souboj.web.views.camp.help import Help
from tests.camp.evening import EN
from tests.helpers import PLUS, Game, hero, hound, knight, orc

MEND = {"name": "mend", "healing": "1k6", "mana": 3, "time": 2, "range": 0}
SHOUT = {"name": "shout", "uses": 2, "target": "self", "attack": 1, "rounds": 2}
POTION = {"name": "elixir", "healing": 4, "consumed": True, "uses": 1, "target": "self"}


def offered(ours, patient):
    return [EN.say(option.caption) for option in Help(ours.camp, EN).offers(patient)]


class TestHealing:
    def test_a_potion_with_a_typed_die_and_a_second_too_soon(self, evening):
        ours = evening(hero(potions=3)).after("damage Hero 30").do("drink Hero healing", 4)
        assert (ours["Hero"]["life"], ours["Hero"]["stock"]["potions"]) == (30 + 4 + 2, 2)
        ours.do("drink Hero healing", 1)
        assert (ours["Hero"]["life"], ours["Hero"]["status"]) == (36, "out")
        ours.deed("wait", time=1, unit="hours").do("drink Hero healing", 1)
        assert ours["Hero"]["life"] == 39

    @pytest.mark.parametrize("system", ["basic", "extended"])
    def test_a_long_spell_is_cast_at_once(self, evening, system):
        caster = hero(name="Mu", mana=7, spells=["mend"])
        ours = evening(hero(), caster, gear=[("spells", MEND)], system=system)
        ours.after("damage Hero 30").do("cast Mu mend Hero", 5).do("cast Mu mend Hero", 1)
        assert (ours["Hero"]["life"], ours["Mu"]["stock"]["mana"]) == (36, 1)
        assert "Mu: mend (mana 3)" not in offered(ours, "Hero")
        with pytest.raises(ForbiddenError, match="needs 3 mana and has 1"):
            ours.do("cast Mu mend Hero")

    def test_a_die_left_empty_is_rolled(self, evening):
        ours = evening(hero(potions=1)).after("damage Hero 30").do("drink Hero healing")
        assert ours.asked == [("healing", "Hero")]
        assert 33 <= ours["Hero"]["life"] <= 38

    def test_the_fallen_cast_nothing_but_their_potions_serve(self, evening):
        caster = hero(potions=2, mana=7, spells=["mend"])
        ours = evening(caster, hero(name="Bára"), gear=[("spells", MEND)])
        ours.after("damage Hero 59", "damage Bára 10")
        assert offered(ours, "Hero") == offered(ours, "Bára") == ["Hero: healing potion"]
        ours.do("pour Hero Bára", 1).do(Help(ours.camp, EN).offers("Hero")[0].value, 6)
        assert (ours["Hero"]["life"], ours["Bára"]["life"]) == (1 + 6 + 2, 50 + 1 + 2)
        assert ours["Hero"]["stock"]["potions"] == 0

    @pytest.mark.parametrize(("fighter", "edition"), [(hero, "classic"), (knight, "plus")])
    def test_the_potion_of_the_dead_goes_to_the_living(self, evening, fighter, edition):
        ours = evening(
            fighter(name="Ana", abilities=[POTION]), fighter(name="Bára"), edition=edition
        )
        ours.after("damage Ana 999", "damage Bára 4")
        assert "Ana: elixir" in offered(ours, "Bára")
        with pytest.raises(ForbiddenError):
            ours.do("use Ana elixir")
        left, full = ours.do("use Ana elixir Bára").fighter("Bára").vitality
        assert (left, ours["Ana"]["uses"]) == (full, {"elixir": 0})

    @pytest.mark.parametrize("text", ["drink Hero healing", "use Hero elixir"])
    def test_a_potion_needs_someone_to_give_it_and_a_living_drinker(self, evening, text):
        ours = evening(hero(potions=1, abilities=[POTION]), hero(name="Bára"))
        with pytest.raises(ForbiddenError, match="cannot act"):
            ours.after("damage party 59").do(text)
        with pytest.raises(ForbiddenError, match="dead"):
            ours.after("damage Hero 999", "heal Bára 50").do(text)

    def test_an_army_is_offered_a_few_helpers_and_each_their_own_potion(self, evening):
        ours = evening(hero(count=30, potions=1)).after("damage party 5")
        helpers = [f"Hero {n}: healing potion" for n in (30, *range(1, 9))]
        assert offered(ours, "Hero 30") == helpers

    def test_first_aid_and_a_potion_of_drd_plus(self, evening):
        """At rank 2 the power is −4; with toughness 5 that heals 4, and leaves at least 2."""
        medic = knight(name="Jasna", skills={"first_aid": 2}, abilities=[POTION])
        ours = evening(knight(toughness=5), medic, edition="plus")
        ours.after("damage Knight 4", "damage Knight 4", "damage Jasna 5")
        assert offered(ours, "Knight")[0] == "Jasna: first aid"
        ours.do("treat Jasna Knight").do("use Jasna elixir")
        assert (ours["Knight"]["wounds"], ours["Jasna"]["wounds"]) == (4, 1)
        assert offered(ours, "Knight") == []

    def test_what_a_state_cannot_hold_is_refused(self, evening):
        with pytest.raises(InputError, match="belongs to a fight"):
            evening(hero()).do("set Hero weapon dagger")


class TestRest:
    def test_nights_heal_and_give_back_all_but_potions_and_the_dead(self, evening):
        warrior = hero(profession="warrior", level=3, abilities=[SHOUT], potions=2)
        caster = hero(name="Mu", mana=9, items=["sun ring"], spells=["light"])
        ours = evening(caster, hero(name="Bára"), warrior).after(
            *("damage party 30", "damage Bára 999", "!use Hero shout", "set Hero potions 1"),
            *("set Mu mana 2", "!cast Mu light item"),
        )
        ours.deed("rest", days=3)
        assert (ours["Hero"]["life"], ours["Mu"]["life"]) == (30 + 3 * (2 + 4), 30 + 3 * 2)
        assert (ours["Hero"]["uses"], ours["Hero"]["stock"]) == ({"shout": 2}, {"potions": 1})
        assert ours["Mu"]["stock"] == {"mana": 9, "sun_ring": 10}
        assert ours["Bára"]["status"] == "dead"
        assert list(ours.camp.members) == ["Mu", "Bára", "Hero"]

    @pytest.mark.parametrize(("meditates", "mana"), [(False, 5), (True, 40)])
    def test_an_alchemists_mana_is_a_stock(self, meditates, mana):
        game = Game(hero(profession="alchemist", mana=40), alchemists_meditate=meditates)
        assert game.do("set Hero mana 5", "rest Hero")["Hero"]["stock"]["mana"] == mana

    def test_a_side_or_a_group_rests_in_a_fight(self):
        game = Game(hero(mana=8), orc(count=2)).do("damage orcs 10", "set Hero mana 1")
        game.do("effect Hero light 500", "rest party", "rest Orc days 2")
        assert (game["Orc 1"]["life"], game["Orc 2"]["life"]) == (54, 54)
        assert (game["Hero"]["stock"]["mana"], game.effects("Hero")) == (8, {})

    def test_in_drd_plus_each_rolls_for_themselves(self, evening):
        """τ(2k6+ − 7 − 8 + toughness 15): a 7 gives τ(7) = 7, and a 10 gives τ(10) = 10."""
        tough = {"toughness": 15, "wound_limit": 40}
        ours = evening(knight(**tough), knight(name="Jasna", **tough), edition="plus")
        ours.after("damage party 15").deed("rest", ["3+4", "4+6"], exertion="toilsome")
        assert (ours["Knight"]["wounds"], ours["Jasna"]["wounds"]) == (8, 5)

    def test_the_first_day_is_as_hard_as_it_was_and_the_next_are_not(self, evening):
        """τ(−10 + 15) = 6, and then τ(0 + 15) = 18."""
        ours = evening(knight(toughness=15, wound_limit=80), edition="plus")
        assert ours.after("damage Knight 15").after("damage Knight 15").camp.fights_since_rest == 2
        ours.deed("rest", ["3+4", "3+4"], exertion="very_hard", later="sleep", days=2)
        assert (ours["Knight"]["wounds"], ours.camp.fights_since_rest) == (30 - 6 - 18, 0)

    @pytest.mark.parametrize(("night", "left"), [("whole", (6, 2)), ("half", (1, 1))])
    def test_only_a_whole_night_gives_mana_and_uses(self, night, left):
        game = Game(knight(mana=6, abilities=[SHOUT]), hound(), top=PLUS)
        game.do("set Knight mana 1", "!use Knight shout", f"rest party night {night}")
        assert (game["Knight"]["mana"], game["Knight"]["uses"]["shout"]) == left

    def test_what_heals_by_the_round_does_so_overnight(self, evening):
        troll = hero(abilities=[{"name": "regrowth", "when": "round_end", "healing": 1}])
        assert evening(troll).after("damage Hero 30").deed("rest")["Hero"]["life"] == 60

    def test_no_rest_in_a_fight_outlasts_a_poison_that_is_due(self):
        game = Game(hero(), orc(abilities=[{"name": "venom", "damage": 9, "delay": 3}]))
        game.do("!use Orc venom Hero").refuses("rest party", "every round still counts")

    def test_nobody_sleeps_while_one_is_dying(self, evening):
        ours = evening(hero(profession="warrior", level=6), hero(name="Bára"))
        ours.after("damage Hero 61")
        assert ours["Hero"]["status"] == "dying"
        with pytest.raises(ForbiddenError, match=r"still counts for: .*Hero"):
            ours.deed("rest")
        assert ours.deed("wait", time=1, unit="hours")["Hero"]["status"] == "dead"

    def test_time_stops_for_one_who_begins_to_die(self, evening):
        rot = {"name": "rot", "each_round": {"damage": 3}}
        ours = evening(hero(profession="warrior", level=6), gear=[("conditions", rot)])
        ours.after("damage Hero 52", "effect Hero rot").deed("wait", time=1, unit="hours")
        assert "Time stops after 3 rounds." in ours.told
        assert ours["Hero"]["status"] == "dying"

    @pytest.mark.parametrize(("fighter", "edition"), [(hero, "classic"), (knight, "plus")])
    def test_between_adventures(self, evening, fighter, edition):
        ana = fighter(name="Ana", mana=9, abilities=[SHOUT, POTION])
        ours = evening(ana, fighter(name="Bára"), edition=edition)
        fresh = ours["Ana"]
        ours.after(
            *("damage Ana 14", "damage Bára 999", "set Ana mana 0", "!use Ana shout"),
            *("!use Ana elixir", "effect Ana curse", "effect Ana glow 99999"),
        )
        kept = {"uses": {"shout": 2, "elixir": 0}, "effects": [{"name": "curse", "rounds": None}]}
        assert ours.deed("recover")["Ana"] == fresh | kept
        assert ours["Bára"]["status"] == "dead"


class TestEdits:
    def test_arrows_gathered_and_things_bought(self, evening):
        ours = evening(hero(weapon="long_bow", ammunition=20, items=["bomb"]))
        ours.turn("Hero", "left:arrow", 17)
        for thing, count in (("léčivý lektvar", 2), ("Bomba", 2), ("lektvar rychlosti", "")):
            ours.deed("acquire", member=ours.ids["Hero"], thing=thing, count=count)
        assert ours["Hero"]["stock"] == {"arrow": 17, "potions": 2}
        assert ours["Hero"]["uses"] == {"bomb": 3, "speed_potion": 1}
        ours.after("!use Hero speed_potion").deed("rest")
        assert ours["Hero"]["uses"] == {"bomb": 3}

    def test_a_potion_of_the_groups_own_is_bought_in_drd_plus(self, evening):
        ours = evening(knight(), edition="plus", gear=[("abilities", POTION)])
        ours.deed("acquire", member=ours.ids["Knight"], thing="ELIXIR", count=3)
        assert ours.after("!use Knight elixir")["Knight"]["uses"] == {"elixir": 2}

    @pytest.mark.parametrize(
        ("before", "typed", "life"),
        [
            (50, "+5", 55),
            (50, "–5", 45),
            (50, " 5 ", 5),
            (50, "=-5", -5),
            (-5, "-3", -3),
            (9, "", 60),
        ],
    )
    def test_a_sign_makes_it_a_change(self, evening, before, typed, life):
        ours = evening(hero(profession="warrior", level=6)).turn("Hero", "life", f"={before}")
        assert ours.turn("Hero", "life", typed)["Hero"]["life"] == life

    def test_experience_for_each_of_the_living(self, evening):
        ours = evening(hero(profession="thief", level=2), hero(name="Bára"))
        ours.after("damage Bára 999").deed("award", experience=200)
        assert (ours.now("Hero").experience, ours.now("Bára").experience) == (325 + 200, None)

    def test_a_fresh_wound_leaves_the_sheets_old_ones(self, evening):
        ours = evening(knight(wounds=4), edition="plus").turn("Knight", "wounds.fresh", 2)
        assert ours["Knight"]["wounds"] == 6
        assert ours.told == "Knight: fresh wounds 0 → 2"

    def test_the_dead_are_raised_by_a_number(self, evening):
        ours = evening(hero()).after("damage Hero 999").turn("Hero", "life", 30)
        assert ours["Hero"]["status"] == "fighting"

    def test_a_serious_wound_and_its_bleeding(self, evening):
        ours = evening(knight(wound_limit=10), edition="plus", bleeding=True).after(
            "damage Knight 8"
        )
        ours.turn("Knight", "wounds.serious.0.bleeding", "").turn("Knight", "wounds.old", 1)
        assert (ours["Knight"]["wounds"], ours.camp.urgent) == (9, [])
        assert ours.turn("Knight", "wounds.serious.0.points", 0)["Knight"]["wounds"] == 1

    @pytest.mark.parametrize(
        ("key", "value", "said"),
        [
            ("life", 61, "would make that 60"),
            ("life", "many", "many"),
            ("left:potions", "=-1", "would make that 0"),
            ("lowered.level", 3, "would make that 1"),
            ("mana", "1e9", "1e9"),
        ],
    )
    def test_a_number_that_would_not_stay_is_refused(self, evening, key, value, said):
        ours = evening(hero(level=2)).turn("Hero", "life", 9)
        before = ours.library.entries.all()
        with pytest.raises(souboj.SoubojError, match=said):
            ours.turn("Hero", key, value)
        assert ours.library.entries.all() == before

    @pytest.mark.parametrize(
        ("keys", "next_level"),
        [
            ({"profession": "thief", "level": 1}, 325),
            ({"profession": "sorcerer", "level": 8}, 70_000),
            ({"profession": "fighter", "level": 15}, None),
        ],
    )
    def test_what_the_next_level_takes(self, evening, keys, next_level):
        camp = evening(hero(**keys)).camp
        dials = {dial.key: dial for dial in camp.dials(camp.members["Hero"])}
        assert (dials["experience"].of, "next_level_at" in dials) == (next_level, not next_level)


class TestUndo:
    def test_every_change_back_and_forth(self, evening):
        ours = evening(hero(potions=1))
        seen = [ours["Hero"]]
        for change in (
            lambda: ours.after("damage Hero 30"),
            lambda: ours.do("drink Hero healing"),
            lambda: ours.turn("Hero", "left:oil", 4),
            lambda: ours.deed("rest"),
            lambda: ours.deed("recover"),
        ):
            change()
            seen.append(ours["Hero"])
        assert [ours.deed("undo")["Hero"] for _ in range(5)] == seen[-2::-1]
        assert [ours.deed("redo")["Hero"] for _ in range(5)] == seen[1:]
        with pytest.raises(IllegalError, match="nothing to redo"):
            ours.deed("undo").turn("Hero", "life", 1).deed("redo")

    def test_it_never_takes_back_what_another_party_has_done_since(self, evening):
        ours = evening(hero(), hero(name="Bára")).after("damage party 5")
        ours.turn("Bára", "life", 7)
        ours.party = ours.save("party", {"name": "Van", "members": [ours.ids["Hero"]]})
        with pytest.raises(IllegalError, match=r"Changed elsewhere since then: .*Bára"):
            ours.deed("undo")

    def test_one_who_is_deleted_holds_nobody_up(self, evening):
        ours = evening(hero(), hero(name="Bára")).after("damage party 5")
        members = {"name": "Us", "members": [ours.ids["Hero"]]}
        ours.party = ours.library.save(replace(ours.party, data=members))
        ours.library.delete(ours.library.entries.get(ours.ids["Bára"]))
        assert (ours.deed("undo")["Hero"]["life"], ours.library.of("state")) == (60, [])

    def test_a_sheet_at_fault_stops_nobody_else(self, evening):
        ours = evening(hero(), hero(name="Bára")).after("damage party 10")
        entry = ours.library.entries.get(ours.ids["Bára"])
        entry.data["weapon"] = "gone"
        ours.library.entries.put(entry)
        assert [entry.name for entry, _ in ours.deed("rest").camp.flaws] == ["Bára"]
        assert ours.now("Hero").life == 52


def test_the_log_names_a_deed_as_its_button_does(evening):
    ours = evening(hero(name="Mu")).do("damage Mu 9").do("heal Mu 2")
    assert ours.told.startswith("Heal (Mu) Mu: life")


def test_shots_are_ammunition_and_what_is_thrown_is_itself(evening):
    archer = knight(
        name="Mu", shield=None, weapon="short_bow", ammunition=9, spare_weapons=["javelin"]
    )
    camp = evening(archer, **PLUS).camp
    captions = {EN.say(dial.caption): dial.value for dial in camp.dials(camp.members["Mu"])}
    assert captions["ammunition (short bow)"] == 9
    assert "javelin" in captions


def test_a_new_wound_has_no_number_before_it(evening):
    assert "serious wound 12 (new)" in evening(knight(name="Mu"), **PLUS).do("damage Mu 12").told
