"""What every format shares: the options of one run, its limits and its count."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import tee
from typing import TextIO, TypeVar

from hybridnorm.errors import UserError
from hybridnorm.normalizer import LONGEST_MESSAGE, Normalizer

LONGEST_ROW = 10_000_000  # characters; a row is the most that a reader holds at once

Row = TypeVar("Row")


@dataclass
class Counts:
    messages: int = 0
    changed: int = 0


@dataclass
class Job:
    normalizer: Normalizer
    column: str | None
    jobs: int
    raw: bool
    progress: Callable[[float], object]
    counts: Counts = field(default_factory=Counts)

    def run(
        self, rows: Iterable[tuple[int, str | None, Row]], share: Callable[[], float]
    ) -> Iterator[tuple[str | None, Row]]:
        """Turn (row number, message or None, row) into (normal form or None, row), lazily."""
        ahead, behind = tee(rows)
        texts = (_checked(number, text) for number, text, _ in ahead)
        results = self.normalizer.pipe(texts, jobs=self.jobs)
        for done, (result, (_, text, row)) in enumerate(zip(results, behind, strict=True)):
            if done % 500 == 0:
                self.progress(share())
            if text and not text.isspace():
                self.counts.messages += 1
                self.counts.changed += result != text
            yield result, row


def _checked(number: int, text: str | None) -> str | None:
    if text and len(text) > LONGEST_MESSAGE:
        raise UserError(f"the message in row {number} is over {LONGEST_MESSAGE:,} characters long")
    return text


def read_lines(stream: TextIO) -> Iterator[tuple[int, str]]:
    """Numbered lines from the top of the file, with their line ends."""
    stream.seek(0)
    for number, line in enumerate(iter(partial(stream.readline, LONGEST_ROW + 1), ""), 1):
        if len(line) > LONGEST_ROW:
            raise UserError(f"line {number} is over {LONGEST_ROW:,} characters long")
        yield number, line


def share_read(stream: TextIO) -> Callable[[], float]:
    size = os.fstat(stream.fileno()).st_size
    return lambda: stream.buffer.tell() / size
