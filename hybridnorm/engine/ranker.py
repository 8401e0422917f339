"""Weighing the readings of open words against what stands around them, column by column."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from hybridnorm.engine.analysis import Analysis
from hybridnorm.engine.network import Batch, first_shares, matrix, ranker_layers, softmax
from hybridnorm.engine.words import COLUMNS, Word, edge_record, reading_type
from hybridnorm.model import Model
from hybridnorm.model.bigrams import EDGE, Bigrams
from hybridnorm.model.folder import Arrays
from hybridnorm.model.weights import FIRST_ROW, NEIGHBOURS, SIGNS, WIDTH
from hybridnorm.text.tokens import Message

# How many tokens on each side the ranker sees.
_REACH = 7
# Questions scored at once, which bounds the memory that a long message takes.
_MOST_QUESTIONS = 1000
# The embeddings of a question: a word's distance from it, the word's column, and its block.
_SLOTS = (
    (-2, "class of last", "class two before"),
    (-1, "class of last", "class before"),
    (1, "class of first", "class after"),
    (2, "class of first", "class two after"),
    (-2, "shape", "shape two before"),
    (-1, "shape", "shape before"),
    (0, "shape", "shape of the word"),
    (1, "shape", "shape after"),
    (2, "shape", "shape two after"),
    (-1, "topic", "topic before"),
    (1, "topic", "topic after"),
    *((place, "topic", "topic nearby") for place in range(-_REACH, _REACH + 1) if abs(place) > 1),
)
_SLOT_ROWS = np.array([FIRST_ROW[block] for _, _, block in _SLOTS])
_READING_BLOCKS = "the reading's first word", "the reading's last word", "the word"
_READING_ROWS = np.array([FIRST_ROW[f"class of {block}"] for block in _READING_BLOCKS])

# All that one gather takes from the words around a question.
_GATHERED = (
    *((place, column) for place, column, _ in _SLOTS),
    *NEIGHBOURS,
    *((0, sign) for sign in SIGNS),
    *((-1, "last"), (1, "first")),
)
_SLOTS_END, _NEIGHBOURS_END = len(_SLOTS), len(_SLOTS) + len(NEIGHBOURS)
# Places before the question count from its first token, and those after it from its last.
_SIDES = np.array([int(place > 0) for place, _ in _GATHERED])
_OFFSETS = np.array([place * len(COLUMNS) + COLUMNS.index(column) for place, column in _GATHERED])
_SIGNS = slice(COLUMNS.index(SIGNS[0]), COLUMNS.index(SIGNS[-1]) + 1)
# How far the rest of a message is counted for each sign.
_MOST_SIGNS, _HALF = np.array([300, 4, 4, 3, 2, 5, 4, 4]), np.array(50)


class Context(NamedTuple):
    """What one speaker wrote: the tokens of a message from `start` on, as words."""

    message: Message
    start: int
    words: list[Word]

    def neighbours(self, i: int) -> tuple[int, int]:
        """The bigram numbers of the words on each side of the message's token i."""
        _, start, words = self
        i -= start
        return words[i - 1].last if i else EDGE, words[i + 1].first if i + 1 < len(words) else EDGE


class Question(NamedTuple):
    """Should the message's tokens[first:stop] stay, or take another of the word's readings?"""

    context: Context
    first: int
    stop: int
    word: Word


class Ranker:
    def __init__(self, model: Model, weights: Arrays) -> None:
        """Without weights, as in training, a reading's share is its features."""
        self._weights, self._bigrams = weights, model.bigrams
        self.reading_type = reading_type(len(weights["b1"]) if weights else WIDTH)
        self._edges = edge_record(EDGE, model) * _REACH

    def shares(self, analysis: Analysis) -> np.ndarray:
        if not self._weights:
            return analysis.features
        slots = reading_slots(analysis.ends, self._bigrams)
        return first_shares(self._weights, analysis.features, slots)

    def weigh(self, questions: Sequence[Question]) -> list[list[float]]:
        """For each question, the probability of each reading."""
        answers = []
        for start in range(0, len(questions), _MOST_QUESTIONS):
            some = questions[start : start + _MOST_QUESTIONS]
            scores, row = ranker_layers(self._weights, self.describe(some))[-1].tolist(), 0
            for question in some:
                size = len(question.word.readings)
                answers.append(softmax(scores[row : row + size]))
                row += size
        return answers

    def describe(self, questions: Sequence[Question]) -> Batch:
        records, numbers = [self._edges], []
        places: list[int] = []
        seen: list[float] = []
        starts: list[int] = []
        end, row, last_context = _REACH, 0, None
        for context, first, stop, word in questions:
            if context is not last_context:
                last_context, manner, size = context, _manner(context), len(context.words)
                records += [each.record for each in context.words]
                records.append(self._edges)
                starts.append(end)
                shift, end = end - context.start, end + size + _REACH
            numbers.append(word.numbers)
            sides = (shift + first) * len(COLUMNS), (shift + stop - 1) * len(COLUMNS)
            places += (*sides, len(starts) - 1, size, len(word.readings), row)
            row += len(word.readings)
            seen += _place(context, first, stop)
            seen += manner

        table = np.frombuffer(b"".join(records), np.uint16).astype(np.intp)
        readings = np.frombuffer(b"".join(numbers), self.reading_type)
        place = matrix(places, int, len(questions))
        sizes = place[:, 4]
        near = table.take(place.take(_SIDES, 1) + _OFFSETS)

        # Each reading between its neighbours is two pairs of words.
        around = near[:, -2:].repeat(sizes, 0)
        fours = np.concatenate((around[:, :1], readings["ends"], around[:, 1:]), 1)
        bigrams = self._bigrams.associate(fours.reshape(-1, 2)).reshape(row, -1)

        # How noisy, foreign or careful the rest of the message is.
        totals = np.add.reduceat(table.reshape(-1, len(COLUMNS))[:, _SIGNS], starts)
        rest = totals.take(place[:, 2], 0) - near[:, _NEIGHBOURS_END:-2]
        situations = (
            near[:, _SLOTS_END:_NEIGHBOURS_END],
            np.minimum(rest, _MOST_SIGNS),
            rest / place[:, 3:4],
            rest[:, :1] < _HALF,
            matrix(seen, float, len(questions)),
            # Every reading is also compared with how well the word fits as it stands.
            bigrams.take(place[:, 5], 0),
        )
        slots = near[:, :_SLOTS_END] + _SLOT_ROWS
        return Batch(readings["share"], bigrams, np.concatenate(situations, 1), slots, sizes)


def reading_slots(ends: Sequence[Sequence[int]], bigrams: Bigrams) -> np.ndarray:
    """The embeddings of each reading of a word, given the bigram numbers of their ends."""
    return bigrams.classes.take([(first, last, ends[0][0]) for first, last in ends]) + _READING_ROWS


def _manner(context: Context) -> tuple[float, ...]:
    """Signs of a careful writer, who means "its" and "a" where they stand."""
    message, start, words = context
    text, size = message.text, len(words)
    if size < len(message.tokens):
        text = text[slice(*message.span(start, start + size))]
    return (
        text.islower(),
        text.isupper(),
        text[0].isupper(),
        words[-1].key[-1] in ".?!",
        "'" in text or "’" in text,
        ", " in text,
        text.isascii(),
        log(min(size, 50)),
        min(len(text) / size, 7),
        size == 1,
    )


def _place(context: Context, first: int, stop: int) -> tuple[bool, ...]:
    """The capitals and the spaces of the tokens and of those beside them."""
    message, start, words = context
    tokens, gaps = message.tokens, message.gaps
    token, key = tokens[first], words[first - start].key
    has_before, has_after = first > start, stop < start + len(words)
    before = tokens[first - 1] if has_before else " "
    after = tokens[stop] if has_after else " "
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
        has_before and not gaps[first],
        has_after and not gaps[stop],
        stop - first > 1,
        key == before.lower() or key == after.lower(),
    )
