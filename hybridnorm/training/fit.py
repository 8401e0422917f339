"""Fitting a network: a softmax over each word's readings, by Adam, in numpy."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import block_diag
from scipy.sparse import csr_array
from tqdm import trange

from hybridnorm.model.folder import Arrays
from hybridnorm.model.weights import EMBEDDINGS
from hybridnorm.ranking.network import Batch, prior_layers, ranker_layers

_BATCH, _RATE, _LEAST_STEPS = 256, 0.004, 500
# Embeddings are stored in these steps, which makes their file a quarter of the size.
_EMBEDDING_STEP = 1 / 256


class Examples(NamedTuple):
    # All the questions. For the prior, which sees no message, only features and sizes are filled.
    batch: Batch
    # For each question: the place of its right reading, and how much it counts.
    answers: np.ndarray
    weights: np.ndarray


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
    # A smaller and quicker network, to be fitted to the answers of this one and used instead.
    student: "Settings | None" = None


def fit(examples: Examples, settings: Settings) -> Arrays:
    everything = examples.batch
    targets = np.zeros(len(everything.features), np.float32)
    targets[_starts(everything.sizes) + examples.answers] = 1
    members = range(settings.members)
    net = _merged([_fit_one(everything, targets, examples.weights, settings, n) for n in members])
    if settings.student is None:
        return net
    return _fit_one(everything, _predict(net, everything), examples.weights, settings.student, 0)


def _merged(nets: list[Arrays]) -> Arrays:
    """Several networks become one wider network, which gives their mean score."""
    merged = {key: np.concatenate([net[key] for net in nets], -1) for key in nets[0]}
    return merged | {"w2": block_diag(*(net["w2"] for net in nets)), "w3": merged["w3"] / len(nets)}


def _fit_one(
    everything: Batch, targets: np.ndarray, weights: np.ndarray, settings: Settings, seed: int
) -> Arrays:
    """`targets` holds the probability that each reading should get."""
    random = np.random.default_rng(seed)
    inputs = {"w1": everything.features}
    if everything.situations.size:
        inputs["w_situation"] = everything.situations
    scalings = {name: _scaling(rows) for name, rows in inputs.items()}
    net = _initial({name: rows.shape[1] for name, rows in inputs.items()}, settings, random)
    adam = Adam(net, min(settings.decay / weights.sum(), 3), settings.embedding_decay)
    needed = settings.passes * weights.sum() / _BATCH
    steps = int(np.clip(needed, _LEAST_STEPS, settings.most_steps))
    # Drawing by weight, and not weighting the loss, keeps every step equally informative.
    draws = random.choice(len(weights), (steps, _BATCH), p=weights / weights.sum())
    starts = _starts(everything.sizes)
    for step in trange(steps, desc="fitting", disable=None, leave=False):
        batch, rows = _selected(everything, draws[step], starts)
        batch = _as_input(batch, scalings, settings.dropout, random)
        adam.step(_gradients(net, batch, targets[rows]), _RATE * rate_share(step, steps))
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
    everything: Batch, questions: np.ndarray, starts: np.ndarray
) -> tuple[Batch, np.ndarray]:
    """Some of the questions, and the rows of their readings."""
    sizes = everything.sizes[questions]
    rows = np.arange(sizes.sum()) + np.repeat(starts[questions] - _starts(sizes), sizes)
    features = everything.features[rows].astype(np.float32)
    if not everything.situations.size:
        return everything._replace(features=features, sizes=sizes), rows
    situations = everything.situations[questions].astype(np.float32)
    reading_slots, slots = everything.reading_slots[rows], everything.situation_slots[questions]
    return Batch(features, reading_slots, situations, slots, sizes), rows


def _as_input(
    batch: Batch,
    scalings: dict[str, tuple[np.ndarray, np.ndarray]],
    dropout: float,
    random: np.random.Generator,
) -> Batch:
    """The questions with their features scaled and some of their slots hidden."""

    def scaled(name: str, rows: np.ndarray) -> np.ndarray:
        mean, scale = scalings[name]
        return (rows - mean) * scale

    def hidden(slots: np.ndarray) -> np.ndarray:
        return random.random((len(sizes), slots.shape[1])) < dropout

    features, reading_slots, situations, situation_slots, sizes = batch
    if "w_situation" not in scalings:
        return batch._replace(features=scaled("w1", features))
    return Batch(
        scaled("w1", features),
        np.where(hidden(reading_slots).repeat(sizes, 0), EMBEDDINGS, reading_slots),
        scaled("w_situation", situations),
        np.where(hidden(situation_slots), EMBEDDINGS, situation_slots),
        sizes,
    )


def _probabilities(scores: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """A softmax over each question's readings."""
    starts = _starts(sizes)
    odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
    return odds / np.add.reduceat(odds, starts).repeat(sizes)


def _predict(ranker: Arrays, everything: Batch) -> np.ndarray:
    """The probability that a fitted ranker gives each reading."""
    net = {name: array.astype(np.float32) for name, array in ranker.items()}
    starts = _starts(everything.sizes)
    parts = np.array_split(np.arange(len(starts)), len(starts) // _BATCH + 1)
    batches = (_selected(everything, questions, starts)[0] for questions in parts)
    scores = np.concatenate([ranker_layers(net, batch)[-1] for batch in batches])
    return _probabilities(scores, everything.sizes)


def _gradients(net: Arrays, batch: Batch, targets: np.ndarray) -> Arrays:
    """Of the mean cross-entropy."""
    sees_message = "embeddings" in net
    layers = ranker_layers(net, batch) if sees_message else prior_layers(net, batch.features)
    first, second, scores = layers
    sizes = batch.sizes
    d_scores = (_probabilities(scores, sizes) - targets) / len(sizes)
    # Denormal numbers would slow every product that follows.
    d_scores[np.abs(d_scores) < 1e-9] = 0
    d_second = np.outer(d_scores, net["w3"]) * (second > 0)
    d_first = d_second @ net["w2"].T * (first > 0)
    gradients = {
        "w3": d_scores @ second,
        "w2": first.T @ d_second,
        "b2": d_second.sum(0),
        "w1": batch.features.T @ d_first,
        "b1": d_first.sum(0),
    }
    if sees_message:
        d_shared = picking(np.arange(len(first)), sizes, len(first)) @ d_first
        gradients["w_situation"] = batch.situations.T @ d_shared
        slots = np.concatenate([batch.reading_slots.ravel(), batch.situation_slots.ravel()])
        widths = [batch.reading_slots.shape[1], batch.situation_slots.shape[1]]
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
