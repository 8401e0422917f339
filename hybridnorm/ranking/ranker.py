"""Weighing the readings of open words against what stands around them."""

from collections.abc import Iterator, Sequence
from math import log
from operator import add
from typing import NamedTuple

import numpy as np

from hybridnorm.model import Model
from hybridnorm.model.bigrams import EDGE
from hybridnorm.model.folder import Arrays
from hybridnorm.model.weights import BIGRAM_WIDTH, FIRST_ROW
from hybridnorm.ranking.analysis import Analysis
from hybridnorm.ranking.network import Batch, matrix, ranker_layers, softmax
from hybridnorm.ranking.word import Word
from hybridnorm.text.shapes import SHAPES
from hybridnorm.text.tokens import Message

# How many tokens on each side the ranker sees.
_REACH = 7
# Questions scored at once, which bounds the memory that a long message takes.
_BATCH = 500
# The block of embeddings for each number that `_slots` gives.
_SITUATION_BLOCKS = (
    *("class two before", "class before", "class of the word", "class after", "class two after"),
    *("shape two before", "shape before", "shape of the word", "shape after", "shape two after"),
    *("topic before", "topic after", *["topic nearby"] * (2 * _REACH - 2)),
)
_SITUATION_ROWS = [FIRST_ROW[block] for block in _SITUATION_BLOCKS]
_FIRST_CLASS = FIRST_ROW["class of the reading's first word"]
_LAST_CLASS = FIRST_ROW["class of the reading's last word"]


class Context:
    """A message with its words, and what the ranker sees of it as a whole."""

    __slots__ = ("message", "words", "overview")

    def __init__(self, message: Message, words: list[Word]) -> None:
        self.message, self.words = message, words
        # The words between edges, the sums of their signs, and the writer's manner. The ranker
        # fills this in, since most messages raise no question.
        self.overview: tuple[list[Word], list[float], tuple[float, ...]] | None = None


class Question(NamedTuple):
    """Should tokens[first:stop] stay, or take another of their readings?"""

    context: Context
    first: int
    stop: int
    analysis: Analysis


class Ranker:
    def __init__(self, model: Model, weights: Arrays) -> None:
        self._weights, self._bigrams, self._numbered = weights, model.bigrams, model.rules.numbered
        edge = Word(" ", " ", Analysis(EDGE, EDGE), model)
        edge.shape = SHAPES["edge"]
        self._edges = [edge] * _REACH

    def weigh(self, questions: Sequence[Question]) -> Iterator[list[float]]:
        """For each question, the probability of each reading."""
        for start in range(0, len(questions), _BATCH):
            some = questions[start : start + _BATCH]
            scores, row = ranker_layers(self._weights, self.describe(some))[-1].tolist(), 0
            for question in some:
                size = len(question.analysis.readings)
                yield softmax(scores[row : row + size])
                row += size

    def describe(self, questions: Sequence[Question]) -> Batch:
        bigrams: list[float] = []
        reading_slots: list[int] = []
        situations: list[float] = []
        situation_slots: list[int] = []
        associate, class_of = self._bigrams.associate, self._bigrams.class_of
        for context, first, stop, analysis in questions:
            message, words = context.message, context.words
            if context.overview is None:
                context.overview = (
                    self._edges + words + self._edges,
                    _totals(words),
                    _manner(message),
                )
            padded, totals, manner = context.overview
            # The tokens around the question, with its first in the middle.
            window = padded[first : first + _REACH + 1] + padded[stop + _REACH : stop + 2 * _REACH]
            before, after = window[_REACH - 1].analysis.last, window[_REACH + 1].analysis.first
            as_typed = len(bigrams)
            for start, end in analysis.ends:
                bigrams += associate(before, start)
                bigrams += associate(end, after)
                reading_slots += (_FIRST_CLASS + class_of[start], _LAST_CLASS + class_of[end])
            situations += _place(message, first, stop)
            situations += self._company(window, totals, manner, len(words))
            # Every reading is also compared with how well the word fits as it stands.
            situations += bigrams[as_typed : as_typed + BIGRAM_WIDTH]
            situation_slots += map(add, _SITUATION_ROWS, self._slots(window, analysis))

        features = np.concatenate([question.analysis.features for question in questions])
        return Batch(
            np.concatenate((features, matrix(bigrams, float, len(features))), 1),
            matrix(reading_slots, int, len(features)),
            matrix(situations, float, len(questions)),
            matrix(situation_slots, int, len(questions)),
            np.array([len(question.analysis.ends) for question in questions]),
        )

    def _company(
        self, window: list[Word], totals: list[float], manner: tuple[float, ...], size: int
    ) -> tuple[float, ...]:
        """How noisy, foreign or careful the neighbours and the rest of the message are."""
        before, word, after = window[_REACH - 1 : _REACH + 2]
        left, right = before.analysis, after.analysis
        rest = [total - own for total, own in zip(totals, word.signs, strict=False)] or totals
        change, unknown, foreign, noisy, code, letters, titles, shouts = rest
        return (
            left.change,
            right.change,
            left.unknown,
            right.unknown,
            left.foreign + right.foreign,
            min(change, 3),
            change < 0.5,
            change / size,
            unknown / size,
            foreign / size,
            *manner,
            min(noisy, 3),
            min(code, 2),
            min(letters, 5),
            titles / size,
            shouts / size,
            min(foreign, 4),
            size == 1,
            before.key in self._numbered,
            word.key in (before.key, after.key),
        )

    def _slots(self, window: list[Word], analysis: Analysis) -> list[int]:
        two_before, before, word, after, two_after = near = window[_REACH - 2 : _REACH + 3]
        class_of = self._bigrams.class_of
        return [
            class_of[two_before.analysis.last],
            class_of[before.analysis.last],
            class_of[analysis.ends[0][0]],
            class_of[after.analysis.first],
            class_of[two_after.analysis.first],
            *[each.shape for each in near],
            before.topic,
            after.topic,
            *[each.topic for each in window[: _REACH - 1] + window[_REACH + 2 :]],
        ]


def _totals(words: list[Word]) -> list[float]:
    signs = [word.signs for word in words if word.signs] or [(0,) * 8]
    return list(map(sum, zip(*signs, strict=True)))


def _manner(message: Message) -> tuple[float, ...]:
    """Signs of a careful writer, who means "its" and "a" where they stand."""
    text, size = message.text, len(message.tokens)
    return (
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


def _place(message: Message, first: int, stop: int) -> tuple[bool, ...]:
    """The capitals and the spaces of the tokens and of those beside them."""
    tokens, gaps = message.tokens, message.gaps
    token = tokens[first]
    before = tokens[first - 1] if first else " "
    after = tokens[stop] if stop < len(tokens) else " "
    has_capital = token[0].isupper()
    opens = has_capital and message.starts_sentence(first)
    return (
        opens,
        has_capital and not opens,
        len(token) > 1 and token.isupper(),
        not token[1:].islower() and not token.isupper() and token != token.lower(),
        before[0].isupper(),
        before.isupper(),
        after[0].isupper(),
        after.isupper(),
        first > 0 and not gaps[first],
        stop < len(tokens) and not gaps[stop],
        stop - first > 1,
    )
