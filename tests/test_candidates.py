import pytest

from hybridnorm import Normalizer
from hybridnorm.engine.candidates import affixes, rewrite, search
from hybridnorm.engine.loading import load_engine
from hybridnorm.languages import language_of


@pytest.mark.parametrize(
    ("lang", "source", "word", "reading"),
    [
        ("en", "spelling", "tranfser", "transfer"),
        ("en", "spelling", "heeeelllloooo", "hello"),
        ("en", "spelling", "pymnt", "payment"),
        ("en", "spelling", "thankyou", "thank you"),
        ("en", "spelling", "whatisthetime", "what is the time"),
        ("en", "spelling", "thenorder", "the order"),
        ("en", "spelling", "5items", "5 items"),
        ("en", "spelling", "well-knwon", "well-known"),
        ("id", "spelling", "nulis", "menulis"),
        ("id", "spelling", "ngebalikin", "membalikkan"),
        ("en", "sound", "fotograf", "photograph"),
        ("en", "sound", "upd8", "update"),
        ("en", "rewrite", "somethin", "something"),
        ("en", "neighbours", "tmrw", "tomorrow"),
        ("fr", "sound", "cado", "cadeau"),
        ("fr", "spelling", "lenvie", "l'envie"),
        ("id", "spelling", "buku2", "buku-buku"),
        ("th", "sound", "อากาด", "อากาศ"),
    ],
)
def test_a_source_proposes_the_reading(lang, source, word, reading):
    assert reading in load_engine(lang).cascade.analyser().sources(word)[source]


def test_rewrites_carry_over_to_new_words():
    rewriter = rewrite.Rewriter(rewrite.learn([("foto", "photo"), ("fone", "phone")]))
    assert rewriter.propose("fase", {"phase", "case"}) == ["phase"]
    assert rewriter.score("fase", "phase") > rewriter.score("fase", "case")


def test_a_standard_word_may_have_another_ending_of_its_sound_but_no_plural():
    lexicon = load_engine("fr").model.lexicon
    assert {"parlé", "parlez"} <= set(search.homophones(lexicon.get("parler"), lexicon))
    assert "pommes" not in search.homophones(lexicon.get("pomme"), lexicon)


@pytest.mark.parametrize("separator", [" ", "_"])
def test_words_are_set_apart_as_in_the_labels(separator):
    pairs = [("ati", f"a{separator}ti"), ("teamo", f"te{separator}amo")]
    assert rewrite.Rewriter(rewrite.learn(pairs)).separator == separator


def test_a_habit_may_split_a_word_that_no_list_has():
    pairs = [(stem + "mi", stem + " mi") for stem in ("var", "olur", "gider")]
    assert "yazar mi" in rewrite.Rewriter(rewrite.learn(pairs)).habitual("yazarmi")


def test_a_prefix_may_replace_the_first_letter():
    assert "padat" in affixes.stems("pemadatan", ["pem:p"], ["an"])


def test_a_thai_phrase_is_shared_out_among_its_tokens():
    normalizer = Normalizer("th", phrases={"ทำไร": "ทำอะไร"})
    assert normalizer.normalize_tokens(["ทำ", "ไร", "อยู่"]) == ["ทำ", "อะไร", "อยู่"]


@pytest.mark.parametrize("word", ["enaknya", "hilangkan", "munculkan"])
def test_a_standard_stem_with_only_a_suffix_is_not_searched(word):
    assert not load_engine("id").cascade.analyser().is_open(word)


@pytest.mark.parametrize(
    ("word", "reading"), [("kurank", "kurang"), ("pedez", "pedas"), ("dcuci", "dicuci")]
)
def test_a_playful_spelling_leads_to_the_standard_word(word, reading):
    assert reading in affixes.formal(word, language_of("id"))
