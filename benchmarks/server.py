"""The rate of the HTTP API against the health endpoint, and a soak. Each starts its own server.

python benchmarks/server.py rate MESSAGES
python benchmarks/server.py soak MESSAGES --seconds 300

MESSAGES has a message a line, up to the first tab. The soak reads memory from Linux's /proc.
"""

import argparse
import itertools
import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from hybridnorm.phrasebook.book import Phrasebook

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
    Phrasebook(db).approve(1, by="benchmark")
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
        if "Cookie" not in client.headers:
            client.headers = FORM
            client.send("/review/sign-in", f"secret={SECRET}")
            client.headers = {**FORM, "Cookie": client.response.headers["Set-Cookie"].split(";")[0]}
        token = re.search(r'name="token" value="(.+?)"', client.send("/review"))[1]
        for row in book.suggestions("pending")[:1]:
            client.send(f"/review/{row['id']}/approve", f"token={token}")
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
    parser.add_argument("measure", choices=["rate", "soak"])
    parser.add_argument("messages", type=Path)
    parser.add_argument("--seconds", type=float, default=28)
    options = parser.parse_args()
    lines = [line.split("\t")[0] for line in options.messages.read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        measure = rate if options.measure == "rate" else soak
        sys.exit(not measure(Path(folder, "phrasebook.db"), lines, options.seconds))
