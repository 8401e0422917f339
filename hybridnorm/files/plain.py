"""Plain text, with a message on each line."""

from collections.abc import Iterator
from typing import TextIO

from hybridnorm.files.reading import Job, Passage
from hybridnorm.io.streams import read_lines


def read(job: Job, stream: TextIO) -> Iterator[Passage]:
    column = job.add_column()
    for number, line in read_lines(stream):
        text = line.rstrip("\r\n")
        yield Passage("", text, number, column, str, line[len(text) :])
