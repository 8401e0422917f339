"""Streaming XML as it was typed, so that all but the messages can be copied."""

import re
from collections.abc import Iterator
from typing import TextIO
from xml.parsers import expat

from hybridnorm.io.streams import LONGEST_ROW, read_tokens

# Phones write an emoji as the two halves of its UTF-16, which no XML parser accepts.
_NUMBERED = re.compile(r"&#(?:\d{1,6}|x[\da-fA-F]{1,5});")
# Its name, and its value within quotes.
ATTRIBUTE = re.compile(r"""\s([\w:.-]+)\s*=\s*("[^"]*"|'[^']*')""")


def read_xml(
    stream: TextIO, token: re.Pattern[str], what: str, longest: int = LONGEST_ROW
) -> Iterator[tuple[int, str]]:
    """As `read_tokens`, but raises ExpatError unless the XML is whole and well-formed."""

    def refuse(*_: object) -> None:
        raise expat.ExpatError("it defines XML entities")  # which could unfold past every limit

    checker = expat.ParserCreate("utf-8")
    checker.EntityDeclHandler = refuse
    for line, typed in read_tokens(stream, token, what, longest):
        checker.Parse(_NUMBERED.sub("?", typed))
        yield line, typed
    checker.Parse("", True)
