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
_KEY = re.compile("[^a-z].*[ :]")  # "Export type", "Format:"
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
    if named and named.has_text and top == first_row(rows) and not _has_message(rows, top):
        return named  # pandas names columns 0, 1, 2
    top = find_header(rows, ())
    if top is None:
        places = [str(n + 1) for n in range(max(map(len, rows), default=0))]
        return Layout(-1, samples(places, rows), numbers)
    names = {str(n): name.strip() for n, name in enumerate(rows[top], 1)}
    return Layout(top, samples(rows[top], rows[top + 1 :]), [names.get(n, n) for n in numbers])


def unclear(tables: Sequence[Rows], wanted: Sequence[str]) -> UserError:
    """The error for tables without the messages, which offers their columns to choose from."""
    tops = [(rows, first_row(rows)) for rows in tables if any(map(filled, rows))]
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
    """The index of the table's first row, if that names a column of messages."""
    top = first_row(rows, wanted)
    if not rows or not columns.named(rows[top], wanted):
        return None
    # "sms" may also be a value, as in a column of channels.
    return None if not wanted and _is_data(rows, top) and _has_message(rows, top) else top


def first_row(rows: Rows, wanted: Sequence[str] = ()) -> int:
    """The index of the row that opens the table, under any titles and notes."""
    widths = [max((n for n, c in enumerate(row, 1) if c.strip()), default=0) for row in rows]
    usual, top = max(multimode(filter(None, widths)), default=1), None
    for i, cells in enumerate(rows[:_TOP_ROWS]):
        # A title may be the very word "Messages", but it stands above wider rows.
        is_title = filled(cells) == 1 and max(widths[i:]) > widths[i]
        if is_title or (widths[i] < usual and not columns.named(cells, wanted)):
            continue
        if top is None or _displaces(rows, i, top, wanted):
            top = i
    return top or 0


def _displaces(rows: Rows, i: int, top: int, wanted: Sequence[str]) -> bool:
    """Whether row `i` is the real header, and row `top` a note such as `Export type,Messages`."""
    is_named, was_named = (bool(columns.named(rows[n], wanted)) for n in (i, top))
    is_find = is_named and not was_named
    is_wider = filled(rows[i]) > max(map(filled, rows[top:i]))
    if is_find and is_wider and not _is_number(rows[i][0]):
        return True
    if not (is_find or i < top + _LONGEST_NOTES) or rows[i] == rows[top] or _is_data(rows, i):
        return False
    if filled(rows[top]) == 1:
        lines = sum(map(filled, rows[top:i]))
        return is_named and lines <= (1 if was_named else _LONGEST_TITLE)
    heads_numbers = _heads_numbers(rows, i)
    has_key = filled(rows[top]) == 2 and bool(_KEY.match(rows[top][0].strip()))
    # No one sign tells a header from a row of data, so it takes two.
    signs = (
        is_named,
        is_find and bool(wanted),
        is_wider,
        heads_numbers or not filled(rows[i - 1]),
        has_key and (is_named or heads_numbers),
    )
    return sum(signs) >= 2 and not (was_named and _heads_numbers(rows, top))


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
    below = [row for row in rows[i + 1 :] if row != rows[i]]
    return [
        (cell, [row[n] for row in below if n < len(row) and row[n].strip()])
        for n, cell in enumerate(rows[i])
    ]


def samples(names: Sequence[str], rows: Rows) -> list[columns.ColumnSample]:
    rows = list(filter(filled, rows))
    return [
        columns.sample(name, [row[i] if i < len(row) else "" for row in rows])
        for i, name in enumerate(names)
    ]


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
