"""Run Souboj from this folder with nothing but Python.

    python run.py table      or any other souboj command
    python run.py test       the tests, on all cores; with --slow, the slow ones too
    python run.py check      lint, format, types and layers
    python run.py wheel      try the package outside this folder, from a wheel and from git
    python run.py lowest     try the lowest versions that pyproject.toml allows
    python run.py catalog    bring the Czech catalog up to date

The first run installs what it needs into `.venv` here, and nowhere else. Later runs are offline.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))
PINS = str(ROOT / "requirements.txt")
OLDEST_PYTHON = (3, 11)
TASKS = {
    # A module's tests stay on one core, since they share a browser.
    "test": [[PYTHON, "-m", "pytest", "--numprocesses=auto", "--dist=loadfile"]],
    "wheel": [[PYTHON, "tools/try_wheel.py"]],
    "lowest": [[PYTHON, "tools/try_lowest.py"]],
    "catalog": [[PYTHON, "tools/catalog.py"]],
    "check": [
        [PYTHON, "-m", "ruff", "check", "."],
        [PYTHON, "-m", "ruff", "format", "--check", "."],
        [PYTHON, "-m", "mypy"],
        [str(PROGRAMS / "lint-imports"), "--no-cache"],
    ],
}


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Souboj potřebuje Python 3.11 nebo novější. / Souboj needs Python 3.11 or newer.")
    task = TASKS.get(arguments[0]) if arguments else None
    set_up(for_development=task is not None)
    if task is None:
        return hand_over([PYTHON, "-m", "souboj", *arguments])
    return max(subprocess.call(step + arguments[1:], cwd=ROOT) for step in task)


def hand_over(command):
    if os.name != "nt":
        os.execv(command[0], command)
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


def set_up(for_development):
    """Install again only if the pins have changed or the folder has moved."""
    recipe = Path(PINS).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()[:16]
    ready, ready_for_development = VENV / f"ready-{digest}", VENV / f"development-{digest}"
    if (ready_for_development if for_development else ready).exists() and shutil.which(PYTHON):
        return
    print("Připravuji Souboj, stačí to jednou… / Setting Souboj up, just once…", file=sys.stderr)
    pip = installer(fresh=not (ready.exists() and shutil.which(PYTHON)))
    wanted = ["--requirement", PINS] if for_development else ["--constraint", PINS, *dependencies()]
    if quietly([*pip, "install", "--disable-pip-version-check", *wanted]):
        sys.exit(
            "Instalace se nezdařila. Napoprvé je potřeba internet. / "
            "The set-up failed. The first run needs the internet."
        )
    link_source()
    quietly([PYTHON, "-m", "compileall", "-q", str(ROOT / "src")])
    ready.touch()
    if for_development:
        ready_for_development.touch()


def dependencies():
    import tomllib  # noqa: PLC0415 - an older Python must get as far as being told that it is old

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return project["dependencies"]


def link_source():
    """By a relative path, since Python on Windows may misread a name such as Jiří in this file."""
    packages = next(VENV.glob("Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"))
    (packages / "souboj.pth").write_text(os.path.relpath(ROOT / "src", packages), encoding="ascii")


def installer(fresh):
    """The pip that installs into the environment; with `fresh`, the environment is made anew."""
    create = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    # Debian and Ubuntu ship a Python that cannot put pip into a new environment.
    if fresh and quietly(create, tell=False):
        quietly([*create, "--without-pip"])
    for pip in ([PYTHON, "-m", "pip"], [sys.executable, "-m", "pip", "--python", PYTHON]):
        if not quietly([*pip, "--version"], tell=False):
            return pip
    sys.exit(
        "Tomuto Pythonu chybí pip; doinstalujte balíček python3-venv. / "
        "This Python has no pip; install the package python3-venv."
    )


def quietly(command, tell=True):
    """The exit status. Output is shown only on failure."""
    # On Windows, pip cannot print a Czech folder's name into a pipe unless it writes UTF-8.
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(command, capture_output=True, env=environment, check=False)
    if done.returncode and tell:
        sys.stderr.buffer.write(done.stdout + done.stderr)
    return done.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
