"""The forward pass of the small networks that score a reading."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

import numpy as np

from hybridnorm.model.folder import Arrays

# numpy would turn a plain 0 into an array at every call.
_ZERO = np.zeros((), np.float32)
# BLAS shares a product of more multiplications than this among threads, which then spin.
_ONE_THREAD = 2**18


class Batch(NamedTuple):
    """Questions as numbers. A slot is a row of the embeddings, to be added to the first layer."""

    # A row for each reading: its own share of the first layer, and how it fits its neighbours.
    shares: np.ndarray
    bigrams: np.ndarray
    # A row for each question.
    situations: np.ndarray
    slots: np.ndarray
    # How many readings each question has.
    sizes: np.ndarray


def matrix(numbers: Sequence[float], kind: type, rows: int) -> np.ndarray:
    """numpy makes an array far quicker from a flat list than from a list of rows."""
    return np.fromiter(numbers, kind, len(numbers)).reshape(rows, -1)


def prior_layers(weights: Arrays, features: np.ndarray) -> list[np.ndarray]:
    """Both hidden layers and the scores, of readings on their own."""
    return _from_first(weights, features.dot(weights["w1"]) + weights["b1"])


def first_shares(weights: Arrays, features: np.ndarray, slots: np.ndarray) -> np.ndarray:
    """What each reading adds to the ranker's first layer in any message."""
    shares = _product(features, weights["w1"])
    shares += weights["b1"]
    shares += np.add.reduce(weights["embeddings"].take(slots.T, 0))
    return shares


def ranker_layers(weights: Arrays, batch: Batch) -> list[np.ndarray]:
    """Both hidden layers and the scores, of readings in their messages."""
    shared = _product(batch.situations, weights["w_situation"])
    shared += np.add.reduce(weights["embeddings"].take(batch.slots.T, 0))
    first = _product(batch.bigrams, weights["w_bigrams"])
    first += batch.shares
    first += shared.repeat(batch.sizes, 0)
    return _from_first(weights, first)


def _from_first(weights: Arrays, first: np.ndarray) -> list[np.ndarray]:
    np.maximum(first, _ZERO, out=first)
    second = _product(first, weights["w2"])
    second += weights["b2"]
    np.maximum(second, _ZERO, out=second)
    return [first, second, second.dot(weights["w3"])]


def _product(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """In pieces that BLAS works on with one thread, whatever the host program has set."""
    most = _ONE_THREAD // weights.size
    if len(rows) <= most:
        return rows.dot(weights)
    return np.concatenate([rows[i : i + most].dot(weights) for i in range(0, len(rows), most)])


def softmax(scores: list[float]) -> list[float]:
    # On a handful of numbers, plain Python is quicker than numpy.
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    total = sum(odds)
    return [odd / total for odd in odds]


def for_use(weights: Arrays) -> Arrays:
    """The weights in the types that they are used in.

    The last digits of a matrix product depend on the size of the batch. In double precision they
    are too small to change an answer. The embeddings are large, and are only added up.
    """
    return {
        name: array.astype(np.float32 if name == "embeddings" else np.float64)
        for name, array in weights.items()
    }
