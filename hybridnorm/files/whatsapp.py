"""A WhatsApp chat as Android or iOS exports it. Times, senders and notices stay."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import TextIO

from hybridnorm.errors import UserError
from hybridnorm.files.reading import Job, Passage, in_parts
from hybridnorm.io.streams import LONGEST_ROW, read_lines
from hybridnorm.text.speakers import DATED_STAMP, NOTICE, SENDER

_STAMP = re.compile(rf"(?:[\s\u200e\u200f\ufeff]|\x1b\[[\d;]*m)*+{DATED_STAMP}")
_LABEL = re.compile(rf"{_STAMP.pattern}({SENDER})[ \xa0]?")
_NOT_TYPED = re.compile(
    rf"""(
        \A{NOTICE}
      | \u200e[^\r\n]* | [ ]?<[^\W\d][^<>\r\n]*>        # <This message was edited>
      | ^OPTION:[ ][^\r\n]*[ ]\(\d+[ ]votes?\)(?=\s*$)  # an answer in a poll
    )""",
    re.VERBOSE | re.MULTILINE,
)


def is_chat(start: str) -> bool:
    """Whether the text opens as a chat does, perhaps under a title. Dated notes have no senders."""
    lines = list(filter(str.strip, start.splitlines()))
    title = next((n for n, line in enumerate(lines[:5]) if _STAMP.match(line)), None)
    if title is None or not any(map(_LABEL.match, takewhile(_STAMP.match, lines[title:]))):
        return False
    stamped = list(filter(_STAMP.match, lines))
    with_sender = list(filter(_LABEL.match, stamped))
    return len(with_sender) >= len(stamped) / 4 and (not title or len(stamped) > len(lines) / 3)


def read(job: Job, stream: TextIO) -> Iterator[Passage]:
    column = job.add_column()
    for line, entry in _entries(stream):
        sender = _LABEL.match(entry)
        if not sender:
            yield Passage(entry)
            continue
        typed = entry[sender.end() :].rstrip("\r\n")
        piece = in_parts(sender[0], _NOT_TYPED.split(typed), line, column)
        yield piece._replace(after=entry[sender.end() + len(typed) :], sender=sender[1].strip(" :"))


def _entries(stream: TextIO) -> Iterator[tuple[int, str]]:
    """Each line that has a time, with the lines that continue it."""
    first, entry = 1, ""
    for number, line in read_lines(stream):
        if _STAMP.match(line):
            yield first, entry
            first, entry = number, ""
        entry += line
        if len(entry) > LONGEST_ROW:
            raise UserError(f"the message in line {first} is over {LONGEST_ROW:,} characters long")
    yield first, entry
