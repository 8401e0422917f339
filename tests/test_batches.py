"""A message gets the same answer alone and in a batch, and a slow stream is not held up."""

import os
import sqlite3
import time
from pathlib import Path

import numpy as np
import pytest

from hybridnorm import Normalizer
from hybridnorm.batches import LONGEST_BURST, batches, is_stored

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


@pytest.mark.parametrize("jobs", [1, 2])
def test_nothing_is_held_back_during_a_pause(jobs):
    answers, bursts = [], [5, 1, 20, LONGEST_BURST, 3]

    def chat():
        for n, burst in enumerate(bursts, 1):
            yield from ["pls"] * burst
            assert answers == ["please"] * sum(bursts[:n])
            time.sleep(0.1)

    for answer in Normalizer().pipe(chat(), jobs):
        answers.append(answer)
    assert len(answers) == sum(bursts)


def test_a_source_in_bulk_is_batched_until_it_pauses(monkeypatch):
    now = 0
    monkeypatch.setattr("hybridnorm.batches.perf_counter", lambda: now)

    def backlog():
        nonlocal now
        yield from ["pls"] * (LONGEST_BURST + 600)
        now += 1
        yield from ["pls"] * 2

    sizes = [len(batch) for batch, _ in batches(backlog(), stored=False)]
    assert sizes == [1] * LONGEST_BURST + [500, 101, 1]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("count", [20, LONGEST_BURST + 620])
def test_all_items_before_an_error_come_out(count, jobs):
    def failing():
        yield from ["pls"] * count
        raise OSError("the line is down")

    for source, error in (failing(), OSError), (["pls"] * count + [7], TypeError):
        answers = []
        with pytest.raises(error):
            for answer in Normalizer().pipe(source, jobs):
                answers.append(answer)
        assert answers == ["please"] * count


def test_lists_and_files_are_batched_from_the_start():
    reading, writing = os.pipe()
    with open(MESSAGES) as file, open(reading) as live, open(writing, "w"):
        assert is_stored(["pls"]) and is_stored(file)
        assert not is_stored(live) and not is_stored(line for line in file)


def test_a_source_is_read_in_the_callers_thread():
    database = sqlite3.connect(":memory:")
    texts = (text for (text,) in database.execute("VALUES ('pls'), ('thx')"))
    assert list(Normalizer().pipe(texts)) == ["please", "thanks"]
    database.close()


@pytest.mark.parametrize("kind", [float, np.float64, np.float32])
def test_every_kind_of_nan_passes_through(kind):
    nan, text = Normalizer().pipe([kind("nan"), "pls"])
    assert np.isnan(nan) and text == "please"
