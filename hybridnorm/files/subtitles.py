"""SubRip (.srt) and WebVTT (.vtt) subtitles. Numbers, times, tags and notes stay.

Subtitle libraries write a file anew, which renumbers cues and drops settings and notes.
"""

import re
from collections.abc import Iterator
from itertools import chain
from typing import TextIO

from hybridnorm.errors import UserError
from hybridnorm.files.reading import Job, Passage, in_parts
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
_LONGEST_SENTENCE = 10  # cues


def read(job: Job, stream: TextIO) -> Iterator[Passage]:
    """A message is a cue, or several if a sentence goes on from one to the next."""
    column = job.add_column()
    # What was copied before the sentence; its text and markup in turn; what has followed it.
    before, parts, gap = "", list[str](), ""
    row = cues = 0
    for number, timing, typed, rest in _cues(stream):
        own = _MARKUP.split(typed)
        if parts:
            parts += [gap + timing, *own]
        else:
            before, parts, row, cues = timing, own, number + 1, 0
        gap, cues = rest, cues + 1
        if cues == _LONGEST_SENTENCE or not _goes_on("".join(parts[::2]).strip()):
            yield in_parts(before, parts, row, column)._replace(after=gap)
            parts = []
    if parts:
        yield in_parts(before, parts, row, column)._replace(after=gap)


def _goes_on(text: str) -> bool:
    """A writer who opened with a capital would also have closed with a mark."""
    return text[:1].isupper() and (text[-1].isalnum() or text[-1] == ",")


def _cues(stream: TextIO) -> Iterator[tuple[int, str, str, str]]:
    """Each line of times, with its number, its text, and all else up to the next such line.

    Empty lines may be missing or spare, so they do not tell where a cue ends.
    """
    first, timing, lines = 0, "", list[str]()
    for number, line in chain(read_lines(stream), [(0, "")]):
        if _TIMING.match(line) or not line:
            whole = "".join(lines)
            # A number, or a name after an empty line, belongs to the next cue.
            is_named = len(lines) > 1 and not lines[-2].strip()
            if line and lines and (is_named or lines[-1].strip().isdecimal()):
                lines.pop()
            typed = _NOTES.split("".join(lines))[0].rstrip(" \r\n\x1a") if timing else ""
            yield first, timing, typed, whole[len(typed) :]
            first, timing, lines = number, line, []
        elif _BROKEN_TIMING.match(line):
            raise UserError(
                f"the subtitle at line {max(number - 1, 1)} has no times such as "
                f"00:00:01,000 --> 00:00:02,000: {line.strip()[:60]!r}"
            )
        elif len(lines) == _LONGEST_CUE:
            raise UserError(f"the subtitle at line {first} has over {_LONGEST_CUE:,} lines")
        else:
            lines.append(line)
