"""Text files as people really save them."""

import codecs
from pathlib import Path

from souboj.errors import InputError, LimitError
from souboj.limits import FILE_BYTES
from souboj.messages import msg

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = ("cp1250", "iso-8859-2")
_CZECH = frozenset("áčďéěíňóřšťúůýžÁČĎÉĚÍŇÓŘŠŤÚŮÝŽ„“–")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(FILE_BYTES + 1))
    except FileNotFoundError:
        siblings = (p.name for p in path.parent.glob("*") if p.suffix in (".toml", ".json"))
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


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise LimitError(msg("A file may have at most {n} MB.", n=FILE_BYTES // 2**20))


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 by its mark, or else whichever old Czech encoding gives more Czech letters."""
    check_size(len(data))
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        readings = (data.decode(name, errors="replace") for name in _LEGACY)
        text = max(readings, key=lambda reading: sum(map(reading.count, _CZECH)))
    if "\0" in text:
        raise InputError(msg("This is not a text file. Save it as plain text in UTF-8."))
    return text
