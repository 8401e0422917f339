"""Reading a text file of any size, a bounded part at a time."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from hybridnorm.errors import UserError

LONGEST_ROW = 10_000_000  # characters; a row is the most that a reader holds at once
_START = 250_000
_BLOCK = 65_536


def read_start(stream: TextIO) -> str:
    """The top of the file, by which its layout is judged."""
    stream.seek(0)
    return stream.read(_START)


def read_lines(stream: TextIO) -> Iterator[tuple[int, str]]:
    """Numbered lines from the top of the file, with their line ends."""
    stream.seek(0)
    for number, line in enumerate(iter(partial(stream.readline, LONGEST_ROW + 1), ""), 1):
        if len(line) > LONGEST_ROW:
            raise UserError(f"line {number} is over {LONGEST_ROW:,} characters long")
        yield number, line


def read_tokens(
    stream: TextIO, token: re.Pattern[str], what: str, longest: int = LONGEST_ROW
) -> Iterator[tuple[int, str]]:
    """The file as matches of `token`, one after another, each with the number of its first line.

    If the file ends in text that does not match, that comes last. An error calls a match `what`.
    """
    stream.seek(0)
    text, line = "", 1
    while block := stream.read(max(_BLOCK, min(len(text), longest - len(text)))):
        text, done = text + block, 0
        # A match that reaches the end of the block may go on in the next.
        while (found := token.match(text, done)) and found.end() < len(text):
            yield line, found[0]
            line, done = line + found[0].count("\n"), found.end()
        text = text[done:]
        if len(text) > longest:
            raise UserError(f"{what} is over {longest:,} characters long, in line {line}")
    if text:
        yield line, text
