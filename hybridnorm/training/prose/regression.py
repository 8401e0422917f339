"""Logistic regression on features that are strings."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

_STEPS = 40


class Example(NamedTuple):
    # The number of the message that it comes from.
    message: int
    features: list[str]
    label: bool
    weight: float = 1


def fit_weights(
    examples: Iterable[Example], penalty: float, fewest: int, smallest: int
) -> dict[str, int]:
    """The weight of each feature that `fewest` different messages have, in tenths of log-odds.

    `penalty` is that of ridge regression. Weights nearer to zero than `smallest` are left out.
    """
    numbers: dict[str, int] = defaultdict(count().__next__)
    columns, row_starts = array("i"), array("i", [0])
    messages, labels, weights = [], [], []
    for example in examples:
        columns.extend(map(numbers.__getitem__, example.features))
        row_starts.append(len(columns))
        messages.append(example.message)
        labels.append(example.label)
        weights.append(example.weight)
    if all(labels) or not any(labels):
        return {}
    matrix = csr_array((np.ones(len(columns)), columns, row_starts))
    common = np.flatnonzero(_count_messages(matrix, messages) >= fewest)
    if not len(common):
        return {}
    fitted = _fit(matrix[:, common], np.array(labels), np.array(weights), penalty)
    names = list(numbers)
    tenths = {names[n]: round(10 * weight) for n, weight in zip(common, fitted, strict=True)}
    return {name: weight for name, weight in sorted(tenths.items()) if abs(weight) >= smallest}


def _count_messages(matrix: csr_array, messages: list[int]) -> np.ndarray:
    """For each feature, the number of different messages that have it."""
    rows = np.arange(len(messages))
    by_message = csr_array((np.ones(len(rows)), (messages, rows))) @ matrix
    return np.bincount(by_message.indices, minlength=matrix.shape[1])


def _fit(matrix: csr_array, labels: np.ndarray, weights: np.ndarray, penalty: float) -> np.ndarray:
    # In units that make common and rare features alike, the search needs far fewer steps.
    scale = 1 / np.sqrt(penalty + 0.1 * (weights @ matrix))

    def loss_and_gradient(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        coefficients = scaled * scale
        scores = matrix @ coefficients
        loss = weights @ (np.logaddexp(0, scores) - labels * scores)
        gradient = (weights * (expit(scores) - labels)) @ matrix
        loss += penalty / 2 * coefficients @ coefficients
        return loss, (gradient + penalty * coefficients) * scale

    start = np.zeros(matrix.shape[1])
    found = minimize(
        loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}
    )
    return found.x * scale
