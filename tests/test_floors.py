"""Notices a worse model, on model-written messages that no training reads.

Each bound is a little short of what the shipped models measure. Tighten it when they improve.
"""

from pathlib import Path

import pytest

from hybridnorm import Normalizer
from hybridnorm.evaluation import evaluate

ROOT = Path(__file__).parents[1]
MESSAGES = ROOT / "benchmarks" / "messages"


def rows(path):
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


def changed(lang, texts):
    outputs = Normalizer(lang).pipe(texts)
    return {text: output for text, output in zip(texts, outputs, strict=True) if output != text}


@pytest.mark.parametrize(("lang", "floor"), [("en", 89), ("fr", 94), ("id", 95), ("th", 90)])
def test_share_of_errors_removed(lang, floor):
    report = evaluate(Normalizer(lang), MESSAGES / f"floors.{lang}.tsv")
    assert report.scores["word error reduction"] >= floor, report.errors


@pytest.mark.parametrize(("lang", "most"), [("en", 1), ("fr", 1), ("id", 1), ("th", 1)])
def test_standard_messages_stay(lang, most):
    damaged = changed(lang, [standard for _, standard in rows(MESSAGES / f"floors.{lang}.tsv")])
    assert len(damaged) <= most, damaged


@pytest.mark.parametrize(("lang", "most"), [("en", 6), ("fr", 1), ("id", 3), ("th", 1)])
def test_tricky_correct_text_stays(lang, most):
    damaged = changed(lang, [text for (text,) in rows(ROOT / "rules" / lang / "correct.txt")])
    assert len(damaged) <= most, damaged


def test_the_users_terms_are_mended_and_their_neighbours_stay():
    mended, damaged = [], []
    for terms, typed, expected in rows(MESSAGES / "terms.en.tsv"):
        output = Normalizer(vocabulary=terms.split("|")).normalize(typed)
        if typed != expected == output:
            mended.append(output)
        elif typed == expected != output:
            damaged.append(output)
    assert len(mended) >= 53
    assert len(damaged) <= 1, damaged
