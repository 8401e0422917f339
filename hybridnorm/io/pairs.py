"""Reading files of labelled messages: token files, and pairs of whole messages."""

from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from hybridnorm.errors import UserError
from hybridnorm.io.headers import is_named
from hybridnorm.io.rows import read_rows
from hybridnorm.io.text import read_text

LONGEST_LINE = 10_000
_NAMES = (
    {"raw", "sms", "input", "text", "message", "original", "source", "noisy"},
    {"normal", "standard", "expected", "normalized", "normalised", "output", "target", "clean"},
)


class Pairs(NamedTuple):
    # Each message as rows of (raw, normal): a row a token, or one row for the whole message.
    messages: list[list[tuple[str, str]]]
    by_token: bool


def read_pairs(path: Path, lang: str | None = None) -> Pairs:
    """Either `raw<TAB>normal` a token with a blank line after each message, or that a message."""
    rows = list(read_rows(path, lang, _is_header))
    start, header = next(((n, row) for n, row in rows[:5] if _is_header(row)), (0, []))
    (left,), (right,) = _columns(header) if header else ([0], [1])
    width = len(header) or 2
    pairs = {}
    for line, cells in rows:
        if line > start and cells != header:
            padded = cells + [""] * (width - len(cells))
            if len(cells) > width or not padded[left]:
                raise _not_a_pair(path, line)
            if sum(map(len, cells)) > LONGEST_LINE:
                raise UserError(f"{path}, line {line}: longer than {LONGEST_LINE:,} characters")
            pairs[line] = padded[left], padded[right]
    if not pairs:
        raise UserError(f"{path} holds no messages")
    # Lines in a row are equally far from their places in the list.
    runs = groupby(enumerate(pairs), key=lambda placed: placed[1] - placed[0])
    messages = [[pairs[line] for _, line in run] for _, run in runs]
    by_token = path.suffix.lower() == ".norm" or (
        len(messages) > 1 and not any(" " in raw for raw, _ in pairs.values())
    )
    # Only a token that merges into the one before has no normal form, and few do.
    lacking = [line for line, (_, normal) in pairs.items() if not normal]
    typed = read_text(path, lang).split("\n") if lacking else []
    for line in lacking:
        merges = by_token and line != next(iter(pairs)) and " " not in pairs[line][0]
        if typed[line - 1].strip(" ") == pairs[line][0]:
            # An editor may trim the tab of a merge, but then the line above holds the whole word.
            raw, normal = pairs.get(line - 1, ("", ""))
            merges &= raw != normal and (not normal or normal.endswith(pairs[line][0][-1]))
        if not merges or len(lacking) > len(pairs) / 2:
            raise _not_a_pair(path, line)
    return Pairs(messages if by_token else [[pair] for pair in pairs.values()], by_token)


def _not_a_pair(path: Path, line: int) -> UserError:
    return UserError(
        f"{path}, line {line}: expected two columns, raw<TAB>normal, or a header that names them"
    )


def _columns(cells: list[str]) -> list[list[int]]:
    return [[i for i, cell in enumerate(cells) if is_named(cell, names)] for names in _NAMES]


def _is_header(cells: list[str]) -> bool:
    return all(len(found) == 1 for found in _columns(cells))
