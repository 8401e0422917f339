"""What a reader is given, and what it hands to the driver."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import BinaryIO, NamedTuple

from hybridnorm.files import columns
from hybridnorm.files.counts import ColumnCounts, Counts
from hybridnorm.text.edits import Result, apply

Span = tuple[int, int]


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

    def confine(self, result: Result) -> tuple[Result, list[str]]:
        """The result without what lies outside the spans, and each span's new text.

        The message was read whole, for its context, but no edit may cross a tag or touch a link.
        """
        if not self.spans:
            return result, [result.text]
        edits, parts, waiting = [], [], deque(result.edits)
        for start, end in self.spans:
            own = []
            while waiting and waiting[0].end <= end:
                if (edit := waiting.popleft()).start >= start:
                    edits.append(edit)
                    own.append(edit._replace(start=edit.start - start, end=edit.end - start))
            parts.append(apply(self.text[start:end], own))
        free = " ".join(self.text[start:end] for start, end in self.spans)
        doubts = [doubt for doubt in result.doubts if doubt.original in free]
        unknown = [word for word in result.unknown if word in free]
        text = apply(self.text, edits)
        return result._replace(text=text, edits=edits, doubts=doubts, unknown=unknown), parts


class Document(NamedTuple):
    """An open file."""

    passages: Iterator[Passage]
    # How much of it has been read, from 0 to 1.
    share: Callable[[], float]
    # Writes the output, given each passage with what it became.
    write: Callable[[Iterator[tuple[Passage, str]], BinaryIO], None]


def spans_of(texts: Sequence[str]) -> list[Span]:
    """Where each text lies when all are joined."""
    return list(pairwise(accumulate(map(len, texts), initial=0)))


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
