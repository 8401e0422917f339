"""CSV and TSV. A row is copied as typed, quotes and line end included, and gains cells."""

import csv
import re
from collections.abc import Iterator
from typing import Any, TextIO

from hybridnorm.errors import UserError
from hybridnorm.files import columns, header
from hybridnorm.files.reading import Job, Passage
from hybridnorm.io.delimited import SEPARATORS, escape_formula, quote, sniff_separator, top_rows
from hybridnorm.io.streams import LONGEST_ROW, read_lines, read_start

Dialect = dict[str, Any]  # keywords for csv.reader


def is_table(start: str) -> bool:
    """Whether a .txt file is a table, as those that Excel and databases save are."""
    for separator in SEPARATORS:
        rows = list(filter(header.filled, top_rows(start, separator)))
        top = header.find_header(rows, ())
        if top is None and separator != "\t":
            continue  # prose is full of commas, so only a header makes it a table
        rows = rows[top or 0 :]
        divided = sum(len(row) > 1 for row in rows)
        if rows and header.filled(rows[header.first_row(rows)]) > 1:
            needed = 0.9 if top is None else 0.5
            if divided > needed * len(rows) and (len(rows) > 1 or separator == "\t"):
                return True
    return False


def read(job: Job, stream: TextIO) -> Iterator[Passage]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
    dialect, layout = _examine(job, stream)
    separator, names = dialect["delimiter"], layout.names
    places = columns.select(layout.samples, layout.wanted)
    chosen = [(i, job.add_column(names[i], names)) for i in places]
    width, last = len(names), places[-1]

    def spell(text: str) -> str:
        cell = text if job.raw else escape_formula(text)
        job.counts.escaped += cell != text
        return separator + (cell if "quoting" in dialect else quote(cell, separator))

    for index, (line, cells, typed) in enumerate(_records(stream, dialect)):
        body = typed.rstrip("\r\n")
        ending = typed[len(body) :]
        if index < layout.header or not body.strip(" \x1a"):
            yield Passage(typed)
        elif index == layout.header:
            new_names = (columns.new_name(cells[i]) for i in places)
            yield Passage(body + "".join(map(spell, new_names)) + ending)
        else:
            if len(cells) != width:
                body = _fitted(body, line, cells, width, separator)
                cells += [""] * (width - len(cells))
            for i, column in chosen:
                yield Passage(body, cells[i], index + 1, column, spell, ending if i == last else "")
                body = ""


def _fitted(body: str, line: int, cells: list[str], width: int, separator: str) -> str:
    """The row with as many cells as the header, so that the new ones line up."""
    spare = cells[width:]
    if any(spare):
        raise UserError(
            f"line {line} has {len(cells)} cells, but the header has {width}: "
            f"put double quotes around text that holds {separator!r}, or name every column"
        )
    return body.removesuffix(separator * len(spare)) + separator * (width - len(cells))


def _examine(job: Job, stream: TextIO) -> tuple[Dialect, header.Layout]:
    def header_cells(rows: header.Rows) -> list[str]:
        top = header.find_header(rows, job.wanted)
        return [] if top is None else rows[top]

    start = read_start(stream)
    separator = sniff_separator(job.source, start, header_cells)
    rows = top_rows(start, separator)
    names = header_cells(rows)
    spaced = len(names) > 1 and all(name.startswith(" ") for name in names[1:])
    dialect: Dialect = {"delimiter": separator, "skipinitialspace": spaced}
    if separator == "\t" and not _quotes_enclose_cells(stream, dialect):
        dialect["quoting"] = csv.QUOTE_NONE
    rows = top_rows(start, **dialect)
    layout = header.find_layout(rows, job.wanted)
    if layout is None:
        raise header.unclear([rows], job.wanted)
    return dialect, layout


def _quotes_enclose_cells(stream: TextIO, dialect: Dialect) -> bool:
    """Spreadsheets quote the cells of a TSV; databases and scripts write quotes as they are."""
    width, joins, quotes = 0, False, False
    try:
        for _, cells, typed in _records(stream, dialect):
            width = max(width, len(cells))
            if '"' in typed and re.search(r"[\t\r\n]", "".join(cells)):
                if _is_several_rows(typed, cells, width):
                    joins = True
                else:
                    quotes = True
    except UserError:
        return False
    return quotes or not joins


def _is_several_rows(typed: str, cells: list[str], width: int) -> bool:
    """A message that opens with a quote, and a later one that ends in one, look like one cell.

    But that cell holds tabs, and each of its lines would be a row in its own right.
    """
    tabs = [line.count("\t") for line in re.findall(r"[^\r\n]+", typed)]
    return sum(tabs) >= len(cells) and max(tabs) < width and tabs[0] > 0 and tabs[-1] > 0


def _records(stream: TextIO, dialect: Dialect) -> Iterator[tuple[int, list[str], str]]:
    """Each row's first line, its cells, and its text as typed."""
    typed: list[str] = []
    first, size = 1, 0

    def lines() -> Iterator[str]:
        nonlocal size
        for _, line in read_lines(stream):
            size += len(line)
            if size > LONGEST_ROW:
                raise csv.Error(f"the row is over {LONGEST_ROW:,} characters long")
            typed.append(line)
            yield line

    try:
        for cells in csv.reader(lines(), strict=True, **dialect):
            yield first, cells, "".join(typed)
            first, size = first + len(typed), 0
            typed.clear()
    except csv.Error as error:
        raise UserError(
            f"line {first} has a double quote that does not close at the end of its cell ({error})"
        ) from error
