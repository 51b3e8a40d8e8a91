"""Who has an ability, and the game master's commands for it."""

import json

import pytest

from souboj.abilities.events import Saved
from souboj.cli.main import main
from tests.abilities.arena import HIT, SAVE, Arena, fighter

STING = {"name": "sting", "when": "hits", "damage": 2}
VENOM = {"when": "hits", "chance": 50, "save": SAVE, "damage": "2k6"}


class TestWhoHasIt:
    def test_a_house_rule_is_everyones_and_a_newcomers_too(self, arena):
        game = arena(abilities=[STING], rules={"house_rules": ["sting"]})
        assert game.hit().hit(who="Rat", target="Ann").harm == {"Ann": 7, "Rat": 7}
        game.do("end", "add Elk").hit(who="elk2", target="Bob")
        assert game.harm["Bob"] == 7

    def test_a_house_rule_that_a_fighter_lists_fires_once(self, arena):
        game = arena("sting", abilities=[STING], rules={"house_rules": ["sting"]})
        assert game.hit().fired == ["sting"]

    def test_a_fighters_own_replaces_a_house_rule_of_its_name(self, arena):
        game = arena(STING | {"damage": 9}, abilities=[STING], rules={"house_rules": ["sting"]})
        assert game.hit().harm == {"Rat": 14}

    def test_a_weapons_ability_goes_with_the_weapon(self, arena):
        fang = {"name": "Fang", "like": "short_sword", "abilities": [STING]}
        ann = {"weapon": "Fang", "spare_weapons": ["dagger"], "attacks": []}
        game = arena(Ann=ann, weapons=[fang])
        assert game.start().do("attack Ann Rat =12 vs =10").fired == ["sting"]
        game.do("end", "set Ann weapon dagger")
        assert game.start().do("attack Ann Rat =12 vs =10").fired == []

    def test_a_spare_weapons_ability_needs_it_in_hand(self, arena):
        wand = {"name": "Wand", "like": "dagger", "abilities": [{"name": "zap", "damage": 2}]}
        ann = {"weapon": "dagger", "spare_weapons": ["Wand"], "attacks": []}
        arena(Ann=ann, weapons=[wand]).start().refuses("use Ann zap Rat", "needs this in hand")

    def test_an_armors_ability(self, arena, edition):
        spikes = {"name": "spikes", "when": "wounded", "damage": 2}
        number = {"quality": 3} if edition == "classic" else {"protection": 0}
        game = arena(
            Rat={"armor": "Coat"}, armors=[{"name": "Coat", **number, "abilities": [spikes]}]
        )
        assert game.hit().harm["Ann"] == 2

    def test_grant_and_revoke_in_mid_fight(self, arena):
        game = arena(abilities=[STING]).start().do("grant Ann sting")
        game.refuses("grant Ann sting", "has that already").refuses("grant Ann stink", "“sting”")
        assert game.hit().harm == {"Rat": 7}
        assert game.do("revoke Ann sting").hit().harm == {"Rat": 12}
        game.refuses("revoke Ann sting", "of this fighter")

    def test_what_one_fighter_has_written_out_can_be_granted_to_another(self, arena):
        game = arena(STING | {"uses": 3}).do("grant Rat sting")
        assert game.hit(who="Rat", target="Ann")["Rat"]["uses"] == {"sting": 2}
        assert game["Ann"]["uses"] == {"sting": 3}

    def test_the_fallen_do_not_fall_again_for_what_they_are_granted(self, arena):
        game = arena(abilities=[{"name": "burst", "when": "falls", "damage": 2}])
        assert game.do("damage Ann 100", "grant Ann burst").harm == {"Ann": 100}


def test_the_sheet_lists_a_fighters_abilities(tmp_path, capsys, edition):
    ann = fighter(edition, "Ann", abilities=["sting", {"name": "roar"}])
    path = tmp_path / "ann.json"
    path.write_text(json.dumps({"edition": edition, "abilities": [STING], "fighters": [ann]}))
    assert main(["sheet", str(path), "--lang", "cs"]) == 0
    assert "schopnosti: sting, roar" in capsys.readouterr().out


class TestSpells:
    def cast(self, tail, **keys):
        game = Arena("classic", spells=[{"name": "hex", "mana": 2, **keys}], Ann={"mana": 20})
        return game.do("declare Ann cast").start().do(f"cast Ann hex {tail}")

    def test_a_spell_takes_the_keys_of_an_ability(self):
        keys = {"save": SAVE, "condition": "held", "rounds": 3, "on_success": {"damage": 1}}
        game = self.cast("foes resist 6 7", target="enemies", uses=1, **keys)
        assert (game.effects("Rat"), game.harm) == ({"held": 3}, {"Elk": 1})
        game.start().do("continue Ann", "end", "declare Ann cast").start()
        game.refuses("cast Ann hex Rat", "No use is left")

    @pytest.mark.parametrize(
        ("tail", "keys", "mana"),
        [
            ("Rat power 3", {"mana_further": 1}, 2 + 1 + 1),
            ("foes", {"mana_per": "target", "most": 2}, 2 * 2),
            ("foes", {"mana_per": "level", "most": 2}, 2 * (1 + 1 + 1)),
        ],
    )
    def test_what_the_mana_is_paid_for(self, tail, keys, mana):
        assert self.cast(tail, damage=1, **keys)["Ann"]["stock"]["mana"] == 20 - mana

    def test_power_multiplies_the_dice_or_sets_the_rounds(self):
        game = self.cast("Rat power 3 roll 1+2+6", damage="1k6", mana_further=1)
        assert game.harm == {"Rat": 9}
        game = self.cast("Rat power 3", condition="blinded", mana_further=1)
        assert game.effects("Rat") == {"blinded": 3}

    def test_the_outcomes_in_a_spells_save_are_only_told(self):
        game = self.cast("Rat resist 6", save=f"{SAVE} ~ 1/9")
        assert (game.harm, "The outcome: 9" in game.told) == ({}, True)

    def test_a_spell_is_not_used(self):
        game = Arena("classic", Ann={"spells": ["haste"]}).start()
        game.refuses("use Ann haste", "Use “cast”")


class TestRulings:
    def test_what_acts_by_itself_is_used_only_by_a_ruling_and_for_no_action(self, arena):
        game = arena(STING).start().refuses("use Ann sting Rat", "acts by itself")
        assert game.do("!use Ann sting Rat", f"attack Ann Rat {HIT}").harm == {"Rat": 2 + 5 + 2}

    def test_a_ruling_overrules_turn_range_and_uses(self, arena):
        game = arena({"damage": 2, "uses": 0, "range": 1}, distance=9).start("Rat")
        assert (game.do("!use Ann gift Rat").harm, game.turn) == ({"Rat": 2}, "Rat")
        assert game["Ann"]["uses"] == {"gift": 0}

    def test_anothers_ability_is_used_only_by_a_ruling(self, arena):
        game = arena({"damage": 2}).start("Rat").refuses("use Rat gift Ann", "no such ability")
        assert game.do("!use Rat gift Ann").harm == {"Ann": 2}

    def test_multiplying_afterwards_goes_by_what_the_blow_dealt(self):
        double = {"when": "hits", "roll_at_least": 13, "multiply": 2}
        game = Arena("classic", double, Rat={"vulnerability": "B1/2"}).start()
        assert game.do("attack Ann Rat =15 vs 3").harm == {"Rat": 5}
        assert game.do("!use Ann gift Rat").harm == {"Rat": 10}
        assert game.miss().do("!use Ann gift Rat").harm == {"Rat": 10}

    def test_a_mistyped_name_gets_the_nearest(self, arena):
        arena({"damage": 2}).start().refuses("use Ann gitf Rat", "Did you mean “gift”?")


class TestDice:
    def test_the_working_is_shown(self, arena):
        told = arena(VENOM | {"save": f"{SAVE} ~ 1/2"}).hit("luck 9 resist 8 roll 3+4").told
        for part in ("9 against 50 %", "saves: 8 (roll 8 + ", "4 (roll 7 [3+4], saved ÷2)"):
            assert part in told

    def test_dice_that_cannot_fall_are_refused(self, arena):
        arena({"damage": "2k6"}).start().refuses("use Ann gift Rat roll 13", "13")

    def test_each_player_is_asked_for_their_own_dice(self, arena):
        typed = {"dice": "typed"}
        game = arena(VENOM, Ann=typed, Rat=typed, ask=True).hit()
        for who, answer in [("Ann", 50), ("Rat", 6), ("Ann", 9)]:
            assert ([q["who"] for q in game.state["questions"]], game.harm) == ([who], {})
            game.do(str(answer))
        assert game.harm == {"Rat": 14}
        assert game.do("undo").harm == {}

    def test_the_saves_against_an_area_are_asked_at_once(self, arena):
        typed, area = {"dice": "typed"}, {"target": "enemies", "save": SAVE, "damage": 2}
        game = arena(area, Rat=typed, Elk=typed, ask=True).use("")
        rat, elk = (question["id"] for question in game.state["questions"])
        assert game.do(f"answer {elk} 6", f"answer {rat} 7").harm == {"Elk": 2}

    def test_a_player_is_asked_to_shake_off(self, arena):
        web = {"name": "web", "shake_off": SAVE}
        game = arena(Ann={"dice": "typed"}, conditions=[web], ask=True).do("effect Ann web", "end")
        assert game.do("7").effects("Ann") == {}

    def test_undo_takes_back_all_and_the_same_dice_come_again(self, arena):
        game = arena({"damage": "9k6", "condition": "held", "uses": 1, "every": 5}).start()
        before, after = game.state["fighters"], game.do("use Ann gift Rat").state["fighters"]
        assert game.do("undo").state["fighters"] == before != after
        assert game.do("use Ann gift Rat").state["fighters"] == after

    def test_undo_takes_back_what_is_delayed(self, arena):
        assert arena({"damage": 5, "delay": 1}).use().do("undo", "end").harm == {}


class TestGroups:
    def test_damage_and_healing_have_one_roll_for_all(self, arena):
        game = arena().do("damage foes 20k6")
        assert game.harm["Rat"] == game.harm["Elk"]
        assert len(set(game.do("heal foes 3k6").harm.values())) == 1

    def test_copies_by_their_name(self, arena):
        game = arena({"target": "enemies", "damage": 2}, Rat={"count": 2}).use("Rat")
        assert game.do('damage "Rat" 1', "damage Rat 2 5").harm == {"Rat 1": 3, "Rat 2": 8}
        game.refuses("damage Rat 3", 'write "Rat"')

    def test_one_undo_takes_back_the_whole_group(self, arena):
        assert arena().do("damage foes 2", "undo").harm == {}

    def test_clear_passes_over_those_who_lack_the_effect(self, arena):
        game = arena().do("effect Elk held", "clear foes held")
        assert game.effects("Elk") == {}
        game.refuses("clear foes held", "no such effect")

    def test_each_saves_in_the_order_of_the_file(self):
        game = Arena("classic").do(f"save foes {SAVE} ~ 1/9 6 7")
        assert [saved.who for saved in game.events(Saved)] == ["Rat", "Elk"]
        assert game.harm == {"Rat": 9, "Elk": 1}


@pytest.mark.parametrize("name", ["Rat", "rat"])
def test_a_fighter_comes_before_a_side_of_the_same_name(arena, name):
    game = arena(Rat={"side": "rat"}, Elk={"side": "rat"})
    assert game.do(f"damage {name} 10").harm == {"Rat": 10}


def test_what_simply_holds_spends_no_use_of_its_namesake(arena):
    game = arena({"when": "always", "attack": 1}, {"damage": 9, "uses": 1}).miss()
    assert game.state["fighters"]["Ann"]["uses"] == {"gift": 1}
