import os
import threading
from contextlib import closing
from functools import partial

import pytest

import souboj
from souboj.forecast import jobs
from souboj.forecast.worker import Forecaster, WorkerError
from tests.helpers import encounter, hero, orc


def pid(_):
    return os.getpid()


def until_stopped(settings):
    while not settings.stop():
        pass


@pytest.fixture
def forecaster():
    with closing(Forecaster()) as made:
        yield made


def test_only_the_latest_question_of_a_topic_is_answered(forecaster):
    endless = forecaster.ask("fight", 1, until_stopped)
    assert forecaster.ask("fight", 1, until_stopped) is endless
    other, latest = forecaster.ask("editor", 1, pid), forecaster.ask("fight", 2, pid)
    assert latest.result(60) == other.result(60) != os.getpid()
    assert endless.cancelled()


def test_a_refusal_comes_back_and_a_dead_process_is_replaced(forecaster):
    one_side = forecaster.ask("a", 1, partial(jobs.forecast, encounter(hero(), orc(side="party"))))
    assert "two sides" in souboj.explain(one_side.exception(60), "en")
    first = forecaster.ask("a", 2, pid).result(60)
    assert isinstance(forecaster.ask("a", 3, end_process).exception(60), WorkerError)
    assert forecaster.ask("a", 3, pid).result(60) != first


def end_process(_):
    os._exit(1)


def test_it_has_a_thread_only_from_the_first_question_until_it_is_closed():
    before = set(threading.enumerate())
    Forecaster().close()
    with closing(Forecaster()) as forecaster:
        assert set(threading.enumerate()) <= before
        for key in range(3):
            forecaster.ask("fight", key, pid).result(60)
        assert len(set(threading.enumerate()) - before) == 1
    assert set(threading.enumerate()) <= before
