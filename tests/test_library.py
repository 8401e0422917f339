import itertools
import subprocess
import sys
import tracemalloc

import pytest

from hybridnorm import Normalizer, UserError, normalize
from hybridnorm.normalizer import LONGEST_MESSAGE

OWN = {"cx": "customer", "cx svc": "support desk", "tmrw": "next day", "to moro": "tomorrow"}


@pytest.mark.parametrize(
    "options, text, expected",
    [
        ({}, "wt did u sy", "what did you say"),
        ({"style": "prose"}, "wt did u sy", "What did you say?"),
        ({"keep": ["plz"]}, "PLZ call plz tmrw", "PLZ call plz tomorrow"),
        ({"keep": {"Gr8  Saver"}}, "gr8 saver is gr8", "gr8 saver is great"),
        ({"keep": ["cx"], "phrases": OWN}, "the cx", "the cx"),
        ({"phrases": OWN}, "pls call the cx tmrw", "please call the customer next day"),
        ({"phrases": OWN}, "Cx svc, cx", "Support desk, customer"),
        ({"phrases": OWN}, "CALL THE CX", "CALL THE CUSTOMER"),
        ({"phrases": OWN}, "#cx cx@ex.com `cx`", "#cx cx@ex.com `cx`"),
        ({"phrases": {"well": "we will"}}, "well see", "we will see"),
        ({"phrases": {"pls": ""}}, "pls come tmrw", "pls come tomorrow"),
        ({"phrases": OWN, "threshold": 1}, "pls call the cx", "pls call the customer"),
    ],
)
def test_options(options, text, expected):
    assert Normalizer(**options).normalize(text) == expected


def test_options_stay_with_their_normalizer():
    assert Normalizer(keep=["pls"], phrases=OWN).normalize("pls tmrw") == "pls next day"
    assert normalize("pls tmrw") == "please tomorrow"


def test_a_higher_threshold_only_drops_edits():
    text = "wt did u sy abt ur frend, i want 2 go tmrw"
    edits = Normalizer(threshold=0.3).explain(text).edits
    for threshold in (0.5, 0.9, 0.99):
        kept = [edit for edit in edits if edit.confidence >= threshold]
        assert Normalizer(threshold=threshold).explain(text).edits == kept
    assert len(kept) < len(edits)


def test_explain():
    result = Normalizer(phrases=OWN).explain("😀 pls recieve the cx")
    assert result.text == "😀 please receive the customer"
    assert [edit[:4] for edit in result.edits] == [
        (2, 5, "pls", "please"),
        (6, 13, "recieve", "receive"),
        (18, 20, "cx", "customer"),
    ]
    assert (result.edits[0].stage, result.edits[2].stage) == ("direct", "user")
    assert Normalizer().explain("All is well.")[:3] == ("All is well.", [], [])


def test_in_doubt_the_word_stays_and_its_guesses_are_offered():
    text = "is that ur car n wen r u goin 2 sy it"
    guesses = {edit.start: edit.replacement for edit in Normalizer().explain(text).edits}
    doubts = [d for d in Normalizer(threshold=1).explain(text).doubts if d.start in guesses]
    assert doubts
    for doubt in doubts:
        assert doubt.replacement == doubt.original == text[doubt.start : doubt.end]
        assert doubt.alternatives[0].text == guesses[doubt.start]


@pytest.mark.parametrize(
    "found, typed",
    [("Ask", "Ask"), ("support desk", "cx svc"), ("desk", "cx svc"), ("in Oslo", "in Oslo")]
    + [("Oslo tomorrow!", "Oslo to moro!"), ("!", "!"), ("k sup", "k cx svc")],
)
def test_source_span(found, typed):
    text = "Ask cx svc in Oslo to moro!"
    result = Normalizer(phrases=OWN).explain(text)
    start = result.text.index(found)
    assert text[slice(*result.source_span(start, start + len(found)))] == typed


@pytest.mark.parametrize("jobs", [1, 2])
def test_pipe_is_lazy_and_passes_missing_values(jobs):
    endless = itertools.cycle(["pls", None, float("nan"), ""])
    please, none, nan, empty = itertools.islice(Normalizer().pipe(endless, jobs), 4)
    assert (please, none, repr(nan), empty) == ("please", None, "nan", "")


@pytest.mark.parametrize(
    "tokens, expected",
    [
        ([], []),
        (["Pls", "come", "", "@pls", "!"], ["Please", "come", "", "@pls", "!"]),
        (["idk", "why"], ["I don't know", "why"]),
        (["see", "to", "moro", "."], ["see", "tomorrow", "", "."]),
        (["(pls,thx)", "New York"], ["(please,thanks)", "New York"]),
    ],
)
def test_normalize_tokens(tokens, expected):
    assert Normalizer(phrases=OWN).normalize_tokens(tokens) == expected


@pytest.mark.parametrize(
    "word, context, best",
    [
        ("pls", {}, "please"),
        ("cx", {}, "customer"),
        ("apointmnet", {}, "appointment"),
        ("apointmnet", {"before": "`my", "after": "today`"}, "appointment"),
        ("ur", {"before": "is that", "after": "car"}, "your"),
        ("ur", {"before": "I think", "after": "going to win"}, "you're"),
    ],
)
def test_suggest(word, context, best):
    found = Normalizer(phrases=OWN).suggest(word, **context, n=3)
    confidences = [suggestion.confidence for suggestion in found]
    assert found[0].text == best and len(found) <= 3
    assert confidences == sorted(confidences, reverse=True) and sum(confidences) <= 1.01


@pytest.mark.parametrize("word", ["form", "Form", "", " ", "@pls", "\ud83d"], ids=ascii)
def test_suggest_never_gives_the_word_itself(word):
    assert word.lower() not in [found.text.lower() for found in Normalizer().suggest(word)]


@pytest.mark.parametrize(
    "call, error, allowed",
    [
        (lambda: normalize(None), TypeError, "must be a string, not NoneType"),
        (lambda: normalize(b"pls"), TypeError, "must be a string, not bytes"),
        (lambda: normalize("pls", lang="xx"), UserError, "en, fr, id, th"),
        (lambda: normalize("pls", lang=["en"]), TypeError, "language code"),
        (lambda: normalize("pls", style="formal"), UserError, "minimal, prose"),
        (lambda: normalize("a" * (LONGEST_MESSAGE + 1)), UserError, "1,000,000 characters"),
        (lambda: Normalizer(threshold=50), UserError, "from 0 to 1"),
        (lambda: Normalizer(threshold=float("nan")), UserError, "from 0 to 1"),
        (lambda: Normalizer(threshold="0.5"), TypeError, "from 0 to 1"),
        (lambda: Normalizer(keep="plz"), TypeError, "list of strings"),
        (lambda: Normalizer(phrases={"cx": 1}), TypeError, "strings to strings"),
        (lambda: Normalizer(phrases={"a b c d e f g h i": "x"}), UserError, "may have 8"),
        (lambda: Normalizer(phrases="missing.tsv"), UserError, "missing.tsv"),
        (lambda: Normalizer(model="missing"), UserError, "hybridnorm train"),
        (lambda: Normalizer().pipe("pls"), TypeError, "iterable of strings"),
        (lambda: Normalizer().pipe(["pls"], jobs=0), UserError, "at least 1"),
        (lambda: list(Normalizer().pipe([7], jobs=2)), TypeError, "must be a string, not int"),
        (lambda: Normalizer().normalize_tokens("pls"), TypeError, "list of strings"),
        (lambda: Normalizer().explain("pls").source_span(0, 7), ValueError, "<= 6"),
    ],
)
def test_an_error_says_what_is_allowed(call, error, allowed):
    with pytest.raises(error, match=allowed):
        call()


def test_memory_for_a_long_message():
    text = "can u go 2 ur room " * 2000
    normalize(text[:1000])  # loading the model is not part of it
    tracemalloc.start()
    normalized = normalize(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "can you go" in normalized
    # Half of these words need the ranker. At this rate, the longest message takes 300 MB.
    assert peak / len(text) < 300


def test_normalising_imports_nothing_heavy():
    code = "import sys, hybridnorm; hybridnorm.normalize('wt did u sy'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"flask", "nltk", "openpyxl", "pythainlp", "scipy"} & set(loaded)
