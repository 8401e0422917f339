"""The prose style's statistics are whole numbers: tenths of log-odds."""

from collections.abc import Iterable, Mapping
from math import exp, log


def chance(odds: float) -> float:
    return 1 / (1 + exp(-max(odds / 10, -30)))


def odds_of(share: float) -> int:
    return round(10 * log(share / (1 - share)))


def summed(weights: Mapping[str, int], features: Iterable[str]) -> int:
    """The odds that a logistic regression with these weights gives the features."""
    return sum(weights.get(feature, 0) for feature in features)


def predict(weights: Mapping[str, int], features: Iterable[str]) -> float:
    return chance(summed(weights, features))
