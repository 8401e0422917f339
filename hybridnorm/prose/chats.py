"""The parts of a pasted chat that are no sentences: speakers' labels, names and times."""

import re
from collections.abc import Iterator

from hybridnorm.languages import Language
from hybridnorm.prose.casing import Casing, is_careful
from hybridnorm.prose.sentences import Sentence
from hybridnorm.text.speakers import SPEAKER, STAMP, TIME
from hybridnorm.text.tokens import Message

_LABEL, _TIME = re.compile(f"{SPEAKER}|{STAMP}"), re.compile(TIME)
_NAME_PART = re.compile(r"\w[\w'’-]*")
_LONGEST_NAME = 3


def turns(message: Message, casing: Casing, language: Language) -> Iterator[tuple[int, int]]:
    """Where each message of a chat starts and ends. Any other text is one message."""
    text = message.text
    labels = list(_LABEL.finditer(text))
    if labels:
        # A line of a code block may look like a label, but it starts inside a token.
        starts = {message.span(i, i + 1)[0] for i in range(len(message.tokens))}
        labels = [label for label in labels if label.start() in starts]
    # In careful text, one label of ordinary words is part of its sentence: "Note: it is shut."
    if len(labels) == 1 and is_careful(text, language):
        words = _NAME_PART.findall(labels[0][0].lower())
        if all(map(casing.is_ordinary, words)):
            labels = []
    start = 0
    for label in labels:
        yield start, label.start()
        start = label.end()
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
