"""How well a model will do on new messages, measured on some that it is not shown."""

from collections.abc import Container
from itertools import chain

import numpy as np
from scipy.special import stdtrit

from hybridnorm.engine import Engine
from hybridnorm.engine.analysis import Analyser
from hybridnorm.engine.cascade import Cascade
from hybridnorm.engine.network import for_use
from hybridnorm.engine.ranker import Ranker
from hybridnorm.evaluation import Outcome, error_reduction
from hybridnorm.model import Labels
from hybridnorm.text.tokens import fold, is_word
from hybridnorm.training.folds import deal
from hybridnorm.training.labelled import Labelled
from hybridnorm.training.labels import LabelCounter
from hybridnorm.training.trainer import Trainer, fit_ranker

# The folds that are held out together. Neighbouring folds share writers and subjects, which new
# messages will not: with a tenth held out at a time, a Dutch table scored 10 points too high.
_THIRDS = ((0, 1, 2), (3, 4, 5, 6), (7, 8, 9))
# A fit with rules takes minutes, so it is done once, without the start, the middle and the end.
_ONCE = ((0, 4, 9),)


def estimate(
    trainer: Trainer,
    counter: LabelCounter,
    taught: list[list[Labelled]],
    given: list[list[Labelled]],
) -> str:
    """Both lists hold each file's messages: with the labels that we learn from, and its own."""
    folds = deal(given)

    def among(files: list[list[Labelled]], numbers: Container[int]) -> list[Labelled]:
        return [m for m, n in zip(chain.from_iterable(files), folds, strict=True) if n in numbers]

    stretches: list[list[Outcome]] = []
    for held_out in _ONCE if trainer.model.has_rules else _THIRDS:
        labels = counter.final(among(taught, set(folds).difference(held_out)), {})
        engine = _engine(trainer, labels, held_out)
        stretches += ([_outcome(m, engine) for m in among(given, [n])] for n in held_out)
    score, (low, high) = error_reduction_of_stretches(stretches)
    size = sum(map(len, stretches))
    return f"ERR on {size:,} held-out messages: {score:.1f} (95%: {low:.1f} to {high:.1f})"


def error_reduction_of_stretches(
    stretches: list[list[Outcome]],
) -> tuple[float, tuple[float, float]]:
    """The interval also allows for how much one stretch of a file differs from another."""
    score, (low, high) = error_reduction(list(chain.from_iterable(stretches)))
    before, after = np.array([np.reshape(each, (-1, 2)).sum(0) for each in stretches]).T
    # The standard error of a ratio, in a sample of clusters.
    surprises = 100 * (before - after) - score * before
    error = surprises.std(ddof=1) * len(stretches) ** 0.5 / (before.sum() or 1)
    margin = float(stdtrit(len(stretches) - 1, 0.975) * error)
    return score, (min(low, score - margin), min(max(high, score + margin), 100))


def _engine(trainer: Trainer, labels: Labels, without: Container[int]) -> Engine:
    model, (prior, gates, questions) = trainer.model, trainer.study(without)
    analyser = Analyser(model, labels, for_use(prior))
    ranker = Ranker(model, for_use(fit_ranker(questions, trainer.recipe)))
    return Engine(Cascade(model, lambda: analyser, ranker, gates))


def _outcome(labelled: Labelled, engine: Engine) -> Outcome:
    """A word whose label could not be aligned is wrong, whatever becomes of it."""
    message, keys, labels = labelled
    # A mark that goes with its word (prof.) is no second error.
    is_right = [
        label == key or (label == "" and not is_word(key))
        for key, label in zip(keys, labels, strict=True)
    ]
    before = is_right.count(False)
    for first, stop, text, *_ in engine.run([message])[0]:
        if text:
            is_mended = fold(text) == labelled.label(first, stop)
            is_right[first:stop] = [is_mended or not is_word(key) for key in keys[first:stop]]
    return Outcome(before, is_right.count(False))
