"""The forward pass of the small networks that score a reading."""

from math import exp
from typing import NamedTuple

import numpy as np

from hybridnorm.model.folder import Arrays

_LARGEST_BYTE = 127


class Batch(NamedTuple):
    """Questions as numbers. A slot is a row of the embeddings, to be added to the first layer."""

    # A row for each reading.
    features: np.ndarray
    reading_slots: np.ndarray
    # A row for each question.
    situations: np.ndarray
    situation_slots: np.ndarray
    # How many readings each question has.
    sizes: np.ndarray


def prior_layers(weights: Arrays, features: np.ndarray) -> list[np.ndarray]:
    """Both hidden layers and the scores, of readings on their own."""
    return _from_first(weights, features @ weights["w1"] + weights["b1"])


def ranker_layers(weights: Arrays, batch: Batch) -> list[np.ndarray]:
    """Both hidden layers and the scores, of readings in their messages."""
    embeddings = weights["embeddings"]
    shared = batch.situations @ weights["w_situation"]
    shared += weights["b1"]
    shared += np.add.reduce(embeddings.take(batch.situation_slots.T, 0), dtype=np.float32)
    first = batch.features @ weights["w1"]
    first += np.add.reduce(embeddings.take(batch.reading_slots.T, 0), dtype=np.float32)
    first += shared.repeat(batch.sizes, 0)
    return _from_first(weights, first)


def _from_first(weights: Arrays, first: np.ndarray) -> list[np.ndarray]:
    np.maximum(first, 0, out=first)
    second = first @ weights["w2"]
    second += weights["b2"]
    np.maximum(second, 0, out=second)
    return [first, second, second @ weights["w3"]]


def softmax(scores: list[float]) -> list[float]:
    # On a handful of numbers, plain Python is quicker than numpy.
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    total = sum(odds)
    return [odd / total for odd in odds]


def for_use(weights: Arrays) -> Arrays:
    """The weights in the types that they are used in.

    The last digits of a matrix product depend on the size of the batch. In double precision they
    are too small to change an answer.
    """
    ready = {name: array.astype(float) for name, array in weights.items()}
    if "embeddings" in ready:
        # They are large, and quickest to add up as bytes. The first layer is scaled up until they
        # fill a byte, and the second scales it down again.
        scale = _LARGEST_BYTE / (np.abs(ready["embeddings"]).max() or 1)
        for name in ("embeddings", "w1", "w_situation", "b1"):
            ready[name] *= scale
        ready["w2"] /= scale
        ready["embeddings"] = ready["embeddings"].round().astype(np.int8)
    return ready
