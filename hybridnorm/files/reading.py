"""What a reader is given, and what it hands to the driver."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from hybridnorm.files import columns
from hybridnorm.files.counts import ColumnCounts, Counts
from hybridnorm.files.spans import Span, spans_of


@dataclass
class Job:
    """One run over a file."""

    source: Path
    # The columns that the user named.
    wanted: list[str]
    lang: str | None = None
    writes: bool = False
    raw: bool = False
    counts: Counts = field(default_factory=Counts)

    def add_column(
        self, name: str = "", header: Sequence[str] = (), sheet: str = ""
    ) -> ColumnCounts:
        """Count the messages of this column, which is one of `header`."""
        if self.writes and header:
            columns.check_room(header, name)
        column = ColumnCounts(name.strip(), sheet)
        self.counts.columns.append(column)
        return column


class Passage(NamedTuple):
    """A stretch of the output: `before`, the normalised `text` as `spell` writes it, `after`.

    A passage with only `before` is simply copied.
    """

    before: str
    text: str = ""
    row: int = 0
    column: ColumnCounts = ColumnCounts()
    spell: Callable[..., str] = str
    after: str = ""
    # If only these spans of the text may change, `spell` is given a string for each.
    spans: Sequence[Span] = ()
    # The sender's name, in a chat.
    sender: str = ""


class Document(NamedTuple):
    """An open file."""

    passages: Iterator[Passage]
    # How much of it has been read, from 0 to 1.
    share: Callable[[], float]
    # Writes the output, given each passage with what it became.
    write: Callable[[Iterator[tuple[Passage, str]], BinaryIO], None]


def marked_up(
    before: str, typed: str, row: int, column: ColumnCounts, markup: re.Pattern[str]
) -> Passage:
    """A message in which whatever `markup`, a pattern of one group, matches stays as typed."""
    return in_parts(before, markup.split(typed), row, column)


def in_parts(before: str, parts: list[str], row: int, column: ColumnCounts) -> Passage:
    """A message of text and markup in turn. The normalizer sees only a space for a line break."""
    if len(parts) == 1:
        return Passage(before, parts[0], row, column)
    tags = [*parts[1::2], ""]
    seen = list(parts)
    seen[1::2] = [" " if "\n" in tag or "\r" in tag else "" for tag in parts[1::2]]

    def spell(*new: str) -> str:
        return "".join(chain.from_iterable(zip(new, tags, strict=True)))

    return Passage(before, "".join(seen), row, column, spell, spans=spans_of(seen)[::2])
