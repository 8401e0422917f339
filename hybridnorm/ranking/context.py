"""Weighing the readings of a message's open words against what stands around them."""

from collections.abc import Sequence
from math import log
from struct import Struct
from typing import NamedTuple

import numpy as np

from hybridnorm.ranking.analysis import Analysis, settled
from hybridnorm.ranking.network import layers, softmax
from hybridnorm.ranking.ngrams import CLASSES, EDGE, Ngrams
from hybridnorm.store.folder import Arrays
from hybridnorm.text.tokens import Message

# Class embeddings: two words before, two after, and both ends of the reading and of the word.
SLOTS = 7
# The slot of each row of `numbers`, whose order puts the sides of the two pairs in blocks.
_OFFSETS = np.array([0, 3, 1, 5, 4, 2, 6])[:, None] * CLASSES
_EDGE = settled(EDGE)
# Packing bytes is several times quicker than making an array from tuples.
_SITUATION, _NUMBERS = Struct("30f").pack, Struct("7n").pack
# Questions scored at once, which bounds the memory that a long message takes.
_BATCH = 500


class Question(NamedTuple):
    """Should tokens[first:stop] stay, or take another of their readings?"""

    first: int
    stop: int
    analysis: Analysis


class Context:
    """What the network sees of one message."""

    __slots__ = ("_about", "_message", "_padded", "_totals")

    def __init__(self, message: Message, words: Sequence[Analysis]) -> None:
        self._message, self._padded = message, [_EDGE, _EDGE, *words, _EDGE, _EDGE]
        change = unknown = foreign = 0.0
        for word in words:
            if word.change or word.unknown or word.foreign:
                change += word.change
                unknown += word.unknown
                foreign += word.foreign
        self._totals = change, unknown, foreign
        text, size = message.text, len(words)
        # Signs of a careful writer, who means "its" and "a" where they stand.
        self._about = (
            text.islower(),
            text.isupper(),
            text[0].isupper(),
            message.tokens[-1][-1] in ".?!",
            "'" in text or "’" in text,
            ", " in text,
            text.isascii(),
            log(min(size, 50)),
            min(len(text) / size, 7),
        )

    def _situation(self, first: int, stop: int) -> bytes:
        message, padded = self._message, self._padded
        tokens, gaps, size = message.tokens, message.gaps, len(padded) - 4
        change, unknown, foreign = self._totals
        token, own = tokens[first], padded[first + 2]
        left, right = padded[first + 1], padded[stop + 2]
        before = tokens[first - 1] if first else " "
        after = tokens[stop] if stop < size else " "
        capital = token[0].isupper()
        opens = capital and message.starts_sentence(first)
        return _SITUATION(
            opens,
            capital and not opens,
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
            change - own.change < 0.5,
            (change - own.change) / size,
            (unknown - own.unknown) / size,
            (foreign - own.foreign) / size,
            *self._about,
        )

    def rows(self, questions: Sequence[Question], ngrams: Ngrams) -> tuple[np.ndarray, np.ndarray]:
        """For every reading of every question: its features, and its embedding slots."""
        padded, blocks, situations, around, row = self._padded, [], [], [], 0
        for first, stop, analysis in questions:
            size = len(analysis.readings)
            blocks.append(analysis.rows)
            situations.append(self._situation(first, stop) * size)
            far = padded[first].last, padded[stop + 3].first
            left, right = padded[first + 1].last, padded[stop + 2].first
            around.append(_NUMBERS(*far, left, 0, 0, right, row) * size)
            row += size
        block = np.frombuffer(b"".join(blocks), np.uint16).reshape(row, -1)
        numbers = np.frombuffer(b"".join(around), np.intp).reshape(row, -1).T.copy()
        numbers[4:2:-1] = block[:, :2].T
        # The row in which each reading's word is kept: every reading is also compared with that.
        kept = numbers[6].copy()
        numbers[6] = numbers[4].take(kept)
        pairs = ngrams.associate(numbers[2:4], numbers[4:6])
        situation = np.frombuffer(b"".join(situations), np.float32).reshape(row, -1)
        parts: list = [block[:, 2:].view(np.float16), situation, *pairs, *pairs.take(kept, 1)]
        return np.concatenate(parts, 1), ngrams.classes.take(numbers) + _OFFSETS


class Ranker:
    def __init__(self, weights: Arrays, ngrams: Ngrams) -> None:
        self._weights, self.ngrams = weights, ngrams

    def weigh(
        self, message: Message, words: Sequence[Analysis], questions: Sequence[Question]
    ) -> list[list[float]]:
        """For each question, the probability of each reading."""
        context, answers = Context(message, words), []
        for start in range(0, len(questions), _BATCH):
            batch, row = questions[start : start + _BATCH], 0
            scores = layers(self._weights, *context.rows(batch, self.ngrams))[-1].tolist()
            for question in batch:
                size = len(question.analysis.readings)
                answers.append(softmax(scores[row : row + size]))
                row += size
        return answers
