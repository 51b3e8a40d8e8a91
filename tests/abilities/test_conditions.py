"""Conditions, both built in and one's own."""

import pytest

from tests.abilities.arena import HIT, MISS, SAVE, Arena


def under(arena, **keys):
    """Rat is under a condition of the file."""
    return arena(conditions=[{"name": "hex", **keys}]).do("effect Rat hex")


class TestBuiltIn:
    @pytest.mark.parametrize(
        ("name", "czech"),
        [
            ("paralyzed", "paralýza"),
            ("asleep", "spánek"),
            ("blinded", "oslepení"),
            ("frightened", "strach"),
            ("held", "sevření"),
            ("downed", "sražení"),
        ],
    )
    def test_effect_gives_each_for_some_rounds(self, arena, name, czech):
        game = arena().do(f"effect Rat {czech} 2")
        assert (game.effects("Rat"), "reminder" in game.told) == ({name: 2}, False)
        assert game.do("end", "end").hit(who="Rat", target="Ann").harm == {"Ann": 5}

    @pytest.mark.parametrize("name", ["paralyzed", "held", "asleep", "frightened"])
    @pytest.mark.parametrize("command", [f"attack Ann Rat {HIT}", "use Ann gift Rat"])
    def test_these_neither_strike_nor_use_anything(self, arena, name, command):
        arena({"damage": 2}).start().do(f"effect Ann {name}").refuses(command, "Ann")

    @pytest.mark.parametrize("name", ["paralyzed", "held"])
    def test_the_motionless_defend_as_the_bound_do(self, arena, name):
        games = [arena().do(f"effect Rat {each}").miss("damage 3") for each in (name, "bound")]
        assert games[0].harm == games[1].harm != {}

    @pytest.mark.parametrize(("edition", "attack", "defense"), [("classic", 5, 5), ("plus", 6, 10)])
    def test_the_blinded(self, edition, attack, defense):
        told = Arena(edition).do("effect Ann blinded", "effect Rat blinded").hit().told
        on_attack, _, on_defense = told.partition(" against ")
        assert f"− blinded {attack}" in on_attack
        assert f"− blinded {defense}" in on_defense

    def test_the_frightened_flee(self, arena):
        game = arena(distance=30).do("effect Ann frightened")
        list(game.session.play_out())
        assert (game["Ann"]["status"], game.summary("Ann")["dealt"]) == ("fled", 0)

    def test_the_routed_may_still_fight(self):
        assert Arena("classic").do("effect Ann routed").hit().harm == {"Rat": 5}

    def test_in_classic_the_downed_cannot_strike_and_defend_at_3_less(self):
        game = Arena("classic").start().do("effect Rat downed", f"attack Ann Rat {MISS}")
        assert game.harm == {"Rat": 4}  # 8 against 6, and the bonus
        game.start("Rat").refuses(f"attack Rat Ann {HIT}", "Rat")
        game = Arena("classic", {"damage": 2}, Ann={"spells": ["haste"]}).do("effect Ann downed")
        game.start().refuses("use Ann gift Rat", "Ann")
        game.do("end", "declare Ann cast").start().refuses("cast Ann haste", "Ann")

    def test_in_plus_the_downed_get_up_in_a_round(self):
        game = Arena("plus").do("effect Rat downed", "declare Rat getting_up").start()
        assert game.do("end").effects("Rat") == {}


class TestOwn:
    def test_modifiers(self, arena):
        game = under(arena, attack=-3, initiative=-2, protection=2)
        assert game.hit(who="Rat", target="Ann").hit().harm == {"Rat": 3}
        assert game.do("end", "initiative Rat 5")["Rat"]["initiative"] == 3
        assert under(arena, defense=3).hit().harm == {}

    @pytest.mark.parametrize(
        ("state", "like"),
        [("motionless", "paralyzed"), ("helpless", "asleep"), ("fleeing", "frightened")],
    )
    def test_a_state_works_as_in_a_built_in_one(self, arena, state, like):
        own, listed = under(arena, state=state), arena().do(f"effect Rat {like}")
        assert own.hit().harm == listed.hit().harm
        assert own["Rat"]["status"] == listed["Rat"]["status"]
        own.start("Rat").refuses(f"attack Rat Ann {HIT}", "Rat")

    def test_each_round_for_as_long_as_it_lasts(self, arena):
        game = arena(conditions=[{"name": "acid", "each_round": {"damage": "1k6"}}])
        game.do("effect Rat acid 2", "end roll 4", "end roll 5", "end roll 6")
        assert (game.harm, game.effects("Rat")) == ({"Rat": 9}, {})

    def test_each_round_may_heal_or_lead_to_another_condition(self, arena):
        game = under(arena, each_round={"healing": 2, "condition": "blinded", "rounds": 2})
        game.do("damage Rat 5", "end")
        assert (game.harm, game.effects("Rat")) == ({"Rat": 3}, {"hex": None, "blinded": 1})

    def test_each_round_feeds_whoever_began_it(self, arena):
        leech = {"name": "leech", "each_round": {"damage": 4, "drain": 50}}
        game = arena({"condition": "leech"}, conditions=[leech]).do("damage Ann 9").use()
        assert game.do("end").harm == {"Ann": 7, "Rat": 4}
        assert game.do("remove Ann", "end").harm == {"Rat": 8}

    def test_the_dead_suffer_no_more(self, arena):
        game = under(arena, each_round={"damage": 1}).do("damage Rat 300", "end")
        assert game.harm == {"Rat": 300}

    def test_shake_off_comes_after_each_round(self, arena):
        game = under(arena, each_round={"damage": 1}, shake_off=SAVE)
        assert game.do("end resist 6").effects("Rat") == {"hex": None}
        assert (game.do("end resist 7").effects("Rat"), game.harm) == ({}, {"Rat": 2})

    @pytest.mark.parametrize(
        ("ending", "left"), [("attack", [False, False]), ("rest", [True, False])]
    )
    def test_ends_on(self, arena, ending, left):
        game = under(arena, ends_on=ending).hit(who="Rat", target="Ann")
        assert [bool(game.effects("Rat")), bool(game.do("end", "rest Rat").effects("Rat"))] == left

    def test_one_of_the_file_replaces_a_built_in_one(self, arena):
        game = arena(conditions=[{"name": "blinded", "attack": -1}]).do("effect Ann blinded")
        assert "− blinded 1" in game.hit().told

    def test_a_modifier_that_is_typed_replaces_the_conditions_own(self, arena):
        assert "− blinded 1" in arena().do("effect Ann blinded attack -1").hit().told
