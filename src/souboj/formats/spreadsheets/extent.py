"""How much a workbook would take once read.

A few bytes of XML can place a cell in the millionth row, or repeat a long text a million times.
Calamine would fill all of that in, and running out of memory there ends the process.
"""

import re
from collections.abc import Iterable
from xml.parsers import expat

from souboj.errors import LimitError
from souboj.formats.spreadsheets.grid import check_cells, column_letters
from souboj.formats.spreadsheets.merged import Merge
from souboj.limits import CELL_CHARACTERS, ELEMENTS_IN_WORKBOOK, NESTING_IN_WORKBOOK, UNPACKED_BYTES
from souboj.messages import msg

_ADDRESS = re.compile(r"([A-Za-z]{1,7})([0-9]{1,10})")
_ROWS = ("row", "table-row")
_CELLS = ("c", "table-cell", "covered-table-cell")


def check_unpacked(size: int) -> None:
    if size > UNPACKED_BYTES:
        raise LimitError(
            msg("A spreadsheet may unpack to at most {n} MB.", n=UNPACKED_BYTES // 2**20)
        )


def check_elements(parts: Iterable[bytes]) -> None:
    if sum(xml.count(b"<") - xml.count(b"</") for xml in parts) > ELEMENTS_IN_WORKBOOK:
        raise LimitError(msg("A file may have at most {n} values.", n=ELEMENTS_IN_WORKBOOK))


class Extent:
    """Follows the elements of both formats. The shared strings must be measured first."""

    def __init__(self) -> None:
        self.unsolved: list[str] = []
        """The addresses of formulas that failed or were never computed."""
        self.merges: dict[str, list[Merge]] = {}
        """The merged cells of an ods file, by sheet. Calamine does not report them for ods."""
        self._sheet = ""
        self._shared: list[int] = []
        self._characters = self._cells_before = 0
        self._height = self._width = self._row = self._column = 0
        self._rows = 1
        self._cell: dict[str, str] = {}
        self._children: set[str] = set()
        self._text: list[str] = []
        self._spaces = self._depth = self._merges = 0

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text.append
        parser.EntityDeclHandler = _refuse_entity
        parser.Parse(xml, True)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > NESTING_IN_WORKBOOK:
            raise LimitError(
                msg("Lists and tables may nest at most {n} deep.", n=NESTING_IN_WORKBOOK)
            )
        name = name.rpartition(":")[2]
        given = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        if name in ("sheetData", "table"):
            self._cells_before += self._height * self._width
            self._height = self._width = self._row = 0
            self._sheet = given.get("name", "")
        elif name in _ROWS:
            self._rows = _count(given.get("number-rows-repeated"))
            self._row, self._column = int(given.get("r", self._row + self._rows)), 0
        elif name in (*_CELLS, "si"):
            self._cell, self._children, self._spaces = given, set(), 0
            self._text.clear()
        elif name == "mergeCell":
            self._merges += 1
            check_cells(self._merges)
        else:
            self._children.add(name)
            if name == "v":  # after the text of a formula
                self._text.clear()
            self._spaces += _count(given.get("c")) if name == "s" else 0
            check_unpacked(self._spaces)

    def _end(self, name: str) -> None:
        self._depth -= 1
        name = name.rpartition(":")[2]
        if name == "si":
            self._shared.append(sum(map(len, self._text)))
        elif name in _CELLS:
            self._end_cell("".join(self._text))
        else:
            return
        self._text.clear()

    def _end_cell(self, text: str) -> None:
        cell, row = self._cell, self._row
        columns = _count(cell.get("number-columns-repeated"))
        self._column += columns
        if address := _ADDRESS.fullmatch(cell.get("r", "")):
            digits = (ord(letter) - ord("A") + 1 for letter in reversed(address[1].upper()))
            row, self._column = int(address[2]), sum(d * 26**n for n, d in enumerate(digits))
        elif "r" in cell:
            raise ValueError(cell["r"])
        if not (self._children or any("value" in key or key == "formula" for key in cell)):
            return
        down, across = (_count(cell.get(f"number-{way}-spanned")) for way in ("rows", "columns"))
        if down * across > 1:
            merge = Merge(range(row, row + down), range(self._column, self._column + across))
            self.merges.setdefault(self._sheet, []).append(merge)
        is_uncomputed = "f" in self._children and cell.get("t") != "str" and not text
        if is_uncomputed or cell.get("t") == "e" or cell.get("value-type") == "error":
            self.unsolved.append(f"{column_letters(self._column)}{row}")
        length = self._shared[int(text)] if cell.get("t") == "s" and text.strip() else len(text)
        if max(length + self._spaces, len(cell.get("string-value", ""))) > CELL_CHARACTERS:
            raise LimitError(msg("A cell may have at most {n} characters.", n=CELL_CHARACTERS))
        length += self._spaces + (sum(map(len, cell.values())) if columns * self._rows > 1 else 0)
        self._characters += length * columns * self._rows
        self._height, self._width = max(self._height, row), max(self._width, self._column)
        check_cells(self._cells_before + self._height * self._width)
        check_unpacked(self._characters)


def _count(text: str | None) -> int:
    return max(1, int(text or 1))


def _refuse_entity(name: str, *_: object) -> None:
    raise ValueError(name)
