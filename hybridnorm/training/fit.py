"""Fitting a network: a softmax over each word's readings, by Adam, in numpy."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import block_diag
from scipy.sparse import csr_array
from tqdm import tqdm

from hybridnorm.engine.network import Batch, first_shares, prior_layers, ranker_layers
from hybridnorm.model.folder import Arrays
from hybridnorm.model.weights import EMBEDDINGS

_BATCH, _RATE, _LEAST_STEPS = 256, 0.004, 500
# Embeddings are stored in these steps, which makes their file a quarter of the size.
_EMBEDDING_STEP = 1 / 256
# The weights of the first three arrays of a batch.
_INPUTS = ("w1", "w_bigrams", "w_situation")


class Examples(NamedTuple):
    # All the questions, with each reading's features in the place of its share. The prior sees no
    # message, and has only those and the sizes.
    batch: Batch
    # For each reading, its own embeddings.
    reading_slots: np.ndarray
    # For each question: the place of its right reading, and how much it counts.
    answers: np.ndarray
    weights: np.ndarray
    # For each reading, what is added to its score while the network is fitted.
    offsets: np.ndarray


class Settings(NamedTuple):
    hidden: int
    # Sets the weight decay, which weakens as the examples grow in number.
    decay: float
    # How many networks are fitted side by side.
    members: int = 1
    # Embeddings can memorise a small training set, so they decay faster.
    embedding_decay: float = 5
    # How often an embedding is hidden, so that none is relied on alone.
    dropout: float = 0.25
    second_layer: int = 32
    # How often an example of weight 1 is drawn, and the most steps that this may come to.
    passes: int = 22
    most_steps: int = 9_000
    seed: int = 0


def oversampled(examples: Examples, factors: np.ndarray) -> Examples:
    """Draw an example more often by the factor of its right reading, and offset the scores to
    match. The chances that are learned stay the same, but a rare answer is learned as well."""
    weights = examples.weights * factors[_starts(examples.batch.sizes) + examples.answers]
    return examples._replace(weights=weights, offsets=np.log(factors).astype(np.float32))


def fit(examples: Examples, settings: Settings) -> Arrays:
    targets = np.zeros(len(examples.batch.shares), np.float32)
    targets[_starts(examples.batch.sizes) + examples.answers] = 1
    seeds = range(settings.seed, settings.seed + settings.members)
    return _merged([_fit_one(examples, targets, settings, seed) for seed in seeds])


def distil(ranker: Arrays, examples: Examples, settings: Settings) -> Arrays:
    """A smaller and quicker network, fitted to the answers of this one."""
    net = {name: array.astype(np.float32) for name, array in ranker.items()}
    return _fit_one(examples, _predict(net, examples), settings, settings.seed)


def _merged(nets: list[Arrays]) -> Arrays:
    """Several networks become one wider network, which gives their mean score."""
    merged = {key: np.concatenate([net[key] for net in nets], -1) for key in nets[0]}
    return merged | {"w2": block_diag(*(net["w2"] for net in nets)), "w3": merged["w3"] / len(nets)}


def _fit_one(examples: Examples, targets: np.ndarray, settings: Settings, seed: int) -> Arrays:
    """`targets` holds the probability that each reading should get."""
    random, everything, weights = np.random.default_rng(seed), examples.batch, examples.weights
    inputs = {name: rows for name, rows in zip(_INPUTS, everything, strict=False) if rows.size}
    scalings = {name: _scaling(rows) for name, rows in inputs.items()}
    net = _initial({name: rows.shape[1] for name, rows in inputs.items()}, settings, random)
    adam = Adam(net, min(settings.decay / weights.sum(), 3), settings.embedding_decay)
    needed = settings.passes * weights.sum() / _BATCH
    steps = int(np.clip(needed, _LEAST_STEPS, settings.most_steps))
    starts = _starts(everything.sizes)
    draws = random.choice(len(weights), (steps, _BATCH), p=weights / weights.sum())
    for step, drawn in enumerate(tqdm(draws, "fitting", disable=None, leave=False)):
        batch, slots, rows = _selected(examples, drawn, starts)
        batch, slots = _as_input(batch, slots, scalings, settings.dropout, random)
        gradients = _gradients(net, batch, slots, targets[rows], examples.offsets[rows])
        adam.step(gradients, _RATE * rate_share(step, steps))
    # Fold the scaling into the first layer, so that run time feeds it plain features.
    for name, (mean, scale) in scalings.items():
        net[name] *= scale[:, None]
        net["b1"] -= mean @ net[name]
    if "embeddings" in net:
        expected = net["embeddings"][:-1] * (1 - settings.dropout)
        net["embeddings"] = (np.round(expected / _EMBEDDING_STEP) * _EMBEDDING_STEP).astype("f2")
    return net


def rate_share(step: int, steps: int) -> float:
    """The share of the learning rate to use: it rises quickly, then falls to nothing."""
    return min((step + 1) / 50, 1 - step / steps)


def _scaling(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    sample = rows[:: max(len(rows) // 200_000, 1)].astype(np.float32)
    # A feature that never varied in training must not move the score when it does in use.
    mean, spread = sample.mean(0), sample.std(0)
    return mean, np.where(spread > 1e-3, 1 / np.maximum(spread, 0.3), 0).astype(np.float32)


def _initial(widths: dict[str, int], settings: Settings, random: np.random.Generator) -> Arrays:
    hidden, second = settings.hidden, settings.second_layer
    net = {
        name: random.normal(0, sum(widths.values()) ** -0.5, (width, hidden))
        for name, width in widths.items()
    }
    net["w2"] = random.normal(0, hidden**-0.5, (hidden, second))
    net["w3"] = random.normal(0, second**-0.5, second)
    net["b1"], net["b2"] = np.zeros(hidden), np.zeros(second)
    if "w_situation" in widths:
        # The last row stays zero, and stands in for a hidden slot.
        net["embeddings"] = np.zeros((EMBEDDINGS + 1, hidden))
    return {name: array.astype(np.float32) for name, array in net.items()}


def _starts(sizes: np.ndarray) -> np.ndarray:
    """The row of each question's first reading."""
    return np.cumsum(sizes) - sizes


def _selected(
    examples: Examples, questions: np.ndarray, starts: np.ndarray
) -> tuple[Batch, np.ndarray, np.ndarray]:
    """Some of the questions, with the slots and the rows of their readings."""
    everything = examples.batch
    sizes = everything.sizes[questions]
    rows = np.arange(sizes.sum()) + np.repeat(starts[questions] - _starts(sizes), sizes)
    features = everything.shares.take(rows, 0).astype(np.float32)
    if not everything.situations.size:
        return everything._replace(shares=features, sizes=sizes), examples.reading_slots, rows
    bigrams = everything.bigrams.take(rows, 0).astype(np.float32)
    situations = everything.situations.take(questions, 0).astype(np.float32)
    batch = Batch(features, bigrams, situations, everything.slots.take(questions, 0), sizes)
    return batch, examples.reading_slots.take(rows, 0), rows


def _as_input(
    batch: Batch,
    reading_slots: np.ndarray,
    scalings: dict[str, tuple[np.ndarray, np.ndarray]],
    dropout: float,
    random: np.random.Generator,
) -> tuple[Batch, np.ndarray]:
    """The questions with their features scaled and some of their slots hidden."""
    for rows, (mean, scale) in zip(batch, scalings.values(), strict=False):
        rows -= mean
        rows *= scale
    if not batch.situations.size or not dropout:
        return batch, reading_slots

    def hidden(slots: np.ndarray) -> np.ndarray:
        return random.random((len(batch.sizes), slots.shape[1])) < dropout

    slots = np.where(hidden(batch.slots), EMBEDDINGS, batch.slots)
    is_hidden = hidden(reading_slots).repeat(batch.sizes, 0)
    return batch._replace(slots=slots), np.where(is_hidden, EMBEDDINGS, reading_slots)


def _layers(net: Arrays, batch: Batch, reading_slots: np.ndarray) -> list[np.ndarray]:
    if "embeddings" not in net:
        return prior_layers(net, batch.shares)
    shares = first_shares(net, batch.shares, reading_slots)
    return ranker_layers(net, batch._replace(shares=shares))


def _probabilities(scores: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """A softmax over each question's readings."""
    starts = _starts(sizes)
    odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
    return odds / np.add.reduceat(odds, starts).repeat(sizes)


def _predict(net: Arrays, examples: Examples) -> np.ndarray:
    """The probability that the network gives each reading."""
    sizes = examples.batch.sizes
    starts, scores = _starts(sizes), []
    for questions in np.array_split(np.arange(len(sizes)), len(sizes) // _BATCH + 1):
        batch, slots, _ = _selected(examples, questions, starts)
        scores.append(_layers(net, batch, slots)[-1])
    return _probabilities(np.concatenate(scores) + examples.offsets, sizes)


def _gradients(
    net: Arrays, batch: Batch, reading_slots: np.ndarray, targets: np.ndarray, offsets: np.ndarray
) -> Arrays:
    """Of the mean cross-entropy."""
    first, second, scores = _layers(net, batch, reading_slots)
    sizes = batch.sizes
    d_scores = (_probabilities(scores + offsets, sizes) - targets) / len(sizes)
    # Denormal numbers would slow every product that follows.
    d_scores[np.abs(d_scores) < 1e-9] = 0
    d_second = np.outer(d_scores, net["w3"]) * (second > 0)
    d_first = d_second @ net["w2"].T * (first > 0)
    gradients = {
        "w3": d_scores @ second,
        "w2": first.T @ d_second,
        "b2": d_second.sum(0),
        "w1": batch.shares.T @ d_first,
        "b1": d_first.sum(0),
    }
    if "embeddings" in net:
        gradients["w_bigrams"] = batch.bigrams.T @ d_first
        d_shared = picking(np.arange(len(first)), sizes, len(first)) @ d_first
        gradients["w_situation"] = batch.situations.T @ d_shared
        slots = np.concatenate([reading_slots.ravel(), batch.slots.ravel()])
        widths = [reading_slots.shape[1], batch.slots.shape[1]]
        picks = picking(slots, np.repeat(widths, [len(first), len(sizes)]), EMBEDDINGS + 1)
        gradients["embeddings"] = picks.T @ np.concatenate([d_first, d_shared])
        gradients["embeddings"][-1] = 0
    return gradients


def picking(columns: np.ndarray, per_row: np.ndarray, width: int) -> csr_array:
    """A matrix with ones in these columns, so many in each row."""
    row_starts = np.concatenate([[0], np.cumsum(per_row)])
    return csr_array(
        (np.ones(len(columns), np.float32), columns, row_starts), (len(per_row), width)
    )


class Adam:
    """With weight decay. The embeddings are large, so they move once in a few steps."""

    _SLOWER = 4

    def __init__(self, net: Arrays, decay: float, embedding_decay: float) -> None:
        self._embedding_decay = embedding_decay
        self._net, self._decay, self._steps = net, decay, 0
        self._sums = {name: np.zeros_like(array) for name, array in net.items()}
        self._momentum = {name: np.zeros_like(array) for name, array in net.items()}
        self._energy = {name: np.zeros_like(array) for name, array in net.items()}

    def step(self, gradients: Arrays, rate: float) -> None:
        self._steps += 1
        for name, gradient in gradients.items():
            if name != "embeddings":
                self._move(name, gradient, rate, self._decay)
                continue
            self._sums[name] += gradient
            if self._steps % self._SLOWER == 0:
                self._move(name, self._sums[name], rate * self._SLOWER**0.5, self._embedding_decay)
                self._sums[name][:] = 0

    def _move(self, name: str, gradient: np.ndarray, rate: float, decay: float) -> None:
        weights, momentum, energy = self._net[name], self._momentum[name], self._energy[name]
        # The tiny constant keeps the averages of unused rows from sinking into denormal numbers.
        momentum += 0.1 * (gradient - momentum) + 1e-20
        energy += 0.01 * (gradient * gradient - energy) + 1e-20
        weights *= 1 - rate * decay
        weights -= rate * momentum / (np.sqrt(energy) + 1e-4)
