"""Weighing the readings of a message's open words against what stands around them."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from hybridnorm.ranking.analysis import Analysis
from hybridnorm.ranking.network import layers, softmax
from hybridnorm.ranking.ngrams import CLASSES, EDGE, Ngrams
from hybridnorm.store.folder import Arrays
from hybridnorm.text.tokens import Message

# Class embeddings: two words before, two after, and both ends of the reading and of the word.
SLOTS = 7
_OFFSETS = (np.arange(SLOTS, dtype=np.int32) * CLASSES)[:, None]
_EDGE = Analysis(EDGE, EDGE)


class Question(NamedTuple):
    """Should tokens[first:stop] stay, or take another of their readings?"""

    first: int
    stop: int
    analysis: Analysis


def context_rows(
    message: Message, words: Sequence[Analysis], questions: Sequence[Question], ngrams: Ngrams
) -> tuple[np.ndarray, np.ndarray]:
    """The network's input for every reading of every question: features, and embedding slots."""
    text, tokens, gaps, size = message.text, message.tokens, message.gaps, len(words)
    _, _, changes, unknowns, foreigns, _, _ = zip(*words, strict=True)
    change, unknown, foreign = sum(changes), sum(unknowns), sum(foreigns)
    # Signs of a careful writer, who means "its" and "a" where they stand.
    about_message = (
        text.islower(),
        text.isupper(),
        text[0].isupper(),
        tokens[-1][-1] in ".?!",
        "'" in text or "’" in text,
        ", " in text,
        text.isascii(),
        log(min(size, 50)),
        min(len(text) / size, 7),
    )
    padded = [_EDGE, _EDGE, *words, _EDGE, _EDGE]
    situations, neighbours, sizes, row = [], [], [], 0
    for first, stop, analysis in questions:
        token, own = tokens[first], words[first]
        left, right = padded[first + 1], padded[stop + 2]
        before = tokens[first - 1] if first else " "
        after = tokens[stop] if stop < size else " "
        capital = token[0].isupper()
        situations.append(
            (
                capital and message.starts_sentence(first),
                capital and not message.starts_sentence(first),
                len(token) > 1 and token.isupper(),
                not token[1:].islower() and not token.isupper() and token != token.lower(),
                before[0].isupper(),
                before.isupper(),
                after[0].isupper(),
                after.isupper(),
                first > 0 and not gaps[first],
                stop < size and not gaps[stop],
                stop - first > 1,
                left.change,
                right.change,
                left.unknown,
                right.unknown,
                left.foreign + right.foreign,
                # How noisy and how foreign the rest of the message is.
                min(change - own.change, 3),
                (change - own.change) / size,
                (unknown - own.unknown) / size,
                (foreign - own.foreign) / size,
                *about_message,
            )
        )
        neighbours.append((padded[first].last, left.last, right.first, padded[stop + 3].first, row))
        sizes.append(len(analysis.readings))
        row += sizes[-1]
    block = np.frombuffer(b"".join([q.analysis.rows for q in questions]), np.uint16).reshape(
        row, -1
    )
    around = np.array(neighbours, np.uint32).repeat(sizes, 0)
    # The row in which each reading's word is kept: every reading is also compared with that.
    kept = around[:, 4]
    numbers = np.concatenate((around[:, :4], block[:, :2], block[kept, :1]), 1)
    pairs = ngrams.associate(numbers[:, 1::4], numbers[:, 4:1:-2]).reshape(row, -1)
    rows = np.concatenate(
        (
            block[:, 2:].view(np.float16),
            np.array(situations, np.float32).repeat(sizes, 0),
            pairs,
            pairs.take(kept, 0),
        ),
        1,
    )
    return rows, ngrams.classes.take(numbers.T) + _OFFSETS


class Ranker:
    def __init__(self, weights: Arrays, ngrams: Ngrams) -> None:
        self._weights, self.ngrams = weights, ngrams

    def weigh(
        self, message: Message, words: Sequence[Analysis], questions: Sequence[Question]
    ) -> list[list[float]]:
        """For each question, the probability of each reading."""
        rows, slots = context_rows(message, words, questions, self.ngrams)
        scores = layers(self._weights, rows, slots)[-1].tolist()
        answers, row = [], 0
        for question in questions:
            size = len(question.analysis.readings)
            answers.append(softmax(scores[row : row + size]))
            row += size
        return answers
