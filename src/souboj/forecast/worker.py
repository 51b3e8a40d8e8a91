"""Forecasts in a process of their own, so that neither compiling nor fighting delays the caller."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, TypeVar

from souboj.errors import SoubojError
from souboj.forecast.run import can_compile, cores
from souboj.forecast.settings import Settings
from souboj.messages import msg

T = TypeVar("T")
Job = Callable[[Settings], T]
"""It is pickled, so it is a function of a module or a `partial` of one."""

_FIGHTS = 10_000
_PATIENCE_SECONDS = 3.0
_TOPICS_KEPT = 8
_POLL_SECONDS = 0.02
_NICENESS = 10


class WorkerError(SoubojError):
    """The process has failed, not the job, so asking again may help."""


class _Request(NamedTuple):
    key: Hashable
    job: Job[Any]
    future: Future[Any]


class Forecaster:
    """Does one job at a time, and of each topic only the latest. The first starts the process.

    Its settings have a fixed seed, so that a forecast changes only when the fight does. A run that
    is slow answers with the fights that it has finished in a few seconds.
    """

    def __init__(self, niceness: int = _NICENESS) -> None:
        self._niceness = niceness
        self._changed = threading.Condition()
        self._latest: dict[Hashable, _Request] = {}
        self._closed = False
        self._child: _Child | None = None
        self._thread = threading.Thread(target=self._dispatch, name="forecaster", daemon=True)

    def ask(self, topic: Hashable, key: Hashable, job: Job[T]) -> Future[T]:
        """Returns at once. The same `key` again gets the same future, and another cancels it."""
        with self._changed:
            if self._thread.ident is None:
                self._thread.start()
            known = self._latest.pop(topic, None)
            if known and known.key != key:
                known.future.cancel()
            is_current = known and known.key == key and not _has_failed(known.future)
            self._latest[topic] = known if known and is_current else _Request(key, job, Future())
            if len(self._latest) > _TOPICS_KEPT:
                self._latest.pop(next(iter(self._latest))).future.cancel()
            self._changed.notify()
            return self._latest[topic].future

    def close(self) -> None:
        """Cancel what is unfinished and end the process."""
        with self._changed:
            self._closed = True
            for request in self._latest.values():
                request.future.cancel()
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join()

    def _dispatch(self) -> None:
        while request := self._next_request():
            try:
                reply = self._hand_over(request)
            except Exception as error:  # whoever waits for the future must hear of it
                self._end_child()
                reply = WorkerError(msg("The forecast failed: {reason}", reason=repr(error)))
            with suppress(InvalidStateError):  # cancelled in the meantime
                if isinstance(reply, SoubojError):
                    request.future.set_exception(reply)
                else:
                    request.future.set_result(reply)
        self._end_child()

    def _next_request(self) -> _Request | None:
        with self._changed:
            while not self._closed:
                if waiting := [r for r in self._latest.values() if not r.future.done()]:
                    return waiting[-1]
                self._changed.wait()
            return None

    def _hand_over(self, request: _Request) -> object:
        if self._child and not self._child.process.is_alive():
            self._end_child()
        self._child = self._child or _spawn(self._niceness)
        pipe, is_told = self._child.pipe, False
        pipe.send(request.job)
        while not pipe.poll(_POLL_SECONDS):
            if self._closed:
                return None
            if request.future.cancelled() and not is_told:
                pipe.send(None)
                is_told = True
        return pipe.recv()

    def _end_child(self) -> None:
        if child := self._child:
            self._child = None
            child.process.kill()
            child.process.join()
            child.pipe.close()


def _has_failed(future: Future[Any]) -> bool:
    return future.done() and (future.cancelled() or isinstance(future.exception(), WorkerError))


class _Child(NamedTuple):
    process: BaseProcess
    pipe: Connection


def _spawn(niceness: int) -> _Child:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(
        target=_serve, args=(theirs, niceness), name="souboj forecast", daemon=True
    )
    with theirs:
        process.start()
    return _Child(process, ours)


def _serve(pipe: Connection, niceness: int) -> None:
    """The child's loop. Any message that arrives during a forecast stops that forecast."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's business
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(EOFError, ConnectionError):
        while True:
            if job := pipe.recv():
                pipe.send(_answer(job, pipe))


def _answer(job: Job[Any], pipe: Connection) -> object:
    settings = Settings(
        usual=_FIGHTS,
        seed=0,
        threads=max(1, cores() - 1),
        stop=pipe.poll,
        # Without a compiler, three times the wait would still be a rough figure.
        patience=_PATIENCE_SECONDS if can_compile() else 1,
        compiles=True,
    )
    try:
        return job(settings)
    except SoubojError as error:
        return error


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
