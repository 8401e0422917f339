"""The forward pass of the small network that scores a reading."""

from math import exp

import numpy as np

from hybridnorm.store.folder import Arrays

WEIGHTS = ("w1", "b1", "embeddings", "w2", "b2", "w3")
# numpy converts a Python number on every call, which takes as long as the call itself.
_ZERO = np.zeros((), np.float32)


def layers(weights: Arrays, rows: np.ndarray, slots: np.ndarray | None) -> list[np.ndarray]:
    """Both hidden layers and the scores. `slots` picks class embeddings to add to the first."""
    first = rows.dot(weights["w1"])
    first += weights["b1"]
    if slots is not None:
        first += np.add.reduce(weights["embeddings"].take(slots, 0))
    np.maximum(first, _ZERO, out=first)
    second = first.dot(weights["w2"])
    second += weights["b2"]
    np.maximum(second, _ZERO, out=second)
    return [first, second, second.dot(weights["w3"])]


def softmax(scores: list[float]) -> list[float]:
    # On a handful of numbers, plain Python is quicker than numpy.
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    total = sum(odds)
    return [odd / total for odd in odds]
