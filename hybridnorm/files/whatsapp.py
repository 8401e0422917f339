"""A WhatsApp chat as Android or iOS exports it. Times, senders and notices stay."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TextIO

from hybridnorm.errors import UserError
from hybridnorm.files.reading import Job, Piece, marked_up
from hybridnorm.io.streams import LONGEST_ROW, read_lines

_MONTH = r"(?:[./-] ?\d{1,2}[./-] ?|[ /-][^\W\d]{3,9}\.?[ /-])"
_DATE = rf"\d{{1,4}}{_MONTH}\d{{1,4}}\.?(?:\s(?:BE|г\.))?"
_TIME = r"\d{1,2}(?:[:.h]|\sh\s)\d\d(?:[:.]\d\d)?"
# Words such as "PM", "p. m.", "à" or "um" may stand on either side of the time.
_WORDS = r"(?:\s?[^\d\s\[\],:–-]{1,12}){0,3}+"
_CLOCK = rf"{_WORDS}\s?{_TIME}{_WORDS}"
_WHEN = rf"(?:{_DATE},?{_CLOCK}|{_CLOCK},\s{_DATE})"
_STAMP = re.compile(rf"(?:[\s\u200e\u200f\ufeff]|\x1b\[[\d;]*m)*+(?:\[{_WHEN}\]|{_WHEN}\s[-–])\s")
# A notice has no sender, though it may quote a group's name that holds a colon.
_SENDER = re.compile(r"""(?:[^:"“«\n]|"[^"]*"|“[^”]*”|«[^»]*»){1,100}+:(?:[ \xa0]|(?=[\r\n])|$)""")
_NOT_TYPED = re.compile(
    r"""(
        \u200e[^\r\n]*                                # iOS marks all that it writes itself
      | [ ]?<[^\W\d][^<>\r\n]*>                       # <Media omitted>, <This message was edited>
      | \A[^\r\n]+\.\w{2,5}[ ]\([^()\d\r\n]+\)(?=\s*$)  # IMG-1.jpg (file attached)
      | ^OPTION:[ ][^\r\n]*[ ]\(\d+[ ]votes?\)(?=\s*$)  # an answer in a poll
      | \A(?:null|POLL:|location:[ ]http\S+|live[ ]location[ ]shared
          |Missed[ ](?:group[ ])?\w+[ ]call|Waiting[ ]for[ ]this[ ]message
          |This[ ]message[ ]was[ ]deleted|You[ ]deleted[ ]this[ ]message
          |Ce[ ]message[ ]a[ ]été[ ]supprimé|Vous[ ]avez[ ]supprimé[ ]ce[ ]message
          |Pesan[ ]ini[ ](?:telah[ ])?dihapus|Anda[ ]menghapus[ ]pesan[ ]ini
          |ข้อความนี้ถูกลบ(?:แล้ว)?|คุณลบข้อความนี้)\.?(?=\s*$)
    )""",
    re.VERBOSE | re.MULTILINE,
)


def is_chat(start: str) -> bool:
    """Whether the text opens as a chat does, perhaps under a title."""
    lines = islice(filter(str.strip, start.splitlines()), 100)
    stamped = [bool(_STAMP.match(line)) for line in lines]
    return any(stamped[:1]) or (any(stamped[:5]) and sum(stamped) > len(stamped) / 3)


def read(job: Job, stream: TextIO) -> Iterator[Piece]:
    column = job.add_column()
    for line, entry in _entries(stream):
        stamp = _STAMP.match(entry)
        sender = stamp and _SENDER.match(entry, stamp.end())
        if not sender:
            yield Piece(entry)
            continue
        typed = entry[sender.end() :].rstrip("\r\n")
        piece = marked_up(entry[: sender.end()], typed, line, column, _NOT_TYPED)
        yield piece._replace(after=entry[sender.end() + len(typed) :])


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
