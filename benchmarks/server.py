"""The HTTP API's rate, its delay under strain, and a soak. Each starts its own server.

python benchmarks/server.py rate MESSAGES
python benchmarks/server.py strain MESSAGES
python benchmarks/server.py soak MESSAGES --seconds 300

MESSAGES has a message a line, up to the first tab. The soak reads memory from Linux's /proc.
"""

import argparse
import itertools
import json
import os
import random
import re
import secrets
import socket
import sqlite3
import string
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.phrasebook.entries import Entry

CLIENTS, ROUNDS = 8, 7
SECRET = secrets.token_hex()
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@contextmanager
def serving(db):
    command = [sys.executable, "-m", "hybridnorm", "serve", "--port", "0", "--db", db]
    command += ["--suggestions-per-hour", "1000000000"]
    environment = {**os.environ, "HYBRIDNORM_SECRET": SECRET}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield int(server.stdout.readline().rpartition(":")[2]), server.pid
        finally:
            server.terminate()


class Client:
    def __init__(self, port):
        self.connection = HTTPConnection("127.0.0.1", port)
        self.headers = {"Content-Type": "application/json"}
        self.statuses = Counter()

    def send(self, path, body=None):
        data = (json.dumps(body) if isinstance(body, dict) else body or "").encode() or None
        self.connection.request("POST" if data else "GET", path, data, self.headers)
        self.response = self.connection.getresponse()
        self.statuses[self.response.status] += 1
        return self.response.read().decode()

    def approve(self, number):
        if "Cookie" not in self.headers:
            self.headers = FORM
            self.send("/review/sign-in", f"secret={SECRET}")
            self.headers = {**FORM, "Cookie": self.response.headers["Set-Cookie"].split(";")[0]}
        token = re.search(r'name="token" value="(.+?)"', self.send("/review"))[1]
        self.send(f"/review/{number}/approve", f"token={token}")


def load(port, seconds, steps):
    """Repeat each step in a client of its own, and count the statuses of the answers."""
    end = time.monotonic() + seconds

    def repeat(step):
        client = Client(port)
        while time.monotonic() < end:
            step(client)
        return client.statuses

    with ThreadPoolExecutor(len(steps)) as pool:
        return sum(pool.map(repeat, steps), Counter())


def rate(db, messages, seconds):
    # A phrasebook is in use, so the cost of following it counts.
    Phrasebook(db).suggest("en", "cx", "customer", by="benchmark")
    Phrasebook(db).decide("approve", [1], by="benchmark")
    texts = itertools.cycle(messages)
    steps = [
        lambda client: client.send("/health"),
        lambda client: client.send("/api/normalize", {"text": next(texts)}),
    ]
    turn, ratios, statuses = seconds / ROUNDS / 2, [], Counter()
    with serving(db) as (port, _):
        # Short turns in alternation, so that other load on the machine hits both alike.
        for _ in range(ROUNDS):
            health, api = (load(port, turn, [step] * CLIENTS) for step in steps)
            ratios.append(api.total() / health.total())
            statuses += health + api
            print(f"health {health.total() / turn:6.0f}/s   API {api.total() / turn:6.0f}/s")
    print(f"API against health: median {median(ratios):.0%}; statuses {dict(statuses)}")
    return set(statuses) == {200}


def strain(db, messages, seconds):
    """How long a short request on a new connection takes while something slow goes on."""
    texts, numbers, book = itertools.cycle(messages), itertools.count(1), Phrasebook(db)
    chance, approvals = random.Random(0), []

    def long_request(client):
        words = ("".join(chance.choices(string.ascii_lowercase, k=7)) for _ in range(12_500))
        client.send("/api/normalize", {"text": " ".join(words)})

    def suggest(client):
        client.send("/api/suggest", {"sms": "zqx", "standard": "waiting"})

    def lock(client):
        with closing(sqlite3.connect(db, timeout=60)) as other:
            other.execute("BEGIN EXCLUSIVE")
            time.sleep(turn)

    def approve(client):
        number, start = next(numbers), time.monotonic()
        client.approve(number)
        approvals.append(time.monotonic() - start)
        assert "approved" in client.send("/api/normalize", {"text": f"zqx{number}"})

    def measure(name, steps):
        delays, statuses = [], Counter()
        with ThreadPoolExecutor(1) as pool:
            others = pool.submit(load, port, turn, steps)
            while not others.done():
                client, start = Client(port), time.monotonic()
                client.send("/api/normalize", {"text": next(texts)})
                delays.append(time.monotonic() - start)
                statuses += client.statuses
                client.connection.close()
                time.sleep(0.05)
        statuses += others.result()
        figures = f"median {median(delays) * 1000:4.0f} ms, longest {max(delays) * 1000:4.0f} ms"
        print(f"{name:40} {figures}; statuses {dict(statuses)}")
        return max(delays) < 1 and max(statuses) < 400

    turn, rest = seconds / 5, [lambda client: time.sleep(0.1)]
    book.suggest_all("en", {(f"zqx{n}", "approved"): 1 for n in range(1, 2000)}, "benchmark")
    with serving(db) as (port, _):
        Client(port).send("/api/normalize", {"texts": messages[:100]})
        passed = [measure("nothing else", rest)]
        passed.append(measure("four requests of 100,000 characters", [long_request] * 4))
        passed.append(measure("four suggestions on a locked phrasebook", [lock] + [suggest] * 4))
        with ExitStack() as idle:
            for _ in range(500):
                idle.enter_context(socket.create_connection(("127.0.0.1", port)))
            passed.append(measure("500 idle connections", rest))
    book.add_all("en", [Entry(f"qzj{n}", f"word {n}") for n in range(100_000)], "benchmark")
    with serving(db) as (port, _):
        Client(port).send("/api/normalize", {"texts": messages[:100]})
        passed.append(measure("approvals with 100,000 entries", [approve]))
    print(f"an approval, until it is in force: median {median(approvals):.2f} s")
    return all(passed)


def soak(db, messages, seconds):
    texts, numbers, book = itertools.cycle(messages), itertools.count(), Phrasebook(db)
    styles = itertools.cycle(["minimal", "prose"])
    acknowledged, followed, memory = [], [], []

    def read(client):
        client.send("/api/normalize", {"text": next(texts), "style": next(styles)})

    def suggest(client):
        client.send("/api/suggest", {"sms": f"zqx{next(numbers) % 2000}", "standard": "approved"})
        acknowledged.append(client.response.status == 202)
        time.sleep(0.02)

    def approve(client):
        for row in book.suggestions("pending")[:1]:
            client.approve(row["id"])
            followed.append("approved" in client.send("/api/normalize", {"text": row["sms"]}))
        time.sleep(0.2)

    def watch(client):
        status = Path(f"/proc/{pid}/status").read_text()
        memory.append(int(re.search(r"VmRSS:\s+(\d+)", status)[1]) // 1024)
        time.sleep(seconds / 10)

    with serving(db) as (port, pid):
        statuses = load(port, seconds, [read] * 5 + [suggest] * 2 + [approve, watch])
    stored = sum(row["count"] for s in ("pending", "approved") for row in book.suggestions(s))
    print(f"statuses: {dict(statuses)}")
    print(f"suggestions: {sum(acknowledged)} acknowledged, {stored} stored")
    print(f"approvals: {len(followed)}, of which {sum(followed)} showed in the next answer")
    print(f"memory in MB, at each tenth: {memory}")
    return max(statuses) < 400 and stored == sum(acknowledged) and all(followed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=["rate", "strain", "soak"])
    parser.add_argument("messages", type=Path)
    parser.add_argument("--seconds", type=float, default=28)
    options = parser.parse_args()
    lines = [line.split("\t")[0] for line in options.messages.read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        measure = {"rate": rate, "strain": strain, "soak": soak}[options.measure]
        sys.exit(not measure(Path(folder, "phrasebook.db"), lines, options.seconds))
