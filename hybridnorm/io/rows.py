"""The rows of a small table that a person typed or a spreadsheet saved."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from hybridnorm.errors import UserError
from hybridnorm.io.delimited import sniff_separator
from hybridnorm.io.text import read_text

# How many rows are searched for the header.
TOP = 20
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')

# Each row's line number and cells.
Rows = Iterator[tuple[int, list[str]]]


def read_rows(path: Path, lang: str | None, is_header: Callable[[list[str]], bool]) -> Rows:
    """The rows that hold anything, without their empty last cells."""
    text = read_text(path, lang)

    def find_header(rows: list[list[str]]) -> list[str]:
        top = islice(filter(None, map(_trimmed, rows)), TOP)
        return next(filter(is_header, top), [])

    return _rows(path, text, sniff_separator(path, text[:100_000], find_header))


def _rows(path: Path, text: str, separator: str) -> Rows:
    lines, line = io.StringIO(text), 1
    # Between tabs a quotation mark is plain text, unless the file quotes every cell.
    plain = separator == "\t" and not re.match(r'\s*+"[^"\t\n]*+"\t*+["\n]', text)
    reader = csv.reader(
        (typed.rstrip(" \n") + "\n" for typed in lines),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for cells in reader:
            if plain:
                cells = [_unquoted(cell) if '"' in cell else cell for cell in cells]
            if cells := _trimmed(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        problem = "a cell is too long, or a double quote does not close at the end of its cell"
        raise UserError(f"{path}, line {line}: {problem}") from error


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _unquoted(cell: str) -> str:
    """Spreadsheets also quote those cells of a TSV that hold a quote or a separator."""
    found = _QUOTED.fullmatch(cell)
    return found[1].replace('""', '"') if found and re.search('[",;]', found[1]) else cell
