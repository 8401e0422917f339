"""The rows of a small table that a person typed or a spreadsheet saved."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from hybridnorm.errors import UserError
from hybridnorm.io.text import read_text

# How many rows are searched for the header and the separator.
TOP = 20
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')

# Each row's line number and cells.
Rows = Iterator[tuple[int, list[str]]]


def read_rows(path: Path, lang: str | None, is_header: Callable[[list[str]], bool]) -> Rows:
    """The rows that hold anything, without their empty last cells."""
    text = read_text(path, lang)
    return _rows(path, text, _separator(path, text, is_header))


def _separator(path: Path, text: str, is_header: Callable[[list[str]], bool]) -> str:
    """The one that gives a header or, failing that, divides the most rows."""
    scores = {}
    for mark in "\t,;|":
        rows: list[list[str]] = []
        with suppress(UserError):  # under the wrong separator, a quote may never close
            rows.extend(cells for _, cells in islice(_rows(path, text[:100_000], mark), TOP))
        scores[mark] = (any(map(is_header, rows)), sum(len(cells) > 1 for cells in rows))
    best, second, *_ = sorted(scores, key=scores.__getitem__, reverse=True)
    if not scores[best][1]:
        return "," if path.suffix.lower() == ".csv" else "\t"
    if best != "\t" and scores[best] == scores[second]:
        raise UserError(
            f"{path}: the separator could be {best!r} or {second!r}; "
            f"start the file with a header such as sms{best}standard"
        )
    return best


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
            cells = [(_unquoted(cell) if plain and '"' in cell else cell).strip() for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        problem = "a cell is too long, or a double quote does not close at the end of its cell"
        raise UserError(f"{path}, line {line}: {problem}") from error


def _unquoted(cell: str) -> str:
    """Spreadsheets also quote those cells of a TSV that hold a quote or a separator."""
    found = _QUOTED.fullmatch(cell)
    return found[1].replace('""', '"') if found and re.search('[",;]', found[1]) else cell
