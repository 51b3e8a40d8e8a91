"""Souboj as a user's program meets it. The same code asks a release, and then today's version."""

import inspect
import io
import json
import shlex
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import httpx

import souboj
from souboj.cli.main import main
from souboj.table.saved import source_of


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def source(name):
    """What a file's unfinished fight is found by, here without the file's folder."""
    return source_of(name, souboj.load(name))


def run(line, script=""):
    """The exit status, and each line of JSON; of a command without `--json`, whether it speaks."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8") for _ in range(2))
    typed = io.TextIOWrapper(io.BytesIO(script.encode()), "utf-8")
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", typed):
        try:
            status = main([*shlex.split(line), "--lang", "en"])
        except SystemExit as stop:
            status = stop.code
    out.seek(0)
    printed = list(map(json.loads, out)) if "--json" in line else bool(out.read())
    return {"status": status, "printed": printed}


def library():
    """The parameters of each public function, and the public bases of each error."""
    named = {name: getattr(souboj, name) for name in souboj.__all__}
    named |= {f"Session.{n}": f for n, f in vars(souboj.Session).items() if not n.startswith("_")}
    return {
        name: [base.__name__ for base in value.__mro__ if base.__name__ in named]
        if name.endswith("Error")
        else list(map(_parameter, inspect.signature(value).parameters.values()))
        for name, value in named.items()
    }


def _parameter(parameter):
    return str(parameter.replace(annotation=parameter.empty)), parameter.kind.name


@contextmanager
def table(*flags):
    """Yields the line that `--json` prints."""
    command = [sys.executable, "-m", "souboj", "table", *flags, "--no-browser", "--json"]
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())
        finally:
            server.kill()


def ask(told, who, path, body=None):
    """`who` is `gm`, `nobody` or a player's seat. A `version` of `now` is the present one."""
    tokens = {"gm": told["gm_token"], "nobody": "none"}
    if body and body.get("version") == "now":
        body = {**body, "version": ask(told, who, "open")["body"]["version"]}
    answer = httpx.request(
        "POST" if body else "GET",
        f"{told['api'].rpartition('/')[0]}/{path}?lang=en",
        headers={"authorization": "Bearer " + tokens.get(who, f"{told['player_token']}.{who}")},
        json=body,
        trust_env=False,
        verify=False,  # spares loading certificates for plain HTTP
        timeout=60,
    )
    return {"status": answer.status_code, "body": answer.json()}
