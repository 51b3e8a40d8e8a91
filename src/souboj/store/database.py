"""The SQLite file: opening it with care, committing to disk, and saying what went wrong."""

import copy
import json
import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from errno import ENOSPC
from pathlib import Path, PurePath
from typing import Any, Self
from urllib.parse import quote

from platformdirs import user_data_path

from souboj.errors import StoreError, located
from souboj.messages import Message, msg
from souboj.store.soundness import is_sound_setting, parsed

FORMAT_VERSION = 2
"""Format 1 has the same tables."""
FILE_NAME = "souboj.sqlite3"
STAMP = "%Y-%m-%d-%H%M%S"
_APPLICATION_ID = int.from_bytes(b"Sboj")
# In WAL mode only FULL puts each commit on the disk before it returns, and on macOS only fullfsync
# gets it past the drive's own cache.
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON")
_TABLES = (
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE library (
        id TEXT PRIMARY KEY, edition TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL)""",
    """CREATE TABLE fights (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, edition TEXT NOT NULL,
        source TEXT NOT NULL, party TEXT NOT NULL, seed TEXT NOT NULL, played REAL NOT NULL,
        round INTEGER NOT NULL, decided INTEGER NOT NULL, start TEXT NOT NULL)""",
    """CREATE TABLE records (
        fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, version INTEGER NOT NULL,
        data TEXT NOT NULL, PRIMARY KEY (fight, version))""",
)
# Only for speed, so they need no new format: a release that does not know them is not disturbed.
_AIDS = (
    "CREATE INDEX IF NOT EXISTS library_kinds ON library (edition, kind)",
    """CREATE TABLE IF NOT EXISTS snapshots (
        fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, step INTEGER NOT NULL,
        version INTEGER NOT NULL, release TEXT NOT NULL, data BLOB NOT NULL,
        PRIMARY KEY (fight, step))""",
)
_COMPANIONS = ("-wal", "-shm", "-journal")
_WRITE_VERSION = slice(18, 19)
"""The byte of SQLite's header that is 2 in a file which has a `-wal`."""


def data_folder(given: str | None = None) -> Path:
    given = given or os.environ.get("SOUBOJ_DATA")
    return Path(given) if given else user_data_path("souboj", appauthor=False)


def copies_in(folder: Path) -> Path:
    return folder / "copies"


def read_only_address(path: PurePath) -> str:
    """A read-only SQLite URI. SQLite accepts no host, so a Windows share's goes into the path."""
    rooted = path.as_posix() if path.as_posix().startswith("/") else f"/{path.as_posix()}"
    return f"file://{quote(os.fsencode(rooted), safe='/:')}?mode=ro"


def damaged() -> Message:
    return msg(
        "The saved data is damaged, and was left as it is. Close Souboj and start it again, "
        "and it will offer a way on."
    )


def too_new() -> Message:
    return msg("A newer Souboj saved this data. Update Souboj to open it; nothing was changed.")


class Database:
    """Used from one thread at a time. Other processes may use the same file."""

    def __init__(self, folder: Path, migrate: Callable[["Database"], None] | None = None) -> None:
        """`migrate` converts an older format, in the transaction that sets the new version."""
        self.path = folder / FILE_NAME
        self.notices: dict[str, Message] = {}
        """What has befallen the data, until the game master has read it."""
        with explained(self.path):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._inspect()
            if not self.path.exists():
                self.path.touch(mode=0o600)  # it holds the tokens
        self._connect()
        try:
            self._bring_up_to_date(migrate)
        except BaseException:
            self.close()
            raise

    def _bring_up_to_date(self, migrate: Callable[["Database"], None] | None) -> None:
        if 0 < self._version() < FORMAT_VERSION:
            self._require_sole_use()
        with self.transaction():
            if (version := self._version()) == 0:
                for statement in (*_TABLES, f"PRAGMA application_id = {_APPLICATION_ID}"):
                    self.run(statement)
            elif version < FORMAT_VERSION:
                if migrate is None:
                    raise ValueError("Data of an earlier format is opened with `open_data`.")
                migrate(self)
            if version < FORMAT_VERSION:  # an older release must not read what is written from now
                self.run(f"PRAGMA user_version = {FORMAT_VERSION}")
            for statement in _AIDS:
                self.run(statement)

    def _version(self) -> int:
        return int(self.run("PRAGMA user_version")[0][0])

    def _require_sole_use(self) -> None:
        """Refuse a file that is open elsewhere: an older release would go on writing its format."""
        self.run("PRAGMA locking_mode = EXCLUSIVE")
        with explained(self.path):
            try:
                self._connection.executescript("BEGIN IMMEDIATE; COMMIT")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                cause = msg(
                    "An older Souboj is still using the saved data. Close it, and start again."
                )
                raise StoreError(cause) from error
        self.run("PRAGMA locking_mode = NORMAL")
        self._version()  # the lock goes with the next reading

    def _connect(self) -> None:
        with explained(self.path):
            self._connection = sqlite3.connect(
                self.path, isolation_level=None, check_same_thread=False
            )
        self._connection.text_factory = _text
        for pragma in _PRAGMAS:
            self.run(f"PRAGMA {pragma}")

    @contextmanager
    def still(self) -> Iterator[Self]:
        """A reader of the data as it is at one moment, for use in another thread."""
        reader = copy.copy(self)
        reader.notices = {}
        reader._connect()
        with closing(reader):
            reader.run("BEGIN")
            yield reader

    @property
    def changes(self) -> int:
        return self._connection.total_changes

    def settle(self) -> None:
        """Move all that is in `-wal` into the main file, unless that would mean waiting."""
        if _size(self.path, "-wal"):
            with (
                suppress(sqlite3.Error),  # it is safe where it is
                closing(sqlite3.connect(self.path, timeout=0)) as connection,
            ):
                connection.execute("PRAGMA fullfsync = ON")
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def settle_each_commit(self) -> None:
        """Move each commit into the main file at once. The prompt has no timer to do it later."""
        self.run("PRAGMA wal_autocheckpoint = 1")

    def close(self) -> None:
        self._connection.close()

    def run(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        with explained(self.path):
            return self._connection.execute(statement, values).fetchall()

    def run_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with explained(self.path):
            self._connection.executemany(statement, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. One inside another is part of the outer one."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            if self._connection.in_transaction:
                self.run("ROLLBACK")

    def setting(self, key: str, default: Any = None) -> Any:
        """A setting's value. A damaged one counts as not set, and leaves a notice."""
        for (text,) in self.run("SELECT value FROM settings WHERE key = ?", [key]):
            if is_sound_setting(key, value := parsed(text)):
                return value
            self.notices[key] = _lost_setting(key)
        return default

    def damaged_settings(self) -> list[str]:
        rows = self.run("SELECT key, value FROM settings WHERE typeof(key) = 'text'")
        return [key for key, text in rows if not is_sound_setting(str(key), parsed(text))]

    def set(self, key: str, value: object) -> None:
        self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", [key, json.dumps(value)])

    def unset(self, key: str) -> None:
        self.run("DELETE FROM settings WHERE key = ?", [key])

    def _inspect(self) -> None:
        """Read only, so that a file which we refuse stays as it was."""
        path, has_log = self.path, _size(self.path, "-wal") > 0
        if not path.exists():
            is_usable, fits = True, not has_log
        elif not _size(path):
            # SQLite would take it for a new one, and delete the log.
            is_usable, fits = not (has_log or any(copies_in(path.parent).glob("*.sqlite3"))), True
        elif _fits_its_companions(path):
            return
        else:
            # A copy was put beside another file's log, or the very first start was cut short.
            is_usable, fits = _passes(path, "&immutable=1", may_be_new=not has_log), False
        if not is_usable:
            raise StoreError(damaged())
        if not fits:
            kept = set_aside(path, with_main_file=False)
            if has_log:
                self.notices["log"] = msg(
                    "The file of the last changes does not fit the saved data, so they are left "
                    "out. It is kept in {folder}.",
                    folder=str(kept),
                )


def is_whole(path: Path) -> bool:
    """Whether a database file that is not in use is sound without its `-wal`."""
    with suppress(StoreError, sqlite3.Error):
        return _passes(path, "&immutable=1", may_be_new=False)
    return False


def set_aside(path: Path, *, with_main_file: bool) -> Path:
    """Move the database's files into a new folder beside it, and return that folder."""
    kept = Path(tempfile.mkdtemp(prefix=f"damaged-{datetime.now():{STAMP}}-", dir=path.parent))
    for suffix in ("", *_COMPANIONS) if with_main_file else _COMPANIONS:
        with suppress(FileNotFoundError):
            path.with_name(path.name + suffix).rename(kept / (path.name + suffix))
    return kept


def _fits_its_companions(path: Path) -> bool:
    if not _size(path, "-wal"):
        return _passes(path, "", may_be_new=True)
    with path.open("rb") as file:
        has_own_log = file.read(100)[_WRITE_VERSION] == b"\2"
    return has_own_log and _passes(path, "", may_be_new=True, check="integrity_check")


def _passes(path: Path, options: str, *, may_be_new: bool, check: str = "quick_check") -> bool:
    address = read_only_address(path.resolve()) + options
    try:
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as connection:
            connection.text_factory = _text
            connection.execute("BEGIN")  # another process may be creating the tables
            owner, version, verdict = (
                connection.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version", f"{check}(1)")
            )
            tables = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        if code in (sqlite3.SQLITE_READONLY_ROLLBACK, sqlite3.SQLITE_ERROR) or _is_damage(code):
            return False
        raise
    if owner == _APPLICATION_ID and version > FORMAT_VERSION:
        raise StoreError(too_new())
    is_ours = owner == _APPLICATION_ID and version >= 1 and tables >= set(_TABLES)
    return verdict == "ok" and (is_ours or (may_be_new and not tables))


def _size(path: Path, suffix: str = "") -> int:
    try:
        return path.with_name(path.name + suffix).stat().st_size
    except FileNotFoundError:
        return 0


def _text(stored: bytes) -> str | bytes:
    """Decode a cell. Bad UTF-8 stays bytes, so that it fails its row and not the whole query."""
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored


def _lost_setting(key: str) -> Message:
    causes = {
        "rules": msg("The saved rule options are damaged, so the defaults apply. Set them again."),
        "token": msg("The table's key was damaged and is new. Players may need the link again."),
        "claims": msg("The list of who plays whom is damaged. Players choose again."),
        "camp": msg("The camp's log is damaged, so its changes cannot be undone. The states hold."),
    }
    other = msg("The setting “{key}” is damaged, so its default applies.", key=key)
    return causes.get(key.partition(".")[0], other)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, OSError, StoreError) as error:
        with located(str(path)):
            if isinstance(error, StoreError):
                raise
            raise StoreError(_cause(error)) from error


def _is_damage(code: int) -> bool:
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _cause(error: Exception) -> Message:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if _is_damage(code):
        return damaged()
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return msg("Another program holds the saved data, so nothing was changed. Try again.")
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or getattr(error, "errno", 0) == ENOSPC:
        return msg(
            "The disk is full or failing, so nothing was changed. Free some space and try again."
        )
    return msg("Nothing can be saved here. Choose another folder with --data.")
