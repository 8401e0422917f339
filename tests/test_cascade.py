"""Which words the cascade settles by itself, and which it leaves for the ranker."""

import pytest

from hybridnorm import Normalizer
from hybridnorm.candidates.vocabulary import Vocabulary
from hybridnorm.cascade import Cascade
from hybridnorm.engine import load_engine


def asked_about(lang, text):
    engine = load_engine(lang)
    message = engine.model.tokenizer(text)
    _, questions = engine.cascade.look_up(message)
    return {message.tokens[question.first] for question in questions}


def test_a_listed_misspelling_is_settled_only_in_lower_case():
    assert asked_about("en", "my adpater and Adpater") == {"Adpater"}
    (edit,) = Normalizer().explain("my adpater").edits
    assert (edit.replacement, edit.stage) == ("adapter", "suggestion")


def test_a_listed_misspelling_may_be_a_typo_of_a_users_term():
    ours = load_engine("en").cascade
    cascade = Cascade(ours.analyses, ours.ranker, Vocabulary(["Adpatter"], ours.model.lexicon))
    assert {"Adpatter", "adapter"} <= set(cascade.words["adpater"].analysis.readings)


@pytest.mark.parametrize(
    ("lang", "word", "fitting", "odd"),
    [
        ("en", "were", "they were going home", "i think were late"),
        ("fr", "est", "il est très grand", "toi est moi"),
    ],
)
def test_a_standard_word_that_fits_its_neighbours_is_not_weighed(lang, word, fitting, odd):
    assert word not in asked_about(lang, fitting)
    assert word in asked_about(lang, odd)
