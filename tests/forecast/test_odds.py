"""One blow. The fighters' numbers are in `tests.helpers`."""

from dataclasses import replace
from fractions import Fraction

import icepool
import pytest

import souboj
from souboj.classic.combat import exchange
from souboj.classic.events import Attacked
from souboj.core.commands import Defense
from souboj.dice.expression import D6
from souboj.forecast.exact.odds import blow_odds, defenses, hit_chance, hit_chance_if
from souboj.plus.combat import hits
from souboj.plus.events import Attacked as PlusAttacked
from tests.forecast.oracles import OPEN_2D6, OPEN_D6
from tests.helpers import PLUS, ROOT, Game, beast, encounter, hero, hound, knight, orc

LUCK = OPEN_D6 - OPEN_D6


def near(value):
    return pytest.approx(float(value), abs=1e-12)


@pytest.mark.parametrize("system", ["basic", "extended"])
@pytest.mark.parametrize(("defense", "number"), [("parry", 3 - 1), ("none", 3 - 3)])
def test_a_classic_blow_equals_icepool(system, defense, number):
    fight = encounter(hero(), orc(life=12), system=system)
    odds = souboj.odds(fight, "Hero", "Orc", defense=defense)
    damage = (LUCK + 5 - number).map(lambda margin: max(0, margin))
    assert (odds["defense"], odds["hit"]) == (defense, near(damage.probability(">", 0)))
    assert odds["mean_damage"] == near(damage.mean())
    assert [odds["damage"][str(n)] for n in range(40)] == [
        near(damage.probability(n)) for n in range(40)
    ]
    # Out at 12 / 6 = 2, dying at 0, and dead at -12.
    assert odds["out"] == near(damage.probability(">=", 10))
    assert odds["dead"] == near(damage.probability(">=", 24))
    assert odds["dying"] == near(damage.probability(">=", 12) - damage.probability(">=", 24))


def test_the_default_is_the_best_defense_and_the_chance_is_a_fraction():
    odds = souboj.odds(encounter(hero(attack_number=4), orc(count=3)), "hero", "orc2")
    assert (odds["defense"], odds["hit_exact"]) == ("parry", "24/35")
    assert list(odds["defenses"]) == ["parry", "none"]


def test_a_hit_deals_at_least_one_and_a_tie_may_hit():
    fight = encounter(hero(damage_bonus=-3), beast(), tie_hits=True)
    damage = (LUCK + 5 - 3).map(lambda margin: max(1, margin - 3) if margin >= 0 else 0)
    odds = souboj.odds(fight, "Hero", "Beast")
    assert (odds["damage"]["1"], odds["mean_damage"]) == (
        near(damage.probability(1)),
        near(damage.mean()),
    )


def test_a_shot_is_from_the_encounters_distance_and_a_blow_face_to_face():
    archer = hero(weapon="short_bow", attack_number=4)
    fight = encounter(archer, orc(), top={"distance": 5})
    assert souboj.odds(fight, "Hero", "Orc")["hit"] == near((LUCK + 4 + 1 - 3).probability(">", 0))
    assert souboj.odds(fight, "Orc", "Hero")["hit"] > 0.5
    with pytest.raises(souboj.IllegalError, match="out of range"):
        souboj.odds(fight, "Hero", "Orc", distance=900)


def test_rolled_life_counts_as_its_mean():
    rolled = souboj.odds(encounter(hero(), beast(life=None, viability="4")), "Hero", "Beast")
    assert rolled == souboj.odds(encounter(hero(), beast(life=18, viability="4")), "Hero", "Beast")


@pytest.mark.parametrize(("defense", "number"), [("dodge", 2), ("parry", 5), ("block", 6)])
def test_a_plus_blow_equals_icepool(defense, number):
    odds = souboj.odds(encounter(knight(), hound(), top=PLUS), "Hound", "Knight")
    hit = (OPEN_2D6 + 5 - OPEN_2D6 - number).probability(">", 0)
    # Powers of 3 + 1k6 are 5, 6, 6, 7, 8 and 9 wounds in the table, less a protection of 6.
    wounds = icepool.Die([0, 0, 0, 1, 2, 3])
    own = odds["defenses"][defense]
    assert (own["hit"], own["mean_damage"]) == (near(hit), near(hit * wounds.mean()))
    assert odds["defense"] == "block"


def test_a_plus_blow_knocks_out_at_the_end_of_the_second_row():
    odds = souboj.odds(encounter(knight(), hound(wounds=14), top=PLUS), "Knight", "Hound")
    # Powers of 5 + 1k6 are 6, 7, 8, 9, 10 and 11 wounds, less 1; 8 more make 22.
    assert Fraction(odds["out_exact"]) == Fraction(odds["hit_exact"]) / 2
    assert odds["dead"] == 0


@pytest.mark.parametrize(
    ("names", "defense", "said"),
    [
        (("Hound", "Hound"), None, "two different"),
        (("Knigt", "Hound"), None, "Did you mean “Knight”"),
        (("Knight", "Hound"), "block", "shield"),
        (("Knight", "Hound"), "duck", "not one of the choices"),
    ],
)
def test_what_cannot_be_asked(names, defense, said):
    with pytest.raises(souboj.SoubojError) as refusal:
        souboj.odds(encounter(knight(), hound(), top=PLUS), *names, defense=defense)
    assert said in souboj.explain(refusal.value, "en")


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.toml")), ids=lambda path: path.stem)
def test_everyone_in_the_examples_has_odds(path):
    fight = souboj.load(path)
    first, *others = (profile.name for profile in fight.profiles)
    for name in others:
        odds = souboj.odds(fight, name, first, distance=4)
        assert sum(odds["damage"].values()) == near(1)


def test_in_a_running_fight_wounds_and_circumstances_count():
    game = Game(hero(), orc()).do("damage Orc 45", "initiative Hero 5 Orc 1")
    fight = game.session.fight
    blow = game.session.language.parse("attack Hero Orc", fight)
    # The orc has -2 for its wounds, and from behind -4, or -6 with no parry.
    assert defenses(fight, blow) == {
        Defense.NONE: near((LUCK + 5 - (3 - 3 - 2)).probability(">", 0)),
        Defense.PARRY: near((LUCK + 5 - (3 - 1 - 2)).probability(">", 0)),
    }
    from_behind = replace(blow, rear=True, defense=Defense.NONE)
    assert hit_chance(fight, from_behind) == near((LUCK + 5 - (3 - 6 - 2)).probability(">", 0))


def test_the_answer_of_one_who_is_asked_decides():
    game = Game(hero(), orc(tactics={"parrying": "ask"}), ask=True)
    fight = game.do("initiative Hero 5 Orc 1", "attack Hero Orc").session.fight
    chances = [
        hit_chance_if(fight, fight.waiting.command, d) for d in (Defense.PARRY, Defense.NONE)
    ]
    assert chances == [near((LUCK + lead).probability(">", 0)) for lead in (3, 5)]


@pytest.fixture
def house_rule(monkeypatch):
    """Changes a classic wound by `rule(draft, attack, wound)`, as a new option might."""

    def add(rule):
        usual = exchange._land

        def land(draft, who, target, blow, damage):
            attack = last_attack[0]
            usual(draft, who, target, blow, damage.then("x", rule(draft, attack, damage.value)))

        def attacked(**keys):
            last_attack[:] = [keys["attack"]]
            return Attacked(**keys)

        last_attack = []
        monkeypatch.setattr(exchange, "Attacked", attacked)
        monkeypatch.setattr(exchange, "_land", land)
        return souboj.odds(encounter(hero(), orc(life=12)), "Hero", "Orc", defense="parry")

    return add


def test_any_roll_that_changes_the_wound_is_gone_through(house_rule):
    odds = house_rule(
        lambda draft, _, wound: wound * (1 + (draft.roll("x", "Hero", D6).value == 3))
    )
    wound = (LUCK + 3).map(lambda margin: max(0, margin)) * icepool.Die([1, 1, 2, 1, 1, 1])
    assert (odds["out"], odds["mean_damage"]) == (
        near(wound.probability(">=", 10)),
        near(wound.mean()),
    )


@pytest.mark.parametrize(
    "rule",
    [
        lambda _, attack, wound: wound * (1 + (attack.terms[0].value >= 13)),
        lambda _, attack, wound: wound * (1 + (attack.value > 17)),
        lambda _, attack, wound: wound * (1 + attack.terms[0].detail.startswith("6+6")),
        lambda draft, _, wound: wound + draft.generator(6),
        lambda draft, _, wound: wound + draft.roll("x", "Hero", exchange.OPEN_D6).value,
        lambda draft, _, wound: wound + draft.roll("attack", "Hero", D6).value,
        lambda draft, _, wound: wound + (draft.roll("morale", "Orc", D6).value > 3),
    ],
    ids=["its dice", "its total", "its faces", "a bare die", "open dice", "a reroll", "morale"],
)
def test_odds_are_simulated_rather_than_taken_from_a_false_die(house_rule, rule, monkeypatch):
    monkeypatch.setattr("souboj.forecast.exact.odds.SIMULATED_BLOWS", 20)
    odds = house_rule(rule)
    assert (odds["exact"], odds["out_exact"], len(odds["notes"])) == (False, None, 1)


def test_a_wide_margin_counts_in_drd_plus_too(monkeypatch):
    usual = hits.land
    monkeypatch.setattr(hits, "land", lambda *blow: usual(*blow) if blow[-2] < 12 else None)
    odds = souboj.odds(encounter(knight(), hound(), top=PLUS), "Hound", "Knight", defense="dodge")
    margin = OPEN_2D6 + 5 - OPEN_2D6 - 2
    # As above, a hit deals 0, 0, 0, 1, 2 or 3 wounds: 1 on average.
    assert odds["mean_damage"] == near(margin.probability(">", 0) - margin.probability(">=", 12))


def test_a_helpless_target_rolls_no_defense_and_a_swarm_never_misses():
    game = Game(knight(), hound(), hound(name="Wasps", swarm=True), top=PLUS)
    fight = game.do("effect Hound bound").session.fight
    blow, sting = (
        game.session.language.parse(text, fight)
        for text in ("!attack Knight Hound bonus -12", "!attack Wasps Knight")
    )
    game.do("!attack Knight Hound bonus -12 7")
    struck = game.last(PlusAttacked)
    lead = struck.attack.value - 7 - struck.defense.value
    assert blow_odds(fight, blow).hit == near((OPEN_2D6 + lead).probability(">", 0))
    assert 0 < hit_chance(fight, blow) < blow_odds(fight, sting).hit == 1
