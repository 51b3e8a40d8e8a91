"""Text files as people really save them."""

import os
from contextlib import suppress
from pathlib import Path

from souboj.errors import InputError, LimitError
from souboj.limits import FILE_BYTES
from souboj.messages import msg

_SUFFIXES = (".toml", ".json", ".txt", ".csv", ".tsv", ".xlsx", ".ods")
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1250", "iso-8859-2")


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    """The file's bytes, up to one past the limit: enough to tell that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(FILE_BYTES + 1)
    except FileNotFoundError:
        siblings = (p.name for p in path.parent.glob("*") if p.suffix in _SUFFIXES)
        raise InputError(
            msg("There is no such file."), got=path.name, choices=sorted(siblings)
        ) from None
    except (OSError, ValueError):
        cause = (
            msg("This is a folder, not a file.")
            if path.is_dir()
            else msg("The file cannot be read.")
        )
        raise InputError(cause) from None


def write_new(path: Path, content: bytes) -> None:
    """The file appears whole or not at all, and never in place of another."""
    draft = path.parent / f".{path.name}.{os.getpid()}.tmp"
    try:
        if path.exists():
            raise InputError(msg("This file exists already. Choose another name."))
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(path)
    except (OSError, ValueError):
        raise InputError(msg("The file cannot be written. Does its folder exist?")) from None
    finally:
        with suppress(OSError, ValueError):
            draft.unlink()


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise LimitError(msg("A file may have at most {n} MB.", n=FILE_BYTES // 2**20))


def decode(data: bytes) -> str:
    import chardet  # noqa: PLC0415 - the table starts without it

    check_size(len(data))
    found = chardet.detect(
        data, max_bytes=FILE_BYTES, include_encodings=_ENCODINGS, no_match_encoding="cp1250"
    )
    if found["encoding"] is None:
        raise InputError(msg("This is not a text file. Save it as plain text in UTF-8."))
    return data.decode(found["encoding"], errors="replace")
