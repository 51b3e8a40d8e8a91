"""On whom an ability acts, what it costs, what resists it, and what it does."""

import pytest

from souboj.abilities.events import Lowered, Prepared, Shot
from tests.abilities.arena import HIT, SAVE, Arena


def each(names, points=2):
    return dict.fromkeys(names.split(), points)


class TestTargets:
    @pytest.mark.parametrize(
        ("keys", "harmed"),
        [
            ({"target": "self"}, "Ann"),
            ({"target": "enemies"}, "Rat Elk"),
            ({"target": "allies"}, "Ann Bob"),
            ({"target": "everyone"}, "Bob Rat Elk"),
            ({"target": "enemies", "most": 1}, "Rat"),
            ({"target": "enemies", "range": 5}, "Rat Elk"),
            ({"radius": 5}, "Bob Rat Elk"),
            ({"radius": 4}, "Bob"),
        ],
        ids=str,
    )
    def test_with_nobody_named_at_5_m(self, arena, keys, harmed):
        assert arena({"damage": 2, **keys}, distance=5).use("").harm == each(harmed)

    @pytest.mark.parametrize(
        ("keys", "tail", "reason"),
        [
            ({}, "", "needs a target"),
            ({"cone": 9}, "", "needs a target"),
            ({}, "Rat Elk", "most targets this can have is 1"),
            ({"target": "enemies", "most": 1}, "foes", "most targets this can have is 1"),
            ({"target": "self"}, "Rat", "only for its user"),
            ({"range": 4}, "Rat", "out of range"),
            ({"cone": 4}, "Rat", "out of range"),
            ({"range": 9}, "Rat distance 10", "out of range"),
            ({"target": "enemies", "range": 4}, "", "Nobody is in reach"),
            ({"radius": 2, "range": 9}, "at 1,1", "map"),
        ],
        ids=str,
    )
    def test_refusals_at_5_m(self, arena, keys, tail, reason):
        arena({"damage": 2, **keys}, distance=5).start().refuses(f"use Ann gift {tail}", reason)

    def test_healing_for_all_needs_someone_who_is_hurt(self, arena):
        arena({"target": "allies", "healing": 2}).start().refuses("use Ann gift", "needs healing")

    def test_help_with_nobody_named_is_for_oneself(self, arena):
        assert arena({"healing": 3}).do("damage party 5").use("").harm == {"Ann": 2, "Bob": 5}

    def test_a_blow_can_set_off_an_area_about_its_target(self, arena):
        game = arena({"when": "hits", "radius": 2, "target": "enemies", "damage": 2})
        assert game.hit().harm == {"Rat": 7, "Elk": 2}

    def test_an_area_has_one_roll_and_a_save_for_each_in_the_order_named(self, arena):
        game = arena({"target": "enemies", "save": f"{SAVE} ~ 1/2", "damage": "3k6"})
        assert game.use("Elk Rat resist 7 6 roll 9 18").harm == {"Elk": 5, "Rat": 9}

    def test_a_side_leaves_out_its_dead(self, arena):
        game = arena({"target": "enemies", "damage": 2}).do("damage Rat 300").use("foes")
        assert game.harm == {"Rat": 300, "Elk": 2}


class TestMap:
    """Ann is at 1,2 and Bob behind her. Rat is 3 m ahead of her, and Elk 5 m."""

    def game(self, edition, ability, elk=(6, 2), **ann):
        places = {"Ann": (1, 2), "Bob": (0, 2), "Rat": (4, 2), "Elk": elk}
        keys = {name: {"at": at} for name, at in places.items()}
        keys["Ann"] |= ann.pop("Ann", {})
        rows = ["." * 12] * 7
        return Arena(edition, {"damage": 2, **ability}, map={"rows": rows}, **keys, **ann)

    @pytest.mark.parametrize(
        ("keys", "tail", "harmed"),
        [
            ({"range": 9, "radius": 1}, "at 5,2", "Rat Elk"),
            ({"range": 9, "radius": 1}, "at 3,2", "Rat"),
            ({"range": 9, "radius": 2}, "at 2,2", "Ann Bob Rat"),
            ({"range": 9, "radius": 2, "target": "enemies"}, "at 2,2", "Rat"),
            ({"radius": 3}, "", "Bob Rat"),
            ({"cone": 5}, "at 2,2", "Rat Elk"),
            ({"cone": 4}, "at 9,2", "Rat"),
            ({"cone": 5}, "at 0,2", "Bob"),
        ],
        ids=str,
    )
    def test_the_map_finds_the_targets(self, edition, keys, tail, harmed):
        assert self.game(edition, keys).use(tail).harm == each(harmed)

    @pytest.mark.parametrize(("elk", "harmed"), [((3, 4), "Rat Elk"), ((2, 4), "Rat")])
    def test_a_cone_reaches_30_degrees_to_each_side(self, edition, elk, harmed):
        assert self.game(edition, {"cone": 5}, elk).use("at 4,2").harm == each(harmed)

    @pytest.mark.parametrize("keys", [{"cone": 9}, {"range": 9, "radius": 3}], ids=str)
    def test_a_wall_shelters(self, edition, keys):
        game = self.game(edition, {"target": "enemies", **keys}).do("paint wall 5,2")
        assert game.use("at 4,2").harm == each("Rat")

    @pytest.mark.parametrize(
        ("keys", "tail", "reason"),
        [
            ({"range": 3, "radius": 1}, "at 1,6", "out of range"),
            ({"range": 9, "radius": 1}, "at 6,2", "cannot see"),
            ({"range": 9}, "Elk", "wall"),
            ({"range": 9}, "at 4,2", "not aimed at a place"),
            ({"cone": 9}, "at 1,2", "aimed away"),
        ],
        ids=str,
    )
    def test_refusals(self, edition, keys, tail, reason):
        game = self.game(edition, keys).do("paint wall 5,2").start()
        game.refuses(f"use Ann gift {tail}", reason)

    def test_a_spell_is_cast_at_a_place_too(self):
        ball = {"name": "ball", "mana": 1, "range": 9, "radius": 1, "damage": "2k6"}
        game = (
            self.game("classic", {}, spells=[ball], Ann={"mana": 1}).do("declare Ann cast").start()
        )
        assert game.do("cast Ann ball at 5,2 roll 7").harm == each("Rat Elk", 7)


class TestCost:
    def test_a_use_takes_the_place_of_an_attack(self, arena):
        game = arena({"damage": 2}, Ann={"attacks": []}).use()
        assert game.turn != "Ann"
        arena({"damage": 2}).start("Rat").refuses("use Ann gift Rat", "Rat is on turn")

    def test_uses_last_until_a_rest(self, arena):
        game = arena({"damage": 2, "uses": 2})
        assert (game["Ann"]["uses"], game["Bob"]["uses"]) == ({"gift": 2}, {})
        game.use().use().start().refuses("use Ann gift Rat", "No use is left")
        assert game["Ann"]["uses"] == {"gift": 0}
        assert game.do("end", "rest Ann")["Ann"]["uses"] == {"gift": 2}

    def test_each_copy_has_its_own_uses(self, arena):
        rats = {"count": 2, "abilities": [{"name": "spit", "damage": 1, "uses": 1}]}
        game = arena(Rat=rats).start("rat1").do("use rat1 spit Ann")
        assert [game[f"Rat {n}"]["uses"] for n in (1, 2)] == [{"spit": 0}, {"spit": 1}]

    def test_every_counts_from_one_use_to_the_next(self, arena):
        game = arena({"damage": 2, "every": 3}).use().start().start()
        game.refuses("use Ann gift Rat", "Not again before round 4")
        assert game.use().harm == {"Rat": 4}

    @pytest.mark.parametrize(
        ("keys", "fired"), [({"uses": 2}, [1, 1, 0, 0]), ({"every": 3}, [1, 0, 0, 1])], ids=str
    )
    def test_what_is_set_off_pays_too(self, arena, keys, fired):
        game = arena({"when": "hits", "extra": 1, **keys})
        assert [len(game.hit().fired) for _ in range(4)] == fired

    def test_every_counts_rounds_that_only_pass(self, arena):
        game = arena({"when": "round_end", "damage": 1, "every": 3})
        assert [len(game.do("end").fired) for _ in range(4)] == [1, 0, 0, 1]

    def test_mana(self):
        game = Arena("classic", {"damage": 2, "mana": 3}, Ann={"mana": 5}).use()
        game.start().refuses("use Ann gift Rat", "needs 3 mana and has 2")
        game = Arena("classic", {"when": "hits", "damage": 2, "mana": 3}, Ann={"mana": 5})
        assert (game.hit().hit().harm, game["Ann"]["stock"]["mana"]) == ({"Rat": 12}, 2)

    def test_no_time_leaves_the_attack_but_serves_once_in_a_round(self, arena):
        game = arena({"damage": 2, "time": 0}).use().refuses("use Ann gift Rat", "Not again")
        assert game.do(f"attack Ann Rat {HIT}").harm == {"Rat": 7}

    @pytest.mark.parametrize(("edition", "rules"), [("classic", {"system": "basic"}), ("plus", {})])
    def test_two_rounds_of_work_are_lost_by_a_round_without_any(self, edition, rules):
        game = Arena(edition, {"damage": "1k6", "time": 2}, rules=rules)

        def work(tail=""):
            return game.do("initiative party =6 foes =1", f"use Ann gift Rat {tail}", "end").harm

        assert work() == {}
        game.do("end")
        assert (work(), work("roll 4")) == ({}, {"Rat": 4})

    def test_in_the_extended_system_a_round_of_work_is_two_actions(self):
        game = Arena("classic", {"damage": 2, "time": 1}).use()
        assert (game.harm, game["Ann"]["actions_left"]) == ({"Rat": 2}, 0)
        game = Arena("classic", {"damage": 2, "time": 2}).use()
        assert (game.harm, bool(game.events(Prepared))) == ({}, True)

    def test_dice_are_typed_with_the_last_action(self):
        game = Arena("plus", {"damage": "1k6", "time": 2}).start()
        game.refuses("use Ann gift Rat roll 3", "Type its dice")


class TestResistance:
    @pytest.mark.parametrize(
        ("keys", "saved"),
        [
            ({"save": SAVE, "damage": 9}, None),
            ({"save": f"{SAVE} ~ 0", "damage": 9}, None),
            ({"save": f"{SAVE} ~ 1/2", "damage": 9}, 5),
            ({"save": f"{SAVE} ~ 1/4", "damage": 9}, 3),
            ({"save": f"{SAVE} ~ 2/9"}, 2),
            ({"save": SAVE, "damage": 9, "on_success": {"damage": 4}}, 4),
        ],
        ids=str,
    )
    def test_a_tie_saves(self, arena, keys, saved):
        assert arena(keys).use("Rat resist 6").harm == {"Rat": 9}
        assert arena(keys).use("Rat resist 7").harm.get("Rat") == saved

    def test_too_many_dice_for_a_success_are_refused_with_the_reason(self, arena):
        game = arena({"save": f"{SAVE} ~ 1k6/3k6"}).start()
        game.refuses("use Ann gift Rat resist 7 roll 2+4+3", "after a successful save, Ann: 1k6")
        game.refuses("use Ann gift Rat resist 6 roll 2+4+7", "Ann: 3k6 cannot")
        assert game.do("use Ann gift Rat resist 7 roll 2").harm == {"Rat": 2}

    @pytest.mark.parametrize(
        ("edition", "save", "rat", "bonus"),
        [
            ("classic", "Odl ~ 7", {"constitution": 15}, 2),
            ("classic", "Sil + Obr ~ 7", {"strength": 15, "dexterity": 13}, 3),
            ("classic", "Roz ~ 7", {"level": 4}, 3),
            ("plus", "will ~ 7", {"will": 3}, 3),
            ("plus", "Vol + Obr ~ 7", {"will": 3, "agility": -1}, 2),
        ],
    )
    def test_what_a_save_adds(self, edition, save, rat, bonus):
        game = Arena(edition, {"save": save, "damage": 2}, Rat=rat)
        assert game.use(f"Rat resist {7 - bonus}").harm == {}
        assert game.use(f"Rat resist {6 - bonus}").harm == {"Rat": 2}

    def test_a_success_may_turn_it_on_the_bearer(self, arena):
        game = arena({"save": f"{SAVE} ~ !", "condition": "paralyzed"}).use("Rat resist 7")
        assert (game.effects("Ann"), game.effects("Rat")) == ({"paralyzed": None}, {})

    def test_a_rebound_spares_a_bearer_who_is_immune(self):
        gaze = {"save": f"{SAVE} ~ !", "condition": "paralyzed", "type": "poison"}
        game = Arena("classic", gaze, Ann={"vulnerability": "B, C"}).use("Rat resist 7")
        assert game.effects("Ann") == {}
        assert game.told.endswith("It turns back on its source. Ann is unaffected.")

    @pytest.mark.parametrize(("roll", "effects"), [(6, {"paralyzed": 2}), (7, {})])
    def test_a_failure_may_name_a_condition(self, arena, roll, effects):
        game = arena({"when": "hits", "save": f"{SAVE} ~ nic/ochromeni", "rounds": 2})
        assert game.hit(f"resist {roll}").effects("Rat") == effects

    @pytest.mark.parametrize(
        ("words", "harm"), [("polovina/plné", 6), ("Poloviční zranění", 6), ("quarter/full", 3)]
    )
    def test_a_share_may_be_a_word(self, arena, words, harm):
        game = arena({"save": f"{SAVE} ~ {words}", "damage": 12})
        assert game.use("Rat resist 7").harm == {"Rat": harm}

    def test_half_shortens_a_condition(self, arena):
        game = arena({"save": f"{SAVE} ~ 1/2", "condition": "blinded", "rounds": 5})
        assert game.use("Rat resist 7").effects("Rat") == {"blinded": 3}

    @pytest.mark.parametrize(("roll", "harm"), [(3, {}), (4, {"Rat": 2})])
    def test_an_attack_number_must_hit_like_a_shot(self, arena, roll, harm):
        game = arena({"attack_number": 6, "damage": 2}).use(f"Rat hit {roll} resist =9")
        assert (game.last(Shot).attack.value, game.harm) == (6 + roll, harm)

    @pytest.mark.parametrize(("roll", "harm"), [(60, {"Rat": 2}), (61, {})])
    def test_a_percent_to_hit(self, roll, harm):
        game = Arena("classic", {"hit_percent": 60, "damage": 2})
        assert game.use(f"Rat hit {roll}").harm == harm

    @pytest.mark.parametrize(
        ("edition", "kind", "rat", "harm"),
        [
            ("classic", "fire", {"vulnerability": "B, G1/2"}, 5),
            ("classic", "fire", {"vulnerability": "B, G2"}, 18),
            ("classic", "fire", {"vulnerability": "B"}, None),
            ("plus", "element", {"immunities": {"element": "half"}}, 5),
            ("plus", "element", {"immunities": {"element": "double"}}, 18),
            ("plus", "element", {"immunities": {"element": "none"}}, None),
        ],
    )
    def test_a_type_meets_vulnerability(self, edition, kind, rat, harm):
        game = Arena(edition, {"damage": 9, "type": kind, "condition": "blinded"}, Rat=rat).use()
        assert (game.harm.get("Rat"), bool(game.effects("Rat"))) == (harm, bool(harm))

    def test_poison_spares_what_has_no_constitution(self):
        venom = {"save": "Odl ~ 99", "type": "poison", "damage": 9}
        game = Arena("classic", venom, Rat={"kind": "undead"}).use()
        assert (game.harm, "Rat is unaffected" in game.told) == ({}, True)

    def test_cold_waters_stop_the_fire_of_a_blow_and_halve_a_breath(self):
        flame = {"name": "flame", "when": "hits", "damage": 9, "type": "fire"}
        game = Arena("classic", {"damage": 9, "type": "fire"}, flame).do("effect Rat cold_waters")
        assert game.hit().harm == {"Rat": 5}
        assert game.use().harm == {"Rat": 5 + 5}


class TestEffects:
    def test_healing_stops_at_full_life(self, arena):
        game = arena({"healing": "1k6+1"}).do("damage Bob 9").use("Bob roll 4")
        assert game.harm == {"Bob": 4}
        assert game.use("Bob roll 6").harm == {}

    def test_the_unhurt_spend_no_regeneration(self, arena):
        game = arena({"when": "round_end", "healing": 3, "uses": 1}).do("end")
        assert (game.fired, game["Ann"]["uses"]) == ([], {"gift": 1})

    @pytest.mark.parametrize(("power", "wounds"), [(0, 5), (5, 8), (12, 18)])
    def test_power_goes_through_the_table_of_wounds_and_past_armor(self, power, wounds):
        assert Arena("plus", {"power": power}).use("Rat roll 3").harm == {"Rat": wounds}

    def test_a_condition_begins_and_ends(self, arena):
        cure = {"name": "cure", "ends": "blinded"}
        game = arena({"condition": "blinded", "rounds": "1k6"}, cure).use("Bob roll 4")
        assert game.effects("Bob") == {"blinded": 4}
        assert game.start().do("use Ann cure Bob").effects("Bob") == {}

    @pytest.mark.parametrize("rounds", [9, None])
    def test_a_short_condition_does_not_cure_a_long_one(self, arena, rounds):
        game = arena({"condition": "blinded", "rounds": 1}).do(f"effect Rat blinded {rounds or ''}")
        assert game.use().effects("Rat") == {"blinded": rounds}

    def test_modifiers_do_not_replace_a_condition_of_the_abilitys_name(self, arena):
        game = arena({"name": "held", "condition": "held", "defense": -1, "rounds": 2})
        assert game.start().do("use Ann held Rat").effects("Rat") == {"held": 2, "held+": 2}

    def test_modifiers_become_an_effect_of_the_abilitys_name(self, arena):
        game = arena({"attack": -3, "defense": -1, "initiative": -2, "rounds": 3}).use()
        assert game.effects("Rat") == {"gift": 3}
        assert game.hit(who="Rat", target="Ann").harm == {}  # 7 against 7
        assert game.do("end", "initiative Rat 5")["Rat"]["initiative"] == 3
        assert "− gift 1" in game.do(f"!attack Ann Rat {HIT}").told

    def test_the_same_effect_twice_does_not_add_up(self, arena):
        game = arena({"protection": 2, "rounds": 5}).use().use()
        assert (game.effects("Rat"), game.hit().harm) == ({"gift": 5}, {"Rat": 3})

    @pytest.mark.parametrize(("edition", "harm"), [("classic", {"Ann": 1}), ("plus", {})])
    def test_protection_leaves_a_classic_blow_its_least_wound(self, edition, harm):
        game = Arena(edition, {"when": "always", "protection": 9})
        assert game.hit(who="Rat", target="Ann").harm == harm

    def test_a_shift_is_60_rounds(self):
        game = Arena("classic", {"condition": "blinded", "shifts": "1k6"}).use("Rat roll 2")
        assert game.effects("Rat") == {"blinded": 120}

    def test_subdual_damage_takes_no_life(self):
        game = Arena("classic", {"damage": 3, "subdual": True}).use()
        assert (game.harm, game["Rat"]["subdual"]) == ({}, 3)

    def test_the_save_is_now_and_the_delayed_dice_are_later(self, arena):
        game = arena({"save": f"{SAVE} ~ 1/2", "damage": "2k6", "delay": 2}).use("Rat resist 7")
        assert game.do("end", "damage Ann 300").harm == {"Ann": 300}  # it outlives its source
        assert game.do("end roll 9").harm["Rat"] == 5

    def test_clear_takes_away_what_is_delayed(self, arena):
        game = arena({"damage": 5, "delay": 1}).use()
        assert "Rat will feel it (gift) at the end of this round." in game.told
        assert game.do("clear Rat gift", "end").harm == {}

    @pytest.mark.parametrize(
        ("ability", "act", "regained"),
        [
            ({"when": "hits", "drain": 50}, Arena.hit, 2),
            ({"when": "hits", "damage": 8, "drain": 50}, Arena.hit, 4),
            ({"damage": 7, "drain": 100}, Arena.use, 7),
        ],
    )
    def test_drain_is_rounded_down(self, arena, ability, act, regained):
        assert act(arena(ability).do("damage Ann 20")).harm["Ann"] == 20 - regained

    def test_lower_stops_at_1_and_leaves_life_alone(self):
        ability = {"lower": {"level": 2, "dexterity": 3, "mana": 4}}
        game = Arena("classic", ability, Rat={"level": 4, "mana": 6})
        losses = [[(e.key, e.after) for e in game.use().events(Lowered)] for _ in range(2)]
        assert losses == [
            [("level", 2), ("dexterity", 8), ("mana", 2)],
            [("level", 1), ("dexterity", 5), ("mana", 0)],
        ]
        assert game["Rat"]["life"] == 100

    def test_a_lower_score_tells_on_the_next_save(self, arena):
        game = arena({"save": SAVE, "lower": {"intelligence": 3}}).use("Rat resist 6")
        assert game.use("Rat resist 7").events(Lowered)

    def test_lower_strength_leaves_the_wound_limit(self):
        game = Arena("plus", {"lower": {"strength": 6}}, Rat={"wound_limit": None}).use()
        assert (game.last(Lowered).after, game["Rat"]["wound_limit"]) == (-5, 11)

    def test_what_is_dealt_counts_for_the_bearer(self, arena):
        game = arena({"damage": 4, "delay": 1}).use().do("end")
        assert (game.summary("Ann")["dealt"], game.summary("Rat")["taken"]) == (4, 4)
