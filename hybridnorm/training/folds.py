"""Cascades that have not seen the labels of the messages that they are asked about.

Without this the tables are always right in training, and the networks learn to trust them blindly.
"""

import zlib
from collections.abc import Sequence

import numpy as np

from hybridnorm.engine.analysis import Analyser
from hybridnorm.engine.candidates import neighbours, rewrite
from hybridnorm.engine.cascade import Cascade
from hybridnorm.engine.features import Evidence
from hybridnorm.engine.gates import Gates
from hybridnorm.engine.ranker import Ranker
from hybridnorm.model import Labels, Model
from hybridnorm.model.folder import Arrays
from hybridnorm.model.lexicon import Lexeme
from hybridnorm.model.weights import WIDTH
from hybridnorm.training.labelled import Labelled

FOLDS = 10
# A network that finds all readings equally likely.
NO_PRIOR: Arrays = {"w1": np.zeros((WIDTH, 1)), "w2": np.zeros((1, 1))}
NO_PRIOR |= {name: np.zeros(1) for name in ("b1", "b2", "w3")}


def deal(files: Sequence[Sequence[Labelled]]) -> list[int]:
    """A fold for each message of each file in turn.

    Messages that stand together often share a writer and a subject, which a user's will not, so
    a fold is a stretch of each file. Copies of a message go with the first.
    """
    folds: dict[str, int] = {}
    return [
        folds.setdefault(labelled.message.text, n * FOLDS // len(messages))
        for messages in files
        for n, labelled in enumerate(messages)
    ]


def _word_fold(word: str) -> int:
    return zlib.crc32(word.encode()) % FOLDS


class Folds:
    """A cascade for each set of label counts. They share the slow work wherever those agree."""

    def __init__(
        self, model: Model, labels: Sequence[Labels], pairs: list[tuple[str, str]]
    ) -> None:
        self.model, self.ranker = model, Ranker(model, {})
        self.rewriters = [
            rewrite.Rewriter(rewrite.learn(pair for pair in pairs if _word_fold(pair[0]) != k))
            for k in range(FOLDS)
        ]
        self.searches: dict[str, list[str]] = {}
        self.descriptions: dict[tuple, tuple[list[tuple[int, int]], np.ndarray]] = {}
        self._analysers = [_FoldAnalyser(model, each, self) for each in labels]

    def cascade(self, fold: int, prior: Arrays, strictness: float) -> Cascade:
        """Below a `strictness` of 1, it also asks about readings that the prior would drop."""
        analyser = self._analysers[fold]
        analyser.prior = prior
        analyser.least_prior = Analyser.least_prior * strictness
        analyser.least_change = Analyser.least_change * strictness
        cascade = Cascade(self.model, lambda: analyser, self.ranker, Gates())
        cascade.words.size = 10**7
        return cascade


class _FoldAnalyser(Analyser):
    def __init__(self, model: Model, labels: Labels, folds: Folds) -> None:
        super().__init__(model, labels, NO_PRIOR)
        self._folds = folds

    def rewriter(self, word: str) -> rewrite.Rewriter:
        return self._folds.rewriters[_word_fold(word)]

    def lexeme(self, key: str) -> Lexeme:
        """With rules, made-up typos come from the lists, so half the words must do without them."""
        lexeme = self.lexicon.get(key)
        if not (self.model.has_rules and lexeme.neighbours) or _word_fold(key) % 2:
            return lexeme
        near = neighbours.unpack(lexeme.neighbours)
        unlisted = {w: n._replace(sources=n.sources & ~neighbours.LISTED) for w, n in near.items()}
        return lexeme._replace(
            neighbours=neighbours.pack({w: n for w, n in unlisted.items() if any(n)})
        )

    def search(self, key: str, is_listed: bool) -> list[str]:
        state = f"{is_listed:d}{key}"
        if state not in self._folds.searches:
            self._folds.searches[state] = super().search(key, is_listed)
        return self._folds.searches[state]

    def describe(
        self, key: str, readings: Sequence[str], evidence: Evidence
    ) -> tuple[list[tuple[int, int]], np.ndarray]:
        state = key, tuple(readings), tuple(evidence.labels.items()), evidence.rule, *evidence.terms
        if state not in self._folds.descriptions:
            self._folds.descriptions[state] = super().describe(key, readings, evidence)
        return self._folds.descriptions[state]
