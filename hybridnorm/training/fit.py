"""Fitting the network: a softmax over each word's readings, by Adam, in numpy."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import block_diag
from scipy.sparse import csr_array
from tqdm import trange

from hybridnorm.ranking.context import SLOTS
from hybridnorm.ranking.network import layers
from hybridnorm.ranking.ngrams import CLASSES
from hybridnorm.store.folder import Arrays

_BATCH, _RATE = 128, 0.004
# Embeddings can memorise a small training set, so they decay faster and are often hidden.
_EMBEDDING_DECAY, _EMBEDDING_DROPOUT = 10, 0.25
# How often an example of weight 1 is drawn.
_PASSES, _LEAST_STEPS, _MOST_STEPS = 22, 600, 10_000


class Examples(NamedTuple):
    # For each reading, its features and, for a network with context, its embedding slots.
    rows: np.ndarray
    slots: np.ndarray | None
    # For each question: its number of readings, the right one, and how much it counts.
    sizes: np.ndarray
    answers: np.ndarray
    weights: np.ndarray


def fit_committee(examples: Examples, hidden: int, restraint: float, members: int) -> Arrays:
    """Several networks side by side, as one wider network that gives their mean score."""
    nets = [fit(examples, hidden, restraint, seed) for seed in range(members)]
    merged = {key: np.concatenate([net[key] for net in nets], -1) for key in nets[0]}
    return merged | {"w2": block_diag(*(net["w2"] for net in nets)), "w3": merged["w3"] / members}


def fit(examples: Examples, hidden: int, restraint: float, seed: int = 0) -> Arrays:
    """`restraint` sets the weight decay, which weakens as the examples grow in number."""
    random, decay = np.random.default_rng(seed), min(restraint / examples.weights.sum(), 3)
    sample = examples.rows[:: max(len(examples.rows) // 200_000, 1)].astype(np.float32)
    # A feature that never varied in training must not move the score when it does in use.
    mean, spread = sample.mean(0), sample.std(0)
    scale = np.where(spread > 1e-3, 1 / np.maximum(spread, 0.3), 0).astype(np.float32)
    shapes = {"w1": (len(mean), hidden), "w2": (hidden, 32), "w3": (32,)}
    net = {
        k: random.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
        for k, shape in shapes.items()
    }
    net |= {"b1": np.zeros(hidden, np.float32), "b2": np.zeros(32, np.float32)}
    if examples.slots is not None:
        # The last row stays zero, and stands in for a hidden slot.
        net["embeddings"] = np.zeros((SLOTS * CLASSES + 1, hidden), np.float32)
    momentum, energy = ({k: np.zeros_like(v) for k, v in net.items()} for _ in range(2))
    starts = np.cumsum(examples.sizes) - examples.sizes
    steps = int(np.clip(_PASSES * examples.weights.sum() / _BATCH, _LEAST_STEPS, _MOST_STEPS))
    # Drawing by weight, and not weighting the loss, keeps every step equally informative.
    draws = random.choice(len(starts), (steps, _BATCH), p=examples.weights / examples.weights.sum())
    for step in trange(steps, desc="fitting", disable=None, leave=False):
        batch = draws[step]
        sizes = examples.sizes[batch]
        offsets = np.cumsum(sizes) - sizes
        at = np.arange(sizes.sum()) + np.repeat(starts[batch] - offsets, sizes)
        slots = None
        if examples.slots is not None:
            hide = (random.random((SLOTS, _BATCH)) < _EMBEDDING_DROPOUT).repeat(sizes, 1)
            slots = np.where(hide, SLOTS * CLASSES, examples.slots[at].T)
        rows = (examples.rows[at].astype(np.float32) - mean) * scale
        gradients = _gradients(net, rows, slots, sizes, offsets + examples.answers[batch])
        rate = _RATE * min((step + 1) / 50, 1 - step / steps)
        for key, gradient in gradients.items():
            momentum[key] += 0.1 * (gradient - momentum[key])
            energy[key] += 0.01 * (gradient * gradient - energy[key])
            net[key] *= 1 - rate * (_EMBEDDING_DECAY if key == "embeddings" else decay)
            net[key] -= rate * momentum[key] / (np.sqrt(energy[key]) + 1e-4)
    # Fold the scaling into the first layer, so that run time feeds it plain features.
    net["w1"] *= scale[:, None]
    net["b1"] -= mean @ net["w1"]
    if "embeddings" in net:
        net["embeddings"] = (net["embeddings"][:-1] * (1 - _EMBEDDING_DROPOUT)).astype(np.float16)
    return net


def _gradients(
    net: Arrays, rows: np.ndarray, slots: np.ndarray | None, sizes: np.ndarray, right: np.ndarray
) -> Arrays:
    """Of the mean cross-entropy. `right` holds the row of each question's answer."""
    first, second, scores = layers(net, rows, slots)
    offsets = np.cumsum(sizes) - sizes
    odds = np.exp(scores - np.maximum.reduceat(scores, offsets).repeat(sizes))
    d_scores = odds / np.add.reduceat(odds, offsets).repeat(sizes)
    d_scores[right] -= 1
    d_scores /= len(sizes)
    # Denormal numbers would slow every product that follows.
    d_scores[np.abs(d_scores) < 1e-9] = 0
    d_second = np.outer(d_scores, net["w3"]) * (second > 0)
    d_first = d_second @ net["w2"].T * (first > 0)
    gradients = {
        "w3": d_scores @ second,
        "w2": first.T @ d_second,
        "b2": d_second.sum(0),
        "w1": rows.T @ d_first,
        "b1": d_first.sum(0),
    }
    if slots is not None:
        ones, row_starts = np.ones(slots.size, np.float32), np.arange(len(rows) + 1) * SLOTS
        picks = csr_array((ones, slots.T.ravel(), row_starts), (len(rows), len(net["embeddings"])))
        gradients["embeddings"] = picks.T @ d_first
        gradients["embeddings"][-1] = 0
    return gradients
