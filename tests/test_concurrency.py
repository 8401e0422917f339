"""One answer, however the work is shared out. CI runs this on every supported Python."""

import multiprocessing
import os
import pickle
import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import pytest

from hybridnorm import Normalizer
from hybridnorm.workers import map_batches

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

# A script with no `if __name__ == "__main__"` guard. Unseen words keep its threads in the database.
BESIDE_THREADS = """
import itertools, multiprocessing, sys, threading
from hybridnorm import Normalizer

multiprocessing.set_start_method(sys.argv[1])
normalizer, done = Normalizer(), threading.Event()

def keep_busy():
    for letters in itertools.product("aeinrst", repeat=8):
        if done.is_set():
            return
        normalizer.normalize("".join(letters))

for _ in range(2):
    threading.Thread(target=keep_busy).start()
try:
    for _ in range(3):
        print(*normalizer.pipe(["pls zqxjk", "thx"], jobs=2))
finally:
    done.set()
"""

ENDLESS = """
import itertools, signal, sys, time
from hybridnorm import Normalizer

signal.signal(signal.SIGHUP, lambda *_: sys.exit())
results = Normalizer().pipe(itertools.repeat("pls", 10**9), jobs=2)
print(next(results), flush=True)
time.sleep(600)
"""


@pytest.fixture(scope="module")
def alone():
    results = list(map(Normalizer().explain, MESSAGES))
    assert sum(bool(result.edits) for result in results) > len(MESSAGES) / 3
    return results


@pytest.mark.parametrize("jobs", [1, 2])
def test_batches(alone, jobs):
    assert list(Normalizer().pipe(MESSAGES * 6, jobs)) == [result.text for result in alone] * 6


def test_batches_come_back_in_order_and_few_are_read_ahead():
    numbers = count()
    sums = map_batches(sum, (([n, 1], False) for n in numbers), jobs=2)
    assert list(islice(sums, 20)) == list(range(1, 21))
    assert next(numbers) < 30


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_pipe_beside_threads_in_a_script_without_a_guard(method, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(BESIDE_THREADS)
    run = subprocess.run([sys.executable, script, method], capture_output=True, timeout=300)
    assert run.stderr == b""
    assert run.stdout.splitlines() == [b"please zqxjk thanks"] * 3


@pytest.fixture
def parent():
    """A process with two workers. They share its output, which closes when the last one ends."""
    if os.name != "posix":
        pytest.skip("staged with Unix calls")
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", ENDLESS], process_group=0, **streams) as process:
        assert process.stdout.readline() == b"please\n"
        yield process
        if not process.stdout.closed:
            os.killpg(process.pid, signal.SIGKILL)


def test_workers_end_with_a_killed_parent(parent):
    parent.kill()
    assert parent.communicate(timeout=60)[0] == b""


def test_a_closing_terminal_lets_the_parent_shut_the_pool_down(parent):
    os.killpg(parent.pid, signal.SIGHUP)
    assert parent.communicate(timeout=60) == (b"", b"")
    assert parent.returncode == 0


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
