"""Excel workbooks. New cells are spliced into the XML, so formats, formulas and charts survive."""

import re
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import BinaryIO
from xml.parsers.expat import ExpatError
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from hybridnorm.errors import UserError
from hybridnorm.files import columns
from hybridnorm.files.job import Job
from hybridnorm.files.sheets import LAST_COLUMN, Cell, Row, read_rows

LARGEST_UNPACKED = 1_000_000_000  # bytes
LONGEST_CELL = 32_767  # Excel's own limit
_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml", re.IGNORECASE)
_DIMENSION = re.compile(rb'(?<=dimension ref=")[^"]*')
_NOT_XML = re.compile("[\0-\10\13-\37\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_TEXT_KINDS = ("s", "str", "inlineStr")
# RuntimeError is zipfile's word for a password or an unknown compression.
_DAMAGE = (BadZipFile, EOFError, ExpatError, RuntimeError, ValueError, zlib.error)


def rewrite(job: Job, source: Path, output: BinaryIO) -> None:
    """Add the new column to every sheet that has the column of messages."""
    try:
        # A nameless database is a temporary file, which keeps the strings out of memory.
        with ZipFile(source) as book, closing(sqlite3.connect("")) as strings:
            if sum(part.file_size for part in book.infolist()) > LARGEST_UNPACKED:
                raise UserError(
                    f"{source.name} unpacks to over {LARGEST_UNPACKED:,} bytes: save it as .csv"
                )
            # zipfile would seek there, and the OSError would pass for a fault of the disk.
            if any(not 0 <= part.header_offset < book.start_dir for part in book.infolist()):
                raise ValueError("a part lies outside the file")
            _Workbook(job, book, strings).write(output)
    except sqlite3.OperationalError as error:
        raise OSError(f"cannot write to the folder for temporary files: {error}") from error
    except UserError:
        raise
    except _DAMAGE as error:
        raise UserError(
            f"{source.name} is damaged, has a password or is not an .xlsx workbook ({error})"
        ) from error


class _Workbook:
    def __init__(self, job: Job, book: ZipFile, strings: sqlite3.Connection) -> None:
        self.job, self.book, self.strings = job, book, strings
        strings.execute("CREATE TABLE strings (number INTEGER PRIMARY KEY, text)")
        for part in book.namelist():
            if part.lower() == "xl/sharedstrings.xml":
                rows = ((row.number - 1, row.cells[0].value) for row in read_rows(book, part))
                strings.executemany("INSERT INTO strings VALUES (?, ?)", rows)

    def write(self, output: BinaryIO) -> None:
        headers = self._headers()
        with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=3) as copy:
            for part in dict.fromkeys(self.book.namelist()):
                with copy.open(part, "w") as new:
                    if part in headers:
                        new.writelines(self._spliced(part, *headers[part]))
                    else:
                        with self.book.open(part) as old:
                            shutil.copyfileobj(old, new)

    def _headers(self) -> dict[str, tuple[int, int]]:
        """For each sheet with messages: how many rows are above its header, and their column."""
        headers, names = {}, []
        sheets = list(filter(_SHEET.fullmatch, self.book.namelist()))
        if not sheets:
            raise ValueError("it has no worksheets")
        for part in sheets:
            rows = columns.top(map(self._texts, read_rows(self.book, part)))
            above = columns.find_header(rows, self.job.column)
            if above is None:
                names += columns.likely_header(rows)
            else:
                headers[part] = above, columns.choose(rows[above], self.job.column) + 1
        if not headers:
            raise columns.missing(dict.fromkeys(names), self.job.column)
        return headers

    def _texts(self, row: Row) -> list[str]:
        texts = [""] * (row.cells[-1].column if row.cells else 0)
        for cell in row.cells:
            texts[cell.column - 1] = self._text(cell)[:1000]
        return texts

    def _text(self, cell: Cell) -> str:
        if cell.kind != "s" or not cell.value:
            return unescape(cell.value)
        found = self.strings.execute("SELECT text FROM strings WHERE number = ?", (cell.value,))
        for (text,) in found:
            return unescape(text)
        raise ValueError("a cell refers to text that is missing")

    def _spliced(self, part: str, above: int, column: int) -> Iterator[bytes]:
        free = last = 1  # the first column that no row uses, and the last row
        for row in read_rows(self.book, part):
            free, last = max([free, *(c.column + 1 for c in row.cells if c.used)]), row.number
        if free > LAST_COLUMN:
            raise UserError("the sheet has no room for another column")
        letters, size = get_column_letter(free), self.book.getinfo(part).file_size
        with self.book.open(part) as old:
            new_cells = self._new_cells(part, above, column, lambda: old.tell() / size)
            for done, (row, cell, text) in enumerate(new_cells):
                # The new cell goes among, and may replace one of, the cells with only a format.
                start = next((c.start for c in row.cells if c.column >= free), row.end)
                end = next((c.start for c in row.cells if c.column > free), row.end)
                while old.tell() < start:
                    block = old.read(min(start - old.tell(), 65_536))
                    if not done:  # some readers stop at the extent that the sheet declares
                        block = _DIMENSION.sub(f"A1:{letters}{last}".encode(), block, count=1)
                    yield block
                old.read(end - start)
                yield _cell_xml(row, letters, cell, text).encode()
            while block := old.read(65_536):
                yield block

    def _new_cells(
        self, part: str, above: int, column: int, share: Callable[[], float]
    ) -> Iterator[tuple[Row, Cell, str | None]]:
        rows = islice(read_rows(self.book, part), above, None)
        cells = ((row, c) for row in rows for c in row.cells if c.column == column and c.value)
        row, cell = next(cells)
        yield row, cell, columns.new_name(self._text(cell))
        messages = (
            (row.number, self._text(cell) if cell.kind in _TEXT_KINDS else None, (row, cell))
            for row, cell in cells
        )
        for text, (row, cell) in self.job.run(messages, share):
            yield row, cell, text


def _cell_xml(row: Row, letters: str, like: Cell, text: str | None) -> str:
    """Text, which a spreadsheet never runs as a formula; or the number or date that `like` is."""
    x = row.prefix
    if text is None:
        kind, content = like.kind, f"<{x}v>{escape(like.value)}</{x}v>"
    elif len(text) > LONGEST_CELL:
        raise UserError(f"row {row.number} grows past the {LONGEST_CELL:,} characters of a cell")
    else:
        text = escape(_NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text))
        kind, content = "inlineStr", f'<{x}is><{x}t xml:space="preserve">{text}</{x}t></{x}is>'
    return f'<{x}c r="{letters}{row.number}" s="{like.style}" t={quoteattr(kind)}>{content}</{x}c>'
