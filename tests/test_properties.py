"""What holds for any text at all, in every language and style."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hybridnorm import Normalizer
from hybridnorm.languages import LANGUAGES
from hybridnorm.normalizer import STYLES

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

# Random characters alone would seldom give an edit.
WORDS = """pls u 2 4 c r ur idk gr8 sooo thats goin' 'bout to day 2moro wt did sy lol omg i I :) <3
    PLS Thx hElLo mg seat B4 slt bcp jsuis j' qu c t a 2m1 12ho mer6 sy blm gak teman2 nya
    ขอโทด มากกกก ไม่ เปน ไร ๆ ๆๆ 555""".split()  # noqa: SIM905
ODD = [*"'’`.,!?-/<>@#\"(\r\n\t\0İßǅ²\u0301\u0e48\u200d\u200f\u202e\ufe0f\ufeff\ud83d😀", "\r\n"]
anything = st.text(st.characters(), max_size=4)
pieces = st.one_of(st.sampled_from(WORDS), st.sampled_from(WORDS), st.sampled_from(ODD), anything)
texts = st.lists(st.tuples(pieces, st.sampled_from([" ", " ", ""])).map("".join), max_size=12).map(
    "".join
)
shields = st.sampled_from(["https://ex.com/%s", "www.ex.com/%s", "%s@ex.com", "@%s", "#%s"])


@pytest.fixture(scope="module", params=[f"{lang}-{s}" for lang in LANGUAGES for s in STYLES])
def normalizer(request):
    return Normalizer(*request.param.split("-"))


@seeded
@given(texts)
def test_tokens_lose_nothing(normalizer, text):
    message = normalizer.tokenizer(text)
    assert "".join(message.pieces) == text
    assert all(message.tokens) and not "".join(message.gaps).strip()


@seeded
@given(texts)
def test_edits_rebuild_the_output_and_spans_map_back(normalizer, text):
    result = normalizer.explain(text)
    rebuilt, done = "", 0
    for edit in result.edits:
        assert done <= edit.start <= edit.end <= len(text)
        assert text[edit.start : edit.end] == edit.original != edit.replacement
        assert 0 <= edit.confidence <= 1
        start, rebuilt = len(rebuilt), rebuilt + text[done : edit.start]
        if done < edit.start:
            assert result.source_span(start, len(rebuilt)) == (done, edit.start)
        rebuilt, done = rebuilt + edit.replacement, edit.end
    assert rebuilt + text[done:] == result.text
    for doubt in result.doubts:
        assert text[doubt.start : doubt.end] == doubt.original
    for place in range(len(result.text) + 1):
        for span in ((0, place), (place, place), (place, len(result.text))):
            start, end = result.source_span(*span)
            assert 0 <= start <= end <= len(text)


@seeded
@given(texts, shields, st.sampled_from(["pls", "u", "bcp", "blm", "gr8", "THX"]), texts)
def test_shielded_spans_never_change(normalizer, before, shield, word, after):
    span = shield % word
    start = len(before) + 1
    for edit in normalizer.explain(f"{before} {span} {after}").edits:
        assert edit.end <= start or edit.start >= start + len(span)


@seeded
@given(st.lists(pieces, max_size=8))
def test_a_string_for_each_token(normalizer, tokens):
    results = normalizer.normalize_tokens(tokens)
    assert len(results) == len(tokens) and all(isinstance(result, str) for result in results)


@settings(seeded, max_examples=40)
@given(pieces, texts, texts)
def test_suggestions_are_distinct_and_never_the_word(normalizer, word, before, after):
    found = [suggestion.text for suggestion in normalizer.suggest(word, before, after)]
    assert len({word, *found}) == len(found) + 1


@pytest.mark.timeout(30, func_only=True)
@pytest.mark.parametrize("unit", ["o", "7", "a.", "`", "<", "\u0301"], ids=ascii)
def test_one_huge_token_stays(normalizer, unit):
    # Quadratic work would not end in time. benchmarks/stability.py measures the growth.
    text = unit * 100_000
    assert text in normalizer.normalize(text).lower()
