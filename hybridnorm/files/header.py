"""Finding the header among the first rows of a table, which may open with titles."""

from collections.abc import Sequence
from statistics import multimode

from hybridnorm.files import columns

Rows = list[list[str]]

_TOP_ROWS = 100  # how far down a header is looked for
_LONGEST_TITLE = 3  # lines, above a table of one column


def find_header(rows: Rows, wanted: Sequence[str]) -> int | None:
    """The index of the first row that names a column of messages and is neither title nor data."""
    for i, cells in enumerate(rows[:_TOP_ROWS]):
        found = _named(cells, wanted)
        if not found or (filled(cells) == 1 and _is_title(found[0], rows[i + 1 :], wanted)):
            continue
        # Under another header, "sms" is more likely a value, as in a column of channels.
        under = any(filled(row) >= max(filled(cells), 2) for row in rows[:i])
        under = under or (filled(cells) == 1 and sum(map(filled, rows[:i])) > _LONGEST_TITLE)
        if not under or (wanted and not any(cell[:1].isdigit() for cell in cells)):
            return i
    return None


def _named(cells: list[str], wanted: Sequence[str]) -> list[int]:
    names: Sequence[str | None] = wanted or [None]
    return [i for name in names for i in columns.matching(cells, name)]


def _is_title(place: int, below: Rows, wanted: Sequence[str]) -> bool:
    """A title may be the very word "Messages", but it stands above wider rows or the header."""
    following = next(filter(filled, below), [])
    return any(filled(row[place + 1 :]) for row in below) or bool(_named(following, wanted))


def likely_header(rows: Rows) -> int:
    """Where no name is known: the index of the first row that is as wide as most are."""
    widths = list(map(width, rows))
    usual = max(multimode(filter(None, widths)), default=1)
    return next((i for i, row_width in enumerate(widths) if row_width >= usual), 0)


def samples(rows: Rows, header: int) -> list[columns.ColumnSample]:
    """Each column of the header, with what lies under it."""
    below = list(filter(filled, rows[header + 1 :]))
    return [
        columns.sample(name, [row[i] if i < len(row) else "" for row in below])
        for i, name in enumerate(rows[header] if rows else [])
    ]


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def width(cells: Sequence[str]) -> int:
    """The number of cells up to the last that holds anything."""
    return max((i + 1 for i, cell in enumerate(cells) if cell.strip()), default=0)
