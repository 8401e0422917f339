"""SubRip (.srt) and WebVTT (.vtt) subtitles. Numbers, times, tags and notes stay.

Subtitle libraries write a file anew, which renumbers cues and drops settings and notes.
"""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import TextIO

from hybridnorm.errors import UserError
from hybridnorm.files.counts import ColumnCounts
from hybridnorm.files.reading import Job, Piece, joined, marked_up
from hybridnorm.io.streams import read_lines

_TIME = r"(?:\d+:)?\d{1,2}:\d{1,2}(?:[,.]\d{1,3})?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}")
_NOT_A_CUE = re.compile(r"\s*(?:WEBVTT|NOTE|STYLE|REGION)\b|\x1a")
_MARKUP = re.compile(
    r"""(
        </?[A-Za-z][^<>\r\n]*> | <[\d:.]+> | \{[^{}\r\n]*\}  # <v Wen Yu>, <00:01.500>, {\an8}
      | \[[^\[\]\r\n]*\] | \A\([^()\r\n]*\)  # a sound: [Music], (door slams)
      | (?>\r\n?|\n)(?![-–])  # a line is wrapped to fit; only a dash starts another speaker's
    )""",
    re.VERBOSE,
)
_LONGEST_BLOCK = 1000  # lines
# The most cues and blank lines that one sentence is read across.
_LONGEST_SENTENCE = 20


def read(job: Job, stream: TextIO) -> Iterator[Piece]:
    """A message is a cue, or several if a sentence goes on from one to the next."""
    pieces: list[Piece] = []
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


def _pieces(column: ColumnCounts, stream: TextIO) -> Iterator[Piece]:
    for is_gap, run in groupby(_marked_lines(stream), key=itemgetter(0)):
        if is_gap:
            yield from (Piece(line) for *_, line in run)
            continue
        block = list(islice(run, _LONGEST_BLOCK + 1))
        number, lines = block[0][1], [line for *_, line in block]
        start = _start_of_text(number, lines)
        whole = "".join(lines[start:])
        typed = whole.rstrip("\r\n")
        piece = marked_up("".join(lines[:start]), typed, number + start, column, _MARKUP)
        yield piece._replace(after=whole[len(typed) :])


def _marked_lines(stream: TextIO) -> Iterator[tuple[bool, int, str]]:
    """Whether each line parts two blocks, with its number and its text."""
    is_vtt, previous = False, ""
    for number, line in read_lines(stream):
        is_vtt = is_vtt or line.startswith("WEBVTT")
        # YouTube opens a cue's text with a line that holds only a space.
        opens_text = is_vtt and line.startswith(" ") and _TIMING.match(previous)
        yield not (line.strip() or opens_text), number, line
        previous = line


def _start_of_text(number: int, lines: list[str]) -> int:
    """How many lines of a block, which starts at line `number`, are not a cue's text."""
    if len(lines) > _LONGEST_BLOCK:
        raise UserError(f"the subtitle at line {number} has over {_LONGEST_BLOCK:,} lines")
    timings = [i for i, line in enumerate(lines) if _TIMING.match(line)]
    if len(timings) > 1:
        raise UserError(f"the subtitle at line {number + timings[1]} needs an empty line before it")
    if timings:
        return timings[0] + 1
    if _NOT_A_CUE.match(lines[0]):
        return len(lines)
    raise UserError(
        f"the subtitle at line {number} has no times such as 00:00:01,000 --> 00:00:02,000: "
        f"{''.join(lines).strip()[:60]!r}"
    )
