"""Fitting the network that finds where sentences run together."""

from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from hybridnorm.model.folder import Arrays
from hybridnorm.prose.network import MARKS, OUTSIDE, UNKNOWN, WEIGHT_STEP, WINDOW, layers
from hybridnorm.training.fit import Adam, picking, rate_share

_EMBEDDING, _FIRST_LAYER, _SECOND_LAYER = 24, 128, 32
_BATCH, _RATE, _DECAY, _EMBEDDING_DECAY = 512, 0.004, 0.1, 0.5
# More passes, or wider layers, found no more breaks.
_PASSES = 2
# How often a word is read as an unknown one, so that none is relied on alone.
_WORD_DROPOUT = 0.1
# At this scale Adam takes shorter steps for rare words, which keeps it from memorising them.
_LOSS_SCALE = 1 / 64


class Examples(NamedTuple):
    """A row for each place between two words."""

    windows: np.ndarray
    # The number of the source that it comes from. Each has its own habits, and so its own bias in
    # the first layer. Only that of source 0 is kept.
    sources: np.ndarray
    marks: np.ndarray
    weights: np.ndarray


def fit_network(examples: Examples, rows: int) -> dict[str, Any]:
    """The weights as a model folder stores them. `rows` is the number of embeddings."""
    random = np.random.default_rng(0)
    net = _initial(rows, examples.sources.max() + 1, random)
    adam = Adam(net, _DECAY, _EMBEDDING_DECAY)
    weights = examples.weights
    steps = int(_PASSES * weights.sum() / _BATCH)
    draws = random.choice(len(weights), (steps, _BATCH), p=weights / weights.sum())
    for step, drawn in enumerate(draws):
        read = examples.windows[drawn]
        read[(random.random(read.shape) < _WORD_DROPOUT) & (read != OUTSIDE)] = UNKNOWN
        gradients = _gradients(net, read, examples.sources[drawn], examples.marks[drawn])
        adam.step(gradients, _RATE * rate_share(step, steps))
    net["b1"] += net.pop("sources")[0]
    return {name: np.round(array / WEIGHT_STEP).astype(int).tolist() for name, array in net.items()}


def _initial(rows: int, sources: int, random: np.random.Generator) -> Arrays:
    net = {
        "embeddings": random.normal(0, 0.05, (rows, _EMBEDDING)),
        "sources": np.zeros((sources, _FIRST_LAYER)),
    }
    widths = [WINDOW * _EMBEDDING, _FIRST_LAYER, _SECOND_LAYER, len(MARKS)]
    for n in (1, 2, 3):
        net[f"w{n}"] = random.normal(0, widths[n - 1] ** -0.5, widths[n - 1 : n + 1])
        net[f"b{n}"] = np.zeros(widths[n])
    return {name: array.astype(np.float32) for name, array in net.items()}


def _gradients(net: Arrays, read: np.ndarray, sources: np.ndarray, marks: np.ndarray) -> Arrays:
    """Of the cross-entropy."""
    inputs = net["embeddings"].take(read, 0).reshape(len(read), -1)
    first, second, scores = layers(net, inputs, net["b1"] + net["sources"][sources])
    d_scores = softmax(scores, axis=1)
    d_scores[np.arange(len(marks)), marks] -= 1
    d_scores *= _LOSS_SCALE
    # Denormal numbers would slow every product that follows.
    d_scores[np.abs(d_scores) < 1e-9] = 0
    d_second = d_scores @ net["w3"].T * (second > 0)
    d_first = d_second @ net["w2"].T * (first > 0)
    d_inputs = (d_first @ net["w1"].T).reshape(read.size, -1)
    return {
        "w3": second.T @ d_scores,
        "b3": d_scores.sum(0),
        "w2": first.T @ d_second,
        "b2": d_second.sum(0),
        "w1": inputs.T @ d_first,
        "b1": d_first.sum(0),
        "sources": _sum_by_row(d_first, sources, len(net["sources"])),
        "embeddings": _sum_by_row(d_inputs, read.ravel(), len(net["embeddings"])),
    }


def _sum_by_row(gradients: np.ndarray, rows: np.ndarray, size: int) -> np.ndarray:
    """The gradient of a table, from those of the rows that were looked up in it."""
    return picking(rows, np.ones(len(rows), int), size).T @ gradients
