"""How much each kind of message counts in training, and the size of each network.

All values were chosen on held-out folds and on the dev files.
"""

from typing import NamedTuple

from hybridnorm.model import Model
from hybridnorm.training.fit import Settings


class Weight(NamedTuple):
    # How much a message of some kind counts.
    weight: float
    # How much more it counts to keep what its writer clearly meant: damage is the worst fault.
    caution: float = 1


# It learns from answers that are already smooth, and so needs little regularising.
_STUDENT = Settings(
    32, 10_000, embedding_decay=0.3, dropout=0, second_layer=16, passes=44, most_steps=18_000
)
# With few examples, a student would learn them by heart.
_REGULARISED_STUDENT = _STUDENT._replace(decay=30_000, embedding_decay=8, dropout=0.25)


class Recipe(NamedTuple):
    labelled: Weight = Weight(4)
    labelled_line: Weight = Weight(4)
    corpus_line: Weight = Weight(0.15, 5)
    marked_line: Weight = Weight(0.5, 9)
    foreign_line: Weight = Weight(0.15, 18)
    sentence: Weight = Weight(0.5, 3)
    sentence_with_slots: Weight = Weight(0.5, 6)
    # Keeps frequent words from crowding out the rest: one with n hundred examples has the weight
    # of each divided by n ** damping.
    damping: float = 0.4
    prior: Settings = Settings(48, 10_000)
    ranker: Settings = Settings(32, 90_000, 4, embedding_decay=1.5, student=_STUDENT)


# Most of what is hard lies in a few short forms (2, u, dat). The sentences show both senses of
# each, which a network learns only if those forms are hardly damped.
_WITH_FIXED_SPELLING = Recipe(
    labelled=Weight(7),
    labelled_line=Weight(2, 4),
    corpus_line=Weight(0.55, 3),
    marked_line=Weight(0.5, 12),
    foreign_line=Weight(0.15, 90),
    sentence=Weight(1.5, 3),
    sentence_with_slots=Weight(0.5, 16),
    damping=0.1,
    ranker=Settings(
        32,
        250_000,
        4,
        embedding_decay=1.5,
        dropout=0.2,
        passes=40,
        most_steps=24_000,
        student=_STUDENT._replace(hidden=40, most_steps=26_000),
    ),
)
# It has more to learn from less, and need not be as quick as a shipped model.
_WITHOUT_RULES = Recipe(
    labelled=Weight(1),
    prior=Settings(48, 10_000, 3),
    ranker=Settings(64, 55_000, 4, embedding_decay=20, dropout=0.6),
)
# Nearly every word of a line is an example, and most short names are some word's misspelling.
_WITH_HOMOPHONES = Recipe(
    labelled=Weight(3),
    labelled_line=Weight(3),
    corpus_line=Weight(0.04, 20),
    foreign_line=Weight(0.03, 4),
    sentence_with_slots=Weight(0.5, 9),
)
# The corpora hold words that the labellers would change, but only they show what formal text keeps.
_WITH_LOOSE_DICTIONARY = Recipe(
    labelled=Weight(7.5),
    labelled_line=Weight(2.1),
    corpus_line=Weight(0.03, 25),
    foreign_line=Weight(0.03, 2),
    # Where the dictionary does not settle what is standard, labellers disagree more.
    ranker=Settings(40, 150_000, 3, student=_STUDENT),
)
# Labelled messages are long, and few of their slips recur.
_WITHOUT_SPACES = Recipe(
    labelled=Weight(3),
    corpus_line=Weight(0.15, 18),
    foreign_line=Weight(0.03, 2),
    sentence=Weight(1, 1.5),
    sentence_with_slots=Weight(1, 1.5),
    ranker=Settings(40, 150_000, 3, embedding_decay=15, student=_REGULARISED_STUDENT),
)


def recipe_for(model: Model) -> Recipe:
    if not model.has_rules:
        return _WITHOUT_RULES
    if not model.language.spaced:
        return _WITHOUT_SPACES
    if model.language.loose_dictionary:
        return _WITH_LOOSE_DICTIONARY
    return _WITH_HOMOPHONES if model.language.homophones else _WITH_FIXED_SPELLING
