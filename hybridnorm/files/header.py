"""Finding the header of a table, which may stand under titles and notes, or be missing."""

import re
from collections.abc import Sequence
from statistics import multimode
from typing import NamedTuple

from hybridnorm.errors import UserError
from hybridnorm.files import columns

Rows = list[list[str]]

_TOP_ROWS = 100  # how far down a header is looked for
_LONGEST_TITLE = 3  # lines, above a table of one column
_LONGEST_NOTES = 10  # lines
# A column by its place, alone or as `unclear` offers it: "2", "2: pls call me".
_NUMBER = re.compile(r"(\d+)(?:: .*)?", re.DOTALL)


class Layout(NamedTuple):
    # The index of the header among the rows, or -1 if there is none.
    header: int
    samples: list[columns.ColumnSample]
    # The columns that the user wants, by their names in `samples`.
    wanted: Sequence[str]

    @property
    def names(self) -> list[str]:
        return [sample.name for sample in self.samples]

    @property
    def has_text(self) -> bool:
        return any(self.samples[i].words for i in columns.named(self.names, self.wanted))


def find_layout(rows: Rows, wanted: Sequence[str]) -> Layout | None:
    """The table among these rows, if its header names the messages or the user numbered them."""
    top = find_header(rows, wanted)
    named = None if top is None else Layout(top, samples(rows[top], rows[top + 1 :]), wanted)
    numbers = [found[1] for found in map(_NUMBER.fullmatch, wanted) if found]
    if not numbers or len(numbers) < len(wanted):
        return named
    if named and named.has_text and top == likely_header(rows) and not _has_message(rows, top):
        return named  # pandas names columns 0, 1, 2
    top = find_header(rows, ())
    if top is None:
        places = [str(n + 1) for n in range(max(map(len, rows), default=0))]
        return Layout(-1, samples(places, rows), numbers)
    names = {str(n): name.strip() for n, name in enumerate(rows[top], 1)}
    return Layout(top, samples(rows[top], rows[top + 1 :]), [names.get(n, n) for n in numbers])


def unclear(tables: Sequence[Rows], wanted: Sequence[str]) -> UserError:
    """The error for tables without the messages, which offers their columns to choose from."""
    tops = [(rows, likely_header(rows)) for rows in tables if any(map(filled, rows))]
    # Chosen by name, the first message of a table without a header would be taken for one.
    by_number = all(_is_data(rows, top) or _has_message(rows, top) for rows, top in tops)
    offered = []
    for rows, top in tops:
        numbered = [f"{n}: {cell[:40]}" for n, cell in enumerate(rows[top], 1)]
        offered += samples(numbered if by_number else rows[top], rows[top + 1 :])
    error = columns.missing(offered, *wanted[:1])
    if isinstance(error, columns.UnclearColumn):
        error.args = (f"{error}. If that is not a header, give the column's number",)
    return error


def find_header(rows: Rows, wanted: Sequence[str]) -> int | None:
    """The index of the first row that names a column of messages, and is no title, note or data."""
    above: Rows = []
    for i, cells in enumerate(rows[:_TOP_ROWS]):
        found = columns.named(cells, wanted)
        if not found or _is_title(rows, i, found[0], wanted):
            above.append(cells)
        elif not _is_note(rows, i, found[0], wanted):
            # "sms" may also be a value, as in a column of channels.
            under = any(filled(row) >= max(filled(cells), 2) for row in above)
            under = under or (filled(cells) == 1 and sum(map(filled, above)) > _LONGEST_TITLE)
            if under:
                is_value = _is_data(rows, i) or not (wanted or _opens_table(rows, i))
            else:
                name, values = _columns(rows, i)[found[0]]
                is_alike = name in values or _is_number(cells[0])
                is_value = is_alike and not wanted and _has_message(rows, i)
            if not is_value:
                return i
            above.append(cells)
    return None


def _is_title(rows: Rows, i: int, place: int, wanted: Sequence[str]) -> bool:
    """A title may be the very word "Messages", but it stands above wider rows or the header."""
    below = _below(rows, i) if filled(rows[i]) == 1 else []
    is_above_header = any(columns.named(row, wanted) for row in below[:1])
    return is_above_header or any(filled(row[place + 1 :]) for row in below)


def _is_note(rows: Rows, i: int, place: int, wanted: Sequence[str]) -> bool:
    """Whether the row, like `Export type,Messages`, has the real header soon after it."""
    has_key = place == 1 and filled(rows[i]) == 2 and re.search("[ :]", rows[i][0].strip())
    for j in range(i + 1, min(i + _LONGEST_NOTES, len(rows))):
        named = columns.named(rows[j], wanted)
        # No one sign tells a header from a row of data, so it takes two.
        signs = [named, filled(rows[j]) > filled(rows[i]), _opens_table(rows, j)]
        signs.append(has_key and (place in named or _heads_numbers(rows, j)))
        if sum(map(bool, signs)) >= 2 and rows[j] != rows[i] and not _is_data(rows, j):
            return not _heads_numbers(rows, i)
    return False


def _opens_table(rows: Rows, i: int) -> bool:
    return not filled(rows[i - 1]) or _heads_numbers(rows, i)


def _heads_numbers(rows: Rows, i: int) -> bool:
    """Whether a word of the row stands above nothing but numbers, dates or codes."""
    return any(
        columns.count_words(cell) and values and all(map(_is_number, values))
        for cell, values in _columns(rows, i)
    )


def _is_data(rows: Rows, i: int) -> bool:
    """Whether a cell of the row is like those below: a number above numbers, or the same label."""
    return not _heads_numbers(rows, i) and any(
        cell in values or all(map(_is_number, [cell, *values]))
        for cell, values in _columns(rows, i)
    )


def _is_number(cell: str) -> bool:
    return any(map(str.isdigit, cell)) and not columns.count_words(cell)


def _has_message(rows: Rows, i: int) -> bool:
    """Whether a cell of the row reads more like a message than like a name."""
    is_long = (columns.count_words(cell) >= (2 if cell[:1].islower() else 3) for cell in rows[i])
    return any(is_long) and not _heads_numbers(rows, i)


def _columns(rows: Rows, i: int) -> list[tuple[str, list[str]]]:
    """Each cell of a row, with the filled cells under it. Joined files repeat their header."""
    below = [row for row in _below(rows, i) if row != rows[i]]
    return [
        (cell, [row[n] for row in below if n < len(row) and row[n].strip()])
        for n, cell in enumerate(rows[i])
    ]


def _below(rows: Rows, i: int) -> Rows:
    return list(filter(filled, rows[i + 1 :]))


def likely_header(rows: Rows) -> int:
    """Where no name is known: the index of the first row that is as wide as most, and no note."""
    widths = list(map(width, rows))
    usual = max(multimode(filter(None, widths)), default=1)
    wide = (i for i, row_width in enumerate(widths) if row_width >= usual)
    return next((i for i in wide if not _is_note(rows, i, 1, ())), 0)


def samples(names: Sequence[str], rows: Rows) -> list[columns.ColumnSample]:
    rows = list(filter(filled, rows))
    return [
        columns.sample(name, [row[i] if i < len(row) else "" for row in rows])
        for i, name in enumerate(names)
    ]


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def width(cells: Sequence[str]) -> int:
    """The number of cells up to the last that holds anything."""
    return max((i + 1 for i, cell in enumerate(cells) if cell.strip()), default=0)
