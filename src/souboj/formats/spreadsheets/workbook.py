"""xlsx and ods. Calamine reads them, once they are known to fit in memory."""

import zipfile
import zlib
from io import BytesIO
from xml.parsers.expat import ExpatError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from souboj.errors import InputError
from souboj.formats.spreadsheets.extent import Extent, check_elements, check_unpacked
from souboj.formats.spreadsheets.grid import Grid
from souboj.formats.spreadsheets.merged import Merge
from souboj.messages import Message, msg
from souboj.text import excerpt

_MAIN_PARTS = ("xl/workbook.xml", "content.xml")
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    ExpatError,
    EOFError,
    ValueError,
    RuntimeError,
    LookupError,
    OSError,
)


def read_workbook(data: bytes) -> tuple[list[Grid], list[Message]]:
    """The visible sheets, and warnings."""
    extent = Extent()
    try:
        book = CalamineWorkbook.from_filelike(_repacked(data, extent))
        shown = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        grids = [_grid(book.get_sheet_by_name(name), extent, len(shown) > 1) for name in shown]
    except BaseException as error:
        # A panic of the Rust library is no Exception, and its class cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise unreadable_workbook() from None
        raise
    unsolved = msg(
        "These formulas have no result, and count as empty: {cells}.",
        cells=tuple(map(excerpt, extent.unsolved[:20])),
    )
    return grids, [unsolved] if extent.unsolved else []


def unreadable_workbook() -> InputError:
    return InputError(
        msg(
            "This is no spreadsheet that can be read. Save it as xlsx, ods or CSV, without a "
            "password."
        )
    )


def _grid(sheet: CalamineSheet, extent: Extent, is_one_of_several: bool) -> Grid:
    rows = [[*map(_text, row)] for row in sheet.to_python(skip_empty_area=False)]
    merges = extent.merges.get(sheet.name) or [
        Merge(range(top + 1, bottom + 2), range(left + 1, right + 2))
        for (top, left), (bottom, right) in sheet.merged_cell_ranges or ()
    ]
    return Grid(rows, excerpt(sheet.name) if is_one_of_several else "", merges)


def _repacked(data: bytes, extent: Extent) -> BytesIO:
    """A new archive of only the parts that were measured, since one can lie about its sizes."""
    parts, repacked = _parts(data), BytesIO()
    check_elements(parts.values())
    with zipfile.ZipFile(repacked, "w") as copy:
        for name in sorted(parts, key=lambda name: "sharedstrings" not in name.lower()):
            if parts[name] and name != "mimetype":
                extent.measure(parts[name])
            copy.writestr(name, parts[name])
    repacked.seek(0)
    return repacked


def _parts(data: bytes) -> dict[str, bytes]:
    contents = {}
    with zipfile.ZipFile(BytesIO(data)) as archive:
        parts = {part.filename: part for part in archive.infolist()}
        if parts.keys().isdisjoint(_MAIN_PARTS):
            raise unreadable_workbook()
        check_unpacked(sum(part.file_size for part in parts.values()))
        for name, part in parts.items():
            if name == "mimetype" or name.endswith((".xml", ".rels")):
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise unreadable_workbook()
                with archive.open(part) as file:
                    contents[name] = file.read(part.file_size)
    return contents


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.12g}"
    return str(cell).strip()
