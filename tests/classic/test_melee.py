import pytest

from souboj.classic.events import Attacked
from souboj.classic.sheet.size import Size, melee_size_modifier
from tests.helpers import Game, beast, hero, orc, terms

KRWELL = {
    "name": "Krwell",
    "side": "party",
    "race": "barbarian",
    "level": 3,
    "strength": 13,
    "dexterity": 13,
    "constitution": 16,
    "life": 60,
    "weapon": "bastard_sword",
    "armor": "chain",
    "shield": True,
}


def duel(attacker=None, defender=None, **rules):
    """The hero is on turn."""
    game = Game(attacker or hero(), defender or orc(), **rules)
    return game.do("initiative party 6 orcs 1")


def attack_terms(game):
    return terms(game.last(Attacked).attack)


def defense_terms(game):
    return terms(game.last(Attacked).defense)


def test_a_tie_misses_whatever_the_damage_bonus():
    assert duel(hero(damage_bonus=6)).do("attack Hero Orc =9 vs =9")["Orc"]["life"] == 60
    assert (
        duel(hero(damage_bonus=6), tie_hits=True).do("attack Hero Orc =9 vs =9")["Orc"]["life"]
        == 54
    )


def test_a_hit_takes_at_least_one_life():
    assert duel(hero(damage_bonus=-2)).do("attack Hero Orc =10 vs =9")["Orc"]["life"] == 59


def test_size_is_a_table_and_not_a_difference():
    assert (melee_size_modifier(Size.A, Size.E), melee_size_modifier(Size.E, Size.A)) == (-4, -1)
    assert attack_terms(duel(defender=orc(size="A")).do("attack Hero Orc"))["size"] == 1
    assert "size" not in attack_terms(
        duel(defender=orc(size="A"), size_modifiers=False).do("attack Hero Orc")
    )


@pytest.mark.parametrize(
    ("constitution", "life", "current", "penalty"),
    [
        (13, 7, 2, -1),
        (13, 7, 3, 0),
        (13, 12, 3, -1),
        (13, 12, 4, 0),
        (5, 60, 19, -3),
        (11, 60, 19, -2),
        (17, 60, 2, 0),
    ],
)
def test_wounds_tell_below_a_third(constitution, life, current, penalty):
    keys = {"constitution": constitution, "life": life, "current_life": current}
    game = duel(hero(**keys), orc(**keys)).do("attack Hero Orc 1 vs 5")
    assert (attack_terms(game).get("wounds", 0), defense_terms(game).get("wounds", 0)) == (
        penalty,
        penalty,
    )


@pytest.mark.parametrize(
    ("defender", "choice", "total", "actions_left"),
    [
        (orc(), "parry", 2 + 3 - 1, 1),
        (orc(), "none", 2 + 3 - 3, 2),
        (orc(shield=True), "none", 2 + 3 + 1 - 3, 2),
        (orc(weapon=None, shield=True), "parry", 2 + 3 + 1, 1),
        (orc(weapon=None), "", 2 + 3 - 3, 2),
        (orc(weapon="short_bow"), "parry", 2 + 3 - 2, 1),
        (orc(weapon="trident", shield=True, initiative_bonus=2), "parry", 2 + 3 + 2, 1),
        (orc(encumbrance="heavy", initiative_bonus=5), "none", 2 + 3 - 3 - 1, 2),
        (orc(fatigue="exhausted", initiative_bonus=2), "none", 2 + 3 - 3 - 2, 2),
        (beast(name="Orc"), "", 2 + 3, 2),
        (orc(), "parry rear", 2 + 3 - 1 - 4, 1),
        (orc(shield=True), "none rear", 2 + 3 + 1 - 6, 2),
        (beast(name="Orc"), "rear", 2 + 3 - 4, 2),
    ],
)
def test_defense_in_the_extended_system(defender, choice, total, actions_left):
    game = duel(defender=defender).do(f"attack Hero Orc 1 vs 2 {choice}")
    assert (game.last(Attacked).defense.value, game["Orc"]["actions_left"]) == (total, actions_left)


def test_open_readings_of_defense():
    assert "shield" not in defense_terms(
        duel(defender=orc(shield=True), rear_shield=False).do("attack Hero Orc rear")
    )
    game = duel(defender=beast(), natural_parry=True).do("attack Hero Beast none")
    assert defense_terms(game)["no_parry"] == -3


def test_a_rear_attack_in_the_basic_system():
    game = duel(defender=orc(shield=True), system="basic")
    game.refuses("attack Hero Orc parry rear", "from behind").do("attack Hero Orc 1 vs 2 rear")
    assert (game.last(Attacked).attack.value, game.last(Attacked).defense.value) == (
        1 + 5 + 4,
        2 + 3 - 3,
    )


def test_circling_takes_two_rounds_and_two_friends():
    duel(system="basic").refuses("circle Hero Orc", "Two others")
    game = Game(hero(), hero(name="Ally", count=2), orc(), system="basic")
    game.do(
        "initiative party 6 orcs 1", "circle Hero Orc", "next", "next", "attack Orc Hero", "end"
    )
    game.do("initiative party 1 orcs 6").refuses("attack Orc Hero", "circling")
    game.do("next", "circle Hero Orc", "end", "initiative party 1 orcs 6")
    assert game.turn == "Hero"
    assert attack_terms(game.do("attack Hero Orc"))["rear"] == 4


@pytest.mark.parametrize(("state", "damage"), [("bound", 9), ("asleep", 27)])
def test_the_rulebooks_motionless_and_sleeping_krwell(state, damage):
    game = Game(KRWELL, beast(size="C")).do(f"effect Krwell {state}", "initiative Beast 3")
    game.refuses("attack Beast Krwell parry", "motionless").do(
        "attack Beast Krwell 6+1 vs 4 bonus -1"
    )
    assert (game.last(Attacked).attack.value, game.last(Attacked).defense.value) == (10, 1)
    assert game["Krwell"]["life"] == 60 - damage


@pytest.mark.parametrize(
    ("defender", "times"), [(orc(level=12), 9), (beast(name="Orc", viability="12+3"), 12)]
)
def test_only_characters_cap_the_multiplier(defender, times):
    game = duel(defender={**defender, "life": 500}).do(
        "effect Orc asleep", "attack Hero Orc =10 vs =8"
    )
    assert game["Orc"]["life"] == 500 - 2 * times


def test_the_rulebooks_unseen_foe():
    game = Game(KRWELL, beast(defense_number=7), system="basic").do(
        "effect Beast unseen", "initiative party 6 orcs 1"
    )
    assert game.turn == "Beast"
    game.do("next").refuses("attack Krwell Beast", "unseen").do(
        "undo", "attack Beast Krwell 4 vs 2 parry"
    )
    assert (game.last(Attacked).defense.value, game["Krwell"]["life"]) == (5, 57)
    game.do("attack Krwell Beast 8 vs 1")
    assert (game.last(Attacked).attack.value, game["Beast"]["life"]) == (11, 52)


def test_an_invisible_enemy_is_parried_only_once_hit():
    game = duel().do("effect Orc invisible", "attack Hero Orc 1 vs 5 none")
    assert attack_terms(game)["invisible_enemy"] == -4
    game.refuses("attack Orc Hero parry", "invisible").do("undo", "attack Hero Orc 5 vs 1 none")
    assert game["Orc"]["life"] == 60 - (10 - 1)
    assert game.do("attack Orc Hero parry")["Hero"]["actions_left"] == 0


def test_a_feint_rolls_two_dice_for_the_next_attack():
    game = duel().do("feint Hero Orc", "wait Orc", "attack Hero Orc 6+2+4 vs 2 none")
    assert (game["Orc"]["life"], game["Hero"]["actions_left"]) == (60 - (17 - 2), 0)
    game.do("end", "initiative Hero 6 Orc 1").refuses("attack Hero Orc 3+4", "cannot show")
    duel().refuses("attack Hero Orc feint", "no room")
    assert (
        duel(hero(attacks_per_round=2)).do("attack Hero Orc 6 vs 2 none feint")["Orc"]["life"] == 51
    )
    duel(defender=beast()).refuses("feint Hero Beast", "humanoid")


@pytest.mark.parametrize(("divisor", "life"), [(4, 10 - 3), (3, 10 - 4)])
def test_the_flat_of_the_blade(divisor, life):
    game = duel(defender=orc(life=10), subdual_divisor=divisor).do(
        "attack Hero Orc =10 vs =0 flat none"
    )
    assert (game["Orc"]["life"], game["Orc"]["status"]) == (10, "fighting")
    game.do("attack Orc Hero 1 vs 5 none")
    assert "wounds" not in attack_terms(game)
    game.do("attack Hero Orc =1 vs =0 flat none", *["end"] * 59)
    assert (game["Orc"]["life"], game["Orc"]["status"]) == (10, "out")
    assert (game.do("end")["Orc"]["life"], game["Orc"]["status"]) == (life, "fighting")


def test_real_and_subdual_blows_mix():
    game = duel(defender=orc(life=10)).do("attack Hero Orc =6 vs =0 flat", "damage Orc 5")
    assert game["Orc"]["status"] == "out"


def test_a_backstab_doubles_the_margin_before_the_damage_bonus():
    game = duel(hero(profession="thief", weapon="sabre"))
    game.refuses("attack Hero Orc backstab parry", "cannot parry").do(
        "attack Hero Orc 3 vs 4 backstab"
    )
    assert game["Orc"]["life"] == 60 - (2 * (7 - (4 + 3 - 6)) + 2)
    duel().refuses("attack Hero Orc backstab", "thief")


def test_brawling():
    game = duel(hero(size="C", attacks_per_round=2)).do("attack Hero Orc 1 vs 2 none kick")
    assert (game["Orc"]["subdual"], game["Orc"]["life"]) == (1 + 7 + 1 - 2 + 3, 60)
    game.refuses("attack Hero Orc kick", "no kick").do("attack Hero Orc 1 vs 5 none punch")
    assert attack_terms(game) == {"roll": 1, "attack_number": 4, "size": 1, "condition": -4}


def test_six_attackers_fill_the_room():
    game = Game(hero(count=7), orc(life=999), system="basic").do("initiative party 6 orcs 1")
    game.do(*(f"attack hero{n} Orc" for n in range(1, 7))).refuses(
        "attack hero7 Orc", "six attackers"
    )


def test_reach_counts_when_a_distance_is_given():
    game = duel(hero(weapon="halberd"))
    game.refuses("attack Hero Orc distance 1", "out of reach").refuses(
        "attack Hero Orc distance 3", "out of reach"
    )
    assert game.do("attack Hero Orc distance 3 step")["Hero"]["actions_left"] == 1


@pytest.mark.parametrize(
    ("attacker", "defender", "expected"),
    [
        (hero(profession="fighter", level=6), orc(size="C"), {"fighter": 1, "size": -1}),
        (hero(profession="fighter", level=10), orc(size="D"), {"fighter": 2, "size": -2}),
        (hero(profession="fighter", level=10), orc(), {}),
        (hero(profession="fencer", level=6), orc(), {"fencer": 1}),
        (hero(profession="fencer", level=16), orc(), {"fencer": 3}),
        (hero(profession="fencer", level=27), orc(), {"fencer": 4}),
        (hero(profession="fencer", level=27), orc(weapon="club"), {}),
        (hero(profession="ranger"), beast(name="Orc", kind="animal"), {"ranger": 1}),
        (hero(precision=2), orc(), {"precision": 2}),
        (hero(stance="offensive"), orc(), {"stance": 1}),
        (hero(stance="defensive"), orc(), {"stance": -2}),
        (hero(encumbrance="heavy"), orc(), {"load": -1}),
        (hero(fatigue="spent"), orc(), {"fatigue": -3}),
    ],
)
def test_what_is_added_to_an_attack(attacker, defender, expected):
    game = duel(attacker, defender, system="basic").do("attack Hero Orc 1")
    assert attack_terms(game) == {"roll": 1, "attack_number": 5, **expected}


def test_what_a_profession_adds_to_damage_and_defense():
    game = duel(hero(profession="fighter", level=10)).do("attack Hero Orc =5 vs =4")
    assert game["Orc"]["life"] == 57
    game = duel(defender=orc(profession="fencer", level=10, stance="defensive"), system="basic").do(
        "attack Hero Orc"
    )
    assert (defense_terms(game)["fencer"], defense_terms(game)["stance"]) == (2, 1)


def test_warriors_who_trained_together():
    game = Game(
        hero(profession="warrior", partner="Mu"),
        hero(name="Mu", profession="warrior"),
        orc(),
        system="basic",
    )
    game.do("initiative party 6 orcs 1", "attack Hero Orc")
    assert "teamwork" not in attack_terms(game)
    assert attack_terms(game.do("attack Mu Orc"))["teamwork"] == 1


def test_a_torch_burns_and_does_not_survive_a_parry():
    game = duel(hero(weapon="torch")).do("attack Hero Orc 5 vs 2 none damage 3")
    assert game["Orc"]["life"] == 60 - (9 - 2 - 4) - 4
    assert game.do("attack Orc Hero parry")["Hero"]["weapon"] == "unarmed"


def test_a_thrown_weapon_in_melee_goes_back_to_strength():
    game = duel(hero(weapon="javelin", strength=17, dexterity=3)).do(
        "next", "next", "attack Hero Orc"
    )
    assert attack_terms(game)["attack_number"] == 8
    duel(hero(weapon="sling")).do("next", "next").refuses("attack Hero Orc", "weapon for shooting")


def test_a_berserk():
    game = Game(
        hero(profession="fighter", level=6, strength=17, current_life=20), orc(), preset="book"
    )
    assert game.do("berserk Hero 5 5").effects("Hero") == {}
    game.do("berserk Hero 5 4", "damage Hero 39", "initiative Hero 1 Orc 1")
    assert (game["Hero"]["status"], game["Hero"]["initiative"]) == ("fighting", 1 + 3 + 6)
    game.do("attack Hero Orc 1 vs 5", "next", "attack Orc Hero =-9 vs 5")
    assert game.last(Attacked).defense.value == 5 + 1 - 5 - 3
    assert attack_terms(game.do("attack Hero Orc 1")) == {
        "roll": 1,
        "attack_number": 8,
        "berserk": 3,
    }
    assert game.do("damage Hero 1")["Hero"]["status"] == "dead"
    assert game.do("undo", "clear Hero berserk", "end", "end")["Hero"]["status"] == "dying"
    assert game.do("end")["Hero"]["status"] == "dead"
    assert game.do("undo", "heal Hero 20 spell", "end")["Hero"]["status"] == "out"
