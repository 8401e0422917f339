"""Which words the cascade settles by itself, and which it leaves for the ranker."""

import pytest

from hybridnorm import Normalizer
from hybridnorm.engine.loading import load_engine, open_cascade
from hybridnorm.languages import LANGUAGES


def asked_about(lang, text):
    engine = load_engine(lang)
    message = engine.model.tokenizer(text)
    return {message.tokens[question.first] for question in engine.cascade.look_up(message, [])}


def test_a_listed_misspelling_is_settled_only_in_lower_case():
    assert asked_about("en", "my adpater and Adpater") == {"Adpater"}
    (edit,) = Normalizer().explain("my adpater").edits
    assert (edit.replacement, edit.stage) == ("adapter", "suggestion")


def test_a_listed_misspelling_may_be_a_typo_of_a_users_term():
    cascade = Normalizer(vocabulary=["Adpatter"]).engine("en").cascade
    assert {"Adpatter", "adapter"} <= set(cascade.words["adpater"].readings)


@pytest.mark.parametrize(
    ("lang", "word", "fitting", "odd"),
    [
        ("en", "were", "they were going home", "i think were late"),
        ("en", "form", "fill out the form and", "she called form work"),
        ("fr", "est", "il est très grand", "toi est moi"),
    ],
)
def test_a_standard_word_that_fits_its_neighbours_is_not_weighed(lang, word, fitting, odd):
    assert word not in asked_about(lang, fitting)
    assert word in asked_about(lang, odd)


def test_an_unseen_word_is_searched_only_if_it_may_be_a_slip():
    engine = load_engine("en")
    gates, lexicon = engine.cascade.gates, engine.model.lexicon
    assert gates.is_worth_a_search("delivrey", "delivrey", lexicon)
    assert not gates.is_worth_a_search("Zhukovsk", "zhukovsk", lexicon)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_compiled_row_is_the_row_that_a_search_gives(lang):
    compiled = load_engine(lang).cascade
    searching = open_cascade(compiled.model)
    for key in [*compiled.model.rules.direct, *compiled.model.lexicon.targets][::97]:
        for token in (key, key.title()):
            assert compiled.words[token] == searching.words[token]


@pytest.mark.parametrize("label", ["Ann Lee: ", "[12/03/24, 9:43 PM] Priya K: ", "Bo: hi\nAnn: "])
@pytest.mark.parametrize("text", ["ty", "check dis", "r u ok", "its 2 late"])
def test_a_speakers_label_does_not_change_the_reading(label, text):
    alone, labelled = (Normalizer(threshold=0).explain(each).edits for each in (text, label + text))
    assert [edit[2:] for edit in labelled if edit.start >= len(label)] == [e[2:] for e in alone]
