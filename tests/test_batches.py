"""A message gets the same answer alone and in a batch, and a slow stream is not held up."""

import time
from pathlib import Path

import numpy as np
import pytest

from hybridnorm import Normalizer

MESSAGES = Path(__file__).parents[1] / "benchmarks" / "messages" / "support.dev.tsv"


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_alone_and_in_a_batch(lang):
    texts = [line.split("\t")[0] for line in MESSAGES.read_text("utf-8").splitlines()]
    normalizer = Normalizer(lang)
    alone = list(map(normalizer.explain, texts))
    assert list(normalizer.explain_all(texts)) == alone
    assert list(normalizer.pipe(texts[::-1])) == [result.text for result in reversed(alone)]


def test_a_slow_stream_is_answered_item_by_item():
    sent = []

    def trickle():
        for n in range(8):
            time.sleep(0.01)
            sent.append(n)
            yield "pls"

    assert [len(sent) for _ in Normalizer().pipe(trickle())] == list(range(1, 9))


@pytest.mark.parametrize("kind", [float, np.float64, np.float32])
def test_every_kind_of_nan_passes_through(kind):
    nan, text = Normalizer().pipe([kind("nan"), "pls"])
    assert np.isnan(nan) and text == "please"
