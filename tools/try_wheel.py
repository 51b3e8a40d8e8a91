"""Install the package far from this checkout, and use it there in both editions and languages.

It tries the wheel and then the last commit by its git URL, or only the source that it is given.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")
SOUBOJ = Path("env", "Scripts" if os.name == "nt" else "bin", "souboj")
FIGHTS = {"cs": "classic_extended_abilities.toml", "en": "plus_abilities.toml"}
WORDS = {"cs": ("1. kolo", "Knihovna", "Tábor:"), "en": ("Round 1", "Library", "Camp:")}
PATIENCE_SECONDS = 300


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def sources():
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", ".", ROOT)
    yield next(Path().glob("*.whl"))
    if (ROOT / ".git").exists():
        yield f"git+{ROOT.as_uri()}"
    else:
        print("This folder is no git clone, so its URL is not tried.")


def install(source):
    """The dependencies stay from one source to the next."""
    run(*PIP, "--python", "env", "install", "--constraint", ROOT / "requirements.txt", source)


def check_nothing_is_left_out():
    source, installed = ROOT / "src" / "souboj", next(Path("env").rglob("site-packages")) / "souboj"
    files = (path for path in source.rglob("*.*") if "__pycache__" not in path.parts)
    missing = [path for path in files if not (installed / path.relative_to(source)).exists()]
    assert not missing, missing


def check_fight(file, lang):
    told = run(SOUBOJ, "fight", file, "--seed", "1", "--lang", lang)
    assert WORDS[lang][0] in told
    assert "regeneration" in told, "no ability has acted"


def check_forecast(file, *, compiled):
    forecast = json.loads(run(SOUBOJ, "simulate", file, "-n", "50", "--seed", "1", "--json"))
    assert (forecast["fights"], forecast["compiled"]) == (50, compiled), forecast


@contextmanager
def table(file, lang):
    """Yields the way to ask it, as the game master or from a player's seat."""
    command = [SOUBOJ, "table", file, "--port", "0", "--no-browser", "--json", "--lang", lang]
    # The table would begin to compile at once.
    places = {**os.environ, "NUMBA_DISABLE_JIT": "1", "SOUBOJ_DATA": tempfile.mkdtemp(dir=".")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=places) as server:
        try:
            told = json.loads(server.stdout.readline())

            def ask(path, form=None, seat=None):
                token = f"{told['player_token']}.{seat}" if seat else told["gm_token"]
                request = Request(
                    told["api"].partition("/api/")[0] + path,
                    None if form is None else urlencode(form).encode(),
                    {"authorization": f"Bearer {token}"},
                )
                deadline = time.monotonic() + PATIENCE_SECONDS
                while time.monotonic() < deadline:
                    with build_opener(ProxyHandler({})).open(request) as answer:
                        if answer.status != HTTPStatus.ACCEPTED:  # a forecast is on its way
                            return answer.read().decode()
                raise TimeoutError(path)

            yield ask
        finally:
            server.terminate()


def check_table(file, lang):
    _, library, camp = WORDS[lang]
    with table(file, lang) as ask:
        ask("/welcome", {"edition": "plus" if "plus" in file else "classic"})
        name = next(iter(json.loads(ask("/api/fights/1"))["fighters"]))
        ask("/play/claims", {"name": name}, seat="one")
        pages = [
            (ask("/library"), library),
            (ask("/camp"), camp),
            (ask("/fights/1"), name),
            (ask("/play", seat="one"), name),
            (ask("/fights/1/forecast", {}), "chance-details"),
        ]
        assert [word for page, word in pages if word not in page] == []
        files = {file for page, _ in pages for file in re.findall(r'"(/static/[^"]+)"', page)}
        assert files
        assert all(map(ask, files))


def main(*given):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        for name in ("PYTHONPATH", "NUMBA_DISABLE_JIT"):
            os.environ.pop(name, None)
        os.environ |= {"SOUBOJ_DATA": folder, "NUMBA_CACHE_DIR": folder, "PYTHONUTF8": "1"}
        run(sys.executable, "-m", "venv", "--without-pip", "env")
        for source in given or sources():
            install(source)
            check_nothing_is_left_out()
            for lang, file in FIGHTS.items():
                shutil.copy(ROOT / "tests" / "encounters" / file, folder)
                check_fight(file, lang)
                check_table(file, lang)
            check_forecast(FIGHTS["cs"], compiled=True)
            run(*PIP, "--python", "env", "uninstall", "--yes", "souboj")
            print(f"The package works from {source}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
