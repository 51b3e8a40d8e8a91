"""The chance on an ability's button, and what a house rule does to an encounter."""

from fractions import Fraction

import pytest

from souboj.forecast import jobs
from souboj.forecast.exact.ability_odds import chances
from souboj.forecast.house_rules import changes
from souboj.forecast.settings import Settings
from tests.helpers import PLUS, Game, beast, encounter, hero, hound, knight, orc


def chances_of(game, text):
    session = game.session
    return chances(session.edition, session.fight, session.language.parse(text, session.fight))


def test_a_save_counts_each_targets_own_bonus_and_modifiers():
    gaze = {"name": "gaze", "target": "enemies", "save": "Obr ~ 7", "damage": 3, "chance": 50}
    game = Game(hero(), hero(name="Elf", dexterity=17), beast(abilities=[gaze]))
    game.do("modifier Hero save -2")
    # On a k10, Hero fails with 1 to 8, and Elf, at +3, with 1 to 3.
    assert chances_of(game, "use Beast gaze party") == {
        "Hero": Fraction(8, 10) / 2,
        "Elf": Fraction(3, 10) / 2,
    }


def test_a_spell_must_work_and_hit_and_the_immune_are_safe():
    wizard = hero(profession="wizard", intelligence=17, mana=20, spells=["green_bolts"])
    game = Game(wizard, orc(), beast(vulnerability="B"))
    assert chances_of(game, "cast Hero green_bolts Orc") == {"Orc": Fraction(85 * 80, 100 * 100)}
    assert chances_of(game, "cast Hero green_bolts Beast") == {"Beast": 0}


def test_a_casting_roll_must_reach_the_first_tier_and_preparation_gives_two():
    tiers = [{"difficulty": 14, "power": 5}]
    spell = {"name": "spark", "difficulty": 10, "power": 1, "tiers": tiers}
    game = Game(knight(casting=2, abilities=[spell]), hound(), top=PLUS)
    once = Fraction(15, 36)  # 8 or more
    assert chances_of(game, "use Knight spark Hound") == {"Hound": pytest.approx(once)}
    game.do(*["declare Knight preparation", "initiative", "end"] * 3)
    twice = 1 - (1 - once) ** 2
    assert chances_of(game, "use Knight spark Hound") == {"Hound": pytest.approx(twice)}


def test_a_long_spell_is_followed_to_its_end():
    game = Game(hero(mana=20, spells=["protoplasm"]), orc())
    assert chances_of(game, "cast Hero protoplasm Orc") == {"Orc": Fraction(7, 10)}


@pytest.mark.parametrize(("tie_hits", "expected"), [(False, (3, 7)), (True, (4, 7))])
def test_a_shot_at_even_numbers(tie_hits, expected):
    """Two open dice tie once in seven times."""
    spit = {"name": "spit", "attack_number": 1, "damage": 3}
    game = Game(hero(), beast(abilities=[spit]), tie_hits=tie_hits)
    assert chances_of(game, "use Beast spit Hero") == {"Hero": Fraction(*expected)}


def test_a_roll_of_a_property_in_plus():
    """Agility 3 against 10 needs 7, and 15 of 36 pairs show less."""
    blast = {"name": "blast", "save": "agility ~ 10", "power": 4}
    game = Game(knight(), hound(abilities=[blast]), top=PLUS)
    assert chances_of(game, "use Hound blast Knight") == {"Knight": Fraction(15, 36)}


@pytest.mark.parametrize("in_force", [[], ["doom"]])
def test_a_house_rule_is_tried_both_ways_whether_it_is_on_or_not(in_force):
    doom = {"name": "doom", "when": "round_start", "against": ["animal"], "damage": 999}
    doom |= {"target": "enemies"}
    fighters = hero(life=1), beast(kind="animal", defense_number=99, life=500)
    both = encounter(*fighters, top={"abilities": [doom]}, house_rules=in_force)
    settings = Settings(usual=20, seed=0, compiles=False)
    (change,) = changes(both, ["doom"], jobs.forecast, settings).values()
    assert (change.without.party_wins.share, change.with_it.party_wins.share) == (0, 1)
