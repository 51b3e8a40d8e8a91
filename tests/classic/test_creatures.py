import pytest

from souboj.classic.events import Attacked, Intimidated, MoraleChecked
from souboj.classic.experience import split
from souboj.classic.sheet.viability import parse_viability
from souboj.classic.sheet.vulnerability import parse_vulnerability
from souboj.dice.expression import roll
from tests.helpers import Game, beast, hero, orc


@pytest.mark.parametrize(
    ("text", "level", "dice"),
    [
        ("3", 3, "3k8"),
        ("3 + 2", 3, "3k8 + 2"),
        ("3–1", 3, "3k8 - 1"),
        ("1 nebo 2 životy", 1, "1k2"),
        ("½ (1-4 životy)", 1, "1k4"),
        ("2k6", 1, "2k6"),
    ],
)
def test_viability(text, level, dice):
    viability = parse_viability(text)
    assert (viability.level, str(viability.life)) == (level, dice)


def test_the_rulebooks_life_roll():
    faces = iter([1, 4, 2, 2])
    assert roll(parse_viability("4+1").life, lambda _: next(faces)).total == 10
    plain, hardy = (
        Game(beast(life=None, viability="4+1", constitution=16), viability_constitution=on)[
            "Beast"
        ]["life"]
        for on in (False, True)
    )
    assert hardy == plain + 8


def test_each_copy_rolls_its_own_life():
    fighters = Game(beast(life=None, viability="1+2", count=300)).state["fighters"].values()
    assert {fighter["life"] for fighter in fighters} == set(range(3, 11))


def test_the_unhurt_are_never_out():
    assert Game(beast(life=1))["Beast"]["status"] == "fighting"


def test_a_magical_creature_fights_to_its_last_life_without_penalty():
    game = Game(hero(), beast(kind="magical", current_life=1, fatigue="spent")).do(
        "initiative Beast 6 Hero 1", "attack Beast Hero 1"
    )
    assert game.last(Attacked).attack.value == 5


def test_each_further_attack_is_6_initiative():
    attacks = [{"attack_number": 3}] * 3
    assert Game(beast(attacks=attacks)).do("initiative Beast 1")["Beast"]["initiative"] == 13


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("zvíře + M, N, P", "B C D G H I J K L M N P"),
        ("drak, ale G 1/2, K 3/4", "B C D G1/2 H1/4 I J K3/4 L"),
        ("A ½,B1/2,C,G2", "A1/2 B1/2 C G2"),
        ("animal, but H0", "B C D G I J K L"),
        ("B, H+", "B H"),
    ],
)
def test_vulnerability_as_people_write_it(text, letters):
    assert parse_vulnerability(text).letters == letters


@pytest.mark.parametrize(
    ("vulnerability", "weapon", "damage"),
    [("B1/2", "broadsword", 3), ("C", "broadsword", 0), ("B, D2", "silver sword", 10)],
)
def test_vulnerability_scales_damage_upward(vulnerability, weapon, damage):
    top = {"weapons": [{"name": "silver sword", "like": "broadsword", "type": "silver"}]}
    game = Game(hero(weapon=weapon), beast(vulnerability=vulnerability), top=top).do(
        "initiative Hero 6 Beast 1", "attack Hero Beast =9 vs =4"
    )
    assert game["Beast"]["life"] == 60 - damage


def test_direct_damage_has_no_multiplier_unless_it_has_a_type():
    game = Game(beast(vulnerability="G2")).do("effect Beast asleep", "damage Beast 3")
    assert (game["Beast"]["life"], game.do("damage Beast 3 type fire")["Beast"]["life"]) == (57, 51)


class TestMorale:
    @pytest.mark.parametrize(("dice", "status"), [("7", "fighting"), ("8", "fled")])
    def test_on_meeting(self, dice, status):
        game = Game(hero(), beast(morale=7, dice="typed"), ask=True).do(
            "initiative Hero 1 Beast 2", dice
        )
        assert game["Beast"]["status"] == status

    def test_once_below_a_third(self):
        game = Game(hero(), beast(morale=1), morale_checks="wounded").do(
            "initiative", "damage Beast 40"
        )
        assert game.effects("Beast") == {}
        assert game.do("damage Beast 1").effects("Beast") == {"routed": None}
        assert game.do("damage Beast 1").events(MoraleChecked) == []

    def test_the_rulebooks_intimidation(self):
        warrior = hero(profession="warrior", level=3, charisma=2)
        game = Game(
            warrior, beast(count=2, morale=4), orc(), morale_checks="off", system="basic"
        ).do("initiative party 6 orcs 1", "intimidate Hero 38")
        outcome = game.last(Intimidated)
        assert (outcome.roll.value, outcome.limit.value, game.effects("Beast 1")) == (67, 65, {})
        game.do("undo", "intimidate Hero 37")
        assert (game.effects("Beast 2"), game.effects("Orc")) == ({"routed": None}, {})


@pytest.mark.parametrize(("rule", "shares"), [("damage", [25, 75]), ("equal", [50, 50])])
def test_experience_goes_by_the_life_really_taken(rule, shares):
    game = Game(hero(count=2), beast(life=40, experience=100), experience_split=rule)
    assert game.do("damage Beast 10 by hero1").summary("Hero 1")["experience"] is None
    game.do("damage Beast 55 by hero2")
    assert [game.summary(f"Hero {n}")["experience"] for n in (1, 2)] == shares


def test_shares_add_up():
    assert split(10, {"a": 1, "b": 1, "c": 1}) == {"a": 4, "b": 3, "c": 3}


def test_the_undead_are_not_stunned():
    game = Game(hero(), beast(kind="undead", life=10)).do(
        "initiative Hero 6 Beast 1", "attack Hero Beast =20 vs =1 flat"
    )
    assert game["Beast"]["status"] == "fighting"


def test_the_game_master_calls_for_a_morale_check():
    game = Game(hero(), beast(morale=7)).refuses("morale Hero", "has no morale")
    assert [game.do(f"morale Beast {roll}").effects("Beast") for roll in (8, 7)] == [
        {"routed": None},
        {},
    ]
    assert game.do("initiative").events(MoraleChecked) == []


def test_setting_a_creatures_numbers_and_supplies():
    game = Game(hero(weapon="sling"), beast()).do(
        "set Beast attack_number 9", "set Hero ammunition 2", "set Hero potions 1"
    )
    assert game["Hero"]["stock"] == {"sling_stone": 2, "potions": 1}
    assert (
        game.do("initiative Beast 6 Hero 1", "attack Beast Hero 1").last(Attacked).attack.value
        == 10
    )


def test_poison_does_nothing_to_those_without_constitution():
    assert Game(beast(kind="undead")).do("save Beast Odl ~ 99 ~ 5/9 poison")["Beast"]["life"] == 60


def test_the_table_warns_of_the_roll_on_meeting_and_the_log_explains_it():
    game = Game(hero(), beast(morale=2, dice="typed"), ask=True)
    notes = game.session.status_rows()[1]["notes"]
    assert game.session.speaker.say(notes) == "morale 2: may not fight at all"
    game.do("initiative", "7")
    assert "rolls morale on meeting, and will not fight" in " ".join(game.log)
    assert game["Beast"]["status"] == "fled"
