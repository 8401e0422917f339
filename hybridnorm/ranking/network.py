"""The forward pass of the small network that scores a reading."""

from math import exp

import numpy as np

from hybridnorm.store.folder import Arrays


def layers(weights: Arrays, rows: np.ndarray, slots: np.ndarray | None) -> list[np.ndarray]:
    """Both hidden layers and the scores. `slots` picks class embeddings to add to the first."""
    first = rows @ weights["w1"]
    first += weights["b1"]
    if slots is not None:
        first += weights["embeddings"].take(slots, 0).sum(0)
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
