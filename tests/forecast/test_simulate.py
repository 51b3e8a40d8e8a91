import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache
from multiprocessing import get_context

import pytest

import souboj
from souboj.forecast import run
from souboj.forecast.histogram import histogram
from souboj.forecast.kernel import engine, shelf
from souboj.forecast.results import Estimate
from souboj.language.figures import percent
from souboj.language.speaker import Speaker
from tests.helpers import PLUS, ROOT, Game, encounter, hero, hound, knight, orc

compiled = pytest.mark.usefixtures("compiled_classic")
FORD = souboj.load(ROOT / "examples" / "ford.toml")


def simulate(fight, n, **options):
    return {**souboj.simulate(fight, n, **{"seed": 3, "lang": "en", **options}), "seconds": None}


@compiled
def test_the_number_of_threads_changes_nothing():
    alone = simulate(FORD, 5_001, threads=1)
    assert simulate(FORD, 5_001, threads=2) == simulate(FORD, 5_001, threads=7) == alone
    with ThreadPoolExecutor(3) as own:
        assert simulate(FORD, 5_001, executor=own) == alone
    assert simulate(FORD, 5_001, seed=4)["fighters"] != alone["fighters"]


def test_an_executor_may_be_of_other_processes():
    fight = encounter(knight(), hound(count=3), top=PLUS)
    with ProcessPoolExecutor(1, get_context("spawn")) as own:
        assert simulate(fight, 20, executor=own) == simulate(fight, 20)


@pytest.fixture
def orders(compiler, monkeypatch, tmp_path):  # noqa: ARG001
    """The times that a new process with nothing on the disk asks a compiler that never ends."""
    asked = []
    monkeypatch.setattr(shelf.Shelf, "order", lambda *_: asked.append(1))
    monkeypatch.setattr(engine, "shelf_of", cache(shelf.Shelf))
    monkeypatch.setattr(run, "_uncompiled_seconds", {})
    monkeypatch.setattr(shelf, "_home", lambda: tmp_path)
    return asked


def test_a_short_run_waits_for_no_compiler(orders):
    result = simulate(FORD, 30)
    assert (result["fights"], result["notes"], orders) == (30, [], [])


def test_a_long_run_can_be_stopped_while_it_waits_for_the_compiler(orders):
    assert simulate(FORD, 10**6, stop=lambda: len(orders) > 2)["fights"] == 0


@compiled
def test_a_run_may_change_to_the_compiled_kernel_half_way(monkeypatch):
    whole, heard, parts = simulate(FORD, 900), [0], []
    monkeypatch.setattr(engine, "shelf_of", cache(shelf.Shelf))
    monkeypatch.setattr(run, "_uncompiled_seconds", {})
    monkeypatch.setattr(run.Run, "_expected_seconds", lambda _: 99 * (heard[-1] > 5))
    for kind in (engine.PlainEngine, engine.CompiledEngine):
        play = kind.play
        monkeypatch.setattr(kind, "play", lambda e, *a, play=play: parts.append(e) or play(e, *a))
    assert simulate(FORD, 900, progress=lambda done, _: heard.append(done)) == whole
    assert (type(parts[0]), type(parts[-1])) == (engine.PlainEngine, engine.CompiledEngine)


@compiled
def test_a_stopped_run_is_a_shorter_one():
    heard = []
    stopped = simulate(
        FORD, 10**9, progress=lambda done, _: heard.append(done), stop=lambda: heard[-1] > 500
    )
    assert (heard[0], heard[-1]) == (0, stopped["fights"])
    assert stopped == simulate(FORD, stopped["fights"])


@compiled
def test_memory_does_not_grow_with_the_fights():
    def peak(n):
        tracemalloc.start()
        simulate(encounter(hero(life=5), orc(life=5)), n, threads=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(300_000) < peak(1_000) + 200_000


def test_the_dying_bleed_on_after_the_last_enemy_unless_someone_helps():
    def deaths(**friend):
        game = Game(hero(), hero(name="Friend", **friend), orc())
        game.do("damage Hero 60", "damage Orc 200")
        return simulate(game.public, 200)

    alone, helped = deaths(), deaths(potions=1)
    assert (alone["party_death"], alone["rounds"], alone["wins"]["party"]) == (1, {"0": 1}, 1)
    assert helped["party_death"] == 0


def test_one_who_is_dead_already_is_no_new_death():
    game = Game(hero(), hero(name="Friend"), orc()).do("damage Hero 200", "damage Orc 200")
    result = simulate(game.public, 10)
    assert (result["party_death"], result["fighters"]["Hero"]["dead"]) == (0, 1)


@pytest.mark.usefixtures("compiler")
def test_without_numba_the_same_fights_are_played_slowly(monkeypatch):
    fight = encounter(hero(life=9), orc(life=9))
    compiled = simulate(fight, 12)
    monkeypatch.setitem(sys.modules, "numba", None)
    slow = simulate(fight, 12)
    assert "Numba is not available" in slow["notes"][0]
    assert {**slow, "compiled": True, "notes": []} == compiled


def test_what_the_kernel_lacks_is_not_ignored():
    result = simulate(Game(hero(life=9), orc(life=9)).do("effect Orc invisible").public, 3)
    assert (result["compiled"], "invisible (Orc)" in result["notes"][0]) == (False, True)


@pytest.mark.parametrize("options", [{"n": 0}, {"n": 10**9 + 1}, {"n": 5, "threads": 0}])
def test_numbers_out_of_bounds_are_refused(options):
    with pytest.raises(souboj.LimitError):
        souboj.simulate(FORD, **options)


def test_the_interval_is_wilsons():
    # Newcombe, Statistics in Medicine 17 (1998), table II.
    assert Estimate.of(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert Estimate.of(0, 20)[1:] == pytest.approx((0, 0.1611), abs=5e-5)


def test_rounding_makes_nothing_certain():
    shown = [percent(share, Speaker("cs"))[:-2] for share in (0, 1e-9, 0.1234, 1 - 1e-9, 1)]
    assert shown == ["0", "<0,1", "12,3", ">99,9", "100"]


def test_a_histogram_loses_nothing_and_marks_its_tails():
    bars = histogram({-90: 0.001, **dict.fromkeys(range(10), 0.0998), 70: 0.001}, most=5)
    assert [bar.label for bar in bars] == ["≤1", "2–3", "4–5", "6–7", "≥8"]
    assert sum(bar.share for bar in bars) == pytest.approx(1)
