"""How well a model will do on new messages, measured on some that it is not shown."""

from hybridnorm.cascade import THRESHOLD, Cascade
from hybridnorm.evaluation import Outcome, error_reduction
from hybridnorm.ranking.network import for_use
from hybridnorm.text.tokens import fold
from hybridnorm.training.labelled import Labelled
from hybridnorm.training.trainer import Trainer

_HELD_OUT = (0, 4, 9)


def estimate(trainer: Trainer, messages: list[Labelled], folds: list[int]) -> str:
    prior, ranker = map(for_use, trainer.learn(without=_HELD_OUT))
    outcomes = []
    for number in _HELD_OUT:
        cascade = trainer.folds.cascade(number, prior, ranker)
        held_out = (m for m, each in zip(messages, folds, strict=True) if each == number)
        outcomes += [_outcome(labelled, cascade) for labelled in held_out]
    score, (low, high) = error_reduction(outcomes)
    return f"ERR on {len(outcomes):,} held-out messages: {score:.1f} (95%: {low:.1f} to {high:.1f})"


def _outcome(labelled: Labelled, cascade: Cascade) -> Outcome:
    """A word whose label could not be aligned is wrong, whatever becomes of it."""
    message, keys, labels = labelled
    is_right = [label == key for key, label in zip(keys, labels, strict=True)]
    before = is_right.count(False)
    for first, stop, text, *_ in cascade.run([message], None, THRESHOLD)[0]:
        if text:
            is_right[first:stop] = [fold(text) == labelled.label(first, stop)] * (stop - first)
    return Outcome(before, is_right.count(False))
