"""Short requests go on while slow ones wait. benchmarks/server.py measures how quickly."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from optional import require

from hybridnorm import Normalizer
from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.server import create_app, normalizers, service

# Only a server that hangs takes this long.
TIMEOUT = 60


def send(port, path, body=None, **headers):
    """A body that is an iterator goes in chunks."""
    data = json.dumps(body) if isinstance(body, dict) else body
    with closing(HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)) as connection:
        connection.request("GET" if body is None else "POST", path, data, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = Phrasebook(tmp_path_factory.mktemp("load") / "phrasebook.db")
    book.add("en", "zqx", "customer")
    return book


@pytest.fixture(scope="module")
def port(serve, book):
    return urlsplit(serve("--keep", "thx", "--allow-host", "texts.example", db=book.path)).port


@pytest.fixture(scope="module")
def gunicorn_port(book):
    if sys.platform == "win32":
        pytest.skip("gunicorn does not run on Windows")
    require("gunicorn")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        app = f"hybridnorm.server:create_app(db={str(book.path)!r})"
        command = [sys.executable, "-m", "gunicorn", "--bind", f"fd://{listener.fileno()}"]
        command += ["--threads", "4", "--timeout", "0", app]
        environment = os.environ | {"HOME": str(book.path.parent)}
        with subprocess.Popen(command, pass_fds=[listener.fileno()], env=environment) as server:
            try:
                yield listener.getsockname()[1]
            finally:
                server.terminate()


@pytest.fixture(scope="module")
def waitress_port(book):
    code = (
        "import sys, waitress, hybridnorm.server\n"
        "app = hybridnorm.server.create_app(sys.argv[1])\n"
        "server = waitress.create_server(app, host='127.0.0.1', port=0)\n"
        "print(server.effective_port, flush=True)\n"
        "server.run()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code, book.path], stdout=subprocess.PIPE
    ) as server:
        try:
            yield int(server.stdout.readline())
        finally:
            server.terminate()


def test_serve_takes_the_normalizers_options(port):
    answer = json.loads(send(port, "/api/normalize", {"text": "pls zqx thx"})[1])
    assert answer["text"] == "please customer thx"
    assert send(port, "/health", Host="texts.example")[0] == 200


def test_real_servers_on_loopback_refuse_another_host_name(address, gunicorn_port, waitress_port):
    for port in (urlsplit(address).port, gunicorn_port, waitress_port):
        assert send(port, "/health", Host="rebound.example")[0] == 403
        assert send(port, "/health", Host=f"localhost:{port}")[0] == 200


@pytest.mark.parametrize(
    ("path", "start", "kind"),
    [
        ("/api/normalize", b'{"text": "pls"}', "application/json"),
        ("/", b"text=pls&padding=", "application/x-www-form-urlencoded"),
    ],
)
def test_a_chunked_body_is_refused_only_past_the_limit(gunicorn_port, path, start, kind):
    for extra, status in [(0, 200), (1, 413)]:
        chunks = iter([start.ljust(service.LARGEST_BODY + extra)])
        assert send(gunicorn_port, path, chunks, **{"Content-Type": kind})[0] == status


def test_idle_connections_shut_nobody_out(port):
    with ExitStack() as idle:
        for _ in range(200):
            idle.enter_context(socket.create_connection(("127.0.0.1", port), TIMEOUT))
        assert send(port, "/health")[0] == 200


def test_suggestions_on_a_locked_phrasebook_wait_beside_translation(port, book):
    count = service.MOST_SUGGESTIONS
    correction = {"sms": "qzj", "standard": "order"}
    with ThreadPoolExecutor(count + 1) as pool, closing(sqlite3.connect(book.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        sent = [pool.submit(send, port, "/api/suggest", correction) for _ in range(count + 1)]
        assert next(as_completed(sent)).result()[0] == 429
        assert "customer" in send(port, "/api/normalize", {"text": "a zqx"})[1]
        assert sum(request.done() for request in sent) == 1
    assert [row["count"] for row in book.suggestions()] == [count]


def post(app, text):
    return app.test_client().post("/api/normalize", json={"text": text})


def test_long_requests_take_turns_beside_short_ones(tmp_path, monkeypatch):
    explain_all, running, go_on = Normalizer.explain_all, [], threading.Event()

    def slow(self, texts):
        if len(texts[0]) > service.LONG:
            running.append(texts)
            go_on.wait(TIMEOUT)
        return explain_all(self, texts)

    monkeypatch.setattr(Normalizer, "explain_all", slow)
    monkeypatch.setattr(service, "MOST_LONG_REQUESTS", 3)
    app = create_app(tmp_path / "phrasebook.db")
    with ThreadPoolExecutor(4) as pool:
        sent = [pool.submit(post, app, "pls " * service.LONG) for _ in range(4)]
        refused = next(as_completed(sent)).result()
        short, at_once = post(app, "pls"), len(running)
        go_on.set()
    assert (refused.status_code, short.json["text"], at_once) == (429, "please", 1)
    assert sorted(request.result().status_code for request in sent) == [200, 200, 200, 429]


def test_requests_go_on_with_the_earlier_entries_while_new_ones_load(tmp_path, monkeypatch):
    book, go_on = Phrasebook(tmp_path / "phrasebook.db"), threading.Event()
    book.add("en", "zqx", "customer")
    app = create_app(book.path)

    def slow(*arguments, **options):
        go_on.wait(TIMEOUT)
        return Normalizer(*arguments, **options)

    monkeypatch.setattr(normalizers, "Normalizer", slow)
    book.add("en", "zqx", "client")
    assert post(app, "a zqx").json["text"] == "a customer"
    go_on.set()
    app.extensions["hybridnorm"].normalizers.catch_up()
    assert post(app, "a zqx").json["text"] == "a client"
