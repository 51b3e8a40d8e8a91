import pytest

from souboj.classic.events import Attacked
from souboj.classic.round.shares import allotment
from tests.helpers import Game, beast, hero, orc, terms


class TestExtendedSystem:
    def test_actions_by_initiative(self):
        assert [allotment(n) for n in (-3, 0, 1, 6, 7, 12, 13, 30, 31)] == [
            0,
            0,
            2,
            2,
            4,
            4,
            6,
            10,
            12,
        ]

    @pytest.mark.parametrize(
        ("keys", "before", "initiative"),
        [
            ({"dexterity": 21}, [], 4),
            ({"weapon": "two_handed_sword"}, [], 2),
            ({"weapon": "spear"}, [], 4),
            ({"weapon": "two_handed_sword"}, ["declare Hero drink"], 4),
            ({"weapon": "two_handed_sword", "profession": "fighter", "level": 6}, [], 7),
            ({"weapon": "two_handed_sword", "profession": "fencer", "level": 7}, [], 5),
            ({"weapon": "two_handed_sword", "profession": "fencer", "level": 8}, [], 7),
            ({"weapon": "two_handed_sword", "first_strike": "never"}, [], 1),
            ({"first_strike": "always"}, [], 7),
            ({"weapon": "heavy_crossbow"}, [], 1),
            ({"attacks_per_round": "7/2"}, [], 19),
            ({"profession": "ranger", "level": 20}, ["declare Hero cast"], 5),
            ({"profession": "wizard", "level": 5}, ["declare Hero cast"], 5),
            ({"profession": "wizard", "level": 6}, ["declare Hero cast"], 6),
            ({"profession": "wizard", "level": 36}, ["declare Hero cast"], 12),
            ({}, ["declare Hero intimidate"], 1),
            ({}, ["surprise party"], -2),
            ({"surprised": True}, [], -2),
            ({"load": 361}, [], 3),
            ({"load": 721}, [], 1),
            ({"load": 1081}, [], -1),
            ({}, ["set Hero fatigue exhausted"], 2),
            ({"attacks_per_round": "3/2"}, ["effect Hero haste"], 4 + 12),
            ({"attacks_per_round": "3/2"}, ["effect Hero slow"], 4 + 3 - 4),
        ],
    )
    def test_initiative_modifiers(self, keys, before, initiative):
        assert (
            Game(hero(**keys), orc()).do(*before, "initiative Hero 4")["Hero"]["initiative"]
            == initiative
        )

    def test_a_round_without_actions_is_carried_over_in_place_of_penalties(self):
        game = Game(hero(weapon="halberd", load=721, initiative_bonus=1), orc()).do(
            "initiative Hero 2"
        )
        assert (game["Hero"]["initiative"], game["Hero"]["actions_left"]) == (-2, 0)
        assert game.do("end", "initiative Hero 4")["Hero"]["initiative"] == 4 + 1 - 2
        assert game.do("end", "initiative Hero 6")["Hero"]["initiative"] == 6 + 1 - 2 - 3

    def test_a_tie_goes_to_dexterity_and_then_to_the_lighter_armor(self):
        assert Game(hero(), orc(dexterity=12)).do("initiative Hero 3 Orc 3").turn == "Orc"
        assert Game(orc(), hero()).do("initiative Hero 3 Orc 3").turn == "Hero"

    def test_a_turn_holds_one_action_to_half_of_them(self):
        game = Game(hero(attacks_per_round=2), orc()).do(
            "initiative Hero 4 Orc 1", "wait Hero", "wait Hero"
        )
        game.refuses("wait Hero", "Orc is on turn").do("next", "wait Hero", "next")
        assert (game.turn, game["Hero"]["actions_left"], game["Orc"]["actions_left"]) == (
            "Orc",
            1,
            1,
        )

    def test_the_rulebooks_round_of_three(self):
        game = Game(hero(name="S"), orc(name="A"), hero(name="G"), preset="book").do(
            "initiative S 5 A 3 G 2"
        )
        for command, left, guard in [
            ("attack S A step parry", [1, 1, 2], "parry"),
            ("attack A S none", [1, 0, 2], "no_parry"),
            ("step G", [1, 0, 1], None),
            ("attack S A", [0, 0, 1], "no_parry"),
            ("attack G A step", [0, 0, 0], "no_parry"),
        ]:
            game.do(command)
            assert [game[name]["actions_left"] for name in "SAG"] == left
            assert guard is None or guard in terms(game.last(Attacked).defense)
        assert (game.turn, game.state["round"]) == (None, 1)
        game.refuses("initiative", "still open").refuses("next", "Nobody is on turn")

    def test_no_parry_without_an_action(self):
        game = Game(hero(), orc()).do("surprise Orc", "initiative Hero 3 Orc 6")
        game.refuses("attack Hero Orc parry", "no parry left")

    def test_a_group_shares_a_roll(self):
        game = Game(hero(), orc(count=9)).do("initiative Orc 2 Hero 1")
        assert {game[f"Orc {n}"]["initiative"] for n in range(1, 10)} == {2}
        game = Game(hero(), orc(count=9), group_initiative=True).do("initiative")
        assert len({game[f"Orc {n}"]["initiative"] for n in range(1, 10)}) == 1
        assert (
            Game(hero(), orc(count=9)).do("initiative orcs 1 Orc 2 5")["Orc 2"]["initiative"] == 5
        )

    def test_a_declaration_holds_for_one_round(self):
        game = (
            Game(hero(), orc())
            .do("declare Hero drink Orc move", "initiative")
            .refuses("declare Hero melee", "before initiative")
        )
        assert (game["Hero"]["activity"], game["Orc"]["activity"]) == ("drink", "move")
        assert game.do("end", "initiative")["Hero"]["activity"] == "melee"

    def test_by_the_book_a_potion_takes_two_actions_with_no_parry_between(self):
        game = Game(hero(current_life=30), orc(), preset="book").do(
            "declare Hero drink", "initiative Hero 6 Orc 1", "drink Hero healing 4"
        )
        game.refuses("attack Orc Hero parry", "busy").refuses(
            "abandon Hero", "cannot be broken off"
        )
        assert game["Hero"]["life"] == 30
        assert game.do("wait Orc", "next")["Hero"]["life"] == 36

    def test_a_wounded_drinker_drops_the_potion_on_1_to_3(self):
        for die, life in (("3", 29), ("4", 35)):
            game = Game(hero(current_life=30), orc(), preset="book", ask=True).do(
                "declare Hero drink", "initiative Hero 6 Orc 1", "drink Hero healing 4"
            )
            game.do("set Hero dice typed", "damage Hero 1", die, "wait Orc", "next")
            assert game["Hero"]["life"] == life

    def test_flight_needs_a_lead_or_three_rounds_of_movement(self):
        game = (
            Game(hero(), orc())
            .do("declare Hero move", "initiative Hero 6 Orc 1")
            .refuses("flee Hero", "5 m")
        )
        assert game.do("flee Hero distance 5")["Hero"]["status"] == "fled"
        game.do("undo", "end", *["declare Hero move", "initiative Hero 6 Orc 1", "end"] * 2)
        game.do("declare Hero move", "initiative Hero 6 Orc 1", "flee Hero")
        assert (game["Hero"]["status"], game.state["winner"]) == ("fled", "orcs")


class TestBasicSystem:
    @staticmethod
    def game(*fighters, **rules):
        return Game(*(fighters or (hero(), orc())), system="basic", **rules)

    def test_the_slain_do_not_strike_unless_the_sides_tied(self):
        game = self.game(hero(), orc(life=9), preset="book").do(
            "initiative party 5 orcs 3", "attack Hero Orc =30 vs =1"
        )
        game.refuses("attack Orc Hero", "dead")
        game.do(
            "undo",
            "undo",
            "initiative party 3 orcs 3",
            "attack Hero Orc =30 vs =1",
            "attack Orc Hero 5 vs 1 parry",
        )
        assert (game["Orc"]["status"], game["Hero"]["life"]) == ("dead", 60 - (9 - 2 - 1))

    def test_in_a_tie_the_fallen_defend_as_they_stood(self):
        game = self.game(hero(count=2), orc(level=5)).do(
            "initiative party 3 orcs 3", "attack hero1 Orc =55 vs =0 none"
        )
        assert game["Orc"]["status"] == "out"
        game.do("attack hero2 Orc 1 vs 3 parry")
        assert (game.last(Attacked).defense.value, game["Orc"]["life"]) == (5, 4)

    def test_a_side_acts_in_any_order_but_before_the_other(self):
        game = self.game(hero(count=2), orc()).do(
            "declare hero2 drink", "initiative party 4 orcs 3"
        )
        assert game.turn == "Hero 1"
        game.do("drink hero2").refuses("attack Orc hero1", "on turn").refuses(
            "wait hero2", "no action"
        )
        assert game.do("next").turn == "Orc"

    def test_a_slow_weapon_strikes_after_the_losers(self):
        game = self.game(hero(weapon="halberd"), orc()).do("initiative party 6 orcs 1")
        assert (game.turn, game.do("next").turn) == ("Orc", "Hero")

    def test_one_activity_and_it_binds(self):
        game = self.game().do("initiative party 6 orcs 1")
        game.refuses("drink Hero", "bound").refuses("switch Hero drink", "one activity")

    @pytest.mark.parametrize(
        ("rate", "effect", "attacks"),
        [
            ("3/2", None, [2, 1, 2, 1]),
            ("5/2", None, [3, 2, 3, 2]),
            ("3/2", "haste", [3, 3, 3, 3]),
            ("1", "slow", [1, 0, 1, 0]),
        ],
    )
    def test_attacks_and_parries_by_rate(self, rate, effect, attacks):
        game = self.game(hero(attacks_per_round=rate), orc(attacks_per_round=9))
        if effect:
            game.do(f"effect Hero {effect}")
        for count in attacks:
            game.do("initiative party 1 orcs 6", *["attack Orc Hero =1 vs =9 parry"] * count)
            game.refuses("attack Orc Hero parry", "no parry left").do("next")
            game.do(*["attack Hero Orc =1 vs =9"] * count).refuses(
                "attack Hero Orc", "Hero has no"
            ).do("end")

    def test_the_surprised_do_nothing_and_cannot_parry(self):
        game = self.game(hero(), orc(shield=True)).do("surprise orcs", "initiative party 1 orcs 6")
        game.refuses("attack Orc Hero", "surprised").do("attack Hero Orc 1 vs 2")
        assert (game.last(Attacked).defense.value, game.turn) == (2 + 3 + 1 - 3, None)
        assert game.do("end", "initiative party 1 orcs 6").turn == "Orc"

    def test_flight_gives_a_free_round_of_attacks(self):
        game = self.game(hero(), orc(shield=True)).do(
            "declare Orc flee", "initiative party 1 orcs 6", "flee Orc", "attack Hero Orc 1 vs 2"
        )
        assert (game.last(Attacked).defense.value, game["Orc"]["status"]) == (2 + 3 - 3, "fighting")
        assert game.do("end")["Orc"]["status"] == "fled"

    def test_a_creature_uses_its_attacks_in_rotation_and_never_runs_out_of_parries(self):
        attacks = [{"name": "claws", "attack_number": 3}, {"name": "bite", "attack_number": 8}]
        game = self.game(hero(attacks_per_round=3), beast(attacks=attacks)).do(
            "initiative party 1 orcs 6"
        )
        assert [game.do("attack Beast Hero 1").last(Attacked).attack.value for _ in attacks] == [
            4,
            9,
        ]
        assert [
            game.do("attack Hero Beast 1 vs 4").last(Attacked).defense.value for _ in range(3)
        ] == [7] * 3
        assert (
            game.do("end", "initiative party 1 orcs 6", "attack Beast Hero 1 with bite")
            .last(Attacked)
            .attack.value
            == 9
        )
