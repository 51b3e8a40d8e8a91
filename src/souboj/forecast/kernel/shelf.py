"""Compiled kernels on the disk, and the process that puts one there.

A kernel is machine code, so a damaged one could do anything. Its folder is named by the checksum of
its contents, and one that does not match is compiled anew.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from souboj.forecast.kernel.sources import fingerprint

if TYPE_CHECKING:
    from souboj.forecast.kernel.compiler import Kernel

_COMPILER = Path(__file__).with_name("compiler.py")
_LONGEST_WAIT_SECONDS = 120
_QUICKLY = {"NUMBA_OPT": "2", "OPENBLAS_NUM_THREADS": "1"}
"""Level 3 takes longer, for a kernel that is no faster, and numba cannot save one of level 0."""


class Shelf:
    """One compiled kernel, as far as this process has it. Any thread may use it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.loaded: Kernel | None = None
        self._lock = threading.Lock()
        self._compiling: threading.Thread | None = None

    def find(self) -> Path | None:
        """The folder of an undamaged kernel that was compiled from the present code."""
        for folder in _home().glob(f"{_label(self.name)}-*"):
            with suppress(OSError):
                if folder.name.endswith(_checksum(folder)):
                    return folder
        return None

    def order(self, seconds: float | None = 0) -> bool:
        """Start compiling if that is needed. Returns whether it is over within `seconds`."""
        with self._lock:
            if not self._compiling:
                if self.loaded or self.find():
                    return True
                self._compiling = threading.Thread(target=self._compile, daemon=True)
                self._compiling.start()
        self._compiling.join(seconds)
        return not self._compiling.is_alive()

    def load(self) -> "Kernel":
        """Load the kernel. If it could not be saved, compile it for this process alone."""
        self.order(None)
        with self._lock:
            if not self.loaded:
                # Numba takes half a second to import, so only a long simulation pays for it.
                from souboj.forecast.kernel.compiler import build  # noqa: PLC0415

                folder = self.find()
                self.loaded = build(self.name, str(folder) if folder else None)
            return self.loaded

    def _compile(self) -> None:
        """Compile in another process, which has its own settings and can be ended at any time."""
        home, label = _home(), _label(self.name)
        with suppress(OSError, subprocess.CalledProcessError), _alone(home / self.name):
            if self.find():
                return
            for old in home.glob(f"{self.name}-*"):
                shutil.rmtree(old, ignore_errors=True)
            new = Path(tempfile.mkdtemp(prefix=f"{self.name}-new-", dir=home))
            _run_compiler(self.name, new)
            new.rename(home / f"{label}-{_checksum(new)}")


shelf_of = cache(Shelf)


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    """Wait for any other process at this work. SQLite's lock is portable, and dies with it."""
    with ExitStack() as stack:
        with suppress(sqlite3.Error):  # at worst the work is done twice
            lock = sqlite3.connect(path.with_suffix(".lock"), timeout=_LONGEST_WAIT_SECONDS)
            stack.enter_context(closing(lock)).execute("BEGIN EXCLUSIVE")
        yield


def _run_compiler(name: str, folder: Path) -> None:
    settings = {**os.environ, **_QUICKLY, "PYTHONPATH": os.pathsep.join(sys.path)}
    theirs, ours = os.pipe()  # closed by the end of this process, however that comes
    try:
        subprocess.run(
            [sys.executable, "-P", "-m", f"{__package__}.compiler", name, folder],
            stdin=theirs,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=settings,
            check=True,
        )
    finally:
        os.close(theirs)
        os.close(ours)


@cache
def _label(name: str) -> str:
    """The kernel's name, with a digest of everything that would make numba compile it again."""
    numba = find_spec("numba")
    files = (_COMPILER, Path((numba and numba.origin) or _COMPILER))
    made_of = (fingerprint(name), sys.version, [file.stat().st_mtime_ns for file in files])
    return f"{name}-{_digest(repr(made_of).encode())}"


def _checksum(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return _digest(b"".join(file.name.encode() + file.read_bytes() for file in files))


def _digest(data: bytes) -> str:
    """A digest that is short, since Windows allows a path only 260 characters."""
    return sha256(data).hexdigest()[:12]


@cache
def _home() -> Path:
    """The first of numba's usual places that can be written to."""
    own = f"souboj-{_digest(bytes(_COMPILER))}"
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    places = [_COMPILER.with_name("__pycache__"), user_cache_path("numba", appauthor=False) / own]
    for place in [Path(chosen, own), *places] if chosen else places:
        with suppress(OSError):
            place.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=place).close()
            return place
    return places[0]
