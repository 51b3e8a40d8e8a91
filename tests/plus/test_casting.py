"""Spells, formulas and miracles; finty; potions; and the patterns that ship."""

import pytest

import souboj
from souboj.core.catalog import read_toml
from souboj.language.narration import narrate
from souboj.plus.events import Attacked, CastRolled, Struck
from souboj.plus.sheet.people import PROFESSIONS
from tests.helpers import terms
from tests.plus.playing import assert_both_engines_agree, beast, game, man

BARRIER = {
    **{"name": "barrier", "mana": 3, "casting_time": 0, "range": 1},
    **{"difficulty": 10, "protection": 3},
    "tiers": [{"difficulty": 13, "protection": 6}, {"difficulty": 16, "protection": 9}],
}
SLOW = {"name": "storm", "mana": 4, "casting_time": 6, "difficulty": 10, "damage": 3}
FIRST = "initiative party =20 beasts =10"
KICK = {"name": "kick", "when": "declared", "advantage": 4, "attack": 2}
KICK |= {"afterwards": {"save": "agility ~ 12", "condition": "prone"}}
POTION = {"name": "balm", "consumed": True, "uses": 2, "target": "self", "healing_power": 2}


def wizard(*spells, **keys):
    """Boj 3, and a staff of length 2."""
    body = {"profession": "wizard", "agility": 1, "intelligence": 5, "weapon": "rod"}
    return man(**{**body, "casting": 6, "mana": 10, "abilities": spells, **keys})


def casting(*spells, rules=None, **keys):
    rod = {"name": "rod", "like": "light_staff", "length": 2}
    return game(wizard(*spells, **keys), beast(), weapons=[rod], **(rules or {}))


def protection(fight):
    effect = fight.session.fight.fighters["Man"].effect("barrier")
    return effect and dict(effect.modifiers)["protection"]


class TestCasting:
    @pytest.mark.parametrize(("spell", "number"), [("barrier", 5), ("storm", 2)])
    @pytest.mark.parametrize("verb", ["use", "declare"])
    def test_the_fight_number_is_boj_with_the_speed_and_the_staff(self, verb, spell, number):
        fight = casting(BARRIER, SLOW).do(f"{verb} Man {spell}", "initiative Man 7 Beast 3")
        assert fight["Man"]["initiative"] == 7 + number

    def test_a_sword_is_no_staff(self):
        fight = casting(BARRIER, weapon="short_sword").do("use Man barrier", "initiative Man 7")
        assert fight["Man"]["initiative"] == 7 + 3

    @pytest.mark.parametrize(("dice", "ward"), [(3, None), (4, 3), (8, 6), (10, 9)])
    def test_the_highest_tier_reached_acts_and_even_failure_costs(self, dice, ward):
        fight = casting(BARRIER).do("use Man barrier", FIRST, f"use Man barrier casting {dice}")
        assert (protection(fight), fight["Man"]["mana"]) == (ward, 7)

    def test_a_duration_is_a_time_bonus(self):
        fight = casting({**BARRIER, "duration": 16}).do("!use Man barrier casting 8")
        assert fight.effects("Man") == {"barrier": 6}

    def test_a_spell_must_be_declared_and_takes_the_place_of_the_attack(self):
        casting(BARRIER).do(FIRST).refuses("use Man barrier", "must declare")
        casting(BARRIER).do("use Man barrier", FIRST).refuses("attack Man Beast", "no such attack")
        casting(BARRIER).refuses("declare Beast quick spell", "no such spell")

    def test_an_early_parry_costs_the_spell(self):
        fight = casting(BARRIER).do("use Man barrier", "initiative party =1 beasts =10")
        fight.do("attack Beast Man =0 vs 7 parry").refuses("use Man barrier", "no attack")

    def test_mana_runs_out_and_a_rest_brings_it_back(self):
        fight = casting(BARRIER, mana_spent=8).refuses("use Man barrier", "needs 3 mana and has 2")
        assert fight.do("set Man mana 5")["Man"]["mana"] == 5
        assert fight.do("rest Man")["Man"]["mana"] == 10

    def test_a_theurgist_releases_a_formula_for_favor_with_no_roll(self):
        formula = {"name": "flame", "náklonnost": 2, "damage": 4}
        fight = game(man(profession="theurgist", favor=5, abilities=[formula]), beast())
        assert "Man pays 2 (favor), and has 3 left." in " ".join(
            fight.do(FIRST, "use Man flame Beast").log
        )
        assert fight["Beast"]["wounds"] == 4

    def test_pain_fatigue_and_divided_concentration_hinder_the_roll(self):
        fight = casting(BARRIER).do("damage Man 10 pain 5", "tire Man 10 pain 3")
        fight.do("declare Man divided concentration", "use Man barrier", FIRST)
        roll = fight.do("use Man barrier casting 7").last(CastRolled).roll
        assert terms(roll) == {"roll": 7, "casting": 6, "pain": -2, "fatigue": -2, "action": -3}

    @pytest.mark.parametrize(("rounds", "ward"), [(2, None), (3, 9)])
    def test_three_rounds_of_preparation_give_the_better_of_two_rolls(self, rounds, ward):
        fight = casting(BARRIER).do(*["declare Man preparation", FIRST, "end"] * rounds)
        fight.do("use Man barrier", FIRST, "use Man barrier casting 3 10")
        assert protection(fight) == ward


class TestSlowSpell:
    def begun(self, **rules):
        return casting(SLOW, rules=rules).do("use Man storm", FIRST, "use Man storm Beast")

    def test_it_stays_declared_and_is_rolled_in_its_last_round(self):
        fight = self.begun().do("end")
        assert (fight["Beast"]["wounds"], fight["Man"]["actions"]) == (0, ["slow_spell"])
        fight.do(FIRST, "use Man storm Beast casting 7")
        assert (fight["Beast"]["wounds"], fight["Man"]["mana"]) == (3, 6)

    @pytest.mark.parametrize("commands", [("abandon Man",), ("end", FIRST, "end")])
    def test_one_that_is_left_unfinished_costs_its_mana(self, commands):
        fight = self.begun().do(*commands)
        assert (fight["Beast"]["wounds"], fight["Man"]["mana"]) == (0, 6)

    @pytest.mark.parametrize(("dice", "wounds"), [(8, 0), (9, 3)])
    def test_a_wound_may_call_for_a_roll_of_will(self, dice, wounds):
        fight = self.begun(concentration_roll=9).do("damage Man 1", "end", FIRST)
        fight.do(f"use Man storm Beast casting 7 resist {dice}")
        assert (fight["Beast"]["wounds"], fight["Man"]["mana"]) == (wounds, 6)

    def test_or_else_the_game_master_is_reminded(self):
        fight = self.begun().do("damage Man 1", "end", FIRST, "use Man storm Beast casting 7")
        assert ("The GM judges" in fight.log[0], fight["Beast"]["wounds"]) == (True, 3)


class TestFinta:
    def declared(self, total, finta=KICK, **rules):
        fight = game(man(agility=3, attack_number=0, abilities=[finta]), beast(), **rules)
        return fight.do("declare Man kick", f"initiative Man ={total} Beast =11")

    def test_with_too_little_advantage_nothing_happens(self):
        self.declared(14).refuses("attack Man Beast", "needs an advantage of 4, and Man has 3")

    def test_or_by_option_it_is_a_plain_attack(self):
        fight = self.declared(14, finta_costs_attack=False).do("attack Man Beast 7 vs 9 resist 3")
        assert (fight.last(Attacked).attack.value, fight.effects("Man")) == (7, {})

    @pytest.mark.parametrize(("dice", "effects"), [(8, {"prone": None}), (9, {})])
    @pytest.mark.parametrize("defense", [3, 11])
    def test_the_jump_kick_may_fell_the_kicker_hit_or_miss(self, dice, effects, defense):
        fight = self.declared(15).do(f"attack Man Beast 7 vs {defense} resist {dice}")
        assert (fight.last(Attacked).attack.value, fight.effects("Man")) == (9, effects)

    def test_it_may_change_all_four_numbers(self):
        finta = {**KICK, "initiative": 1, "base_of_wounds": 3, "defense": -2}
        fight = game(man(base_of_wounds=0, fight_number=0, abilities=[finta]), beast())
        fight.do("declare Man kick", "initiative Man 9 Beast =6")
        assert fight["Man"]["initiative"] == 10
        assert (
            fight.do("attack Man Beast =9 vs =1 damage 1 resist =12").last(Struck).power.value == 4
        )
        assert fight.do("attack Beast Man 3 vs 7 dodge").last(Attacked).defense.value == 5


class TestPotion:
    def test_it_heals_by_its_power_and_no_rest_refills_it(self):
        fight = game(man(toughness=3, wounds=13, abilities=[POTION]), beast())
        assert fight.do("drink Man balm")["Man"]["wounds"] == 13 - 6  # the table at 2 + 3
        assert fight.do("rest Man")["Man"]["uses"] == {"balm": 1}

    def test_it_takes_the_turn_but_needs_no_attack(self):
        fight = game(man(wounds=9, abilities=[POTION]), beast())
        fight.do("declare Man drink", FIRST, "drink Man balm")
        assert (fight["Man"]["wounds"], fight.turn) == (5, "Beast")

    def test_what_is_no_potion_is_not_drunk(self):
        game(man(abilities=[POTION, BARRIER])).refuses("drink Man barrier", "potion")


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"tiers": [{"difficulty": 3}]}, "needs difficulty"),
        ({"difficulty": 9, "tiers": [{"difficulty": 9}]}, "more difficult"),
        ({"difficulty": 9, "tiers": [{"difficulty": 12, "condition": "prnoe"}]}, "prone"),
        ({"casting_time": 0, "time": 2}, "do not go together"),
        ({"casting_time": 0, "when": "hits"}, "does not go with"),
        ({"afterwards": {"condition": "prone"}}, "does not go with"),
        ({"healing_power": 0, "save": "will ~ 5 ~ 1/2"}, "cannot change"),
        ({"power": 0, "falloff": 1, "radius": 2, "range": 9}, "no range"),
        ({"consumed": True}, "needs uses"),
    ],
)
def test_keys_that_make_no_sense_are_refused(keys, reason):
    with pytest.raises(souboj.InputError) as refusal:
        game(man(abilities=[{"name": "a", **keys}]))
    assert reason in souboj.explain(refusal.value, "en")


PATTERNS = dict(
    zip(
        ("fighter", "thief", "ranger", "wizard", "theurgist", "priest"),
        read_toml("table", "patterns")["plus"]["professions"],
        strict=True,
    )
)


def test_each_profession_has_a_pattern_that_is_marked_as_ours():
    assert set(PATTERNS) == set(PROFESSIONS.rows) - {"commoner"}
    for pattern in PATTERNS.values():
        english, czech = pattern["name"].split("|")
        assert (english.endswith("(our example)"), czech.endswith("(náš příklad)")) == (True, True)


@pytest.mark.parametrize("profession", PATTERNS)
def test_both_engines_play_a_pattern(profession):
    pattern = {**PATTERNS[profession], "name": "pattern"}
    keys = {"fight_number": 7, "casting": 6, "mana": 9, "toughness": 4, "abilities": [pattern]}
    start = game(man(profession=profession, **keys), beast(count=2)).session.fight
    assert_both_engines_agree(start)
    assert souboj.simulate(start.encounter, 20, seed=1)["not_counted"] == []


def test_a_days_rest_runs_effects_down():
    played = game(man(), beast())
    played.do("effect Man blinded 6", "rest Man")
    assert played["Man"]["effects"] == []


def story(fight):
    return " ".join(map(str, narrate(fight.session.history.events(), fight.session.speaker)))


def test_the_log_calls_a_spell_a_spell_and_a_potion_an_item():
    fight = casting(BARRIER, POTION).do("use Man barrier", FIRST, "use Man barrier Man")
    assert "Man casts a spell (barrier)." in story(fight)
    assert "Man uses an item (balm)." in story(casting(POTION).do(FIRST, "drink Man balm"))


def test_the_summary_counts_the_mana_and_the_potions_that_were_used():
    fight = casting(BARRIER, POTION)
    for line in ("use Man barrier Man", "use Man balm", "use Man barrier Man"):
        fight.do(FIRST, f"!{line}", "end")
    spent = fight.session.summary()[0]["spent"]
    assert [fight.session.speaker.say(each) for each in spent] == ["mana 6", "balm 1"]
