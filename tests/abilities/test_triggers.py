"""When an ability fires, the tests that may stop it, the order, and the bounds."""

import pytest

from souboj.abilities.events import Felt, Offered
from tests.abilities.arena import HIT, MISS, SAVE, Arena

STING = {"when": "hits", "damage": 2}


class TestWhen:
    @pytest.mark.parametrize(
        ("when", "on_hit", "on_miss"), [("hits", 7, {}), ("misses", 5, {"Rat": 2})]
    )
    def test_after_the_bearers_blow(self, arena, when, on_hit, on_miss):
        ability = {"when": when, "damage": 2}
        assert arena(ability).hit().harm == {"Rat": on_hit}
        assert arena(ability).miss().harm == on_miss
        assert arena(ability).hit(who="Rat", target="Ann").harm == {"Ann": 5}

    @pytest.mark.parametrize(("when", "rolls"), [("hits", "=30 vs =1"), ("misses", "=1 vs =30")])
    def test_after_a_shot_too(self, arena, edition, when, rolls):
        bow = {"weapon": "short_bow", "attacks": []}
        bow |= {"loaded": True} if edition == "classic" else {"strength": 3}
        game = arena({"when": when, "condition": "blinded"}, Ann=bow, distance=8).start()
        assert game.do(f"shoot Ann Rat {rolls}").effects("Rat") == {"blinded": None}

    def test_wounded_answers_a_blow_and_nothing_else(self, arena):
        game = arena({"when": "wounded", "damage": 2}).hit(who="Rat", target="Ann")
        assert game.harm == {"Ann": 5, "Rat": 2}
        game.start("Rat").do(f"attack Rat Ann {MISS}", "damage Ann 1 by Rat")
        assert game.harm == {"Ann": 6, "Rat": 2}

    def test_a_hit_that_armor_stops_has_not_wounded(self):
        game = Arena("plus", {"when": "wounded", "damage": 2}, Ann={"protection": 6})
        assert game.hit(who="Rat", target="Ann").harm == {}

    def test_thorns_do_not_reach_an_archer(self):
        bow = {"weapon": "short_bow", "attacks": [], "loaded": True}
        game = Arena("classic", {"when": "wounded", "range": 1, "damage": 2}, Rat=bow, distance=9)
        assert list(game.start("Rat").do("shoot Rat Ann =9 vs =1").harm) == ["Ann"]

    def test_falls_strikes_the_enemies_once_for_a_fall(self, arena):
        game = arena({"when": "falls", "damage": 2}).do("damage Ann 50")
        assert game.harm == {"Ann": 50}
        assert "Ann: gift (target: Rat, Elk)." in game.do("damage Ann 50").told
        assert game.do("damage Ann 1").harm == {"Ann": 101, "Rat": 2, "Elk": 2}

    def test_sleep_is_no_fall(self, arena):
        assert arena({"when": "falls", "damage": 2}).do("effect Ann asleep").harm == {}

    def test_the_fallen_can_raise_themselves_once_in_a_round(self, arena):
        game = arena({"when": "falls", "target": "self", "healing": 200}).start()
        assert (game.do("damage Ann 300").fired, game.harm) == (["gift"], {"Ann": 100})
        game = arena({"when": "falls", "target": "self", "healing": 60}).start()
        assert (game.do("damage Ann 100")["Ann"]["status"], game.harm) == ("fighting", {"Ann": 40})
        assert game.do("damage Ann 60").harm == {"Ann": 100}

    @pytest.mark.parametrize(("when", "in_round"), [("round_start", {"Ann": 2}), ("round_end", {})])
    def test_each_round_and_when_one_only_passes(self, arena, when, in_round):
        game = arena({"when": when, "damage": 2}).start()
        assert game.harm == in_round
        assert game.do("end").harm == {"Ann": 2}
        assert game.do("end").harm == {"Ann": 4}

    @pytest.mark.parametrize("verb", ["use", "declare"])
    def test_what_is_declared_holds_for_one_round(self, arena, verb):
        game = arena({"when": "declared", "attack": 3, "extra": 10}).do(f"{verb} Ann gift")
        assert game.miss("damage 3").harm == {"Rat": (4 if game.is_classic else 5) + 10}  # 11 to 9
        assert "gift" not in game.miss().told

    def test_a_declaration_comes_before_initiative(self, arena):
        game = arena({"when": "declared", "attack": 3}).start()
        game.refuses("use Ann gift", "before initiative")

    def test_a_declared_effect_on_the_other_waits_for_a_hit(self, arena):
        game = arena({"when": "declared", "target": "other", "condition": "downed"})
        assert game.do("use Ann gift").miss().effects("Rat") == {}
        assert game.hit().effects("Rat") == {}
        assert game.do("end", "use Ann gift").hit().effects("Rat") == {"downed": None}

    def test_always_holds_without_a_word(self, arena):
        game = arena({"when": "always", "defense": 3, "initiative": 2})
        assert game.hit(who="Rat", target="Ann").harm == {}  # 10 against 10
        assert game.do("end", "initiative Ann 4")["Ann"]["initiative"] == 6
        assert game.effects("Ann") == {}


class TestOnlyIf:
    @pytest.mark.parametrize(
        ("keys", "fires"),
        [
            ({"with": "bite"}, True),
            ({"with": "kick"}, False),
            ({"roll_at_least": 5}, True),
            ({"roll_at_least": 6}, False),
            ({"roll_at_most": 5}, True),
            ({"roll_at_most": 4}, False),
            ({"wound_at_least": 5}, True),
            ({"wound_at_least": 6}, False),
            ({"under": "blinded"}, False),
            ({"unless_under": "blinded"}, True),
            ({"chance": 40}, True),
            ({"chance": 39}, False),
            ({"charging": True}, False),
        ],
        ids=str,
    )
    def test_on_a_bite_with_a_roll_of_5_and_a_wound_of_5(self, arena, keys, fires):
        assert arena(STING | keys).hit("with bite luck 40").harm == {"Rat": 7 if fires else 5}

    @pytest.mark.parametrize(("key", "harm"), [("under", 7), ("unless_under", 5)])
    def test_the_others_condition(self, arena, key, harm):
        game = arena(STING | {key: "marked"}, conditions=[{"name": "marked"}])
        assert game.do("effect Rat marked").hit().harm == {"Rat": harm}

    @pytest.mark.parametrize(
        ("edition", "against", "keys"),
        [
            ("classic", "undead", {"kind": "undead"}),
            ("classic", ["A", "C"], {"size": "C"}),
            ("plus", "animal", {"animal": True}),
            ("plus", ["swarm", "flying"], {"flying": True}),
        ],
    )
    def test_against_a_kind_or_a_size(self, edition, against, keys):
        game = Arena(edition, STING | {"against": against}, Rat=keys)
        assert (game.hit().fired, game.hit(target="Elk").fired) == (["gift"], [])

    def test_a_bane_adds_only_against_its_kind(self):
        bane = {"when": "always", "against": "undead", "attack": 2}
        game = Arena("classic", bane, Rat={"kind": "undead", "vulnerability": "B"})
        assert game.hit().hit(target="Elk").harm == {"Rat": 7, "Elk": 5}

    def test_the_roll_is_the_sum_of_open_dice(self):
        game = Arena("classic", STING | {"roll_at_least": 13})
        assert game.start().do("attack Ann Rat 6+5 vs 1").fired == []
        assert game.start().do("attack Ann Rat 6+6+1 vs 1").fired == ["gift"]

    @pytest.mark.parametrize(("lead", "harm"), [(3, 5), (4, 7)])
    def test_advantage_is_the_lead_in_the_roll_on_boj(self, lead, harm):
        game = Arena("plus", STING | {"advantage": 4})
        game.do(f"initiative party =1 foes =11 Ann ={11 + lead}", f"attack Ann Rat {HIT}")
        assert game.harm == {"Rat": harm}

    @pytest.mark.parametrize(("idle", "fired"), [(0, ["gift"]), (1, [])])
    def test_a_charge_is_the_first_blow_by_the_round_after_a_run(self, arena, idle, fired):
        game = arena(STING | {"charging": True}, distance=6).do("declare Ann run").start()
        game.do("run Ann 5")
        for _ in range(idle):
            game.start()
        assert game.hit().fired == fired
        assert game.hit().fired == []

    def test_a_second_blow_in_the_same_round_is_no_charge(self):
        game = Arena("classic", STING | {"charging": True}, distance=6).do("declare Ann run")
        game.start().do("run Ann 5").hit()
        assert game.do(f"!attack Ann Rat {HIT}").fired == []

    def test_unless_hurt_by_looks_at_this_round_only(self, arena, fire):
        game = arena({"when": "round_end", "healing": 3, "unless_hurt_by": fire}).start()
        assert game.do("damage Ann 10", "end").harm == {"Ann": 7}
        assert game.start().do(f"damage Ann 1 type {fire}", "end").harm == {"Ann": 8}
        assert game.do("end").harm == {"Ann": 5}

    def test_unless_hurt_by_notices_an_ability(self, arena, fire):
        flame = {"abilities": [{"name": "flame", "damage": 9, "type": fire}]}
        game = arena({"when": "round_end", "healing": 3, "unless_hurt_by": fire}, Rat=flame)
        assert game.start("Rat").do("use Rat flame Ann", "end").harm == {"Ann": 9}

    @pytest.mark.parametrize(("edition", "kind"), [("classic", "weapon"), ("plus", "stab")])
    def test_unless_hurt_by_notices_a_blow(self, edition, kind):
        game = Arena(edition, {"when": "round_end", "healing": 3, "unless_hurt_by": kind})
        game.hit("type stab" * (edition == "plus"), who="Rat", target="Ann")
        assert game.do("end").harm == {"Ann": 5}

    def test_fire_stands_for_fire_spells_too(self):
        game = Arena("classic", {"when": "round_end", "healing": 3, "unless_hurt_by": "fire"})
        assert game.do("damage Ann 9 type fire_spell", "end").harm == {"Ann": 9}

    @pytest.mark.parametrize(("when_down", "harm"), [(False, None), (True, 2)])
    def test_one_who_is_down_uses_only_what_says_so(self, arena, when_down, harm):
        game = arena(
            {"when": "round_end", "target": "enemies", "damage": 2, "when_down": when_down}
        )
        assert game.do("damage Ann 100", "end").harm.get("Rat") == harm

    def test_a_failed_chance_spends_what_was_used_but_not_what_was_set_off(self, arena):
        game = arena({"damage": 2, "chance": 50, "uses": 1}).use("Rat luck 51")
        assert (game.harm, game["Ann"]["uses"]) == ({}, {"gift": 0})
        game = arena(STING | {"chance": 50, "uses": 1}).hit("luck 51")
        assert game["Ann"]["uses"] == {"gift": 1}


class TestOrder:
    def test_the_weapon_then_the_fighter_then_house_rules(self, arena):
        sword = {"name": "Fang", "like": "short_sword", "abilities": [STING | {"name": "edge"}]}
        game = arena(
            STING | {"name": "zeal"},
            STING | {"name": "bile"},
            Ann={"weapon": "Fang", "attacks": []},
            weapons=[sword],
            abilities=[STING | {"name": "custom"}],
            rules={"house_rules": ["custom"]},
        )
        fired = game.start().do("attack Ann Rat =12 vs =10").fired
        assert fired == ["edge", "zeal", "bile", "custom"]

    def test_extra_comes_before_multiply_and_after_protection(self, arena):
        game = arena({"when": "hits", "extra": "1k6", "multiply": 3}).hit("roll 2")
        assert game.harm == {"Rat": (5 + 2) * 3}
        assert "gift 2, ×3" in game.told

    def test_in_classic_both_come_before_the_helpless_and_vulnerability(self):
        rat = {"level": 3, "vulnerability": "B1/2"}
        game = Arena("classic", {"when": "hits", "extra": 2}, Rat=rat).do("effect Rat asleep")
        assert game.start().do("attack Ann Rat =5 vs =4").harm == {"Rat": 8}  # (3 + 2) × 3 ÷ 2

    def test_in_classic_a_negative_extra_stops_at_nothing(self):
        assert "A hit for −" not in Arena("classic", {"when": "hits", "extra": -9}).hit().told

    def test_in_plus_both_come_before_immunity(self):
        rat = {"immunities": {"cut": "half"}}
        game = Arena("plus", {"when": "hits", "extra": 4}, Rat=rat)
        assert game.hit("type cut").harm == {"Rat": 5}  # (5 + 4) ÷ 2

    def test_all_else_follows_the_wound_as_it_was_changed(self, arena):
        double = {"name": "double", "when": "hits", "multiply": 2}
        game = arena({"when": "hits", "drain": 100, "wound_at_least": 10}, double)
        assert game.do("damage Ann 30").hit().harm == {"Ann": 20, "Rat": 10}

    def test_at_a_rounds_end(self, arena):
        ache = {"name": "ache", "each_round": {"damage": 3}, "shake_off": SAVE}
        slow = {"name": "slow bane", "target": "self", "time": 0, "delay": 1, "damage": 7}
        game = arena({"when": "round_end", "healing": 50}, slow, conditions=[ache]).start()
        game.do("effect Ann ache", "effect Ann blinded 1", "use Ann slow bane", "end resist 7")
        marks = ["Ann takes", "saves", "Ann: gift", "no longer under: blinded", "Ann: slow bane"]
        places = [game.told.index(mark) for mark in marks]
        assert (places, game.harm) == (sorted(places), {"Ann": 7})

    def test_healing_at_a_rounds_end_comes_before_bleeding(self):
        game = Arena("classic", {"when": "round_end", "healing": 3, "when_down": True})
        assert game.do("damage Ann 101", "end")["Ann"]["life"] == 2

    def test_rounds_and_delay_count_the_open_round(self, arena):
        game = arena({"delay": 2, "condition": "blinded", "rounds": 2}).use()
        seen = [game.do("end").effects("Rat") for _ in range(4)]
        assert seen == [{}, {"blinded": 2}, {"blinded": 1}, {}]


class TestBounds:
    def test_what_an_ability_deals_sets_off_only_a_fall(self, arena):
        thorns = {"name": "thorns", "when": "wounded", "damage": 1}
        burst = {"name": "burst", "when": "falls", "damage": 2}
        game = arena({"damage": 50}, STING | {"name": "sting"}, Rat={"abilities": [thorns, burst]})
        assert game.use().harm == {"Rat": 50}
        assert game.use().harm == {"Ann": 2, "Bob": 2, "Rat": 100}

    def test_one_fall_may_cause_another(self, arena):
        burst = {"name": "burst", "when": "falls", "most": 1, "damage": 100}
        game = arena(abilities=[burst], rules={"house_rules": ["burst"]})
        assert game.do("damage Ann 100").harm == dict.fromkeys(("Ann", "Bob", "Rat", "Elk"), 100)

    def test_two_who_rise_and_fell_each_other_come_to_a_stop(self, arena):
        rise = {"name": "rise", "when": "falls", "target": "self", "healing": 100}
        burst = {"name": "burst", "when": "falls", "most": 1, "damage": 100}
        game = arena(rise, burst, Rat={"abilities": [rise, burst]}).start()
        assert game.do("damage Ann 100").harm == {"Ann": 100}

    def test_a_called_total_has_no_dice_so_the_log_offers_the_ability(self, arena):
        game = arena({"when": "hits", "roll_at_least": 3, "multiply": 3}).start()
        game.do("attack Ann Rat =10 vs 3 damage 3")
        assert (game.harm, game.last(Offered).target) == ({"Rat": 5}, "Rat")
        assert game.do(game.told.rpartition("If it applies: ")[2]).harm == {"Rat": 15}

    def test_a_ninth_delayed_effect_takes_hold_at_once(self, arena):
        game = arena({"delay": 1, "damage": 1}).do(*["!use Ann gift Rat"] * 8)
        assert game.harm == {}
        assert game.do("!use Ann gift Rat").harm == {"Rat": 1}
        assert (len(game.do("end").events(Felt)), game.harm) == (8, {"Rat": 9})

    def test_plain_damage_on_a_hit_is_dealt_even_to_the_dead(self):
        game = Arena("classic", STING, rules={"mortal_wounds": False}).start()
        game.do("attack Ann Rat =99 vs =1")
        assert (game["Rat"]["status"], game.harm) == ("dead", {"Rat": 102})


def test_what_changes_a_wound_is_named_before_the_wound_and_what_follows_it(arena):
    critical = {"name": "critical", "when": "hits", "multiply": 2}
    game = arena({"name": "sting", **STING}, critical).hit()
    told = game.told
    assert game.harm == {"Rat": 2 * 5 + 2}
    assert told.count("Ann: critical.") == 1
    wound = told.index("Rat is left with 90" if game.is_classic else "Rat takes a")
    assert told.index("Ann attacks") < told.index("Ann: critical.") < wound < told.index("sting.")
