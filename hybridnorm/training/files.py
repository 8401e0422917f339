"""Reading files of labelled messages: token files, and pairs of whole messages."""

import csv
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from hybridnorm.errors import UserError
from hybridnorm.textfiles import read_text

LONGEST_LINE = 10_000
_HEADERS = (
    {"raw", "sms", "input", "text", "message", "original", "source", "noisy"},
    {"normal", "standard", "expected", "normalized", "normalised", "output", "target", "clean"},
)


class Pairs(NamedTuple):
    # Each message as rows of (raw, normal): a row a token, or one row for the whole message.
    messages: list[list[tuple[str, str]]]
    by_token: bool


def read_pairs(path: Path) -> Pairs:
    """Either `raw<TAB>normal` a token with a blank line after each message, or that a message."""
    rows = list(_rows(path))
    header = next((n for n, row in rows[:5] if _is_header(row)), 0)
    rows = [(number, row) for number, row in rows if number > header]
    for number, row in rows:
        if any(row) and (len(row) < 2 or any(row[2:]) or not row[0]):
            raise UserError(f"{path}, line {number}: expected two columns, raw<TAB>normal")
        if sum(map(len, row)) > LONGEST_LINE:
            raise UserError(f"{path}, line {number}: longer than {LONGEST_LINE:,} characters")
    runs = groupby((row for _, row in rows), key=any)
    messages = [[(row[0], row[1]) for row in run] for filled, run in runs if filled]
    if not messages:
        raise UserError(f"{path} holds no messages")
    pairs = [pair for message in messages for pair in message]
    if path.suffix.lower() == ".norm" or (
        len(messages) > 1 and not any(" " in r for r, _ in pairs)
    ):
        return Pairs(messages, True)
    return Pairs([[pair] for pair in pairs], False)


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    lines = read_text(path).split("\n")
    separator = "\t" if any("\t" in line for line in lines[:20]) else ""
    if not separator and path.suffix.lower() == ".csv":
        separator = max(",;", key=lambda mark: sum(mark in line for line in lines[:50]))
    # In a tab-separated file a quotation mark is part of the message.
    quoting = csv.QUOTE_MINIMAL if separator in (",", ";") else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=separator or "\t", quoting=quoting)  # type: ignore[arg-type]
    try:
        for row in reader:
            yield reader.line_num, [cell.strip() for cell in row]
    except csv.Error as error:
        raise UserError(f"{path}, line {reader.line_num}: {error}") from error


def _is_header(row: list[str]) -> bool:
    return len(row) > 1 and row[0].lower() in _HEADERS[0] and row[1].lower() in _HEADERS[1]
