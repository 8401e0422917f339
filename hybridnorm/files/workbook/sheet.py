"""A sheet with messages: where its new columns go, and its XML with them spliced in."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape, quoteattr

from openpyxl.utils import get_column_letter

from hybridnorm.errors import UserError
from hybridnorm.files import columns
from hybridnorm.files.counts import ColumnCounts
from hybridnorm.files.reading import Passage
from hybridnorm.files.workbook import frame
from hybridnorm.files.workbook.book import Book, Sheet
from hybridnorm.files.workbook.rows import LAST_COLUMN, SheetRow, parsed, rows_in

LONGEST_CELL = 32_767  # Excel's own limit
_NOT_XML = re.compile("[\0-\10\13-\37\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_TEXT_KINDS = ("s", "str", "inlineStr")


class MessageSheet:
    def __init__(
        self, book: Book, sheet: Sheet, header: int, chosen: dict[int, ColumnCounts]
    ) -> None:
        """`header` is the number of its row, or 0. `chosen` has the columns by their numbers."""
        self.book, self.sheet, self.header, self.chosen = book, sheet, header, chosen
        self.rightmost = self.bottom = self.done = 0
        self.has_filter = False
        taken: set[int] = set()  # the columns that are in use from the header down
        for row in rows_in(book.tokens(sheet.part)):
            if row.number:
                used = row.used
                self.bottom, self.rightmost = row.number, max([self.rightmost, *used])
                taken.update(used if row.number >= header else ())
                continue
            self.has_filter |= self._holds_header(row.xml, "autoFilter")
            for merged in frame.areas(row.xml, "mergeCell"):
                if merged.bottom >= header:
                    taken.update(range(merged.left, merged.right + 1))
        tables = book.related(sheet.part, "table").values()
        self.table = next((t for t in tables if self._holds_header(book.read(t), "table")), "")
        self.first = max(self.rightmost, *taken) + 1
        if self.table:
            # A Table has no gaps, and what is outside it stays behind when it is sorted.
            self.first = frame.areas(book.read(self.table), "table")[0].right + 1
        self.last = self.first + len(chosen) - 1
        if not taken.isdisjoint(range(self.first, self.last + 1)):
            raise UserError(
                f"the Table on sheet {sheet.name!r} has no room to grow: insert an empty column "
                f"at {get_column_letter(self.first)} for each column of messages"
            )
        if self.last > LAST_COLUMN:
            raise UserError(f"the sheet {sheet.name!r} has no room for another column")

    def _holds_header(self, xml: str, tag: str) -> bool:
        areas = frame.areas(xml, tag)
        return any(area.holds(self.header, column) for area in areas for column in self.chosen)

    def extended_table(self) -> str:
        names = [_escaped(columns.new_name(column.name)) for column in self.chosen.values()]
        names = [name.replace("\n", "_x000a_") for name in names]
        return frame.extend_table(self.book.read(self.table), names, self.last)

    def passages(self) -> Iterator[Passage]:
        """The whole XML of the sheet. Each passage has a column, which tells its sheet."""
        copy = partial(Passage, column=next(iter(self.chosen.values())))
        for row in rows_in(self.book.tokens(self.sheet.part)):
            self.done = row.number or self.done
            if not row.number:
                yield copy(self._with_room(row.xml))
            elif row.number >= self.header and (cells := list(self._new_cells(row))):
                # The new cells go among, and may replace, cells that have only a format.
                yield copy(row.xml[: row.place_of(self.first)])
                yield from cells
                yield copy(row.xml[row.place_of(self.last + 1) :])
            else:
                yield copy(row.xml)

    def _with_room(self, xml: str) -> str:
        if not self.done:
            xml = frame.set_extent(xml, max(self.last, self.rightmost), self.bottom)
            return frame.show_columns(xml, list(self.chosen), self.first)
        return frame.widen(xml, "autoFilter|sortState", self.last) if self.has_filter else xml

    def _new_cells(self, row: SheetRow) -> Iterator[Passage]:
        for place, (number, column) in enumerate(self.chosen.items(), self.first):
            cell = parsed(row.cells[number][0]) if number in row.cells else Element("c")
            if not (text := self.book.text(cell)):
                continue
            spell = partial(_cell_xml, row, place, cell)
            if row.number == self.header:
                yield Passage(spell(columns.new_name(column.name)), column=column)
            elif cell.get("t") in _TEXT_KINDS or cell.find("is") is not None:
                yield Passage("", text, row.number, column, spell)
            else:
                yield Passage(spell(text, cell.get("t") or "n"), column=column)


def _escaped(text: str) -> str:
    return _NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _cell_xml(row: SheetRow, column: int, like: Element, text: str, kind: str = "inlineStr") -> str:
    """A cell in the style of another. A spreadsheet never runs an inline string as a formula."""
    if len(text) > LONGEST_CELL:
        raise UserError(f"row {row.number} grows past the {LONGEST_CELL:,} characters of a cell")
    x, place, text = row.prefix, f"{get_column_letter(column)}{row.number}", escape(_escaped(text))
    string = f'<{x}is><{x}t xml:space="preserve">{text}</{x}t></{x}is>'
    content = string if kind == "inlineStr" else f"<{x}v>{text}</{x}v>"
    return f'<{x}c r="{place}" s="{int(like.get("s") or 0)}" t={quoteattr(kind)}>{content}</{x}c>'
