"""Tables forked from one warm process, which spares each test a second or two of imports."""

import multiprocessing
import os
import sys

import souboj.cli.table
import souboj.web.app  # noqa: F401 - the warm process loads them once for all
from souboj.cli.main import main
from souboj.editions.registry import EDITIONS
from souboj.language.speaker import LANGUAGES
from souboj.web.rendering import environment

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()


def warm_up():
    for edition in EDITIONS.values():
        _ = edition.rules
    for templates in map(environment, LANGUAGES):
        for name in templates.list_templates():
            templates.get_template(name)


def _run(arguments, variables, output):
    os.environ.clear()
    os.environ.update(variables)
    os.dup2(output.fileno(), 1)
    sys.stdout = os.fdopen(1, "w")
    sys.exit(main(arguments))


class Forked:
    """As much of a `Popen` of `souboj` as the tests need."""

    def __init__(self, arguments):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.web.warm"])
        ours, theirs = context.Pipe(duplex=False)
        with ours, theirs:
            self._process = context.Process(target=_run, args=(arguments, dict(os.environ), theirs))
            self._process.start()
            self.stdout = os.fdopen(os.dup(ours.fileno()), "rb")
        self.pid = self._process.pid

    def send_signal(self, number):
        os.kill(self.pid, number)

    def kill(self):
        self._process.kill()

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self._process.exitcode
