"""What reading and writing CSV and TSV share: the separator, quotes, and formulas."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from hybridnorm.errors import UserError
from hybridnorm.io.output import whole_file

SEPARATORS = ",;\t|"
_TOP_ROWS = 200
# What a spreadsheet would run. Apostrophes count too, so that escaping can be undone.
_FORMULA = re.compile(r"""['"\s]*+[=+\-@](?!'*$)""")
_NEEDS_QUOTES = re.compile(r'[",;|\t\r\n]|^ ')
_NEEDS_QUOTES_BETWEEN_TABS = re.compile(r'^"|[\t\r\n]')  # few: `cut` and `awk` read TSV too


def usual_separator(path: Path) -> str:
    return "," if path.suffix.lower() == ".csv" else "\t"


def sniff_separator(
    path: Path, start: str, find_header: Callable[[list[list[str]]], Sequence[str]]
) -> str:
    """The separator that gives the widest header or, failing that, divides the most rows.

    `start` is the start of the file's text. `find_header` returns the header among rows, or [].
    """
    scores = {}
    for separator in dict.fromkeys(usual_separator(path) + SEPARATORS):
        rows = top_rows(start, separator)
        divided = sum(any(map(str.strip, cells[1:])) for cells in rows)
        scores[separator] = (len(find_header(rows)), divided)
    best = [separator for separator, score in scores.items() if score == max(scores.values())]
    _, divided = scores[best[0]]
    if len(best) == 1 or not divided:
        return best[0]
    if "\t" in best:  # nobody types a tab by chance
        return "\t"
    raise UserError(
        f"{path}: the separator could be {best[0]!r} or {best[1]!r}; "
        "start the file with a header that names its columns"
    )


def top_rows(start: str, delimiter: str, **dialect: Any) -> list[list[str]]:
    """The first rows, as well as they can be read with these keywords of `csv.reader`."""
    rows: list[list[str]] = []
    with suppress(csv.Error):  # under the wrong separator, a quote may never close
        reader = csv.reader(io.StringIO(start, newline=""), delimiter=delimiter, **dialect)
        rows.extend(islice(reader, _TOP_ROWS))
    return rows


def escape_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run."""
    return "'" + text if _FORMULA.match(text) else text


def unescape_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def quote(text: str, separator: str) -> str:
    """The text as one cell."""
    needs_quotes = _NEEDS_QUOTES_BETWEEN_TABS if separator == "\t" else _NEEDS_QUOTES
    return '"' + text.replace('"', '""') + '"' if needs_quotes.search(text) else text


def format_row(cells: Iterable[object], separator: str) -> str:
    """A line of a table, in which no cell runs as a formula."""
    return separator.join(quote(escape_formula(str(cell)), separator) for cell in cells) + "\n"


@contextmanager
def new_table(target: Path) -> Iterator[Callable[[Iterable[object]], object]]:
    """A function that adds a row to a .csv or .tsv file, which appears when the block ends well."""
    if target.suffix.lower() not in (".csv", ".tsv", ".txt"):
        raise UserError(f"the output must be a .tsv or .csv file, not {target}")
    separator = usual_separator(target)
    # Excel takes a CSV for UTF-8 only if it has a byte-order mark.
    encoding = "utf-8-sig" if separator == "," else "utf-8"
    with (
        whole_file(target) as stream,
        io.TextIOWrapper(stream, encoding, "backslashreplace", newline="") as text,
    ):
        yield lambda cells: text.write(format_row(cells, separator))
