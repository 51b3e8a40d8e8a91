"""The kernel plays the readable engine's fights, die for die, and compiled it plays the same.

A tally holds every fighter's fate and life, the round, and the number of dice drawn.
SOUBOJ_THOROUGH=100 runs a hundred times as many random encounters.
"""

import os
import random
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

import souboj
from souboj.core.decide import legal
from souboj.core.history import History
from souboj.editions.automatic import is_over, play_one
from souboj.forecast.kernel.engine import prepare
from souboj.forecast.readable import ReadableEngine, opening
from souboj.limits import AUTOMATIC_ROUNDS
from souboj.messages import Message
from souboj.table.session import Session
from tests import helpers
from tests.engine.strategies import EDITIONS, LORE_RULINGS
from tests.forecast.strategies import OPTIONS, battles, options_of_rules
from tests.helpers import ROOT, hero, orc

EXAMPLES = 15 * int(os.environ.get("SOUBOJ_THOROUGH", "1"))
RULINGS = {
    "classic": [
        *(f"effect {{}} {name} 3" for name in ("haste", "slow", "magic_shield", "bound", "asleep")),
        *("effect {} blessing attack 2 damage 1 initiative 3", "modifier {} save 4"),
        *("set {} initiative 9", "set {} actions 1", "set {} distance 6", "!attack {} B kick"),
    ],
    "plus": [
        *EDITIONS["plus"][2],
        *("effect {} blessing attack 2 damage 1 initiative 3", "effect {} prone", "set {} pain -2"),
        *("declare {} headless_attack", "declare {} retreat", "set {} distance 9"),
    ],
}
SHIPPED = [*sorted(ROOT.glob("examples/*.toml")), *sorted(ROOT.glob("tests/encounters/*.toml"))]
every_system = pytest.mark.parametrize("system", OPTIONS)


def late(encounters):
    """In DrD+ or with abilities many never end, so they begin shortly before the draw."""
    return [replace(opening(each, 0, 0), round=AUTOMATIC_ROUNDS - 15) for each in encounters]


@cache
def beginnings(system, has_lore):
    found = battles(system, EXAMPLES, random.Random(system), has_lore=has_lore)
    if system == "plus":
        return late(found)
    return found[:2] + late(found[2:]) if has_lore else found  # only a new fight rolls life


@cache
def middles(system, has_lore):
    """Where tactics, players' whims and the game master's rulings have left those fights."""
    starts = enumerate(beginnings(system, has_lore))
    fights = (play_a_while(opening(start, seed, 0), seed) for seed, start in starts)
    return [fight for fight in fights if len(fight.sides) > 1]


def play_a_while(start, seed):
    session, chooser = Session(History(start), seed, lang="en"), random.Random(seed)
    encounter = start.encounter
    rulings = [*EDITIONS[encounter.edition][2][:6], *RULINGS[encounter.edition]]
    rulings += ["first {}", "all {} A", "all {} B"]
    rulings += LORE_RULINGS if encounter.world.abilities else []
    for _ in range(chooser.randrange(25)):
        fight, luck = session.fight, chooser.random()
        if is_over(fight) or not fight.fighters:
            break
        if luck < 0.25:
            who = chooser.choice(list(fight.fighters))
            with suppress(souboj.SoubojError):
                session.do(chooser.choice(rulings).format(f'"{who}"'))
        elif luck < 0.4:
            session.submit(chooser.choice(legal(session.edition, fight)))
        else:
            play_one(session.edition, session.history)
    return session.fight


def kernels(starts, least_share):
    """Of those that the kernel takes, which must be this share of them."""
    pairs = [(start, prepare(start, opening(start, 0, 0))) for start in starts]
    refusals = [str(kernel) for _, kernel in pairs if isinstance(kernel, Message)]
    assert 1 - len(refusals) / len(starts) >= least_share, refusals
    return [(start, kernel) for start, kernel in pairs if not isinstance(kernel, Message)]


def assert_same_fights(starts, least_share):
    for seed, (start, kernel) in enumerate(kernels(starts, least_share), -7):
        # In one run, so that each fight must also start clean of the last.
        assert kernel.play(seed, range(5, 7)) == ReadableEngine(start).play(seed, range(5, 7)), seed


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_the_shipped_encounters(path):
    assert_same_fights([souboj.load(path)], 1)


@every_system
def test_random_encounters(system):
    assert_same_fights(beginnings(system, False), 0.75 if system == "plus" else 0.9)


@every_system
def test_from_the_middle_of_a_fight(system):
    assert_same_fights(middles(system, False), 0.6)


@every_system
def test_random_abilities_conditions_and_house_rules(system):
    assert_same_fights(beginnings(system, True), 0.9)
    assert_same_fights(middles(system, True), 0.7)


@pytest.mark.slow
@every_system
def test_a_thousand_fights_with_them_of_which_nearly_all_stay_compiled(system):
    assert_same_fights(late(battles(system, 170, random.Random(1), has_lore=True)), 0.95)


@every_system
def test_the_random_encounters_vary_every_option(system):
    rules = [start.world.rules for start in beginnings(system, False)]
    fixed = [
        f.name for f in options_of_rules(system) if len({getattr(r, f.name) for r in rules}) < 2
    ]
    assert fixed == ([] if system == "plus" else ["system"])


@pytest.mark.parametrize(
    "system", ["basic", "extended", pytest.param("plus", marks=pytest.mark.slow)]
)
@pytest.mark.usefixtures("compiler")
def test_compiled_it_plays_the_same(system):
    kinds = product((beginnings, middles), (False, True))
    starts = [start for made, has_lore in kinds for start in made(system, has_lore)]
    for seed, (_, kernel) in enumerate(kernels(starts, 0.7), 2**63 - 7):
        assert kernel.compiled().play(seed, range(3, 9)) == kernel.play(seed, range(3, 9)), seed


@pytest.mark.parametrize("name", ["classic_basic", "classic_extended", "plus"])
def test_a_horde_that_crowds_round_its_targets(name):
    encounter = souboj.load(ROOT / "tests" / "encounters" / f"{name}.toml")
    first, second, *_, orcs, hounds = encounter.profiles
    horde = replace(encounter, profiles=(replace(hounds, count=60), first, second, orcs))
    ((_, kernel),) = kernels([horde], 1)
    assert kernel.play(1, range(1)) == ReadableEngine(horde).play(1, range(1))


def test_weapons_that_break_in_a_tie():
    fragile = [hero(weapon="smallsword", attacks_per_round=2), hero(name="B", weapon="torch")]
    foes = [orc(weapon="plain_staff"), orc(name="D", weapon="smallsword")]
    fight = helpers.encounter(*fragile, *foes, system="basic", smallsword_break_percent=30)
    session = Session.begin(fight, seed=1)
    session.do("initiative party 3 orcs 3")
    session.do("attack Hero Orc 1 vs 5 parry break 1 1")
    for start in (fight, session.fight):
        kernel = prepare(start, opening(start, 0, 0))
        assert kernel.play(1, range(6)) == ReadableEngine(start).play(1, range(6))
