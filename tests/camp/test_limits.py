"""A state at a limit stays readable, and one past it is refused before it is stored."""

import asyncio
import re
from dataclasses import replace
from itertools import repeat

import pytest

import souboj
from tests.helpers import encounter, hero, knight, orc
from tests.web.test_any_fight import client_of

MILLION = 1_000_000


def test_one_who_is_killed_many_times_over_comes_back_dead(evening):
    ours = evening(hero()).after(*[f"damage Hero {MILLION}"] * 3)
    assert (ours.now("Hero").dead, ours.now("Hero").life) == (True, -MILLION)


def test_wounds_and_fatigue_past_the_largest_number_are_kept_as_that(evening):
    slam = {"name": "slam", "damage": f"2k6*{MILLION}"}
    ours = evening(knight(abilities=[slam]), knight(name="Squire"), edition="plus")
    ours.after("!use Knight slam Knight", *[f"!tire Squire {MILLION}"] * 2)
    assert [wound.points for wound in ours.now("Knight").wounds.serious] == [MILLION]
    assert ours.now("Squire").fatigue == MILLION


def test_so_is_a_duration(evening):
    curse = {"name": "curse", "condition": "blinded", "rounds": f"2k6*{MILLION}"}
    ours = evening(hero(), enemy=orc(abilities=[curse])).after("!use Orc curse Hero")
    assert ours.effects("Hero") == {"blinded": MILLION}


def test_one_condition_too_many_is_refused_and_the_member_stays(evening):
    ours = evening(hero()).after(*(f"effect Hero mark{n}x attack 1" for n in range(200)))
    with pytest.raises(souboj.LimitError, match="200 items"):
        ours.do("effect Hero blinded")
    assert len(ours.now("Hero").conditions) == 200


def test_the_summary_says_why_a_member_cannot_be_carried_over(evening, table):
    ours = evening(hero(), hero(name="Bára"), hero(name="Cyril"))
    session = ours.fight("damage party 5", *(f"effect Hero mark{n}x attack 1" for n in range(201)))
    cyril = ours.library.entries.get(ours.ids["Cyril"])
    ours.library.entries.put(replace(cyril, data=cyril.data | {"weapon": "ladle"}))

    async def summary():
        async with client_of(table, table.gm_token) as client:
            return (await client.get("/fights/1/summary")).text

    warnings = re.findall('<p class="warning.*?</p>', asyncio.run(summary()))
    assert len(warnings) == 2
    assert re.search("Hero.*200", warnings[0])
    assert re.search("Cyril.*ladle", warnings[1])
    assert ours.carry(session).now("Bára").life == 55
    assert "Hero is not carried over. Cyril is not carried over." in ours.told


@pytest.mark.parametrize(
    ("ability", "power", "reason"),
    [
        ({"damage": 6, "scaling": "shared"}, 1, "needs delay"),
        ({"damage": "1000k6", "delay": 1}, 1001, "most power this can have is 1000"),
    ],
)
def test_a_pending_effect_that_could_not_take_hold_is_refused(ability, power, reason):
    pending = {"ability": {"name": "doom", **ability}, "rounds": 1, "power": power}
    with pytest.raises(souboj.InputError, match=reason):
        souboj.Session(encounter(hero(now={"pending": [pending]}), orc()))


@pytest.mark.parametrize(("count", "is_saved"), [(499, True), (500, False)])
def test_a_party_is_no_larger_than_a_fight(evening, table, count, is_saved):
    ours = evening(hero(count=count), hero(name="Cook"))

    async def save():
        async with client_of(table, table.gm_token) as client:
            await client.post(
                "/parties/new", data={"name": "Army", "members": [*ours.ids.values()]}
            )

    asyncio.run(save())
    assert ("Army" in [party.name for party in ours.library.of("party")]) == is_saved


def test_an_endless_day_is_refused():
    with pytest.raises(souboj.LimitError, match="1 to 10 fights"):
        souboj.simulate_day(repeat(encounter(hero(), orc())))
