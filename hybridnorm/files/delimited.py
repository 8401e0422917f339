"""CSV and TSV. A row is copied as typed, quotes and line end included, and gains one cell."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TextIO

from hybridnorm.errors import UserError
from hybridnorm.files import columns
from hybridnorm.files.job import LONGEST_ROW, Job, read_lines, share_read

_DELIMITERS = ",;\t|"
_FORMULA = re.compile(r'[\s"]*[=+\-@]')

Dialect = dict[str, Any]  # keywords for csv.reader


class _Record(NamedTuple):
    line: int
    cells: list[str]
    typed: str


def rewrite(job: Job, stream: TextIO) -> Iterator[str]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
    dialect, above = _layout(stream, job.column)
    records = _records(stream, dialect)
    for _ in range(above):
        yield next(records).typed
    header = next(records)
    index, width = columns.choose(header.cells, job.column), len(header.cells)
    delimiter = dialect["delimiter"]

    def extended(record: _Record, text: str) -> str:
        body, spare = record.typed.rstrip("\r\n"), record.cells[width:]
        if any(spare):
            raise UserError(
                f"line {record.line} has {len(record.cells)} cells, but the header has {width}: "
                f"put double quotes around text that holds {delimiter!r}, or name every column"
            )
        if not job.raw and _FORMULA.match(text):
            text = "'" + text
        row = body.removesuffix(delimiter * len(spare)) + delimiter * (width - len(record.cells))
        return row + delimiter + _quoted(text, dialect) + record.typed[len(body) :]

    yield extended(header, columns.new_name(header.cells[index]))
    rows = ((r.line, r.cells[index] if index < len(r.cells) else "", r) for r in records)
    for text, record in job.run(rows, share_read(stream)):
        yield extended(record, text or "") if record.typed.strip() else record.typed


def _quoted(text: str, dialect: Dialect) -> str:
    if dialect["delimiter"] == "\t":  # quote little: `cut` and `awk` read these files too
        needed = "quoting" not in dialect and re.search(r'^"|[\t\r\n]', text)
    else:
        needed = re.search(r'[",;|\t\r\n]|^ ', text)
    return '"' + text.replace('"', '""') + '"' if needed else text


def _layout(stream: TextIO, column: str | None) -> tuple[Dialect, int]:
    """How the file is written, and the number of rows above its header."""
    found, guesses = [], []
    for delimiter in _DELIMITERS:
        dialect: Dialect = {"delimiter": delimiter}
        rows = columns.top(_lenient_rows(stream, dialect))
        guesses.append(columns.likely_header(rows))
        if (above := columns.find_header(rows, column)) is not None:
            found.append((dialect, above, rows[above]))
    if not found:
        raise columns.missing(max(guesses, key=columns.filled), column)
    dialect, above, names = max(found, key=lambda option: len(option[2]))
    dialect["skipinitialspace"] = len(names) > 1 and all(n.startswith(" ") for n in names[1:])
    if dialect["delimiter"] == "\t":
        # Spreadsheets quote the cells of a TSV; databases and scripts write quotes as they are.
        try:
            deque(_records(stream, dialect), maxlen=0)
        except UserError:
            dialect["quoting"] = csv.QUOTE_NONE
    return dialect, above


def _lenient_rows(stream: TextIO, dialect: Dialect) -> Iterator[list[str]]:
    with suppress(csv.Error):  # under the wrong delimiter, a quote may never close
        yield from csv.reader((line for _, line in read_lines(stream)), **dialect)


def _records(stream: TextIO, dialect: Dialect) -> Iterator[_Record]:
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
            yield _Record(first, cells, "".join(typed))
            first, size = first + len(typed), 0
            typed.clear()
    except csv.Error as error:
        raise UserError(
            f"line {first} has a double quote that does not close at the end of its cell ({error})"
        ) from error
