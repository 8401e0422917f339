"""Excel workbooks. New cells are spliced into the XML, so formats, formulas and charts survive."""

import io
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, groupby
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from hybridnorm.errors import UserError
from hybridnorm.files import archives, columns, header
from hybridnorm.files.reading import Document, Job, Passage
from hybridnorm.files.workbook import frame
from hybridnorm.files.workbook.book import Book, Sheet
from hybridnorm.files.workbook.rows import parsed, rows_in
from hybridnorm.files.workbook.sheet import MessageSheet

_TOP_ROWS, _TOP_SIZE = 200, 5_000_000  # by which a sheet's columns are judged


@contextmanager
def open_workbook(job: Job) -> Iterator[Document]:
    name = job.source.name
    try:
        # A nameless database is a temporary file, which keeps the strings out of memory.
        with (
            archives.explaining_damage(name, "an .xlsx workbook"),
            ZipFile(job.source) as archive,
            closing(sqlite3.connect("")) as strings,
        ):
            archives.check_parts(archive, name, "save it as .csv")
            book = Book(archive, strings)
            sheets = _message_sheets(job, book)
            yield Document(
                chain.from_iterable(sheet.passages() for sheet in sheets),
                lambda: sum(sheet.done for sheet in sheets) / sum(sheet.bottom for sheet in sheets),
                partial(_write, book, sheets),
            )
    except sqlite3.OperationalError as error:
        raise OSError(f"cannot write to the folder for temporary files: {error}") from error


def _message_sheets(job: Job, book: Book) -> list[MessageSheet]:
    """Every sheet that has a column of messages. Each column that was named must be on one."""
    tops = {sheet: _top_rows(book, sheet) for sheet in book.sheets()}
    texts = {sheet: list(rows.values()) for sheet, rows in tops.items()}
    layouts = {s: found for s in tops if (found := header.find_layout(texts[s], job.wanted))}
    # A summary may have a column "Messages" too, which counts them.
    layouts = {s: layout for s, layout in layouts.items() if layout.has_text} or layouts
    job.counts.skipped = [s.name for s in tops if s not in layouts and any(texts[s])]
    sheets, lacking = [], list(job.wanted)
    for sheet, layout in layouts.items():
        names = layout.names
        wanted = [name for name in layout.wanted if columns.matching(names, name)]
        lacking = [name for name in lacking if name in layout.wanted and name not in wanted]
        try:
            places = columns.select(layout.samples, wanted or layout.wanted)
            chosen = {i + 1: job.add_column(names[i], names, sheet.name) for i in places}
        except UserError as error:
            error.args = (f"on sheet {sheet.name!r}, {error}",)
            raise
        header_row = list(tops[sheet])[layout.header] if layout.header >= 0 else 0
        sheets.append(MessageSheet(book, sheet, header_row, chosen))
    if lacking or not sheets:
        raise header.unclear(list(texts.values()), lacking)
    return sheets


def _top_rows(book: Book, sheet: Sheet) -> dict[int, list[str]]:
    """The start of each cell's text, by the row's number."""
    rows, size = {}, 0
    for row in rows_in(book.tokens(sheet.part)):
        if row.number:
            texts = {column: book.text(parsed(row.cells[column][0]))[:1000] for column in row.used}
            rows[row.number] = [texts.get(n + 1, "") for n in range(max(texts, default=0))]
        size += len(row.xml)
        if len(rows) == _TOP_ROWS or size > _TOP_SIZE:
            break
    return rows


def _write(
    book: Book, sheets: list[MessageSheet], results: Iterator[tuple[Passage, str]], output: BinaryIO
) -> None:
    parts = {sheet.sheet.name: sheet.sheet.part for sheet in sheets}
    changed = {sheet.table: sheet.extended_table() for sheet in sheets if sheet.table}
    for sheet in sheets:
        if sheet.has_filter:
            xml = changed.get(book.main) or book.read(book.main)
            changed[book.main] = frame.widen_filter_name(xml, sheet.sheet.position, sheet.last)
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=3) as copy:
        archives.copy_parts(book.archive, copy, but=[*changed, *parts.values()])
        for part, xml in changed.items():
            copy.writestr(part, xml)
        for name, run in groupby(results, key=lambda result: result[0].column.sheet):
            with io.TextIOWrapper(copy.open(parts[name], "w"), "utf-8", newline="") as new:
                new.writelines(xml for _, xml in run)
