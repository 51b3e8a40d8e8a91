"""A day's forecast, against what can be worked out without it."""

import json
from collections import defaultdict
from math import sqrt

import pytest

import souboj
from tests.helpers import PLUS, beast, encounter, hero, hound, knight, orc

DAYS = 3_000


@pytest.fixture(autouse=True)
def uncompiled(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")


def trap(damage, **keys):
    """It deals that to each of the party as the fight opens, and with that it is gone."""
    blast = {"name": "blast", "when": "round_start", "target": "enemies", "damage": damage, **keys}
    spent = {"name": "spent", "when": "round_start", "target": "self", "damage": 999}
    return {"name": "Trap", "side": "traps", "abilities": [blast, spent]}


def classic(*party, damage, **rules):
    return encounter(*party, {**trap(damage), "life": 1}, **rules)


def day(*encounters, n=1, **settings):
    return souboj.simulate_day(encounters, n, seed=1, lang="en", **settings)


def entering(result, key, who="Hero"):
    return [leg["entering"][who][key] for leg in result["encounters"]]


def rolled(lives, change):
    """The chances of each life after a k6, of which `change` tells the result."""
    after = defaultdict(float)
    for life, chance in lives.items():
        for face in range(1, 7):
            after[change(life, face)] += chance / 6
    return after


def assert_near(share, chance):
    assert abs(share - chance) <= 4 * sqrt(chance * (1 - chance) / DAYS)


@pytest.mark.parametrize("rests", [(), (1,), (1, 2)])
def test_three_traps_with_a_potion_and_nights_against_all_ways_that_the_dice_can_fall(rests):
    """Of 10 life, each trap takes 1k6. Under 5 the one potion gives 1k6+2, and a night gives 2."""
    with_potion, without, lost, lives = {10: 1.0}, {}, [], []
    for fight in (1, 2, 3):
        standing = [*with_potion.items(), *without.items()]
        lives.append(sum(life * p for life, p in standing) / sum(p for _, p in standing))
        hit = [rolled(each, lambda life, face: life - face) for each in (with_potion, without)]
        lost.append(sum(p for each in hit for life, p in each.items() if life <= 0))
        low = {life: p for life, p in hit[0].items() if 0 < life < 5}
        with_potion = {life: p for life, p in hit[0].items() if life >= 5}
        without = rolled(low, lambda life, face: min(10, life + face + 2))
        for life, p in hit[1].items():
            without[life] += p * (life > 0)
        if fight in rests:
            with_potion, without = (
                rolled(each, lambda life, _: min(10, life + 2)) for each in (with_potion, without)
            )

    careful = hero(life=10, knockout_threshold=0, potions=1, tactics={"drinking": "never"})
    each = classic(careful, damage="1k6", mortal_wounds=False)
    result = day(each, each, each, n=DAYS, rests=rests)
    assert_near(result["through"], 1 - sum(lost))
    assert_near(result["party_death"], sum(lost))
    low, high = result["through_interval"]
    assert low < result["through"] < high < low + 0.04
    for number, leg in enumerate(result["encounters"]):
        assert_near(leg["lost"], lost[number])
        assert leg["reached"] == pytest.approx(
            1 - sum(g["lost"] for g in result["encounters"][:number])
        )
    assert entering(result, "life_left") == pytest.approx(lives, abs=0.15)


def test_the_first_fight_of_a_day_is_that_of_a_plain_forecast():
    each = encounter(hero(life=12), orc(life=9))
    alone = souboj.simulate(each, 60, seed=1)
    first = day(each, each, n=60)["encounters"][0]["if_reached"]
    assert first == {key: alone[key] for key in first}


HEALER = {"name": "Healer", "life": 90, "mana": 7, "spells": ["mend"]}
MEND = {"spells": [{"name": "mend", "mana": 3, "healing": 4}]}
PASSIVE = {"tactics": {"healing": "never", "drinking": "never"}}


@pytest.mark.parametrize(
    ("care", "rests", "life", "mana"),
    [
        ("none", (), 8, 7),
        ("half", (), 12, 4),
        ("full", (), 16, 1),
        ("none", (1,), 10, 7),
        ("half", (1,), 14, 7),
        ("full", (1,), 20, 1),  # 16 by evening, 18 by morning, and one more spell for each
    ],
)
def test_how_far_the_party_heals_and_what_a_night_gives_back(care, rests, life, mana):
    party = hero(life=20), {**HEALER, **PASSIVE}
    each = encounter(*party, {**trap(12), "life": 1}, top=MEND)
    result = day(each, each, care=care, rests=rests)
    assert entering(result, "life_left") == [20, life]
    assert entering(result, "supplies", "Healer") == [{"mana": 7}, {"mana": mana}]
    assert result["care"] == care
    assert ({"who": "Healer", "what": "mend"} in result["not_counted"]) == (care == "none")


def test_one_who_is_knocked_out_gets_a_potion_out_of_the_own_pack():
    frail = hero(life=10, knockout_threshold=3, potions=3)
    each = classic(frail, hero(name="Friend", **PASSIVE), damage=8)
    tended, left = (day(each, each, care=care) for care in ("half", "none"))
    assert (entering(left, "down"), entering(left, "life_left")) == ([0, 1], [10, 2])
    assert entering(tended, "down") == [0, 0]
    assert entering(tended, "supplies") == [{"potions": 3}, {"potions": 2}]


def test_a_death_counts_once_and_no_night_undoes_it():
    each = classic(hero(life=10), hero(name="Friend", life=200), damage=50)
    result = day(each, each, each, rests=[1, 2])
    legs = result["encounters"]
    assert (result["through"], result["party_death"]) == (1, 1)
    assert result["dead"] == {"Hero": 1, "Friend": 0}
    assert [leg["party_death"] for leg in legs] == [1, 0, 0]
    assert [leg["if_reached"]["mean_party_deaths"] for leg in legs] == [1, 0, 0]
    assert entering(result, "dead") == [0, 1, 1]


def test_a_fight_that_no_day_gets_to():
    deadly = classic(hero(), damage=500)
    result = day(deadly, deadly)
    assert [(leg["reached"], leg["lost"]) for leg in result["encounters"]] == [(1, 1), (0, 0)]
    assert (result["through"], result["encounters"][1]["entering"]) == (0, {})


def test_uses_come_back_with_a_night_and_potions_do_not():
    cry = {"name": "cry", "when": "round_start", "target": "self", "healing": 1, "uses": 2}
    tonic = {**cry, "name": "tonic", "consumed": True}
    each = classic(hero(current_life=40, abilities=[cry, tonic]), damage=1)
    left = entering(day(each, each, each, rests=[2]), "supplies")
    assert left == [{"cry": 2, "tonic": 2}, {"cry": 1, "tonic": 1}, {"cry": 2, "tonic": 0}]


@pytest.mark.parametrize(("rounds", "down"), [(50, [0, 0, 0]), (100, [0, 1, 0]), (None, [0, 1, 1])])
def test_a_condition_loses_the_pause_of_sixty_rounds(rounds, down):
    sleep = {"name": "trance", "state": ["helpless"]}
    fog = trap(None, condition="trance", rounds=rounds, against=["animal"])
    party = hero(kind="animal"), hero(name="Friend")
    first = encounter(*party, {**fog, "life": 1}, top={"conditions": [sleep]})
    later = encounter({**trap(1), "life": 1})
    assert entering(day(first, later, later), "down") == down


def test_in_drd_plus_wounds_add_up_and_first_aid_and_a_night_take_some_off():
    """Of a wound limit of 10 there are 30 boxes. A master's first aid leaves one point."""

    def boxes(first_aid, **settings):
        body = knight(toughness=6, wound_limit=10, skills={"first_aid": first_aid})
        each = encounter(body, trap(3), top=PLUS)
        return entering(day(each, each, each, n=20, **settings), "life_left", "Knight")

    assert boxes(0) == boxes(3, care="none") == [30, 27, 24]
    assert boxes(3) == [30, 29, 28]
    assert 28 < boxes(0, rests=[1])[1] <= 30


def test_what_the_kernel_lacks_is_played_and_carried_by_the_slow_engine():
    each = encounter(hero(strength=15), {**trap(4, lower={"strength": 2}), "life": 1})
    result = day(each, each)
    assert (result["compiled"], entering(result, "life_left")) == (False, [60, 56])
    assert "The slow engine plays" in result["notes"][0]


@pytest.mark.parametrize(("delay", "is_told"), [(300, True), (3, False)])
def test_a_poison_that_would_need_rounds_between_fights_is_told(delay, is_told):
    bane = {"name": "bane", "when": "hits", "damage": 1, "delay": delay}
    each = classic(hero(abilities=[bane]), damage=1)
    assert ("No rounds pass" in " ".join(day(each, each)["notes"])) == is_told


@pytest.mark.parametrize(("rests", "life"), [((), 60 - 30 + 1), ((1,), 60)])
def test_regeneration_does_its_work_before_a_night_as_in_camp(rests, life):
    troll = hero(abilities=[{"name": "regeneration", "when": "round_end", "healing": 1}])
    each = classic(troll, damage=30)
    result = day(each, each, rests=rests)
    assert entering(result, "life_left") == [60, life]
    assert ("regeneration works only" in " ".join(result["notes"])) == (not rests)


@pytest.mark.parametrize(
    ("weapon", "may_break", "is_told"),
    [("smallsword", True, True), ("smallsword", False, False), ("sabre", True, False)],
)
def test_a_weapon_that_may_break_is_named(weapon, may_break, is_told):
    each = classic(hero(weapon=weapon), damage=1, weapon_breaking=may_break)
    assert (f"next fight: {weapon}." in " ".join(day(each, each)["notes"])) == is_told


def test_a_weapon_lost_before_the_day_stays_lost():
    archer = hero(weapon="long_bow", ammunition=9, now={"lost": ["long bow"]})
    each = classic(archer, damage=1)
    assert entering(day(each, each), "supplies") == [{}, {}]


def test_the_last_dagger_thrown_stays_gone():
    thrower = hero(weapon="thrown_dagger", ammunition=1, attack_number=30, strength=15)
    weakening = {"name": "chill", "when": "falls", "lower": {"strength": 1}}
    for abilities in ([], [weakening]):  # in each engine
        each = encounter(thrower, orc(life=1, abilities=abilities), top={"distance": 8})
        assert entering(day(each, each), "supplies") == [{"ammunition": 1}, {"ammunition": 0}]


# How later encounters relate to the first


def test_the_party_is_the_first_encounters_and_every_difference_is_told():
    first = classic(hero(), hero(name="Friend"), damage=5)
    later = classic(hero(life=7), hero(name="Guide"), damage=5, system="basic")
    result = day(first, later)
    assert entering(result, "life_left") == entering(result, "life_left", "Friend") == [60, 55]
    fighters = result["encounters"][1]["if_reached"]["fighters"]
    assert list(fighters) == ["Hero", "Friend", "Guide", "Trap"]
    assert result["notes"][:4] == [
        "#2: The rules of #1 hold here too.",
        "#2: These fight as #1 has them: Hero.",
        "#2: These are not listed, and fight all the same: Friend.",
        "#2: These join for this fight only, and carry nothing on: Guide.",
    ]


def test_a_later_encounter_may_be_only_enemies_even_with_no_side():
    blade = {"weapons": [{"name": "heirloom", "like": "sabre"}]}
    first = encounter(hero(weapon="heirloom"), orc(life=1), top=blade)
    later = encounter(beast(side="party", life=1))
    result = day(first, later, n=5)
    assert result["through"] == 1
    assert not [note for note in result["notes"] if note.startswith("#")]


PLAIN = encounter(hero(), orc())
ROT = [{"conditions": [{"name": "rot", "attack": n}]} for n in (-1, -2)]


@pytest.mark.parametrize(
    ("encounters", "settings", "reason"),
    [
        ([PLAIN, encounter(knight(), hound(), top=PLUS)], {}, "#2: This is of another edition"),
        ([PLAIN, encounter(hero(name="Stranger"), orc())], {}, "#2: Nobody of the party is here"),
        ([PLAIN, encounter(hero())], {}, "#2: A fight needs two sides"),
        (
            [encounter(hero(), orc(), top=top) for top in ROT],
            {},
            "“rot” means something else in #1",
        ),
        ([PLAIN, PLAIN], {"rests": [2]}, "cannot follow fight 2 of 2"),
        ([PLAIN, PLAIN], {"care": "ful"}, "full"),
        ([], {}, "from 1 to 10 fights"),
        ([PLAIN] * 11, {}, "from 1 to 10 fights"),
    ],
)
def test_what_is_no_day(encounters, settings, reason):
    with pytest.raises(souboj.InputError) as refusal:
        day(*encounters, **settings)
    assert reason in souboj.explain(refusal.value, "en")


# One fight, from the present state


def test_a_member_who_is_dead_already_is_no_death_of_this_fight():
    each = classic(hero(now={"dead": True}), hero(name="Friend", now={"life": 29}), damage=2)
    result = souboj.simulate(each, 3)
    assert (result["party_death"], result["mean_party_deaths"]) == (0, 0)
    assert [fate["life_left"] for fate in result["fighters"].values()] == [0, 27, 0]


def test_life_that_was_rolled_once_is_not_rolled_again():
    dog = beast(name="Dog", side="party", life=None, viability="3", now={"max_life": 40})
    fate = souboj.simulate(classic(dog, damage=2), 3)["fighters"]["Dog"]
    assert (fate["life_left"], fate["full_life"]) == (38, 40)


def test_an_exact_duel_starts_from_the_present_life():
    def wins(**keys):
        two = encounter(hero(life=20, **keys), orc(life=15), system="basic")
        return json.dumps(souboj.duel(two, "Hero", "Orc"))

    assert wins(now={"life": 6}) == wins(current_life=6) != wins()
