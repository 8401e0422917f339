"""Cutting a text into the lines that are punctuated, each by itself, and passing over labels."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hybridnorm.prose.casing import Casing
from hybridnorm.prose.tagger import PICTURE, STOPS, tagger_key
from hybridnorm.text.speakers import STAMP, TIME
from hybridnorm.text.tokens import Message, is_speaker

CLOSERS = frozenset("\"'”’»)]*")
_BULLETS = frozenset("-*•#|")
_STAMP, _TIME = re.compile(STAMP), re.compile(TIME)
_NAME_PART = re.compile(r"\w[\w'’-]*")
_LONGEST_NAME = 3
# A line this long, in careful text, was broken to fit a width.
_WRAPPED = 40


class LineSpan(NamedTuple):
    first: int
    stop: int
    is_careful: bool
    # False after a line that ends in a comma.
    opens_sentence: bool
    # False for an item of a list, and for a name or a time.
    takes_marks: bool


def lines(message: Message, casing: Casing, texted: list[int]) -> Iterator[LineSpan]:
    """`texted` has the offsets, in order, of the words that were typed as texting forms."""
    tokens = message.tokens
    for turn in filter(None, _turns(message, casing)):
        start, end = message.span(turn.start, turn.stop)
        # A phone gives a first capital to those who take no care, too.
        is_texted = bisect_left(texted, end) - bisect_left(texted, start) > 1
        careful = not is_texted and _is_careful(tokens[turn.start : turn.stop], casing)
        starts = [i for i in turn if i == turn.start or "\n" in message.gaps[i]]
        wrapped = {i for first, i in pairwise(starts) if careful and _is_wrapped(message, first, i)}
        for first, stop in pairwise(i for i in (*starts, turn.stop) if i not in wrapped):
            opens = first == turn.start or tokens[first - 1] not in ",;"
            is_item = tokens[first] in _BULLETS and message.gaps[first + 1]
            is_sentence = not (is_item or _is_name_or_time(message, first, stop, casing))
            yield LineSpan(first, stop, careful, opens, is_sentence)


def _turns(message: Message, casing: Casing) -> list[range]:
    """The tokens of each message of a chat. Any other text is one message."""
    turns, first, label = [], 0, ""
    for i, token in enumerate(message.tokens):
        if i >= first and (i == 0 or "\n" in message.gaps[i]):
            stamp = _STAMP.match(message.text, message.span(i, i + 1)[0])
            if is_speaker(token) or stamp:
                turns.append(range(first, i))
                first = message.touched(*stamp.span()).stop if stamp else i + 1
                label = token
    # In careful text, one label of ordinary words is part of its sentence: "Note: it is shut."
    is_ordinary = len(turns) == 1 and all(map(casing.is_ordinary, _NAME_PART.findall(label)))
    if is_ordinary and is_speaker(label) and _is_careful(message.tokens, casing):
        return [range(len(message.tokens))]
    return [*turns, range(first, len(message.tokens))]


def _is_careful(tokens: list[str], casing: Casing) -> bool:
    """Whether the writer opened with a capital, closed with a mark and was not lazy between."""
    opening = next((token for token in tokens if token[0].isalnum()), "")
    closing = (t for t in reversed(tokens) if t not in CLOSERS and tagger_key(t) != PICTURE)
    is_closed = next(closing, " ")[0] in STOPS
    return is_closed and not opening[:1].islower() and not any(map(casing.lacks_capital, tokens))


def _is_wrapped(message: Message, first: int, i: int) -> bool:
    """Whether the line from tokens[first] up to tokens[i] was broken only to fit a width."""
    if message.gaps[i].count("\n") > 1 or message.tokens[i - 1][0] in STOPS:
        return False
    start, end = message.span(first, i)
    return message.tokens[i][0].islower() or end - start >= _WRAPPED


def _is_name_or_time(message: Message, first: int, stop: int, casing: Casing) -> bool:
    """Whether a whole line holds only a name, a time or both, as above a message."""
    if first and "\n" not in message.gaps[first]:
        return False
    rest, times = _TIME.subn(" ", message.text[slice(*message.span(first, stop))])
    words = _NAME_PART.findall(rest)
    if len(words) > _LONGEST_NAME or not all(w.istitle() or casing.is_name(w) for w in words):
        return False
    # Common words with capitals are a name if one of them may be: Mark Brown.
    may_be_name = len(words) > 1 and not all(map(casing.is_ordinary, words))
    return bool(times) or may_be_name or any(map(casing.is_name, words))
