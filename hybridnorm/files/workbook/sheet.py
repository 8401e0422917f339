"""A sheet with messages: where its new columns go, and its XML with them spliced in."""

import re
from collections.abc import Iterator
from functools import partial
from typing import IO
from xml.sax.saxutils import escape, quoteattr

from openpyxl.utils import get_column_letter

from hybridnorm.errors import UserError
from hybridnorm.files import columns
from hybridnorm.files.counts import ColumnCounts
from hybridnorm.files.reading import Passage
from hybridnorm.files.workbook import frame
from hybridnorm.files.workbook.book import Book, Sheet
from hybridnorm.files.workbook.rows import LAST_COLUMN, Cell, SheetRow, read_rows

LONGEST_CELL = 32_767  # Excel's own limit
_NOT_XML = re.compile("[\0-\10\13-\37\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_TEXT_KINDS = ("s", "str", "inlineStr")
_BLOCK = 65_536


class MessageSheet:
    def __init__(
        self, book: Book, sheet: Sheet, header: int, chosen: dict[int, ColumnCounts]
    ) -> None:
        """`header` is the number of its row, or 0. `chosen` has the columns by their numbers."""
        self.book, self.sheet, self.header, self.chosen = book, sheet, header, chosen
        self.name, self.size = sheet.name, book.archive.getinfo(sheet.part).file_size
        self.done = 0  # bytes
        self._measure()
        self.table = next(filter(self._is_our_table, book.tables(sheet)), None)
        self.has_filter = any(map(self._holds_header, frame.areas(self.tail, "autoFilter")))
        self.first = self._first_free_column()
        self.last = self.first + len(chosen) - 1
        if self.last > LAST_COLUMN:
            raise UserError(f"the sheet {self.name!r} has no room for another column")

    def _measure(self) -> None:
        """Find the columns in use, and the XML before and after the rows."""
        self.used: set[int] = set()  # from the header down
        self.rightmost, self.head_end = 0, 0
        for row in read_rows(self.book.archive, self.sheet.part):
            self.head_end = self.head_end or row.start
            used = [cell.column for cell in row.cells if cell.used]
            self.rightmost = max([self.rightmost, *used])
            if row.number >= self.header:
                self.used.update(used)
        self.bottom, self.tail_start = row.number, row.end
        with self.book.archive.open(self.sheet.part) as xml:
            self.head = _text(xml, self.head_end)
            xml.seek(self.tail_start)
            self.tail = _text(xml, self.size)
        for merged in frame.areas(self.tail, "mergeCell"):
            if merged.bottom >= self.header:
                self.used.update(range(merged.left, merged.right + 1))

    def _holds_header(self, area: frame.Area) -> bool:
        return any(area.holds(self.header, column) for column in self.chosen)

    def _is_our_table(self, part: str) -> bool:
        return any(map(self._holds_header, frame.areas(self.book.read(part), "table")))

    def _first_free_column(self) -> int:
        if not self.table:
            return max(self.rightmost, *self.used) + 1
        # A Table has no gaps, and what is outside it stays behind when it is sorted.
        first = frame.areas(self.book.read(self.table), "table")[0].right + 1
        if not self.used.isdisjoint(range(first, first + len(self.chosen))):
            raise UserError(
                f"the Table on sheet {self.name!r} has no room to grow: "
                f"insert an empty column at {get_column_letter(first)} for each column of messages"
            )
        return first

    def extended_table(self) -> str:
        names = [_escaped(columns.new_name(column.name)) for column in self.chosen.values()]
        names = [name.replace("\n", "_x000a_") for name in names]
        return frame.extend_table(self.book.read(self.table or ""), names, self.last)

    def passages(self) -> Iterator[Passage]:
        """The whole XML of the sheet. Each passage has a column, which tells its sheet."""
        copy = partial(Passage, column=next(iter(self.chosen.values())))
        head = frame.set_extent(self.head, max(self.last, self.rightmost), self.bottom)
        yield copy(frame.show_columns(head, list(self.chosen), self.first))
        with self.book.archive.open(self.sheet.part) as xml:
            xml.seek(self.head_end)
            for row in read_rows(self.book.archive, self.sheet.part):
                cells = list(self._new_cells(row)) if row.number >= self.header else []
                if not cells:
                    continue
                # The new cells go among, and may replace, cells that have only a format.
                start = next((c.start for c in row.cells if c.column >= self.first), row.end)
                self.done = next((c.start for c in row.cells if c.column > self.last), row.end)
                yield from map(copy, _blocks(xml, start))
                yield from cells
                xml.read(self.done - start)
            yield from map(copy, _blocks(xml, self.tail_start))
        if self.has_filter:
            yield copy(frame.widen(self.tail, "autoFilter|sortState", self.last))
        else:
            yield copy(self.tail)

    def _new_cells(self, row: SheetRow) -> Iterator[Passage]:
        sources = {c.column: c for c in row.cells if c.column in self.chosen and c.value}
        for place, (number, column) in enumerate(self.chosen.items(), self.first):
            if not (cell := sources.get(number)):
                continue
            spell = partial(_cell_xml, row, place, cell)
            if row.number == self.header:
                yield Passage(spell(columns.new_name(column.name)), column=column)
            elif cell.kind in _TEXT_KINDS:
                yield Passage("", self.book.text(cell), row.number, column, spell)
            else:
                yield Passage(spell(None), column=column)


def _text(xml: IO[bytes], size: int) -> str:
    # A block may end inside a character, and is encoded again in the same way.
    return xml.read(size).decode(errors="surrogateescape")


def _blocks(xml: IO[bytes], end: int) -> Iterator[str]:
    while (left := end - xml.tell()) > 0:
        yield _text(xml, min(left, _BLOCK))


def _escaped(text: str) -> str:
    return _NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _cell_xml(row: SheetRow, column: int, like: Cell, text: str | None) -> str:
    """Text, which a spreadsheet never runs as a formula; or the number or date that `like` is."""
    x, place = row.prefix, f"{get_column_letter(column)}{row.number}"
    if text is None:
        kind, content = like.kind, f"<{x}v>{escape(like.value)}</{x}v>"
    elif len(text) > LONGEST_CELL:
        raise UserError(f"row {row.number} grows past the {LONGEST_CELL:,} characters of a cell")
    else:
        text = escape(_escaped(text))
        kind, content = "inlineStr", f'<{x}is><{x}t xml:space="preserve">{text}</{x}t></{x}is>'
    return f'<{x}c r="{place}" s="{like.style}" t={quoteattr(kind)}>{content}</{x}c>'
