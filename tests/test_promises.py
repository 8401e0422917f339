"""What no edit may do, whatever the threshold."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hybridnorm import Normalizer, normalize
from hybridnorm.engine.loading import load_engine
from hybridnorm.engine.promises import keeps_characters
from hybridnorm.languages import LANGUAGES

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
        ("en", "h0me", "home", True),
        ("en", "w3ll", "well", True),
        ("en", "w7ll", "well", False),
        ("fr", "deja", "déjà", True),
        ("id", "buku2", "buku-buku", True),
        ("id", "hari2", "hari", False),
    ],
)
def test_which_readings_keep_their_characters(lang, typed, reading, allowed):
    assert keeps_characters(typed, reading, LANGUAGES[lang]) == allowed


QUANTITIES = st.sampled_from(["2", "3", "4", "5", "20", "0.5", "1,200", "½", "1/2", "2²"])
AROUND = st.sampled_from(["", "pls give", "add", "ok.", "sudah", "il faut", "เติม", "Ann:"])


@pytest.mark.parametrize("style", ["minimal", "prose"])
@pytest.mark.parametrize("lang", LANGUAGES)
@seeded
@given(AROUND, QUANTITIES, st.sampled_from([" ", ""]), AROUND, st.data())
def test_every_quantity_and_unit_is_in_the_output(lang, style, before, number, gap, after, data):
    unit = data.draw(st.sampled_from(sorted(load_engine(lang).model.rules.units)))
    quantity = number + gap + data.draw(st.sampled_from([unit, unit.upper(), unit.title()]))
    assert quantity in normalize(f"{before} {quantity} {after}".strip(), lang, style)


@pytest.mark.parametrize("number", "23456789")
@pytest.mark.parametrize("noun", ["bulan", "kali", "hari", "orang", "minggu", "tahun", "buah"])
def test_an_indonesian_count_is_never_read_as_a_letter(number, noun):
    assert number in Normalizer("id", threshold=0).normalize(f"sudah {number}{noun} ini")


@pytest.mark.parametrize("word", ["lantai2", "kamar2", "blok2", "nomor2"])
def test_what_a_digit_numbers_is_not_doubled(word):
    assert "2" in Normalizer("id", threshold=0).normalize(f"saya di {word} ya")


@pytest.mark.parametrize("text", ["ยังงง", "กำลังงงอยู่", "ฟังงงมาก", "คงงง", "ถึงงง"])
def test_a_thai_word_is_not_taken_for_a_stretched_letter(text):
    assert "งงง" in normalize(text, "th")


@pytest.mark.parametrize(
    "text",
    [
        *("**b**ecause", "beau**ti**ful", "<b>t</b>omorrow", "~~t~~omorrow", "[b]ecause it is"),
        *("(t)omorrow", "wouldn＇t", "couldn＇t", "!thx", "type !pls here"),
    ],
)
def test_a_word_that_markup_cuts_or_a_command_gains_no_letters(text):
    assert Normalizer(threshold=0).normalize(text) == text
