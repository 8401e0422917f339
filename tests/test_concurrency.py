"""One answer, however the work is shared out. CI runs this on every supported Python."""

import multiprocessing
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hybridnorm import Normalizer

SUPPORT = Path(__file__).parents[1] / "benchmarks" / "messages" / "support.dev.tsv"
MESSAGES = [line.split("\t")[0] for line in SUPPORT.read_text("utf-8").splitlines()]

# Run in a new process, where the threads race to load the model and to fill its caches.
RACE = """
import pickle, sys
from concurrent.futures import ThreadPoolExecutor
from hybridnorm import Normalizer

sys.setswitchinterval(1e-5)
messages = pickle.load(sys.stdin.buffer)
with ThreadPoolExecutor(8) as pool:
    results = pool.map(lambda text: Normalizer().explain(text), messages)
    pickle.dump(list(results), sys.stdout.buffer)
"""


@pytest.fixture(scope="module")
def alone():
    results = list(map(Normalizer().explain, MESSAGES))
    assert sum(bool(result.edits) for result in results) > len(MESSAGES) / 2
    return results


@pytest.mark.parametrize("jobs", [1, 2])
def test_batches(alone, jobs):
    assert list(Normalizer().pipe(MESSAGES * 6, jobs)) == [result.text for result in alone] * 6


def test_any_order_in_threads_of_a_new_process(alone):
    order = random.Random(0).sample(range(len(MESSAGES)), len(MESSAGES))
    shuffled = pickle.dumps([MESSAGES[i] for i in order])
    run = subprocess.run([sys.executable, "-c", RACE], input=shuffled, capture_output=True)
    assert run.stderr == b""
    assert pickle.loads(run.stdout) == [alone[i] for i in order]


def test_threads_share_one_normalizer():
    normalizer = Normalizer()
    # `suggest` reads the index every time, where `explain` would soon find all in its cache.
    words = sorted({word for text in MESSAGES[:100] for word in text.split()})
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(normalizer.suggest, words)) == list(map(normalizer.suggest, words))


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_processes_started_after_use(alone, method):
    normalizer = Normalizer()
    unseen = [f"{text} tomorrrrow definitlee {method}" for text in MESSAGES[:50]]
    with multiprocessing.get_context(method).Pool(2) as pool:
        results = pool.map(normalizer.explain, MESSAGES + unseen)
    assert results == alone + list(map(normalizer.explain, unseen))


def test_a_pickle_holds_the_options_and_not_the_model():
    options = {"keep": ["plz"], "phrases": {"cx": "customer"}, "threshold": 0.7}
    pickled = pickle.dumps(Normalizer(style="prose", **options))
    copy = pickle.loads(pickled)
    assert len(pickled) < 1000
    assert (copy.lang, copy.style, copy.threshold) == ("en", "prose", 0.7)
    assert copy.normalize("Call the cx tmrw plz.") == "Call the customer tomorrow plz."
