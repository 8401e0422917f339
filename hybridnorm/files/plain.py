"""Plain text, with a message on each line."""

import re
from collections.abc import Iterator
from typing import TextIO

from hybridnorm.files.reading import Job, Passage
from hybridnorm.io.streams import read_lines, read_start
from hybridnorm.text.speakers import STAMP, name_in, opening_label


def read(job: Job, stream: TextIO) -> Iterator[Passage]:
    column = job.add_column()
    is_chat, sender = _is_chat(read_start(stream)), ""
    for number, line in read_lines(stream):
        text = line.rstrip("\r\n")
        # Read alone, a line would not show that its label is a name.
        label = _label(text) if is_chat else ""
        if label:
            sender = name_in(label) or sender
        end = line[len(text) :]
        yield Passage(label, text[len(label) :], number, column, str, end, sender=sender)


def _label(line: str) -> str:
    """A dated line may be a note, so it is read whole."""
    return "" if re.match(STAMP, line) else opening_label(line)


def _is_chat(start: str) -> bool:
    """Whether many lines have a label, and some name recurs."""
    lines = list(filter(str.strip, start.splitlines()[:200]))
    names = [name_in(label) for label in map(_label, lines) if label]
    return len(names) > max(len(lines) / 4, len(set(names)))
