"""SubRip (.srt) and WebVTT (.vtt) subtitles. Numbers, times, tags and notes stay.

Subtitle libraries write a file anew, which renumbers cues and drops settings and notes.
"""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from typing import TextIO

from hybridnorm.errors import UserError
from hybridnorm.files.reading import Job, Piece, marked_up
from hybridnorm.io.streams import read_lines

_TIME = r"(?:\d+:)?\d{1,2}:\d{1,2}(?:[,.]\d{1,3})?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}")
_NOT_A_CUE = re.compile(r"\s*(?:WEBVTT|NOTE|STYLE|REGION)\b|\x1a")
_MARKUP = re.compile(
    r"""(
        </?[A-Za-z][^<>\r\n]*> | <[\d:.]+> | \{[^{}\r\n]*\}  # <v Wen Yu>, <00:01.500>, {\an8}
      | (?>\r\n?|\n)(?![-–])  # a line is wrapped to fit; only a dash starts another speaker's
    )""",
    re.VERBOSE,
)
_LONGEST_BLOCK = 1000  # lines


def read(job: Job, stream: TextIO) -> Iterator[Piece]:
    column = job.add_column()
    for is_blank, run in groupby(read_lines(stream), key=lambda numbered: not numbered[1].strip()):
        if is_blank:
            yield from (Piece(line) for _, line in run)
            continue
        block = list(islice(run, _LONGEST_BLOCK + 1))
        number, lines = block[0][0], [line for _, line in block]
        start = _start_of_text(number, lines)
        whole = "".join(lines[start:])
        typed = whole.rstrip("\r\n")
        piece = marked_up("".join(lines[:start]), typed, number + start, column, _MARKUP)
        yield piece._replace(after=whole[len(typed) :])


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
