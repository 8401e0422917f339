"""What no edit may do, whatever the threshold."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hybridnorm import Normalizer
from hybridnorm.engine import load_engine
from hybridnorm.languages import LANGUAGES
from hybridnorm.promises import keeps_characters

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)
WORDS = st.sampled_from(["time", "weeks", "items", "going", "pls", "tranfer", "fois", "hari", "am"])


@pytest.fixture(scope="module", params=LANGUAGES)
def reckless(request):
    """Makes every change that the ranker thinks possible."""
    return Normalizer(request.param, threshold=0)


@seeded
@given(WORDS, st.sampled_from("不日µяαكहก한"), st.integers(0, 7))
def test_no_letter_of_another_script_is_lost(reckless, word, letter, place):
    output = reckless.normalize(f"ok {word[:place]}{letter}{word[place:]} ok")
    assert Counter(output)[letter] == 1


@seeded
@given(st.integers(0, 999), st.sampled_from(["weeks", "items", "hours", "bottles", "tickets"]))
def test_no_count_is_lost(reckless, number, noun):
    assert re.findall(r"\d+", reckless.normalize(f"ok {number}{noun} ok")) == [str(number)]


@seeded
@given(st.sampled_from(["5", "12", "0.5", "1,200"]), st.data())
def test_a_unit_after_a_number_stays(reckless, number, data):
    unit = data.draw(st.sampled_from(sorted(load_engine(reckless.lang).model.rules.units)))
    assert f"{number} {unit}" in reckless.normalize(f"{number} {unit}")


@seeded
@given(st.data(), st.integers(1, 6))
def test_no_obscenity_is_spelt_out(reckless, data, place):
    rules = load_engine(reckless.lang).model.rules
    word = data.draw(st.sampled_from(sorted(rules.obscene)))
    for edit in reckless.explain(word[:place] + word[place + 1 :]).edits:
        written = [edit.replacement, *(guess.text for guess in edit.alternatives)]
        assert not any(map(rules.is_obscene, written))


@pytest.mark.parametrize(
    "lang, typed, reading, allowed",
    [
        ("en", "l8r", "later", True),
        ("en", "2moro", "tomorrow", True),
        ("en", "3weeks", "3 weeks", True),
        ("en", "3weeks", "weeks", False),
        ("en", "2weks", "weeks", False),
        ("en", "µm", "pm", False),
        ("fr", "deja", "déjà", True),
        ("id", "buku2", "buku-buku", True),
        ("id", "hari2", "hari", False),
    ],
)
def test_which_readings_keep_their_characters(lang, typed, reading, allowed):
    assert keeps_characters(typed, reading, LANGUAGES[lang]) == allowed
