"""Import, fight, forecast and serve on the lowest versions that pyproject.toml allows."""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TEST_TOOLS = ("httpx", "hypothesis", "odfpy", "openpyxl", "playwright", "pytest", "pytest-xdist")
TESTS = (
    "tests/formats",
    "tests/cli/test_import.py",
    "tests/web/test_api.py",
    "tests/web/test_guard.py",
)


def lowest():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [re.sub(r">=([\d.]+)[^;]*", r"==\1", need, count=1) for need in project["dependencies"]]


def pinned_tools():
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.partition("==")[0] in TEST_TOOLS]


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        python = Path(folder, "env", "Scripts" if os.name == "nt" else "bin", "python")
        places = {"PYTHONPATH": str(ROOT / "src"), "SOUBOJ_DATA": folder, "NUMBA_CACHE_DIR": folder}
        pip = (sys.executable, "-m", "pip", "--disable-pip-version-check", "--python", python)
        for command in (
            (sys.executable, "-m", "venv", "--without-pip", Path(folder, "env")),
            (*pip, "install", "--quiet", *lowest(), *pinned_tools()),
            (python, "-m", "pytest", "--quiet", "--numprocesses=auto", "--dist=loadfile", *TESTS),
            (python, "-m", "souboj", "fight", "examples/ford.toml", "--seed", "1"),
            (python, "-m", "souboj", "simulate", "examples/ford.toml", "--seed", "1"),
        ):
            subprocess.run(command, check=True, cwd=ROOT, env={**os.environ, **places})
    print("The lowest versions work.")


if __name__ == "__main__":
    main()
