"""Fitting the two gates, each so that it lets a set share of the right changes through."""

from collections.abc import Iterable, Mapping

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from hybridnorm.engine.cascade import Cascade
from hybridnorm.engine.gates import Signs, fit_signs, is_plain, search_signs, weighed
from hybridnorm.text.tokens import fold
from hybridnorm.training.examples import Answered, Sample

# A gate that has seen fewer changes than this, or fewer words that stay, lets everything through.
_ENOUGH = 200

# Some signs, and whether they led to a change.
Evidence = list[tuple[Signs, bool]]


def search_evidence(samples: Iterable[Sample], cascade: Cascade) -> Evidence:
    """For each distinct token that the lexicon lacks: could a search have mended it?"""
    lexicon, mendable = cascade.model.lexicon, {}
    for (message, keys, labels), *_ in samples:
        for token, key, label in zip(message.tokens, keys, labels, strict=True):
            is_unseen = not any(lexicon.get(key)[1:])
            if not (label and is_unseen and is_plain(key) and cascade.analyser().is_open(key)):
                continue
            if label == key or label in map(fold, cascade.words[token].readings):
                mendable[token] = label != key
    return [(search_signs(token, fold(token), lexicon), y) for token, y in mendable.items()]


def reading_signs(found: Answered, cascade: Cascade) -> list[Signs]:
    """For each other reading of a word that the fit gate stands before, all its signs."""
    context, first, stop, word = found.question
    if not word.rivals or stop > first + 1 or "settled" in found.tags:
        return []
    readings = np.frombuffer(word.numbers, cascade.ranker.reading_type)
    priors, bigrams = readings["share"][:, -1].tolist(), cascade.model.bigrams
    fixed = fit_signs(priors, word.rivals, bigrams)
    (before, after), strength = context.neighbours(first), bigrams.strength
    own, *others = [strength(before, start) + strength(end, after) for start, end, _ in word.rivals]
    return [signs | {"gain": other - own} for signs, other in zip(fixed[1:], others, strict=True)]


def fit_gate(evidence: Evidence, recall: float) -> dict[str, float]:
    changed = np.array([is_change for _, is_change in evidence], bool)
    if recall == 1 or min(changed.sum(), (~changed).sum()) < _ENOUGH:
        return {}
    vectorizer = DictVectorizer(sparse=False)
    signs = vectorizer.fit_transform([each for each, _ in evidence])
    (weights,) = LogisticRegression(fit_intercept=False, max_iter=500).fit(signs, changed).coef_
    gate = dict(zip(vectorizer.feature_names_, weights.tolist(), strict=True))
    gate["always"] -= float(np.quantile(signs[changed] @ weights, 1 - recall))
    return {name: round(weight, 4) for name, weight in gate.items()}


def is_near_passing(signs: list[Signs], gate: Mapping[str, float]) -> bool:
    """The ranker need not learn from questions that it will never be asked."""
    return not (signs and gate) or any(weighed(gate, each) > -0.5 for each in signs)
