"""SubRip (.srt) and WebVTT (.vtt) subtitles. Numbers, times, tags and notes stay.

Subtitle libraries write a file anew, which renumbers cues and drops settings and notes.
"""

import re
from collections.abc import Iterator
from typing import TextIO

from hybridnorm.errors import UserError
from hybridnorm.files.counts import ColumnCounts
from hybridnorm.files.reading import Job, Passage, joined, marked_up
from hybridnorm.io.streams import read_lines

_TIME = r"(?:\d+:)?\d{1,2}:\d{1,2}(?:[,.]\d{1,3})?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}")
_BROKEN_TIMING = re.compile(r"\s*\d+:\d[\d:,. ]*[-–—]+ ?>")
_NOTES = re.compile(r"(?:\A|\n|\r(?!\n))[ \t]*(?>\r\n?|\n)(?:WEBVTT|NOTE|STYLE|REGION)\b")
_MARKUP = re.compile(
    r"""(
        </?[A-Za-z][^<>\r\n]*> | <[\d:.]+> | \{[^{}\r\n]*\}  # <v Wen Yu>, <00:01.500>, {\an8}
      | \[[^\[\]\r\n]*\] | \A\([^()\r\n]*\)  # a sound: [Music], (door slams)
      | (?>\r\n?|\n)(?![-–])  # a line is wrapped to fit; only a dash starts another speaker's
    )""",
    re.VERBOSE,
)
_LONGEST_CUE = 1000  # lines
# The most cues and their numbers that one sentence is read across.
_LONGEST_SENTENCE = 20


def read(job: Job, stream: TextIO) -> Iterator[Passage]:
    """A message is a cue, or several if a sentence goes on from one to the next."""
    pieces: list[Passage] = []
    for piece in _pieces(job.add_column(), stream):
        if not pieces and not piece.text:
            yield piece
            continue
        pieces.append(piece)
        is_whole = piece.text and not _goes_on(pieces[0].text, piece.text)
        if is_whole or len(pieces) == _LONGEST_SENTENCE:
            yield joined(pieces)
            pieces = []
    if pieces:
        yield joined(pieces)


def _goes_on(first: str, last: str) -> bool:
    """A writer who opened with a capital would also have closed with a mark."""
    ending = last.rstrip()[-1:]
    return first[0].isupper() and (ending.isalnum() or ending == ",")


def _pieces(column: ColumnCounts, stream: TextIO) -> Iterator[Passage]:
    """A piece from each line of times to the next, since empty lines may be missing or spare."""
    first, lines = 1, list[str]()
    for number, line in read_lines(stream):
        if _TIMING.match(line):
            # A number, or a name after an empty line, belongs to the cue that starts here.
            has_name = len(lines) > 2 and not lines[-2].strip()
            is_label = has_name or (lines and lines[-1].strip().isdecimal())
            label = lines.pop() if is_label else ""
            yield _cue(first, lines, column)
            yield Passage(label)
            first, lines = number, []
        elif _BROKEN_TIMING.match(line):
            raise UserError(
                f"the subtitle at line {max(number - 1, 1)} has no times such as "
                f"00:00:01,000 --> 00:00:02,000: {line.strip()[:60]!r}"
            )
        lines.append(line)
        if len(lines) > _LONGEST_CUE:
            raise UserError(f"the subtitle at line {first} has over {_LONGEST_CUE:,} lines")
    yield _cue(first, lines, column)


def _cue(number: int, lines: list[str], column: ColumnCounts) -> Passage:
    if not lines or not _TIMING.match(lines[0]):  # the top of the file
        return Passage("".join(lines))
    whole = "".join(lines[1:])
    typed = _NOTES.split(whole, maxsplit=1)[0].rstrip(" \r\n\x1a")
    piece = marked_up(lines[0], typed, number + 1, column, _MARKUP)
    return piece._replace(after=whole[len(typed) :])
