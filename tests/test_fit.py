"""Fitting a ranker, and a smaller one to its answers."""

import numpy as np

from hybridnorm.ranking.network import Batch, for_use, ranker_layers
from hybridnorm.training.fit import Examples, Settings, fit

QUESTIONS = 2000


def examples(seed):
    """The second of two readings is right if one feature is high, unless a certain slot is set."""
    random = np.random.default_rng(seed)
    features = random.normal(size=(2 * QUESTIONS, 3))
    features[:, 0] = np.tile([0, 1], QUESTIONS)
    slots = random.integers(4, size=(QUESTIONS, 1))
    answers = (features[1::2, 1] > 0) & (slots[:, 0] != 3)
    situations, sizes = random.normal(size=(QUESTIONS, 2)), np.full(QUESTIONS, 2)
    batch = Batch(features, np.full((2 * QUESTIONS, 1), 9), situations, slots, sizes)
    return Examples(batch, answers.astype(int), np.ones(QUESTIONS))


def test_the_student_is_smaller_and_answers_new_questions_well():
    student = Settings(8, 10, embedding_decay=0.3, dropout=0, second_layer=8, passes=150)
    net = fit(examples(0), Settings(16, 10, 2, embedding_decay=0.3, passes=150, student=student))
    assert net["w2"].shape == (8, 8)
    batch, answers, _ = examples(1)
    chosen = ranker_layers(for_use(net), batch)[-1].reshape(-1, 2).argmax(1)
    assert (chosen == answers).mean() > 0.95
