"""Fitting a ranker, and a smaller one to its answers."""

import numpy as np

from hybridnorm.engine.network import Batch, first_shares, for_use, ranker_layers
from hybridnorm.training.fit import Examples, Settings, distil, fit
from hybridnorm.training.recipe import overridden

QUESTIONS = 2000


def examples(seed):
    """The second of two readings is right if one feature is high, unless a certain slot is set."""
    random = np.random.default_rng(seed)
    features = random.normal(size=(2 * QUESTIONS, 3))
    features[:, 0] = np.tile([0, 1], QUESTIONS)
    slots = random.integers(4, size=(QUESTIONS, 1))
    answers = (features[1::2, 1] > 0) & (slots[:, 0] != 3)
    situations, sizes = random.normal(size=(QUESTIONS, 2)), np.full(QUESTIONS, 2)
    batch = Batch(features, random.normal(size=(2 * QUESTIONS, 2)), situations, slots, sizes)
    own_slots, offsets = np.full((2 * QUESTIONS, 1), 9), np.zeros(2 * QUESTIONS, np.float32)
    return Examples(batch, own_slots, answers.astype(int), np.ones(QUESTIONS), offsets)


def test_the_student_is_smaller_and_answers_new_questions_well():
    student = Settings(8, 10, embedding_decay=0.3, dropout=0, second_layer=8, passes=150)
    teacher = fit(examples(0), Settings(16, 10, 2, embedding_decay=0.3, passes=150))
    net = for_use(distil(teacher, examples(0), student))
    assert net["w2"].shape == (8, 8)
    batch, slots, answers, *_ = examples(1)
    batch = batch._replace(shares=first_shares(net, batch.shares, slots))
    chosen = ranker_layers(net, batch)[-1].reshape(-1, 2).argmax(1)
    assert (chosen == answers).mean() > 0.95


def test_a_recipe_overrides_single_values_and_an_empty_table_a_whole_one():
    default = {"a": {"x": 1, "y": 2}, "b": {"z": 3}}
    assert overridden(default, {"a": {"y": 5}, "b": {}}) == {"a": {"x": 1, "y": 5}, "b": {}}
