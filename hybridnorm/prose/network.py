"""A small network that reads the words around a place, and tells which mark stood there."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from hybridnorm.model.folder import Arrays

# What may stand between two words. Only in training does one message follow another.
MARKS = NO_MARK, COMMA, STOP, NEW_MESSAGE = range(4)
# The rows of the embeddings that come before those of the words.
OUTSIDE, UNKNOWN, FIRST_WORD = range(3)
# A model folder stores each weight as a whole number of these steps.
WEIGHT_STEP = 1 / 128
# How many words are read before a place and after it, and at the start of its sentence.
_BEFORE, _AFTER, _OPENING = 7, 4, 2
WINDOW = _BEFORE + _AFTER + _OPENING


def window(words: Sequence[str], start: int, i: int, rows: Mapping[str, int]) -> list[int]:
    """The rows of the embeddings that are read to tell the mark before words[i]."""
    places = [*range(start, start + _OPENING), *range(i - _BEFORE, i + _AFTER)]
    return [rows.get(words[n], UNKNOWN) if start <= n < len(words) else OUTSIDE for n in places]


def layers(weights: Arrays, inputs: np.ndarray, bias: np.ndarray) -> list[np.ndarray]:
    """Both hidden layers and the score of each mark, from the embeddings of a window."""
    first = np.maximum(inputs @ weights["w1"] + bias, 0)
    second = np.maximum(first @ weights["w2"] + weights["b2"], 0)
    return [first, second, second @ weights["w3"] + weights["b3"]]


def word_rows(words: Sequence[str]) -> dict[str, int]:
    return {word: row for row, word in enumerate(words, FIRST_WORD)}


class Network:
    def __init__(self, stored: Mapping[str, Any]) -> None:
        self._rows = word_rows(stored["words"])
        self._weights = {
            name: np.array(steps, np.float32) * WEIGHT_STEP
            for name, steps in stored["weights"].items()
        }

    def odds_of_stop(self, words: Sequence[str], start: int, i: int) -> float:
        """That words[i] opens a sentence, if the last known one opened at `start`."""
        inputs = self._weights["embeddings"][window(words, start, i, self._rows)].ravel()
        *_, scores = layers(self._weights, inputs, self._weights["b1"])
        return 10 * float(scores[STOP] - np.logaddexp(scores[NO_MARK], scores[COMMA]))
