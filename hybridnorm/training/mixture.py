"""How much each kind of message counts in training. All values were chosen on the dev files."""

from typing import NamedTuple

from hybridnorm.model import Model


class Weight(NamedTuple):
    # How much a message of some kind counts.
    weight: float
    # How much more it counts to keep what its writer clearly meant: damage is the worst fault.
    caution: float = 1


class Mixture(NamedTuple):
    labelled: Weight = Weight(4)
    corpus_line: Weight = Weight(0.15, 5)
    marked_line: Weight = Weight(0.5, 9)
    foreign_line: Weight = Weight(0.15, 6)
    sentence: Weight = Weight(0.5, 3)
    sentence_with_slots: Weight = Weight(0.5, 3)


# Without rules, a model is to follow the habits of its files.
_WITHOUT_RULES = Mixture(labelled=Weight(1))
# Nearly every word of a line is an example, and most short names are some word's misspelling.
_WITH_HOMOPHONES = Mixture(
    labelled=Weight(3),
    corpus_line=Weight(0.04, 25),
    foreign_line=Weight(0.03, 4),
    sentence_with_slots=Weight(0.5, 9),
)
# The corpora hold words that the labellers would change, but only they show what formal text keeps.
_WITH_LOOSE_DICTIONARY = Mixture(
    labelled=Weight(3), corpus_line=Weight(0.03, 25), foreign_line=Weight(0.03, 2)
)
# Labelled messages are long, and few of their slips recur.
_WITHOUT_SPACES = _WITH_LOOSE_DICTIONARY._replace(
    corpus_line=Weight(0.15, 18), sentence=Weight(1, 1.5), sentence_with_slots=Weight(1, 1.5)
)


def mixture_for(model: Model) -> Mixture:
    if not model.has_rules:
        return _WITHOUT_RULES
    if not model.language.spaced:
        return _WITHOUT_SPACES
    if model.language.loose_dictionary:
        return _WITH_LOOSE_DICTIONARY
    return _WITH_HOMOPHONES if model.language.homophones else Mixture()
