"""The rows and cells of a sheet's XML.

openpyxl keeps all the text of a workbook in memory, and does not tell where a cell was.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from openpyxl.utils import column_index_from_string

LAST_COLUMN = 16_384
PREFIX = r"(?:\w+:)?"
_OPENING = rf"<{PREFIX}(?:row|si)\b"
# A row, a shared string, or a run of other tags that is long enough for every column's width.
TOKEN = re.compile(
    rf"{_OPENING}[^>]*?(?:/>|>.*?</{PREFIX}(?:row|si)\s*>)\s*|(?:(?!{_OPENING}).[^<]*){{1,50000}}",
    re.DOTALL,
)
_PREFIXED = re.compile(r"(</?)\w+:")
_ROW = re.compile(rf"""<({PREFIX})row\b(?:[^>]*?\sr=["']([^"']+))?""")
# Its groups are the letters of the column, and the value or formula.
_CELL = re.compile(
    rf"""<{PREFIX}c\b(?:[^>]*?\sr=["']([A-Za-z]+))?[^>]*+>(?:(?<=/>)|(.*?)</{PREFIX}c\s*>)""",
    re.DOTALL,
)


class SheetRow(NamedTuple):
    # From 1, or 0 for what lies around the rows.
    number: int
    xml: str
    # Of its tags: "" or such as "x:".
    prefix: str
    # By column, from 1.
    cells: dict[int, re.Match[str]]

    @property
    def used(self) -> list[int]:
        """The columns that have more than a format."""
        return [column for column, cell in self.cells.items() if cell[2]]

    def place_of(self, column: int) -> int:
        """Where in the XML a cell of this column belongs."""
        later = (cell.start() for other, cell in self.cells.items() if other >= column)
        return next(later, self.xml.rindex("<"))


def rows_in(tokens: Iterable[str]) -> Iterator[SheetRow]:
    number = 0
    for xml in tokens:
        if not (opening := _ROW.match(xml)):
            yield SheetRow(0, xml, "", {})
            continue
        number, cells, last = int(opening[2] or number + 1), {}, 0
        for cell in _CELL.finditer(xml):
            column = column_index_from_string(cell[1]) if cell[1] else last + 1
            if not last < column <= LAST_COLUMN:
                raise ValueError(f"the cells of row {number} are out of order")
            cells[column], last = cell, column
        yield SheetRow(number, xml, opening[1], cells)


def parsed(xml: str) -> Element:
    """A cell or a shared string, without namespaces: its prefix is declared outside it."""
    element = fromstring(_PREFIXED.sub(lambda tag: tag[1], xml))
    for inner in element.iter():
        inner.tag = inner.tag.rpartition("}")[2]
    return element
