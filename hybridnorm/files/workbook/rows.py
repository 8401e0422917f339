"""The rows of a worksheet, streamed, with the place of each cell in the sheet's XML.

openpyxl keeps all the text of a workbook in memory, and does not tell where a cell was.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl.utils import column_index_from_string

from hybridnorm.errors import UserError
from hybridnorm.io.streams import LONGEST_ROW

LAST_COLUMN = 16_384


@dataclass(slots=True)
class Cell:
    column: int  # from 1
    start: int  # in bytes
    kind: str = ""  # "s" if `value` is the number of a shared string
    style: int = 0
    value: str = ""
    used: bool = False  # has a value or a formula, not only a format


@dataclass(slots=True)
class SheetRow:
    number: int
    prefix: str  # of its XML tags: "" or such as "x:"
    start: int = 0  # in bytes
    cells: list[Cell] = field(default_factory=list)
    end: int = 0  # where its closing tag starts


def read_rows(book: ZipFile, part: str) -> Iterator[SheetRow]:
    """The rows of a sheet; or the table of shared strings, as rows of one cell."""
    reader, unfinished = _Reader(), 0
    with book.open(part) as stream:
        while block := stream.read(65_536):
            reader.parser.Parse(block)
            unfinished = 0 if reader.rows else unfinished + len(block)
            if unfinished > LONGEST_ROW:
                raise UserError(f"a row of the workbook is over {LONGEST_ROW:,} bytes long")
            yield from reader.rows
            reader.rows.clear()
    reader.parser.Parse(b"", True)
    yield from reader.rows


def new_parser() -> expat.XMLParserType:
    def refuse(*_: object) -> None:
        raise ValueError("it defines XML entities")  # which could unfold past every limit

    parser = expat.ParserCreate("utf-8")
    parser.StartDoctypeDeclHandler = refuse
    return parser


class _Reader:
    def __init__(self) -> None:
        self.rows: list[SheetRow] = []
        self.row = SheetRow(0, "")
        self.cell: Cell | None = None
        self.in_text = False
        self.parser = new_parser()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = self.text

    def start(self, name: str, attributes: dict[str, str]) -> None:
        prefix, colon, tag = name.rpartition(":")
        if tag in ("row", "si"):
            number = int(attributes.get("r") or self.row.number + 1)
            self.row = SheetRow(number, prefix + colon, self.parser.CurrentByteIndex)
        if tag in ("c", "si"):
            cells, letters = self.row.cells, attributes.get("r", "").rstrip("0123456789")
            following = cells[-1].column + 1 if cells else 1
            column = column_index_from_string(letters) if letters else following
            if not following <= column <= LAST_COLUMN:
                raise ValueError(f"the cells of row {self.row.number} are out of order")
            kind, style = attributes.get("t") or "n", int(attributes.get("s") or 0)
            self.cell = Cell(column, self.parser.CurrentByteIndex, kind, style)
            cells.append(self.cell)
        elif tag == "rPh":  # a guide to pronunciation, after the text
            self.cell = None
        elif self.cell:
            if tag == "is":  # an inline string, which a <v> may repeat before it or after
                self.cell.kind, self.cell.value = "inlineStr", ""
            self.cell.used, self.in_text = True, tag in ("v", "t")

    def text(self, text: str) -> None:
        if self.cell and self.in_text:
            self.cell.value += text

    def end(self, name: str) -> None:
        tag, self.in_text = name.rpartition(":")[2], False
        if tag in ("row", "si", "is"):
            self.cell = None
        if tag in ("row", "si"):
            self.row.end = self.parser.CurrentByteIndex
            self.rows.append(self.row)
