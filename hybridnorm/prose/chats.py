"""The parts of a pasted chat that are no sentences: speakers' labels, names and times."""

import re
from collections.abc import Iterator

from hybridnorm.languages import Language
from hybridnorm.prose.casing import Casing, is_careful
from hybridnorm.prose.sentences import Sentence
from hybridnorm.text.speakers import STAMP, TIME
from hybridnorm.text.tokens import Message, is_speaker

_STAMP, _TIME = re.compile(STAMP), re.compile(TIME)
_NAME_PART = re.compile(r"\w[\w'’-]*")
_LONGEST_NAME = 3


def turns(message: Message, casing: Casing, language: Language) -> Iterator[tuple[int, int]]:
    """Where each message of a chat starts and ends. Any other text is one message."""
    text = message.text
    labels = []
    for i, token in enumerate(message.tokens):
        if i == 0 or "\n" in message.gaps[i]:
            start, end = message.span(i, i + 1)
            if is_speaker(token):
                labels.append((start, end))
            elif stamp := _STAMP.match(text, start):
                labels.append(stamp.span())
    # In careful text, one label of ordinary words is part of its sentence: "Note: it is shut."
    if len(labels) == 1 and is_careful(text, language):
        words = _NAME_PART.findall(text[slice(*labels[0])].lower())
        if all(map(casing.is_ordinary, words)):
            labels = []
    start = 0
    for label in labels:
        yield start, label[0]
        start = label[1]
    yield start, len(text)


def is_name_or_time(message: Message, sentence: Sentence, casing: Casing) -> bool:
    """Whether a sentence is a whole line that holds only a name, a time or both."""
    first, stop, gaps = sentence.first, sentence.stop, message.gaps
    starts_line = first == 0 or "\n" in gaps[first]
    ends_line = stop == len(message.tokens) or "\n" in gaps[stop]
    if not (starts_line and ends_line):
        return False
    start, end = message.span(first, stop)
    rest, times = _TIME.subn(" ", message.text[start:end])
    words = _NAME_PART.findall(rest)
    if len(words) > _LONGEST_NAME:
        return False
    if not all(word.istitle() or casing.is_name(word) for word in words):
        return False
    if times or any(map(casing.is_name, words)):
        return True
    # Common words with capitals are a name above a time (Mum), or if one may be (Mark Brown).
    above_time = stop < len(message.tokens) and _TIME.match(message.text, end + len(gaps[stop]))
    all_ordinary = all(casing.is_ordinary(word.lower()) for word in words)
    return bool(above_time) or (len(words) > 1 and not all_ordinary)
