"""Lists with a `KEY=value` on each line. A value may hold commas, and needs no quotes."""

import re
from collections.abc import Iterator
from pathlib import Path

from hybridnorm.errors import UserError
from hybridnorm.io.delimited import SEPARATORS

_TOP_LINES = 200
# An equals sign that starts a line belongs to the key: `=)=smile`.
_EQUALS = re.compile(r"(?<=.)=")
_QUOTED = re.compile(r'"([^"]*)"')


def is_key_value(path: Path, text: str) -> bool:
    """Whether an equals sign divides more of the first lines than any separator of a table."""
    lines = [line.strip() for line in text[:100_000].split("\n")]
    lines = [line for line in lines if line and not line.startswith("# ")][:_TOP_LINES]
    equals = sum(bool(_EQUALS.search(line)) for line in lines)
    others = {mark: sum(mark in line for line in lines) for mark in SEPARATORS}
    rival = max(others, key=others.__getitem__)
    # Nobody types a tab by chance, so it wins a tie.
    if equals and equals == others[rival] and rival != "\t":
        raise UserError(
            f"{path}: the separator could be '=' or {rival!r}; "
            f"start the file with the header sms=standard or sms{rival}standard"
        )
    return equals > others[rival]


def key_value_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """The number and cells of each line that holds anything."""
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        cells = line.split(" = ") if " = " in line else _EQUALS.split(line.rstrip("="))
        if any(cells):
            yield number, [_unquoted(cell.strip()) for cell in cells]


def _unquoted(cell: str) -> str:
    found = _QUOTED.fullmatch(cell)
    return found[1] if found else cell
