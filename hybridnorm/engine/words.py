"""A row of the word table: all that the engine knows of a token, whatever the message."""

import struct
from functools import cache
from typing import NamedTuple

import numpy as np

from hybridnorm.engine.analysis import Analysis
from hybridnorm.model import Model
from hybridnorm.model.bigrams import TOPICS
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.model.weights import SIGNS
from hybridnorm.text.shapes import SHAPES, STATUSES, shape
from hybridnorm.text.spelling import bare

# What the cascade does with a token.
(
    STAYS,
    # A speaker's label, after which a new message begins.
    LABEL,
    # It has one sure reading: from the direct mapping, or from a list of misspellings.
    DIRECT,
    LISTED,
    # A standard word that is weighed only if another reading fits its neighbours better.
    CONFUSABLE,
    # Any other word: it may have readings, and may be a piece of a word that was broken apart.
    OPEN,
) = range(6)

# What the ranker sees of a word. Its neighbours see the first and last of its likeliest reading.
COLUMNS = (
    *("first", "last", "class of first", "class of last", "topic", "shape"),
    *SIGNS,
    *("standard", "numbered", "unit", "plural", "vowel"),
)
_RECORD = struct.Struct(f"={len(COLUMNS)}H")
_ENDS = struct.Struct("=5H")
_TOPIC, _SHAPE, _UNKNOWN, _FOREIGN, _CODE, _STANDARD = map(
    COLUMNS.index, ("topic", "shape", "unknown", "foreign", "code", "standard")
)
# The chance of a change, in percent, from which a word is a sure sign of a noisy message.
_NOISY = 90
# For each shape: its number, and whether it is code, a lone letter, or has one capital or all.
_LOOKS = {
    name: (number, (name == "code", "letter" in name, "title" in name, "upper" in name))
    for name, number in SHAPES.items()
}
# A stored row: its role, whether it is notable, its record, and then any readings.
_HEAD = struct.Struct("=B?2H")
_RECORD_END = 2 + _RECORD.size


@cache
def reading_type(width: int) -> np.dtype:
    """A reading as numbers: the bigram numbers of its first and last word, the bar that the
    fit gate sets it, and its share of the ranker's first layer."""
    return np.dtype([("ends", "u2", 2), ("bar", "i2"), ("share", "f2", width)])


class Word(NamedTuple):
    key: str
    # Its COLUMNS. Joined, the records of a batch are an array.
    record: bytes
    first: int
    last: int
    role: int = STAYS
    # False for most words of most messages, which the cascade then passes over.
    is_notable: bool = False
    # Its one sure reading, for the roles that have one.
    replacement: str = ""
    # The readings to weigh, the word itself first, and the same as an array of `reading_type`.
    readings: tuple[str, ...] = ()
    numbers: bytes = b""
    # The first three numbers of each reading, for a confusable word.
    rivals: tuple[tuple[int, int, int], ...] = ()

    @property
    def is_standard(self) -> bool:
        return _RECORD.unpack(self.record)[_STANDARD] == STANDARD

    @property
    def is_unknown(self) -> bool:
        return self.record[2 * _UNKNOWN : 2 * _UNKNOWN + 2] != b"\0\0"

    def to_bytes(self) -> bytes:
        row = bytes([self.role, self.is_notable]) + self.record
        if self.replacement or self.readings:
            row += "\t".join([self.replacement, *self.readings]).encode() + b"\n" + self.numbers
        return row


def from_bytes(key: str, row: bytes) -> Word:
    role, is_notable, first, last = _HEAD.unpack_from(row)
    if len(row) == _RECORD_END:
        return Word(key, row[2:], first, last, role, is_notable)
    texts, _, numbers = row[_RECORD_END:].partition(b"\n")
    replacement, *readings = texts.decode().split("\t")
    record = row[2:_RECORD_END]
    rivals = _ends(numbers, len(readings)) if role == CONFUSABLE else ()
    return Word(
        key, record, first, last, role, is_notable, replacement, tuple(readings), numbers, rivals
    )


def _ends(numbers: bytes, readings: int) -> tuple[tuple[int, int, int], ...]:
    return tuple(struct.iter_unpack(f"=2Hh{len(numbers) // readings - 6}x", numbers))


def new_word(
    key: str, analysis: Analysis, numbers: bytes, role: int, replacement: str, model: Model
) -> Word:
    """The row of a token that was typed just as it is folded."""
    first, last, standard, unknown, foreign, chance, readings = analysis[:7]
    rules, language, change = model.rules, model.language, round(100 * chance)
    number, looks = _LOOKS[shape(key, "foreign" if foreign else STATUSES[standard])]
    record = _RECORD.pack(
        *_as_neighbour(first, last, number, model),
        *(number, change, unknown, foreign, change > _NOISY, *looks, standard),
        key in rules.numbered,
        key in rules.units,
        key.endswith(language.plurals),
        key[0] in language.vowels or bare(key[0])[:1] in language.elides_before,
    )
    is_notable = role != STAYS or key in rules.phrases.followers
    rivals = _ends(numbers, len(readings)) if role == CONFUSABLE else ()
    return Word(
        key, record, first, last, role, is_notable, replacement, tuple(readings), numbers, rivals
    )


def _as_neighbour(first: int, last: int, shape: int, model: Model) -> tuple[int, ...]:
    bigrams = model.bigrams
    topic = bigrams.topic_of[last] or TOPICS + shape
    return first, last, bigrams.class_of[first], bigrams.class_of[last], topic


def reshaped(record: bytes, token: str) -> bytes:
    """The record of a word, for a token that spells it with capitals."""
    columns = list(_RECORD.unpack(record))
    status = "foreign" if columns[_FOREIGN] else STATUSES[columns[_STANDARD]]
    columns[_SHAPE], columns[_CODE:_STANDARD] = _LOOKS[shape(token, status)]
    if columns[_TOPIC] >= TOPICS:
        columns[_TOPIC] = TOPICS + columns[_SHAPE]
    return _RECORD.pack(*columns)


def read_as(word: Word, reading: int, model: Model) -> Word:
    """The word as its neighbours see it once one of its readings is chosen."""
    first, last, _ = _ends(word.numbers, len(word.readings))[reading]
    if (first, last) == (word.first, word.last):
        return word
    ends = _ENDS.pack(*_as_neighbour(first, last, _RECORD.unpack(word.record)[_SHAPE], model))
    return word._replace(record=ends + word.record[_ENDS.size :], first=first, last=last)


def edge_record(number: int, model: Model) -> bytes:
    """What the ranker sees beyond the ends of a message."""
    known = *_as_neighbour(number, number, SHAPES["edge"], model), SHAPES["edge"]
    return _RECORD.pack(*known, *[0] * (len(COLUMNS) - len(known)))
