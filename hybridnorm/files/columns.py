"""Finding the header of a table, and the column of messages in it."""

from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import multimode

from hybridnorm.errors import UserError

USUAL_NAMES = ("text", "message", "sms", "body", "comment", "tweet", "texte", "pesan", "ข้อความ")
_TOP_ROWS = 100  # how far down a header is looked for
_TOP_CHARACTERS = 1_000_000


def _fold(name: str) -> str:
    return " ".join(name.split()).casefold()


def new_name(name: str) -> str:
    return f"{name.strip()}_normalized"


def matching(names: Sequence[str], column: str | None) -> list[int]:
    """Where `column` is among the names: as typed, or else in any letter case."""
    wanted = (_fold(column),) if column else USUAL_NAMES
    found = [i for i, name in enumerate(names) if _fold(name) in wanted]
    return [i for i in found if names[i].strip() == column] or found


def choose(names: Sequence[str], column: str | None) -> int:
    """The one column of messages in a header."""
    found = matching(names, column)
    if not found:
        raise missing(names, column)
    if len(found) > 1:
        raise UserError(
            f"more than one column could hold the messages ({_listed(names[i] for i in found)}): "
            + ("rename one" if column else "say which")
        )
    added = new_name(names[found[0]])
    if matching(names, added):
        raise UserError(f"there is already a column {added!r}: rename or remove it")
    return found[0]


def missing(names: Iterable[str], column: str | None) -> UserError:
    problem = f"there is no column {column!r}" if column else "say which column holds the messages"
    listed = _listed(names)
    return UserError(f"{problem}; the header has: {listed}" if listed else "the file has no rows")


def _listed(names: Iterable[str]) -> str:
    return ", ".join(repr(name.strip()[:60]) for name in islice(filter(str.strip, names), 100))


def top(rows: Iterable[list[str]]) -> list[list[str]]:
    """The rows among which the header must be."""
    kept, size = [], 0
    for cells in islice(rows, _TOP_ROWS):
        kept.append(cells)
        size += len(cells) + sum(map(len, cells))
        if size > _TOP_CHARACTERS:
            break
    return kept


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def find_header(rows: list[list[str]], column: str | None) -> int | None:
    """The index of the first row that names the column and is neither a title nor data."""
    for i, cells in enumerate(rows):
        if found := matching(cells, column):
            # A title may be the very word "Message", but it stands alone above wider rows.
            wider = any(filled(row[found[0] + 1 :]) for row in rows[i + 1 :])
            if wider and filled(cells) == 1:
                continue
            # Under another header, "sms" is more likely a value, as in a column of channels.
            under = any(filled(row) >= filled(cells) for row in rows[:i])
            if not under or (column and not any(cell[:1].isdigit() for cell in cells)):
                return i
    return None


def likely_header(rows: list[list[str]]) -> list[str]:
    """For the message about a missing column: the first row as wide as most are."""
    widths = [max((i + 1 for i, cell in enumerate(row) if cell.strip()), default=0) for row in rows]
    usual = max(multimode(filter(None, widths)), default=1)
    return next((row for row, width in zip(rows, widths, strict=True) if width >= usual), [])
