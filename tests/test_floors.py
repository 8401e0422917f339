"""Notices a worse model, on model-written messages that no training reads.

Each bound is a little short of what the shipped models measure. Tighten it when they improve.
"""

from pathlib import Path

import pytest

from hybridnorm import Normalizer
from hybridnorm.evaluation import evaluate

ROOT = Path(__file__).parents[1]
MESSAGES = ROOT / "benchmarks" / "messages"
LANGUAGES = ["en", "fr", "id", "th"]


def rows(path):
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


def changed(lang, texts):
    outputs = Normalizer(lang).pipe(texts)
    return {text: output for text, output in zip(texts, outputs, strict=True) if output != text}


@pytest.mark.parametrize(("lang", "floor"), [("en", 95), ("fr", 96), ("id", 97), ("th", 93)])
def test_share_of_errors_removed(lang, floor):
    report = evaluate(Normalizer(lang), MESSAGES / f"floors.{lang}.tsv")
    assert report.scores["word error reduction"] >= floor, report.errors


@pytest.mark.parametrize("lang", LANGUAGES)
def test_standard_messages_stay(lang):
    damaged = changed(lang, [standard for _, standard in rows(MESSAGES / f"floors.{lang}.tsv")])
    assert len(damaged) <= 1, damaged


@pytest.mark.parametrize("lang", LANGUAGES)
def test_tricky_correct_text_stays(lang):
    damaged = changed(lang, [text for (text,) in rows(ROOT / "rules" / lang / "correct.txt")])
    assert len(damaged) <= 1, damaged


def test_the_users_terms_are_mended_and_their_neighbours_stay():
    mended, damaged = [], []
    for terms, typed, expected in rows(MESSAGES / "terms.en.tsv"):
        output = Normalizer(vocabulary=terms.split("|")).normalize(typed)
        if typed != expected == output:
            mended.append(output)
        elif typed == expected != output:
            damaged.append(output)
    assert len(mended) >= 85
    assert len(damaged) <= 2, damaged


@pytest.mark.parametrize(
    ("term", "typed", "expected"),
    [
        ("PayPal", "can i use pay pal", "can i use PayPal"),
        ("PayPal", "i will pay pal back", "i will pay pal back"),
        ("AirPods", "my air pods broke", "my AirPods broke"),
        ("Apple Pay", "do you take applepay", "do you take Apple Pay"),
        ("power bank", "my powerbank died", "my power bank died"),
        ("Klarna", "Can I pay with Clarna?", "Can I pay with Klarna?"),
        ("Skechers", "my sketchers are too small", "my Skechers are too small"),
        ("Dyson", "ask Mr Tyson", "ask Mr Tyson"),
        ("Zorblax", "Zorblx is down", "Zorblax is down"),
    ],
)
def test_a_term_is_evidence(term, typed, expected):
    assert Normalizer(vocabulary=[term]).normalize(typed) == expected
